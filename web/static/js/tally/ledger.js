// The rounds so far: the sheet, and the race to the limit.
import { attempt, download } from "../lib/api.js";
import { _, ngettext } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Button } from "../parts/controls.js";
import { Chart } from "./chart.js";
import { Sheet } from "./sheet.js";

const LATEST = 8;

/** `part` is "sheet" or "race", for only that. The sheet shows its `last` rounds until the rest are asked for. */
export function Ledger({ game, onRound, part, last = LATEST }) {
  const [whole, setWhole] = useState(false);
  if (!game.rounds.length) return null;
  const earlier = game.rounds.length - last;
  const sheet = html`<section class="panel stack tight ledger">
    <div class="row"><h2 class="grow">${_("The sheet")}</h2>
      ${earlier > 0 && html`<${Button} kind="quiet" aria-expanded=${whole} onClick=${() => setWhole(!whole)}>
        ${whole ? _("Only the latest") : ngettext("{count} earlier round", "{count} earlier rounds", earlier)}<//>`}
      ${onRound && html`<${Button} kind="quiet" icon="download"
        label=${_("Download the sheet (CSV)")} onClick=${() => attempt(download(`/ui/games/${game.id}/csv`))} />`}</div>
    <${Sheet} game=${game} onRound=${onRound} last=${whole ? Infinity : last} />
  </section>`;
  return html`${part !== "race" && sheet}${part !== "sheet" &&
    html`<section class="panel stack tight"><h2>${_("The race")}</h2><${Chart} game=${game} /></section>`}`;
}
