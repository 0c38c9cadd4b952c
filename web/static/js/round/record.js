// The bar that stays in reach: what is still missing, or the points and the one tap that records them.
import { begun } from "../lib/draft.js";
import { _, list, ngettext, signed } from "../lib/i18n.js";
import { tell } from "../lib/toast.js";
import { classes, html, reveal } from "../lib/view.js";
import { Button, Icon } from "../parts/controls.js";
import { LikelyMove } from "./moving.js";

function obstacle(draft) {
  const odd = draft.hands.find(({ name, cards }) => cards.length && draft.missing.includes(name));
  if (odd && !draft.ruling)
    return ngettext("{name} has {count} card, not {size}.", "{name} has {count} cards, not {size}.",
      odd.cards.length, { name: odd.name, size: draft.hand_size });
  if (draft.missing.length && !draft.ruling) return _("Waiting for {names}", { names: list(draft.missing) });
  return draft.problem?.text ?? draft.ruling?.reasons[0]?.text;
}

function showRuling() {
  const said = document.querySelector(".round :is(.remarks, .ruling, .question)");
  reveal(said ?? document.querySelector(".hand:not(.done)"));
}

export function RecordBar({ draft, actions, open, onRecorded, seatOf }) {
  const doubt = draft.hands.flatMap(({ cards }) => cards).find((card) => !card.sure);
  const choices = draft.ruling?.alternatives?.length || draft.ruling?.proposals?.length;
  const editing = draft.kind === "edit";
  // One of the notes is about unsure cards, which have a button of their own.
  const remarks = !editing && draft.can_record && draft.notes.length > (doubt ? 1 : 0);

  async function record() {
    const now = await actions.settle();
    if (!now) return;
    if (now.problem?.code === "target_missing") {
      open({ target: true });
    } else if (!now.can_record) {
      if (now.problem?.code !== "who_laid_off") tell(obstacle(now));
      showRuling();
    } else if (editing && now.notes.join() !== draft.notes.join()) {
      tell(_("See what this edit changes, then save it."));
    } else {
      const state = await actions.send("record", { number: now.number, version: now.version, confirmed: true });
      if (state) onRecorded(state, now.number);
    }
  }

  return html`<div class=${classes("record-bar", begun(draft) && "begun")}>
    ${editing && draft.notes.length > 0 &&
      html`<ul class="notice warning consequences" tabindex="0" aria-label=${_("What this edit changes")}>
      ${draft.notes.map((text) => html`<li>${text}</li>`)}</ul>`}
    <div class="outlook" role="status">
      ${draft.can_record && draft.result
        ? draft.result.map(({ name, points, over }) => html`<span class="outcome seat-${seatOf(name) % 8}">
            ${name === draft.closer && html`<${Icon}
              name="check" />`}<span>${name}</span> <b>${signed(points)}</b>${over &&
              html` <em>${_("over")}</em>`}</span>`)
        : obstacle(draft)}
    </div>
    <div class="cautions">${draft.move && html`<${LikelyMove} move=${draft.move} actions=${actions} />`}
    ${doubt &&
      html`<${Button} kind="caution" icon="ask" onClick=${() => open({ card: doubt.id })}>
      ${ngettext("Check {count} card", "Check {count} cards", draft.unsure)}<//>`}
    ${choices > 0 && html`<${Button} kind="caution" icon="swap" onClick=${showRuling}>
      ${_("It could score otherwise")}<//>`}
    ${remarks &&
      html`<${Button} kind="caution" icon="warning" onClick=${showRuling}>${_("Before you record…")}<//>`}</div>
    <${Button} kind="primary large record" icon="check" aria-disabled=${!draft.can_record} onClick=${record}>
      ${editing ? _("Save the edit") : _("Record")}<//>
  </div>`;
}
