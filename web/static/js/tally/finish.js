// The end of a game, a tie, and other news from the last round.
import { GAMES } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Card } from "../parts/card.js";
import { Button, Note } from "../parts/controls.js";
import { Name } from "../parts/name.js";
import { ResultPicture } from "./picture.js";
import { money } from "./pot.js";
import { namesOf } from "./tally.js";

export const Fan = ({ game }) => html`<div class="fan" aria-hidden="true">${GAMES[game].emblem.map((card) =>
  html`<${Card} key=${card} card=${card} silent />`)}</div>`;

const Shower = () =>
  html`<div class="shower" aria-hidden="true">${Array.from({ length: 28 }, (_item, index) =>
    html`<svg viewBox="-32 -32 64 64"
    style=${{ left: `${(index * 37) % 100}%`, animationDelay: `${((index * 53) % 29) / 10}s` }}>
      <use href="#suit-${"oceb"[index % 4]}" /></svg>`)}</div>`;

/** On one line, for which the names are shortened if need be. */
function Payment({ game, amount, ...names }) {
  const parts = _("{from} pays {to} {amount}", { from: "|from|", to: "|to|", amount: money(amount, game.pot.currency) });
  return html`<li>${parts.split("|").filter(Boolean).map((part) => (Object.hasOwn(names, part)
    ? html`<${Name} name=${names[part]} among=${namesOf(game)} />` : html`<span class="words">${part}</span>`))}</li>`;
}

export function Finish({ game, children }) {
  if (game.status !== "finished") return null;
  return html`<section class="finish" aria-labelledby="winner">
    <${Shower} /><${Fan} game=${game.game} />
    <h2 id="winner">${_("{name} wins!", { name: game.winner })}</h2>
    ${game.ending && html`<p>${game.ending.text}</p>`}
    ${game.pot && html`<ul class="payments">
      ${game.pot.payments.map((payment) => html`<${Payment} game=${game} ...${payment} />`)}</ul>`}
    ${children && html`<div class="row">${children}<${ResultPicture} game=${game} /></div>`}
  </section>`;
}

function PaidReentry({ name, pot, act }) {
  const question = _("Re-enter for {amount}?", { amount: money(pot.reentry, pot.currency) });
  return html`<div class="row" role="group" aria-label=${name}><b>${name}: ${question}</b>
    <span class="row"><${Button} kind="primary" icon="again" onClick=${() => act("reenter", { name })}>${_("Yes")}<//>
      <${Button} onClick=${() => act("stay_out", { name })}>${_("No, stay out")}<//></span></div>`;
}

/** With `act`, the table can settle a tie or decline a re-entry from here. When `slim`, only money is asked about. */
export function News({ game, act, slim }) {
  if (game.status === "finished") return null;
  const happened = game.rounds.findLast((round) => round.counts)?.happened ?? [];
  const returning = act ? game.players.filter((player) => player.can_stay_out) : [];
  const priced = game.pot?.reentry > 0;
  const tied = game.status === "tied";
  // A tie is news of the last round, unless it came of ending the game or of someone leaving.
  const said = new Set([...happened, ...(tied && game.ending ? [game.ending] : [])].map(({ text }) => text));
  if (slim ? !(priced && returning.length) : !happened.length && !returning.length && !tied) return null;
  return html`<div class="news" role="status"><${Note} kind=${tied || (priced && returning.length) ? "warning" : "info"}>
    ${!slim && [...said].map((text) => html`<p>${text}</p>`)}
    ${tied && game.pot && html`<p>${_("If you stop with no winner, everyone takes back what they paid.")}</p>`}
    ${priced && returning.map(({ name }) => html`<${PaidReentry} key=${name} ...${{ name, act }} pot=${game.pot} />`)}
    ${priced && returning.length > 0 && html`<small>${_("Playing the next round counts as a yes.")}</small>`}
    ${act && (tied || (!priced && returning.length > 0)) && html`<div class="row">
      ${tied && game.tied.map((name) =>
        html`<${Button} icon="crown" onClick=${() => act("winner", { name })}>${_("{name} wins", { name })}<//>`)}
      ${!priced && returning.map(({ name }) =>
        html`<${Button} onClick=${() => act("stay_out", { name })}>${_("{name} stays out", { name })}<//>`)}
    </div>`}
  <//></div>`;
}
