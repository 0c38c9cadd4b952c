// What the table has decided about a round, each with a way to take it back.
import { described } from "../lib/games.js";
import { _, list, number } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";
import { cardName } from "../parts/card.js";
import { Button } from "../parts/controls.js";
import { groupsOf, scoreOf, Spread } from "./spread.js";

/** A wild may be written with what it stands for: J=6e. */
const nameOf = (value) => cardName(String(value).split("=").at(-1));

function said({ kind, player: name, value, onto }, draft) {
  const facts = { name, onto, card: nameOf(value) };
  switch (kind) {
    case "closer": return `${name}: ${described(draft).labels.closed}`;
    case "declared": return [name, described(draft).outcomes[value].label].filter(Boolean).join(": ");
    case "melds": return _("The melds of {name} are as they were laid", facts);
    case "wilds": return _("A wild of {name} stands for the {card}", facts);
    case "struck": return _("{name} did not lay off the {card}", facts);
    case "laid_off":
      return name === onto ? _("The {card} is {name}'s own", facts) : _("{name} laid off the {card} onto {onto}", facts);
    default: return _("The play that scores {points}", {
      points: list(Object.entries(value.points).map(([player, points]) => `${player} ${number(points)}`)) });
  }
}

export const FactList = ({ draft, facts, actions }) =>
  html`<ul class="fact-list" aria-live="polite">${facts.map((fact) =>
    html`<li key=${fact.id} class=${classes("row", fact.impossible && "impossible")}>
      <p><span>${said(fact, draft)}</span>
        ${fact.impossible && html`<small>${_("No longer possible.")} ${fact.impossible}</small>`}</p>
      <${Button} icon="undo" label=${`${_("Take it back")}: ${said(fact, draft)}`}
        onClick=${() => actions.send("take-back", { id: fact.id })}>${_("Take it back")}<//>
      ${fact.kind === "melds" && !fact.impossible && html`<${Spread}
        groups=${groupsOf({ melds: scoreOf(draft, fact.player)?.melds })} />`}
    </li>`)}</ul>`;

export function Facts({ draft, actions }) {
  // Who closed is shown, and taken back, beside their name.
  const facts = draft.facts.filter(({ kind, impossible }) => kind !== "closer" || impossible);
  if (!facts.length) return null;
  return html`<section class="panel stack tight facts" aria-labelledby="facts-title">
    <h2 id="facts-title">${_("What the table decided")}</h2><${FactList} ...${{ draft, facts, actions }} />
  </section>`;
}
