// Moving cards between hands in one gesture: the likeliest move as a button, and any other by dragging.
import { _, list } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button } from "../parts/controls.js";

const DRAGGED = "application/x-tanteo";

/** Attributes for something to drag: {ids} for cards, or {hand} for a player's whole hand. */
export const draggable = (what) => ({
  draggable: true,
  onDragStart: ({ dataTransfer }) => dataTransfer.setData(DRAGGED, JSON.stringify(what)),
});

/** Gives whether something is being held over this hand, and the attributes that let it be dropped there. */
export function useDropOn(hand, actions) {
  const [over, setOver] = useState(false);
  function onDrop({ dataTransfer }) {
    setOver(false);
    const { ids, hand: other } = JSON.parse(dataTransfer.getData(DRAGGED) || "{}");
    if (other && other !== hand.name) actions.send("swap", { player: hand.name, other });
    if (ids && !hand.cards.some(({ id }) => ids.includes(id))) actions.send("move", { ids, player: hand.name });
  }
  function onDragOver(event) {
    if (!event.dataTransfer.types.includes(DRAGGED)) return;
    event.preventDefault();
    setOver(true);
  }
  return [over, { onDrop, onDragOver, onDragLeave: () => setOver(false) }];
}

export function LikelyMove({ move, actions }) {
  const { ids, cards, player } = move;
  return html`<${Button} kind="likely-move" onClick=${() => actions.send("move", { ids, player })}
    label=${_("Give to {name}: {cards}", { name: player, cards: list(cards.map(cardName)) })}>
    <span class="cards">${cards.map((card) => html`<${Card} card=${card} silent />`)}</span>
    ${_("Give to {name}", { name: player })}<//>`;
}
