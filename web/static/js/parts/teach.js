// Teaching a deck from a photo: check the names that the model guessed, then confirm.
import { attempt, post } from "../lib/api.js";
import { described } from "../lib/games.js";
import { _, ngettext } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Card, cardName } from "./card.js";
import { Button, Field, Note } from "./controls.js";
import { Dialog } from "./dialog.js";
import { CloseUp, ReadPhoto } from "./photo.js";
import { Picker } from "./picker.js";

function Guess({ photo, card, position, onClick }) {
  const name = card.card ? cardName(card.card) : _("left out");
  return html`<button type="button" class="guess ${card.sure ? "" : "unsure"}" onClick=${onClick}
    aria-label=${_("Card {number}: {card}", { number: position + 1, card: name })}>
    <${CloseUp} photo=${photo} quad=${card.quad} />
    ${card.card ? html`<${Card} card=${card.card} silent />` : html`<span class="card-slot">—</span>`}
    ${!card.sure && html`<span class="badge">?</span>`}
  </button>`;
}

/** `seen` is the server's look at the photo: {photo, cards}. Another photo starts afresh, with its own names. */
export const TeachDialog = (props) => html`<${Names} key=${props.seen.photo.id} ...${props} />`;

function Names({ deck, seen, onTaught, onClose }) {
  const { photo } = seen;
  const [cards, setCards] = useState(seen.cards.map((card, position) => ({ ...card, position })));
  const [naming, setNaming] = useState(null);
  const [deckName, setDeckName] = useState(deck.name);
  const named = cards.map(({ card }) => card).filter(Boolean);
  const pack = described(deck).cards;
  const copied = pack.filter(({ copies }) => copies > 1).map(({ card }) => card);
  const twice = [...new Set(named.filter((card, index) => !copied.includes(card) && named.indexOf(card) !== index))];

  // Naming goes on to the next card, so an unknown deck takes one tap a card.
  function name(card) {
    setCards(cards.map((other) => (other.position === naming ? { ...other, card, sure: true } : other)));
    setNaming(cards.find((other) => other.position > naming && !other.sure)?.position ?? null);
  }
  async function teach() {
    const body = { name: deckName, game: deck.game, photo: photo.id, cards: cards.map(({ card }) => card) };
    if (await attempt(post("/ui/decks/teach", body))) await onTaught(named.length);
  }

  const footer = html`<${Button} kind="primary" icon="check" disabled=${!named.length} onClick=${teach}>
    ${ngettext("Teach {count} card", "Teach these {count} cards", named.length)}<//>`;
  return html`<${Dialog} wide firm title=${_("Are these the right names?")} onClose=${onClose} footer=${footer}>
    <${ReadPhoto} photo=${photo} cards=${cards} onCard=${({ position }) => setNaming(position)} />
    ${twice.length > 0 && html`<${Note} kind="warning">
      ${_("Named more than once: {cards}", { cards: twice.map(cardName).join(", ") })}<//>`}
    <div class="guess-list">${cards.map((card) => html`<${Guess} photo=${photo} card=${card}
      position=${card.position} onClick=${() => setNaming(card.position)} />`)}</div>
    <${Field} label=${_("Teach them to the deck")} maxlength="60" value=${deckName}
      onInput=${({ target }) => setDeckName(target.value)} />
  <//>
  ${naming !== null && html`<${Dialog} wide title=${_("Card {number} of {count}: which is it?",
    { number: naming + 1, count: cards.length })}
    onClose=${() => setNaming(null)} footer=${html`<${Button} onClick=${() => name(null)}>
      ${_("Leave it out")}<//>`}>
    <div class="guesses"><${CloseUp} photo=${photo} quad=${cards[naming].quad} /></div>
    <${Picker} pack=${pack.map(({ card }) => card)} held=${[cards[naming].card]} onPick=${name} />
  <//>`}`;
}
