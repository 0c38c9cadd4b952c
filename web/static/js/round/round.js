// A round being entered, edited or refereed: the hands on one side, the ruling on the other.
import { begun, useDraftActions } from "../lib/draft.js";
import { described, hasTarget } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { useRemembered } from "../lib/prefs.js";
import { html, reveal, useEffect, useRef, useState } from "../lib/view.js";
import { Button, FileButton } from "../parts/controls.js";
import { ConfirmButton } from "../parts/dialog.js";
import { useRoundDialogs } from "./dialogs.js";
import { Hand } from "./hand.js";
import { hasLiveCamera, LiveCamera, serverCamera } from "./live.js";
import { RecordBar } from "./record.js";
import { Stage } from "./stage.js";
import { TargetButton } from "./target.js";
import { Verdict } from "./verdict.js";

/** A photo dropped or pasted anywhere on the page is read as the table, or as the next hand. */
function useDroppedPhotos(actions) {
  useEffect(() => {
    const allow = (event) => event.preventDefault();
    const take = (event) => {
      const files = [...(event.dataTransfer ?? event.clipboardData).files];
      if (files.length) event.preventDefault();
      for (const file of files) actions.sendPhoto(file);
    };
    const listening = new AbortController();
    for (const [name, handle] of [["dragover", allow], ["drop", take], ["paste", take]])
      document.addEventListener(name, handle, { signal: listening.signal });
    return () => listening.abort();
  }, [actions.url]);
}

/** Bring the round up from under the tally when its first photo arrives. A sample or an edit opens there. */
function useBroughtUp(draft, sample) {
  const box = useRef();
  const editing = draft.kind === "edit";
  const wanted = editing || draft.photos.length > 0;
  const before = useRef(wanted && !sample && !editing);
  useEffect(() => {
    if (wanted && !before.current) reveal(box.current);
    before.current = wanted;
  }, [wanted]);
  return box;
}

/**
 * `accept` is given each new state of the draft, and `onRecorded` the game once it is recorded.
 * `tools` go beside the title, and `children` under the ruling.
 */
export function Round({ draft, title, accept, onRecorded, seatOf, tools, offerSample, children }) {
  const actions = useDraftActions(draft, accept);
  const { open, ask, dialog } = useRoundDialogs(draft, actions, { seatOf });
  // The camera stays on from round to round and over a reload, but not in a new tab.
  const [watching, setWatching] = useRemembered(`live.${location.pathname}`, serverCamera &&
    draft.kind === "round", "sessionStorage");
  const [cleared, setCleared] = useState(0);
  const box = useBroughtUp(draft, offerSample);
  useDroppedPhotos(actions);

  const live = watching && hasLiveCamera && draft.kind !== "edit";
  const started = begun(draft);
  const parts = { draft, actions, open, seatOf };
  const clear = async () => (await actions.send("clear", {})) && setCleared(cleared + 1);

  return html`<div class="round" ref=${box} data-draft=${draft.id}>
    <div class="columns">
      <div class="column close"><section class="panel stack entry" aria-labelledby="round-title">
        <div class="row">
          <h2 class="grow" id="round-title">${title}</h2>
          ${started && html`<${ConfirmButton} kind="quiet" icon="trash" label=${_("Clear the round")}
            question=${_("Clear the round?")}
            detail=${_("The hands entered so far are removed. Recorded rounds stay.")} verb=${_("Clear")}
              onConfirm=${clear} />`}
          <${FileButton} icon="upload" kind="quiet on-touch" label=${_("Choose a saved photo")}
            onFile=${(file) => actions.sendPhoto(file)} />
          ${tools}
        </div>
        ${hasTarget(draft) && html`<${TargetButton} draft=${draft} open=${open} />`}
        <div class="ways">
          <${FileButton} icon="camera" capture kind=${!started && !live && "primary"}
            onFile=${(file) => actions.sendPhoto(file)}>${_("Photo of the table")}<//>
          ${hasLiveCamera && !live && draft.kind !== "edit" &&
            html`<${Button} icon="video" onClick=${() => setWatching(true)}>${_("Live camera")}<//>`}
        </div>
        ${live && html`<${LiveCamera} draft=${draft} actions=${actions} onClose=${() => setWatching(false)} />`}
        ${(!(live && draft.next) || draft.seating) && html`<${Stage} ...${parts} />`}
        <ul key="${draft.id}.${draft.number}.${cleared}" class="hands">
          ${draft.hands.map((hand) => html`<${Hand} key=${hand.name} ...${parts} hand=${hand} ask=${ask}
            seat=${seatOf(hand.name)} called=${live && draft.next === hand.name} />`)}
        </ul>
        ${offerSample && !started && draft.hands.length <= described(draft).sample_hands &&
          html`<${Button} kind="quiet" icon="spark"
          onClick=${() => actions.send("sample")}>${_("Try a sample round")}<//>`}
      </section>
      ${onRecorded && html`<${RecordBar} ...${parts} onRecorded=${onRecorded} />`}</div>
      <div class="column"><${Verdict} key=${draft.id} ...${parts} />${children}</div>
    </div>
    ${dialog}
  </div>`;
}
