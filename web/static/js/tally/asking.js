// Asking before something is done. The question keeps its words even if the game moves on behind it.
import { attempt, Refusal } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Button } from "../parts/controls.js";
import { render } from "../vendor/preact.js";

/** Whether the person tapped `verb`. `lines` say what will happen. */
export function ask(question, lines, verb) {
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-label", question);
  render(html`<div class="dialog-head"><h2>${question}</h2></div>
    <div class="dialog-body stack">${lines.map((line) => html`<p>${line}</p>`)}</div>
    <div class="dialog-foot"><${Button} onClick=${() => dialog.close()}>${_("Cancel")}<//>
      <${Button} kind="danger" onClick=${() => dialog.close("yes")}>${verb}<//></div>`, dialog);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => {
    dialog.remove();
    answer(dialog.returnValue === "yes");
  }));
}

/** Call `send(confirmed)`, and again if the server warns of something and the person goes ahead. */
export const askingFirst = (send, verb) => attempt(send(false).catch(async (error) => {
  if (!(error instanceof Refusal && error.body.changes?.length)) throw error;
  const agreed = await ask(_("Go ahead?"), error.body.changes.map(({ text }) => text), verb);
  return agreed ? send(true) : undefined;
}));
