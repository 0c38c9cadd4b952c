// A meld and the card that wants to join it, and the referee's answer. Cards are {id, card, sure, …}.
import { post, Refusal } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { useEffect, useState } from "../lib/view.js";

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

/** {ok, reasons} or {problem} for the question as it is now, and null until it is whole, sure and answered. */
export function useAnswer(draft, question) {
  const [answer, setAnswer] = useState(null);
  const [meld, card] = [meldOf(question).map((each) => each.card), cardOf(question)?.card];
  const ready = card && meld.length >= SHORTEST_MELD && question.cards.every(({ sure }) => sure);
  const key = ready ? JSON.stringify([draft.id, draft.rules, meld, card]) : null;
  useEffect(() => {
    if (!key) return undefined;
    let wanted = true;
    post(`/ui/drafts/${draft.id}/layoff`, { meld, card }).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      const noMeld = error.body.code === "not_a_meld";
      return { problem: noMeld ? _("Those cards are not a meld under these rules. Tap one to mend it.") : error.message };
    }).then((arrived) => wanted && setAnswer({ ...arrived, key }));
    return () => (wanted = false);
  }, [key, question]);
  return key && answer?.key === key ? answer : null;
}
