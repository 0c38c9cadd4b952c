// What is said aloud when a round is recorded.
import { described } from "./games.js";
import { _, ngettext, number } from "./i18n.js";

/** The share of the limit from which a player is close to it, as on the plaques. */
const NEAR = 0.8;

// Voices read a minus sign as a dash, or not at all.
const spoken = (text) => text.replace(/−(\d+)/g, (_signed, digits) => _("minus {number}", { number: digits }));

/** How the round ended. Of typed points, at most the closer is known. */
function headline(game, { closer, outcome, ruling }) {
  const { label, has_closer: hasCloser } = described(game).outcomes[outcome];
  if (!hasCloser) return `${label}.`;
  const first = ruling.reasons?.[0]?.text;
  return closer && (first?.includes(closer) ? first : described(game).labels.name_closed.replace("{name}", () => closer));
}

/** For a game that has ended between rounds, as when a tie's winner is named. */
export const callWinner = (game) => [spoken(game.ending?.text ?? _("{name} wins!", { name: game.winner }))];

/** The sentences for the game's last round: who closed, points and totals, who is in danger, and who deals. */
export function callRound(game) {
  const round = game.rounds.at(-1);
  const scored = game.players.filter(({ name }) => Object.hasOwn(round.points, name));
  // The sum comes first, and a re-entry after it.
  const reached = (name, total) => (Object.hasOwn(round.reentered, name) ? round.reentered[name] : total);
  const said = [
    _("Round {number}.", round),
    headline(game, round),
    ...scored.map(({ name, total }) => _("{name}: {points}, total {total}.",
      { name, points: number(round.points[name]), total: number(reached(name, total)) })),
    ...round.happened.map(({ text }) => text),
  ];
  if (game.status === "playing")
    said.push(...scored.filter(({ status, total }) => status === "playing" && total >= game.limit * NEAR &&
      total < game.limit).map(({ name, to_limit: left }) =>
      ngettext("{name} is {count} point from the limit.", "{name} is {count} points from the limit.", left, { name })));
  said.push(game.ending?.text);
  if (game.status !== "finished" && game.dealer) said.push(_("{name} deals.", { name: game.dealer }));
  return [...new Set(said.filter(Boolean))].map(spoken);
}
