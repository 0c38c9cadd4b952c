// Starts Python in a worker, with Tanteo's code and the module `browser_js` that web/pocket/browser.py imports.
import { loadNetworks } from "./networks.js";
import { average, blur, unfilter, warp } from "./pixels.js";
import { decode, encode, measure } from "./waiting.js";

const RUNTIME = new URL("runtime/", import.meta.url).href;
const PACKAGES = "/packages";

/** Calls `work` with each of Python's arrays as a view of its memory: {data, shape}. @param {Function} work */
export const withArrays = (work) => (/** @type {any[]} */ ...values) => {
  const views = values.map((value) => value?.getBuffer?.());
  try {
    return work(...values.map((value, k) => views[k] ?? value));
  } finally {
    for (const view of views) view?.release();
  }
};

/** Makes files of a pack's parts, without copying them. @param {any} FS @param {ArrayBuffer} pack */
function unpack(FS, pack) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${PACKAGES}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    Object.assign(FS.create(path), { contents: bytes.subarray(at, at + size), usedBytes: size });
    at += size;
  }
}

export async function startPython() {
  const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  const [pyodide, runNetwork, ...packs] = await Promise.all([
    loadPyodide({ indexURL: RUNTIME }),
    loadNetworks((path) => readFile(path)),
    ...["libraries", "tanteo", "models"].map((name) => fetch(`${RUNTIME}${name}.pack`).then((pack) => pack.arrayBuffer())),
  ]);
  /** @type {(path: string) => Uint8Array} */
  const readFile = (path) => pyodide.FS.readFile(path);
  for (const pack of packs) unpack(pyodide.FS, pack);
  pyodide.pyimport("sys").path.append(PACKAGES);
  const provided = Object.entries({ average, blur, decode, encode, measure, run_network: runNetwork, unfilter, warp });
  pyodide.registerJsModule("browser_js", Object.fromEntries(provided.map(([name, work]) => [name, withArrays(work)])));
  return pyodide;
}
