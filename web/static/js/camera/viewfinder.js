// A live camera, the browser's or the server's: its picture, what is read in it, and whether the view will do.
import { pause, Refusal } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { jpeg } from "../lib/pictures.js";
import { useRemembered } from "../lib/prefs.js";
import { classes, html, screen, useEffect, useRef, useState } from "../lib/view.js";
import { hasWebcam, useWebcam } from "../lib/webcam.js";
import { Button, Icon, Note } from "../parts/controls.js";
import { Outlines } from "../parts/photo.js";

/**
 * The server's reading of one frame. `image` is the frame itself, if it came from the server's own camera.
 * @typedef {{cards: object[], advice: string[], progress?: number, good?: boolean | null, image?: string,
 *   dropped?: boolean, trouble?: string, whole_table?: boolean}} Seen
 */
/** @typedef {(frame: Blob | null) => Promise<Seen>} Send Has a frame read, or with null the server's own newest. */

const SERVER = "server";
const FRAME_SIDE = 1920;
const FRAME_QUALITY = 0.85;
/** Milliseconds from one frame to the next at least: with cards in view, with none, and after a failure. */
const [FRAME_TIME, IDLE_TIME, RETRY_TIME] = [60, 200, 1500];
/** @type {Seen} */
const NOTHING = { cards: [], advice: [] };

export const serverCamera = screen.camera && screen.host;
export const hasLiveCamera = hasWebcam || serverCamera;

/**
 * Has frames read while `running`. One is sent only when the last is answered, so stale frames never queue, but
 * the next is encoded in the meantime.
 * @param {boolean} running
 * @param {() => Promise<Blob | null | undefined>} grab Gives undefined while there is no picture.
 * @param {Send} send
 * @param {unknown} restart Another value starts afresh.
 */
function useWatching(running, grab, send, restart) {
  const [seen, setSeen] = useState(NOTHING);
  const current = useRef({ grab, send });
  current.current = { grab, send };
  useEffect(() => {
    if (!running) return undefined;
    let over = false;
    let gap = FRAME_TIME;
    /** @param {Blob | null} frame */
    async function read(frame) {
      try {
        const live = await current.current.send(frame);
        if (over || live.dropped) return;
        gap = live.cards.length ? FRAME_TIME : IDLE_TIME;
        setSeen(live);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // A round recorded while its frame was on the way is no fault of the camera.
        if (!over && Object(error.body).code !== "draft_gone") setSeen({ ...NOTHING, trouble: error.message });
        await pause(RETRY_TIME);
      }
    }
    (async () => {
      let reading = Promise.resolve();
      while (!over) {
        const [frame] = await Promise.all([document.hidden ? undefined : current.current.grab(), reading, pause(gap)]);
        if (frame !== undefined && !over) reading = read(frame);
      }
    })();
    return () => {
      over = true;
      setSeen(({ image }) => ({ ...NOTHING, image }));
    };
  }, [running, restart]);
  return seen;
}

/**
 * Holds the chosen camera open, and has its frames read while `looking`.
 * @param {Send} send
 * @param {boolean} looking
 */
