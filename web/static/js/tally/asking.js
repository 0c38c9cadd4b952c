// Doing something that the server may warn about first.
import { attempt, Refusal } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { ask } from "../parts/dialog.js";

/** Call `send(confirmed)`, and again if the server warns of something and the person goes ahead. */
export const askingFirst = (send, verb) => attempt(send(false).catch(async (error) => {
  if (!(error instanceof Refusal && error.body.changes?.length)) throw error;
  const agreed = await ask(_("Go ahead?"), error.body.changes.map(({ text }) => text), verb);
  return agreed ? send(true) : undefined;
}));
