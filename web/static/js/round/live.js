// The live camera over a round: it asks who closed, calls each player in turn, and takes what holds still.
import { Setups } from "../camera/setups.js";
import { CameraChoice, useCamera, Viewfinder } from "../camera/viewfinder.js";
import { post } from "../lib/api.js";
import { playersOf } from "../lib/draft.js";
import { described } from "../lib/games.js";
import { _, list } from "../lib/i18n.js";
import { recall, remember, useRemembered } from "../lib/prefs.js";
import { chime, speak } from "../lib/sound.js";
import { tell } from "../lib/toast.js";
import { html, useEffect, useRef } from "../lib/view.js";
import { Button, Choice } from "../parts/controls.js";

// The server keeps what this camera has seen under this name, so it must outlive a reload.
const cameraId = recall("camera-id", Math.random().toString(36).slice(2), "sessionStorage");
remember("camera-id", cameraId, "sessionStorage");

function announce({ captured, draft }) {
  chime(draft.calling ? [784, 1175] : [784, 988, 1175, 1568]);
  if (draft.next) speak(_("Thank you, {names}. Next: {name}", { names: list(captured), name: draft.next }));
  else speak(draft.calling ? (draft.ruling?.reasons[0].text ?? described(draft).labels.who_closed) : _("All the hands are in"));
}

function callOf(draft, seen) {
  if (!draft.calling) return _("All the hands are in");
  if (seen.whole_table) return _("Lay every hand on the table");
  return draft.next ? _("{name}, show your cards", { name: draft.next }) : described(draft).labels.who_closed;
}

/** `onShutter` is given `shoot(player)` while the camera works, and null when it does not. */
export function LiveCamera({ draft, actions, firstUse, onShutter, onClose }) {
  const [sound, setSound] = useRemembered("sound", true);

  async function send(frame) {
    const live = await (frame ? post(`${actions.url}/frame?camera=${cameraId}`, frame) : post(`${actions.url}/camera`));
    if (!live.captured) return live;
    actions.take(live.draft);
    if (sound) announce(live);
    // With every hand in, the space bar is enough to record.
    if (!live.draft.calling && !live.draft.asking && !document.activeElement.matches("input"))
      document.querySelector(".record")?.focus({ preventScroll: true });
    return live;
  }
  // With every hand in, there is nothing to look for until the next round.
  const camera = useCamera(send, Boolean(draft.calling));

  const shoot = useRef();
  shoot.current = async (player) => {
    const photo = await camera.photo();
    if (!photo) return tell(_("Starting the camera…"));
    const taken = await actions.sendPhoto(photo, player);
    if (taken && sound) chime();
    return taken;
  };
  const works = !camera.trouble;
  useEffect(() => {
    onShutter(works ? (player) => shoot.current(player) : null);
    return () => onShutter(null);
  }, [works]);

  const closedBy = (player) => actions.send(draft.play_goes_on ? "play-on" : "closer", { player });
  return html`<div class="live stack tight">
    <${Viewfinder} camera=${camera} call=${callOf(draft, camera.seen)} resting=${!draft.calling} />
    <div class="row">
      ${works && draft.calling === "closer" && !camera.seen.whole_table &&
        html`<${Choice} kind="chips who-closed" label=${described(draft).labels.who_closed} onChoose=${closedBy}
          options=${playersOf(draft).map((name) => [name, name])} />`}
      <span class="tools"><${CameraChoice} camera=${camera} />
        <${Button} icon="sound" kind="quiet" label=${_("Sound")} aria-pressed=${sound} onClick=${() => setSound(!sound)} />
        <${Button} icon="close" kind="quiet" label=${_("Turn the camera off")} onClick=${onClose} /></span>
    </div>
    ${firstUse && works && draft.calling && html`<${Setups} />`}
  </div>`;
}