export function useCamera(send, looking) {
  /** @type {{current: HTMLVideoElement | null}} */
  const video = useRef(null);
  const [attempt, setAttempt] = useState(0);
  const [choice, choose] = useRemembered("camera", serverCamera ? SERVER : null);
  const remote = serverCamera && (choice === SERVER || !hasWebcam);
  /** @type {{devices: MediaDeviceInfo[], stream?: MediaStream, inUse?: string, trouble?: string}} */
  const webcam = useWebcam(!remote, choice === SERVER ? null : choice, attempt);

  useEffect(() => {
    if (!video.current) return;
    video.current.srcObject = webcam.stream ?? null;
    // Not `autoplay`: browsers pause such a video once it is scrolled out of view, and the frames would freeze.
    if (webcam.stream) video.current.play().catch(() => {});
  }, [webcam.stream]);

  const playing = () => video.current && video.current.readyState >= HTMLMediaElement.HAVE_CURRENT_DATA;
  async function grab() {
    if (remote) return null;
    return playing() ? jpeg(video.current, FRAME_SIDE, FRAME_QUALITY) : undefined;
  }
  const seen = useWatching(remote || (looking && Boolean(webcam.stream)), grab, send, `${remote} ${attempt}`);

  /** What the camera sees now at its full size, or undefined while it is starting. */
  async function photo() {
    if (!remote) return playing() ? jpeg(video.current) : undefined;
    return seen.image && new Blob([Uint8Array.from(atob(seen.image.split(",")[1]), (byte) => byte.charCodeAt(0))]);
  }

  const cameras = webcam.devices.map(({ deviceId, label }, index) =>
    [deviceId, label || _("Camera {number}", { number: index + 1 })]);
  if (hasWebcam && !cameras.length) cameras.push(["", _("This browser's camera")]);
  if (serverCamera) cameras.unshift([SERVER, _("Tanteo's own camera")]);
  return {
    video,
    remote,
    seen,
    photo,
    cameras,
    choose,
    inUse: remote ? SERVER : (webcam.inUse ?? choice ?? ""),
    ready: Boolean(remote ? seen.image : webcam.stream),
    trouble: webcam.trouble ?? seen.trouble,
    retry: () => setAttempt(attempt + 1),
  };
}

/** @typedef {ReturnType<typeof useCamera>} Camera */

/** @param {{camera: Camera}} props */
export function CameraChoice({ camera: { cameras, inUse, choose } }) {
  if (cameras.length < 2) return null;
  /** @param {{target: HTMLSelectElement}} event */
  const chosen = ({ target }) => choose(target.value || null);
  return html`<select aria-label=${_("Which camera")} value=${inUse} onChange=${chosen}>
    ${!cameras.some(([id]) => id === inUse) && html`<option value=${inUse} disabled>${_("Choose another camera")}</option>`}
    ${cameras.map(([id, label]) => html`<option value=${id}>${label}</option>`)}</select>`;
}

/** @param {{seen: Seen}} props */
function Verdict({ seen: { advice, good } }) {
  if (advice.length) return html`<p class="advice">${advice[0]}</p>`;
  return good && html`<p class="advice good"><${Icon} name="check" />${_("This view is good.")}</p>`;
}

/**
 * `call` is written over the picture. A `resting` one is a narrow strip.
 * @param {{camera: Camera, call: string, resting?: boolean}} props
 */
export function Viewfinder({ camera, call, resting }) {
  const { seen, trouble } = camera;
  const [size, setSize] = useState({ width: 1280, height: 720 });
  /** @param {{target: HTMLVideoElement & HTMLImageElement}} event */
  const resized = ({ target }) =>
    setSize({ width: target.videoWidth ?? target.naturalWidth, height: target.videoHeight ?? target.naturalHeight });
  return html`${trouble && html`<div role="alert"><${Note} kind="warning">${trouble}
      <${Button} onClick=${camera.retry}>${_("Try again")}<//><//></div>`}
    <div class=${classes("viewfinder", resting && "resting")} hidden=${Boolean(trouble)}>
      ${camera.remote
        ? seen.image && html`<img src=${seen.image} alt="" onLoad=${resized} />`
        : html`<video ref=${camera.video} muted playsinline aria-hidden="true" onResize=${resized} />`}
      <svg viewBox="0 0 ${size.width} ${size.height}" aria-hidden="true"><${Outlines} cards=${seen.cards} size=${size} /></svg>
      <p class="call" role="status">${camera.ready ? call : _("Starting the camera…")}</p>
      ${!resting && html`<${Verdict} seen=${seen} />`}
      <span class="holding" style=${{ scale: `${seen.progress ?? 0} 1` }} />
    </div>`;
}
