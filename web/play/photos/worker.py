"""Where pictures are decoded and read. Nothing else touches pixels."""

import ctypes
import logging
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

from vision.recogniser import Recogniser
from web.play.errors import Busy

T = TypeVar("T")
_log = logging.getLogger(__name__)
#: Photos that may be read or waiting to be read.
WAITING_PHOTOS = 16


class Worker(Protocol):
    """Runs jobs one at a time, and hands each the recogniser."""

    def run(self, job: Callable[[Recogniser], T]) -> T:
        """Wait for a turn, unless too many wait already."""

    def run_if_free(self, job: Callable[[Recogniser], T]) -> T | None:
        """For a live frame, which would be stale by the time that its turn came."""

    def later(self, job: Callable[[Recogniser], object]) -> None:
        """Work that nobody waits for. It still comes before any photo sent after it."""

    def close(self) -> None: ...


class ThreadWorker:
    """A `Worker` with a thread of its own.

    One picture at a time bounds the server's memory however many phones send at once, and costs no speed,
    because the models use every core.
    """

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="photo-worker")
        self._lock = threading.Lock()
        self._jobs = 0

    def run(self, job: Callable[[Recogniser], T]) -> T:
        if not self._enter(WAITING_PHOTOS):
            raise Busy("busy")
        try:
            return self._run(job)
        finally:
            if not self._jobs:
                _give_back_memory()

    def run_if_free(self, job: Callable[[Recogniser], T]) -> T | None:
        return self._run(job) if self._enter(1) else None

    def later(self, job: Callable[[Recogniser], object]) -> None:
        def logged() -> None:
            try:
                job(self._recogniser)
            except Exception:
                _log.exception("Background work of the recogniser failed")
            finally:
                self._leave()

        with self._lock:
            self._jobs += 1
        self._thread.submit(logged)

    def close(self) -> None:
        self._thread.shutdown()

    def _enter(self, room: int) -> bool:
        with self._lock:
            if self._jobs >= room:
                return False
            self._jobs += 1
            return True

    def _leave(self) -> None:
        with self._lock:
            self._jobs -= 1

    def _run(self, job: Callable[[Recogniser], T]) -> T:
        try:
            return self._thread.submit(job, self._recogniser).result()
        finally:
            self._leave()


def _give_back_memory() -> None:
    """glibc would keep what one huge picture needed for as long as the server runs."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
