// The QR code that lets everyone's phone in.
import { attempt, get, post } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { html, screen, useEffect, useState } from "../lib/view.js";
import { ConfirmButton } from "./dialog.js";

export const showsCode = screen.lan && screen.host;

export const Code = ({ renewals = 0 }) =>
  html`<img class="qr" src="/ui/lan/qr.svg?n=${renewals}" alt=${_("QR code to join from a phone")} />`;

export function Phones() {
  const [address, setAddress] = useState("");
  const [renewals, setRenewals] = useState(0);
  useEffect(() => {
    if (showsCode) attempt(get("/ui/lan")).then((lan) => lan && setAddress(lan.url));
  }, [renewals]);
  if (!screen.lan)
    return html`<p>${_("Everyone can photograph their own hand from their phone. Stop Tanteo and start it again like this, and a QR code appears here:")}</p>
      <code>tanteo serve --lan</code>`;
  if (!screen.host) return html`<p>${_("The QR code is on the screen of the computer that runs Tanteo.")}</p>`;
  const renew = async () => (await attempt(post("/ui/lan/renew"))) && setRenewals(renewals + 1);
  return html`<div class="stack centred">
    <${Code} renewals=${renewals} />
    <p>${_("Scan it on the same Wi-Fi, pick your name and photograph your hand.")}</p>
    <code>${address}</code>
    <${ConfirmButton} icon="redo" question=${_("Renew the code?")} verb=${_("Renew")} onConfirm=${renew}
      detail=${_("Every phone is shut out until it scans the new code.")}>${_("Renew the code")}<//>
  </div>`;
}
