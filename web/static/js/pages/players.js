// Each player's record.
import { gameNames, GAMES } from "../lib/games.js";
import { _, decimal, ngettext, number } from "../lib/i18n.js";
import { boot, html, mount, useState } from "../lib/view.js";
import { GameChoice } from "../parts/controls.js";
import { Avatar } from "../round/hand.js";

function Record({ game, player, seat }) {
  const { feats } = GAMES[game].labels;
  const figures = [
    [_("Wins"), player.wins],
    [_("Average round"), player.average_round == null ? "—" : number(decimal(player.average_round))],
    [_("Closes"), player.closes],
    ...(feats ? [[feats, player.feats]] : []),
  ];
  return html`<li class="panel stack tight seat-${seat % 8}" data-player=${player.name}>
    <div class="row"><h2 class="row grow"><${Avatar} name=${player.name} /><span class="grow">
      ${player.name}</span></h2>
      <small>${ngettext("{count} game", "{count} games", player.games)}</small></div>
    <dl class="record-figures">${figures.map(([label, value]) =>
      html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
  </li>`;
}

function Players() {
  // One game at a time: an average over several would mean nothing.
  const [game, setGame] = useState(gameNames.find((each) => boot.players[each].length) ?? gameNames[0]);
  const players = [...boot.players[game]].sort((a, b) => b.wins - a.wins || b.games - a.games);
  return html`<div class="page narrow">
    <div class="row apart"><h1>${_("Players")}</h1><${GameChoice} value=${game} onChoose=${setGame} /></div>
    ${players.length
      ? html`<ul class="records">${players.map((player, seat) =>
        html`<${Record} game=${game} player=${player} seat=${seat} />`)}</ul>`
      : html`<p class="panel muted">${_("Records appear here after the first game.")}</p>`}
  </div>`;
}

mount(Players);
