// Letting everyone's phone in, and the QR code that they scan.
import { attempt, post } from "../lib/api.js";
import "../lib/host-screen.js";
import { _ } from "../lib/i18n.js";
import { usePolled } from "../lib/poll.js";
import { recall, useRemembered } from "../lib/prefs.js";
import { html, screen, useEffect, useRef } from "../lib/view.js";
import { Button, Choice } from "./controls.js";
import { ConfirmButton } from "./dialog.js";

export const showsCode = screen.host && !screen.alone;

const chosenOf = (networks, address) => networks.find((network) => network.address === address) ?? networks[0];

const Picture = ({ network }) =>
  html`<img class="qr" src=${network.code} alt=${_("QR code to join from a phone")} />`;

/** The code alone, while there is one that works. */
export function Code() {
  const [lan, , refusal] = usePolled("/ui/lan");
  return lan?.url && !refusal ? html`<${Picture} network=${chosenOf(lan.networks, recall("network"))} />` : null;
}

function Switchboard() {
  const [lan, take, refusal] = usePolled("/ui/lan");
  const [address, setAddress] = useRemembered("network", null);
  const panel = useRef();
  const asked = useRef(false);
  const ask = (action) => async () => {
    asked.current = true;
    const answer = await attempt(post(`/ui/lan/${action}`));
    if (answer) take(answer);
  };
  // Half a code cannot be scanned.
  useEffect(() => void (asked.current && panel.current?.scrollIntoView({ block: "nearest" })), [lan?.url]);
  if (refusal && (refusal.status || !lan)) return html`<p>${refusal.message}</p>`;
  if (!lan) return null;
  if (!lan.url)
    return html`<div class="stack centred">
      <p>${_("Everyone can photograph their own hand from their phone, on the same Wi-Fi.")}</p>
      <${Button} icon="phone" onClick=${ask("on")}>${_("Let phones join")}<//>
      <small>${_("If the computer asks whether Python may use the network, allow it.")}</small>
    </div>`;
  const network = chosenOf(lan.networks, address);
  return html`<div class="stack centred" ref=${panel}>
    <${Picture} network=${network} />
    <p>${_("Scan it on the same Wi-Fi, pick your name and photograph your hand.")}</p>
    <code>${network.url}</code>
    ${lan.networks.length > 1 && html`<small>${_("If a phone cannot open it, try another of this computer’s addresses:")}</small>
      <${Choice} kind="chips" label=${_("Address")} value=${network.address} onChoose=${setAddress}
        options=${lan.networks.map((each) => [each.address, each.address])} />`}
    <div class="row">
      <${ConfirmButton} icon="redo" question=${_("Renew the code?")} verb=${_("Renew")} onConfirm=${ask("renew")}
        detail=${_("Every phone is shut out until it scans the new code.")}>${_("Renew the code")}<//>
      <${Button} icon="close" onClick=${ask("off")}>${_("Shut phones out")}<//>
    </div>
  </div>`;
}

export const Phones = () => (screen.host ? html`<${Switchboard} />`
  : html`<p>${_("The QR code is on the screen of the computer that runs Tanteo.")}</p>`);
