// One player's line in a round: their cards and what they score, or the ways to give them.
import { playersOf } from "../lib/draft.js";
import { described } from "../lib/games.js";
import { _, number } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";
import { Card } from "../parts/card.js";
import { Button, FileButton, Icon, Note, PhotoButtons } from "../parts/controls.js";
import { YouAddIt } from "./lesson.js";
import { draggable, LikelyMove, useDropOn } from "./moving.js";
import { Points } from "./points.js";
import { failed, Player, Score, WhyItFailed } from "./ruling.js";
import { scoreOf, Spread } from "./spread.js";

/** Once the round has its closer, the others' buttons go to their menus. */
function CloserButton({ draft, hand, actions }) {
  const closed = draft.closer === hand.name;
  if (!closed && (draft.closer || draft.special)) return null;
  const toggle = () => actions.send("closer", { player: closed && !draft.closer_proposed ? null : hand.name });
  const { closed: words, did_close: question } = described(draft).labels;
  const outcome = draft.special ?? (draft.ruling && failed(draft.ruling) && draft.ruling.outcome);
  const how = outcome ? described(draft).outcomes[outcome].label : words;
  return html`<button type="button" class="closer" aria-pressed=${closed} onClick=${toggle}
    aria-label="${words}: ${hand.name}"><span>${closed ? how : question}</span></button>`;
}

/** A way out that the server offers in one tap. One that renames a card shows both names. */
export function Offer({ offer: { label, action, body }, draft, actions }) {
  const read = action === "change" && draft.hands.flatMap(({ cards }) => cards).find(({ id }) => id === body.id);
  return html`<${Button} kind="offered" onClick=${() => actions.send(action, body)}>
    ${read && html`<span class="renamed" aria-hidden="true"><${Card} card=${read.card} />→<${Card} card=${body.card} /></span>`}
    ${label}<//>`;
}

/** Not while the player is to add the hand up first, since the answer would give the total away. */
export function AskButton({ draft, hand, ask }) {
  if (hand.cards.length < draft.hand_size || scoreOf(draft, hand.name)?.hidden) return null;
  return html`<${Button} icon="ask" onClick=${() => ask({ player: hand.name })}>
    ${described(draft).labels.hand_question}<//>`;
}

/** Ways to end a round that need no cards: a player's, or with no `player` the table's. */
export function Declarations({ draft, player, actions, onDone }) {
  const { outcomes } = described(draft);
  const declare = async (special) => (await actions.send("special", { special, player })) && onDone?.();
  const icon = (outcome) => (outcomes[outcome].failed ? "warning" : player ? "crown" : "cards");
  return Object.entries(draft.declarable).filter(([outcome]) => outcomes[outcome].has_closer === Boolean(player))
    .map(([outcome, label]) => html`<${Button} icon=${icon(outcome)} onClick=${() => declare(outcome)}>${label}<//>`);
}

