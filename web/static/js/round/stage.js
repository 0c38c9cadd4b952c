// The photos of a round with their readings, and the matching of a table photo's hands to seats.
import { playersOf } from "../lib/draft.js";
import { _ } from "../lib/i18n.js";
import { html, useEffect, useState } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button, Choice } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Name } from "../parts/name.js";
import { ReadPhoto } from "../parts/photo.js";

function cardsOn(photo, draft, seatOf) {
  const held = draft.hands.flatMap(({ name, cards }) => cards.map((card) =>
    ({ ...card, owner: name, seat: seatOf(name) })));
  return [...held, ...draft.spare.map((card) => ({ ...card, seat: 7 }))].filter((card) => card.quad &&
    card.photo === photo.id);
}

const everyone = (draft) => playersOf(draft).map((name) => [name, name]);

/** Whether the seats are in doubt only for want of knowing where the photo was taken from. */
export const asksWhoseSeat = ({ seating }) => Boolean(seating?.from) && ["first_photo", "other_side"].includes(seating.doubt);

/** Whose seat the photo of the table was taken from. A tap on another name turns all the names round the table. */
export function TakenFrom({ draft, actions, seatOf }) {
  const { seating } = draft;
  if (!seating?.from || asksWhoseSeat(draft)) return null;
  const names = playersOf(draft);
  return html`<div class="taken-from" role="group" aria-label=${_("Whose seat was this taken from?")}>
    <span class="caption">${_("From the seat of")}</span>
    ${names.map((player) => html`<button type="button" class="seat-${seatOf(player) % 8}" aria-pressed=${player === seating.from}
      aria-label=${player} onClick=${() => player === seating.from || actions.send("taken-from", { photo: seating.photo, player })}>
      <${Name} name=${player} among=${names} /></button>`)}
  </div>`;
}

/** `first` is the photo to show first, and with `onSeated` it asks for each doubtful hand, and calls that when none is left. */
export function Stage({ draft, first, seatOf, actions, open, onSeated }) {
  const [chosen, setChosen] = useState(null);
  const [moving, setMoving] = useState(null);
  const { seating, photos } = draft;
  const latest = photos.at(-1);
  useEffect(() => {
    setChosen(null);
    setMoving(null);
  }, [latest?.id]);
  if (!latest) return null;
  const wanted = chosen ?? first ?? (seating?.ask && seating.photo);
  const photo = photos.find(({ id }) => id === wanted) ?? latest;
  const ownersOf = ({ id }) => draft.hands.filter((hand) => hand.photos.includes(id)).map(({ name }) => name);
  const caption = (one) => (one.id === seating?.photo || ownersOf(one).length > 1 ? _("The table") : ownersOf(one)[0]);
  const spare = draft.spare.filter((card) => card.photo === photo.id);
  const cards = cardsOn(photo, draft, seatOf);
  const table = photo.id === seating?.photo;
  const asked = table && (moving ?? (onSeated && seating.ask));
  const hands = asked ? seating.hands.map((ids) => cards.filter(({ id }) => ids.includes(id))) : [];
  const answer = (id) => settle("seat", { player: asked, id });
  async function settle(action, body) {
    const now = await actions.send(action, body);
    if (now) setMoving(null);
    if (now && !moving && !now.seating?.ask) onSeated?.();
  }
  return html`<div class="stage stack tight">
    ${asked && html`<div class="seats-question row">
      <h3 class="grow" aria-live="polite">${_("Tap {name}'s hand", { name: asked })}</h3>
      <${Button} kind="quiet" onClick=${() => answer(null)}>${_("Not in this photo")}<//></div>`}
    <${ReadPhoto} photo=${photo} cards=${cards} onCard=${({ id }) => open({ card: id })}
      hands=${hands.filter((hand) => hand.length)} onHand=${asked && (([{ id }]) => answer(id))} />
    ${asked && !moving && html`<${Button} kind="primary" icon="check"
      onClick=${() => settle("seats-right", { photo: photo.id })}>${_("The names are right")}<//>`}
    ${photos.length > 1 && html`<${Choice} label=${_("Photos")} value=${photo.id} onChoose=${setChosen}
      options=${photos.map((one) => [one.id, caption(one)])} />`}
    ${table && !(onSeated && seating.ask) && html`<details><summary>${_("Names mixed up?")}</summary>
      <p class="caption">${_("Point out the hand of")}</p>
      <${Choice} kind="chips" label=${_("Point out the hand of")} options=${everyone(draft)} value=${asked}
        onChoose=${(name) => setMoving(name === moving ? null : name)} /></details>`}
    ${spare.length > 0 && html`<div class="row spare"><span class="caption">${_("In nobody's hand")}</span>
      <div class="cards">${spare.map(({ id, card }) => html`<button type="button" class="card-button"
        aria-label=${cardName(card)} onClick=${() => open({ card: id })}><${Card} card=${card} silent /></button>`)}</div>
    </div>`}
  </div>`;
}

export function PhotoDialog({ first, ...parts }) {
  const close = () => parts.open(null);
  if (!parts.draft.photos.length) return null;
  return html`<${Dialog} wide title=${_("The photo")} onClose=${close}>
    <${Stage} ...${parts} first=${first === true ? undefined : first} onSeated=${close} /><//>`;
}
