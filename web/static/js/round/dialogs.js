// Whichever dialog is open over a round. `open({picker: "Ana"})` shows one, and `open(null)` shuts it.
import { handOf } from "../lib/draft.js";
import { described } from "../lib/games.js";
import { html, useState } from "../lib/view.js";
import { Card } from "../parts/card.js";
import { Dialog } from "../parts/dialog.js";
import { CardDialog, HandMenu, PickerDialog } from "./hand-dialogs.js";
import { PinsDialog, WildDialog } from "./pins.js";
import { TargetDialog } from "./target.js";

function Answer({ answer, draft, open }) {
  const { melds = [], loose = [], counted = [] } = answer.hand ?? {};
  const [headline, ...reasons] = answer.reasons;
  return html`<${Dialog} title=${described(draft).labels.hand_question} onClose=${() => open(null)}>
    <p class="answer ${answer.ok ? "yes" : "no"}">${headline.text}</p>
    ${reasons.map(({ text }) => html`<p>${text}</p>`)}
    <div class="felt panel spread">
      ${melds.map((meld) => html`<div class="meld">${meld.cards.map((card) =>
        html`<${Card} card=${card} />`)}</div>`)}
      <div class="cards">${counted.length
        ? counted.map(({ card, value }) =>
          html`<span class="valued"><${Card} card=${card} /><b>${value}</b></span>`)
        : loose.map((card) => html`<${Card} card=${card} />`)}</div>
    </div>
  <//>`;
}

/** Gives {open, ask, dialog}. `options` go to every dialog: seatOf, and `alone` on a phone. */
export function useRoundDialogs(draft, actions, options) {
  const [opened, setOpened] = useState(null);
  // A dialog belongs to one draft: it shuts when another screen records the round.
  const shown = opened?.draft === draft.id ? opened : null;
  const open = (which) => setOpened(which && { ...which, draft: draft.id });
  async function ask(question) {
    const reply = await actions.send("ask", question);
    if (reply) open({ answer: reply.answer });
  }
  const props = { draft, actions, open, ask, ...options };
  const seated = (name) => name && handOf(draft, name);
  let dialog = null;
  if (seated(shown?.picker)) dialog = html`<${PickerDialog} name=${shown.picker} ...${props} />`;
  else if (seated(shown?.menu)) dialog = html`<${HandMenu} name=${shown.menu} ...${props} />`;
  else if (seated(shown?.pins)) dialog = html`<${PinsDialog} name=${shown.pins} ...${props} />`;
  else if (shown?.card !== undefined) dialog = html`<${CardDialog} id=${shown.card} ...${props} />`;
  else if (shown?.wild) dialog = html`<${WildDialog} ...${shown.wild} ...${props} />`;
  else if (shown?.target) dialog = html`<${TargetDialog} ...${props} />`;
  else if (shown?.answer) dialog = html`<${Answer} answer=${shown.answer} ...${props} />`;
  return { open, ask, dialog };
}
