// Undo and redo. Each says what it is about, and does that or nothing.
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Button } from "../parts/controls.js";
import { ask } from "../parts/dialog.js";

export function UndoRedo({ table: { game, act } }) {
  const button = (action, question, verb) => {
    const step = game[action];
    const run = async () => (await ask(question, [step.text], verb)) && act(action, { target: step.seq });
    return step && html`<${Button} key=${action} kind="quiet" icon=${action} label=${verb} onClick=${run} />`;
  };
  return [button("redo", _("Redo this?"), _("Redo")), button("undo", _("Undo this?"), _("Undo"))];
}
