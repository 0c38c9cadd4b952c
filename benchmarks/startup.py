"""From the start command to the first page with every file that it loads: `python -m benchmarks.startup`."""

from __future__ import annotations

import posixpath
import re
import statistics
import sys
import time

from benchmarks.serving import Connection, report, serving

RUNS = 7
_LINKED = re.compile(r'(?:href|src)="(/static/[^"]+)"|(?:from|import) ?"(\.[^"]+\.js)"')


def first_page() -> float:
    started = time.perf_counter()
    with serving() as (port, _server):
        browser = Connection(port)
        wanted = ["/"]
        for path in wanted:
            text = browser.fetch(path).decode(errors="replace")
            for absolute, relative in _LINKED.findall(text):
                linked = absolute or posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
                if linked not in wanted:
                    wanted.append(linked)
        return 1000 * (time.perf_counter() - started)


def main() -> int:
    times = [first_page() for _ in range(RUNS)]
    report(f"First page and its files, median of {RUNS} starts", statistics.median(times), "ms", 2000)
    return 0 if report("Slowest start", max(times), "ms", 2000) else 1


if __name__ == "__main__":
    sys.exit(main())
