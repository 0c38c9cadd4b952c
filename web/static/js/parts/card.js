// Spanish cards, and money for any other, built from the parts in templates/art/cards.svg.
import { GAMES } from "../lib/games.js";
import { classes, html } from "../lib/view.js";

/** {rank, suit} of a Spanish suit card, else null. */
export function suited(card) {
  const match = /^(\d+)([oceb])$/.exec(card);
  return match && { rank: Number(match[1]), suit: match[2] };
}

const NAMES = new Map(Object.values(GAMES).flatMap(({ cards }) => cards.map((names) => [names.card, names])));

export const cardName = (card) => NAMES.get(card)?.name ?? card;

/** With its article, which in Spanish depends on the card. */
export const theCard = (card) => NAMES.get(card)?.the ?? cardName(card);

export const capitalised = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

const SHORT = { J: "★", c: "¢", CC: "CC" };
const inkOf = (card) => `ink-${suited(card)?.suit ?? { $: "wild", c: "cent" }[card] ?? card}`;

// How many pips go in each row, and how large they are drawn.
const ROUND_PIPS = {
  1: [[1], 1.95], 2: [[1, 1], 1.15], 3: [[1, 2], 1], 4: [[2, 2], 0.98], 5: [[2, 1, 2], 0.8],
  6: [[2, 2, 2], 0.76], 7: [[2, 3, 2], 0.68], 8: [[3, 2, 3], 0.68], 9: [[3, 3, 3], 0.68],
};
const LONG_PIPS = {
  1: [[1], 1.75], 2: [[2], 1.45], 3: [[3], 1.15], 4: [[2, 2], 0.82], 5: [[2, 3], 0.8],
  6: [[3, 3], 0.8], 7: [[3, 4], 0.78], 8: [[4, 4], 0.78], 9: [[4, 5], 0.68],
};

const pip = (suit, x, y, scale) =>
  html`<use href="#suit-${suit}" transform="translate(${x} ${y}) scale(${scale})" />`;
const isLong = (suit) => suit === "e" || suit === "b";

function pips(rank, suit) {
  const [rows, scale] = (isLong(suit) ? LONG_PIPS : ROUND_PIPS)[rank];
  const across = Math.min(42, 84 / Math.max(...rows));
  const down = 100 / rows.length;
  return rows.map((count, row) =>
    Array.from({ length: count }, (_item, column) =>
      pip(suit, 50 + (column - (count - 1) / 2) * across, (rank === 1 ? 40 : 45) + (row + 0.5) * down, scale),
    ),
  );
}

// As on a printed deck, the breaks in the frame tell the suit: none, one, two or three.
const BREAKS = { o: "", c: "M46 6h8", e: "M39 6h7m8 0h7", b: "M33 6h6m8 0h6m8 0h6" };

const frame = (suit) => html`
  <rect class="frame" x="6" y="6" width="88" height="143" rx="4" />
  ${BREAKS[suit] && html`<path class="breaks" d=${BREAKS[suit]} /><path class="breaks" d=${BREAKS[suit]}
    transform="translate(0 143)" />`}
`;

function spanishFace({ rank, suit }) {
  const figure = html`<use href="#figure-${rank}" y="1.5" />
    ${pip(suit, 76, isLong(suit) ? 35 : 27, isLong(suit) ? 0.85 : 0.72)}`;
  return html`${frame(suit)}<text class="index" x="11" y="39">
    ${rank}</text>${rank > 9 ? figure : pips(rank, suit)}`;
}

function otherFace(card) {
  if (card === "J") return html`${frame()}<path class="star"
    d="M27 12l4.4 9.9 10.8 1.1-8.1 7.3 2.3 10.6L27 35.5l-9.4 5.4 2.3-10.6-8.1-7.3 10.8-1.1Z" />
    <use href="#figure-joker" />`;
  const note = html`<rect x="6" y="6" width="88" height="143" rx="4" class="note" />${frame()}
    <path class="frame"
      d="M12 22q9.5-12 19 0t19 0 19 0 19 0M12 22q9.5 12 19 0t19 0 19 0 19 0M12 133q9.5-12 19 0t19 0 19 0 19 0M12 133q9.5 12 19 0t19 0 19 0 19 0" />`;
  if (card === "CC")
    return html`${note}<use href="#money-burst" transform="translate(50 78) scale(1.12)" />
      <text class="shout" x="50" y="75">CHA</text><text class="shout" x="50" y="94">CHING</text>`;
  return html`${note}<use href="#money-coin" transform="translate(50 77.5) scale(1.17)" />
    <text class="amount" x="50" y="93">${SHORT[card] ?? card}</text>`;
}

/** A whole card. It is hidden from screen readers when `silent`, for use inside a labelled button. */
export function Card({ card, silent }) {
  const parts = suited(card);
  const voice = silent ? { "aria-hidden": "true" } : { role: "img", "aria-label": cardName(card) };
  return html`<svg class=${classes("card", inkOf(card))} viewBox="0 0 100 155" data-card=${card} ...${voice}>
    <rect class="paper" x=".5" y=".5" width="99" height="154" rx="9" />
    ${parts ? spanishFace(parts) : otherFace(card)}
  </svg>`;
}

/** A card's number and suit alone, centred in 60 x 40 units: for small keys and labels on photos. */
export function CardMark({ card }) {
  const parts = suited(card);
  if (!parts) return html`<text class="mark ${inkOf(card)}" x="30" y="30">${SHORT[card] ?? card}</text>`;
  return html`<text class="mark ${inkOf(card)}" x=${parts.rank > 9 ? 18 : 17} y="30">${parts.rank}</text>
    ${pip(parts.suit, 46, 20, isLong(parts.suit) ? 0.6 : 0.58)}`;
}

export const CardTag = ({ card }) =>
  html`<svg class="card-tag" viewBox="0 0 60 40" aria-hidden="true"><${CardMark} card=${card} /></svg>`;
