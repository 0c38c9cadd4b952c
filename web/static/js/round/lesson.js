// A game of sums as a lesson: the player adds up their hand first, and then Tanteo shows its working.
import { _, number } from "../lib/i18n.js";
import { classes, html, submitted } from "../lib/view.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { workingOf } from "./ruling.js";

export function YouAddIt({ hand, score, actions }) {
  const answer = (total) => actions.send("sum", { player: hand.name, total });
  if (!hand.settled) return null;
  if (score?.hidden)
    return html`<form class="row you-add" onSubmit=${submitted(({ total }) => answer(total))}>
      <input name="total" inputmode="numeric" pattern=" *[0-9]{1,4} *" required autocomplete="off"
        aria-label=${_("{name}, what do your cards add up to?", hand)} placeholder=${_("Your total")} />
      <${Button} type="submit" kind="primary">${_("Is it right?")}<//>
      <${Button} kind="quiet" onClick=${() => answer(null)}>${_("Show me")}<//>
    </form>`;
  const { right } = hand;
  if (right === null) return null;
  return html`<p class=${classes("marked", right && "right")} role="status">${right
    ? _("Yes, {total}! Well done, {name}.", { name: hand.name, total: hand.answer })
    : _("Not quite {answer}. Count it up with me.", { answer: number(hand.answer) })}</p>`;
}

export function LearnersDialog({ draft, actions, open }) {
  const close = () => open(null);
  return html`<${Dialog} title=${_("You add it first")} onClose=${close}
    footer=${html`<${Button} kind="primary" onClick=${close}>${_("Done")}<//>`}>
    <p>${_("Who is learning to add? Their total stays hidden until they have had a go. A wrong answer never changes the score.")}</p>
    <div class="chips" role="group" aria-label=${_("You add it first")}>${draft.hands.map(({ name }) => {
      const learning = draft.learners.includes(name);
      return html`<button type="button" aria-pressed=${learning}
        onClick=${() => actions.send("learner", { player: name, learning: !learning })}>${name}</button>`;
    })}</div>
  <//>`;
}

export function Working({ draft, seatOf }) {
  const told = (draft.ruling?.players ?? draft.provisional).filter((score) => workingOf(score).length);
  if (!told.length) return null;
  return html`<section class="panel stack tight workings"><h2>${_("The working")}</h2>
    ${told.map((score) => html`<p class="seat-${seatOf(score.name) % 8}">
      <b>${score.name}.</b> ${workingOf(score).join(" ")}</p>`)}
  </section>`;
}
