// A player's own cards, each shown once: as melds, lay-offs and loose cards, or counted up from the highest.
import { _, number } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";
import { Card, cardName, CardTag } from "../parts/card.js";
import { Name } from "../parts/name.js";
import { draggable } from "./moving.js";

export const isWild = ({ card, stands_for: meant }) => Boolean(meant) && meant !== card;

/** The places of a meld that gives its `cards` and what each `stands_for` as two lists. */
export const placesOf = ({ cards, stands_for: meant }) =>
  cards.map((card, index) => ({ card, stands_for: meant[index] }));

/** One player's part of a ruling as groups of places. A place is {card}, with what the ruling says of it. */
export function groupsOf({ melds = [], layoffs = [], loose_cards: loose = [], counted = [], working, hidden } = {}) {
  const copies = (places) => places.map((place) => ({ ...place }));
  const bare = (places) => places.map(({ card }) => ({ card }));
  const laidOnto = (onto) => ({ kind: "layoff", onto, places: copies(layoffs.filter((one) => one.onto === onto)) });
  // A hand with an empty working was not added up, as after a misplay.
  const sum = hidden || working?.length === 0 ? bare(counted) : copies(working ?? counted);
  return [
    ...melds.map((meld) => ({ kind: "meld", meld, places: placesOf(meld) })),
    ...[...new Set(layoffs.map(({ onto }) => onto))].map(laidOnto),
    { kind: "loose", places: copies(loose) },
    { kind: "sum", places: sum },
  ].filter(({ places }) => places.length);
}

/** A player's part of the ruling, or else of what the hands score so far. */
export const scoreOf = (draft, name) => (draft.ruling?.players ?? draft.provisional).find((one) => one.name === name);

/**
 * Everyone's groups by name, each place with the card of the draft that fills it (`held`). A lay-off that
 * was photographed in front of someone else goes back to its owner. Cards that no score accounts for come last.
 */
export function laidOut(draft) {
  const left = new Map(draft.hands.map(({ name, cards }) => [name, [...cards]]));
  const lines = new Map(draft.hands.map(({ name }) => [name, groupsOf(scoreOf(draft, name))]));
  function fill(sources) {
    for (const [name, groups] of lines)
      for (const place of groups.flatMap(({ places }) => places))
        for (const cards of sources(name, place).map((source) => left.get(source) ?? [])) {
          const index = place.held ? -1 : cards.findIndex(({ card }) => card === place.card);
          if (index >= 0) [place.held] = cards.splice(index, 1);
        }
  }
  fill((name) => [name]);
  fill((_name, { onto }) => [onto, ...left.keys()]);
  for (const [name, cards] of left)
    if (cards.length) lines.get(name).push({ kind: "plain", places: cards.map((held) => ({ card: held.card, held })) });
  return lines;
}

function labelOf(place, kind) {
  const card = isWild(place)
    ? _("{wild} as the {card}", { wild: cardName(place.card), card: cardName(place.stands_for) }) : cardName(place.card);
  if (place.held?.sure === false) return _("{card}, please check", { card });
  if (kind === "layoff") return _("{card}, laid off onto {name}", { card, name: place.onto });
  if (kind === "loose") return _("{card}, loose, scores {value}. Why?", { card, value: place.value });
  return place.running === undefined ? card : _("{card}, worth {value}, makes {running}", { ...place, card });
}

function Place({ place, kind, step, onTap }) {
  const { card, held, value, running } = place;
  const unsure = held?.sure === false;
  const face = html`<span class="card-face"><${Card} card=${card} silent />
      ${isWild(place) && html`<span class="meant"><${CardTag} card=${place.stands_for} /></span>`}
      ${running !== undefined && String(value) !== card && html`<span class="meant worth">${value}</span>`}
    </span>
    ${value !== undefined && html`<b>${number(running ?? value)}</b>`}
    ${unsure && html`<span class="badge">?</span>`}`;
  const shared = { "aria-label": labelOf(place, kind), style: { "--step": String(step) } };
  if (!onTap) return html`<span class="placed" role="img" ...${shared}>${face}</span>`;
  return html`<button type="button" class=${classes("card-button placed", unsure && "unsure")} ...${shared}
    data-held=${held?.id} ...${held && draggable({ ids: [held.id] })} onClick=${onTap}>${face}</button>`;
}

const groupLabel = ({ kind, meld }) =>
  (kind === "meld" ? (meld.kind === "run" ? _("Run") : _("Group")) : kind === "loose" ? _("Loose cards") : undefined);

/** `tap(place, group)` gives what a tap on that card does, if anything. `names` are the players'. */
export const Spread = ({ groups, names = [], seatOf, tap, children }) =>
  html`<div class="spread" style=${{ "--groups": String(groups.length),
    "--cards": String(groups.flatMap(({ places }) => places).length) }}>${groups.map((group) => html`<div role="group" aria-label=${groupLabel(group)}
    class=${classes("group", group.kind, group.onto && `seat-${seatOf(group.onto) % 8}`)}>
      ${group.places.map((place, step) => html`<${Place} key=${place.held?.id ?? `${step}.`} place=${place}
        kind=${group.kind} step=${step} onTap=${tap?.(place, group)} />`)}
      ${group.onto && html`<span class="onto" aria-hidden="true">→<${Name} name=${group.onto} among=${names} /></span>`}
    </div>`)}${children}</div>`;

/** A meld of the table, with the cards that were laid off onto it in their players' colours. */
export const Meld = ({ meld, seatOf }) =>
  html`<div class="group meld" role="group" aria-label=${groupLabel({ kind: "meld", meld })}>
    ${meld.cards.map((place) => html`<span class=${classes(place.order && `laid-off seat-${seatOf(place.by) % 8}`)}>
      <${Place} place=${place} step=${0} /></span>`)}
  </div>`;
