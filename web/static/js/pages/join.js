// A phone that came before the game: it waits, and goes in by itself.
import { _ } from "../lib/i18n.js";
import { usePolled } from "../lib/poll.js";
import { urlFor } from "../lib/urls.js";
import { html, mount, useEffect } from "../lib/view.js";
import { Link, Note } from "../parts/controls.js";

function Join() {
  const [table, , refusal] = usePolled("/ui/table");
  useEffect(() => void (table?.game && location.replace(urlFor(`/games/${table.game}/phone`))), [table?.game]);
  return html`<div class="page narrow"><section class="panel stack centred">
    <h1>${_("Waiting for the game to start")}</h1>
    <p role="status">${_("This phone joins by itself as soon as there is one.")}</p>
    ${refusal && html`<div role="alert"><${Note} kind="warning">${refusal.message}<//></div>`}
    <${Link} kind="quiet" href=${urlFor("/")}>${_("Start a game from here")}<//>
  </section></div>`;
}

mount(Join);
