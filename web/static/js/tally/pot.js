// Playing for money: the stakes of a new game, the pot, and who pays whom. Amounts are in hundredths.
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Field, Note } from "../parts/controls.js";

const CURRENCIES = { "€": "EUR", $: "USD", "£": "GBP" };
/** Regions whose pesos or dollars are written with "$". */
const DOLLARS = /-(419|AR|AU|CA|CL|CO|MX|NZ|PR|US|UY)$/;
/** The browser's language and region. Some systems add to it, as in "en-US@posix", which Intl refuses. */
const locale = /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-([A-Z]{2}|\d{3}))?/.exec(navigator.language)?.[0];

export const NO_STAKES = { stake: "", reentry: "", currency: DOLLARS.test(locale) ? "$" : "€" };

const written = (amount, options) => (amount / 100).toLocaleString(locale,
  { numberingSystem: "latn", minimumFractionDigits: amount % 100 ? 2 : 0, ...options });

export const money = (amount, sign) => (amount < 0 ? "−" : "") +
  written(Math.abs(amount), { style: "currency", currency: CURRENCIES[sign], currencyDisplay: "narrowSymbol" });

/** A game's pot, as it would be typed. */
export function stakesOf(pot) {
  const typed = (amount) => (amount ? written(amount, { useGrouping: false }) : "");
  return pot ? { stake: typed(pot.stake), reentry: typed(pot.reentry), currency: pot.currency } : NO_STAKES;
}

/** What a player puts in. */
export const stakesLine = ({ stake, reentry, currency }) => [
  stake > 0 && _("{amount} each", { amount: money(stake, currency) }),
  reentry > 0 && _("{amount} a re-entry", { amount: money(reentry, currency) }),
].filter(Boolean).join(", ");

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

export function StakeFields({ stakes, rules, onChange }) {
  const field = (name) => ({ value: stakes[name], onInput: ({ target }) => onChange({ ...stakes, [name]: target.value }) });
  const nobodyReenters = !rules.reentries || rules.when_over === "game_ends";
  return html`<div class="stack tight"><div class="row ends stakes">
      <${Field} label=${_("Stake")} inputmode="decimal" placeholder="0" ...${field("stake")} />
      ${"reentries" in rules &&
        html`<${Field} label=${_("Each re-entry")} inputmode="decimal" placeholder="0" ...${field("reentry")} />`}
      <${Field} label=${_("Currency")} ...${field("currency")}>
        ${Object.keys(CURRENCIES).map((sign) => html`<option>${sign}</option>`)}<//>
    </div>
    <small>${_("Everyone pays the stake, and the winner takes the pot.")}</small>
    ${potFrom(stakes, rules)?.reentry > 0 && nobodyReenters &&
      html`<${Note} kind="warning">${_("Under these rules nobody re-enters. House rules can allow it.")}<//>`}</div>`;
}

export function Stakes(props) {
  const pot = potFrom(props.stakes, props.rules);
  return html`<details><summary>${_("Play for a pot")}${pot && `: ${stakesLine(pot)}`}</summary>
    <${StakeFields} ...${props} /></details>`;
}

export const potLine = ({ total, currency }) => _("Pot: {amount}", { amount: money(total, currency) });
