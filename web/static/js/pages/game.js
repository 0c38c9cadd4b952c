// The table's own screen: the tally above, the round in hand below.
import { get } from "../lib/api.js";
import { useAwake, useGame, useRematch } from "../lib/follow.js";
import { described, gameTitle } from "../lib/games.js";
import { _, number } from "../lib/i18n.js";
import { useRemembered } from "../lib/prefs.js";
import { dismiss, tell } from "../lib/toast.js";
import { boot, html, mount, useEffect, useState } from "../lib/view.js";
import { Button, Link, Note } from "../parts/controls.js";
import { ConfirmButton } from "../parts/dialog.js";
import { showsCode } from "../parts/phones.js";
import { namedAs } from "../parts/rules.js";
import { Round } from "../round/round.js";
import { Chart } from "../tally/chart.js";
import { Finish, News } from "../tally/finish.js";
import { PastRound } from "../tally/past-round.js";
import { Sheet } from "../tally/sheet.js";
import { TableMenu } from "../tally/table-menu.js";
import { seatsOf, Tally } from "../tally/tally.js";

/** The edit of an earlier round, if one is under way in this tab. It outlasts a reload. */
function useEdit(game) {
  const [id, setId] = useRemembered(`edit.${game.id}`, null, "sessionStorage");
  const [draft, setDraft] = useState(null);
  const change = (next) => {
    setId(next?.id ?? null);
    setDraft(next);
  };
  useEffect(() => void (id && get(`/ui/drafts/${id}`).then(setDraft, () => change(null))), []);
  // An answer that arrives after the edit was given up does not bring it back.
  const update = (next) => setDraft((open) => open && next);
  return [draft, change, update];
}

function Heading({ table, showMenu }) {
  const { game } = table;
  const rules = described(game).presets.length > 0 &&
    (namedAs(game.game, boot.setup, game.rules)?.label ?? _("House rules"));
  return html`<div class="row game-heading">
    <h1 class="grow">
      ${gameTitle(game.game)} <small>${[rules, _("limit {limit}", game)].filter(Boolean).join(" · ")}</small></h1>
    ${game.undo && html`<${ConfirmButton} kind="quiet" icon="undo" label=${_("Undo")}
      question=${_("Undo this?")} detail=${game.undo.text}
      verb=${_("Undo")} onConfirm=${() => table.act("undo")} />`}
    ${showsCode && html`<${Button} kind="quiet" icon="phone" label=${_("Phones")}
      onClick=${() => showMenu("phones")} />`}
    <${Link} kind="quiet square roomy" icon="tv" href="/games/${game.id}/tv" aria-label=${_("TV view")}
      title=${_("TV view")} />
    <${Button} kind="quiet" icon="more" label=${_("This game")} onClick=${() => showMenu("menu")} />
  </div>`;
}

function Ledger({ game, onRound }) {
  if (!game.rounds.length)
    return html`<section class="panel stack tight"><h2>${_("The sheet")}</h2>
      <p class="muted">
        ${_("When someone closes, photograph the whole table, show each hand to the camera, or just type the points. Nothing is recorded until you say so.")}</p></section>`;
  return html`<section class="panel stack tight"><h2>${_("The race")}</h2><${Chart} game=${game} /></section>
    <section class="panel stack tight"><h2>${_("The sheet")}</h2><${Sheet} game=${game}
      onRound=${onRound} /></section>`;
}

function Game() {
  const table = useGame(boot.state);
  const { game, draft } = table;
  const [pane, showMenu] = useState(null);
  const [viewed, view] = useState(null);
  const [edit, setEdit, updateEdit] = useEdit(game);
  const seatOf = seatsOf(game);
  useRematch(table.rematch);
  useAwake();

  function recorded(state, roundNumber) {
    table.accept(state);
    scrollTo({ top: 0 });
    if (state.already)
      return view({ number: roundNumber, remark: _("This round was already recorded, as shown here.") });
    const said = edit ? _("Round {number} is edited.", { number: roundNumber })
      : _("Round {number} is recorded.", { number: roundNumber });
    const undo = { label: _("Undo"), run: () => table.act("undo", { version: state.game.version }) };
    tell([said, ...(state.messages ?? [])].join(" "), undo);
  }
  function startEdit(opened) {
    dismiss();
    view(null);
    setEdit(opened);
  }
  function edited(state, roundNumber) {
    setEdit(null);
    recorded(state, roundNumber);
  }
  async function rematch() {
    const next = await table.act("rematch");
    if (next) location.assign(`/games/${next.game.id}`);
  }

  const ledger = html`<${Ledger} game=${game} onRound=${(roundNumber) => view({ number: roundNumber })} />`;
  const past = game.rounds.find((round) => round.number === viewed?.number);
  const spoken = [...game.players.map(({ name, total }) => `${name} ${number(total)}`),
    game.ending?.text].filter(Boolean).join(". ");
  let body = html`<div class="columns">${ledger}</div>`;
  if (edit)
    body = html`<${Round} key="edit" draft=${edit} title=${_("Editing round {number}", edit)}
      accept=${updateEdit} onRecorded=${edited} seatOf=${seatOf}
      tools=${html`<${Button} onClick=${() => setEdit(null)}>${_("Cancel")}<//>`}>${ledger}<//>`;
  else if (draft)
    body = html`<${Round} key="round" draft=${draft} title=${_("Round {number}", draft)}
      accept=${table.acceptDraft} onRecorded=${recorded}
      seatOf=${seatOf} offerSample=${game.sample}>${ledger}<//>`;

  return html`
    <div class="felt tabletop"><div class="page">
      <${Heading} table=${table} showMenu=${showMenu} />
      ${!edit && html`<${Finish} game=${game}>
        <${Button} kind="primary large" icon="redo" onClick=${rematch}>${_("Rematch")}<//><${Link} kind="large"
          href="/">${_("New game")}<//><//>`}
      <${Tally} game=${game} />
      <p class="unseen" role="status">${spoken}</p>
      <${News} game=${game} act=${table.act} />
    </div></div>
    <div class="page">
      ${table.trouble && html`<div role="alert"><${Note} kind="warning">${table.trouble}<//></div>`}
      ${game.sample && draft && html`<${Note}>
        <p>${_("This is a sample game, read from pictures of Tanteo's own cards.")} <a href="/">
        ${_("Start a real one")}</a></p><//>`}
      ${body}
    </div>
    ${pane && html`<${TableMenu} table=${table} setup=${boot.setup} pane=${pane} show=${showMenu} />`}
    ${past && html`<${PastRound} table=${table} round=${past} remark=${viewed.remark} onEdit=${startEdit}
      onClose=${() => view(null)} />`}
  `;
}

mount(Game);
