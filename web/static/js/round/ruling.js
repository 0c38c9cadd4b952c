// A ruling, drawn as the table ends. With `dispute` it can be disputed; without, it is a record.
import { _, ngettext, signed } from "../lib/i18n.js";
import { classes, html, useState } from "../lib/view.js";
import { Card, cardName, CardTag } from "../parts/card.js";
import { Button, Icon, Note } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Avatar } from "./hand.js";
import { Dice } from "./target.js";

const ALTERNATIVES_SHOWN = 2;

const isWild = ({ card, stands_for: meant }) => Boolean(meant) && meant !== card;

function MeldCard({ placed, seatOf, onWild }) {
  const wild = isWild(placed);
  const face = html`<${Card} card=${placed.card} silent=${wild} />
    ${wild && html`<span class="meant"><${CardTag} card=${placed.stands_for} /></span>`}
    ${placed.order && html`<span class="badge" aria-hidden="true">${placed.order}</span>`}`;
  const look = classes("placed", placed.order && `laid-off seat-${seatOf(placed.by) % 8}`);
  const label = wild ? _("{wild} as the {card}", { wild: cardName(placed.card),
    card: cardName(placed.stands_for) }) : undefined;
  if (wild && onWild) return html`<button type="button" class="card-button ${look}" aria-label=${label}
    onClick=${() => onWild(placed)}>${face}</button>`;
  return html`<span class=${look} role=${wild ? "img" : undefined} aria-label=${label}>${face}</span>`;
}

export const Meld = ({ meld, ...rest }) =>
  html`<div class="meld" role="group" aria-label=${meld.kind === "run" ? _("Run") : _("Group")}>
    ${meld.cards.map((placed) => html`<${MeldCard} placed=${placed} ...${rest} />`)}
  </div>`;

function LayOff({ layoff, by, onStrike }) {
  const facts = { card: cardName(layoff.card), name: layoff.onto, by };
  return html`<li class="layoff">
    <span class="badge">${layoff.order}</span>
    <span class="grow">${_("Lays off the {card} onto {name}", facts)}</span>
    ${onStrike && html`<${Button} kind="quiet" label=${_("Strike: {by} did not lay off the {card}", facts)}
      onClick=${() => onStrike(layoff)}>${_("Strike")}<//>`}
  </li>`;
}

const Valued = ({ card, value }) => html`<span class="valued"><${Card} card=${card} /><b>${value}</b></span>`;

function Seat({ ruling, player, seatOf, dispute, onWhy }) {
  const { name } = player;
  const melds = (ruling.table ?? []).filter((meld) => meld.owner === name);
  const loose = player.loose_cards ?? [];
  const counted = player.counted ?? [];
  const pinnable = dispute && player.given === "cards" && Boolean(player.melds);
  return html`<li class="ruled seat-${seatOf(name) % 8}" data-player=${name}>
    <div class="ruled-head">
      <h3><${Avatar} name=${name} /><span>${name}</span></h3>
      ${player.pinned && html`<span class="tag"><${Icon} name="pin" />${_("as laid")}</span>`}
      ${pinnable && html`<${Button} icon="pin" kind="quiet"
        label=${_("Set the melds of {name} as they were laid", player)} onClick=${() => dispute.pin(name)} />`}
      ${player.points != null && html`<strong class="scored">${signed(player.points)}</strong>`}
    </div>
    ${melds.length + loose.length + counted.length > 0 && html`<div class="spread">
      ${melds.map((meld) => html`<${Meld} meld=${meld} seatOf=${seatOf}
        onWild=${dispute && ((placed) => dispute.wild(meld, placed))} />`)}
      ${loose.length > 0 && html`<div class="cards loose" role="group" aria-label=${_("Loose cards")}>
        ${loose.map((one) => html`<button type="button" class="card-button valued" onClick=${() => onWhy(one)}
          aria-label=${_("{card}, loose, scores {value}. Why?", { card: cardName(one.card),
            value: one.value })}>
          <${Card} card=${one.card} silent /><b>${one.value}</b></button>`)}
      </div>`}
      ${counted.length > 0 && html`<div class="cards">${counted.map((one) => html`<${Valued} ...${one} />`)}</div>`}
    </div>`}
    ${player.layoffs?.length > 0 && html`<ol>${player.layoffs.map((layoff) =>
      html`<${LayOff} layoff=${layoff} by=${name}
        onStrike=${dispute && (() => dispute.strike(name, layoff))} />`)}</ol>`}
  </li>`;
}

function Why({ loose, ruling, seatOf, onClose }) {
  const meldOf = (reason) => ruling.table.find(({ id }) => id === reason.meld_id);
  return html`<${Dialog} title=${_("Why can't I lay this off?")} onClose=${onClose}>
    <div class="row"><${Card} card=${loose.card} silent />
      <p class="grow">${_("The {card} stays loose and scores {value}.", { card: cardName(loose.card),
        value: loose.value })}</p></div>
    <ul class="stack">${loose.why.map((reason) => html`<li class="reason">
      ${meldOf(reason) &&
        html`<${Meld} meld=${meldOf(reason)} seatOf=${seatOf} />`}<p>${reason.text}</p></li>`)}</ul>
  <//>`;
}

