// "Can this go here?" once the table has been read: a tap on a card, and a tap on a meld.
import { _, list } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { laidOut, Meld } from "../round/spread.js";
import { Answer, useAnswer } from "./question.js";

/** @typedef {{id: number, card: string}} Held */
/** @typedef {{id: number, owner: string, cards: {card: string, stands_for: string}[]}} TableMeld */
/** @typedef {{kind: string, places: {held?: Held}[]}} Group */

/**
 * The cards that are in none of a player's own melds.
 * @param {Group[]} groups
 */
const unmelded = (groups) =>
  groups.filter(({ kind }) => kind !== "meld").flatMap(({ places }) => places).flatMap(({ held }) => held ?? []);

/** @param {{draft: {hands: {name: string}[], melds: TableMeld[]}, onOthers: () => void, onClose: () => void}} props */
export function OnTheTable({ draft, onOthers, onClose }) {
  const [cardId, setCardId] = useState(/** @type {number | null} */ (null));
  const [meldId, setMeldId] = useState(/** @type {number | null} */ (null));
  const lines = laidOut(draft);
  const names = draft.hands.map(({ name }) => name);
  const seatOf = (/** @type {string} */ name) => names.indexOf(name);
  const answer = useAnswer(draft, cardId !== null && meldId !== null ? { id: cardId, meld_id: meldId } : null);

  /** @param {Held} held */
  const card = ({ id, card: name }) => html`<button type="button" key=${id} class="card-button" aria-label=${cardName(name)}
    aria-pressed=${id === cardId} onClick=${() => setCardId(id)}><${Card} card=${name} silent /></button>`;
  /** @param {TableMeld} laid */
  const meld = (laid) => html`<button type="button" key="meld ${laid.id}" class="meld-button" aria-pressed=${laid.id === meldId}
    aria-label=${list(laid.cards.map((place) => cardName(place.stands_for)))} onClick=${() => setMeldId(laid.id)}>
    <${Meld} meld=${laid} seatOf=${seatOf} /></button>`;
  /** @param {string} name */
  function line(name) {
    const shown = [...draft.melds.filter(({ owner }) => owner === name).map(meld), ...unmelded(lines.get(name)).map(card)];
    return shown.length > 0 && html`<li key=${name}><span class="caption">${name}</span><div class="cards">${shown}</div></li>`;
  }

  let step = _("Tap a card, then a meld.");
  if (cardId !== null) step = _("Now tap a meld.");
  else if (meldId !== null) step = _("Now tap a card.");
  const footer = html`<${Button} kind="quiet" onClick=${onOthers}>${_("Ask about other cards")}<//>
    <${Button} kind="primary" onClick=${onClose}>${_("Done")}<//>`;
  return html`<${Dialog} title=${_("Can this go here?")} onClose=${onClose} footer=${footer}>
    <div class="layoff-top"><div class="layoff-step tall" role="status">
      ${answer ? html`<${Answer} answer=${answer} />` : html`<p>${step}</p>`}</div></div>
    <ul class="layoff-table felt stack tight">${names.map(line)}</ul>
  <//>`;
}
