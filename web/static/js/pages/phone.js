// A player's own phone: pick your name, photograph your hand, watch the tally.
import { useAwake } from "../lib/awake.js";
import { handOf } from "../lib/draft.js";
import { useGame } from "../lib/follow.js";
import { _ } from "../lib/i18n.js";
import { tell } from "../lib/toast.js";
import { urlFor } from "../lib/urls.js";
import { boot, html, mount, useState } from "../lib/view.js";
import { Button, Link, Note } from "../parts/controls.js";
import { Following } from "../parts/following.js";
import { useWho, WhoAreYou } from "../parts/who.js";
import { Round } from "../round/round.js";
import { Ledger } from "../tally/ledger.js";
import { PastRound } from "../tally/past-round.js";
import { Tabletop } from "../tally/tabletop.js";
import { seatsOf } from "../tally/tally.js";

function Phone() {
  const table = useGame(boot.state);
  const { game, draft } = table;
  const who = useWho(game);
  const { me } = who;
  const [viewed, view] = useState(null);
  const past = game.rounds.find((round) => round.id === viewed?.id);
  useAwake(Boolean(draft));

  function recorded(state, number) {
    table.accept(state);
    scrollTo({ top: 0 });
    if (state.already)
      view({ id: state.game.rounds[number - 1]?.id, remark: _("This round was already recorded, as shown here.") });
    else tell([_("Round {number} is recorded.", { number }), ...(state.messages ?? [])].join(" "));
  }

  return html`
    <${Tabletop} table=${table} own slim=${Boolean(draft?.ruling)} />
    <div class="page narrow">
      <${Following} table=${table} view="/phone" />
      ${draft && me && html`<${Round} draft=${draft} title=${_("Round {number}", draft)} own=${me}
        accept=${table.acceptDraft} onRecorded=${recorded} seatOf=${seatsOf(game)} />`}
      ${draft && me && !handOf(draft, me) && html`<${Note}>${_("You have no hand in this round.")}<//>`}
      ${draft && me === null && html`<${WhoAreYou} game=${game} who=${who} />`}
      ${game.rounds.length > 0 && html`<${Ledger} game=${game} part="sheet" onRound=${view} />`}
      <div class="row apart">
        ${me && draft && html`<${Button} kind="quiet" onClick=${() => who.choose(null)}>
          ${_("I am not {name}", { name: me })}<//>`}
        <${Link} kind="quiet" href=${urlFor(`/games/${game.id}`)}>${_("The whole table")}<//>
      </div>
    </div>
    ${past && html`<${PastRound} table=${table} round=${past} remark=${viewed.remark}
      onClose=${() => view(null)} />`}
  `;
}

mount(Phone);
