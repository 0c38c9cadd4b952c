// A round being entered, edited or refereed: one line for each player, and the tap that records them.
import { useDraftActions } from "../lib/draft.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { useCameraWay } from "./camera-way.js";
import { useRoundDialogs } from "./dialogs.js";
import { Facts } from "./facts.js";
import { Hand } from "./hand.js";
import { Working } from "./lesson.js";
import { LiveCamera } from "./live.js";
import { focusPoints } from "./points.js";
import { RecordBar } from "./record.js";
import { Footnotes } from "./ruling.js";
import { laidOut } from "./spread.js";
import { Stage } from "./stage.js";
import { RoundHead, Start } from "./start.js";

/** A photo dropped or pasted anywhere on the page is read as the table, or as the next hand. */
function useDroppedPhotos(actions, player) {
  useEffect(() => {
    const allow = (event) => event.preventDefault();
    const take = (event) => {
      const files = [...(event.dataTransfer ?? event.clipboardData).files];
      if (files.length) event.preventDefault();
      for (const file of files) actions.sendPhoto(file, player);
    };
    const listening = new AbortController();
    for (const [name, handle] of [["dragover", allow], ["drop", take], ["paste", take]])
      document.addEventListener(name, handle, { signal: listening.signal });
    return () => listening.abort();
  }, [actions.url, player]);
}

/** Tells the lines how much of the screen's height is taken by what stands above them and by the foot. */
function useRoom(wanted) {
  const lines = useRef();
  function measure() {
    const list = lines.current;
    const taken = list.getBoundingClientRect().top + scrollY + list.nextElementSibling.offsetHeight + 4;
    list.style.setProperty("--taken", `${wanted ? Math.ceil(taken) : 0}px`);
  }
  useLayoutEffect(() => {
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  });
  return lines;
}

/** On a player's own phone their line comes first, and the others' only once they hold something. */
function Lines({ own, called, entry, ...parts }) {
  const { draft } = parts;
  const lines = laidOut(draft);
  const given = (hand) => lines.get(hand.name).length > 0 || hand.points !== null || hand.name === draft.closer;
  const hands = own ? [...draft.hands.filter(({ name }) => name === own),
    ...draft.hands.filter((hand) => hand.name !== own && given(hand))] : draft.hands;
  // A round of points alone needs only a field on each line.
  const typing = !own && draft.kind !== "referee" && draft.hands.every(({ cards }) => !cards.length) &&
    (entry?.typing ?? draft.hands.some(({ points }) => points !== null));
  useLayoutEffect(() => {
    if (entry?.typing) focusPoints(hands[0].name);
  }, []);
  // A round that someone is working on stays open here, even if they empty it.
  const keep = () => entry?.show(typing);
  const list = useRoom(draft.kind !== "referee");
  return html`<ul class="lines" ref=${list} style=${{ "--lines": String(hands.length) }}
    onInput=${keep} onClick=${keep}>
    ${hands.map((hand) => html`<${Hand} key=${hand.name} ...${parts} hand=${hand} groups=${lines.get(hand.name)}
      own=${hand.name === own} typing=${typing} called=${called === hand.name} />`)}
  </ul>`;
}

/**
 * `accept` is given each new state of the draft, and `onRecorded` the game once it is recorded. With `entry`,
 * from `useEntry`, the round waits as a small panel after `before` until it is shown. `own` names the player whose
 * phone this is. `tools` go beside the title, and `children` beside the round, or under it on a phone.
 */
export function Round({ draft, accept, onRecorded, seatOf, entry, before, own, children, ...heading }) {
  const actions = useDraftActions(draft, accept);
  const way = useCameraWay(draft, actions, own);
  const [cleared, setCleared] = useState(0);
  function onCleared() {
    setCleared(cleared + 1);
    entry?.hide();
  }
  const { open, ask, dialog } = useRoundDialogs(draft, actions, { seatOf, way, entry, onCleared, alone: Boolean(own) });
  useDroppedPhotos(actions, own);

  const shown = !entry || entry.shown;
  const parts = { draft, actions, open, seatOf, way };
  const ways = { ...parts, ...heading, entry, own };
  const { ruling } = draft;
  return html`<div class=${classes("round", shown ? "open" : "waiting", way.live && draft.calling && "watching")} data-draft=${draft.id}
    data-version=${draft.version}>
    <div class="before">${!shown && before}</div>
    <div class="camera">
      ${way.live && html`<${LiveCamera} draft=${draft} actions=${actions} firstUse=${way.firstUse} onShutter=${way.onShutter}
        onClose=${way.turnOff} />`}</div>
    ${shown ? html`<section key="open" class="felt panel entry" aria-labelledby="round-title" data-outcome=${ruling?.outcome}>
      <${RoundHead} ...${ways} />
      <${Lines} key="${draft.id}.${draft.number}.${cleared}" ...${{ ...parts, ask, own, entry }}
        called=${way.live && draft.next} />
      <${RecordBar} ...${parts} onRecorded=${onRecorded} onPlayOn=${onCleared} />
    </section>` : html`<${Start} key="start" ...${ways} />`}
    <div class="beside">
      ${shown && html`${!own && draft.photos.length > 0 && !(way.live && draft.calling) &&
          html`<div class="panel on-show"><${Stage} ...${parts} /></div>`}
        <${Facts} ...${parts} /><${Working} ...${parts} />${ruling && html`<${Footnotes} ruling=${ruling} />`}`}
      ${children}
    </div>
    ${dialog}
  </div>`;
}
