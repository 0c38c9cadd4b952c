// The round-by-round sheet, as it would be kept on paper.
import { described } from "../lib/games.js";
import { _, number, signed } from "../lib/i18n.js";
import { useSize } from "../lib/size.js";
import { classes, html } from "../lib/view.js";
import { Icon } from "../parts/controls.js";
import { Name } from "../parts/name.js";
import { JUMPS, namesOf, own } from "./tally.js";

/** Widths in em: the rounds' numbers, one digit of a total, and a cell's padding. */
const [LABEL, DIGIT, PADDING] = [2.9, 0.68, 0.75];

const Jump = ({ kind, total }) => html`<span class="jump" title=${JUMPS[kind].text(number(total))}>
  <${Icon} name=${JUMPS[kind].icon} /><span aria-hidden="true">${number(total)}</span>
  <span class="unseen">${JUMPS[kind].text(number(total))}</span></span>`;

function Cell({ round, name, closed }) {
  const [points, start, over] = [round.points, round.joined, round.reentered].map((part) => own(part, name));
  const joined = start != null && html`<${Jump} kind="joined" total=${start} />`;
  if (points == null) return html`<td>${joined}</td>`;
  const counts = round.counts && !round.not_counted.includes(name);
  return html`<td class=${classes(!counts && "void", round.closer === name && "closed")}>
    ${joined}${round.closer === name && html`<span class="unseen">${closed},</span>`}
    <span class="gained">${signed(points)}</span>
    ${counts ? html` <b class=${classes(over != null && "over")}>${number(over ?? round.totals[name])}</b>`
      : html`<span class="unseen">${_("does not count")}</span>`}
    ${over != null && html`<${Jump} kind="reentered" total=${round.totals[name]} />`}
  </td>`;
}

/** What the marks in these rounds mean. */
function Notes({ rounds }) {
  const notes = rounds.flatMap((round) => [
    ...Object.keys(round.joined).map((name) => ["joined", name, round.joined[name]]),
    ...Object.keys(round.reentered).map((name) => ["reentered", name, round.totals[name]]),
  ].map(([kind, name, total]) => html`<li><${Icon} name=${JUMPS[kind].icon} />
    <span>${_("Round {number}", round)}: ${name} ${JUMPS[kind].text(number(total))}</span></li>`));
  const late = rounds.some((round) => !round.counts) &&
    html`<li>${_("A round that is struck out does not count: the game had already ended.")}</li>`;
  return (notes.length > 0 || late) && html`<ul class="sheet-notes">${notes}${late}</ul>`;
}

function Columns({ names, among, rounds, onRound, closed }) {
  const label = (round) => html`${round.number}${round.edited &&
    html`<${Icon} name="edit" /><span class="unseen">${_("edited")}</span>`}`;
  return html`<table class="sheet">
    <thead><tr><th scope="col"><span class="unseen">${_("Round")}</span></th>
      ${names.map((name) => html`<th scope="col" class="seat-${among.indexOf(name) % 8}">
        <${Name} name=${name} among=${among} /></th>`)}</tr></thead>
    <tbody>${rounds.map((round) =>
      html`<tr key=${round.number} class=${classes(onRound && "tappable")} onClick=${() => onRound?.(round)}>
      <th scope="row">${onRound
        ? html`<button type="button"><span class="unseen">${_("Round")} </span>${label(round)}
          ${!round.edited && html`<${Icon} name="right" />`}</button>`
        : label(round)}</th>
      ${names.map((name) => html`<${Cell} round=${round} name=${name} closed=${closed} />`)}
    </tr>`)}</tbody>
  </table>`;
}

/**
 * `onRound(round)` makes the rounds tappable, and `last` shows only that many. Where the players do not fit
 * side by side, the sheet goes on underneath with the rest of them.
 */
export function Sheet({ game, onRound, last = Infinity }) {
  const [box, { width, em }] = useSize();
  const rounds = game.rounds.slice(-last);
  const among = namesOf(game);
  const { closed } = described(game).labels;
  const longest = (figures) => figures.reduce((most, figure) => Math.max(most, figure.length), 2);
  const digits = longest(rounds.flatMap((round) =>
    [round.totals, round.reentered, round.points].flatMap(Object.values).map(number)));
  const marked = rounds.some((round) => Object.keys({ ...round.joined, ...round.reentered }).length);
  const needed = DIGIT * Math.max(digits, marked ? 3 : 0) + PADDING;
  const room = width / em - LABEL;
  const parts = Math.ceil(among.length / Math.max(1, Math.floor(room / needed)));
  const across = Math.ceil(among.length / parts);
  const look = classes("sheets", room / across < 2 * needed + PADDING && "stacked");
  return html`<div class=${look} ref=${box} role="group" aria-label=${_("The sheet")}>
    ${Array.from({ length: Math.ceil(among.length / across) }, (_item, part) =>
      html`<${Columns} names=${among.slice(part * across, (part + 1) * across)} ...${{ among, rounds, onRound, closed }} />`)}
    <${Notes} rounds=${rounds} />
  </div>`;
}
