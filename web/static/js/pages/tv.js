// The tally alone, to fill a television.
import { LayOffButton } from "../layoff/layoff.js";
import { get } from "../lib/api.js";
import { useAwake } from "../lib/awake.js";
import { useGame } from "../lib/follow.js";
import { gameTitle } from "../lib/games.js";
import { _, list } from "../lib/i18n.js";
import { shortName } from "../lib/names.js";
import { usePolled } from "../lib/poll.js";
import { urlFor } from "../lib/urls.js";
import { boot, classes, html, mount, useEffect, useState } from "../lib/view.js";
import { CallerSwitch, useCaller } from "../parts/caller.js";
import { Button, Link } from "../parts/controls.js";
import { Fit } from "../parts/fit.js";
import { Following } from "../parts/following.js";
import { Code, showsCode } from "../parts/phones.js";
import { Ruling } from "../round/ruling.js";
import { Dice } from "../round/target.js";
import { Chart } from "../tally/chart.js";
import { Finish, News } from "../tally/finish.js";
import { Sheet } from "../tally/sheet.js";
import { GameFacts, namesOf, seatsOf, Tally } from "../tally/tally.js";

const [ROUNDS_SHOWN, NAME_LETTERS] = [5, 14];

const fillScreen = () => void (document.fullscreenElement ? document.exitFullscreen()
  : document.documentElement.requestFullscreen());

function Bar({ game, draft }) {
  const caller = useCaller(game, "tv");
  const waiting = draft && !draft.ruling && draft.missing.length > 0 && draft.missing.length < draft.hands.length;
  const missing = () => list(draft.missing.map((name) => shortName(name, namesOf(game), NAME_LETTERS)));
  return html`<div class="tv-bar">
    <h1>${gameTitle(game.game)} ${draft && html`<small>${_("Round {number}", draft)}</small>`}</h1>
    <${GameFacts} game=${game} />
    <p class="waiting" role="status">${waiting && _("Waiting for {names}", { names: missing() })}</p>
    <div class="tools">
      <${LayOffButton} draft=${draft} />
      <${CallerSwitch} caller=${caller} />
      ${document.fullscreenEnabled &&
        html`<${Button} kind="quiet" icon="expand" label=${_("Full screen")} onClick=${fillScreen} />`}
      <${Link} kind="quiet square" icon="close" href=${urlFor(`/games/${game.id}`)} aria-label=${_("Back to the game")}
        title=${_("Back to the game")} />
    </div>
  </div>`;
}

function Between({ game, draft }) {
  if (!draft) return html`<${Fit}><${Finish} game=${game} /><//><${Chart} game=${game} />`;
  return html`${draft.target ? html`<p class="tv-target">${_("The target")}<${Dice} target=${draft.target} /></p>`
      : html`<${Chart} game=${game} />`}
    ${game.rounds.length > 0 &&
      html`<${Fit}><${News} game=${game} /><${Sheet} game=${game} last=${ROUNDS_SHOWN} /><//>`}
    ${showsCode && html`<${Code} />`}`;
}

function Game({ first, show }) {
  const table = useGame(first);
  const { game, draft } = table;
  const ruled = draft?.ruling && draft.ruling.outcome !== "points";
  return html`<div class=${classes("tv felt", game.players.length > 4 && "crowded")}>
    <${Bar} game=${game} draft=${draft} />
    <${Following} table=${table} view="/tv" go=${show} />
    <${Tally} game=${game} draft=${draft} slim=${ruled && game.players.length > 4} />
    <div class="below">${ruled ? html`<${Fit}><${Ruling} ruling=${draft.ruling} seatOf=${seatsOf(game)} /><//>`
      : html`<${Between} game=${game} draft=${draft} />`}</div>
  </div>`;
}

function Waiting({ show }) {
  const [table] = usePolled("/ui/table");
  useEffect(() => void (table?.game && show(table.game)), [table?.game]);
  return html`<div class="tv felt tv-waiting"><h1>${_("Waiting for the game to start")}</h1>
    ${showsCode && html`<${Code} />`}<${Link} href=${urlFor("/")}>${_("Back to the start")}<//></div>`;
}

/** The next game takes the last one's place on this page, as loading another would leave full screen. */
function Television() {
  const [state, setState] = useState(boot.state);
  useAwake();
  async function show(id) {
    if (!id) return setState(null);
    const address = urlFor(`/games/${id}/tv`);
    const next = await get(`/ui/games/${id}`).catch(() => location.assign(address));
    if (!next) return undefined;
    history.replaceState(null, "", address);
    return setState(next);
  }
  return state ? html`<${Game} key=${state.game.id} first=${state} show=${show} />` : html`<${Waiting} show=${show} />`;
}

mount(Television);
