// A player's own phone: pick your name, photograph your hand, watch the tally.
import { useAwake } from "../lib/awake.js";
import { handOf, useDraftActions } from "../lib/draft.js";
import { useGame, useRematch } from "../lib/follow.js";
import { hasTarget } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { tell } from "../lib/toast.js";
import { boot, html, mount, useState } from "../lib/view.js";
import { Button, FileButton, Link, Note } from "../parts/controls.js";
import { useWho, WhoAreYou } from "../parts/who.js";
import { useRoundDialogs } from "../round/dialogs.js";
import { Hand } from "../round/hand.js";
import { RecordBar } from "../round/record.js";
import { Stage } from "../round/stage.js";
import { TargetButton } from "../round/target.js";
import { Verdict } from "../round/verdict.js";
import { PastRound } from "../tally/past-round.js";
import { Sheet } from "../tally/sheet.js";
import { Tabletop } from "../tally/tabletop.js";
import { seatsOf } from "../tally/tally.js";

function MyRound({ table, me, onRecorded }) {
  const { draft } = table;
  const seatOf = seatsOf(table.game);
  const actions = useDraftActions(draft, table.acceptDraft);
  const { open, ask, dialog } = useRoundDialogs(draft, actions, { seatOf, alone: true });
  const hand = handOf(draft, me);
  const parts = { draft, actions, open, seatOf };
  return html`<div class="round column">
    <section class="panel stack entry">
      <h2>${_("Round {number}", draft)}</h2>
      ${hasTarget(draft) && html`<${TargetButton} draft=${draft} open=${open} />`}
      ${hand ? html`<ul class="hands"><${Hand} key=${draft.id} ...${parts} hand=${hand} ask=${ask}
        seat=${seatOf(me)} own /></ul>
          ${!hand.cards.length && html`<${FileButton} icon="upload" kind="quiet on-touch"
            onFile=${(file) => actions.sendPhoto(file, me)}>${_("Choose a saved photo")}<//>`}
          <${Stage} ...${parts} photos=${draft.photos.filter(({ id }) => hand.photos.includes(id))} />`
        : html`<p>${_("You have no hand in this round.")}</p>`}
    </section>
    <${RecordBar} ...${parts} onRecorded=${onRecorded} />
    <${Verdict} key=${draft.id} ...${parts} />${dialog}
  </div>`;
}

function Phone() {
  const table = useGame(boot.state);
  const { game, draft } = table;
  const who = useWho(game);
  const { me } = who;
  const [viewed, view] = useState(null);
  const past = game.rounds.find((round) => round.number === viewed?.number);
  useRematch(table.rematch, "/phone");
  useAwake(Boolean(draft));

  function recorded(state, number) {
    table.accept(state);
    scrollTo({ top: 0 });
    if (state.already) view({ number, remark: _("This round was already recorded, as shown here.") });
    else tell([_("Round {number} is recorded.", { number }), ...(state.messages ?? [])].join(" "));
  }

  return html`
    <${Tabletop} table=${table} own />
    <div class="page narrow">
      ${table.trouble && html`<div role="alert"><${Note} kind="warning">${table.trouble}<//></div>`}
      ${draft && who.table && who.table !== game.id && html`<${Note}>
        <p>${_("The table has moved on to another game.")} <a href="/join">${_("Join it")}</a></p><//>`}
      ${draft && me && html`<${MyRound} table=${table} me=${me} onRecorded=${recorded} />`}
      ${draft && me === null && html`<${WhoAreYou} game=${game} who=${who} />`}
      ${game.rounds.length > 0 && html`<section class="panel stack tight"><h2>${_("The sheet")}</h2>
        <${Sheet} game=${game} onRound=${(number) => view({ number })} /></section>`}
      <div class="row apart">
        ${me && draft && html`<${Button} kind="quiet" onClick=${() => who.choose(null)}>
          ${_("I am not {name}", { name: me })}<//>`}
        <${Link} kind="quiet" href="/games/${game.id}">${_("The whole table")}<//>
      </div>
    </div>
    ${past && html`<${PastRound} table=${table} round=${past} remark=${viewed.remark}
      onClose=${() => view(null)} />`}
  `;
}

mount(Phone);
