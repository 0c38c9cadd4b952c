// What really happened at the table: the melds as they were laid, and what a wild stood for.
import { handOf, names } from "../lib/draft.js";
import { _ } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Card, cardName, suited } from "../parts/card.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Picker } from "../parts/picker.js";
import { Meld } from "./ruling.js";

const ruled = (draft, name) => draft.ruling?.players.find((player) => player.name === name);

function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

export function PinsDialog({ draft, name, actions, open }) {
  const player = ruled(draft, name);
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
      <div class="meld">${meld.cards.map((card) => html`<${Card} card=${card} />`)}</div>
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

export function WildDialog({ draft, meld, placed, actions, open, seatOf }) {
  const name = placed.by ?? meld.owner;
  const player = ruled(draft, name);
  if (!player) return null;
  const close = () => open(null);
  const pin = async (pins) => (await actions.send("pins", { player: name, pins })) && close();
  const own = player.melds.find(({ id }) => id === meld.id);
  const readAs = (reading) => pin({ melds: player.melds.map((other) => (other === own ? reading : other).pin) });
  const laidOffAs = (card) => {
    const wilds = player.layoffs.filter((other) => other.stands_for !== other.card && other.order !== placed.order);
    return pin({ wilds: [...wilds.map((other) => other.stands_for), card] });
  };
  const drawn = ({ cards, stands_for: meant }) => ({ kind: meld.kind, cards: cards.map((card, index) =>
    ({ card, stands_for: meant[index] })) });
  return html`<${Dialog} wide=${!own} title=${_("What did the wild stand for?")} onClose=${close}>
    ${own
      ? html`<div class="menu">${own.readings.map((reading) =>
        html`<${Button} kind="reading" icon=${reading.pin === own.pin && "check"}
          label=${reading.stands_for.map(cardName).join(", ")}
          onClick=${() => readAs(reading)}><${Meld} meld=${drawn(reading)} seatOf=${seatOf} /><//>`)}</div>`
      : html`<${Picker} pack=${draft.pack.filter(suited)} held=${[placed.stands_for]}
        onPick=${laidOffAs} />`}
  <//>`;
}
