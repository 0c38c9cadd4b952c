// A meld and the card that wants to join it, and the referee's answer. Cards are {id, card, sure, …}.
import { post, Refusal } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { html, useEffect, useState } from "../lib/view.js";
import { Icon, Note } from "../parts/controls.js";

export const SHORTEST_MELD = 3;

/** `asked` is the id of the card, among `cards`; the others are the meld, in the order laid. */
export const NO_QUESTION = { cards: [], asked: null, photo: null };

export const meldOf = ({ cards, asked }) => cards.filter(({ id }) => id !== asked);

export const cardOf = ({ cards, asked }) => cards.find(({ id }) => id === asked);

export const without = (question, id) => ({ ...question, cards: question.cards.filter((card) => card.id !== id) });

/** What a person has named is sure. */
export const named = (question, id, card) =>
  ({ ...question, cards: question.cards.map((each) => (each.id === id ? { ...each, card, sure: true } : each)) });

export const confirmed = (question) => ({ ...question, cards: question.cards.map((each) => ({ ...each, sure: true })) });

let picked = 0;

/** With one more card in the meld, or with another in the place of the one asked about. */
export function added(question, card, isAsked) {
  const id = `picked ${(picked += 1)}`;
  const { cards } = isAsked ? without(question, question.asked) : question;
  return { ...question, cards: [...cards, { id, card, sure: true }], asked: isAsked ? id : question.asked };
}

/** {ok, reasons} or {problem} for the `asked` fields as they are now, and null until they are answered. */
export function useAnswer(draft, asked) {
  const [answer, setAnswer] = useState(null);
  const key = asked && JSON.stringify([draft.id, draft.version, draft.rules, asked]);
  useEffect(() => {
    if (!key) return undefined;
    let wanted = true;
    post(`/ui/drafts/${draft.id}/layoff`, asked).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      const noMeld = error.body.code === "not_a_meld";
      return { problem: noMeld ? _("Those cards are not a meld under these rules. Tap one to mend it.") : error.message };
    }).then((arrived) => wanted && setAnswer({ ...arrived, key }));
    return () => (wanted = false);
  }, [key]);
  return key && answer?.key === key ? answer : null;
}

/** What to ask the referee, or null until the question is whole and sure. */
export function fieldsOf(question) {
  const [meld, card] = [meldOf(question).map((each) => each.card), cardOf(question)?.card];
  return card && meld.length >= SHORTEST_MELD && question.cards.every(({ sure }) => sure) ? { meld, card } : null;
}

export function Answer({ answer }) {
  if (answer.problem) return html`<${Note} kind="warning">${answer.problem}<//>`;
  const [headline, ...reasons] = answer.reasons;
  return html`<div class="layoff-answer ${answer.ok ? "yes" : "no"}"><${Icon} name=${answer.ok ? "check" : "close"} />
    <div><h3>${headline.text}</h3>${reasons.map(({ text }) => html`<p>${text}</p>`)}</div></div>`;
}
