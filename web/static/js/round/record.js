// The foot of a round, which stays in reach: what there is to decide, how it stands, and the tap that records it.
import { shortly } from "../lib/draft.js";
import { _, list, ngettext } from "../lib/i18n.js";
import { tell } from "../lib/toast.js";
import { classes, html } from "../lib/view.js";
import { Button } from "../parts/controls.js";
import { Doubts } from "./doubts.js";

function standing(draft) {
  if (draft.ruling) return draft.ruling.outcome === "points" ? _("Everyone's points are in.") : draft.ruling.reasons[0].text;
  const short = (name) => shortly(name, draft);
  const odd = draft.hands.find(({ name, cards }) => cards.length && draft.missing.includes(name));
  if (odd)
    return ngettext("{name} has {count} card, not {size}.", "{name} has {count} cards, not {size}.",
      odd.cards.length, { name: short(odd.name), size: draft.hand_size });
  if (draft.missing.length === draft.hands.length)
    return draft.kind === "referee" ? _("Photograph or pick a hand.") : _("Give each hand, or its points.");
  return draft.missing.length ? _("Waiting for {names}", { names: list(draft.missing.map(short)) }) : null;
}

const warnings = (draft) => [...draft.cautions.map(({ text }) => text), ...draft.changes];

/** With no `onRecorded`, as for the referee, there is nothing to record. */
export function RecordBar({ draft, actions, open, onRecorded, onPlayOn }) {
  const editing = draft.kind === "edit";
  const stuck = [...actions.unsent].filter(([, entry]) => entry.stuck).map(([name]) => name);

  async function record() {
    const now = await actions.settle();
    if (!now) return;
    if (now.problem?.code === "target_missing") {
      open({ target: true });
    } else if (!now.can_record) {
      tell(now.asking ? _("There is something to check before you record.") : (standing(now) ?? now.problem.text));
    } else if (warnings(now).some((text) => !warnings(draft).includes(text))) {
      // The points that were typed last raised it, and nobody has seen it yet.
      tell(editing ? _("See what this edit changes, then save it.") : _("There is something to check before you record."));
    } else {
      const state = await actions.record(now);
      if (state) onRecorded(state, now.number);
    }
  }
  const playOn = async () => (await actions.send("play-on")) && onPlayOn();

  return html`<div class="record-bar">
    ${editing && draft.changes.length > 0 &&
      html`<ul class="notice warning consequences" tabindex="0" aria-label=${_("What this edit changes")}>
      ${draft.changes.map((text) => html`<li>${text}</li>`)}</ul>`}
    <${Doubts} ...${{ draft, actions, open }} />
    <p class=${classes("outlook", draft.ruling && !stuck.length && "headline")} role="status">${stuck.length
      ? _("Not sent yet: the points for {names}. Trying again…", { names: list(stuck) }) : standing(draft)}</p>
    ${onRecorded && (draft.play_goes_on && !editing
      ? html`<${Button} kind="primary large" icon="redo" onClick=${playOn}>${_("Play on")}<//>`
      : html`<${Button} kind="primary large record" icon="check" aria-disabled=${!draft.can_record || stuck.length > 0}
        onClick=${record}>${editing ? _("Save the edit") : _("Record")}<//>`)}
  </div>`;
}
