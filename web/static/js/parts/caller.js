// The switch that has each round called aloud, and the calling.
import { callRound, callWinner } from "../lib/calls.js";
import { _ } from "../lib/i18n.js";
import { useRemembered } from "../lib/prefs.js";
import { hasVoice, hush, speak } from "../lib/sound.js";
import { complain, tell } from "../lib/toast.js";
import { html, useEffect, useRef } from "../lib/view.js";
import { Button } from "./controls.js";

const noVoice = () =>
  complain(_("This device has no voice of its own in this language, so the score cannot be called. Add one in its speech settings."));

/** Each `view` has its own switch, so that a computer that shows two of them speaks once. */
export function useCaller(game, view = "game") {
  const [on, setOn] = useRemembered(`call.${view}`, false);
  // Only a round that is new is called: not one that an undo uncovers, or a redo brings back.
  const known = useRef(new Set(game.rounds.map(({ id }) => id)));
  const last = game.rounds.at(-1)?.id;
  const winner = useRef(game.winner);
  useEffect(() => {
    const isNew = last !== undefined && !known.current.has(last);
    const said = isNew ? callRound(game) : game.winner && game.winner !== winner.current && callWinner(game);
    if (on && said && !speak(...said)) noVoice();
    for (const { id } of game.rounds) known.current.add(id);
    winner.current = game.winner;
  }, [last, game.winner]);

  function flip() {
    if (!on && !hasVoice()) return noVoice();
    setOn(!on);
    const said = on ? _("The score is no longer called aloud.") : _("Each round will be called aloud.");
    // Speaking from a tap also gets Safari's leave to speak later.
    if (on) hush();
    else speak(said);
    return tell(said);
  }
  return { on, flip };
}

/** An icon alone, unless it is `worded`. */
export const CallerSwitch = ({ caller: { on, flip }, worded }) =>
  html`<${Button} kind=${on ? "primary" : !worded && "quiet"} icon="sound" label=${_("Call the score aloud")}
    aria-pressed=${on} onClick=${flip} children=${worded && _("Call the score aloud")} />`;
