// A hand given as plain points, or as a sum. A phone's number pad has no signs, so buttons beside the field
// supply them while it has the focus.
import { _ } from "../lib/i18n.js";
import { classes, html, useLayoutEffect, useRef } from "../lib/view.js";
import { selectsOnFocus } from "../parts/controls.js";

const SUM = /^[-+]?\d{1,6}(\+\d{1,6})*\+?$/;
const tidy = (text) => text.trim().replace(/^[−–]/, "-").replace(/ *\+ */g, "+");

/** Null for anything but a whole number or a sum of them. */
const valueOf = (text) => (SUM.test(tidy(text)) ? tidy(text).split("+").reduce((sum, term) => sum + Number(term), 0)
  : null);

function focusNext(input) {
  const stops = [...input.closest(".round").querySelectorAll(".points input, .record")];
  stops[stops.indexOf(input) + 1]?.focus();
}

export function focusPoints(player) {
  const line = [...document.querySelectorAll(".hand")].find(({ dataset }) => dataset.player === player);
  line?.querySelector(".points input")?.focus();
}

export function Points({ hand, actions }) {
  const field = useRef();
  const unsent = actions.unsent.get(hand.name);
  const points = unsent ? unsent.points : hand.points;

  function show(text) {
    if (field.current.value !== text) field.current.value = text;
    field.current.setCustomValidity(valueOf(text) !== null || !tidy(text) ? "" : _("Points must be a whole number."));
  }
  // The field always comes to what would be recorded, even if another screen changes that while it has the focus.
  useLayoutEffect(() => {
    if (valueOf(field.current.value) !== points) show(String(points ?? ""));
  }, [points, unsent]);

  function typed(text) {
    show(text);
    actions.type(hand.name, valueOf(text));
  }
  /** `change` is given the text. The keypad stays up, with the caret at the end. */
  const sign = (change) => ({
    onPointerDown: (event) => event.preventDefault(),
    onClick() {
      const text = change(tidy(field.current.value));
      typed(text);
      field.current.focus();
      field.current.setSelectionRange(text.length, text.length);
    },
  });
  const flipped = (text) => (text.startsWith("-") ? text.slice(1) : `-${text.replace(/^\+/, "")}`);

  function addUp({ target }) {
    target.value = valueOf(target.value) ?? target.value;
  }

  function key(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (field.current.reportValidity()) focusNext(field.current);
  }

  return html`<span class=${classes("points", unsent?.stuck && "unsent")}>
    <button type="button" tabindex="-1" aria-label=${_("Plus or minus, for {name}", hand)} ...${sign(flipped)}>±</button>
    <input ref=${field} inputmode="numeric" enterkeyhint="next" autocomplete="off" maxlength="40"
      aria-label=${_("Points for {name}", hand)} placeholder=${_("points")}
      onInput=${({ target }) => typed(target.value)} onKeyDown=${key} onBlur=${addUp} ...${selectsOnFocus} />
    <button type="button" tabindex="-1" aria-label=${_("Add another number, for {name}", hand)}
      ...${sign((text) => (/\d$/.test(text) ? `${text}+` : text))}>+</button>
    ${unsent?.stuck && html`<output>${_("Not sent yet")}</output>`}
  </span>`;
}
