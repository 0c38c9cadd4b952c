// A game's state, kept in step with the server and so with every other screen.
import { attempt, get, pause, post } from "./api.js";
import { useEffect, useMemo, useRef, useState } from "./view.js";

const RETRY = 400;

const whenVisible = () =>
  new Promise((resume) =>
    document.hidden ? document.addEventListener("visibilitychange", resume, { once: true }) : resume(),
  );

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
    document.addEventListener("visibilitychange", restart);
    (async () => {
      let lost = false;
      for (;;) {
        await whenVisible();
        request = new AbortController();
        const timeout = setTimeout(restart, 30_000);
        try {
          const { version, game } = latest.current;
          const since = lost ? "" : `?since=${encodeURIComponent(version)}&has=${game.version}`;
          const arrived = await get(url + since, request.signal);
          lost = false;
          setTrouble(null);
          // The server leaves the game out when it is the one that this screen said it has.
          if (arrived) table.accept({ ...arrived, game: arrived.game ?? game });
          else await pause(RETRY);
        } catch (error) {
          if (request.signal.aborted) continue;
          lost = true;
          setTrouble(error.message);
          await pause(error.status ? 3000 : RETRY);
        } finally {
          clearTimeout(timeout);
        }
      }
    })();
  }, [url]);

  return { ...state, ...table, trouble };
}

/** Go along when someone starts a rematch while this screen is open. */
export function useRematch(rematch, view = "") {
  const before = useRef(rematch);
  useEffect(() => {
    if (rematch && !before.current) location.assign(`/games/${rematch}${view}`);
  }, [rematch]);
}

/** Keep the screen lit, where the browser allows it. */
export function useAwake() {
  useEffect(() => {
    const hold = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => document.removeEventListener("visibilitychange", hold);
  }, []);
}