/** What a closer who shows no cards most often scores. */
function Closing({ draft, hand, actions }) {
  const best = draft.kind === "referee" ? null : draft.best_for_closer;
  if (hand.points !== null) return null;
  return html`<div class="row closing">
    ${best !== null && html`<${Button} kind="best" onClick=${() => actions.type(hand.name, best)}>${number(best)}<//>`}
    <${Declarations} draft=${draft} player=${hand.name} actions=${actions} /></div>`;
}

function Ways({ draft, hand, actions, open, own, way }) {
  const onFile = (file) => actions.sendPhoto(file, hand.name);
  const label = _("Photo of the hand of {name}", hand);
  let photo = html`<${FileButton} icon="camera" capture label=${label} onFile=${onFile} />`;
  if (own) photo = html`<${PhotoButtons} kind="primary large" onFile=${onFile} children=${_("Photograph my hand")} />`;
  else if (way.shoot) photo = html`<${Button} icon="camera" label=${label} onClick=${() => way.shoot(hand.name)} />`;
  return html`<div class="hand-ways">${photo}
    <${Button} icon="cards" label=${_("Pick the cards of {name}", hand)} onClick=${() => open({ picker: hand.name })} />
    ${draft.kind !== "referee" && html`<${Points} hand=${hand} actions=${actions} />`}
  </div>`;
}

/** A short hand is either missing cards, or only the ones left after laying down. */
function Short({ draft, hand, actions, open }) {
  if (hand.done && !hand.loose) return null;
  if (hand.cards.length >= draft.hand_size) return null;
  return html`<button type="button" class="card-slot" onClick=${() => open({ picker: hand.name })}
      aria-label=${_("Add a card for {name}", hand)}><${Icon} name="plus" /></button>
    ${described(draft).has_melds && html`<${Button} kind="only-loose" icon=${hand.loose && "check"}
      aria-pressed=${hand.loose} label="${_("Only the loose cards")}: ${hand.name}"
      onClick=${() => actions.send("loose", { player: hand.name, loose: !hand.loose })}>${_("Only the loose cards")}<//>`}`;
}

function figures(draft, hand, unsent) {
  const score = scoreOf(draft, hand.name);
  const result = !unsent && draft.result?.find(({ name }) => name === hand.name);
  const points = unsent ? unsent.points : score?.points ?? hand.points;
  const total = result ? result.total : hand.total !== null && points !== null ? hand.total + points : null;
  const provisional = !draft.ruling && score?.given === "cards" && described(draft).has_melds && hand.name !== draft.closer;
  return { points, total, over: result?.over, hidden: score?.hidden, provisional };
}

/** `groups` are the player's cards as `laidOut` gives them. `own` is for the player's own phone, and `typing`
 * for a round of points alone. */
export function Hand({ draft, hand, groups, seatOf, actions, open, ask, called, own, typing, way }) {
  const { name, cards } = hand;
  const [over, dropping] = useDropOn(hand, actions);
  const parts = { draft, hand, actions, open };
  const names = playersOf(draft);
  const score = scoreOf(draft, name);
  const closed = draft.closer === name;
  const shown = figures(draft, hand, actions.unsent.get(name));
  // After a chinchón or a misplay, nobody has anything left to give.
  const excused = hand.points === null && !draft.missing.includes(name) && (draft.special || (draft.ruling && !closed));
  const tap = ({ held }) => held && (() => open({ card: held.id }));
  return html`<li class=${classes("line hand", `seat-${seatOf(name) % 8}`, (called || over) && "called", own && "own",
    typing && "typing", draft.special && closed && "declared", hand.tried && "counting")} data-player=${name} ...${dropping}
    style=${{ "--steps": String(score?.working?.length ?? 0) }}>
    <div class="who">
      <${Player} name=${name} names=${names} ...${cards.length > 0 && draggable({ hand: name })} />
      ${(!typing || draft.special) && html`<${CloserButton} ...${parts} />`}
      ${score?.pinned && html`<span class="as-laid" role="img" aria-label=${_("as laid")} title=${_("as laid")}>
        <${Icon} name="pin" /></span>`}
    </div>
    <div class="given">${groups.length > 0
      ? html`<${Spread} ...${{ groups, names, seatOf, tap }}><${Short} ...${parts} /><//>`
      : !excused && (typing ? html`<${Points} hand=${hand} actions=${actions} />`
        : html`<${Ways} ...${parts} own=${own} way=${way} />`)}</div>
    <${Score} ...${shown} />
    <${Button} icon="more" kind="quiet more" label=${_("More for {name}", hand)} onClick=${() => open({ menu: name })} />
    ${closed && !groups.length && !draft.special && html`<${Closing} ...${parts} />`}
    ${closed && draft.ruling && html`<${WhyItFailed} ruling=${draft.ruling} />`}
    ${hand.offer && html`<div class="row even-swap"><p class="grow">${hand.offer.text}</p>
      <${Offer} offer=${hand.offer} ...${parts} /></div>`}
    <${YouAddIt} ...${parts} score=${score} />
    ${(own || draft.kind === "referee") && !draft.ruling && cards.length >= draft.hand_size &&
      html`<div class="row"><${AskButton} ...${{ draft, hand, ask }} /></div>`}
    ${hand.advice.length > 0 && html`<${Note} kind="warning"><div class="row">
      <p class="grow">${hand.advice.join(" ")}</p>
      ${hand.left_out && html`<${LikelyMove} move=${hand.left_out} actions=${actions} />`}
      ${hand.photos.length > 0 &&
        html`<${Button} onClick=${() => open({ photo: hand.photos[0] })}>${_("See the photo")}<//>`}</div><//>`}
  </li>`;
}
