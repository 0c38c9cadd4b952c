"""The adapter that this machine's default route goes through, from the system's routing table."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

#: Each system's default routes, as what names the adapter and the route's cost. None depends on the language.
_ROUTES = {
    "linux": r"^(?P<adapter>\S+)\s+0{8}\s+(?:\S+\s+){4}(?P<cost>\d+)\s+0{8}\s",
    "darwin": r"^\s*interface: (?P<adapter>\S+)(?P<cost>)",
    "win32": r"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s.*\s(?P<adapter>[\d.]+)\s+(?P<cost>\d+)\s*$",
}
_COMMANDS = {"darwin": ["/sbin/route", "-n", "get", "default"], "win32": ["route", "print", "-4", "0.0.0.0"]}


def default_adapter() -> str | None:
    """Its name, or on Windows its address."""
    with suppress(OSError, subprocess.SubprocessError):
        if command := _COMMANDS.get(sys.platform):
            table = subprocess.check_output(command, stderr=subprocess.DEVNULL, errors="replace", timeout=5)
            return cheapest(table, sys.platform)
        return cheapest(Path("/proc/net/route").read_text("utf-8", "replace"), "linux")
    return None


def cheapest(table: str, system: str) -> str | None:
    routes = re.finditer(_ROUTES[system], table, re.MULTILINE)
    best = min(routes, key=lambda route: int(route["cost"] or 0), default=None)
    return best["adapter"] if best else None
