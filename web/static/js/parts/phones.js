// Letting everyone's phone in, and the QR code that they scan.
import { attempt, post } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { usePolled } from "../lib/poll.js";
import { recall, useRemembered } from "../lib/prefs.js";
import { html, screen, useEffect, useRef } from "../lib/view.js";
import { Button, Choice, Note } from "./controls.js";
import { ConfirmButton } from "./dialog.js";

export const showsCode = screen.host && !screen.alone;

/** The one that the host chose, or else the likeliest. A VPN's address is never shown unasked. */
const chosenOf = (networks, address) =>
  networks.find((network) => network.address === address) ?? networks.find(({ likely }) => likely);

const Picture = ({ network }) =>
  html`<img class="qr" src=${network.code} alt=${_("QR code to join from a phone")} />`;

/** The code alone, while there is one that works. */
export function Code() {
  const [lan, , refusal] = usePolled("/ui/lan");
  const network = lan && !refusal && chosenOf(lan.networks, recall("network"));
  return network ? html`<${Picture} network=${network} />` : null;
}

/** Tells the host that a restart has shut the phones out in the middle of a game. */
export function ShutOut() {
  const [lan, take] = usePolled("/ui/lan/dropped");
  const ask = (action) => async () => take((await attempt(post(`/ui/lan/${action}`))) ?? lan);
  return lan?.dropped && html`<div role="status"><${Note} kind="warning">
    <p>${_("Tanteo was restarted, so the phones are shut out. They need not scan the code again.")}</p>
    <div class="row"><${Button} kind="primary" icon="phone" onClick=${ask("on")}>${_("Let phones join")}<//>
      <${Button} onClick=${ask("off")}>${_("Play without them")}<//></div><//></div>`;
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
  useEffect(() => void (asked.current && panel.current?.scrollIntoView({ block: "nearest" })), [lan?.on]);
  if (refusal && (refusal.status || !lan)) return html`<p>${refusal.message}</p>`;
  if (!lan) return null;
  if (!lan.on)
    return html`<div class="stack centred">
      <p>${lan.dropped ? _("Tanteo was restarted, so the phones are shut out. They need not scan the code again.")
        : _("Everyone can photograph their own hand from their phone, on the same Wi-Fi.")}</p>
      <${Button} icon="phone" onClick=${ask("on")}>${_("Let phones join")}<//>
      <small>${_("If the computer asks whether Python may use the network, allow it.")}</small>
    </div>`;
  const network = chosenOf(lan.networks, address);
  return html`<div class="stack centred" ref=${panel}>
    ${network ? html`<${Picture} network=${network} />
      <p>${_("Scan it on the same Wi-Fi, pick your name and photograph your hand.")}</p>
      <code>${network.url}</code>`
      : html`<${Note} kind="warning">${_("This computer is on no network that phones can reach. Connect it to their Wi-Fi.")}<//>`}
    ${lan.networks.some((each) => each !== network) &&
      html`<small>${_("If a phone cannot open it, try another of this computer’s addresses:")}</small>
      <${Choice} kind="chips" label=${_("Address")} value=${network?.address} onChoose=${setAddress}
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
