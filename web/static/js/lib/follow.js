// A game's state, kept in step with the server and so with every other screen.
import { attempt, get, pause, post } from "./api.js";
import { whenVisible } from "./poll.js";
import { useEffect, useMemo, useRef, useState } from "./view.js";

const RETRY = 400;

/** A browser has six connections to one server, for all its windows. At most so many may wait for a change. */
const WAITING_WINDOWS = 3;

/** Runs `ask(mayWait)`. Plain http has no locks to count windows by, so there only the focused one waits. */
async function inTurn(ask) {
  if (!navigator.locks) return ask(document.hasFocus());
  for (let place = 0; place < WAITING_WINDOWS; place += 1) {
    let asked;
    await navigator.locks.request(`tanteo.waiting.${place}`, { ifAvailable: true },
      (lock) => lock && (asked = ask(true))).catch(() => {});
    if (asked) return asked;
  }
  return ask(false);
}

/** Answers can overtake each other: never go back to an older game or draft. */
function newest(known, arrived) {
  if (arrived.game.version < known.game.version) return { ...known, version: arrived.version };
  const older = arrived.draft && arrived.draft.id === known.draft?.id &&
    arrived.draft.version < known.draft.version;
  return older ? { ...arrived, draft: known.draft } : arrived;
}

export function useGame(first) {
  const [state, setState] = useState(first);
  const [trouble, setTrouble] = useState(null);
  const [deleted, setDeleted] = useState(false);
  const latest = useRef(first);
  const url = `/ui/games/${first.game.id}`;

  const table = useMemo(() => {
    const accept = (arrived) => setState((latest.current = newest(latest.current, arrived)));
    return {
      accept,
      acceptDraft(draft) {
        if (draft.id === latest.current.draft?.id) accept({ ...latest.current, draft });
      },
      /** Do something to the game. Gives the new state, or undefined if it was refused. */
      async act(action, body = {}) {
        const answer = await attempt(post(`${url}/${action}`, { version: latest.current.game.version, ...body }));
        if (answer?.game.id === first.game.id) accept(answer);
        return answer;
      },
    };
  }, [url]);

  useEffect(() => {
    let request;
    // A phone that slept may be holding a dead connection: start afresh when it wakes.
    const restart = () => request?.abort();
    const following = new AbortController();
    document.addEventListener("visibilitychange", restart, { signal: following.signal });
    if (!navigator.locks) addEventListener("blur", restart, { signal: following.signal });
    (async () => {
      let failures = 0;
      for (;;) {
        await whenVisible();
        if (following.signal.aborted) return;
        request = new AbortController();
        const { signal } = request;
        const timeout = setTimeout(restart, 30_000);
        try {
          const asked = latest.current;
          const { version, game } = asked;
          const arrived = await (failures ? get(url, signal) : inTurn(async (mayWait) =>
            (mayWait || (await get(`${url}/version`, signal)).version !== version) &&
            get(`${url}?since=${encodeURIComponent(version)}&has=${encodeURIComponent(game.stamp)}`, signal)));
          failures = 0;
          setTrouble(null);
          // The server leaves the game out when it is the one that this screen said it has.
          const whole = arrived && { ...arrived, game: arrived.game ?? game };
          if (!whole) await pause(RETRY);
          // An answer that nothing has overtaken is right even if it is older, as from a database that was put back.
          else if (latest.current === asked) setState((latest.current = whole));
          else table.accept(whole);
        } catch (error) {
          if (signal.aborted) continue;
          if (error.body?.code === "no_such_game") return setDeleted(true);
          failures += 1;
          // When the secret changes, the host's waiting request has the old cookie, and its next the new one.
          const mayPass = error.status === 403 && failures === 1;
          if (!mayPass) setTrouble(error.message);
          await pause(error.status && !mayPass ? 3000 : RETRY);
        } finally {
          clearTimeout(timeout);
        }
      }
    })();
    return () => {
      following.abort();
      restart();
    };
  }, [url]);

  return { ...state, ...table, trouble, deleted };
}
