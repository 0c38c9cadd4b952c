// The page's words. `python -m web.wording` collects the double-quoted strings given to these two.
import { embedded } from "./view.js";

const catalogue = embedded("messages");
const language = document.documentElement.lang;

// A translation may ask for a word that agrees with a value by its article: {card:suelto|suelta}.
const fill = (text, values) => text.replace(/\{(\w+)(?::([^|}]*)\|([^}]*))?\}/g, (_match, name, masculine, feminine) =>
  (masculine === undefined ? values[name] : values[name].startsWith("la ") ? feminine : masculine));

export const _ = (text, values = {}) => fill(catalogue[text]?.[0] ?? text, values);

export function ngettext(one, many, count, values = {}) {
  const forms = catalogue[one] ?? [one, many];
  return fill(forms[count === 1 ? 0 : 1], { count, ...values });
}

export const list = (items) => new Intl.ListFormat(language).format(items);

export const number = (value) => String(value).replace("-", "−");

export const signed = (value) => (value > 0 ? `+${value}` : number(value));

export const decimal = (value) => value.toLocaleString(language, { maximumFractionDigits: 1 });

export const day = (moment) => new Date(moment).toLocaleDateString(language, { dateStyle: "medium" });

export const time = (moment) => new Date(moment).toLocaleTimeString(language, { timeStyle: "short" });
