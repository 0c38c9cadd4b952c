// One player's line in a round: their cards, or the ways to give them.
import { described } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button, FileButton, Icon, Note } from "../parts/controls.js";
import { draggable, useDropOn } from "./moving.js";
import { Points } from "./points.js";

// "Player 1" and "Player 2" are told apart by their numbers.
const initial = (name) => / (\d)$/.exec(name)?.[1] ?? [...name][0].toUpperCase();

export const Avatar = ({ name }) => html`<span class="avatar" aria-hidden="true">${initial(name)}</span>`;

export function ReadCard({ card, onClick }) {
  const name = cardName(card.card);
  return html`<button type="button" class=${classes("card-button", !card.sure && "unsure")} onClick=${onClick}
    ...${draggable({ ids: [card.id] })} aria-label=${card.sure ? name : _("{card}, please check", { card: name })}>
    <${Card} card=${card.card} silent />${!card.sure && html`<span class="badge">?</span>`}
  </button>`;
}

function CloserButton({ draft, hand, actions }) {
  const closed = draft.closer === hand.name;
  const toggle = () => actions.send("closer", { player: closed && !draft.closer_proposed ? null : hand.name });
  const { closed: words, did_close: question } = described(draft).labels;
  const how = draft.special ? described(draft).outcomes[draft.special].label : words;
  return html`<${Button} kind="pill closer" icon=${closed && "check"} aria-pressed=${closed} onClick=${toggle}
    label="${words}: ${hand.name}">${closed ? how : question}<//>`;
}

export function AskButton({ draft, hand, ask }) {
  if (hand.cards.length < draft.hand_size) return null;
  return html`<${Button} icon="ask" onClick=${() => ask({ player: hand.name })}>
    ${described(draft).labels.hand_question}<//>`;
}

/** Ways to end a round that need no cards. */
export function Declarations({ draft, hand, actions, onDone }) {
  const declare = async (special) => (await actions.send("special", { special, player: hand.name })) && onDone?.();
  const icon = (outcome) => (described(draft).outcomes[outcome].failed ? "warning" : "crown");
  return Object.entries(draft.declarable).map(([outcome, label]) =>
    html`<${Button} icon=${icon(outcome)} onClick=${() => declare(outcome)}>${label}<//>`);
}

export function Hand({ draft, hand, seat, actions, open, ask, called, own }) {
  const { name, cards } = hand;
  const [over, dropping] = useDropOn(hand, actions);
  const pick = () => open({ picker: name });
  const photo = html`<${FileButton} icon="camera" kind=${own && !cards.length && "primary large"} capture
    label=${own ? undefined : _("Photo of the hand of {name}", hand)}
      onFile=${(file) => actions.sendPhoto(file, name)}
    children=${own && (cards.length ? _("Take it again") : _("Photograph my hand"))} />`;
  return html`<li class=${classes("hand", `seat-${seat % 8}`, (called || over) && "called", own && "own",
    hand.done && "done", draft.special && draft.closer === name && "declared")} data-player=${name} ...${dropping}>
    <div class="hand-head">
      <h3 ...${cards.length > 0 && draggable({ hand: name })}><${Avatar} name=${name} /><span>${name}</span></h3>
      <${CloserButton} ...${{ draft, hand, actions }} />
      <${Button} icon="more" kind="quiet" label=${_("More for {name}", hand)}
        onClick=${() => open({ menu: name })} />
    </div>
    ${cards.length > 0 && html`<div class="cards">
      ${cards.map((card) =>
        html`<${ReadCard} key=${card.id} card=${card} onClick=${() => open({ card: card.id })} />`)}
      ${cards.length < draft.hand_size && html`<button type="button" class="card-slot" onClick=${pick}
        aria-label=${_("Add a card for {name}", hand)}><${Icon} name="plus" /></button>`}
    </div>`}
    ${(own || !cards.length) && html`<div class="hand-ways">
      ${photo}
      ${!cards.length &&
        html`<${Button} icon="cards" label=${_("Pick the cards of {name}", hand)} onClick=${pick} />`}
      ${!cards.length && draft.kind !== "referee" && html`<${Points} hand=${hand} actions=${actions} />`}
    </div>`}
    ${draft.closer === name && !cards.length && !draft.special &&
      html`<div class="row"><${Declarations} ...${{ draft, hand, actions }} /></div>`}
    ${(own || draft.kind === "referee") && html`<${AskButton} ...${{ draft, hand, ask }} />`}
    ${hand.advice.map((text) => html`<${Note} kind="warning">${text}<//>`)}
  </li>`;
}
