// The first page: carry on with a game, or start one.
import { TryCameraButton } from "../camera/trial.js";
import { attempt, get, pause, post } from "../lib/api.js";
import { gameNames, GAMES, lastGame } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { recall, remember, useRemembered } from "../lib/prefs.js";
import { complain } from "../lib/toast.js";
import { urlFor } from "../lib/urls.js";
import { boot, html, mount, useState } from "../lib/view.js";
import { Button, Field, GameChoice } from "../parts/controls.js";
import { DeckOffer } from "../parts/deck-offer.js";
import { GameLink } from "../parts/game-list.js";
import { Phones, showsCode } from "../parts/phones.js";
import { namedAs, RulesChoice, valuesOf } from "../parts/rules.js";
import { Seats, withTyped } from "../parts/seats.js";
import { Fan } from "../tally/finish.js";
import { NO_STAKES, potFrom, Stakes } from "../tally/pot.js";

/** Milliseconds for which a button stays busy while the game's page loads. */
const LEAVING = 5000;

const games = boot.games.filter((game) => !game.sample);

async function begin(url, body) {
  const state = await attempt(post(url, body));
  if (!state) return;
  location.assign(urlFor(`/games/${state.game.id}`));
  await pause(LEAVING);
}

const keys = new Map();
addEventListener("pageshow", () => keys.clear());

/** The same for the same game on one visit to this page, so that a second tap or a retry starts no other. */
function keyFor(game) {
  const text = JSON.stringify(game);
  if (!keys.has(text)) keys.set(text, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return keys.get(text);
}

/** The rules of the last game of each kind, unless they were house rules that have since been deleted. */
function lastRules() {
  const last = recall("rules", {});
  const gone = (game) => typeof last[game] === "string" && !namedAs(game, boot.setup, last[game]);
  return Object.fromEntries(gameNames.map((game) => [game, (!gone(game) && last[game]) || GAMES[game].rules]));
}

function NewGame({ game, setGame }) {
  const [setup, setSetup] = useState(boot.setup);
  const [players, setPlayers] = useRemembered("new-players", [], "sessionStorage");
  const [typed, setTyped] = useState("");
  const [rules, setRules] = useState(lastRules);
  const [stakes, setStakes] = useState(NO_STAKES);
  const [extras, setExtras] = useState({});
  const decks = setup.decks.filter((deck) => deck.game === game).map(({ name }) => name);
  const wanted = extras.deck ?? recall(`deck.${game}`, decks[0]);
  const deck = decks.includes(wanted) ? wanted : "";
  const { clockwise, pack_counts: packCounts } = GAMES[game];
  const chosenRules = valuesOf(game, setup, rules[game]);
  const packs = packCounts.length > 0;
  const extra = (name, value = extras[name] ?? "") => ({ value, onChange: ({ target }) =>
    setExtras({ ...extras, [name]: target.value }) });

  async function taught(name) {
    setSetup((await attempt(get("/ui/setup"))) ?? setup);
    setExtras({ ...extras, deck: name });
  }

  function start() {
    const seated = withTyped(players, typed);
    if (seated.length < 2) return complain(_("Add at least two players."));
    const pot = potFrom(stakes, chosenRules);
    if (pot === null) return complain(_("Write amounts like 2 or 0.50."));
    remember("rules", rules);
    if (extras.deck !== undefined) remember(`deck.${game}`, deck);
    const chosen = {
      game,
      pot,
      players: seated,
      deck: deck || undefined,
      dealer: seated.includes(extras.dealer) ? extras.dealer : undefined,
      rules: rules[game],
      packs: (packs && Number(extras.packs)) || undefined,
    };
    return begin("/ui/games", { ...chosen, key: keyFor(chosen) });
  }

  return html`<section class="panel stack" aria-labelledby="new-game">
    <h2 id="new-game">${_("New game")}</h2>
    <${GameChoice} value=${game} onChoose=${setGame} />
    <div><h3>${_("Who is playing?")}</h3>
      <small>${clockwise ? _("In order of play: each sits on the left of the one before.")
        : _("In order of play: each sits on the right of the one before.")}</small></div>
    <${Seats} players=${players} known=${setup.players} onChange=${setPlayers} typed=${typed} onType=${setTyped} />
    ${gameNames.map((each) => html`<div hidden=${each !== game}>
      <${RulesChoice} game=${each} setup=${setup} rules=${rules[each]} onSaved=${setSetup}
        onChoose=${(chosen) => setRules({ ...rules, [each]: chosen })} /></div>`)}
    <${DeckOffer} key=${game} game=${game} known=${decks.length > 0} onTaught=${taught} />
    <div class="folds">
      <${Stakes} stakes=${stakes} rules=${chosenRules} onChange=${setStakes} />
      <details><summary>${packs ? _("Dealer, deck and packs") : _("Dealer and deck")}</summary><div class="row">
        <${Field} label=${_("First dealer")} ...${extra("dealer")}>
          <option value="">${_("Automatic")}</option>${players.map((name) =>
            html`<option value=${name}>${name}</option>`)}<//>
        <${Field} label=${_("Deck")} ...${extra("deck", deck)}>
          <option value="">${_("Any deck")}</option>${decks.map((name) =>
            html`<option value=${name}>${name}</option>`)}<//>
        ${packs && html`<${Field} label=${_("Packs")} ...${extra("packs")}>
          <option value="">${_("Automatic")}</option>${packCounts.map((count) => html`<option>${count}</option>`)}<//>`}
      </div></details>
    </div>
    <${Button} kind="primary large ${withTyped(players, typed).length > 1 ? "in-reach" : ""}" onClick=${start}>
      ${_("Start the game")}<//>
  </section>`;
}

function Home() {
  const [game, show] = useState(lastGame);
  const setGame = (chosen) => {
    remember("game", chosen);
    show(chosen);
  };
  const unfinished = games.filter(({ status }) => status !== "finished").slice(0, 2);
  const finished = games.filter(({ status }) => status === "finished").slice(0, 3);
  return html`<div class="page"><div class="columns home">
    <div class="column">
      <section class="felt panel stack centred welcome ${games.length ? "again" : ""}">
        <${Fan} game=${game} />
        <h1>${_("Show your cards. Tanteo keeps the score.")}</h1>
        <p class="muted">
          ${_("It reads the hands from a photo, settles the arguments and adds it all up.")}</p>
        <div class="row">
          ${GAMES[game].sample_hands > 0 &&
            html`<${Button} icon="spark" onClick=${() => begin("/ui/sample", { game })}>${_("Try a sample round")}<//>`}
          <${TryCameraButton} game=${game} /></div>
      </section>
      ${unfinished.length > 0 && html`<section class="panel stack tight"><h2>${_("Carry on")}</h2>
        ${unfinished.map((one) => html`<${GameLink} game=${one} />`)}</section>`}
    </div>
    <${NewGame} game=${game} setGame=${setGame} />
    ${(finished.length > 0 || showsCode) && html`<div class="column">
      ${showsCode && html`<section class="panel stack"><h2>${_("Phones")}</h2><${Phones} /></section>`}
      ${finished.length > 0 && html`<section class="panel stack tight"><h2>${_("Past games")}</h2>
        ${finished.map((one) =>
          html`<${GameLink} game=${one} />`)}<a class="button quiet" href=${urlFor("/games")}>${_("All games")}</a></section>`}
    </div>`}
  </div></div>`;
}

mount(Home);
