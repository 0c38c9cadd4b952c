// A modal sheet. The browser's <dialog> keeps the focus inside and closes on Escape, and Back closes it too.
import { _ } from "../lib/i18n.js";
import { classes, html, useId, useLayoutEffect, useRef } from "../lib/view.js";
import { render } from "../vendor/preact.js";
import { Button } from "./controls.js";

/** The open sheets, the topmost last. */
const sheets = [];

// While a sheet is open, the history has one more entry for Back to leave. The entry stays when the sheet is
// closed in another way, since going back by script would cancel a link that was followed from the sheet.
let markedAt = history.state?.sheet ? location.href : null;

function markHistory() {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  markedAt = location.href;
}

addEventListener("popstate", ({ state }) => {
  const leftTheMark = markedAt === location.href && !state?.sheet;
  markedAt = state?.sheet ? location.href : null;
  if (!leftTheMark) return;
  if (!sheets.length) return history.back();
  markHistory();
  sheets.at(-1).close();
});

/** One that holds someone's work is `firm`: a stray tap outside does nothing, and `onClose` may ask first. */
export function Dialog({ title, onClose, wide, firm, footer, children }) {
  const box = useRef();
  const pressedOutside = useRef(false);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = box.current;
    const opener = document.activeElement;
    dialog.showModal();
    sheets.push(dialog);
    markHistory();
    return () => {
      sheets.splice(sheets.indexOf(dialog), 1);
      dialog.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  function closed({ target }) {
    if (!target.isConnected) return;
    if (firm) target.showModal();
    onClose();
  }
  return html`<dialog ref=${box} class=${classes(wide && "wide")} aria-labelledby=${id}
    onClose=${closed}
    onPointerDown=${(event) => (pressedOutside.current = !firm && event.target === box.current)}
    onClick=${(event) => pressedOutside.current && event.target === box.current && onClose()}>
    <div class="dialog-head">
      <h2 id=${id}>${title}</h2>
      <${Button} icon="close" kind="quiet" label=${_("Close")} onClick=${() => onClose()} />
    </div>
    <div class="dialog-body stack" tabindex="0" role="group" aria-labelledby=${id}>${children}</div>
    ${footer && html`<div class="dialog-foot">${footer}</div>`}
    <div class="toasts" aria-live="polite"></div>
  </dialog>`;
}

/** Whether the person tapped `verb`. `lines` say what will happen, and stay as they are if the page changes. */
export function ask(question, lines, verb) {
  const place = document.body.appendChild(document.createElement("div"));
  return new Promise((resolve) => {
    const answer = (agreed) => () => {
      render(null, place);
      place.remove();
      resolve(agreed);
    };
    const footer = html`<${Button} onClick=${answer(false)}>${_("Cancel")}<//>
      <${Button} kind="danger" onClick=${answer(true)}>${verb}<//>`;
    render(html`<${Dialog} title=${question} onClose=${answer(false)} footer=${footer}>
      ${lines.map((line) => html`<p>${line}</p>`)}<//>`, place);
  });
}

/** A button for what cannot be taken back: it asks first. */
export const ConfirmButton = ({ question, detail, verb, onConfirm, ...button }) =>
  html`<${Button} ...${button} onClick=${async () => (await ask(question, [detail], verb)) && onConfirm()} />`;
