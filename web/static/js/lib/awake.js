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

/** WebKit stays awake only while a video plays that has sound, is not muted and does not loop. */
function addSilence(video) {
  // So that the table's music plays on.
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  const audio = new AudioContext();
  const silence = audio.createMediaStreamDestination();
  const source = new ConstantSourceNode(audio, { offset: 0 });
  source.connect(silence);
  source.start();
  video.srcObject = new MediaStream([...video.srcObject.getTracks(), ...silence.stream.getTracks()]);
  video.muted = false;
  return audio;
}

/** Plain http has no wake lock, but Chromium keeps the screen on for a live video in view, however small. */
function liveVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  const video = Object.assign(document.createElement("video"), { className: "awake", muted: true, playsInline: true });
  video.setAttribute("aria-hidden", "true");
  video.srcObject = canvas.captureStream?.() ?? null;
  document.body.append(video);
  let audio;
  return {
    hold(tapped) {
      // Sound may start only from a tap.
      if (tapped && video.srcObject && navigator.vendor.startsWith("Apple")) audio ??= addSilence(video);
      audio?.resume();
      pen.fillRect(0, 0, 2, 2);
      video.play().catch(() => {});
    },
    release() {
      video.remove();
      audio?.close();
    },
  };
}

export function useAwake(wanted = true) {
  useEffect(() => {
    if (!wanted) return undefined;
    const keeper = navigator.wakeLock ? wakeLock() : liveVideo();
    const hold = (event) => document.hidden || keeper.hold(event?.type === "click");
    const events = ["visibilitychange", "click"];
    hold();
    for (const event of events) document.addEventListener(event, hold, true);
    return () => {
      for (const event of events) document.removeEventListener(event, hold, true);
      keeper.release();
    };
  }, [wanted]);
}
