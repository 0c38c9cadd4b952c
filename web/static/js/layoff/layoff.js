// "Can this go here?": one card and one meld, from the table, a photo or the picker. It changes nothing in the round.
import { attempt, form, post } from "../lib/api.js";
import { described } from "../lib/games.js";
import { _, ngettext } from "../lib/i18n.js";
import { classes, html, useEffect, useRef, useState } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button, FileButton, Icon, Note } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { CloseUp, ReadPhoto } from "../parts/photo.js";
import { Picker } from "../parts/picker.js";
import { OnTheTable } from "./on-the-table.js";
import {
  added, Answer, cardOf, confirmed, fieldsOf, meldOf, named, NO_QUESTION, SHORTEST_MELD, useAnswer, without,
} from "./question.js";
import { offersWebcam, Snapshot } from "./snapshot.js";

function Laid({ question, aim, onAim, onTap }) {
  const face = (card) => html`<button type="button" key=${card.id} onClick=${() => onTap(card)}
    class=${classes("card-button", !card.sure && "unsure")} aria-pressed=${aim === card.id}
    aria-label=${card.sure ? cardName(card.card) : _("{card}, please check", { card: cardName(card.card) })}>
    <${Card} card=${card.card} silent />${!card.sure && html`<span class="badge">?</span>`}</button>`;
  const slot = (place, label, sign) => html`<button type="button" class="card-slot" aria-label=${label}
    aria-pressed=${aim === place} onClick=${() => onAim(place)}><${Icon} name=${sign} /></button>`;
  const card = cardOf(question);
  return html`<div class="layoff-cards felt">
    <div role="group" aria-label=${_("The meld")}><span class="caption">${_("The meld")}</span>
      <div class="cards">${meldOf(question).map(face)}${slot("meld", _("Add a card to the meld"), "plus")}</div></div>
    <div role="group" aria-label=${_("The card")}><span class="caption">${_("The card")}</span>
      ${card ? face(card) : slot("card", _("Pick the card"), "ask")}</div>
  </div>`;
}

/** The card as it is in the photo, beside the likeliest names for it. */
function Guesses({ photo, card, onName }) {
  return html`<div class="guesses"><${CloseUp} photo=${photo} quad=${card.quad} anchor=${card.anchor} />
    <div class="cards" role="group" aria-label=${_("Likeliest cards")}>
      ${[...new Set([card.card, ...card.alternatives])].slice(0, 3).map((name) => html`<button type="button"
        class=${classes("card-button", name === card.card && "held")} aria-label=${cardName(name)}
        onClick=${() => onName(name)}><${Card} card=${name} silent /></button>`)}
    </div></div>`;
}

