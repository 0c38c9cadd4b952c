// Every card of a pack, to tap. Arrow keys move within it, so it is a single tab stop.
import { _ } from "../lib/i18n.js";
import { classes, html, useState } from "../lib/view.js";
import { Card, cardName, CardTag, suited } from "./card.js";

const roomy = matchMedia("(min-width: 760px) and (min-height: 700px)");

function inRows(pack) {
  const rows = new Map();
  for (const card of new Set(pack)) {
    const row = suited(card)?.suit ?? "other";
    rows.set(row, [...(rows.get(row) ?? []), card]);
  }
  return [...rows.values()];
}

function step(event) {
  const keys = [...event.currentTarget.querySelectorAll("button")];
  const here = keys.indexOf(event.target);
  const across = [...keys[0].parentNode.children].filter((key) => key.offsetTop === keys[0].offsetTop).length;
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  if (!by) return;
  event.preventDefault();
  keys[Math.max(0, Math.min(keys.length - 1, here + by))].focus();
}

/** `held` are the cards already chosen, and `elsewhere` those that other hands hold. `small` draws no faces. */
export function Picker({ pack, onPick, held = [], elsewhere = [], small }) {
  const rows = inRows(pack);
  const [stop, setStop] = useState(rows[0][0]);
  const faces = (roomy.matches && !small) || rows.length === 1;
  const key = (card) => {
    const count = held.filter((other) => other === card).length;
    return html`<button type="button" key=${card} data-pick=${card} aria-label=${cardName(card)}
      class=${classes(faces ? "card-button" : "card-key", count && "held", elsewhere.includes(card) && "elsewhere")}
      tabindex=${card === stop ? 0 : -1} onFocus=${() => setStop(card)} onClick=${() => onPick(card)}>
      ${faces ? html`<${Card} card=${card} silent />` : html`<${CardTag} card=${card} />`}
      ${count > 0 && html`<span class="badge">${count > 1 ? count : "✓"}</span>`}
    </button>`;
  };
  return html`<div class=${classes("picker", `of-${rows[0].length}`, faces && "faces")} role="toolbar"
    aria-label=${_("All the cards")} onKeyDown=${step}>
    ${rows.map((row) => html`<div class="picker-row">${row.map(key)}</div>`)}
  </div>`;
}
