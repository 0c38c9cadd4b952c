// The end of a game, a tie, and other news from the last round.
import { GAMES } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Card } from "../parts/card.js";
import { Button, Note } from "../parts/controls.js";

export const Fan = ({ game }) => html`<div class="fan" aria-hidden="true">${GAMES[game].emblem.map((card) =>
  html`<${Card} key=${card} card=${card} silent />`)}</div>`;

const Shower = () =>
  html`<div class="shower" aria-hidden="true">${Array.from({ length: 28 }, (_item, index) =>
    html`<svg viewBox="-32 -32 64 64"
    style=${{ left: `${(index * 37) % 100}%`, animationDelay: `${((index * 53) % 29) / 10}s` }}>
      <use href="#suit-${"oceb"[index % 4]}" /></svg>`)}</div>`;

export function Finish({ game, children }) {
  if (game.status !== "finished") return null;
  return html`<section class="finish" aria-labelledby="winner">
    <${Shower} /><${Fan} game=${game.game} />
    <h2 id="winner">${game.winner ? _("{name} wins!", { name: game.winner }) : _("The game is over")}</h2>
    ${game.ending && html`<p>${game.ending.text}</p>`}
    ${children && html`<div class="row">${children}</div>`}
  </section>`;
}

/** With `act`, the table can settle a tie or decline a re-entry from here. */
export function News({ game, act }) {
  if (game.status === "finished") return null;
  const happened = game.rounds.findLast((round) => round.counts)?.happened ?? [];
  const returning = act ? game.players.filter((player) => player.can_stay_out) : [];
  const tied = game.status === "tied";
  if (!happened.length && !returning.length && !tied) return null;
  return html`<div class="news" role="status"><${Note} kind=${tied ? "warning" : "info"}>
    ${happened.map(({ text }) => html`<p>${text}</p>`)}
    ${tied && html`<p>${game.ending?.text ?? _("It is a tie. Play one more round, or name the winner.")}</p>`}
    ${act && (tied || returning.length > 0) && html`<div class="row">
      ${tied && game.tied.map((name) =>
        html`<${Button} icon="crown" onClick=${() => act("winner", { name })}>${_("{name} wins", { name })}<//>`)}
      ${returning.map(({ name }) =>
        html`<${Button} onClick=${() => act("stay_out", { name })}>${_("{name} stays out", { name })}<//>`)}
    </div>`}
  <//></div>`;
}
