// The offer to learn a deck that the recogniser has never seen, before the first game with it.
import { GAMES, gameTitle } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Card, cardName } from "./card.js";
import { Note, PhotoButtons } from "./controls.js";
import { useTeaching } from "./teach.js";

/** `known` says that this game has a deck already. `onTaught(name)` is given the deck that was taught. */
export function DeckOffer({ game, known, onTaught }) {
  const [taught, setTaught] = useState(null);
  const [look, dialog] = useTeaching(async (deck) => {
    setTaught(deck);
    await onTaught(deck.name);
  });
  if (!GAMES[game].unseen_deck || (known && !taught)) return null;
  const deck = taught ?? { game, name: _("Our {game} deck", { game: gameTitle(game).replace("!", "") }) };
  const wanted = taught?.missing ?? GAMES[game].cards.map(({ card }) => card);

  if (!wanted.length) return html`<div role="status"><${Note}>${_("Tanteo has learnt your deck, and will play with it.")}<//></div>${dialog}`;
  return html`<section class="deck-offer stack tight">
    <h3>${_("Show Tanteo your cards first?")}</h3>
    <p role="status">${taught ? _("Not taught yet: {cards}", { cards: wanted.map(cardName).join(", ") })
      : _("It has never seen a printed deck of this game. Lay out one card of each kind, not touching, and take a photo. You can also do it later, under Decks.")}</p>
    <div class="cards">${wanted.map((card) => html`<${Card} key=${card} card=${card} />`)}</div>
    <div class="row"><${PhotoButtons} onFile=${(file) => look(deck, file)}>${_("Learn our deck from a photo")}<//></div>
    ${dialog}
  </section>`;
}
