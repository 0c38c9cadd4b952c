"""Which of this computer's addresses the QR code holds."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from tanteo import serving
from tests.web.helpers import ok
from web.server import lan
from web.server.default_route import cheapest

ROUTING_TABLES = {
    "linux": """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0100000A\t0003\t0\t0\t100\t00000000\t0\t0\t0
docker0\t000011AC\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\t0\t0
""",
    "darwin": "   route to: default\n    gateway: 192.168.1.1\n  interface: en0\n      flags: <UP,GATEWAY>\n",
    "win32": """Rutas activas:
Destino de red        Máscara de red   Puerta de enlace   Interfaz  Métrica
          0.0.0.0          0.0.0.0      En vínculo        10.8.0.2    281
          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20     35
""",
}


@pytest.fixture
def connect(monkeypatch):
    """Gives this computer adapters, as {name: address}. The `tunnels` among them have no hardware address."""

    def connect(adapters, default=None, tunnels=()):
        entries = {}
        for name, address in {"lo": "127.0.0.1", **adapters}.items():
            entries[name] = [SimpleNamespace(family=socket.AF_INET, address=address)]
            if name not in tunnels:
                entries[name].append(SimpleNamespace(family=psutil.AF_LINK, address="02:00:00:00:00:01"))
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(psutil, "net_if_stats", dict)
        monkeypatch.setattr(lan, "default_adapter", lambda: default)
        lan._ranked.cache_clear()

    return connect


def offered():
    return [(network.address, network.likely) for network in lan.own_networks()]


def test_the_default_route_is_read_from_each_systems_table():
    found = [cheapest(table, system) for system, table in ROUTING_TABLES.items()]
    assert found == ["eth0", "en0", "192.168.1.20"]
    assert [cheapest("", system) for system in ROUTING_TABLES] == [None] * 3


def test_the_default_routes_address_comes_first(connect):
    connect({"Ethernet 2": "192.168.56.1", "Wi-Fi": "10.0.0.8"}, default="10.0.0.8")
    assert offered() == [("10.0.0.8", True), ("192.168.56.1", True)]


@pytest.mark.parametrize(
    ("name", "tunnel"),
    [("NordLynx", False), ("ProtonVPN", False), ("proton0", False), ("Mullvad", False), ("se-sto-001", True)],
)
def test_a_vpn_that_owns_the_default_route_still_comes_last(connect, name, tunnel):
    connect({name: "10.5.0.2", "Wi-Fi": "172.20.10.3"}, default=name, tunnels=[name] if tunnel else [])
    assert offered() == [("172.20.10.3", True), ("10.5.0.2", False)]


def test_the_terminal_shows_the_code_for_the_home_network(connect, tmp_path, capsys):
    connect({"docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "10.0.0.7"}, default="docker0")
    assert offered() == [("10.0.0.7", True), ("172.17.0.1", False), ("169.254.3.3", False)]
    shared = lan.Lan(tmp_path)
    printed = serving.announcement(8765, shared)
    assert printed.splitlines()[0].endswith(f"http://127.0.0.1:8765/?secret={shared.secret}")
    assert f"open http://10.0.0.7:8765/join?secret={shared.secret}\n" in printed
    assert printed.count("▀") > 50


def test_the_terminal_speaks_the_systems_language_and_prints_no_code_that_it_cannot(
    connect, tmp_path, monkeypatch, capsys
):
    connect({"wlan0": "192.168.1.20"})
    monkeypatch.setenv("LANGUAGE", "es")
    monkeypatch.setattr(serving, "can_print", lambda text: False)
    first, second = serving.announcement(8765, lan.Lan(tmp_path)).splitlines()
    assert (first.startswith("Tanteo está en http://127.0.0.1:8765/"), "móviles" in second) == (True, True)


@pytest.mark.parametrize("adapters", [{}, {"docker0": "172.17.0.1", "Wi-Fi": "169.254.3.3"}])
def test_with_no_network_there_is_no_code_until_there_is_one(connect, client, tmp_path, adapters):
    connect(adapters)
    answer = ok(client.post("/ui/lan/on"))
    assert answer["on"]
    assert [network["likely"] for network in answer["networks"]] == [False] * len(adapters)
    printed = serving.announcement(8765, lan.Lan(tmp_path))
    assert ("no network that phones can reach" in printed, "scan" in printed) == (True, False)
    connect(adapters | {"Wi-Fi": "192.168.1.20"})
    assert ok(client.get("/ui/lan"))["networks"][0]["url"].startswith("http://192.168.1.20:")
