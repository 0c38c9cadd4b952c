"""A real `tanteo serve` on loopback with an empty data folder, for the benchmarks that need one."""

from __future__ import annotations

import http.client
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psutil


class Connection:
    """One kept-alive connection, as a browser would hold."""

    def __init__(self, port: int) -> None:
        self._http = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def fetch(self, path: str, body: bytes | None = None, kind: str = "application/json") -> bytes:
        self._http.request("GET" if body is None else "POST", path, body, {"Content-Type": kind})
        response = self._http.getresponse()
        content = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{path} answered {response.status}: {content[:200]!r}")
        return content

    def call(self, path: str, fields: dict[str, Any] | None = None) -> Any:
        return json.loads(self.fetch(path, None if fields is None else json.dumps(fields).encode()) or "null")

    def send_photo(self, path: str, jpeg: bytes) -> Any:
        boundary = "tanteo-benchmark-boundary"
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="photo"; filename="hand.jpg"\r\n\r\n'
        body = head.encode() + jpeg + f"\r\n--{boundary}--\r\n".encode()
        return json.loads(self.fetch(path, body, f"multipart/form-data; boundary={boundary}"))


@contextmanager
def serving() -> Iterator[tuple[int, psutil.Process]]:
    """Gives the port, and the process that serves it."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        command = [sys.executable, "-m", "tanteo", "serve", "--port", "0", "--no-browser", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                address = re.search(
                    r"127\.0\.0\.1:(\d+)", process.stdout.readline() if process.stdout else ""
                )
                if address is None:
                    raise RuntimeError("the server did not start")
                # On Windows, a virtual environment's python.exe only launches the real one.
                started = psutil.Process(process.pid)
                yield int(address[1]), [started, *started.children()][-1]
            finally:
                process.terminate()


def report(label: str, value: float, unit: str, most: float) -> bool:
    """Print a figure beside its target, and say whether it meets it."""
    met = value <= most
    print(f"{label:<52}{value:>8.0f} {unit:<3} target: at most {most:g}  {'ok' if met else 'MISSED'}")
    return met
