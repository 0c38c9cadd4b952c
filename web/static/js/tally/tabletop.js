// The cloth at the top of a game's screen: one bar, the totals, and what the last round brought.
import { LayOffButton } from "../layoff/layoff.js";
import { described, gameTitle } from "../lib/games.js";
import { _, number } from "../lib/i18n.js";
import { urlFor } from "../lib/urls.js";
import { html, screen, useState } from "../lib/view.js";
import { CallerSwitch, useCaller } from "../parts/caller.js";
import { Button, Link } from "../parts/controls.js";
import { showsCode } from "../parts/phones.js";
import { namedAs } from "../parts/rules.js";
import { Finish, News } from "./finish.js";
import { stakesLine } from "./pot.js";
import { TableMenu } from "./table-menu.js";
import { GameFacts, Tally } from "./tally.js";
import { UndoRedo } from "./undo.js";

addEventListener("keydown", ({ key }) => key === "Escape" && document.querySelector(".masthead [open]")?.removeAttribute("open"));

function Title({ game, setup }) {
  const rules = setup && described(game).presets.length > 0 &&
    (namedAs(game.game, setup, game.rules)?.label ?? _("House rules"));
  return html`<div class="game-title">
    <h1>${gameTitle(game.game)} <small class="roomy">
      ${[rules, _("limit {limit}", game)].filter(Boolean).join(" · ")}</small></h1>
    <${GameFacts} game=${game} />
  </div>`;
}

function Tools({ table, caller, showMenu }) {
  const { game } = table;
  return html`<${UndoRedo} table=${table} />
    <span class="roomy"><${CallerSwitch} caller=${caller} />
      ${showsCode && html`<${Button} kind="quiet" icon="phone" label=${_("Phones")} onClick=${() => showMenu("phones")} />`}
      ${!screen.alone && html`<${Link} kind="quiet square" icon="tv" href=${urlFor(`/games/${game.id}/tv`)}
        aria-label=${_("TV view")} title=${_("TV view")} />`}
    </span>
    <${Button} kind="quiet" icon="more" label=${_("This game")} onClick=${() => showMenu("menu")} />`;
}

/** `own` is for a player's phone. `slim` leaves room for a round's cards, and `editing` hides the finish and the news. */
export function Tabletop({ table, setup, own, slim, editing }) {
  const { game, draft } = table;
  const [pane, showMenu] = useState(null);
  const caller = useCaller(game, own ? "phone" : "game");
  async function rematch() {
    const next = await table.act("rematch");
    if (next) location.assign(urlFor(`/games/${next.game.id}`));
  }
  const spoken = [...game.players.map(({ name, total }) => `${name} ${number(total)}`), game.ending?.text];
  const next = own ? html`<${Link} kind="large" href=${urlFor("/join")}>${_("Join the next game")}<//>`
    : html`<${Button} kind="primary large rematch" icon="redo" onClick=${rematch}>${_("Rematch")}
      ${game.pot && html`<small>${stakesLine(game.pot)}</small>`}<//>
      <${Link} kind="large" href=${urlFor("/")}>${_("New game")}<//>`;
  return html`<div class="felt tabletop"><div class="page">
    <div class="game-bar">
      <${Title} game=${game} setup=${setup} />
      <div class="tools">
        <${LayOffButton} draft=${draft} />
        ${own ? html`<${CallerSwitch} caller=${caller} />` : html`<${Tools} ...${{ table, caller, showMenu }} />`}
      </div>
    </div>
    ${!editing && html`<${Finish} game=${game}>${next}<//>`}
    <${Tally} game=${game} draft=${own && draft} slim=${slim} />
    <p class="unseen" role="status">${spoken.filter(Boolean).join(". ")}</p>
    ${!editing && html`<${News} game=${game} act=${table.act} slim=${slim} />`}
  </div></div>
  ${pane && html`<${TableMenu} ...${{ table, setup, caller, pane }} show=${showMenu} />`}`;
}
