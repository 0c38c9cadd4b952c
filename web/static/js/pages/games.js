// Every game, newest first.
import { attempt, get } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { boot, html, mount, useState } from "../lib/view.js";
import { Button, Link } from "../parts/controls.js";
import { GameLink } from "../parts/game-list.js";

function Games() {
  const [{ games, more }, setList] = useState(boot);
  async function older() {
    const next = await attempt(get(`/ui/games?offset=${boot.offset + games.length}`));
    if (next) setList({ games: [...games, ...next.games], more: next.more });
  }
  return html`<div class="page narrow">
    <div class="row apart"><h1>${_("Games")}</h1><${Link} kind="primary" icon="plus" href="/">
      ${_("New game")}<//></div>
    <div class="panel stack tight">
      ${games.length ? games.map((game) => html`<${GameLink} game=${game} />`)
        : html`<p class="muted">${_("No games yet.")}</p>`}
      ${more && html`<${Button} onClick=${older}>${_("Older games")}<//>`}
    </div>
  </div>`;
}

mount(Games);
