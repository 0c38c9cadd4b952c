// What a person has to decide about a round, one thing at a time, each with the way to decide it.
import { handOf, playersOf, shortly } from "../lib/draft.js";
import { _, ngettext, number } from "../lib/i18n.js";
import { html, reveal, useState } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button, Choice } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Declarations } from "./hand.js";
import { LikelyMove } from "./moving.js";
import { focusPoints } from "./points.js";

const button = (label, onClick) => html`<${Button} onClick=${onClick}>${label}<//>`;
const chips = (label, options, onChoose) => html`<${Choice} kind="chips" ...${{ label, options, onChoose }} />`;
const chooseCloser = (names, actions) =>
  chips(_("Who closed?"), names.map((name) => [name, name]), (player) => actions.send("closer", { player }));

/** What stands in the way of a ruling. Hands that are still to come are no doubt. */
function obstacle({ draft, actions, open }) {
  const { problem, move, seating } = draft;
  if (seating?.merged)
    return { text: problem.text, ways: [button(_("Split into two hands"), () => actions.send("split")),
      button(_("See the photo"), () => open({ photo: seating.photo }))] };
  if (move)
    return { text: _("A card may be in the wrong hand."), ways: html`<${LikelyMove} move=${move} actions=${actions} />` };
  if (!problem || (draft.missing.length && problem.code !== "target_missing")) return null;
  switch (problem.code) {
    case "who_laid_off": {
      const { card, onto, candidates } = problem;
      const text = _("Who laid off the {card}?", { card: cardName(card) });
      const options = candidates.map((name) => [name, name === onto ? _("It is {name}'s own card", { name }) : name]);
      return { text, card, ways: chips(text, options, (by) => actions.send("laid-by", { card, onto, by })) };
    }
    case "closer_missing":
      return { text: problem.text,
        ways: [chooseCloser(playersOf(draft), actions), html`<${Declarations} ...${{ draft, actions }} />`] };
    case "target_missing":
      return { text: problem.text, ways: button(_("Set the target"), () => open({ target: true })) };
    default:
      return { text: problem.text };
  }
}

/** The ways to settle one of the server's cautions. */
function waysToSettle(caution, { draft, actions, open }) {
  const first = caution.name ?? caution.player ?? caution.names?.[0];
  const hand = handOf(draft, first);
  switch (caution.code) {
    case "unsure_cards": {
      const { id } = draft.hands.flatMap(({ cards }) => cards).find((card) => !card.sure);
      return button(_("Check"), () => open({ card: id }));
    }
    case "seats": {
      const { ask, photo } = draft.seating;
      const words = ask ? _("Tap {name}'s hand", { name: shortly(ask, draft) }) : _("See the photo");
      return button(words, () => open({ photo }));
    }
    case "impossible_facts":
      return button(_("Show me"), () => reveal(document.querySelector(".facts")));
    case "closer_guessed":
    case "closer_doubted":
      return chooseCloser([caution.closer, ...caution.names], actions);
    case "below_zero":
    case "odd_points":
      return button(_("Correct"), () => (hand.cards.length ? open({ picker: first }) : focusPoints(first)));
    case "taken_as_loose":
      return button(_("That is right"), () =>
        Promise.all(caution.names.map((player) => actions.send("loose", { player, loose: true }))));
    case "loose_card_fits": {
      const { id } = hand.cards.find(({ card }) => card === caution.card);
      return button(_("It was laid off"), () => (hand.cards.length > 1 ? actions.send("remove", { id })
        : actions.send("points", { player: first, points: 0 })));
    }
    case "loose_cards_meld":
      return button(_("Correct"), () => open({ picker: first }));
    case "alternatives":
      return button(_("Choose"), () => open({ plays: true }));
    default:
      return hand && button(_("Check"), () => open(hand.photos.length ? { photo: hand.photos[0] } : { menu: first }));
  }
}

/** A card that was misread may be the cause of anything else, so it comes first. */
export function doubtsOf(parts) {
  const { cautions, seating } = parts.draft;
  const doubt = (caution) => ({ text: caution.text, ways: waysToSettle(caution, parts) });
  const [misread, others] = [true, false].map((wanted) => cautions.filter(({ code }) =>
    (code === "unsure_cards") === wanted && !(code === "seats" && seating.merged)).map(doubt));
  return [...misread, obstacle(parts), ...others].filter(Boolean);
}

export function Doubts({ doubts }) {
  const [turned, turn] = useState({ of: null, to: 0 });
  const all = doubts.map(({ text }) => text).join();
  const index = turned.of === all ? turned.to : 0;
  const doubt = doubts[index];
  return html`<div class="doubts" aria-live="polite">${doubt && html`<div class="doubt">
    ${doubt.card && html`<${Card} card=${doubt.card} silent />`}<p>${doubt.text}</p>
    <div class="row">${doubt.ways}
      ${doubts.length > 1 && html`<${Button} kind="quiet" label=${_("The next thing to check")}
        onClick=${() => turn({ of: all, to: (index + 1) % doubts.length })}>
        ${_("{count} of {size}", { count: index + 1, size: doubts.length })} ›<//>`}</div>
  </div>`}</div>`;
}

const ALTERNATIVES_SHOWN = 3;

/** The plays that would give other points. A crowded table can have dozens, and they come nearest first. */
export function PlaysDialog({ draft, actions, open }) {
  const { alternatives = [], proposals = [], players = [] } = draft.ruling ?? {};
  const close = () => open(null);
  const finish = async (action, body) => (await actions.send(action, body)) && close();
  const offer = (text, way) => html`<li class="row offer"><p>${text}</p>${way}</li>`;
  const offers = [
    ...proposals.map(({ text, player, pins }) =>
      offer(text, button(_("Score it as it lies"), () => finish("pins", { player, pins: { melds: pins.melds } })))),
    ...alternatives.map(({ text, choice }) => offer(text, button(_("Switch"), () => finish("switch", { choice })))),
  ];
  const folded = offers.splice(ALTERNATIVES_SHOWN);
  const points = players.map(({ name, points: scored }) => `${name} ${number(scored)}`).join(", ");
  return html`<${Dialog} title=${_("How were the cards laid?")} onClose=${close}>
    <ul>${offer(_("As shown: {points}.", { points }),
      html`<${Button} kind="primary" onClick=${() => finish("keep")}>${_("Keep it")}<//>`)}${offers}</ul>
    ${folded.length > 0 && html`<details>
      <summary>${ngettext("{count} more equal choice", "{count} more equal choices", folded.length)}</summary>
      <ul>${folded}</ul></details>`}
  <//>`;
}
