// The ways into a round: the camera or typing on the panel that waits between rounds, and the rest in its menu.
import { Setups } from "../camera/setups.js";
import { begun } from "../lib/draft.js";
import { described, hasTarget } from "../lib/games.js";
import { _, list } from "../lib/i18n.js";
import { dismiss } from "../lib/toast.js";
import { html, useState } from "../lib/view.js";
import { Button, PhotoButtons } from "../parts/controls.js";
import { ConfirmButton, Dialog } from "../parts/dialog.js";
import { CameraButton } from "./camera-way.js";
import { Declarations } from "./hand.js";
import { TakenFrom } from "./stage.js";
import { RollButton, TargetButton } from "./target.js";

/**
 * Whether this screen shows a game's next round, in place of its totals and sheet: once it is begun or asked for.
 * `typing` is whether it was asked for as points alone, and undefined if it was not asked for.
 */
export function useEntry(draft) {
  const [asked, setAsked] = useState(null);
  const round = draft && `${draft.id}.${draft.number}`;
  const here = asked?.round === round;
  return {
    shown: Boolean(draft) && (here || begun(draft)),
    typing: here ? asked.typing : undefined,
    show(typing) {
      if (here && asked.typing === typing) return;
      if (!begun(draft)) dismiss();
      setAsked({ round, typing });
    },
    hide: () => setAsked(null),
  };
}

const SampleButton = ({ draft, actions, ...rest }) =>
  !begun(draft) && draft.hands.length <= described(draft).sample_hands && html`<${Button} icon="spark" ...${rest}
    onClick=${() => actions.send("sample")}>${_("Try a sample round")}<//>`;

export const Start = ({ draft, actions, open, title, entry, way, offerSample }) =>
  html`<section class="panel stack tight start" aria-labelledby="round-title">
    <div class="row apart"><h2 id="round-title">${title}</h2>
      <${Button} icon="sliders" kind="quiet more-ways" onClick=${() => open({ round: true })}>${_("Other ways")}<//></div>
    ${hasTarget(draft) && html`<div class="row aim"><${TargetButton} draft=${draft} open=${open} />
      ${!draft.target && html`<${RollButton} draft=${draft} actions=${actions} />`}</div>`}
    <div class="ways">
      <${CameraButton} way=${way} kind="primary large" />
      <${Button} icon="edit" kind="large" onClick=${() => entry.show(true)}>${_("Type the points")}<//>
    </div>
    ${way.firstUse && !way.live && html`<${Setups} phone=${!way.prefersLive} />`}
    ${offerSample && html`<${SampleButton} draft=${draft} actions=${actions} kind="quiet" />`}
  </section>`;

export function RoundMenu({ draft, actions, open, way, entry, onCleared }) {
  const close = () => open(null);
  const andClose = (action) => () => {
    action();
    close();
  };
  const photographed = async (file) => (await way.sendTable(file)) && close();
  async function clear() {
    if (await actions.send("clear", {})) onCleared();
    close();
  }
  return html`<${Dialog} title=${_("This round")} onClose=${close}><div class="menu">
    ${way.mayTurnOn && html`<${Button} icon="video" onClick=${andClose(way.turnOn)}>${_("Live camera")}<//>`}
    <${PhotoButtons} onFile=${photographed} children=${_("Photo of the table")} />
    ${entry && entry.typing !== false &&
      html`<${Button} icon="cards" onClick=${andClose(() => entry.show(false))}>${_("Hand by hand")}<//>`}
    <${Declarations} draft=${draft} actions=${actions} onDone=${close} />
    ${hasTarget(draft) && draft.kind === "round" && html`<${Button} icon="spark" onClick=${() => open({ learners: true })}>
      ${_("You add it first")}${draft.learners.length > 0 && `: ${list(draft.learners)}`}<//>`}
    ${begun(draft) && html`<${ConfirmButton} icon="trash" question=${_("Clear the round?")} verb=${_("Clear")}
      detail=${_("The hands entered so far are removed. Recorded rounds stay.")} onConfirm=${clear}
      children=${_("Clear the round")} />`}
  </div><//>`;
}

/** `own` is the player whose phone this is: the table's photo is then in the menu alone. */
export function RoundHead({ draft, actions, open, title, entry, way, tools, offerSample, own, seatOf }) {
  const photo = draft.photos.at(-1);
  return html`<div class="round-head">
    <h2 id="round-title">${title}</h2>
    ${hasTarget(draft) && html`<${TargetButton} draft=${draft} open=${open} small />`}
    <${TakenFrom} ...${{ draft, actions, seatOf }} />
    <div class="tools">
      ${offerSample && html`<${SampleButton} draft=${draft} actions=${actions} kind="quiet" />`}
      ${photo && html`<button type="button" class="see-photo" aria-label=${_("See the photo")} title=${_("See the photo")}
        onClick=${() => open({ photo: true })}><img src=${photo.url} alt="" /></button>`}
      ${!own && html`<${CameraButton} way=${way} kind="quiet" iconOnly />`}
      ${tools}
      <${Button} icon="sliders" kind="quiet" label=${_("This round")} onClick=${() => open({ round: true })} />
      ${entry && !begun(draft) &&
        html`<${Button} icon="close" kind="quiet" label=${_("Back to the totals")} onClick=${entry.hide} />`}
    </div>
  </div>`;
}
