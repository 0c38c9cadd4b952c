// Whichever dialog is open over a round. `open({picker: "Ana"})` shows one, and `open(null)` shuts it.
import { handOf } from "../lib/draft.js";
import { described } from "../lib/games.js";
import { html, useState } from "../lib/view.js";
import { Dialog } from "../parts/dialog.js";
import { CardDialog } from "./card-dialog.js";
import { PlaysDialog } from "./doubts.js";
import { HandMenu, PickerDialog } from "./hand-dialogs.js";
import { LearnersDialog } from "./lesson.js";
import { PinsDialog, WildDialog } from "./pins.js";
import { workingOf } from "./ruling.js";
import { groupsOf, Spread } from "./spread.js";
import { PhotoDialog } from "./stage.js";
import { RoundMenu } from "./start.js";
import { TargetDialog } from "./target.js";

function Answer({ answer, draft, open }) {
  const [headline, ...reasons] = answer.reasons;
  const hand = answer.hand ?? {};
  return html`<${Dialog} title=${described(draft).labels.hand_question} onClose=${() => open(null)}>
    <p class="answer ${answer.ok ? "yes" : "no"}">${headline.text}</p>
    ${[...reasons.map(({ text }) => text), ...workingOf(hand)].map((text) => html`<p>${text}</p>`)}
    <div class="felt panel lines"><${Spread} groups=${groupsOf(hand)} /></div>
  <//>`;
}

/** Gives {open, ask, dialog}. `options` go to every dialog: seatOf, those of `RoundMenu`, and `alone` on a phone. */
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
  else if (shown?.wild) dialog = html`<${WildDialog} place=${shown.wild} ...${props} />`;
  else if (shown?.photo) dialog = html`<${PhotoDialog} first=${shown.photo} ...${props} />`;
  else if (shown?.plays) dialog = html`<${PlaysDialog} ...${props} />`;
  else if (shown?.round) dialog = html`<${RoundMenu} ...${props} />`;
  else if (shown?.learners) dialog = html`<${LearnersDialog} ...${props} />`;
  else if (shown?.target) dialog = html`<${TargetDialog} ...${props} />`;
  else if (shown?.answer) dialog = html`<${Answer} answer=${shown.answer} ...${props} />`;
  return { open, ask, dialog };
}
