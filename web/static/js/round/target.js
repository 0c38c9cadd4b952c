// A round's target: two dice, or a number. It can be changed until the round is recorded.
import { described } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { html, submitted, useState } from "../lib/view.js";
import { Button, Choice, Field } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";

export const Dice = ({ target }) =>
  html`<span class="dice" role="img" aria-label=${target ? _("Target {target}", { target }) : _("No target yet")}>
    <span class="die black">${target ? Math.floor(target / 10) : "?"}</span><span class="die white">
      ${target ? target % 10 : "?"}</span>
  </span>`;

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

export const TargetButton = ({ draft, open }) =>
  html`<button type="button" class="button target ${draft.target ? "" : "wanted"}"
    onClick=${() => open({ target: true })}>
    <${Dice} target=${draft.target} /><span>${draft.target ? _("Change the target") : _("Set the target")}
    ${draft.targets?.length > 1 && html`<small>${draft.targets.join(" → ")}</small>`}</span>
  </button>`;
