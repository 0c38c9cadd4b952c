// Who plays, in order of play: remembered players are one tap, new ones are typed.
import { _ } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Button, Choice, Field } from "./controls.js";
import { Name } from "./name.js";

export const MOST_PLAYERS = 8;

const among = (names, name) => names.some((other) => other.toLowerCase() === name.toLowerCase());

/** The players with those in `text` added. Commas part several names. */
export function withTyped(players, text) {
  const typed = text.split(/[,;]/).map((name) => name.trim()).filter(Boolean);
  return typed.reduce((all, name) => (among(all, name) ? all : [...all, name]), players);
}

export function Seats({ players, known, onChange, typed, onType }) {
  function add(event) {
    event.preventDefault();
    onChange(withTyped(players, typed));
    onType("");
    event.currentTarget.querySelector("input").focus();
  }
  const mover = (seat, to, kind, label) => {
    const swapped = () => players.map((_name, at) => players[at === seat ? to : at === to ? seat : at]);
    return html`<${Button} kind="quiet ${kind}" icon="left" label=${label} disabled=${!(to in players)}
      onClick=${() => onChange(swapped())} />`;
  };
  const offered = known.filter((name) => !among(players, name)).slice(0, 12);
  return html`
    ${players.length > 0 && html`<ol class="seats">${players.map((name, seat) =>
      html`<li key=${name} class="seat-${seat % 8}">
      <span class="avatar">${seat + 1}</span><b class="grow"><${Name} name=${name} among=${players} /></b>
      ${mover(seat, seat - 1, "raise", _("Seat {name} earlier", { name }))}
      ${mover(seat, seat + 1, "lower", _("Seat {name} later", { name }))}
      <${Button} kind="quiet" icon="close" label=${_("Remove {name}", { name })}
        onClick=${() => onChange(players.filter((other) => other !== name))} />
    </li>`)}</ol>`}
    ${players.length < MOST_PLAYERS && html`
      ${offered.length > 0 && html`<${Choice} kind="chips" label=${_("Remembered players")}
        options=${offered.map((name) => [name, `+ ${name}`])}
          onChoose=${(name) => onChange([...players, name])} />`}
      <form class="row ends" onSubmit=${add}>
        <${Field} label=${_("Add a player")} placeholder=${players.length ? _("Name") : "Ana, Luis, Carmen…"}
          autocapitalize="words"
          enterkeyhint="enter" value=${typed} onInput=${({ target }) => onType(target.value)} />
        <${Button} type="submit" icon="plus" label=${_("Add")} />
      </form>`}
  `;
}
