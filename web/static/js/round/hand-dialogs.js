// Giving a hand with the picker, and the rest of a hand's menu.
import { handOf, heldElsewhere, names, playersOf } from "../lib/draft.js";
import { described } from "../lib/games.js";
import { _, ngettext } from "../lib/i18n.js";
import { html, submitted, useRef } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button, Choice, Field, Icon, PhotoButtons } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Picker } from "../parts/picker.js";
import { AskButton, Declarations } from "./hand.js";
import { scoreOf } from "./spread.js";

const SMALLEST_MELD = 3;

export function PickerDialog({ draft, name, actions, open, alone }) {
  const hand = handOf(draft, name);
  const { cards } = hand;
  const next = !alone && draft.missing.find((other) => other !== name);
  // Someone who stops a meld or more short of a hand has picked only their loose cards.
  const onlyLoose = (now) => {
    const { cards: picked, loose, done, photos } = handOf(now, name);
    const few = !done && !photos.length && picked.length > 0 && picked.length <= now.hand_size - SMALLEST_MELD;
    return described(now).has_melds && (loose || few);
  };
  const typing = useRef();
  /** Gives whether the field is empty now: what cannot be read stays in it. */
  async function takeTyped() {
    const text = typing.current.elements.text.value.trim();
    if (text && !(await actions.send("cards", { player: name, cards: text }))) return false;
    typing.current?.reset();
    return true;
  }
  const goTo = (which) => async () => {
    if (!(await takeTyped())) return;
    const now = await actions.latest();
    if (onlyLoose(now)) await actions.send("loose", { player: name, loose: true });
    open(which);
  };
  const ready = cards.length >= draft.hand_size || onlyLoose(draft);
  const footer = html`<span class="grow count" role="status">${hand.loose
      ? ngettext("{count} loose card", "{count} loose cards", cards.length)
      : _("{count} of {size}", { count: cards.length, size: draft.hand_size })}</span>
    <${Button} kind=${ready && !next && "primary"} onClick=${goTo(null)}>${_("Done")}<//>
    ${next && html`<${Button} kind=${ready && "primary"} onClick=${goTo({ picker: next })}>
      ${_("Next: {name}", { name: next })}<//>`}`;
  return html`<${Dialog} wide title=${_("Cards of {name}", { name })} onClose=${() => open(null)} footer=${footer}>
    ${described(draft).has_melds && html`<p class="caption">${_("The whole hand, or only the loose cards.")}</p>`}
    <div class="cards chosen">
      ${cards.map(({ id, card }) => html`<button type="button" key=${id} class="card-button"
        aria-label=${_("Remove {card}", { card: cardName(card) })} onClick=${() => actions.send("remove", { id })}>
        <${Card} card=${card} silent /></button>`)}
      ${Array.from({ length: draft.hand_size - cards.length }, () => html`<span class="card-slot" />`)}
    </div>
    <${Picker} pack=${draft.pack} held=${names(cards)} elsewhere=${heldElsewhere(draft, name)}
      onPick=${(card) => actions.send("add", { player: name, card })} />
    <form class="row ends" key=${name} ref=${typing} onSubmit=${submitted(takeTyped)}>
      <${Field} name="text" label=${_("Or type the whole hand")} autocapitalize="none" spellcheck=${false}
        placeholder=${described(draft).labels.typing_example} />
      <${Button} type="submit" icon="check" label=${_("Use the typed cards")} />
    </form>
  <//>`;
}

export function HandMenu({ draft, name, actions, open, ask, way }) {
  const hand = handOf(draft, name);
  const close = () => open(null);
  const finish = async (action, body) => (await actions.send(action, { player: name, ...body })) && close();
  const others = playersOf(draft).filter((other) => other !== name).map((other) => [other, other]);
  const photographed = async (file) => (await actions.sendPhoto(file, name)) && close();
  const score = draft.ruling && scoreOf(draft, name);
  return html`<${Dialog} title=${name} onClose=${close}>
    <div class="menu">
      <${AskButton} ...${{ draft, hand, ask }} />
      <${Button} icon="cards" onClick=${() => open({ picker: name })}>${_("Pick or type the cards")}<//>
      ${way.shoot ? html`<${Button} icon="camera" onClick=${async () => (await way.shoot(name)) && close()}>
          ${_("Photograph this hand")}<//>`
        : html`<${PhotoButtons} onFile=${photographed} children=${_("Photograph this hand")} />`}
      ${score?.melds && score.given === "cards" &&
        html`<${Button} icon="pin" onClick=${() => open({ pins: name })}>${_("Set the melds as they were laid")}<//>`}
      ${draft.closer !== name && html`<${Button} icon="check" onClick=${() => finish("closer")}>
        ${described(draft).labels.closed}: ${name}<//>`}
      <${Declarations} draft=${draft} player=${name} actions=${actions} onDone=${close} />
      ${(hand.cards.length > 0 || hand.points !== null) &&
        html`<${Button} icon="trash" onClick=${() => finish("clear")}>${_("Clear this hand")}<//>`}
    </div>
    ${hand.cards.length > 0 && html`<div class="row">
      <span class="caption"><${Icon} name="swap" /> ${_("Swap hands with")}</span>
      <${Choice} kind="chips" label=${_("Swap hands with")} options=${others}
        onChoose=${(other) => finish("swap", { other })} />
    </div>`}
  <//>`;
}
