// What can be done to a game besides playing it: seats, rules, pot, other screens, history and its end.
import { attempt, get, post } from "../lib/api.js";
import { _, time } from "../lib/i18n.js";
import { complain, tell } from "../lib/toast.js";
import { urlFor } from "../lib/urls.js";
import { classes, html, screen, submitted, useEffect, useState } from "../lib/view.js";
import { CallerSwitch } from "../parts/caller.js";
import { Button, Choice, Field, Link } from "../parts/controls.js";
import { ConfirmButton, Dialog } from "../parts/dialog.js";
import { Phones } from "../parts/phones.js";
import { RulesChoice } from "../parts/rules.js";
import { askingFirst } from "./asking.js";
import { money, potFrom, potLine, StakeFields, stakesOf } from "./pot.js";

/** A form whose fields go to the game as one action. It is busy until that is answered. */
function ActionForm({ table: { game, accept }, action, icon, verb, anyway = verb, children }) {
  const [busy, setBusy] = useState(false);
  async function submit(fields, form) {
    if (busy) return;
    setBusy(true);
    const send = (confirmed) => post(`/ui/games/${game.id}/${action}`, { ...fields, version: game.version, confirmed });
    const state = await askingFirst(send, anyway);
    setBusy(false);
    if (!state) return;
    form.reset();
    accept(state);
  }
  return html`<form class="row ends" onSubmit=${submitted(submit)}>
    ${children}<${Button} type="submit" kind=${busy && "busy"} icon=${icon}>${verb}<//></form>`;
}

const Rename = ({ table }) => html`<${ActionForm} table=${table} action="rename" icon="edit" verb=${_("Rename")}>
  <${Field} name="name" label=${_("Player")}>
    ${table.game.players.map(({ name }) => html`<option value=${name}>${name}</option>`)}<//>
  <${Field} name="to" label=${_("New name")} maxlength="40" required /><//>`;

function Players({ table, setup }) {
  const { game, act } = table;
  const playing = game.players.filter(({ status }) => status === "playing");
  const pairs = playing.map(({ name }) => [name, name]);
  const rename = html`<h3>${_("Rename a player")}</h3><${Rename} table=${table} />`;
  if (game.winner) return rename;
  return html`
    <h3>${_("Who deals")}</h3>
    <${Choice} kind="chips" label=${_("Who deals")} options=${pairs} value=${game.dealer}
      onChoose=${(name) => act("dealer", { name })} />
    <h3>${_("Someone joins")}</h3>
    <${ActionForm} table=${table} action="join" icon="plus" verb=${_("Join")} anyway=${_("Join anyway")}>
      <${Field} name="name" label=${_("Name")} list="known-players" required />
      <datalist id="known-players">${setup.players.map((name) => html`<option value=${name} />`)}</datalist>
      <${Field} name="total" label=${_("Starts at")} inputmode="numeric"
        placeholder=${String(Math.max(...playing.map(({ total }) => total)))} />
      <${Field} name="after" label=${_("Plays after")}>
        ${playing.map(({ name }) => html`<option value=${name}>${name}</option>`).reverse()}<//>
    <//>
    ${game.pot?.stake > 0 && html`<small>${_("A new player pays the stake, {amount}.",
      { amount: money(game.pot.stake, game.pot.currency) })}</small>`}
    <h3>${_("Someone leaves")}</h3>
    <div class="row">${playing.map(({ name }) =>
      html`<${ConfirmButton} key=${name} question=${_("Is {name} leaving?", { name })} verb=${_("Leave")}
      detail=${_("Whoever leaves cannot win. Undo brings them back.")}
        onConfirm=${() => act("leave", { name })}>${name}<//>`)}</div>
    ${rename}`;
}

function Rules({ table: { game, deck, act }, setup }) {
  const decks = setup.decks.filter((one) => one.game === game.game).map(({ name }) => [name, name]);
  return html`
    <${RulesChoice} game=${game.game} setup=${setup} rules=${game.rules}
      onChoose=${async (rules) => Boolean(await act("rules", { rules }))} />
    <small>${_("A change holds from the next round. Recorded rounds keep their points.")}</small>
    <h3>${_("Deck")}</h3>
    <${Choice} kind="chips" label=${_("Deck")} options=${[[null, _("Any deck")], ...decks]} value=${deck}
      onChoose=${(name) => act("deck", { deck: name })} />
    <a href=${urlFor("/decks")}>${_("Teach a deck")}</a>`;
}

const History = ({ table: { game } }) =>
  html`<ol class="history">${game.history.map((entry) => html`<li class=${classes(entry.undone && "undone")}>
    <time datetime=${entry.at}>${time(entry.at)}</time>
    <div><p><span>${entry.text}</span> ${entry.undone && html`<span class="tag">${_("undone")}</span>`}</p>
      ${entry.changes?.map(({ text }) => html`<p><small>${text}</small></p>`)}</div>
  </li>`).reverse()}</ol>`;

function Pot({ table: { game, act }, close }) {
  const [stakes, setStakes] = useState(stakesOf(game.pot));
  async function save() {
    const pot = potFrom(stakes, game.rules);
    if (pot === null) return complain(_("Write amounts like 2 or 0.50."));
    const state = await act("pot", { pot });
    if (!state) return;
    close();
    tell(state.game.pot ? potLine(state.game.pot) : _("There is no pot now."));
  }
  return html`<${StakeFields} stakes=${stakes} rules=${game.rules} onChange=${setStakes} />
    <small>${_("A change holds for the whole game. Leave the amounts empty to play for nothing.")}</small>
    <${Button} kind="primary" onClick=${save}>${_("Save")}<//>`;
}

const Screens = ({ table: { game } }) => html`<${Phones} /><div class="menu">
  <${Link} icon="tv" href=${urlFor(`/games/${game.id}/tv`)}>${_("TV view")}<//>
  <${Link} icon="camera" href=${urlFor(`/games/${game.id}/phone`)}>${_("Only my hand")}<//></div>`;

const PANES = {
  players: () => [_("Players"), "people", Players],
  rules: () => [_("Rules and deck"), "sliders", Rules],
  pot: () => [_("The pot"), "spark", Pot],
  phones: () => [_("Phones and TV"), "phone", Screens],
  history: () => [_("History"), "clock", History],
};

/** `pane` is "menu" or the name of one of its panes. */
export function TableMenu({ table, setup: first, caller, pane, show }) {
  const { game } = table;
  const [setup, setSetup] = useState(first);
  useEffect(() => void attempt(get("/ui/setup")).then((fresh) => fresh && setSetup(fresh)), []);
  const close = () => show(null);
  if (pane in PANES) {
    const [title, , Pane] = PANES[pane]();
    return html`<${Dialog} key=${pane} title=${title} onClose=${close}><${Pane} table=${table}
      setup=${setup} close=${close} /><//>`;
  }
  const over = game.status === "finished";
  const hidden = { rules: over, phones: over || screen.alone };
  return html`<${Dialog} key="menu" title=${_("This game")} onClose=${close}><div class="menu">
    ${Object.keys(PANES).filter((name) => !hidden[name]).map((name) => {
      const [title, icon] = PANES[name]();
      return html`<${Button} icon=${icon} onClick=${() => show(name)}>${title}<//>`;
    })}
    ${!over && html`<${CallerSwitch} caller=${caller} worded />
      <${ConfirmButton} icon="crown" question=${_("End the game now?")}
        detail=${_("The lowest total wins. Undo reopens the game.")}
        verb=${_("End the game")} onConfirm=${async () => (await table.act("end")) && close()}>
        ${_("End the game now")}<//>`}
  </div><//>`;
}
