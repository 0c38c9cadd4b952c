// A round's target: two dice, or a number. It can be changed until the round is recorded.
import { described } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { classes, html, submitted, useState } from "../lib/view.js";
import { Button, Choice, Field } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";

export const Dice = ({ target }) =>
  html`<span class="dice" role="img" aria-label=${target ? _("Target {target}", { target }) : _("No target yet")}>
    <span key="b${target}" class="die black">${target ? Math.floor(target / 10) : "?"}</span><span key="w${target}" class="die white">
      ${target ? target % 10 : "?"}</span>
  </span>`;

const anyOf = (faces) => faces[Math.floor(Math.random() * faces.length)];

/** Rolls both dice, or with `only` that one again. Each die has just the faces that the rules let stand. */
export function RollButton({ draft, actions, only, children = _("Roll the dice"), ...rest }) {
  const shown = [Math.floor(draft.target / 10), draft.target % 10];
  const roll = () => actions.send("target", {
    target: described(draft).dice.map((faces, die) => (only === undefined || only === die ? anyOf(faces) : shown[die])) });
  return html`<${Button} icon="redo" onClick=${roll} ...${rest}>${children}<//>`;
}

export function TargetDialog({ draft, actions, open }) {
  const { target } = draft;
  const [black, white] = described(draft).dice.map((faces) => faces.map((face) => [face, String(face)]));
  const [rolled, setRolled] = useState({});
  const dice = { ...(target && { tens: Math.floor(target / 10), units: target % 10 }), ...rolled };
  async function use({ tens, units }) {
    if (tens === undefined || units === undefined || (await actions.send("target", { target: [tens, units] })))
      open(null);
  }
  // The second die shuts the sheet. One die may be rolled again alone, so shutting it keeps that one too.
  function roll(die) {
    const now = { ...rolled, ...die };
    setRolled(now);
    if ("tens" in now && "units" in now) use(now);
  }
  const close = () => use(Object.keys(rolled).length ? dice : {});
  const typed = async ({ text }) => (await actions.send("target", { target: text })) && open(null);
  return html`<${Dialog} title=${_("The target")} onClose=${close} footer=${html`<${Button} kind="primary"
    onClick=${close}>${_("Done")}<//>`}>
    <div class="row rolling" onClick=${() => setRolled({})}>
      <span aria-live="polite"><${Dice} target=${target} /></span><${RollButton} draft=${draft} actions=${actions} />
      ${target && [_("Only the black"), _("Only the white")].map((label, die) =>
        html`<${RollButton} draft=${draft} actions=${actions} only=${die}>${label}<//>`)}
    </div>
    <span class="caption">${_("Black die: the tens")}</span>
    <${Choice} kind="die-faces black" label=${_("Black die: the tens")} options=${black} value=${dice.tens}
      onChoose=${(tens) => roll({ tens })} />
    <span class="caption">${_("White die: the units")}</span>
    <${Choice} kind="die-faces white" label=${_("White die: the units")} options=${white} value=${dice.units}
      onChoose=${(units) => roll({ units })} />
    <form class="row ends" onSubmit=${submitted(typed)}>
      <${Field} name="text" label=${_("Or type it, from 10 to 99")} inputmode="numeric" required />
      <${Button} type="submit" icon="check" label=${_("Use the typed target")} />
    </form>
  <//>`;
}

/** `small` is the dice alone. */
export function TargetButton({ draft, open, small }) {
  const words = html`${draft.target ? _("Change the target") : _("Set the target")}
    ${draft.targets.length > 1 && html`<small>${draft.targets.slice(-4).join(" → ")}</small>`}`;
  return html`<button type="button" class=${classes("button target", (small || draft.target) && "quiet")}
    onClick=${() => open({ target: true })}>
    <${Dice} target=${draft.target} /><span class=${classes(small && "unseen")}>${words}</span>
  </button>`;
}
