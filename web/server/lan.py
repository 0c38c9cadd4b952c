"""What phones need in order to join: this machine's address, and the secret in the QR code."""

import hmac
import ipaddress
import re
import secrets
import socket
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import psutil

from scorer.ledger.photos import write_whole
from web.server.default_route import default_adapter

#: Adapters of containers, virtual machines and VPNs, which a phone on the sofa cannot reach.
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale|zt", re.IGNORECASE
)


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses other than loopback, the likeliest home network first."""
    adapters = psutil.net_if_stats()
    found = frozenset(
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name not in adapters or adapters[name].isup
        for entry in entries
        if entry.family == socket.AF_INET and not ipaddress.IPv4Address(entry.address).is_loopback
    )
    return list(_ranked(found))


@lru_cache(maxsize=1)
def _ranked(found: frozenset[tuple[str, str]]) -> tuple[str, ...]:
    """Worked out again only when the networks change, since the routing table may take a program to read."""
    default, ranks = default_adapter(), []
    for name, text in found:
        address = ipaddress.IPv4Address(text)
        # A VPN may own the default route, so what is known to be virtual still comes after.
        unlikely = (address.is_link_local, bool(_VIRTUAL.match(name)), default not in (name, text))
        ranks.append((*unlikely, not address.is_private, not text.startswith("192.168."), text))
    return tuple(rank[-1] for rank in sorted(ranks))


class Lan:
    """The secret outlives a restart, so that phones carry on without scanning again."""

    def __init__(self, data_dir: Path) -> None:
        self._path = data_dir / "lan-secret"
        self._seen_addresses: list[str] = []
        self._secret = ""
        if not self.secret:
            self.renew()

    @property
    def secret(self) -> str:
        """Read each time, as another server on this folder may have renewed it."""
        with suppress(OSError):
            stored = self._path.read_bytes().decode("ascii", "replace")
            if re.fullmatch(r"[\w-]{22}", stored, re.ASCII):
                self._secret = stored
        return self._secret

    def renew(self) -> None:
        secret = secrets.token_urlsafe(16)
        write_whole(self._path, secret.encode())
        self._secret = secret

    def accepts(self, offered: str | None) -> bool:
        return bool(offered and hmac.compare_digest(offered.encode(errors="replace"), self.secret.encode()))

    def is_own_name(self, name: str) -> bool:
        if name not in self._seen_addresses:
            # The Wi-Fi may have changed since the last look.
            self._seen_addresses = own_addresses()
        machine = socket.gethostname().lower().removesuffix(".local")
        return name in (*self._seen_addresses, machine, f"{machine}.local")

    def join_urls(self, port: int) -> dict[str, str]:
        """By each address of this machine's, the likeliest first."""
        addresses, secret = own_addresses() or ["127.0.0.1"], self.secret
        return {address: f"http://{address}:{port}/join?secret={secret}" for address in addresses}