/** A crowded table can have dozens. They come nearest first, so the rest are folded away. */
function Alternatives({ alternatives = [], onChoose }) {
  const offers = alternatives.map(({ text, choice }) => html`<${Note} kind=${onChoose ? "warning" : "info"}>
    <div class="row offer"><p>${text}</p>
    ${onChoose && html`<${Button} icon="swap" onClick=${() => onChoose(choice)}>${_("Switch")}<//>`}</div><//>`);
  const folded = offers.splice(ALTERNATIVES_SHOWN);
  return html`${offers}${folded.length > 0 && html`<details>
    <summary>${ngettext("{count} more equal choice", "{count} more equal choices", folded.length)}</summary>
    <div class="stack">${folded}</div></details>`}`;
}

/** `dispute` is {pin, wild, strike, choose, adopt}, the ways to correct the ruling. */
export function Ruling({ ruling, seatOf, dispute }) {
  const [asked, setAsked] = useState(null);
  const [headline, ...remarks] = ruling.reasons;
  const anyLoose = ruling.players.some((player) => player.loose_cards?.length);
  const shown = ruling.players.filter((player) => player.given !== "nothing" || player.points);
  return html`<section class="ruling felt panel stack" aria-label=${_("The ruling")} data-outcome=${ruling.outcome}>
    <div class="row verdict">
      <h2 class="grow" aria-live="polite">${headline?.text}</h2>
      ${ruling.target && html`<${Dice} target=${ruling.target} />`}
    </div>
    ${remarks.map(({ text }) => html`<${Note}>${text}<//>`)}
    <${Alternatives} alternatives=${ruling.alternatives} onChoose=${dispute?.choose} />
    ${dispute && ruling.proposals?.map((proposal) => html`<${Note} kind="warning"><p>${proposal.text}</p>
      <${Button} icon="pin" onClick=${() => dispute.adopt(proposal)}>${_("Score it as it lies")}<//><//>`)}
    ${ruling.best_play && html`<${Note}>${ruling.best_play.text}<//>`}
    <ul>${shown.map((player) =>
      html`<${Seat} key=${player.name} ...${{ ruling, player, seatOf, dispute }} onWhy=${setAsked} />`)}</ul>
    ${anyLoose && html`<p class="muted footnote"><${Icon} name="ask" />
      ${_("Tap a loose card to ask why it cannot be laid off.")}</p>`}
    ${ruling.decided_by?.map(({ text }) => html`<p class="muted footnote"><${Icon} name="scales" />${text}</p>`)}
  </section>
  ${asked && html`<${Why} loose=${asked} ruling=${ruling} seatOf=${seatOf} onClose=${() => setAsked(null)} />`}`;
}
