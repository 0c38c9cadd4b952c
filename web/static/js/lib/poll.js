// Small things that a screen asks for every few seconds, without holding a connection open.
import { get, pause } from "./api.js";
import { useEffect, useRef, useState } from "./view.js";

const EVERY = 1500;
const PATIENCE = 10_000;

export const whenVisible = () =>
  new Promise((resume) =>
    document.hidden ? document.addEventListener("visibilitychange", resume, { once: true }) : resume(),
  );

/** [the latest answer, a function that takes a newer one, the refusal if the last try failed]. */
export function usePolled(url) {
  const [{ answer, refusal }, setState] = useState({});
  const taken = useRef(0);
  const take = (newer) => {
    taken.current += 1;
    setState({ answer: newer });
  };
  useEffect(() => {
    let over = false;
    (async () => {
      while (!over) {
        const before = taken.current;
        const request = new AbortController();
        const timeout = setTimeout(() => request.abort(), PATIENCE);
        const found = await get(url, request.signal).then((next) => ({ answer: next }), (error) => ({ refusal: error }));
        clearTimeout(timeout);
        // What was taken while this was on its way is newer.
        if (!over && before === taken.current)
          setState((old) => (found.answer && JSON.stringify(found) === JSON.stringify(old) ? old
            : { answer: old.answer, ...found }));
        await pause(EVERY);
        await whenVisible();
      }
    })();
    return () => (over = true);
  }, [url]);
  return [answer, take, refusal];
}
