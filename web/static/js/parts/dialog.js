// A modal sheet. The browser's <dialog> keeps the focus inside and closes on Escape.
import { _ } from "../lib/i18n.js";
import { classes, html, useId, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { Button } from "./controls.js";

/** One that holds someone's work is `firm`: a stray tap outside does not close it. */
export function Dialog({ title, onClose, wide, firm, footer, children }) {
  const box = useRef();
  const pressedOutside = useRef(false);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = box.current;
    const opener = document.activeElement;
    dialog.showModal();
    return () => {
      dialog.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return html`<dialog ref=${box} class=${classes(wide && "wide")} aria-labelledby=${id}
    onClose=${(event) => event.target.isConnected && onClose()}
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

/** A button for what cannot be taken back: it asks first. */
export function ConfirmButton({ question, detail, verb, onConfirm, ...button }) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const confirm = async () => {
    await onConfirm();
    close();
  };
  const footer = html`<${Button} onClick=${close}>${_("Cancel")}<//><${Button} kind="danger" onClick=${confirm}>
    ${verb}<//>`;
  return html`<${Button} ...${button} onClick=${() => setAsking(true)} />
    ${asking && html`<${Dialog} title=${question} onClose=${close} footer=${footer}><p>${detail}</p><//>`}`;
}
