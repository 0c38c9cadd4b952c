// What the table has decided about a round, each with a way to take it back.
import { _ } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";
import { Button } from "../parts/controls.js";
import { groupsOf, scoreOf, Spread } from "./spread.js";

export const FactList = ({ draft, facts, actions }) =>
  html`<ul class="fact-list" aria-live="polite">${facts.map((fact) =>
    html`<li key=${fact.id} class=${classes("row", fact.impossible && "impossible")}>
      <p><span>${fact.text}</span>
        ${fact.impossible && html`<small>${_("No longer possible.")} ${fact.impossible}</small>`}</p>
      <${Button} icon="undo" label=${`${_("Take it back")}: ${fact.text}`}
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
