// A recorded round: its ruling and photos as they were kept, and the ways to edit or remove it.
import { attempt, post, Refusal } from "../lib/api.js";
import { _, time } from "../lib/i18n.js";
import { complain } from "../lib/toast.js";
import { html, useState } from "../lib/view.js";
import { Button, Note } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { ReadPhoto } from "../parts/photo.js";
import { Ruling } from "../round/ruling.js";
import { seatsOf } from "./tally.js";

export function PastRound({ table, round, remark, onEdit, onClose }) {
  const { game } = table;
  const seatOf = seatsOf(game);
  const seated = (card) => ({ ...card, seat: seatOf(card.owner) });
  const [consequences, setConsequences] = useState(null);

  async function edit() {
    const draft = await attempt(post(`/ui/games/${game.id}/rounds/${round.number}/edit`));
    if (draft) onEdit(draft);
  }

  // The first tap only asks. If the server then warns of more, that is shown before anything is removed.
  async function remove() {
    if (!consequences) return setConsequences([]);
    try {
      const body = { number: round.number, version: game.version, confirmed: consequences.length > 0 };
      table.accept(await post(`/ui/games/${game.id}/remove`, body));
      onClose();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.body.changes?.length) setConsequences(error.body.changes);
      else complain(error.message);
    }
  }

  const footer = onEdit && html`
    ${consequences && html`<div class="whole" role="alert"><${Note} kind="warning">
      <p>${_("Remove this round? The totals are worked out again, and Undo brings it back.")}</p>
      ${consequences.map(({ text }) => html`<p>${text}</p>`)}<//></div>`}
    <${Button} icon="trash" kind=${consequences && "danger"} onClick=${remove}>
      ${consequences?.length ? _("Remove it anyway") : _("Remove")}<//>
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
