// The bar that stays in reach: what is still missing, or the points and the one tap that records them.
import { begun } from "../lib/draft.js";
import { _, list, ngettext, signed } from "../lib/i18n.js";
import { tell } from "../lib/toast.js";
import { classes, html, reveal } from "../lib/view.js";
import { Button, Icon } from "../parts/controls.js";
import { LikelyMove } from "./moving.js";

function obstacle(draft) {
  if (draft.seating?.merged) return draft.problem.text;
  const odd = draft.hands.find(({ name, cards }) => cards.length && draft.missing.includes(name));
  if (odd && !draft.ruling)
    return ngettext("{name} has {count} card, not {size}.", "{name} has {count} cards, not {size}.",
      odd.cards.length, { name: odd.name, size: draft.hand_size });
  if (draft.missing.length && !draft.ruling) return _("Waiting for {names}", { names: list(draft.missing) });
  return draft.problem?.text ?? draft.ruling?.reasons[0]?.text;
}

const showSeats = () => reveal(document.querySelector(".round .stage"));

function showRuling() {
  const said = document.querySelector(".round :is(.seats-question, .remarks, .ruling, .question)");
  reveal(said ?? document.querySelector(".hand:not(.done)"));
}

export function RecordBar({ draft, actions, open, onRecorded, seatOf }) {
  const doubt = draft.hands.flatMap(({ cards }) => cards).find((card) => !card.sure);
  const choices = draft.ruling?.alternatives?.length || draft.ruling?.proposals?.length;
  const editing = draft.kind === "edit";
  const seats = draft.seating?.ask;
  // The notes about unsure cards and about seats have buttons of their own.
  const remarks = !editing && draft.can_record && draft.notes.length > [doubt, seats].filter(Boolean).length;
  const stuck = [...actions.unsent].filter(([, entry]) => entry.stuck).map(([name]) => name);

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
      const state = await actions.record(now);
      if (state) onRecorded(state, now.number);
    }
  }

  return html`<div class=${classes("record-bar", begun(draft) && "begun")}>
    ${editing && draft.notes.length > 0 &&
      html`<ul class="notice warning consequences" tabindex="0" aria-label=${_("What this edit changes")}>
      ${draft.notes.map((text) => html`<li>${text}</li>`)}</ul>`}
    <div class="outlook" role="status">
      ${stuck.length ? _("Not sent yet: the points for {names}. Trying again…", { names: list(stuck) })
        : draft.can_record && draft.result
        ? draft.result.map(({ name, points, over }) => html`<span class="outcome seat-${seatOf(name) % 8}">
            ${name === draft.closer && html`<${Icon}
              name="check" />`}<span>${name}</span> <b>${signed(points)}</b>${over &&
              html` <em>${_("over")}</em>`}</span>`)
        : obstacle(draft)}
    </div>
    <div class="cautions">${draft.move && html`<${LikelyMove} move=${draft.move} actions=${actions} />`}
    ${seats && html`<${Button} kind="caution" icon="ask" onClick=${showSeats}>${_("Who sits where?")}<//>`}
    ${doubt &&
      html`<${Button} kind="caution" icon="ask" onClick=${() => open({ card: doubt.id })}>
      ${ngettext("Check {count} card", "Check {count} cards", draft.unsure)}<//>`}
    ${choices > 0 && html`<${Button} kind="caution" icon="swap" onClick=${showRuling}>
      ${_("It could score otherwise")}<//>`}
    ${remarks &&
      html`<${Button} kind="caution" icon="warning" onClick=${showRuling}>${_("Before you record…")}<//>`}</div>
    ${draft.play_goes_on && !editing &&
      html`<${Button} kind="large" icon="redo" onClick=${() => actions.send("play-on")}>${_("Play on")}<//>`}
    <${Button} kind="primary large record" icon="check" aria-disabled=${!draft.can_record || stuck.length > 0}
      onClick=${record}>
      ${editing ? _("Save the edit") : _("Record")}<//>
  </div>`;
}
