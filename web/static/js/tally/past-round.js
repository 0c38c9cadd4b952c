// A recorded round: its ruling and photos as they were kept, and the ways to edit or remove it.
import { attempt, post } from "../lib/api.js";
import { _, signed, time } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Button, Note } from "../parts/controls.js";
import { ask, Dialog } from "../parts/dialog.js";
import { ReadPhoto } from "../parts/photo.js";
import { Ruling } from "../round/ruling.js";
import { askingFirst } from "./asking.js";
import { seatsOf } from "./tally.js";

export function PastRound({ table, round, remark, onEdit, onClose }) {
  const { game } = table;
  const seatOf = seatsOf(game);
  const seated = (card) => ({ ...card, seat: seatOf(card.owner) });

  async function edit() {
    const draft = await attempt(post(`/ui/games/${game.id}/rounds/${round.number}/edit`, { id: round.id }));
    if (draft) onEdit(draft);
  }

  async function remove() {
    const points = Object.entries(round.points).map(([name, scored]) => `${name} ${signed(scored)}`).join(", ");
    const lines = [points, _("The totals are worked out again, and Undo brings it back.")];
    if (!(await ask(_("Remove round {number}?", round), lines, _("Remove")))) return;
    const send = (confirmed) => post(`/ui/games/${game.id}/remove`, { id: round.id, version: game.version, confirmed });
    const state = await askingFirst(send, _("Remove it anyway"));
    if (!state) return;
    onClose();
    table.accept(state);
  }

  const footer = onEdit && html`<${Button} icon="trash" onClick=${remove}>${_("Remove")}<//>
    <${Button} icon="edit" onClick=${edit}>${_("Edit")}<//>`;
  return html`<${Dialog} wide title=${_("Round {number}", round)} onClose=${onClose} footer=${footer}>
    ${remark && html`<${Note} kind="warning">${remark}<//>`}
    ${!round.counts &&
      html`<${Note} kind="warning">${_("This round is kept but does not count: the game had already ended.")}<//>`}
    <${Ruling} ruling=${round.ruling} seatOf=${seatOf} />
    ${round.happened.map(({ text }) => html`<${Note}>${text}<//>`)}
    ${round.photos.length > 0 && html`<div class="album">${round.photos.map((photo, index) =>
      html`<a href=${photo.url} target="_blank"
        aria-label=${_("Photo {number} of this round", { number: index + 1 })}>
        <${ReadPhoto} photo=${photo} cards=${(photo.cards ?? []).map(seated)} /></a>`)}</div>`}
    <small>${_("Recorded at {time}. Dealt by {name}.", { time: time(round.at),
      name: round.dealer ?? "—" })}</small>
  <//>`;
}
