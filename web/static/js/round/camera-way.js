// How this screen takes pictures of a round: with the live camera, or one photo at a time.
import { hasLiveCamera, serverCamera } from "../camera/viewfinder.js";
import { _ } from "../lib/i18n.js";
import { recall, remember, useRemembered } from "../lib/prefs.js";
import { html, useEffect, useState } from "../lib/view.js";
import { Button, FileButton } from "../parts/controls.js";

/** @typedef {(player?: string) => Promise<unknown>} Shutter */

/** A phone's own camera takes far better photos than its browser's live picture. */
const handheld = matchMedia("(pointer: coarse)").matches;

/**
 * `own` is the player whose phone this is.
 * @param {{kind: string, photos: unknown[]}} draft
 * @param {{sendPhoto: (file: Blob, player?: string) => Promise<unknown>}} actions
 * @param {string | undefined} own
 */
export function useCameraWay(draft, actions, own) {
  // The camera stays on from round to round and over a reload, but not in a new tab.
  const [on, setOn] = useRemembered(`live.${location.pathname}`, serverCamera && draft.kind === "round", "sessionStorage");
  const [lastWay, setLastWay] = useRemembered("camera-way", handheld ? "photo" : "live");
  const [shutter, setShutter] = useState(/** @type {{shoot: Shutter} | null} */ (null));
  const hasPhotos = draft.photos.length > 0;
  useEffect(() => {
    if (hasPhotos) remember("camera-used", true);
  }, [hasPhotos]);

  const possible = hasLiveCamera && draft.kind !== "edit" && !own;
  const live = possible && on;
  return {
    live,
    mayTurnOn: possible && !live,
    /** The big button does what this browser did last. */
    prefersLive: possible && lastWay === "live",
    firstUse: !hasPhotos && !recall("camera-used", false),
    shoot: shutter?.shoot,
    /** @param {Shutter | null} shoot */
    onShutter: (shoot) => setShutter(shoot && { shoot }),
    turnOn() {
      setLastWay("live");
      setOn(true);
    },
    turnOff: () => setOn(false),
    /** @param {Blob} file */
    sendTable(file) {
      if (!live) setLastWay("photo");
      return actions.sendPhoto(file);
    },
  };
}

/**
 * The one button for the camera. While the live camera runs it is its shutter, and never asks for a file.
 * @param {{way: ReturnType<typeof useCameraWay>, kind: string, iconOnly?: boolean}} props
 */
export function CameraButton({ way, kind, iconOnly }) {
  /** @param {string} words */
  const named = (words) => (iconOnly ? { kind, label: words } : { kind, children: words });
  if (way.shoot) return html`<${Button} icon="camera" onClick=${() => way.shoot?.()} ...${named(_("Take it now"))} />`;
  if (way.prefersLive && way.mayTurnOn) return html`<${Button} icon="video" onClick=${way.turnOn} ...${named(_("Use the camera"))} />`;
  return html`<${FileButton} icon="camera" capture onFile=${way.sendTable} ...${named(_("Photo of the table"))} />`;
}
