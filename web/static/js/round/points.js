// A hand given as plain points. A phone's number pad has no minus sign, so a button supplies it.
import { _ } from "../lib/i18n.js";
import { html, useLayoutEffect, useRef } from "../lib/view.js";

const WHOLE = /^[-+]?\d{1,6}$/;
const tidy = (text) => text.trim().replace(/^[−–]/, "-");

function focusNext(input) {
  const stops = [...input.closest(".round").querySelectorAll(".points input, .record")];
  stops[stops.indexOf(input) + 1]?.focus();
}

export function Points({ hand, actions }) {
  const field = useRef();
  // What is being typed here is not overwritten by the server's echo of an earlier keystroke.
  useLayoutEffect(() => {
    if (document.activeElement !== field.current && field.current.validity.valid) field.current.value =
      hand.points ?? "";
  }, [hand.points]);

  function typed() {
    const text = tidy(field.current.value);
    const whole = WHOLE.test(text);
    field.current.setCustomValidity(whole || !text ? "" : _("Points must be a whole number."));
    actions.type(hand.name, "points", { player: hand.name, points: whole ? Number(text) : null });
  }

  function flipSign() {
    const text = tidy(field.current.value);
    field.current.value = text.startsWith("-") ? text.slice(1) : `-${text.replace("+", "")}`;
    field.current.focus();
    typed();
  }

  function key(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (field.current.reportValidity()) focusNext(field.current);
  }

  return html`<span class="points">
    <button type="button" aria-label=${_("Plus or minus, for {name}", hand)} onClick=${flipSign}
      onPointerDown=${(event) => event.preventDefault()}>±</button>
    <input ref=${field} inputmode="numeric" enterkeyhint="next" autocomplete="off" maxlength="7"
      aria-label=${_("Points for {name}", hand)} placeholder=${_("points")}
      onInput=${typed} onKeyDown=${key} onFocus=${() => field.current.value === "-" || field.current.select()} />
  </span>`;
}
