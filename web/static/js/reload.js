// Loads the page again when it is stale or has arrived in part. A plain script, first in the head, since it
// has to work where the modules never ran.
(() => {
  const RETRY = 1000;
  /** A part that is still missing after so many reloads, with the server answering, will not come. */
  const MOST_RELOADS = 3;
  const reloads = history.state?.reloads ?? 0;
  let incomplete = false;

  async function reloadOnceAnswered() {
    try {
      await fetch(document.querySelector("link[rel=icon]").href, { cache: "no-store" });
    } catch {
      return setTimeout(reloadOnceAnswered, RETRY);
    }
    history.replaceState({ reloads: reloads + 1 }, "");
    location.reload();
  }

  // Back may bring a page out of the browser's memory as it was left, with the score as it was then.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  // A browser drops its requests when the network changes, and does not make them again.
  addEventListener("error", ({ target }) => (incomplete ||= target.matches?.("script, [rel=stylesheet]")), true);
  addEventListener("load", () => {
    if (!incomplete) return reloads && history.replaceState(null, "");
    document.getElementById("incomplete").hidden = false;
    if (reloads < MOST_RELOADS) setTimeout(reloadOnceAnswered, RETRY);
  });
})();
