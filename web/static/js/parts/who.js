// Which player this phone is. The server keeps that, so two phones cannot be one player unawares.
import { attempt, post } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { usePolled } from "../lib/poll.js";
import { recall, remember, useRemembered } from "../lib/prefs.js";
import { html, useEffect } from "../lib/view.js";
import { Avatar } from "../round/ruling.js";
import { Button, Note } from "./controls.js";
import { ConfirmButton } from "./dialog.js";

const device = recall("device") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
remember("device", device);

/** {me, taken, displaced, choose}. `me` is undefined until the server has said, and null for nobody. */
export function useWho(game) {
  const url = `/ui/games/${game.id}/phone`;
  const [seen, take] = usePolled(`${url}?device=${device}`);
  // Who this phone last was in this game, by which it knows that it has lost its name.
  const [last, setLast] = useRemembered("player", null);
  const me = game.players.find(({ name }) => name === seen?.me);
  useEffect(() => void (me && setLast({ game: game.id, id: me.id })), [me?.id]);

  async function choose(name, taking = false) {
    const answer = await attempt(post(url, { device, name, take: taking }));
    if (!answer) return;
    if (!name) setLast(null);
    take(answer);
  }

  if (!seen) return {};
  const was = last?.game === game.id && game.players.find(({ id }) => id === last.id)?.name;
  return { ...seen, me: me?.name ?? null, choose, displaced: !me && seen.taken.includes(was) ? was : null };
}

export function WhoAreYou({ game, who: { taken, displaced, choose } }) {
  function option({ name }, seat) {
    const kind = `large seat-${seat % 8}`;
    if (!taken.includes(name))
      return html`<${Button} key=${name} kind=${kind} onClick=${() => choose(name)}><${Avatar} name=${name} />${name}<//>`;
    return html`<${ConfirmButton} key=${name} kind=${kind} question=${_("Another phone is already {name}.", { name })}
      detail=${_("If you go on, that phone is told, and has to choose a name again.")}
      verb=${_("Use this phone instead")} onConfirm=${() => choose(name, true)}>
      <${Avatar} name=${name} />${name} <small>${_("on another phone")}</small><//>`;
  }
  return html`<section class="panel stack"><h2>${_("Who are you?")}</h2>
    ${displaced && html`<div role="status"><${Note} kind="warning">
      ${_("{name} is now on another phone.", { name: displaced })}<//></div>`}
    <div class="menu">${game.players.map(option)}</div></section>`;
}
