// Choosing a camera and its place, outside a round. Nothing that it sees is kept.
import { post } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { html, useState } from "../lib/view.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { Setups } from "./setups.js";
import { CameraChoice, hasLiveCamera, useCamera, Viewfinder } from "./viewfinder.js";

/** @param {{game: string, onClose: () => void}} props */
function Trial({ game, onClose }) {
  const camera = useCamera((frame) => post(`/ui/camera/try?game=${game}`, frame ?? new Blob()), true);
  const footer = html`<span class="grow"><${CameraChoice} camera=${camera} /></span>
    <${Button} kind="primary" onClick=${onClose}>${_("Done")}<//>`;
  return html`<${Dialog} wide title=${_("Try the camera")} onClose=${onClose} footer=${footer}>
    <div class="live stack tight"><${Viewfinder} camera=${camera} call=${_("Show it a few cards")} /><${Setups} /></div>
  <//>`;
}

/** @param {{game: string, kind?: string}} props */
export function TryCameraButton({ game, kind }) {
  const [open, setOpen] = useState(false);
  if (!hasLiveCamera) return null;
  return html`<${Button} icon="video" kind=${kind} onClick=${() => setOpen(true)}>${_("Try the camera")}<//>
    ${open && html`<${Trial} game=${game} onClose=${() => setOpen(false)} />`}`;
}
