// What a person has to decide about a round: one thing at a time, in the server's order, with the way to decide it.
import { handOf, playersOf } from "../lib/draft.js";
import { _, ngettext, number } from "../lib/i18n.js";
import { html, reveal, useState } from "../lib/view.js";
import { Card, theCard } from "../parts/card.js";
import { Button, Choice } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { CloseUp } from "../parts/photo.js";
import { Declarations, Offer } from "./hand.js";
import { focusPoints } from "./points.js";
import { asksWhoseSeat } from "./stage.js";

const button = (label, onClick, kind) => html`<${Button} kind=${kind} onClick=${onClick}>${label}<//>`;
const chips = (label, options, onChoose, value) => html`<${Choice} kind="chips" ...${{ label, options, onChoose, value }} />`;
const byName = (names) => names.map((name) => [name, name]);
const chooseCloser = (label, names, actions) => chips(label, byName(names), (player) => actions.send("closer", { player }));

/** Each doubtful card as the photo shows it, beside what it was read as. A tap on one mends it. */
function Crops({ draft, open }) {
  const held = draft.hands.flatMap(({ cards }) => cards).filter(({ id }) => draft.doubtful.includes(id));
  return html`<div class="crops">${held.map(({ id, card, quad, anchor, photo: photoId }) => {
    const photo = quad && draft.photos.find((each) => each.id === photoId);
    return html`<button type="button" key=${id} class="crop" aria-label=${_("Change {card}", { card: theCard(card) })}
      onClick=${() => open({ card: id })}>
      ${photo && html`<${CloseUp} ...${{ photo, quad, anchor }} />`}<${Card} card=${card} silent /></button>`;
  })}</div>`;
}

/** The server's guess is marked, and a tap on it says that the names are right. */
function seatsQuestion({ draft, actions, open }) {
  const { from, photo } = draft.seating;
  const right = () => actions.send("seats-right", { photo });
  if (!asksWhoseSeat(draft))
    return { ways: [button(_("See the photo"), () => open({ photo })), button(_("That is right"), right)] };
  const text = _("Whose seat was this taken from?");
  async function answer(player) {
    const turned = player === from ? null : await actions.send("taken-from", { photo, player });
    if (player === from || turned?.seating.doubt === "first_photo") await right();
  }
  return { text, ways: chips(text, byName(playersOf(draft)), answer, from) };
}

/** The page's own ways to settle a caution or a problem, beside those that the server offers. */
function question(said, parts) {
  const { draft, actions, open } = parts;
  const first = said.name ?? said.player ?? said.names?.[0];
  const hand = handOf(draft, first);
  switch (said.code) {
    case "seats":
      return seatsQuestion(parts);
    case "unsure_cards": {
      const ids = draft.doubtful;
      return {
        text: ngettext("Is this card read right? Tap it if not.", "Are these cards read right? Tap any that is not.", ids.length),
        shown: html`<${Crops} draft=${draft} open=${open} />`,
        ways: button(ngettext("Yes, it is", "Yes, they are", ids.length), () => actions.send("cards-right", { ids }),
          !said.offers?.length && "primary"),
      };
    }
    case "who_laid_off": {
      const { card, onto, candidates } = said;
      const text = _("Who laid off {card}?", { card: theCard(card) });
      const options = candidates.map((name) => [name, name === onto ? _("It is {name}'s own card", { name }) : name]);
      return { text, shown: html`<${Card} card=${card} silent />`,
        ways: chips(text, options, (by) => actions.send("laid-by", { card, onto, by })) };
    }
    case "closer_missing":
      return { ways: [chooseCloser(said.text, playersOf(draft), actions), html`<${Declarations} ...${{ draft, actions }} />`] };
    case "closer_guessed":
    case "closer_doubted":
      return { ways: chooseCloser(said.text, [said.closer, ...said.names], actions) };
    case "target_missing":
      return { ways: button(_("Set the target"), () => open({ target: true })) };
    case "impossible_facts":
      return { ways: button(_("Show me"), () => reveal(document.querySelector(".facts"))) };
    case "taken_as_loose":
      return { ways: button(_("That is right"), () =>
        Promise.all(said.names.map((player) => actions.send("loose", { player, loose: true })))) };
    case "alternatives":
      return { ways: button(_("Choose"), () => open({ plays: true })) };
    default:
      if (!hand || said.offers?.length) return {};
      if (hand.photos.length) return { ways: button(_("See the photo"), () => open({ photo: hand.photos[0] })) };
      return { ways: button(_("Correct"), () => (hand.cards.length ? open({ picker: first }) : focusPoints(first))) };
  }
}

/** Hands that are still to come are no doubt. */
function toDecide({ problem, cautions, missing }) {
  const waiting = missing.length > 0 && problem?.code !== "target_missing";
  return problem && !waiting ? [...cautions, problem] : cautions;
}

export function Doubts(parts) {
  const [turned, turn] = useState({ of: null, to: 0 });
  const doubts = toDecide(parts.draft);
  const all = doubts.map(({ text }) => text).join();
  const index = turned.of === all ? turned.to : 0;
  const said = doubts[index];
  const { text = said?.text, shown, ways } = said ? question(said, parts) : {};
  return html`<div class="doubts" aria-live="polite">${said && html`<div class="doubt" data-code=${said.code}>
    <p>${text}</p>${shown}
    <div class="row">${said.offers?.map((offer) => html`<${Offer} offer=${offer} ...${parts} />`)}${ways}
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
