// What really happened at the table: the melds as they were laid, and what a wild stood for.
import { handOf, names } from "../lib/draft.js";
import { _ } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Card, cardName, suited } from "../parts/card.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Picker } from "../parts/picker.js";
import { Meld, placesOf, scoreOf } from "./spread.js";

function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

export function PinsDialog({ draft, name, actions, open }) {
  const player = scoreOf(draft, name);
  const [melds, setMelds] = useState(player?.melds ?? []);
  const [picked, setPicked] = useState([]);
  const rest = without(player?.cards ?? names(handOf(draft, name).cards), melds.flatMap((meld) => meld.cards));
  const close = () => open(null);
  const toggle = (index) => setPicked(picked.includes(index) ? picked.filter((other) => other !== index)
    : [...picked, index]);
  const change = (next) => {
    setMelds(next);
    setPicked([]);
  };
  const withPicked = () => {
    const cards = picked.map((index) => rest[index]);
    return cards.length ? [...melds, { cards, pin: cards.join(" ") }] : melds;
  };
  const save = async () => (await actions.send("pins", { player: name,
    pins: { melds: withPicked().map(({ pin }) => pin) } })) && close();
  const release = async () => (await actions.send("pins", { player: name, pins: null })) && close();
  const footer = html`<${Button} onClick=${release}>${_("Best play")}<//>
    <${Button} icon="pin" kind="primary" onClick=${save}>${_("Pin these melds")}<//>`;
  return html`<${Dialog} title=${_("What did {name} lay down?", { name })} onClose=${close} footer=${footer}>
    ${melds.map((meld) => html`<div class="row apart">
      <div class="group meld">${meld.cards.map((card) => html`<${Card} card=${card} />`)}</div>
      <${Button} onClick=${() => change(melds.filter((other) => other !== meld))}>${_("Break up")}<//>
    </div>`)}
    ${!melds.length && html`<p class="muted">${_("No melds.")}</p>`}
    ${rest.length > 0 && html`<p class="caption">${_("Not in a meld. Tap three or more to make one.")}</p>
      <div class="cards chosen">${rest.map((card, index) =>
        html`<button type="button" class="card-button" aria-label=${cardName(card)}
        aria-pressed=${picked.includes(index)} onClick=${() => toggle(index)}><${Card}
          card=${card} silent /></button>`)}</div>
      <div><${Button} icon="plus" disabled=${picked.length < 3} onClick=${() => change(withPicked())}>
        ${_("Make a meld")}<//></div>`}
  <//>`;
}

/** The ways to read a player's own meld that holds a wild. */
export function Readings({ name, meld, actions, open }) {
  const was = meld.readings.find(({ pin }) => pin === meld.pin)?.wilds;
  const readAs = async (reading) =>
    (await actions.send("wild", { player: name, was, now: reading.wilds })) && open(null);
  if (meld.readings.length < 2) return null;
  return html`<h3>${_("What did the wild stand for?")}</h3><div class="row">${meld.readings.map((reading) =>
    html`<${Button} kind="reading" icon=${reading.pin === meld.pin && "check"}
      label=${reading.stands_for.map(cardName).join(", ")} onClick=${() => readAs(reading)}>
      <${Meld} meld=${{ kind: meld.kind, cards: placesOf(reading) }} /><//>`)}</div>`;
}

/** For a wild that was laid off. */
export function WildDialog({ draft, place, actions, open }) {
  const laidOffAs = async (card) =>
    (await actions.send("wild", { player: place.by, was: [place.stands_for], now: [card] })) && open(null);
  return html`<${Dialog} wide title=${_("What did the wild stand for?")} onClose=${() => open(null)}>
    <${Picker} pack=${draft.pack.filter(suited)} held=${[place.stands_for]} onPick=${laidOffAs} />
  <//>`;
}
