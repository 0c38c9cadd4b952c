// Drawings of the places from which a camera can read the cards.
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";

const SUITS = ["o", "c", "e", "b"];

/**
 * Four cards that turn about a point below them.
 * @param {string} place An SVG transform.
 * @param {number} turn Degrees from one card to the next.
 */
const fan = (place, turn) => html`<g transform=${place}>${SUITS.map((suit, index) =>
  html`<g transform="translate(${(index - 1.5) * 6} 0) rotate(${(index - 1.5) * turn} 0 10)">
    <rect class="paper" x="-6" y="-9" width="12" height="18" rx="1.5" />
    <use href="#suit-${suit}" transform="translate(-1 0) scale(0.22)" /></g>`)}</g>`;

/**
 * @param {number} x
 * @param {number} y
 */
const lying = (x, y) => fan(`translate(${x} ${y}) scale(1 0.55)`, 5);

/** @param {number} x The middle of the table. */
const table = (x) => html`<ellipse class="wood" cx=${x} cy="84" rx="62" ry="21" />
  <ellipse class="cloth" cx=${x} cy="81" rx="60" ry="19" />`;

/** @param {string} points */
const sight = (points) => html`<polygon class="sight" points=${points} />`;

/**
 * @param {number} x
 * @param {number} y
 */
const lens = (x, y) => html`<circle class="lens" cx=${x} cy=${y} r="3" />`;

/** @param {number} lean How far the top of the lid is in front of its hinge. */
const laptop = (lean) => html`<path class="keyboard" d="M28 88h38l14-15H46Z" /><path class="keys" d="M41 84h18M45 80h18M49 76h18" />
  <path class="lid" d="M28 88 46 73l${lean}-44-18 15Z" />`;

const DRAWINGS = {
  above: () => html`${table(80)}${sight("80,19 32,84 128,84")}
    ${lying(52, 81)}${lying(80, 91)}${lying(108, 81)}${lying(80, 71)}
    <path class="arm" d="M20 76h12M26 76 20 34 72 12" /><rect class="device" x="69" y="7" width="22" height="12" rx="5" />
    ${lens(80, 17)}`,
  lid: () => html`${table(80)}${sight("55,37 80,90 132,76")}${fan("translate(102 82) scale(1.4 0.8)", 5)}
    ${laptop(18)}${lens(55, 37)}`,
  held: () => html`${table(80)}${sight("31,37 118,14 118,66")}${laptop(-6)}${lens(31, 37)}
    <path class="skin" d="M116 56 150 70" />${fan("translate(112 39) scale(1.6)", 13)}
    <path class="skin thumb" d="M118 57 112 49" />`,
  chair: () => html`<path class="chair" d="M8 46v58M8 82h24v22" /><circle class="head" cx="22" cy="26" r="9" />
    <path class="body" d="M19 45v27h16" />${table(97)}${sight("48,33 62,88 146,74")}
    ${lying(72, 82)}${lying(98, 91)}${lying(124, 80)}${lying(97, 71)}
    <path class="skin thumb" d="M23 46 36 51 44 38" /><path class="arm thick" d="M42 41 52 27" />${lens(49, 33)}`,
};

/**
 * `phone` leaves out those that need a webcam.
 * @param {{phone?: boolean}} props
 */
export function Setups({ phone }) {
  const chair = { draw: DRAWINGS.chair, title: _("From your chair"), hint: _("Hold the phone high, with every hand in view.") };
  const webcams = [
    { draw: DRAWINGS.above, title: _("Over the table"), hint: _("It sees every hand at once.") },
    { draw: DRAWINGS.lid, title: _("Lid tipped"), hint: _("Lay each hand before the laptop.") },
    { draw: DRAWINGS.held, title: _("Hand held up"), hint: _("Fan it so that every number shows.") },
  ];
  return html`<ul class="setups" aria-label=${_("Where the camera can be")}>
    ${(phone ? [chair] : [...webcams, chair]).map(({ draw, title, hint }) => html`<li>
      <svg viewBox="0 0 160 110" aria-hidden="true">${draw()}</svg><p><b>${title}</b> <small>${hint}</small></p></li>`)}
  </ul>`;
}
