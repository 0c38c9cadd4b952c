// Changes to a draft (a round being entered), sent one after another in the order they were made.
import { form, pause, post, Refusal } from "./api.js";
import { _ } from "./i18n.js";
import { shortName } from "./names.js";
import { complain } from "./toast.js";
import { useMemo, useState } from "./view.js";

const NAME_LETTERS = 12;
const TYPING_PAUSE = 250;
const RETRY = 1000;
const RECORD_TRIES = 8;
/** A connection that has dropped can hang for minutes without failing. */
const PATIENCE = 20_000;

const unanswered = (error) => error instanceof Refusal && error.status === 0;

/** `accept(draft)` is given each new state of the draft. */
export function useDraftActions(draft, accept) {
  // `unsent` is the typed points that the server has not confirmed, and `made` the versions that this screen made.
  const own = useMemo(() => ({ queue: Promise.resolve(), unsent: new Map(), made: new Set(), refusals: 0, photos: 0,
    draft }), [draft.id, draft.number]);
  const [, redraw] = useState();
  if (draft.version >= own.draft.version) own.draft = draft;
  const url = `/ui/drafts/${draft.id}`;

  function take(arrived) {
    if (arrived.id !== own.draft.id || arrived.version < own.draft.version) return;
    own.draft = arrived;
    accept(arrived);
  }

  /** Run `request` in its turn. Gives the server's answer, or undefined once `refused` has had the refusal. */
  function inTurn(request, refused = (error) => complain(error.message)) {
    const sending = own.queue.then(async () => {
      try {
        const answer = await request();
        if (answer?.hands) {
          own.made.add(answer.version);
          take(answer);
        }
        return answer;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        own.refusals += 1;
        if (error.body.draft) take(error.body.draft);
        refused(error);
        return undefined;
      }
    });
    own.queue = sending.catch(() => {});
    return sending;
  }

  function forgetTyping(player) {
    if (player) own.unsent.delete(player);
    else own.unsent.clear();
    redraw({});
  }

  function send(action, body = {}) {
    // Cards given for a hand, or clearing it, replace any points that were typed for it and never arrived.
    if (["add", "cards", "clear", "play-on"].includes(action)) forgetTyping(body.player);
    return inTurn(() => post(`${url}/${action}`, { number: draft.number, ...body }));
  }

  function sendPhoto(file, player) {
    own.photos += 1;
    forgetTyping(player);
    return inTurn(() => post(`${url}/photo`, form({ photo: file, player })))
      .finally(() => (own.photos -= 1));
  }

  /** Send a player's points once the typing pauses, and again and again until the server answers. */
  function type(player, points) {
    const [entry, body] = [{ points, go }, { number: draft.number, player, points }];
    const current = () => own.unsent.get(player) === entry;
    async function go() {
      if (!current() || entry.sending) return;
      entry.sending = true;
      let again = false;
      await inTurn(() => current() && post(`${url}/points`, body, PATIENCE), (error) => {
        again = entry.stuck = unanswered(error);
        if (!again) complain(`${_("The points typed for {name} were not taken.", { name: player })} ${error.message}`);
      });
      entry.sending = false;
      if (again) setTimeout(go, RETRY);
      else if (current()) own.unsent.delete(player);
      redraw({});
    }
    entry.stuck = own.unsent.get(player)?.stuck;
    own.unsent.set(player, entry);
    setTimeout(go, TYPING_PAUSE);
    redraw({});
  }

  /**
   * Send whatever is waiting, and give the draft as it then stands. Gives undefined, and says why, unless that
   * is what this screen showed together with this screen's own changes.
   */
  async function settle() {
    if (own.photos) return complain(_("A photo is still being read. Check its cards, then record."));
    const refusals = own.refusals;
    for (const { go } of own.unsent.values()) go();
    await own.queue;
    await pause(0);
    if (own.unsent.size) return complain(_("Some points have not reached Tanteo yet, so nothing was recorded."));
    if (own.refusals !== refusals) return undefined;
    for (let version = draft.version + 1; version <= own.draft.version; version++)
      if (!own.made.has(version))
        return complain(_("The round has just changed on another screen. Check it, then record it."));
    return own.draft;
  }

  /** Asking again is safe, and finds out whether a request whose answer was lost went through. */
  function record({ number, version }) {
    async function request(tries) {
      try {
        return await post(`${url}/record`, { number, version }, PATIENCE);
      } catch (error) {
        if (!unanswered(error) || tries === 1) throw error;
        await pause(RETRY);
        return request(tries - 1);
      }
    }
    return inTurn(() => request(RECORD_TRIES), (error) => complain(unanswered(error)
      ? _("No answer, so the round may or may not be in. Tap Record again: it cannot be recorded twice.")
      : error.message));
  }

  /** The draft once every change that is on its way has been answered. */
  const latest = () => own.queue.then(() => own.draft);

  return { url, send, sendPhoto, type, unsent: own.unsent, latest, settle, record, take };
}

export const handOf = (draft, name) => draft.hands.find((hand) => hand.name === name);

export const playersOf = (draft) => draft.hands.map(({ name }) => name);

/** A player's name, short enough for a sentence in the round's foot. */
export const shortly = (name, draft) => shortName(name, playersOf(draft), NAME_LETTERS);

export const begun = (draft) =>
  draft.facts.length > 0 || draft.hands.some((hand) => hand.cards.length || hand.points !== null);

export const names = (cards) => cards.map(({ card }) => card);

/** The cards whose every copy is in hands other than this player's. A game may set no limit on copies. */
export function heldElsewhere(draft, name) {
  if (!draft.copies) return [];
  const held = draft.hands.filter((hand) => hand.name !== name).flatMap((hand) => names(hand.cards));
  return held.filter((card) => held.filter((other) => other === card).length >= (draft.copies[card] ?? 0));
}
