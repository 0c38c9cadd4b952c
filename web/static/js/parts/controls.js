// Buttons and fields used on every page.
import { gameNames, gameTitle } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { classes, html, useId, useRef, useState } from "../lib/view.js";

export const Icon = ({ name }) => html`<svg class="icon" aria-hidden="true"><use href="#icon-${name}" /></svg>`;

/** A button. While the promise from `onClick` is pending it shows as busy and ignores further taps. */
export function Button({ icon, kind, label, onClick, children, ...rest }) {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  async function click(event) {
    if (running.current) return;
    const work = onClick?.(event);
    if (!(work instanceof Promise)) return;
    setBusy((running.current = true));
    try {
      await work;
    } finally {
      setBusy((running.current = false));
    }
  }
  return html`<button type="button" class=${classes("button", kind, !children && "square", busy && "busy")}
    aria-label=${label} title=${children ? undefined : label} onClick=${click} ...${rest}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
  </button>`;
}

export const Link = ({ icon, kind, children, ...rest }) =>
  html`<a class=${classes("button", kind)} ...${rest}>${icon && html`<${Icon} name=${icon} />`}${children}</a>`;

/** A button that asks for a file. With `capture`, a phone opens its camera at once. */
export function FileButton({ onFile, accept = "image/*,.heic,.heif,.avif", capture, kind, ...rest }) {
  const input = useRef();
  const [busy, setBusy] = useState(0);
  async function chosen() {
    const [file] = input.current.files;
    if (!file) return;
    setBusy((count) => count + 1);
    try {
      await onFile(file);
    } finally {
      if (input.current) input.current.value = "";
      setBusy((count) => count - 1);
    }
  }
  return html`<${Button} kind=${classes(kind, busy && "busy")} onClick=${() => input.current.click()} ...${rest} />
    <input ref=${input} type="file" hidden accept=${accept} capture=${capture && "environment"}
      onChange=${chosen} />`;
}

/** Both ways: Android offers no camera without `capture`, and with it does nothing if the camera is denied. */
export const PhotoButtons = ({ onFile, ...camera }) =>
  html`<${FileButton} icon="camera" capture onFile=${onFile} ...${camera} />
    <${FileButton} icon="upload" kind="quiet on-touch" onFile=${onFile}>${_("Choose a saved photo")}<//>`;

const selectAll = ({ currentTarget: field }) => field.value === "-" || field.select();
let clickedInto = null;

/** Props for a field whose text is replaced by typing. */
export const selectsOnFocus = {
  onFocus: selectAll,
  onPointerDown: ({ currentTarget: field }) => (clickedInto = document.activeElement === field ? null : field),
  // Safari answers a mouseup by placing the caret, even after the click: 5 typed over 12 would give 512.
  onMouseUp: (event) => event.currentTarget === clickedInto && event.preventDefault(),
  onClick: (event) => event.currentTarget === clickedInto && selectAll(event),
};

export function Field({ label, hint, children, ...rest }) {
  const id = useId();
  const control = children
    ? html`<select id=${id} ...${rest}>${children}</select>`
    : html`<input id=${id} autocomplete="off" ...${rest} />`;
  return html`<div class="field"><label for=${id}>${label}</label>${control}${hint &&
    html`<small>${hint}</small>`}</div>`;
}

/** One choice among a few. `options` are [value, content] pairs. */
export const Choice = ({ label, options, value, onChoose, kind = "segments" }) =>
  html`<div class=${kind} role="group" aria-label=${label}>
    ${options.map(([option, content]) => html`<button type="button" aria-pressed=${option === value}
      onClick=${() => onChoose(option)}>${content}</button>`)}
  </div>`;

export const Note = ({ kind = "info", children }) =>
  html`<div class="notice ${kind}"><${Icon} name=${kind === "info" ? "info" : "warning"} />
    <div>${children}</div></div>`;

export const GameChoice = (props) =>
  html`<${Choice} label=${_("Game")} options=${gameNames.map((game) => [game, gameTitle(game)])}
    ...${props} />`;
