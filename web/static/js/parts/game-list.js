// Games in a list: who played, how it stands, and a way back in.
import { gameTitle } from "../lib/games.js";
import { _, day, ngettext, number } from "../lib/i18n.js";
import { urlFor } from "../lib/urls.js";
import { html, screen } from "../lib/view.js";
import { Icon } from "./controls.js";
import { Name } from "./name.js";

export function GameLink({ game }) {
  const over = game.status === "finished";
  const names = game.players.map(({ name }) => name);
  return html`<a class="game-link" href=${urlFor(`/games/${game.id}${over || screen.host ? "" : "/phone"}`)}>
    <span class="grow stack tight">
      <span class="row"><b>${gameTitle(game.game)}</b>
        <small>${day(game.updated)} · ${ngettext("{count} round", "{count} rounds", game.rounds)}</small>
        ${game.sample && html`<span class="tag">${_("sample")}</span>`}
        ${game.counted != null && html`<span class="tag">
          ${game.counted ? _("the version that counts") : _("another version, not counted")}</span>`}
        ${!over && html`<span class="tag gold">${_("Resume")}</span>`}</span>
      <span class="scores">${game.players.map(({ name, total }, seat) => html`<span class="seat-${seat % 8}">
        ${name === game.winner && html`<${Icon} name="crown" /><span class="unseen">
          ${_("Winner:")}</span>`}<${Name} name=${name} among=${names} /> <b>${number(total)}</b></span>`)}</span>
    </span>
    <${Icon} name="right" />
  </a>`;
}
