// The page that stays open. It shows the app in a frame, so that going from page to page never restarts
// Python, and it carries requests between the service worker and the worker that Python runs in.
import { ROOT, read } from "./database.js";
import { noteRequest, offerBackup, say } from "./notices.js";
import { hear, nextAnswer } from "./questions.js";

/** @typedef {import("./server.js").Asked} Asked */
/** @typedef {{status: number, headers: [string, string][], body?: BodyInit}} Answered */

/** How long "nothing has changed" is held back from a page that follows a game, in milliseconds. */
const HOLD = 20_000;
/** A request that takes longer than this shows the progress bar. */
const SLOW = 1000;
const POLICY = "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; frame-ancestors 'self'";
const VERSION = document.documentElement.dataset.version;

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const progress = /** @type {HTMLElement} */ (document.querySelector("#busy"));
const python = new Worker("server.js", { type: "module" });
/** Who waits for each request that Python has. @type {Map<number, (reply: any) => void>} */
const waiting = new Map();
/** Those who are held until something changes. @type {Set<() => void>} */
const held = new Set();
let [lastId, isRunning] = [0, true];
/** The page that was on show last time, to show again before Python has started. @type {any} */
let lastPage;

/** @param {"elsewhere" | "stopped"} why */
function stop(why) {
  if (!isRunning) return;
  isRunning = false;
  python.terminate();
  frame.remove();
  progress.remove();
  say(why);
  for (const reply of waiting.values()) reply({});
}

/** @param {Asked} asked @returns {Promise<Answered | undefined>} */
async function askPython(asked) {
  const id = ++lastId;
  const slow = setTimeout(() => (progress.hidden = false), SLOW);
  const headers = [...asked.headers, ["accept-language", navigator.languages.join()]];
  python.postMessage({ version: VERSION, id, asked: { ...asked, headers } }, [asked.body]);
  const { answered, changed, unsaved } = await new Promise((reply) => waiting.set(id, reply));
  waiting.delete(id);
  clearTimeout(slow);
  if (!waiting.size) progress.hidden = true;
  if (changed || asked.method !== "GET") for (const release of held) release();
  if (unsaved) {
    const body = JSON.stringify({ error: say("full"), code: "disk_full" });
    return { status: 507, headers: [["Content-Type", "application/json"]], body };
  }
  if (answered?.status < 300) noteRequest(asked, changed);
  if (answered?.status === 204 && asked.method === "GET") await untilChanged();
  return answered;
}

/** @returns {Promise<void>} */
const untilChanged = () => new Promise((resume) => {
  const release = () => void (held.delete(release) && resume());
  held.add(release);
  setTimeout(release, HOLD);
});

const canvasIsTrue = async () => (await import(`${ROOT}app/static/js/lib/pictures.js`)).canvasIsTrue();

/** @param {Asked} asked @returns {Promise<Answered | undefined>} */
async function answer(asked) {
  if (!isRunning) return undefined;
  const path = asked.path.slice("app".length);
  if (asked.path === "ask/") return nextAnswer();
  if (asked.headers.some(([, value]) => /^(image|multipart)\//.test(value)) && !(await canvasIsTrue())) say("no-canvas");
  const fresh = askPython({ ...asked, path });
  const stored = lastPage?.path === path && lastPage.answered;
  lastPage = undefined;
  const answered = stored || (await fresh);
  return answered && { ...answered, headers: [...answered.headers, ["Content-Security-Policy", POLICY]] };
}

async function start() {
  const page = await read("page");
  if (page?.version === VERSION) lastPage = page;
  frame.src = `app${page?.path ?? "/"}`;
  offerBackup();
}

document.documentElement.lang = navigator.language.startsWith("es") ? "es" : "en";
python.onerror = () => stop("stopped");
python.onmessage = ({ data }) => {
  if (data.question) return hear(data);
  if (!data.stopped) return waiting.get(data.id)?.(data);
  console.error(data.stopped);
  stop("stopped");
};
navigator.serviceWorker.onmessage = async ({ data, ports: [port] }) => port?.postMessage(await answer(data.asked));
frame.onload = () => {
  document.title = frame.contentDocument?.title || "Tanteo";
  document.documentElement.lang = frame.contentDocument?.documentElement.lang || document.documentElement.lang;
  frame.focus();
};
// The newest tab takes over. An older one hears of it here, and the database refuses it even if it does not.
navigator.locks.request(`tanteo ${ROOT}`, { steal: true }, () => start().then(() => new Promise(() => {})))
  .catch((error) => stop(error.name === "AbortError" ? "elsewhere" : "stopped"));
