// Phones join the game on the host's screen. With several windows open, that is the one last looked at.
import { post } from "./api.js";
import { screen } from "./view.js";

/** The server notes a page when it is loaded. This is for coming back to one, or to a restarted server. */
export function showAgain() {
  const [matches, game = null] = /^\/(?:games\/([^/]+)(?:\/tv)?)?$/.exec(location.pathname) ?? [];
  if (matches && screen.host && !document.hidden) post("/ui/table", { game }).catch(() => {});
}

addEventListener("focus", showAgain);
document.addEventListener("visibilitychange", showAgain);
