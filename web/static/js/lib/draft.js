// Changes to a draft (a round being entered), sent one after another in the order they were made.
import { form, post, Refusal } from "./api.js";
import { shrink } from "./pictures.js";
import { complain } from "./toast.js";
import { useMemo } from "./view.js";

const TYPING_PAUSE = 250;

/** `accept(draft)` is given each new state of the draft. */
export function useDraftActions(draft, accept) {
  const own = useMemo(() => ({ queue: Promise.resolve(), typing: new Map(), refusals: 0, photos: 0, draft }),
    [draft.id]);
  if (draft.version >= own.draft.version) own.draft = draft;
  const url = `/ui/drafts/${draft.id}`;

  function take(arrived) {
    if (arrived.id !== own.draft.id || arrived.version < own.draft.version) return;
    own.draft = arrived;
    accept(arrived);
  }

  /** Gives the server's answer, or undefined once the refusal has been shown. */
  function send(action, body) {
    // Cards given for a hand, or clearing it, replace any points that were typed for it and never arrived.
    if (action === "clear" && !body.player) own.typing.clear();
    else if (["add", "cards", "clear", "special"].includes(action)) own.typing.delete(body.player);
    const sending = own.queue.then(async () => {
      try {
        const answer = await post(`${url}/${action}`, await body);
        if (answer.hands) take(answer);
        return answer;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        own.refusals += 1;
        if (error.body.draft) take(error.body.draft);
        complain(error.message);
        return undefined;
      }
    });
    own.queue = sending.catch(() => {});
    return sending;
  }

  /** Send a field's value once the typing pauses. If that fails it stays unsent, for `settle` to try again. */
  function type(field, action, body) {
    clearTimeout(own.typing.get(field)?.timer);
    const entry = {
      async go() {
        if (entry.sending) return;
        entry.sending = true;
        const sent = await send(action, body);
        entry.sending = false;
        if (sent && own.typing.get(field) === entry) own.typing.delete(field);
      },
      timer: setTimeout(() => own.typing.get(field) === entry && entry.go(), TYPING_PAUSE),
    };
    own.typing.set(field, entry);
  }

  /**
   * Send whatever is waiting, and give the draft as it then stands. Gives undefined if any of it was
   * refused, or if a photo is still being read: nobody has seen those cards yet.
   */
  async function settle() {
    if (own.photos) return undefined;
    const before = own.refusals;
    for (const { go } of own.typing.values()) go();
    await own.queue;
    return own.refusals === before ? own.draft : undefined;
  }

  function sendPhoto(file, player) {
    own.photos += 1;
    if (player) own.typing.delete(player);
    else own.typing.clear();
    return send("photo", shrink(file).then((photo) => form({ photo, player }))).finally(() => (own.photos -= 1));
  }

  return { url, send, sendPhoto, type, settle, take };
}

export const handOf = (draft, name) => draft.hands.find((hand) => hand.name === name);

export const begun = (draft) => Boolean(draft.special) || draft.hands.some((hand) => hand.cards.length ||
  hand.points !== null);

export const names = (cards) => cards.map(({ card }) => card);
