// The browser's camera: its stream, the other cameras on offer, and what went wrong in plain words.
import { _ } from "./i18n.js";
import { canvasIsTrue } from "./pictures.js";
import { useEffect, useState } from "./view.js";

/** Browsers offer a live camera only on localhost and https. */
export const hasWebcam = Boolean(navigator.mediaDevices?.getUserMedia);

function explain(error) {
  if (["NotAllowedError", "SecurityError"].includes(error.name))
    return _("The camera was refused. Allow it in the browser's address bar, or use a photo.");
  if (["NotReadableError", "AbortError"].includes(error.name))
    return _("The camera is busy. Choose another, or close the program that is using it.");
  return _("No camera was found. Plug one in, or use a photo.");
}

async function start(deviceId) {
  const video = { width: { ideal: 1920 }, height: { ideal: 1080 }, facingMode: "environment" };
  if (deviceId) video.deviceId = { exact: deviceId };
  try {
    return await navigator.mediaDevices.getUserMedia({ video });
  } catch (error) {
    // The remembered camera is gone: any other will do.
    if (deviceId && error.name === "OverconstrainedError") return start(null);
    throw error;
  }
}

/** A browser gives no camera's id until it has been allowed to use one. */
const cameras = async () => (await navigator.mediaDevices.enumerateDevices().catch(() => []))
  .filter(({ kind, deviceId }) => kind === "videoinput" && deviceId);

/** Holds the camera open while `wanted`. A new `attempt` number tries again. */
export function useWebcam(wanted, deviceId, attempt) {
  const [state, setState] = useState({ devices: [] });
  useEffect(() => {
    if (!wanted) return undefined;
    let stream;
    let over = false;
    const update = (change) => over || setState(({ devices }) => ({ devices, ...change }));
    const release = () => stream?.getTracks().forEach((track) => track.stop());
    update({});
    (async () => {
      try {
        if (!canvasIsTrue())
          return update({ trouble: _("This browser’s protection against fingerprinting scrambles the camera’s pictures. Allow canvas data for this page, or use a photo.") });
        stream = await start(deviceId);
        if (over) return release();
        const [track] = stream.getVideoTracks();
        track.addEventListener("ended", () =>
          update({ trouble: _("The camera was unplugged. Plug it in again, or use a photo.") }));
        update({ stream, devices: await cameras(), inUse: track.getSettings().deviceId });
      } catch (error) {
        update({ trouble: explain(error), devices: await cameras() });
      }
    })();
    return () => {
      over = true;
      release();
    };
  }, [wanted, deviceId, attempt]);
  return wanted ? state : { devices: state.devices };
}
