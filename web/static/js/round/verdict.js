// What the referee makes of a draft: its ruling, or the question that stands in the way of one.
import { _ } from "../lib/i18n.js";
import { html, useEffect, useRef } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Choice, Note } from "../parts/controls.js";
import { Facts } from "./facts.js";
import { Ruling } from "./ruling.js";

function WhoLaidOff({ problem, actions }) {
  const { card, onto, candidates } = problem;
  const answer = (by) => actions.send("laid-by", { card, onto, by });
  const options = candidates.map((name) => [name, name === onto ? _("It is {name}'s own card", { name }) : name]);
  const question = _("Who laid off the {card}?", { card: cardName(card) });
  const box = useRef();
  useEffect(() => void box.current.scrollIntoView({ block: "nearest" }), [card, onto]);
  return html`<section class="felt panel stack question" ref=${box}>
    <div class="row"><${Card} card=${card} /><h2 class="grow" aria-live="polite">${question}</h2></div>
    <${Choice} kind="chips" label=${question} options=${options} onChoose=${answer} />
  </section>`;
}

function Judgement({ draft, actions, open, seatOf }) {
  const { ruling, problem } = draft;
  if (problem?.code === "who_laid_off") return html`<${WhoLaidOff} problem=${problem} actions=${actions} />`;
  if (!ruling) {
    if (!problem || draft.missing.length || draft.seating?.merged) return null;
    return html`<section class="panel stack question"><${Note} kind="warning">${problem.text}<//>
      ${problem.code === "closer_missing" && html`<${Choice} kind="chips" label=${_("Who closed?")}
        options=${draft.hands.map(({ name }) => [name, name])}
        onChoose=${(player) => actions.send("closer", { player })} />`}
      </section>`;
  }
  if (ruling.outcome === "points") return null;
  const dispute = {
    pin: (name) => open({ pins: name }),
    wild: (meld, placed) => open({ wild: { meld, placed } }),
    strike: (player, layoff) => actions.send("pins", { player, pins: { struck: layoff.strike ?? [layoff.card] } }),
    choose: (choice) => actions.send("switch", { choice }),
    adopt: ({ player, pins }) => actions.send("pins", { player, pins: { melds: pins.melds } }),
  };
  return html`<${Ruling} ruling=${ruling} seatOf=${seatOf} dispute=${dispute} />`;
}

export function Verdict(props) {
  const { kind, notes } = props.draft;
  // An edit's notes are its consequences, and sit on the button that saves it.
  const shown = kind === "edit" ? [] : notes;
  return html`${shown.length > 0 && html`<div class="remarks"><${Note} kind="warning">${shown.map((text) =>
    html`<p>${text}</p>`)}<//></div>`}
    <${Judgement} ...${props} /><${Facts} ...${props} />`;
}
