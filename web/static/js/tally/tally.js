// The totals, large enough to read from across the room.
import { _, list, ngettext, number, signed } from "../lib/i18n.js";
import { calm, classes, html, useEffect, useRef, useState } from "../lib/view.js";
import { Icon } from "../parts/controls.js";
import { Name } from "../parts/name.js";
import { potLine } from "./pot.js";

const COUNTING = 600;

/** A player's entry in an object. Every object seems to have one for a player called "constructor". */
export const own = (byName, name) => (byName && Object.hasOwn(byName, name) ? byName[name] : undefined);

export const namesOf = (game) => game.players.map(({ name }) => name);

export const seatsOf = (game) => (name) => Math.max(0, game.players.findIndex((player) => player.name === name));

/** A number that counts up to each new value. */
function useClimb(value) {
  const [shown, setShown] = useState(value);
  const from = useRef(value);
  useEffect(() => {
    const start = from.current;
    from.current = value;
    if (calm.matches || document.hidden || start === value) return setShown(value);
    const began = performance.now();
    let frame = requestAnimationFrame(function step() {
      const done = Math.min(1, (performance.now() - began) / COUNTING);
      setShown(Math.round(start + (value - start) * (1 - (1 - done) ** 2)));
      if (done < 1) frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, [value]);
  return shown;
}

function standing(game, player) {
  if (player.name === game.winner) return _("wins");
  if (player.status === "left") return _("left");
  if (player.status === "out") return _("out");
  if (player.total >= game.limit) return _("over");
  if (game.status === "finished") return null;
  return ngettext("{count} to the limit", "{count} to the limit", player.to_limit);
}

/** The two reasons why a total is not the sum of the player's points. */
export const JUMPS = {
  joined: { icon: "enter", text: (total) => _("joined at {total}", { total }) },
  reentered: { icon: "again", text: (total) => _("re-entered at {total}", { total }) },
};

const jumps = ({ joined_at: start, reentries }) => [
  start != null && JUMPS.joined.text(number(start)),
  reentries.length > 0 && JUMPS.reentered.text(list(reentries.map(number))),
].filter(Boolean);

function Plaque({ game, player, seat, leading, waiting }) {
  const total = useClimb(player.total);
  const last = own(game.rounds.findLast((round) => round.counts)?.points, player.name);
  const share = Math.max(0, Math.min(1, player.total / game.limit));
  const gone = player.status !== "playing";
  const deals = game.status !== "finished" && game.dealer === player.name;
  const look = classes("plaque", `seat-${seat % 8}`, gone && "gone", leading && "leading", share >= 0.8 && "near");
  return html`<li class=${look} data-player=${player.name}>
    <div class="face">
      <span class="name">${leading && html`<${Icon} name="crown" /><span class="unseen">${_("Leading:")}</span>`}
        <${Name} name=${player.name} among=${namesOf(game)} /></span>
      <strong class="total" aria-hidden="true">${number(total)}</strong>
      <span class="unseen">${number(player.total)}</span>
      <span class="lately">
        ${last != null && html`<span class="last" key=${game.rounds.length}>
          <span class="unseen">${_("last round")}</span> ${signed(last)}</span>`}
        <span class="standing">${standing(game, player)}</span>
      </span>
      <span class="meter" aria-hidden="true"><span style=${{ width: `${share * 100}%` }} /></span>
      ${jumps(player).map((text) => html`<span class="jump">${text}</span>`)}
    </div>
    <span class="marks">
      ${deals && html`<span class="tag gold dealer">${_("deals")}</span>`}
      ${waiting === false && html`<span class="tag"><${Icon} name="check" /><span>${_("hand in")}</span></span>`}
    </span>
  </li>`;
}

/** With `draft`, it also marks whose hand is in. A `slim` one has only the names and the totals. */
export function Tally({ game, draft, slim }) {
  const playing = game.players.filter(({ status }) => status === "playing").map(({ total }) => total);
  const [lowest, highest] = [Math.min(...playing), Math.max(...playing)];
  const leads = (player) => (game.winner ? player.name === game.winner : player.status === "playing" &&
    player.total === lowest && lowest < highest);
  const digits = Math.max(2, ...game.players.map(({ total }) => String(total).length));
  const waiting = (name) => (draft?.hands?.some((hand) => hand.name === name) ? draft.missing.includes(name) : undefined);
  return html`<ol class=${classes("tally", `of-${Math.min(8, game.players.length)}`, slim && "slim")}
    aria-label=${_("Totals")} style=${{ "--digits": String(digits) }}>
    ${game.players.map((player, seat) => html`<${Plaque} key=${player.id} ...${{ game, player, seat }}
      leading=${leads(player)} waiting=${waiting(player.name)} />`)}
  </ol>`;
}

export function GameFacts({ game }) {
  const facts = [game.pot && potLine(game.pot), game.rounds_left > 0 && game.status !== "finished" &&
    ngettext("{count} round to go", "{count} rounds to go", game.rounds_left)].filter(Boolean);
  return facts.length > 0 && html`<p class="game-facts">${facts.join(" · ")}</p>`;
}
