// What the shell has to say, above the app: that it has stopped, is full, or is due for a backup.
import { ROOT } from "./database.js";

/** How long changes go without a backup before one is suggested, and again after each suggestion. */
const REMIND_AFTER = 14 * 24 * 3600 * 1000;
const ARCHIVE = "/ui/archive";
/** When the oldest change that is in no backup was made, and when a notice about backups was last shown. */
const [UNSAVED_SINCE, REMINDED] = ["unsaved-since", "reminded"].map((name) => `tanteo ${ROOT} ${name}`);

/** Shows a message, and gives its words. @param {string} name */
export function say(name) {
  for (const message of document.querySelectorAll("[data-say]"))
    message.toggleAttribute("hidden", message.getAttribute("data-say") !== name);
  return document.querySelector(`aside:lang(${document.documentElement.lang}) [data-say="${name}"] span`)?.textContent ?? name;
}

/** @param {string} key */
const isLongAgo = (key) => Date.now() - Number(localStorage.getItem(key)) > REMIND_AFTER;

/** @param {string} key */
function markNow(key) {
  try {
    localStorage.setItem(key, String(Date.now()));
  } catch {} // A full phone only gets its reminder again.
}

/** For each request that succeeded. @param {{method: string, path: string}} asked @param {boolean} changed */
export function noteRequest({ method, path }, changed) {
  if (method === "GET" && path === ARCHIVE) localStorage.removeItem(UNSAVED_SINCE);
  if (method !== "GET" && changed && !localStorage.getItem(UNSAVED_SINCE)) markNow(UNSAVED_SINCE);
}

/** Only as Tanteo opens, so never in the middle of a round. */
export async function offerBackup() {
  const isKept = await navigator.storage?.persist?.().catch(() => false);
  const isDue = localStorage.getItem(UNSAVED_SINCE) && isLongAgo(UNSAVED_SINCE);
  if (document.querySelector("iframe") && isLongAgo(REMINDED) && (isDue || !isKept)) {
    say(isKept ? "backup" : "not-kept");
    markNow(REMINDED);
  }
}

document.addEventListener("click", ({ target }) => {
  const action = /** @type {HTMLElement} */ (target).dataset.do;
  if (action === "reload") location.reload();
  if (action === "backup") document.querySelector("iframe")?.contentWindow?.location.assign(`${ROOT}app/settings`);
  if (action) say("");
});
