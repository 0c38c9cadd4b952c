// What the referee makes of a draft: its ruling, or the question that stands in the way of one.
import { _ } from "../lib/i18n.js";
import { html, useEffect, useRef } from "../lib/view.js";
import { Card, cardName } from "../parts/card.js";
import { Button, Choice, Note } from "../parts/controls.js";
import { repin } from "./pins.js";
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

/** Each pin and strike in force, with a way back from it. */
function Corrections({ draft, actions }) {
  return draft.hands.filter(({ pins }) => pins).map(({ name, pins }) => html`<div class="row">
    ${pins.struck?.map((card, index) => html`<${Button} icon="undo"
      onClick=${() => repin(draft, actions, name, { struck: pins.struck.filter((_card, other) => other !==
        index) })}>
      ${_("{name} did lay off the {card}", { name, card: cardName(card) })}<//>`)}
    ${(pins.melds || pins.wilds?.length > 0) &&
      html`<${Button} icon="undo" onClick=${() => actions.send("pins", { player: name, pins: null })}>
      ${_("Use the best play for {name}", { name })}<//>`}
  </div>`);
}

function Judgement({ draft, actions, open, seatOf }) {
  const { ruling, problem } = draft;
  const corrections = html`<${Corrections} draft=${draft} actions=${actions} />`;
  if (problem?.code === "who_laid_off") return html`<${WhoLaidOff} problem=${problem} actions=${actions} />`;
  if (!ruling) {
    if (!problem || draft.missing.length) return null;
    return html`<section class="panel stack question"><${Note} kind="warning">${problem.text}<//>
      ${problem.code === "closer_missing" && html`<${Choice} kind="chips" label=${_("Who closed?")}
        options=${draft.hands.map(({ name }) => [name, name])}
        onChoose=${(player) => actions.send("closer", { player })} />`}
      ${corrections}</section>`;
  }
  if (ruling.outcome === "points") return null;
  const dispute = {
    pin: (name) => open({ pins: name }),
    wild: (meld, placed) => open({ wild: { meld, placed } }),
    strike: (name, layoff) => repin(draft, actions, name, { struck: layoff.strike }),
    choose: (index) => actions.send("switch", { index }),
    adopt: ({ player, pins }) => repin(draft, actions, player, pins),
  };
  return html`<${Ruling} ruling=${ruling} seatOf=${seatOf} dispute=${dispute}>${corrections}<//>`;
}

export function Verdict(props) {
  const { kind, notes } = props.draft;
  // An edit's notes are its consequences, and sit on the button that saves it.
  const shown = kind === "edit" ? [] : notes;
  return html`${shown.length > 0 && html`<div class="remarks"><${Note} kind="warning">${shown.map((text) =>
    html`<p>${text}</p>`)}<//></div>`}
    <${Judgement} ...${props} />`;
}
