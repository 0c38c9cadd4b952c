// The standings: each player's record for today, this year and all time.
import { post } from "../lib/api.js";
import { gameNames, GAMES } from "../lib/games.js";
import { _, decimal, ngettext, number } from "../lib/i18n.js";
import { boot, html, mount, screen, submitted, useState } from "../lib/view.js";
import { Button, Choice, Field, GameChoice } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { askingFirst } from "../tally/asking.js";
import { money } from "../tally/pot.js";

function Winnings({ currency, won, lost }) {
  const amounts = { won: money(won, currency), lost: money(lost, currency) };
  return html`<p class="row apart winnings"><small>${_("Won {won}, lost {lost}", amounts)}</small>
    <b>${won > lost && "+"}${money(won - lost, currency)}</b></p>`;
}

function Record({ game, player, seat, place, onRename }) {
  const { closed, feats } = GAMES[game].labels;
  const figures = [
    [_("Wins"), player.wins],
    [_("Average round"), player.average_round == null ? "—" : number(decimal(player.average_round))],
    [closed, player.closes],
    ...(feats ? [[feats, player.feats]] : []),
  ];
  return html`<li class="panel stack tight seat-${seat % 8}" data-player=${player.name}>
    <div class="record-head"><span class="avatar" role="img" aria-label=${_("Place {place}", { place })}>${place}</span>
      <div class="grow"><h2>${player.name}</h2>
        <small>${ngettext("{count} game", "{count} games", player.games)}</small></div>
      ${screen.host && html`<${Button} kind="quiet" icon="edit" label=${_("Rename {name}", player)}
        onClick=${onRename} />`}</div>
    <dl class="record-figures">${figures.map(([label, value]) =>
      html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>
    ${Object.entries(player.money).map(([currency, sums]) => html`<${Winnings} currency=${currency} ...${sums} />`)}
  </li>`;
}

function Rename({ name, others, onRenamed, onClose }) {
  const [busy, setBusy] = useState(false);
  async function rename({ to }) {
    if (busy) return;
    setBusy(true);
    const answer = await askingFirst((confirmed) => post("/ui/players/rename", { name, to, confirmed }), _("Merge them"));
    setBusy(false);
    if (answer) onRenamed(answer.players);
  }
  return html`<${Dialog} title=${_("Rename {name}", { name })} onClose=${onClose}>
    <form class="row ends" onSubmit=${submitted(rename)}>
      <${Field} name="to" label=${_("New name")} list="others" maxlength="40" required />
      <datalist id="others">${others.map((other) => html`<option value=${other} />`)}</datalist>
      <${Button} type="submit" kind=${busy ? "primary busy" : "primary"}>${_("Rename")}<//>
    </form>
    <small>${_("The name changes in all their games. To merge two records, give one the other's name.")}</small>
  <//>`;
}

function Players() {
  const [records, setRecords] = useState(boot.players);
  // One game at a time: an average over several would mean nothing.
  const [game, setGame] = useState(gameNames.find((each) => records[each].all.length) ?? gameNames[0]);
  const [period, setPeriod] = useState("all");
  const [renaming, setRenaming] = useState(null);
  const periods = [["today", _("Today")], ["year", _("This year")], ["all", _("All time")]];
  const players = [...records[game][period]].sort((a, b) =>
    b.wins - a.wins || (a.average_round ?? Infinity) - (b.average_round ?? Infinity) || 0);
  const placeOf = ({ wins }) => 1 + players.filter((other) => other.wins > wins).length;
  const everyone = new Set(gameNames.flatMap((each) => records[each].all.map(({ name }) => name)));
  function renamed(fresh) {
    setRecords(fresh);
    setRenaming(null);
  }
  return html`<div class="page narrow">
    <div class="row apart"><h1>${_("Players")}</h1><${GameChoice} value=${game} onChoose=${setGame} /></div>
    <${Choice} kind="chips" label=${_("Period")} options=${periods} value=${period} onChoose=${setPeriod} />
    ${players.length
      ? html`<ul class="records">${players.map((player, seat) =>
        html`<${Record} ...${{ game, player, seat }} place=${placeOf(player)}
          onRename=${() => setRenaming(player.name)} />`)}</ul>`
      : html`<p class="panel muted">${records[game].all.length ? _("No games in this period.")
        : _("Records appear here after the first game.")}</p>`}
    ${renaming && html`<${Rename} name=${renaming} others=${[...everyone].filter((name) => name !== renaming)}
      onRenamed=${renamed} onClose=${() => setRenaming(null)} />`}
  </div>`;
}

mount(Players);
