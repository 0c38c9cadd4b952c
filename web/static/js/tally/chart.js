// The race to the limit: a line a player, named at its end so that colour is never the only clue.
import { _, number } from "../lib/i18n.js";
import { nameWithin } from "../lib/names.js";
import { useSize } from "../lib/size.js";
import { html } from "../lib/view.js";
import { namesOf, own } from "./tally.js";

/** In em: the height of a name, the most room for one, and the width of a digit. */
const [LINE, NAME, DIGIT] = [1.15, 6.5, 0.66];

function race(game) {
  const rounds = game.rounds.filter((round) => round.counts);
  const lines = game.players.map(({ name }, seat) => {
    const played = (round) => Object.hasOwn(round.points, name) && !round.not_counted.includes(name);
    const points = [];
    rounds.forEach((round, index) => {
      if (!played(round)) return;
      const reached = own(round.reentered, name) ?? round.totals[name];
      if (!points.length || Object.hasOwn(round.joined, name)) points.push([index, reached - round.points[name]]);
      points.push([index + 1, reached]);
      if (reached !== round.totals[name]) points.push([index + 1, round.totals[name]]);
    });
    return { name, seat, points };
  });
  return { steps: Math.max(1, rounds.length), lines: lines.filter(({ points }) => points.length) };
}

/** Heights for the names, moved apart where they would overlap. */
function spreadOut(wanted, gap, bottom) {
  const order = wanted.map((y, index) => ({ y, index })).sort((a, b) => a.y - b.y);
  order.forEach((item, rank) => rank && (item.y = Math.max(item.y, order[rank - 1].y + gap)));
  order.forEach((item, rank) => (item.y = Math.min(item.y, bottom - (order.length - 1 - rank) * gap)));
  return order.sort((a, b) => a.index - b.index).map(({ y }) => y);
}

export function Chart({ game }) {
  const [box, { width, height, em }] = useSize();
  const { steps, lines } = race(game);
  const totals = lines.flatMap(({ points }) => points.map(([, total]) => total));
  const [low, high] = [Math.min(0, ...totals), Math.max(game.limit, ...totals)];
  const room = Math.min(width / 4, em * NAME);
  const digits = Math.max(3, String(low).length, String(game.limit).length);
  const [left, right] = [em * (digits * DIGIT + 0.6), width - room - em];
  const [top, bottom] = [em, height - em * 1.8];
  const x = (step) => left + (step / steps) * (right - left);
  const y = (total) => bottom - ((total - low) / (high - low)) * (bottom - top);
  const heights = spreadOut(lines.map(({ points }) => y(points.at(-1)[1])), em * LINE, bottom);
  const ticks = Array.from({ length: steps }, (_item, index) => index + 1).filter((step) =>
    step % Math.ceil(steps / Math.max(1, Math.min(10, (right - left) / (em * 2.2)))) === 0);
  const level = (total, look) => html`<line class=${look} x1=${left} x2=${right} y1=${y(total)} y2=${y(total)} />
    <text x=${left - em / 2} y=${y(total) + em / 3} text-anchor="end">${number(total)}</text>`;
  return html`<div class="chart" ref=${box} style=${{ minHeight: `${lines.length * LINE + 3}em` }}>
    <svg viewBox="0 0 ${width} ${height}" role="img"
      aria-label=${_("Chart of the totals, round by round. The sheet has the same figures.")}>
      ${level(0, "level")}${level(Math.floor(game.limit / 2), "level")}${level(game.limit, "limit")}
      ${ticks.map((step) => html`<text x=${x(step)} y=${height - em * 0.3} text-anchor="middle">${step}</text>`)}
      ${lines.map(({ name, seat, points }, index) => html`<g class="runner seat-${seat % 8}">
        <polyline points=${points.map(([step, total]) => `${x(step)},${y(total)}`).join(" ")} />
        <circle cx=${x(points.at(-1)[0])} cy=${y(points.at(-1)[1])} r=${em / 3} />
        <text x=${right + em * 0.7} y=${heights[index] + em / 3}>
          ${nameWithin(name, namesOf(game), `700 ${em}px Figtree, sans-serif`, room)}</text>
      </g>`)}
    </svg>
  </div>`;
}
