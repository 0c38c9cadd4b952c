// Keeping a screen with the table: it goes along to the next game, and says when it is out of touch.
import { attempt, post } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { urlFor } from "../lib/urls.js";
import { html, screen, useEffect, useRef } from "../lib/view.js";
import { Button, Note } from "./controls.js";
import { ShutOut, showsCode } from "./phones.js";

/**
 * @typedef {object} Followed What `useGame` gives.
 * @property {{id: string, status: string, version: number}} game
 * @property {string | null} table The game that the table is playing.
 * @property {boolean} deleted
 * @property {string | null} trouble
 */

/**
 * `view` is "/phone" or "/tv", or nothing for the game's own page. `go` shows another game, or with null waits
 * for one. The host is never taken away from a game in progress, and is asked instead.
 * @param {{table: Followed, view?: string, go?: (id: string | null) => void}} props
 */
export function Following({ table: { game, table: playing, deleted, trouble }, view = "", go = goTo(view) }) {
  const over = game.status === "finished";
  const elsewhere = playing !== null && playing !== game.id;
  // A phone that slept through the end of its game is loaded anew, and has not seen the table move.
  const before = useRef(over && view === "/phone" ? null : playing);
  useEffect(() => {
    const moved = elsewhere && playing !== before.current;
    const wasWithTheTable = before.current === null || before.current === game.id;
    before.current = playing;
    if (deleted) go(null);
    else if (moved && (view || (wasWithTheTable && (over || !screen.host)))) go(playing);
  }, [playing, deleted]);

  const resume = () => attempt(post("/ui/table", { game: game.id }));
  // With no other game on the table, playing on with this one puts it there.
  useEffect(() => {
    if (showsCode && !view && !playing && !over) resume();
  }, [game.version]);
  return html`${trouble && !deleted && html`<div role="alert"><${Note} kind="warning">${trouble}<//></div>`}
    ${showsCode && !trouble && html`<${ShutOut} />`}
    ${
      elsewhere &&
      !over &&
      html`<div role="status"><${Note}><p>${_("The table has moved on to another game.")}</p>
        <div class="row"><${Button} onClick=${() => go(playing)}>${_("Join it")}<//>
          ${screen.host && html`<${Button} onClick=${resume}>${_("Play this one instead")}<//>`}</div><//></div>`
    }`;
}

/** @param {string} view */
function goTo(view) {
  const nowhere = screen.host && !view ? "/games" : "/join";
  return (/** @type {string | null} */ id) => location.replace(urlFor(id ? `/games/${id}${view}` : nowhere));
}
