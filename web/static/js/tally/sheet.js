// The round-by-round sheet, as it would be kept on paper.
import { _, number, signed } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";
import { Icon } from "../parts/controls.js";
import { own } from "./tally.js";

function Cell({ round, name }) {
  const [points, start, over] = [round.points, round.joined, round.reentered].map((part) => own(part, name));
  const joined = start != null && html`<span class="jump">${_("joined at {total}", { total: number(start) })}</span>`;
  if (points == null) return html`<td>${joined}</td>`;
  const total = number(round.totals[name]);
  const counts = round.counts && !round.not_counted.includes(name);
  return html`<td class=${classes(!counts && "void", round.closer === name && "closed")}>
    ${joined}${round.closer === name && html`<span class="unseen">${_("closed,")}</span>`}
    <span class="gained">${signed(points)}</span>
    ${counts ? html` <b class=${classes(over != null && "over")}>${over == null ? total : number(over)}</b>`
      : html`<span class="unseen">${_("does not count")}</span>`}
    ${over != null && html`<span class="jump">${_("re-entered at {total}", { total })}</span>`}
  </td>`;
}

/** `onRound(number)` makes the rounds tappable, and `last` shows only that many. */
export function Sheet({ game, onRound, last = Infinity }) {
  const rounds = game.rounds.slice(-last);
  const label = (round) => html`${round.number}${round.edited &&
    html`<${Icon} name="edit" /><span class="unseen">${_("edited")}</span>`}`;
  return html`<div class="scroller" tabindex="0" role="group" aria-label=${_("The sheet")}><table class="sheet">
    <thead><tr><th scope="col">${_("Round")}</th>
      ${game.players.map(({ name }, seat) =>
        html`<th scope="col" class="seat-${seat % 8}"><span>${name}</span></th>`)}</tr></thead>
    <tbody>${rounds.map((round) =>
      html`<tr key=${round.number} class=${classes(onRound && "tappable")} onClick=${() => onRound?.(round.number)}>
      <th scope="row">${onRound
        ? html`<button type="button"><span class="unseen">${_("Round")} </span>${label(round)}<${Icon}
          name="right" /></button>`
        : label(round)}${!round.counts && html`<small>${_("does not count")}</small>`}</th>
      ${game.players.map(({ name }) => html`<${Cell} round=${round} name=${name} />`)}
    </tr>`)}</tbody>
  </table></div>`;
}
