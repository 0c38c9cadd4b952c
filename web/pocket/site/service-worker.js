// Stands in for the network: serves the installed files, and passes the app's requests to the shell.
// It never skips waiting, so a new version takes over only once Tanteo has been closed.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** Every installed file, by its path. The build fills this in. @type {Record<string, {digest: string, size: number}>} */
const PIECES = { /* pieces */ };
const ROOT = worker.registration.scope;
const CACHE = `tanteo ${ROOT}`;
const FETCHED_AT_ONCE = 6;
/** @type {Record<string, string>} */
const TYPES = {
  css: "text/css", html: "text/html; charset=utf-8", jpg: "image/jpeg", js: "text/javascript", json: "application/json",
  mjs: "text/javascript", png: "image/png", svg: "image/svg+xml", wasm: "application/wasm",
  webmanifest: "application/manifest+json", woff2: "font/woff2",
};

/** @param {string} path */
const pieceUrl = (path) => `${ROOT}pieces/${PIECES[path].digest}`;

/** Stores a piece, but only if it is whole. @param {string} path @param {(bytes: number) => void} [arrived] */
async function fetchPiece(path, arrived) {
  const response = await fetch(pieceUrl(path), { cache: "no-store" });
  if (!response.ok || !response.body) throw new Error(`${path} is not on the site`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      arrived?.(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const content = await new Response(response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip")))
    .arrayBuffer();
  const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", content))];
  if (!digest.map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(PIECES[path].digest))
    throw new Error(`${path} arrived damaged`);
  const headers = { "Content-Type": TYPES[path.replace(/.*\./, "")] ?? "application/octet-stream" };
  await (await caches.open(CACHE)).put(pieceUrl(path), new Response(content, { headers }));
}

async function install() {
  const stored = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  const missing = Object.keys(PIECES).filter((path) => !stored.has(pieceUrl(path)));
  const total = missing.reduce((sum, path) => sum + PIECES[path].size, 0);
  const watching = await worker.clients.matchAll({ includeUncontrolled: true });
  let fetched = 0;
  /** @param {number} bytes */
  function arrived(bytes) {
    fetched += bytes;
    for (const client of watching) if (client.url.startsWith(ROOT)) client.postMessage({ fetched: fetched / total });
  }
  async function fetchInTurn() {
    for (let path = missing.pop(); path; path = missing.pop()) await fetchPiece(path, arrived);
  }
  await Promise.all(Array.from({ length: FETCHED_AT_ONCE }, fetchInTurn));
}

async function dropOldPieces() {
  if (worker.registration.installing || worker.registration.waiting) return; // Some are the next version's.
  const [cache, wanted] = [await caches.open(CACHE), new Set(Object.keys(PIECES).map(pieceUrl))];
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

/** A piece that the browser has thrown away is fetched again. @param {string} path */
async function installed(path) {
  const stored = () => caches.match(pieceUrl(path), { cacheName: CACHE });
  return (await stored()) ?? (await fetchPiece(path).then(stored)) ?? Response.error();
}

/** Each open shell is asked. Only the one that runs Python answers. @param {Request} request @param {string} path */
async function throughShell(request, path) {
  const asked = { method: request.method, path, headers: [...request.headers], body: await request.arrayBuffer() };
  const shells = (await worker.clients.matchAll()).filter(({ url }) => isShell(pathOf(url)));
  /** The last is given the body itself, and not a copy. @param {Client} shell @param {number} index */
  const ask = (shell, index) => new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject());
    shell.postMessage({ asked }, index === shells.length - 1 ? [port2, asked.body] : [port2]);
  });
  try {
    const { status, headers, body } = await Promise.any(shells.map(ask));
    return new Response([204, 304].includes(status) ? null : body, { status, headers });
  } catch {
    return request.mode === "navigate" && request.destination !== "iframe" ? Response.redirect(ROOT) : Response.error();
  }
}

/** WebKit asks the network for a page that has taken 70 seconds. Before that, the browser is told to ask again. */
const tooLate = (/** @type {Request} */ { mode }) => new Promise((resolve) => {
  const headers = { "Content-Type": TYPES.html, Refresh: "0" };
  if (mode === "navigate") setTimeout(() => resolve(new Response("", { headers })), 50_000);
});

/** @param {string} url */
const pathOf = (url) => url.slice(ROOT.length).replace(/[?#].*/, "");
/** @param {string} path */
const isShell = (path) => path === "" || path === "index.html";

worker.addEventListener("install", (event) => {
  // Without a route of our own, Chrome also asks the network for the first page while this worker starts.
  /** @type {any} */ (event).addRoutes?.({ condition: { urlPattern: "*" }, source: "fetch-event" }).catch(() => {});
  event.waitUntil(install());
});
worker.addEventListener("activate", (event) => event.waitUntil(dropOldPieces()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(ROOT)) return;
  const path = pathOf(request.url);
  if (isShell(path)) event.respondWith(installed("shell.html"));
  else if (Object.hasOwn(PIECES, path)) event.respondWith(installed(path));
  else if (/^(app|ask)\//.test(path))
    event.respondWith(Promise.race([throughShell(request, request.url.slice(ROOT.length)), tooLate(request)]));
});
