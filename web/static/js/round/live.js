// The live camera. Each frame is sent only once the last is answered, so stale frames never queue.
import { pause, post } from "../lib/api.js";
import { _, list } from "../lib/i18n.js";
import { jpeg } from "../lib/pictures.js";
import { recall, remember, useRemembered } from "../lib/prefs.js";
import { chime, speak } from "../lib/sound.js";
import { html, screen, useEffect, useRef, useState } from "../lib/view.js";
import { hasWebcam, useWebcam } from "../lib/webcam.js";
import { Button, Note } from "../parts/controls.js";
import { Outlines } from "../parts/photo.js";

const SERVER = "server";
const FRAME_SIDE = 1920;
const FRAME_GAP = 70;
const NOTHING = { cards: [], advice: [], progress: 0 };

export const serverCamera = screen.camera && screen.host;
export const hasLiveCamera = hasWebcam || serverCamera;

// The server keeps what this camera has seen under this name, so it must outlive a reload.
const cameraId = recall("camera-id", Math.random().toString(36).slice(2), "sessionStorage");
remember("camera-id", cameraId, "sessionStorage");

function announce({ captured, next }, sound) {
  if (!sound) return;
  chime(next ? [784, 1175] : [784, 988, 1175, 1568]);
  speak(next ? _("Thank you, {names}. Next: {name}", { names: list(captured), name: next })
    : _("All the hands are in"));
}

/** Keeps looking while `running`. `look()` gives the server's reading of one frame, or null to wait. */
function useWatching(running, look, onCapture, attempt) {
  const [seen, setSeen] = useState(NOTHING);
  const current = useRef();
  current.current = { look, onCapture };
  useEffect(() => {
    if (!running) return undefined;
    let over = false;
    (async () => {
      while (!over) {
        try {
          const live = document.hidden ? null : await current.current.look();
          if (live?.captured) current.current.onCapture(live);
          if (!over && !live?.dropped) setSeen((last) => live ?? { ...NOTHING, image: last.image });
          await pause(live ? FRAME_GAP : 250);
        } catch (error) {
          // A round recorded while its frame was on the way is no fault of the camera.
          if (!over && error.body?.code !== "draft_gone") setSeen({ ...NOTHING, trouble: error.message });
          await pause(1500);
        }
      }
    })();
    return () => {
      over = true;
      setSeen(NOTHING);
    };
  }, [running, attempt]);
  return seen;
}

export function LiveCamera({ draft, actions, onClose }) {
  const video = useRef();
  const [size, setSize] = useState({ width: 1280, height: 720 });
  const [attempt, setAttempt] = useState(0);
  const [sound, setSound] = useRemembered("sound", true);
  const [choice, choose] = useRemembered("camera", serverCamera ? SERVER : null);
  const remote = serverCamera && (choice === SERVER || !hasWebcam);
  const webcam = useWebcam(!remote, choice === SERVER ? null : choice, attempt);

  useEffect(() => {
    if (!video.current) return;
    video.current.srcObject = webcam.stream ?? null;
    // Not `autoplay`: browsers pause such a video once it is scrolled out of view, and the frames would freeze.
    if (webcam.stream) video.current.play().catch(() => {});
  }, [webcam.stream]);

  async function look() {
    if (remote) return post(`${actions.url}/camera`);
    // With every hand in, there is nothing to look for until the next round.
    if (!draft.next || !(video.current?.readyState >= 2)) return null;
    return post(`${actions.url}/frame?camera=${cameraId}`, await jpeg(video.current, FRAME_SIDE, 0.85));
  }
  function captured(live) {
    actions.take(live.draft);
    announce(live, sound);
    // With every hand in, the space bar is enough to record.
    if (!live.next && !live.draft.seating?.ask && !document.activeElement.matches("input"))
      document.querySelector(".record")?.focus({ preventScroll: true });
  }
  const seen = useWatching(remote || Boolean(webcam.stream), look, captured, attempt);

  async function shoot() {
    const base64 = seen.image?.split(",")[1];
    const photo = remote ? new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))])
      : await jpeg(video.current);
    if ((await actions.sendPhoto(photo)) && sound) chime();
  }

  const trouble = webcam.trouble ?? seen.trouble;
  const ready = remote ? seen.image : webcam.stream;
  const cameras = [
    ...(serverCamera ? [[SERVER, _("Tanteo's own camera")]] : []),
    ...webcam.devices.map(({ deviceId, label }, index) => [deviceId, label || _("Camera {number}",
      { number: index + 1 })]),
    ...(hasWebcam && !webcam.devices.length ? [["", _("This browser's camera")]] : []),
  ];
  const resized = ({ target }) =>
    setSize({ width: target.videoWidth ?? target.naturalWidth, height: target.videoHeight ?? target.naturalHeight });
  const call = draft.next ? _("{name}, show your cards", { name: draft.next }) : _("All the hands are in");

  return html`<div class="live stack tight">
    ${trouble && html`<div role="alert"><${Note} kind="warning">${trouble}
      <${Button} onClick=${() => setAttempt(attempt + 1)}>${_("Try again")}<//><//></div>`}
    <div class="viewfinder ${draft.next ? "" : "resting"}" hidden=${Boolean(trouble)}>
      ${remote
        ? seen.image && html`<img src=${seen.image} alt="" onLoad=${resized} />`
        : html`<video ref=${video} muted playsinline aria-hidden="true" onResize=${resized} />`}
      <svg viewBox="0 0 ${size.width} ${size.height}" aria-hidden="true"><${Outlines} cards=${seen.cards}
        size=${size} /></svg>
      <p class="call" role="status">${ready ? call : _("Starting the camera…")}</p>
      ${draft.next && seen.advice[0] && html`<p class="advice">${seen.advice[0]}</p>`}
      <span class="holding" style=${{ scale: `${seen.progress} 1` }} />
    </div>
    <div class="row">
      <${Button} icon="camera" disabled=${!ready} onClick=${shoot}>${_("Take it now")}<//>
      <span class="grow">${cameras.length > 1 &&
        html`<select aria-label=${_("Camera")} value=${remote ? SERVER : (webcam.inUse ?? "")}
        onChange=${({ target }) => choose(target.value || null)}>
        ${cameras.map(([id, label]) => html`<option value=${id}>${label}</option>`)}</select>`}</span>
      <${Button} icon="sound" label=${_("Sound")} aria-pressed=${sound} onClick=${() => setSound(!sound)} />
      <${Button} icon="close" label=${_("Turn the camera off")} onClick=${onClose} />
    </div>
  </div>`;
}
