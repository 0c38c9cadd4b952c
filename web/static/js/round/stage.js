// The photos of a round with their readings, and the matching of a table photo's hands to seats.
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

export function Stage({ draft, photos = draft.photos, seatOf, actions, open }) {
  const [chosen, setChosen] = useState(null);
  const latest = photos.at(-1);
  useEffect(() => setChosen(null), [latest?.id]);
  if (!latest) return null;
  const photo = photos.find(({ id }) => id === chosen) ?? latest;
  const ownersOf = ({ id }) => draft.hands.filter((hand) => hand.photos.includes(id)).map(({ name }) => name);
  const caption = (one) => (ownersOf(one).length === 1 ? ownersOf(one)[0] : _("The table"));
  const spare = draft.spare.filter((card) => card.photo === photo.id);
  return html`<div class="stage stack tight">
    <${ReadPhoto} photo=${photo} cards=${cardsOn(photo, draft, seatOf)} onCard=${({ id }) => open({ card: id })} />
    ${photos.length > 1 && html`<${Choice} label=${_("Photos")} value=${photo.id} onChoose=${setChosen}
      options=${photos.map((one) => [one.id, caption(one)])} />`}
    ${draft.seats && ownersOf(photo).length > 1 && html`<div class="row seating">
      <span class="caption grow">${_("Wrong seats?")}</span>
      <${Button} icon="undo" label=${_("Move every hand one seat back")}
        onClick=${() => actions.send("rotate", { by: -1 })} />
      <${Button} icon="redo" label=${_("Move every hand one seat on")}
        onClick=${() => actions.send("rotate", { by: 1 })} />
      <${Button} icon="swap" onClick=${() => actions.send("reverse")}>${_("Other way round")}<//>
    </div>`}
    ${spare.length > 0 && html`<div class="row spare"><span class="caption">${_("In nobody's hand")}</span>
      <div class="cards">${spare.map((card) =>
        html`<${ReadCard} card=${{ ...card, sure: true }} onClick=${() => open({ card: card.id })} />`)}</div>
    </div>`}
  </div>`;
}
