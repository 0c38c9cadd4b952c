// The table's own screen: the tally above, the round in hand below.
import { get } from "../lib/api.js";
import { useAwake } from "../lib/awake.js";
import { useGame } from "../lib/follow.js";
import { _ } from "../lib/i18n.js";
import { useRemembered } from "../lib/prefs.js";
import { dismiss, tell } from "../lib/toast.js";
import { urlFor } from "../lib/urls.js";
import { boot, html, mount, useEffect, useState } from "../lib/view.js";
import { Button, Note } from "../parts/controls.js";
import { Following } from "../parts/following.js";
import { Round } from "../round/round.js";
import { useEntry } from "../round/start.js";
import { Ledger } from "../tally/ledger.js";
import { PastRound } from "../tally/past-round.js";
import { Tabletop } from "../tally/tabletop.js";
import { seatsOf } from "../tally/tally.js";

/** Where the sheet shares a column with the round, it shows no more than these. */
const FEW_ROUNDS = 3;
const roomy = matchMedia("(min-width: 1000px)");

/** The edit of an earlier round, if one is under way in this tab. It outlasts a reload. */
function useEdit(game) {
  const [id, setId] = useRemembered(`edit.${game.id}`, null, "sessionStorage");
  const [draft, setDraft] = useState(null);
  const change = (next) => {
    setId(next?.id ?? null);
    setDraft(next);
  };
  // An answer that arrives after the edit was given up does not bring it back.
  const update = (next) => setDraft((open) => (open?.id === next.id && next.version >= open.version ? next : open));
  useEffect(() => void (id && get(`/ui/drafts/${id}`).then(setDraft, () => change(null))), []);
  // The game may change under the edit, as when a player is renamed.
  useEffect(() => void (draft && get(`/ui/drafts/${id}`).then(update, () => {})), [game.version]);
  return [draft, change, update];
}

function Game() {
  const table = useGame(boot.state);
  const { game, draft } = table;
  const [viewed, view] = useState(null);
  const [edit, setEdit, updateEdit] = useEdit(game);
  const entry = useEntry(draft);
  const seatOf = seatsOf(game);
  useAwake();

  function recorded(state, roundNumber) {
    table.accept(state);
    scrollTo({ top: 0 });
    if (state.already)
      return view({ id: state.game.rounds[roundNumber - 1]?.id, remark: _("This round was already recorded, as shown here.") });
    const said = edit ? _("Round {number} is edited.", { number: roundNumber })
      : _("Round {number} is recorded.", { number: roundNumber });
    const undo = { label: _("Undo"), run: () => table.act("undo", { version: state.game.version }) };
    tell([said, ...(state.messages ?? [])].join(" "), undo);
  }
  function startEdit(opened) {
    dismiss();
    view(null);
    setEdit(opened);
    scrollTo({ top: 0 });
  }
  function edited(state, roundNumber) {
    setEdit(null);
    recorded(state, roundNumber);
  }

  const ledger = (props) => html`<${Ledger} game=${game} onRound=${view} ...${props} />`;
  const past = game.rounds.find((round) => round.id === viewed?.id);
  const played = game.rounds.length > 0;
  const sample = game.sample && html`<${Note}>
    <p>${_("This is a sample game, read from pictures of Tanteo's own cards.")} <a href=${urlFor("/")}>
    ${_("Start a real one")}</a></p><//>`;
  let body = html`<div class="columns">${ledger()}</div>`;
  if (edit)
    body = html`<${Round} key="edit" draft=${edit} title=${_("Editing round {number}", edit)}
      accept=${updateEdit} onRecorded=${edited} seatOf=${seatOf}
      tools=${html`<${Button} onClick=${() => setEdit(null)}>${_("Cancel")}<//>`}>${ledger({ part: "sheet" })}<//>`;
  else if (draft)
    body = html`<${Round} key="round" draft=${draft} title=${_("Round {number}", draft)} accept=${table.acceptDraft}
      onRecorded=${recorded} seatOf=${seatOf} offerSample=${game.sample} entry=${entry}
      before=${played && ledger({ part: "sheet", last: roomy.matches ? undefined : FEW_ROUNDS })}>
      ${sample}${entry.shown ? played && ledger({ part: "sheet", last: FEW_ROUNDS }) : ledger({ part: "race" })}<//>`;

  return html`
    <${Tabletop} table=${table} setup=${boot.setup} editing=${Boolean(edit)} slim=${Boolean(edit) || entry.shown} />
    <div class="page playing">
      <${Following} table=${table} />
      ${body}
    </div>
    ${past && html`<${PastRound} table=${table} round=${past} remark=${viewed.remark} onEdit=${startEdit}
      onClose=${() => view(null)} />`}
  `;
}

mount(Game);
