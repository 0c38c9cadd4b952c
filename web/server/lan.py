"""What phones need in order to join: this machine's address, and the secret in the QR code."""

import hmac
import re
import secrets
import socket
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address
from pathlib import Path
from typing import NamedTuple

import psutil

from scorer.ledger.photos import write_whole
from web.server.default_route import default_adapter

#: The names of adapters of containers, virtual machines and VPNs, which a phone on the sofa cannot reach.
_VIRTUAL = re.compile(
    r"^(br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|docker|vmware|virtual|vpn|wireguard|tailscale|zerotier|nordlynx|proton|mullvad",
    re.IGNORECASE,
)


class Network(NamedTuple):
    address: str
    #: Whether it looks like a network that a phone can be on.
    likely: bool
    url: str = ""


def own_networks() -> list[Network]:
    """This machine's IPv4 addresses other than loopback, the likeliest home network first."""
    stats, found = psutil.net_if_stats(), set()
    for name, entries in psutil.net_if_addrs().items():
        if name in stats and not stats[name].isup:
            continue
        # Wi-Fi and Ethernet have a hardware address. A VPN's tunnel has none, whatever it is called.
        real = any(entry.family == psutil.AF_LINK for entry in entries) and not _VIRTUAL.search(name)
        for entry in entries:
            if entry.family == socket.AF_INET and not (address := IPv4Address(entry.address)).is_loopback:
                found.add((name, Network(entry.address, real and not address.is_link_local)))
    return list(_ranked(frozenset(found)))


@lru_cache(maxsize=1)
def _ranked(found: frozenset[tuple[str, Network]]) -> tuple[Network, ...]:
    """Worked out again only when the networks change, since the routing table may take a program to read."""
    default = default_adapter()

    def unlikeliness(named: tuple[str, Network]) -> tuple[object, ...]:
        name, (text, likely, _url) = named
        address = IPv4Address(text)
        # A VPN may own the default route, so that only decides among the likely ones.
        away = (not likely, address.is_link_local, default not in (name, text), not address.is_private)
        return *away, not text.startswith("192.168."), text

    return tuple(network for _name, network in sorted(found, key=unlikeliness))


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
            self._seen_addresses = [network.address for network in own_networks()]
        machine = socket.gethostname().lower().removesuffix(".local")
        return name in (*self._seen_addresses, machine, f"{machine}.local")

    def networks(self, port: int) -> list[Network]:
        """Each with the link that lets a phone in, the likeliest first."""
        path = f"{port}/join?secret={self.secret}"
        return [network._replace(url=f"http://{network.address}:{path}") for network in own_networks()]
