// The result of a game as a picture, to share or save. It is drawn here, and sent nowhere.
import { gameTitle } from "../lib/games.js";
import { _, day, ngettext, number } from "../lib/i18n.js";
import { nameWithin } from "../lib/names.js";
import { save } from "../lib/save.js";
import { html, useState } from "../lib/view.js";
import { Button } from "../parts/controls.js";
import { Dialog } from "../parts/dialog.js";
import { money, potLine } from "./pot.js";
import { namesOf } from "./tally.js";

const [WIDTH, MARGIN, HEAD, LINE, FOOT] = [1080, 100, 400, 110, 190];
const [CLOTH, WOOD, INK, MUTED, GOLD] = ["#11493a", "#6b4226", "#f8f1df", "#c5dacd", "#f6cb5c"];

/** The winner, then those still in, then the rest, each by total. */
function ranked(game) {
  const rank = ({ name, status }) => (name === game.winner ? 0 : { playing: 1, out: 2, left: 3 }[status]);
  return [...game.players].sort((a, b) => rank(a) - rank(b) || a.total - b.total);
}

function localDate(moment) {
  const date = new Date(moment);
  return new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

async function draw(game) {
  await document.fonts.load("600 60px Fraunces").catch(() => {});
  const { pot } = game;
  const canvas = document.createElement("canvas");
  const height = HEAD + LINE * game.players.length + FOOT;
  Object.assign(canvas, { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  const font = (size) => `600 ${size}px Fraunces, serif`;
  const write = (text, x, y, size, fillStyle, textAlign, room = WIDTH - 2 * MARGIN) =>
    Object.assign(pen, { font: font(size), fillStyle, textAlign }).fillText(text, x, y, room);
  const short = (name, size, room) => nameWithin(name, namesOf(game), font(size), room);

  Object.assign(pen, { fillStyle: CLOTH, strokeStyle: WOOD, lineWidth: 48 });
  pen.fillRect(0, 0, WIDTH, height);
  pen.strokeRect(0, 0, WIDTH, height);
  const rounds = game.rounds.filter(({ counts }) => counts);
  const about = [gameTitle(game.game), day(rounds.at(-1)?.at ?? game.created),
    ngettext("{count} round", "{count} rounds", rounds.length)];
  write(about.join(" · "), WIDTH / 2, 140, 42, MUTED, "center");
  write(_("{name} wins!", { name: short(game.winner, 116, 720) }), WIDTH / 2, 290, 116, GOLD, "center");
  ranked(game).forEach(({ name, total, status }, place) => {
    const [y, colour] = [HEAD + LINE * place, place ? INK : GOLD];
    const remark = { out: _("out"), left: _("left") }[status];
    pen.fillStyle = "#ffffff24";
    pen.fillRect(MARGIN, y, WIDTH - 2 * MARGIN, 2);
    const room = pot ? 460 : 680;
    const shown = short(name, 58, remark ? room - 120 : room);
    write(remark ? `${shown} (${remark})` : shown, MARGIN, y + 76, 58, colour, "left", room);
    write(number(total), WIDTH - MARGIN - (pot ? 230 : 0), y + 76, 66, colour, "right", 170);
    const balance = pot?.balances[name];
    if (pot) write((balance > 0 ? "+" : "") + money(balance, pot.currency), WIDTH - MARGIN, y + 76, 44, MUTED, "right", 200);
  });
  write([pot && potLine(pot), "Tanteo"].filter(Boolean).join(" · "), WIDTH / 2, height - 90, 42, MUTED, "center");
  const blob = await new Promise((done) => canvas.toBlob(done));
  return new File([blob], `tanteo-${localDate(game.created)}.png`, { type: blob.type });
}

/** Browsers share files only over HTTPS. Elsewhere a phone shares the picture from a long press. */
export function ResultPicture({ game }) {
  const [picture, setPicture] = useState(null);
  async function open() {
    const file = await draw(game);
    setPicture({ files: [file], url: URL.createObjectURL(file) });
  }
  function close() {
    URL.revokeObjectURL(picture.url);
    setPicture(null);
  }
  const button = html`<${Button} kind="large" icon="upload" onClick=${open}>${_("Share the result")}<//>`;
  if (!picture) return [button];
  const { files, url } = picture;
  const shares = navigator.canShare?.({ files });
  const footer = html`<${Button} icon="download" onClick=${() => save(files[0])}>${_("Save the picture")}<//>
    ${shares && html`<${Button} kind="primary" icon="upload"
      onClick=${() => navigator.share({ files }).catch(() => {})}>${_("Share")}<//>`}`;
  return [button, html`<${Dialog} title=${_("The result")} onClose=${close} footer=${footer}>
    <img class="result-picture" src=${url}
      alt=${ranked(game).map(({ name, total }) => `${name} ${number(total)}`).join(", ")} />
    ${!shares && html`<small>${_("On a phone, press and hold the picture to share it.")}</small>`}<//>`];
}
