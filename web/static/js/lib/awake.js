// Keeping the screen lit. Browsers may refuse until the page is tapped, and let go whenever it is hidden.
import { useEffect } from "./view.js";

function wakeLock() {
  let held;
  return {
    async hold() {
      const last = held;
      held = (async () => {
        const lock = await last;
        return lock && !lock.released ? lock : navigator.wakeLock.request("screen").catch(() => null);
      })();
    },
    release: async () => (await held)?.release(),
  };
}

/** Plain http has no wake lock, but Chromium keeps the screen on for a live video in view, however small. */
function liveVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  const video = Object.assign(document.createElement("video"), { className: "awake", muted: true, playsInline: true });
  video.setAttribute("aria-hidden", "true");
  video.srcObject = canvas.captureStream?.() ?? null;
  document.body.append(video);
  return {
    hold() {
      pen.fillRect(0, 0, 2, 2);
      video.play().catch(() => {});
    },
    release: () => video.remove(),
  };
}

export function useAwake(wanted = true) {
  useEffect(() => {
    if (!wanted) return undefined;
    const keeper = navigator.wakeLock ? wakeLock() : liveVideo();
    const hold = () => document.hidden || keeper.hold();
    const events = ["visibilitychange", "click"];
    hold();
    for (const event of events) document.addEventListener(event, hold, true);
    return () => {
      for (const event of events) document.removeEventListener(event, hold, true);
      keeper.release();
    };
  }, [wanted]);
}
