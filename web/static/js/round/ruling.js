// A ruling as a record, and the parts that an open round shares with it.
import { described } from "../lib/games.js";
import { _, number, signed } from "../lib/i18n.js";
import { initial } from "../lib/names.js";
import { classes, html, useState } from "../lib/view.js";
import { capitalised, theCard } from "../parts/card.js";
import { Icon, Note } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Name } from "../parts/name.js";
import { groupsOf, Meld, Spread } from "./spread.js";
import { Dice } from "./target.js";

export const Avatar = ({ name }) => html`<span class="avatar" aria-hidden="true">${initial(name)}</span>`;

export const Player = ({ name, names, ...rest }) =>
  html`<h3 ...${rest}><${Avatar} name=${name} /><${Name} name=${name} among=${names} /></h3>`;

/** A round's points and the total that they make. */
export const Score = ({ points, total, over, hidden, provisional }) =>
  html`<p class="score">
    <span class=${classes(provisional && "provisional")}>${provisional && html`<small>${_("so far")}</small>`}
      <strong class="scored">${hidden ? "?" : points != null && signed(points)}</strong></span>
    ${total != null && !hidden && html`<span class=${classes("new-total", over && "over")}>
      <small>${over ? _("over") : _("total")}</small> <b>${number(total)}</b></span>`}
  </p>`;

export const failed = (ruling) => described(ruling).outcomes[ruling.outcome].failed;

/** Why a loose card was not laid off: one answer for each meld that it nearly fits. */
export function Why({ loose, ruling, seatOf }) {
  const meldOf = (reason) => ruling.table.find(({ id }) => id === reason.meld_id);
  return html`<p>${capitalised(_("{card} stays loose and scores {value}.", { card: theCard(loose.card), value: loose.value }))}</p>
    <ul class="stack tight">${loose.why.map((reason) => html`<li class="reason">
      ${meldOf(reason) && html`<${Meld} meld=${meldOf(reason)} seatOf=${seatOf} />`}<p>${reason.text}</p></li>`)}</ul>`;
}

/** What the cards of a sum are worth, and why. The count itself is drawn under the cards. */
export const workingOf = ({ notes = [], hidden }) =>
  (hidden ? [] : notes.filter(({ code }) => code !== "counting_up").map(({ text }) => text));

/** Whatever else the referee has to say. Why a close failed is said beside it, and not here. */
export function Footnotes({ ruling }) {
  const remarks = [...(failed(ruling) ? [] : ruling.reasons.slice(1)), ...(ruling.alternatives ?? []), ruling.best_play,
    ...(ruling.decided_by ?? [])].filter(Boolean);
  if (!remarks.length) return null;
  return html`<details class="footnote">
    <summary><${Icon} name="scales" />${_("The rules behind this score")}</summary>
    <ul class="stack tight">${remarks.map(({ text }) => html`<li>${text}</li>`)}</ul>
  </details>`;
}

export const WhyItFailed = ({ ruling }) => failed(ruling) && ruling.reasons.length > 1 &&
  html`<${Note}><p>${ruling.reasons.slice(1).map(({ text }) => text).join(" ")}</p><//>`;

export function Ruling({ ruling, seatOf }) {
  const [asked, setAsked] = useState(null);
  const names = ruling.players.map(({ name }) => name);
  const shown = ruling.players.filter((player) => player.given !== "nothing" || player.points);
  const tap = (place, { kind }) => kind === "loose" && (() => setAsked(place));
  return html`<section class="ruling felt panel stack tight" aria-label=${_("The ruling")} data-outcome=${ruling.outcome}>
    <div class="row">
      <h2 class="grow headline" aria-live="polite">${ruling.reasons[0]?.text}</h2>
      ${ruling.target && html`<${Dice} target=${ruling.target} />`}
    </div>
    <${WhyItFailed} ruling=${ruling} />
    <ul class="lines">${shown.map((player) =>
      html`<li key=${player.name} class="line ruled seat-${seatOf(player.name) % 8}" data-player=${player.name}>
        <div class="who"><${Player} name=${player.name} names=${names} /></div>
        <div class="given"><${Spread} groups=${groupsOf(player)} ...${{ names, seatOf, tap }} /></div>
        <${Score} points=${player.points} hidden=${player.hidden} />
        ${workingOf(player).length > 0 && html`<p class="working">${workingOf(player).join(" ")}</p>`}
      </li>`)}</ul>
    <${Footnotes} ruling=${ruling} />
  </section>
  ${asked && html`<${Dialog} title=${_("Why can't I lay this off?")} onClose=${() => setAsked(null)}>
    <${Why} loose=${asked} ruling=${ruling} seatOf=${seatOf} /><//>`}`;
}
