// A ruling with no game open: give the hands and ask. Nothing here is recorded.
import { LayOffButton } from "../layoff/layoff.js";
import { attempt, get, post } from "../lib/api.js";
import { lastGame } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { recall, remember } from "../lib/prefs.js";
import { boot, html, mount, useEffect, useState } from "../lib/view.js";
import { Choice, GameChoice } from "../parts/controls.js";
import { RulesChoice } from "../parts/rules.js";
import { MOST_PLAYERS } from "../parts/seats.js";
import { Round } from "../round/round.js";

const seatName = (seat) => _("Player {number}", { number: seat + 1 });
const seats = (count) => Array.from({ length: count }, (_item, seat) => seatName(seat));

function Referee() {
  const [draft, setDraft] = useState(null);
  const accept = (arrived) => {
    if (!arrived) return false;
    remember("referee", arrived.id, "sessionStorage");
    setDraft(arrived);
    return true;
  };
  const begin = async (game) => accept(await attempt(post("/ui/referee", { game, players: seats(2) })));
  const change = async (action, body) => accept(await attempt(post(`/ui/drafts/${draft.id}/${action}`, body)));
  useEffect(() => {
    const kept = recall("referee", null, "sessionStorage");
    const fresh = () => begin(lastGame());
    if (kept) get(`/ui/drafts/${kept}`).then(accept, fresh);
    else fresh();
  }, []);

  const heading = html`<div><h1>${_("Referee")}</h1>
    <p class="muted">
      ${_("Give one hand to ask about it, or all of them for a ruling. Nothing here is recorded.")}</p></div>`;
  if (!draft) return html`<div class="page">${heading}</div>`;
  const players = draft.hands.map(({ name }) => name);
  const resize = (count) => change("players", { players: seats(count).map((name, seat) => players[seat] ?? name) });
  const counts = Array.from({ length: MOST_PLAYERS - 1 }, (_item, index) => [index + 2, String(index + 2)]);
  return html`<div class="page">${heading}
    <div class="row apart"><div class="referee-game"><${GameChoice} value=${draft.game}
      onChoose=${(game) => game === draft.game || begin(game)} /></div><${LayOffButton} draft=${draft} /></div>
    <${Round} draft=${draft} title=${_("The hands")} accept=${accept}
      seatOf=${(name) => players.indexOf(name)} offerSample>
      <section class="panel stack">
        <h2>${_("The table")}</h2>
        <h3>${_("Players")}</h3>
        <${Choice} kind="chips" label=${_("Players")} options=${counts} value=${players.length}
          onChoose=${resize} />
        <${RulesChoice} game=${draft.game} setup=${boot.setup} rules=${draft.rules}
          onChoose=${(rules) => change("rules", { rules })} />
      </section>
    <//>
  </div>`;
}

mount(Referee);