/** A dropped or pasted photo is for this question. The round behind must not take it for a hand. */
function useOwnDrops(read) {
  useEffect(() => {
    const take = (event) => {
      const [file] = (event.dataTransfer ?? event.clipboardData).files;
      event.stopPropagation();
      event.preventDefault();
      if (file && event.type !== "dragover") read(file);
    };
    const listening = new AbortController();
    for (const name of ["dragover", "drop", "paste"]) addEventListener(name, take, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [read]);
}

function LayOffDialog({ draft, onClose }) {
  const [question, ask] = useState(NO_QUESTION);
  // Where the picker's next card goes: "meld", "card", the id of a card to mend, or null with no picker.
  const [aim, setAim] = useState("meld");
  const [filming, setFilming] = useState(false);
  const photos = useRef(0);
  const answer = useAnswer(draft, fieldsOf(question));
  const { cards, photo } = question;
  const meld = meldOf(question);
  const mending = cards.find(({ id }) => id === aim);
  const unsure = cards.filter(({ sure }) => !sure);
  const pointing = photo && aim === null && !cardOf(question) && meld.length > SHORTEST_MELD;

  function change(next, nextAim = null) {
    ask(next);
    setFilming(false);
    const short = meldOf(next).length < SHORTEST_MELD;
    setAim(nextAim ?? (short ? "meld" : next.photo ? null : "card"));
  }
  async function read(file) {
    const turn = (photos.current += 1);
    const seen = await attempt(post(`/ui/drafts/${draft.id}/layoff/photo`, form({ photo: file })));
    if (seen && turn === photos.current) change(seen, seen.cards.length === SHORTEST_MELD ? "card" : null);
  }
  useOwnDrops(read);
  function pick(card) {
    if (mending) change(named(question, aim, card));
    else change(added(question, card, aim === "card"), cardOf(question) || aim === "card" ? null : "meld");
  }
  const askAbout = ({ id }) => change({ ...question, asked: id });
  const tap = (card) => (pointing ? askAbout(card) : aim === card.id ? change(question) : change(question, card.id));

  function step() {
    if (filming) return html`<p>${_("Show the meld, with the card a little apart.")}</p>`;
    if (mending)
      return html`<div class="row apart"><p>${_("Which card is it?")}</p><div class="row">
        ${mending.id !== question.asked && html`<${Button} icon="ask" onClick=${() => askAbout(mending)}>
          ${_("Ask about this one")}<//>`}
        <${Button} icon="trash" onClick=${() => change(without(question, aim), aim === question.asked ? "card" : null)}>
          ${_("Remove")}<//></div></div>`;
    if (pointing) return html`<${Note} kind="warning">${_("Tap the card that is to be laid off.")}<//>`;
    if (unsure.length && aim === null)
      return html`<${Note} kind="warning">
        <p>${ngettext("Check the card marked “?” before the answer.", "Check the cards marked “?” before the answer.", unsure.length)}</p>
        <${Button} kind="primary" icon="check" onClick=${() => change(confirmed(question))}>
          ${ngettext("It is read right", "They are read right", unsure.length)}<//><//>`;
    if (aim === "meld" && !answer)
      return html`<div class="row apart"><p class="grow">${_("Pick the cards of the meld, as they lie.")}</p>
        <${Button} kind="primary" disabled=${meld.length < SHORTEST_MELD} onClick=${() => setAim("card")}>
          ${_("Now the card")}<//></div>`;
    if (answer) return html`<${Answer} answer=${answer} />`;
    return !cardOf(question) && html`<p>${_("Now pick the card that is to be laid off.")}</p>`;
  }

  const checked = !filming && (mending ?? (aim === null && !pointing && unsure[0]));
  const begun = cards.length > 0;
  const footer = html`${begun && html`<${Button} kind="quiet" onClick=${() => change(NO_QUESTION)}>${_("Start again")}<//>`}
    <${FileButton} icon="upload" kind="quiet on-touch" label=${_("Choose a saved photo")} onFile=${read} />
    ${offersWebcam && html`<${Button} icon="video" aria-pressed=${filming} onClick=${() => setFilming(!filming)}>
      ${_("Webcam")}<//>`}
    <${FileButton} icon="camera" capture kind=${!begun && "primary layoff-photo"} onFile=${read}>
      ${begun ? _("Take a photo") : _("Photo of the meld, with the card beside it")}<//>`;
  return html`<${Dialog} wide title=${_("Can this go here?")} onClose=${onClose} footer=${footer}>
    <div class="layoff-top stack tight">
      <${Laid} question=${question} aim=${aim} onAim=${(place) => change(question, place)} onTap=${tap} />
      <div class="layoff-step" role="status">${step()}</div>
    </div>
    ${checked?.quad && html`<${Guesses} photo=${photo} card=${checked}
      onName=${(name) => change(named(question, checked.id, name))} />`}
    ${filming ? html`<${Snapshot} onPhoto=${read} />` : aim !== null ? html`<${Picker} pack=${draft.pack} held=${cards.map(({ card }) => card)} onPick=${pick} />`
      : html`<${ReadPhoto} photo=${photo} cards=${cards.filter(({ quad }) => quad)} onCard=${tap} />
        <small>${question.left_out > 0 && _("The meld nearest the card was taken, and the others left out.")}
          ${" "}${_("If a card is misread, tap it.")}</small>`}
  <//>`;
}

/** `draft` gives the rules and the pack. A game with no melds has no such button. */
export function LayOffButton({ draft, kind }) {
  const [open, setOpen] = useState(null);
  if (!draft || !described(draft).has_melds) return null;
  const close = () => setOpen(null);
  return html`<${Button} kind=${classes("layoff-button", kind)} icon="scales"
      onClick=${() => setOpen(draft.melds.length ? "table" : "any")}><span>${_("Can this go here?")}</span><//>
    ${open === "table" && html`<${OnTheTable} draft=${draft} onOthers=${() => setOpen("any")} onClose=${close} />`}
    ${open === "any" && html`<${LayOffDialog} draft=${draft} onClose=${close} />`}`;
}
