// The first visit: has the service worker fetch everything, then reloads into the installed site. A plain
// script in old syntax, since it has to tell an old browser so.
(() => {
  const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
  /** The smallest module that uses WebAssembly's vector instructions, which the models need. */
  const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  /** A reload that comes back to this page so soon will do so for ever. */
  const RELOADED_JUST_NOW = 3000;

  /** @param {string} name */
  function say(name) {
    for (const message of document.querySelectorAll("[data-say]"))
      message.toggleAttribute("hidden", message.getAttribute("data-say") !== name);
    progress.hidden = name !== "installing";
  }

  function isRecent() {
    const parts = [navigator.serviceWorker, navigator.locks, self.indexedDB, self.DecompressionStream, self.OffscreenCanvas];
    return parts.every(Boolean) && self.WebAssembly && WebAssembly.validate(new Uint8Array(SIMD)) && CSS.supports("selector(:has(a))");
  }

  function enter() {
    if (Date.now() - Number(sessionStorage.getItem("tanteo.entered")) < RELOADED_JUST_NOW) return say("too-old");
    sessionStorage.setItem("tanteo.entered", String(Date.now()));
    location.reload();
  }

  /** @param {ServiceWorkerRegistration} registration */
  function follow(registration) {
    const worker = registration.active || registration.waiting || registration.installing;
    if (!worker) return say("failed");
    worker.onstatechange = () => {
      if (worker.state === "activated") enter();
      if (worker.state === "redundant") say("failed");
    };
    if (worker.state === "activated") enter();
  }

  document.documentElement.lang = navigator.language.startsWith("es") ? "es" : "en";
  if (!self.isSecureContext) return say("insecure");
  if (!isRecent()) return say("too-old");
  say("installing");
  navigator.serviceWorker.onmessage = (event) => {
    progress.value = event.data.fetched;
  };
  navigator.serviceWorker.register("service-worker.js").then(follow, () => say("failed"));
})();
