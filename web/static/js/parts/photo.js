// What was read, drawn over the picture it was read from. Quads are fractions of the picture's size.
import { _, list } from "../lib/i18n.js";
import { shortName } from "../lib/names.js";
import { classes, html } from "../lib/view.js";
import { CardMark, cardName } from "./card.js";

const NAME_LETTERS = 10;

const inPixels = (quad, { width, height }) => quad.map(([x, y]) => [x * width, y * height]);
const shortEdge = ([[x0, y0], [x1, y1]]) => Math.hypot(x1 - x0, y1 - y0);
const centre = (points) => [0, 1].map((axis) => points.reduce((sum, point) =>
  sum + point[axis], 0) / points.length);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The part of the picture around some cards, with a margin in card widths: [x, y, width, height]. */
function around(cards, size, margin) {
  if (!cards.length) return [0, 0, size.width, size.height];
  const quads = cards.map((card) => inPixels(card.quad, size));
  const pad = margin * Math.max(...quads.map(shortEdge));
  const span = (axis, limit) => {
    const values = quads.flat().map((point) => point[axis]);
    return [clamp(Math.min(...values) - pad, 0, limit - 1), clamp(Math.max(...values) + pad, 1, limit)];
  };
  const [[left, right], [top, bottom]] = [span(0, size.width), span(1, size.height)];
  return [left, top, right - left, bottom - top];
}

/** A label for each card on the edge that shows best, clear of the printed number and of other labels. */
function placeLabels(cards, size, [left, top, width, height]) {
  const placed = [];
  const edges = cards.map((card) => shortEdge(inPixels(card.quad, size))).sort((a, b) => a - b);
  const wide = Math.max(edges[edges.length >> 1] * 0.5, width / 20);
  for (const card of cards) {
    const quad = inPixels(card.quad, size);
    const corner = card.anchor ?? 0;
    const [from, to, middle] = [quad[corner], quad[3 - corner], centre(quad)];
    const spots = [0.24, 0.5, 0.72, 0].map((along) => {
      const [x, y] = [0, 1].map((i) => from[i] + (middle[i] - from[i]) * 0.36 + (to[i] - from[i]) * along);
      return { x: clamp(x, left + wide / 2, left + width - wide / 2),
        y: clamp(y, top + wide / 2, top + height - wide / 2) };
    });
    const free = (spot) => placed.every((other) => Math.abs(other.x - spot.x) > wide ||
      Math.abs(other.y - spot.y) > wide * 0.68);
    placed.push({ card, quad, wide, ...(spots.find(free) ?? spots[0]) });
  }
  return placed;
}

/** Outlines and names. Cards may carry `seat` (their colour) and `owner`, which is written by the hand in place of
 * a label on each card that is sure. */
export function Outlines({ cards, size, view = [0, 0, size.width, size.height], onCard }) {
  const labels = placeLabels(cards, size, view);
  const look = (card) => classes(!card.sure && "unsure", card.seat != null && `seat-${card.seat % 8}`);
  const owners = [...new Set(cards.map((card) => card.owner).filter(Boolean))];
  // A name goes between its hand and the middle of the table, where there are no cards.
  const nameTag = (owner) => {
    const own = labels.filter(({ card }) => card.owner === owner);
    const points = own.flatMap(({ quad }) => quad);
    const [[x, y], middle] = [centre(points), centre(labels.flatMap(({ quad }) => quad))];
    const edge = (axis, far) => Math[far ? "max" : "min"](...points.map((point) => point[axis]));
    const [dx, dy, em] = [middle[0] - x, middle[1] - y, view[2] / 24];
    const place = Math.abs(dx) > Math.abs(dy)
      ? { x: edge(0, dx > 0) + Math.sign(dx) * em * 0.3, y: y + em / 3, "text-anchor": dx > 0 ? "start" : "end" }
      : { x, y: edge(1, dy > 0) + (dy > 0 ? em : -em * 0.4), "text-anchor": "middle" };
    return html`<text class="owner seat-${own[0].card.seat % 8}" font-size=${em} stroke-width=${em / 4}
      ...${place}>${shortName(owner, owners, NAME_LETTERS)}</text>`;
  };
  return html`
    ${labels.map(({ card, quad }) => html`<polygon class=${classes("outline", look(card), onCard && "tappable")}
      points=${quad.join(" ")} onClick=${() => onCard?.(card)} />`)}
    ${labels.filter(({ card }) => !(card.owner && card.sure)).map(({ card, x, y, wide }) => html`<g class=${classes("label", look(card), onCard && "tappable")}
      transform="translate(${x} ${y}) scale(${wide / 64}) translate(-30 -20)" onClick=${() => onCard?.(card)}>
      <rect x="-2" y="-1" width="64" height="42" rx="10" />
      ${card.card && html`<${CardMark} card=${card.card} />`}
      ${!card.sure && html`<circle cx="60" cy="0" r="11" /><text class="query" x="60" y="6">?</text>`}
    </g>`)}
    ${owners.length > 1 && owners.map(nameTag)}
  `;
}

const picture = (photo) => html`<image href=${photo.url} width=${photo.width} height=${photo.height} />`;

/** A whole hand as one target. */
function HandTarget({ cards, photo, onTap }) {
  const outline = cards.map(({ quad }) => `M${inPixels(quad, photo).join("L")}Z`).join("");
  function key(event) {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onTap();
  }
  return html`<path class="hand-target" d=${outline} role="button" tabindex="0" onClick=${onTap} onKeyDown=${key}
    aria-label=${list(cards.map(({ card }) => cardName(card)))} />`;
}

/** With `onHand`, a tap chooses one of `hands`, which are lists of cards, in place of a card. */
export function ReadPhoto({ photo, cards, onCard, hands = [], onHand }) {
  const view = around(cards, photo, 1.2);
  return html`<svg class="photo" viewBox=${view.join(" ")} role=${onHand ? "group" : "img"}
    aria-label=${_("The photo, with the cards that were read")}>
    ${picture(photo)}<${Outlines} cards=${cards} size=${photo} view=${view} onCard=${onHand ? undefined : onCard} />
    ${onHand && hands.map((hand) => html`<${HandTarget} cards=${hand} photo=${photo} onTap=${() => onHand(hand)} />`)}
  </svg>`;
}

const [CARD_WIDTH, CARD_HEIGHT, CROP_MARGIN] = [100, 155, 12];

/** One card of a photo, set upright with the corner that shows best at the top, to check a reading against. */
export function CloseUp({ photo, quad, anchor = 0 }) {
  const corners = inPixels(quad, photo);
  const [a, b, c, d] = anchor < 2 ? corners : [...corners.slice(2), ...corners.slice(0, 2)];
  const across = [0, 1].map((axis) => (b[axis] - a[axis] + c[axis] - d[axis]) / 2 / CARD_WIDTH);
  const down = [0, 1].map((axis) => (d[axis] - a[axis] + c[axis] - b[axis]) / 2 / CARD_HEIGHT);
  const upright = new DOMMatrix([...across, ...down, ...centre(corners)]).inverse();
  const [width, height] = [CARD_WIDTH + 2 * CROP_MARGIN, CARD_HEIGHT + 2 * CROP_MARGIN];
  return html`<svg class="close-up" viewBox="${-width / 2} ${-height / 2} ${width} ${height}" role="img"
    aria-label=${_("This card in the photo")}>
    <g transform=${upright.is2D ? String(upright) : undefined}>
      ${picture(photo)}<polygon class="outline" points=${corners.join(" ")} /></g>
  </svg>`;
}
