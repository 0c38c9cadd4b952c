// The worker that Python runs in. It answers one request at a time, and only once its changes are stored.
import { ROOT, write } from "./database.js";
import { Folder } from "./folder.js";
import { free } from "./photos.js";
import { startPython, withArrays } from "./python.js";
import { ask, decodeAhead } from "./waiting.js";

/** @typedef {{method: string, path: string, headers: [string, string][], body: ArrayBuffer}} Asked */

const DATA = "/data";
/** Work that nobody waits for starts after so many milliseconds without a request. */
const QUIET = 700;
const UPKEEP_EVERY = 600_000;
/** A long answer is handed to the browser in parts of this size, which it may keep on disk. */
const PART_BYTES = 8 << 20;

/** @param {string} version */
async function serve(version) {
  const pyodide = await startPython();
  // Nearly all that the start makes is there to stay, so looking for garbage in it is time lost.
  pyodide.runPython("import gc; gc.disable()");
  const browser = pyodide.pyimport("web.pocket.browser");
  const folder = new Folder(pyodide.FS, DATA, (path) => ask("read", null, path));
  /** @type {any} */
  let pocket;
  /** The request for the page on show, and whether the database has that page as it now stands. @type {Asked | undefined} */
  let shown;
  let isPageStored = false;
  let lastUpkeep = Date.now();

  async function open() {
    await folder.load();
    pocket?.destroy();
    pocket = browser.open_pocket(DATA, `${ROOT}app`);
  }

  /** @param {Asked} asked @returns {{status: number, headers: [string, string][], body: Blob}} */
  function run(asked) {
    const [parts, chunks] = /** @type {BlobPart[][]} */ ([[], []]);
    let bytes = 0;
    const collect = withArrays((/** @type {{data: Uint8Array}} */ { data }) => {
      chunks.push(data.slice());
      bytes += data.length;
      if (bytes > PART_BYTES * (parts.length + 1)) parts.push(new Blob(chunks.splice(0)));
    });
    return { ...JSON.parse(browser.answer(pocket, asked, collect)), body: new Blob([...parts, ...chunks]) };
  }

  /** The stored page loses all but its path in the transaction that outdates it, so an old score is never shown. */
  async function save() {
    const changed = await folder.save(new Map([["page", { path: shown?.path }]]));
    if (changed) isPageStored = false;
    return changed;
  }

  /** @param {Asked} asked */
  async function answer(asked) {
    if (!folder.token && asked.method !== "GET") await open();
    await decodeAhead(asked, browser.backend);
    const answered = run(asked);
    if (asked.body.byteLength) free(asked.body);
    const isPage = answered.headers.some(([name, value]) => name === "Content-Type" && value.startsWith("text/html"));
    if (isPage && answered.status === 200) [shown, isPageStored] = [asked, false];
    try {
      return { answered, changed: await save() };
    } catch {
      // Looking, and saving a backup, must work on a full phone. Anything else is undone and refused.
      if (asked.method === "GET") return { answered, changed: false };
      await open();
      return { unsaved: true, changed: true };
    }
  }

  /** Also stores the page on show, for the next start to show at once. */
  async function whenQuiet() {
    pocket.worker.catch_up();
    if (Date.now() - lastUpkeep > UPKEEP_EVERY) {
      lastUpkeep = Date.now();
      pocket.upkeep.run();
    }
    await save().catch(open);
    if (!shown || isPageStored) return;
    const { status, headers, body } = run(shown);
    const page = { version, path: shown.path, answered: { status, headers, body: await body.text() } };
    isPageStored = true;
    if (status === 200) await save().then(() => write(folder.token, new Map([["page", page]]))).catch(() => {});
  }

  await open();
  pyodide.runPython("gc.freeze(); gc.enable()");
  return { answer, whenQuiet };
}

/** @type {ReturnType<typeof serve>} */
let server;
let queue = Promise.resolve();
let timer = 0;

/** @param {(started: Awaited<typeof server>) => Promise<void>} work */
function inTurn(work) {
  queue = queue.then(() => server).then(work).catch((error) => postMessage({ stopped: String(error?.stack ?? error) }));
}

self.onmessage = ({ data: { version, id, asked } }) => {
  server ??= serve(version);
  inTurn(async ({ answer, whenQuiet }) => {
    clearTimeout(timer);
    postMessage({ id, ...(await answer(asked)) });
    timer = setTimeout(() => inTurn(whenQuiet), QUIET);
  });
};
