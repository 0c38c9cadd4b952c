// The ways into a round: the small panel that waits between rounds, and the same ways from a round's head.
import { begun } from "../lib/draft.js";
import { described, hasTarget } from "../lib/games.js";
import { _, list } from "../lib/i18n.js";
import { dismiss } from "../lib/toast.js";
import { html, useState } from "../lib/view.js";
import { Button, FileButton, PhotoButtons } from "../parts/controls.js";
import { ConfirmButton, Dialog } from "../parts/dialog.js";
import { Declarations } from "./hand.js";
import { RollButton, TargetButton } from "./target.js";

/** Whether this screen shows a game's next round, in place of its totals and sheet: once it is begun or asked for. */
export function useEntry(draft) {
  const [asked, setAsked] = useState(null);
  const round = draft && `${draft.id}.${draft.number}`;
  const here = asked?.round === round;
  return {
    shown: Boolean(draft) && (here || begun(draft)),
    typing: here && asked.typing,
    show(typing = false) {
      if (here) return;
      if (!begun(draft)) dismiss();
      setAsked({ round, typing });
    },
    hide: () => setAsked(null),
  };
}

const LessonButton = ({ draft, open, ...rest }) => hasTarget(draft) && draft.kind === "round" &&
  html`<${Button} icon="spark" onClick=${() => open({ learners: true })} ...${rest}>
    ${_("You add it first")}${draft.learners.length > 0 && `: ${list(draft.learners)}`}<//>`;

const SampleButton = ({ draft, actions, onDone, ...rest }) =>
  !begun(draft) && draft.hands.length <= described(draft).sample_hands && html`<${Button} icon="spark" ...${rest}
    onClick=${async () => (await actions.send("sample")) && onDone?.()}>${_("Try a sample round")}<//>`;

/** `watch` turns the live camera on, where that is possible. */
export const Start = ({ draft, actions, open, title, entry, watch, offerSample }) =>
  html`<section class="panel stack tight start" aria-labelledby="round-title">
    <h2 id="round-title">${title}</h2>
    ${hasTarget(draft) && html`<div class="ways"><${TargetButton} draft=${draft} open=${open} />
      ${!draft.target && html`<${RollButton} draft=${draft} actions=${actions} />`}</div>`}
    <div class="ways first"><${PhotoButtons} kind="primary large" onFile=${(file) => actions.sendPhoto(file)}
      children=${_("Photo of the table")} /></div>
    <div class="ways">
      <${Button} icon="edit" onClick=${() => entry.show(true)}>${_("Type the points")}<//>
      <${Button} icon="cards" onClick=${() => entry.show()}>${_("Hand by hand")}<//>
      ${watch && html`<${Button} icon="video" onClick=${watch}>${_("Live camera")}<//>`}
    </div>
    <${LessonButton} draft=${draft} open=${open} kind="quiet" />
    ${offerSample && html`<${SampleButton} draft=${draft} actions=${actions} kind="quiet" />`}
  </section>`;

export function RoundMenu({ draft, actions, open, watch, onCleared }) {
  const close = () => open(null);
  const photographed = async (file) => (await actions.sendPhoto(file)) && close();
  async function clear() {
    if (await actions.send("clear", {})) onCleared();
    close();
  }
  return html`<${Dialog} title=${_("This round")} onClose=${close}><div class="menu">
    <${PhotoButtons} onFile=${photographed} children=${_("Photo of the table")} />
    ${watch && html`<${Button} icon="video" onClick=${() => (watch(), close())}>${_("Live camera")}<//>`}
    <${Declarations} draft=${draft} actions=${actions} onDone=${close} />
    <${LessonButton} draft=${draft} open=${open} />
    ${begun(draft) && html`<${ConfirmButton} icon="trash" question=${_("Clear the round?")} verb=${_("Clear")}
      detail=${_("The hands entered so far are removed. Recorded rounds stay.")} onConfirm=${clear}
      children=${_("Clear the round")} />`}
  </div><//>`;
}

/** `own` is the player whose phone this is: the table's photo is then in the menu alone. */
export function RoundHead({ draft, actions, open, title, entry, watch, tools, offerSample, own }) {
  const photo = draft.photos.at(-1);
  const labelled = (text) => ({ label: text, children: html`<span class="if-room">${text}</span>` });
  return html`<div class="round-head">
    <h2 id="round-title">${title}</h2>
    ${hasTarget(draft) && html`<${TargetButton} draft=${draft} open=${open} small />`}
    <div class="tools">
      ${offerSample && html`<${SampleButton} draft=${draft} actions=${actions} kind="quiet" />`}
      ${photo && html`<button type="button" class="see-photo" aria-label=${_("See the photo")} title=${_("See the photo")}
        onClick=${() => open({ photo: true })}><img src=${photo.url} alt="" /></button>`}
      ${!own && html`<${FileButton} icon="camera" kind="quiet" capture onFile=${(file) => actions.sendPhoto(file)}
        ...${labelled(_("Photo of the table"))} />`}
      ${watch && !own && html`<${Button} icon="video" kind="quiet if-room" onClick=${watch}>${_("Live camera")}<//>`}
      ${tools}
      <${Button} icon="sliders" kind="quiet" label=${_("This round")} onClick=${() => open({ round: true })} />
      ${entry && !begun(draft) &&
        html`<${Button} icon="close" kind="quiet" label=${_("Back to the totals")} onClick=${entry.hide} />`}
    </div>
  </div>`;
}
