// Putting a hand right: the picker, one card's correction, and the rest of a hand's menu.
import { handOf, names } from "../lib/draft.js";
import { described } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { html, submitted } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button, Choice, Field, FileButton, Icon } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { CloseUp } from "../parts/photo.js";
import { Picker } from "../parts/picker.js";
import { AskButton, Declarations } from "./hand.js";

const othersThan = (draft, name) => draft.hands.filter((hand) => hand.name !== name);
const pairs = (hands) => hands.map(({ name }) => [name, name]);

/** The cards whose every copy is in other hands. A game may set no limit on copies. */
function heldElsewhere(draft, name) {
  if (!draft.copies) return [];
  const held = othersThan(draft, name).flatMap((hand) => names(hand.cards));
  return held.filter((card) => held.filter((other) => other === card).length >= (draft.copies[card] ?? 0));
}

export function PickerDialog({ draft, name, actions, open, alone }) {
  const { cards } = handOf(draft, name);
  const close = () => open(null);
  const next = !alone && draft.missing.find((other) => other !== name);
  const full = cards.length >= draft.hand_size;
  const typed = async ({ text }, form) => {
    if (text.trim() && (await actions.send("cards", { player: name, cards: text }))) form.reset();
  };
  const footer = html`<span class="grow count" role="status">
    ${_("{count} of {size}", { count: cards.length, size: draft.hand_size })}</span>
    <${Button} kind=${full && !next && "primary"} onClick=${close}>${_("Done")}<//>
    ${next && html`<${Button} kind=${full && "primary"} onClick=${() => open({ picker: next })}>
      ${_("Next: {name}", { name: next })}<//>`}`;
  return html`<${Dialog} wide title=${_("Cards of {name}", { name })} onClose=${close} footer=${footer}>
    <div class="cards chosen">
      ${cards.map(({ id, card }) => html`<button type="button" key=${id} class="card-button"
        aria-label=${_("Remove {card}", { card: cardName(card) })}
          onClick=${() => actions.send("remove", { id })}>
        <${Card} card=${card} silent /></button>`)}
      ${Array.from({ length: draft.hand_size - cards.length }, () => html`<span class="card-slot" />`)}
    </div>
    <${Picker} pack=${draft.pack} held=${names(cards)} elsewhere=${heldElsewhere(draft, name)}
      onPick=${(card) => actions.send("add", { player: name, card })} />
    <form class="row ends" key=${name} onSubmit=${submitted(typed)}>
      <${Field} name="text" label=${_("Or type the whole hand")} autocapitalize="none" spellcheck=${false}
        placeholder=${described(draft).labels.typing_example} />
      <${Button} type="submit" icon="check" label=${_("Use the typed cards")} />
    </form>
  <//>`;
}

export function CardDialog({ draft, id, actions, open }) {
  const owner = draft.hands.find((hand) => hand.cards.some((card) => card.id === id));
  const card = (owner?.cards ?? draft.spare).find((candidate) => candidate.id === id);
  if (!card) return null;
  const photo = card.quad && draft.photos.find((candidate) => candidate.id === card.photo);
  const close = () => open(null);
  const finish = async (action, body) => (await actions.send(action, { id, ...body })) && close();
  const change = (name) => finish("change", { card: name });
  const others = othersThan(draft, owner?.name);
  const footer = html`<${Button} icon="trash" onClick=${() => finish("remove")}>${_("Remove")}<//>
    <${Button} icon="check" kind="primary" onClick=${() => change(card.card)}>${_("It is right")}<//>`;
  return html`<${Dialog} wide title=${_("Which card is it?")} onClose=${close} footer=${footer}>
    <div class="guesses">
      ${photo && html`<${CloseUp} photo=${photo} quad=${card.quad} />`}
      <div class="cards" role="group" aria-label=${_("Likeliest cards")}>
        ${[card.card, ...card.alternatives.slice(0, 3)].map((name) => html`<button type="button"
          class="card-button ${name === card.card ? "held" : ""}" aria-label=${cardName(name)}
            onClick=${() => change(name)}>
          <${Card} card=${name} silent /></button>`)}
      </div>
    </div>
    ${others.length > 0 && html`<div class="row"><span class="caption">${_("Give it to")}</span>
      <${Choice} kind="chips" label=${_("Give it to")} options=${pairs(others)}
        onChoose=${(player) => finish("move", { player })} /></div>`}
    <${Picker} pack=${draft.pack} elsewhere=${heldElsewhere(draft, owner?.name)} onPick=${change} />
  <//>`;
}

export function HandMenu({ draft, name, actions, open, ask }) {
  const hand = handOf(draft, name);
  const close = () => open(null);
  const finish = async (action, body) => (await actions.send(action, { player: name, ...body })) && close();
  const others = othersThan(draft, name);
  const photographed = async (file) => (await actions.sendPhoto(file, name)) && close();
  return html`<${Dialog} title=${name} onClose=${close}>
    <div class="menu">
      <${AskButton} ...${{ draft, hand, ask }} />
      <${Button} icon="cards" onClick=${() => open({ picker: name })}>${_("Pick or type the cards")}<//>
      <${FileButton} icon="camera" capture onFile=${photographed}>${_("Photograph this hand")}<//>
      <${FileButton} icon="upload" kind="on-touch" onFile=${photographed}>${_("Choose a saved photo")}<//>
      <${Declarations} ...${{ draft, hand, actions }} onDone=${close} />
      ${(hand.cards.length > 0 || hand.points !== null) &&
        html`<${Button} icon="trash" onClick=${() => finish("clear")}>${_("Clear this hand")}<//>`}
    </div>
    ${hand.cards.length > 0 && others.length > 0 && html`<div class="row">
      <span class="caption"><${Icon} name="swap" /> ${_("Swap hands with")}</span>
      <${Choice} kind="chips" label=${_("Swap hands with")} options=${pairs(others)}
        onChoose=${(other) => finish("swap", { other })} />
    </div>`}
  <//>`;
}
