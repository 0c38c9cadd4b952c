// One photo from a computer's webcam. A phone's own camera does this for it.
import { _ } from "../lib/i18n.js";
import { jpeg } from "../lib/pictures.js";
import { recall } from "../lib/prefs.js";
import { html, useEffect, useRef, useState } from "../lib/view.js";
import { hasWebcam, useWebcam } from "../lib/webcam.js";
import { Button, Note } from "../parts/controls.js";

export const offersWebcam = hasWebcam && matchMedia("(pointer: fine)").matches;

export function Snapshot({ onPhoto }) {
  const video = useRef();
  const [playing, setPlaying] = useState(false);
  const { stream, trouble } = useWebcam(true, recall("camera", null));
  useEffect(() => {
    if (!stream) return;
    video.current.srcObject = stream;
    video.current.play().catch(() => {});
  }, [stream]);
  if (trouble) return html`<div role="alert"><${Note} kind="warning">${trouble}<//></div>`;
  const take = async () => onPhoto(await jpeg(video.current));
  return html`<div class="snapshot">
    <video ref=${video} muted playsinline aria-hidden="true" onPlaying=${() => setPlaying(true)} />
    <${Button} kind="primary large" icon="camera" disabled=${!playing} onClick=${take}>${_("Take it now")}<//>
  </div>`;
}
