// Which player this phone is. The server keeps that, so two phones cannot be one player unawares.
import { attempt, post } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { usePolled } from "../lib/poll.js";
import { recall, remember } from "../lib/prefs.js";
import { html, useEffect, useState } from "../lib/view.js";
import { Avatar } from "../round/ruling.js";
import { Button, Note } from "./controls.js";
import { ConfirmButton } from "./dialog.js";

const device = recall("device") ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
remember("device", device);

/** {me, taken, table, displaced, choose}. `me` is undefined until the server has said, and null for nobody. */
export function useWho(game) {
  const url = `/ui/games/${game.id}/phone`;
  const [seen, take] = usePolled(`${url}?device=${device}`);
  const [last, setLast] = useState(() => recall("me", null));
  const plays = (name) => game.players.some((player) => player.name === name);
  const [arriving, setArriving] = useState(() => plays(last));

  // In the next game a phone is who it was, unless another has said so first.
  useEffect(() => {
    if (arriving) post(url, { device, name: last }).then(take, () => {}).then(() => setArriving(false));
  }, []);

  function keep(name) {
    remember("me", name);
    setLast(name);
  }
  // The player may be renamed from another screen.
  useEffect(() => void (seen?.me && !arriving && keep(seen.me)), [seen?.me, arriving]);

  async function choose(name, taking = false) {
    const answer = await attempt(post(url, { device, name, take: taking }));
    if (!answer) return;
    keep(name);
    take(answer);
  }

  if (!seen || arriving) return {};
  const me = plays(seen.me) ? seen.me : null;
  return { ...seen, me, choose, displaced: !me && seen.taken.includes(last) ? last : null };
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
