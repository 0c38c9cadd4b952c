// Changes to a draft (a round being entered), sent one after another in the order they were made.
import { form, post, Refusal } from "./api.js";
import { shrink } from "./pictures.js";
import { complain } from "./toast.js";
import { useMemo } from "./view.js";

const TYPING_PAUSE = 250;

/** `accept(draft)` is given each new state of the draft. */
export function useDraftActions(draft, accept) {
  const own = useMemo(() => ({ queue: Promise.resolve(), typing: new Map(), refusals: 0, photos: 0, draft }), [draft.id]);
  if (draft.version >= own.draft.version) own.draft = draft;
  const url = `/ui/drafts/${draft.id}`;

  function take(arrived) {
    if (arrived.id !== own.draft.id || arrived.version < own.draft.version) return;
    own.draft = arrived;
    accept(arrived);
  }

  /** Gives the server's answer, or undefined once the refusal has been shown. */
  function send(action, body) {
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

  /** Send a field's value once the typing pauses. */
  function type(field, action, body) {
    clearTimeout(own.typing.get(field)?.timer);
    const go = () => {
      clearTimeout(own.typing.get(field).timer);
      own.typing.delete(field);
      send(action, body);
    };
    own.typing.set(field, { go, timer: setTimeout(go, TYPING_PAUSE) });
  }

  /**
   * Send whatever is waiting, and give the draft as it then stands. Gives undefined if any of it was
   * refused, or if a photo is still being read: nobody has seen those cards yet.
   */
  async function settle() {
    if (own.photos) return undefined;
    const before = own.refusals;
    for (const { go } of [...own.typing.values()]) go();
    await own.queue;
    return own.refusals === before ? own.draft : undefined;
  }

  function sendPhoto(file, player) {
    own.photos += 1;
    return send("photo", shrink(file).then((photo) => form({ photo, player }))).finally(() => (own.photos -= 1));
  }

  return { url, send, sendPhoto, type, settle, take };
}

export const handOf = (draft, name) => draft.hands.find((hand) => hand.name === name);

export const names = (cards) => cards.map(({ card }) => card);
