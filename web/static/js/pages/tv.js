// The tally alone, to fill a television.
import { useAwake } from "../lib/awake.js";
import { useGame, useRematch } from "../lib/follow.js";
import { gameTitle } from "../lib/games.js";
import { _, list } from "../lib/i18n.js";
import { boot, html, mount } from "../lib/view.js";
import { Caller } from "../parts/caller.js";
import { Button, Link, Note } from "../parts/controls.js";
import { Code, showsCode } from "../parts/phones.js";
import { Ruling } from "../round/ruling.js";
import { Dice } from "../round/target.js";
import { Chart } from "../tally/chart.js";
import { Finish, News } from "../tally/finish.js";
import { Sheet } from "../tally/sheet.js";
import { seatsOf, Tally } from "../tally/tally.js";

const fillScreen = () => void (document.fullscreenElement ? document.exitFullscreen()
  : document.documentElement.requestFullscreen());

function Below({ game, draft }) {
  if (draft?.ruling && draft.ruling.outcome !== "points") return html`<${Ruling} ruling=${draft.ruling}
    seatOf=${seatsOf(game)} />`;
  return html`<${Finish} game=${game} /><${Chart} game=${game} />
    ${draft && game.rounds.length > 0 && html`<${Sheet} game=${game} last=${5} />`}
    ${draft && showsCode && html`<${Code} />`}`;
}

function Television() {
  const { game, draft, rematch, trouble } = useGame(boot.state);
  useRematch(rematch, "/tv");
  useAwake();
  const waiting = draft && !draft.ruling && draft.missing.length > 0 && draft.missing.length < draft.hands.length;
  return html`<div class="tv felt">
    <div class="row">
      <h1>${gameTitle(game.game)} ${draft && html`<small>${_("Round {number}", draft)}</small>`}</h1>
      ${draft?.target && html`<${Dice} target=${draft.target} />`}
      <p class="grow waiting" role="status">
        ${waiting && _("Waiting for {names}", { names: list(draft.missing) })}</p>
      <${Caller} game=${game} view="tv" />
      ${document.fullscreenEnabled &&
        html`<${Button} kind="quiet" icon="expand" label=${_("Full screen")} onClick=${fillScreen} />`}
      <${Link} kind="quiet square" icon="close" href="/games/${game.id}" aria-label=${_("Back to the game")}
        title=${_("Back to the game")} />
    </div>
    ${trouble && html`<div role="alert"><${Note} kind="warning">${trouble}<//></div>`}
    <${Tally} game=${game} draft=${draft} />
    <${News} game=${game} />
    <div class="below"><${Below} game=${game} draft=${draft} /></div>
  </div>`;
}

mount(Television);
