// Every game, newest first.
import { attempt, get, post, remove } from "../lib/api.js";
import { gameTitle } from "../lib/games.js";
import { _, day, list } from "../lib/i18n.js";
import { urlFor } from "../lib/urls.js";
import { boot, html, mount, screen, useState } from "../lib/view.js";
import { Button, Link } from "../parts/controls.js";
import { ConfirmButton } from "../parts/dialog.js";
import { GameLink } from "../parts/game-list.js";

function Entry({ game, onChanged }) {
  const title = `${gameTitle(game.game)}, ${day(game.updated)}: ${list(game.players.map(({ name }) => name))}`;
  const change = (request) => async () => (await attempt(request(`/ui/games/${game.id}`))) && onChanged();
  return html`<li class="game-entry"><${GameLink} game=${game} />
    ${screen.host && html`<${ConfirmButton} kind="quiet" icon="trash" label=${_("Delete {name}", { name: title })}
      question=${_("Delete this game?")} verb=${_("Delete")} onConfirm=${change(remove)}
      detail=${`${title}. ${_("It leaves the standings, and its photos are deleted for good.")}`} />`}
    ${screen.host && game.counted === false && html`<${Button} kind="count" icon="check"
      onClick=${change((url) => post(`${url}/count`))}>${_("Count this version instead")}<//>`}</li>`;
}

function Games() {
  const [{ games, more }, setList] = useState(boot);
  async function show(count) {
    let shown = { games: [], more: true };
    do {
      const next = await attempt(get(`/ui/games?offset=${boot.offset + shown.games.length}`));
      if (!next) return;
      shown = { games: [...shown.games, ...next.games], more: next.more };
    } while (shown.more && shown.games.length < count);
    setList(shown);
  }
  const older = () => show(games.length + 1);
  return html`<div class="page narrow">
    <div class="row apart"><h1>${_("Games")}</h1><${Link} kind="primary" icon="plus" href=${urlFor("/")}>
      ${_("New game")}<//></div>
    <div class="panel stack tight">
      ${games.length ? html`<ul>${games.map((game) =>
        html`<${Entry} key=${game.id} game=${game} onChanged=${() => show(games.length)} />`)}</ul>`
        : html`<p class="muted">${_("No games yet.")}</p>`}
      ${more && html`<${Button} onClick=${older}>${_("Older games")}<//>`}
    </div>
  </div>`;
}

mount(Games);
