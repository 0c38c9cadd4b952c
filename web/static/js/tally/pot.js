// Playing for money: the stakes of a new game, the pot, and who pays whom. Amounts are in hundredths.
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Field, Note } from "../parts/controls.js";

const CURRENCIES = ["€", "$", "£"];
/** Regions whose pesos or dollars are written with "$". */
const DOLLARS = /-(419|AR|AU|CA|CL|CO|MX|PR|US|UY)$/;
const language = document.documentElement.lang;

export const NO_STAKES = { stake: "", reentry: "", currency: DOLLARS.test(navigator.language) ? "$" : "€" };

export function money(amount, currency) {
  const figure = (Math.abs(amount) / 100).toLocaleString(language, { minimumFractionDigits: amount % 100 ? 2 : 0 });
  const signFollows = language === "es" && currency === "€";
  return (amount < 0 ? "−" : "") + (signFollows ? `${figure}\u00a0${currency}` : currency + figure);
}

/** With a point or a comma. "1.000" could be one or a thousand, so it is NaN like any other nonsense. */
function hundredths(typed) {
  const match = /^(\d{0,7})(?:[.,'](\d{1,2}))?$/.exec(typed.replace(/^[\s€$£]+|[\s€$£]+$/g, ""));
  return match ? Number(match[1]) * 100 + Number((match[2] ?? "").padEnd(2, "0")) : NaN;
}

/** The pot to send for what was typed: undefined for none, and null if an amount cannot be read. */
export function potFrom({ stake, reentry, currency }, rules) {
  const pot = { stake: hundredths(stake), reentry: "reentries" in rules ? hundredths(reentry) : 0, currency };
  if (Number.isNaN(pot.stake + pot.reentry)) return null;
  return pot.stake + pot.reentry > 0 ? pot : undefined;
}

export function Stakes({ stakes, rules, onChange }) {
  const field = (name) => ({ value: stakes[name], onInput: ({ target }) => onChange({ ...stakes, [name]: target.value }) });
  const pot = potFrom(stakes, rules);
  const nobodyReenters = !rules.reentries || rules.when_over === "game_ends";
  return html`<details><summary>${_("Play for a pot")}${pot && `: ${money(pot.stake, pot.currency)}`}</summary>
    <div class="stack tight"><div class="row ends stakes">
      <${Field} label=${_("Stake")} inputmode="decimal" placeholder="0" ...${field("stake")} />
      ${"reentries" in rules &&
        html`<${Field} label=${_("Each re-entry")} inputmode="decimal" placeholder="0" ...${field("reentry")} />`}
      <${Field} label=${_("Currency")} ...${field("currency")}>
        ${CURRENCIES.map((sign) => html`<option>${sign}</option>`)}<//>
    </div>
    <small>${_("Everyone pays the stake, and the winner takes the pot.")}</small>
    ${pot?.reentry > 0 && nobodyReenters &&
      html`<${Note} kind="warning">${_("Under these rules nobody re-enters. House rules can allow it.")}<//>`}</div>
  </details>`;
}

export const potLine = ({ total, currency }) => _("Pot: {amount}", { amount: money(total, currency) });

export const paymentLines = (pot) => (pot?.payments ?? []).map((payment) =>
  _("{from} pays {to} {amount}", { ...payment, amount: money(payment.amount, pot.currency) }));
