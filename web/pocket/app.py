"""The Flask app as a phone's browser runs it: one request at a time, with no thread and no socket."""

import json
import logging
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from http.cookies import SimpleCookie
from pathlib import Path
from typing import IO, TypeVar

from werkzeug.datastructures import Headers
from werkzeug.test import EnvironBuilder, run_wsgi_app

from scorer.ledger import Ledger
from vision.decks.store import DeckStore
from vision.recogniser import Recogniser
from web.play.changes import Changes
from web.play.service import Play
from web.play.upkeep import Upkeep
from web.server.flask_app import build_app
from web.server.services import Services

T = TypeVar("T")
_log = logging.getLogger(__name__)


class InlineWorker:
    """A `Worker` that runs a job in the request that needs it. Other jobs wait for a quiet moment."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._waiting: deque[Callable[[Recogniser], object]] = deque()

    def run(self, job: Callable[[Recogniser], T]) -> T:
        self.catch_up()
        return job(self._recogniser)

    def run_if_free(self, job: Callable[[Recogniser], T]) -> T | None:
        return self.run(job)

    def later(self, job: Callable[[Recogniser], object]) -> None:
        self._waiting.append(job)

    def catch_up(self) -> None:
        while self._waiting:
            try:
                self._waiting.popleft()(self._recogniser)
            except Exception:
                _log.exception("Background work of the recogniser failed")

    def close(self) -> None:
        self._waiting.clear()


class Pocket:
    """Tanteo over the files in `folder`, served below the path `root`."""

    def __init__(self, folder: str, root: str, recogniser: Recogniser) -> None:
        data = Path(folder)
        self.worker = InlineWorker(recogniser)
        ledger = Ledger(data)
        self.upkeep = Upkeep(ledger)
        play = Play(ledger, DeckStore(data), self.worker, nullcontext(), Changes(waiting_screens=0))
        self._app = build_app(Services(play))
        self._root = root
        # A browser takes no cookies from a service worker's answers, so they are kept here.
        self._cookie_file = data / "cookies.json"
        self._cookies: dict[str, str] = {}
        if self._cookie_file.exists():
            self._cookies = json.loads(self._cookie_file.read_bytes())

    def answer(
        self, method: str, path: str, headers: Iterable[tuple[str, str]], body: IO[bytes]
    ) -> tuple[int, list[tuple[str, str]], Iterable[bytes]]:
        """The status, headers and body that answer a request. `path` is below the root, with its query."""
        request = EnvironBuilder(
            path,
            f"http://localhost{self._root}",
            method=method,
            headers=Headers(dict(headers)),
            input_stream=body,
        )
        request.headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        chunks, status, answered = run_wsgi_app(self._app, request.get_environ())
        for line in answered.getlist("Set-Cookie"):
            self._cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(line).items()}
            self._cookie_file.write_text(json.dumps(self._cookies))
        return int(status[:3]), list(answered), chunks
