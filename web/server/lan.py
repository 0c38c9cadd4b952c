"""What phones need in order to join: this machine's address, and the secret in the QR code."""

import hmac
import ipaddress
import re
import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import psutil

from scorer.ledger.photos import write_whole

#: Adapters of containers, virtual machines and VPNs, which a phone on the sofa cannot reach.
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale|zt", re.IGNORECASE
)


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses other than loopback, the likeliest home network first."""
    adapters = psutil.net_if_stats()
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        if name in adapters and not adapters[name].isup:
            continue
        for entry in entries:
            if entry.family != socket.AF_INET:
                continue
            address = ipaddress.IPv4Address(entry.address)
            if not address.is_loopback:
                unlikely = (address.is_link_local, bool(_VIRTUAL.match(name)), not address.is_private)
                ranked.append((*unlikely, not entry.address.startswith("192.168."), entry.address))
    return [rank[-1] for rank in sorted(ranked)]


class Lan:
    """The secret outlives a restart, so that phones carry on without scanning again."""

    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / "lan-secret"
        self._seen_addresses: list[str] = []
        #: Told after each renewal, to show the new code in the terminal.
        self.on_renew: Callable[[], object] = lambda: None
        stored = self._path.read_bytes().decode("ascii", "replace") if self._path.exists() else ""
        self.secret = stored
        if not re.fullmatch(r"[\w-]{22}", stored, re.ASCII):
            self.renew()

    def renew(self) -> None:
        secret = secrets.token_urlsafe(16)
        write_whole(self._path, secret.encode())
        self.secret = secret
        self.on_renew()

    def accepts(self, offered: str | None) -> bool:
        return hmac.compare_digest((offered or "").encode(errors="replace"), self.secret.encode())

    def is_own_name(self, name: str) -> bool:
        if name not in self._seen_addresses:
            # The Wi-Fi may have changed since the last look.
            self._seen_addresses = own_addresses()
        machine = socket.gethostname().lower().removesuffix(".local")
        return name in (*self._seen_addresses, machine, f"{machine}.local")

    def join_urls(self, port: int) -> list[str]:
        """One for each network that this machine is on, the likeliest first."""
        addresses = own_addresses() or ["127.0.0.1"]
        return [f"http://{address}:{port}/join?secret={self.secret}" for address in addresses]
