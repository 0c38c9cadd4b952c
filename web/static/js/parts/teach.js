// Teaching a deck from a photo: check the names that the model guessed, then confirm.
import { attempt, form, post } from "../lib/api.js";
import { described } from "../lib/games.js";
import { _, ngettext } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Card, cardName } from "./card.js";
import { Button, Field, Note } from "./controls.js";
import { ask, Dialog } from "./dialog.js";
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

/**
 * [look, dialog]. `look(deck, file)` reads a photo for the deck {name, game}, and the dialog asks about each photo
 * in turn. `onTaught(deck, count)` is given the deck as it then is.
 */
export function useTeaching(onTaught) {
  const [waiting, setWaiting] = useState([]);
  const [first] = waiting;
  async function look(deck, file) {
    const seen = await attempt(post("/ui/decks/look", form({ photo: file, game: deck.game, name: deck.name })));
    if (seen) setWaiting((all) => (all.some((each) => each.seen.photo.id === seen.photo.id) ? all : [...all, { deck, seen }]));
  }
  const skip = () => setWaiting((all) => all.filter((each) => each !== first));
  async function taught(deck, count) {
    await onTaught(deck, count);
    // The dialog lets the deck be given another name, which holds for the photos behind it too.
    setWaiting((all) => all.filter((each) => each !== first)
      .map((each) => (each.deck.name === first.deck.name ? { ...each, deck } : each)));
  }
  return [look, first && html`<${Names} key=${first.seen.photo.id} ...${first} onTaught=${taught} onClose=${skip} />`];
}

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
    const taught = await attempt(post("/ui/decks/teach", body));
    if (taught) await onTaught(taught, named.length);
  }
  async function close() {
    const untouched = cards.every(({ card, sure }, at) => card === seen.cards[at].card && sure === seen.cards[at].sure);
    const lost = _("The names that you gave these cards are lost, and nothing is taught.");
    if (untouched || (await ask(_("Throw these names away?"), [lost], _("Throw away")))) onClose();
  }

  const footer = html`<${Button} kind="primary" icon="check" disabled=${!named.length} onClick=${teach}>
    ${ngettext("Teach {count} card", "Teach these {count} cards", named.length)}<//>`;
  return html`<${Dialog} wide firm title=${_("Are these the right names?")} onClose=${close} footer=${footer}>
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
