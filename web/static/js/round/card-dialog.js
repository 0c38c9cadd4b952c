// A card where it stands: what the ruling makes of it and how to dispute that, and how to mend a misreading.
import { heldElsewhere, playersOf } from "../lib/draft.js";
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { capitalised, Card, cardName, theCard } from "../parts/card.js";
import { Button, Choice } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { CloseUp } from "../parts/photo.js";
import { Picker } from "../parts/picker.js";
import { FactList } from "./facts.js";
import { Readings } from "./pins.js";
import { Why, workingOf } from "./ruling.js";
import { isWild, laidOut, Meld, scoreOf } from "./spread.js";

/** Whose line shows the card, and as what. */
function standingOf(draft, id) {
  for (const [name, groups] of laidOut(draft))
    for (const group of groups)
      for (const place of group.places) if (place.held?.id === id) return { name, group, place };
  return null;
}

/** For a meld that grew before the photo. The points are the same whoever laid what, but a strike has to know. */
function WhoLaidIt({ draft, card, onto, actions }) {
  const question = _("Who laid off {card}?", { card: theCard(card) });
  const others = playersOf(draft).filter((other) => other !== onto).map((other) => [other, other]);
  return html`<p>${_("It lies in a meld, so it costs nobody anything. To strike it, first say who laid it off.")}</p>
    <${Choice} kind="chips" label=${question} options=${others} onChoose=${(by) => actions.send("laid-by", { card, onto, by })} />`;
}

function LaidOff({ draft, name, place, actions, open, seatOf }) {
  const meld = draft.ruling.table.find(({ id }) => id === place.meld);
  const facts = { card: theCard(place.card), name: place.onto, by: name };
  const strike = async () => (await actions.send("pins", { player: name, pins: { struck: place.strike } })) && open(null);
  if (place.assumed) return html`<${WhoLaidIt} card=${place.card} onto=${place.onto} ...${{ draft, actions }} />`;
  return html`<div class="reason"><${Meld} meld=${meld} seatOf=${seatOf} />
      <p>${_("{by} lays off {card} onto {name}.", facts)}</p></div>
    <div class="row">
      <${Button} icon="close" onClick=${strike}>${_("Strike: {by} did not lay it off", facts)}<//>
      ${isWild(place) && html`<${Button} onClick=${() => open({ wild: place })}>${_("What did the wild stand for?")}<//>`}
    </div>`;
}

function InTheRuling({ name, group, place, ...parts }) {
  const { draft, actions, open, seatOf } = parts;
  const score = scoreOf(draft, name);
  if (group.kind === "sum") return workingOf(score).map((text) => html`<p>${text}</p>`);
  if (!draft.ruling || group.kind === "plain") return null;
  if (group.kind === "layoff") return html`<${LaidOff} ...${{ ...parts, name, place }} />`;
  const struck = draft.facts.filter((fact) => fact.kind === "struck" && fact.player === name && fact.value === place.card);
  return html`${group.kind === "loose" && html`<h3>${_("Why can't I lay this off?")}</h3>
      <${Why} loose=${place} ruling=${draft.ruling} seatOf=${seatOf} />`}
    ${group.kind === "meld" && draft.ruling.layoffs.some(({ assumed, meld }) => assumed && meld === group.meld.id) &&
      html`<${WhoLaidIt} ...${parts} card=${place.card} onto=${name} />`}
    ${struck.length > 0 && html`<${FactList} draft=${draft} facts=${struck} actions=${actions} />`}
    ${group.kind === "meld" && isWild(place) && html`<${Readings} ...${parts} name=${name} meld=${group.meld} />`}
    ${score.given === "cards" && html`<div><${Button} icon="pin" onClick=${() => open({ pins: name })}>
      ${_("Set the melds as they were laid")}<//></div>`}`;
}

export function CardDialog({ id, ...parts }) {
  const { draft, actions, open } = parts;
  const owner = draft.hands.find((hand) => hand.cards.some((card) => card.id === id));
  const card = (owner?.cards ?? draft.spare).find((candidate) => candidate.id === id);
  if (!card) return null;
  const photo = card.quad && draft.photos.find((candidate) => candidate.id === card.photo);
  const close = () => open(null);
  const finish = async (action, body) => (await actions.send(action, { id, ...body })) && close();
  const change = (name) => finish("change", { card: name });
  const others = playersOf(draft).filter((name) => name !== owner?.name).map((name) => [name, name]);
  const standing = card.sure && standingOf(draft, id);
  const title = capitalised(cardName(card.card));
  const footer = html`<${Button} icon="trash" onClick=${() => finish("remove")}>${_("Remove")}<//>
    ${card.sure ? html`<${Button} kind="primary" onClick=${close}>${_("Done")}<//>`
      : html`<${Button} icon="check" kind="primary" onClick=${() => change(card.card)}>${_("It is right")}<//>`}`;
  return html`<${Dialog} wide title=${card.sure ? title : _("Which card is it?")} onClose=${close} footer=${footer}>
    <div class="in-ruling stack tight">${standing && html`<${InTheRuling} ...${standing} ...${parts} />`}</div>
    ${card.sure && html`<h3>${_("Is it another card?")}</h3>`}
    ${(photo || card.alternatives.length > 0) && html`<div class="guesses">
      ${photo && html`<${CloseUp} photo=${photo} quad=${card.quad} anchor=${card.anchor} />`}
      <div class="cards" role="group" aria-label=${_("Likeliest cards")}>
        ${[card.card, ...card.alternatives].map((name) => html`<button type="button" aria-label=${cardName(name)}
          class="card-button ${name === card.card ? "held" : ""}" onClick=${() => change(name)}>
          <${Card} card=${name} silent /></button>`)}
      </div>
    </div>`}
    <div class="row"><span class="caption">${_("Give it to")}</span>
      <${Choice} kind="chips" label=${_("Give it to")} options=${others} onChoose=${(player) => finish("move", { player })} /></div>
    <${Picker} pack=${draft.pack} elsewhere=${heldElsewhere(draft, owner?.name)} onPick=${change} small />
  <//>`;
}
