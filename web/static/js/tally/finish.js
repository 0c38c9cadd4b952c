// The end of a game, a tie, and other news from the last round.
import { GAMES } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { nameWithin } from "../lib/names.js";
import { useSize } from "../lib/size.js";
import { html } from "../lib/view.js";
import { Card } from "../parts/card.js";
import { Button, Note } from "../parts/controls.js";
import { ResultPicture } from "./picture.js";
import { money } from "./pot.js";
import { namesOf } from "./tally.js";

/** The width of an average letter, in ems. */
const LETTER = 0.5;

export const Fan = ({ game }) => html`<div class="fan" aria-hidden="true">${GAMES[game].emblem.map((card) =>
  html`<${Card} key=${card} card=${card} silent />`)}</div>`;

const Shower = () =>
  html`<div class="shower" aria-hidden="true">${Array.from({ length: 28 }, (_item, index) =>
    html`<svg viewBox="-32 -32 64 64"
    style=${{ left: `${(index * 37) % 100}%`, animationDelay: `${((index * 53) % 29) / 10}s` }}>
      <use href="#suit-${"oceb"[index % 4]}" /></svg>`)}</div>`;

/** One to a line, for which the names are shortened if need be. */
function Payments({ game }) {
  const [box, { width, em }] = useSize();
  function line({ from, to, amount }) {
    const said = (names) => _("{from} pays {to} {amount}", { ...names, amount: money(amount, game.pot.currency) });
    const room = (width - said({ from: "", to: "" }).length * LETTER * em) / 2;
    const short = (name) => nameWithin(name, namesOf(game), `600 ${em}px Fraunces, serif`, room);
    return html`<li>${said({ from: short(from), to: short(to) })}</li>`;
  }
  return html`<ul class="payments" ref=${box}>${game.pot.payments.map(line)}</ul>`;
}

export function Finish({ game, children }) {
  if (game.status !== "finished") return null;
  return html`<section class="finish" aria-labelledby="winner">
    <${Shower} /><${Fan} game=${game.game} />
    <h2 id="winner">${_("{name} wins!", { name: game.winner })}</h2>
    ${game.ending && html`<p>${game.ending.text}</p>`}
    ${game.pot && html`<${Payments} game=${game} />`}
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
