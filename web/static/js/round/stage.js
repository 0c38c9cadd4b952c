// The photos of a round with their readings, and the matching of a table photo's hands to seats.
import { handOf } from "../lib/draft.js";
import { _ } from "../lib/i18n.js";
import { html, useEffect, useState } from "../lib/view.js";
import { Button, Choice } from "../parts/controls.js";
import { ReadPhoto } from "../parts/photo.js";
import { ReadCard } from "./hand.js";

function cardsOn(photo, draft, seatOf) {
  const held = draft.hands.flatMap(({ name, cards }) => cards.map((card) =>
    ({ ...card, owner: name, seat: seatOf(name) })));
  return [...held, ...draft.spare.map((card) => ({ ...card, seat: 7 }))].filter((card) => card.quad &&
    card.photo === photo.id);
}

const everyone = (draft) => draft.hands.map(({ name }) => [name, name]);

function MergedHands({ draft, actions }) {
  const [{ id }] = handOf(draft, draft.seating.merged).cards;
  return html`<div class="seats-question stack tight" role="status">
    <div class="row"><p class="grow">${draft.problem.text}</p>
      <${Button} kind="primary" onClick=${() => actions.send("split")}>${_("Split into two hands")}<//></div>
    <div class="row"><span class="caption">${_("Or all are in front of")}</span>
      <${Choice} kind="chips" label=${_("Or all are in front of")} options=${everyone(draft)}
        onChoose=${(player) => actions.send("seat", { player, id })} /></div>
  </div>`;
}

export function Stage({ draft, photos = draft.photos, seatOf, actions, open }) {
  const [chosen, setChosen] = useState(null);
  const [moving, setMoving] = useState(null);
  const { seating } = draft;
  const latest = photos.at(-1);
  useEffect(() => {
    setChosen(null);
    setMoving(null);
  }, [latest?.id]);
  if (!latest) return null;
  const wanted = chosen ?? ((seating?.ask || seating?.merged) && seating.photo);
  const photo = photos.find(({ id }) => id === wanted) ?? latest;
  const ownersOf = ({ id }) => draft.hands.filter((hand) => hand.photos.includes(id)).map(({ name }) => name);
  const caption = (one) => (one.id === seating?.photo || ownersOf(one).length > 1 ? _("The table") : ownersOf(one)[0]);
  const spare = draft.spare.filter((card) => card.photo === photo.id);
  const cards = cardsOn(photo, draft, seatOf);
  const table = photo.id === seating?.photo;
  const asked = table && !seating.merged && (moving ?? seating.ask);
  const hands = asked ? seating.hands.map((ids) => cards.filter(({ id }) => ids.includes(id))) : [];
  const answer = async (id) => (await actions.send("seat", { player: asked, id })) && setMoving(null);
  return html`<div class="stage stack tight">
    ${table && seating.merged && html`<${MergedHands} draft=${draft} actions=${actions} />`}
    ${asked && html`<div class="seats-question row">
      <h3 class="grow" aria-live="polite">${_("Tap {name}'s hand", { name: asked })}</h3>
      <${Button} kind="quiet" onClick=${() => answer(null)}>${_("Not in this photo")}<//></div>`}
    <${ReadPhoto} photo=${photo} cards=${cards} onCard=${({ id }) => open({ card: id })}
      hands=${hands.filter((hand) => hand.length)} onHand=${asked && (([{ id }]) => answer(id))} />
    ${photos.length > 1 && html`<${Choice} label=${_("Photos")} value=${photo.id} onChoose=${setChosen}
      options=${photos.map((one) => [one.id, caption(one)])} />`}
    ${table && !seating.merged && html`<div class="row"><span class="caption">${_("Wrong seats?")}</span>
      <${Choice} kind="chips" label=${_("Point out the hand of")} options=${everyone(draft)} value=${asked}
        onChoose=${(name) => setMoving(name === moving ? null : name)} /></div>`}
    ${spare.length > 0 && html`<div class="row spare"><span class="caption">${_("In nobody's hand")}</span>
      <div class="cards">${spare.map((card) =>
        html`<${ReadCard} card=${{ ...card, sure: true }} onClick=${() => open({ card: card.id })} />`)}</div>
    </div>`}
  </div>`;
}
