"""A small cache for answers that a dozen screens ask for at the same instant."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class _Slot(Generic[T]):
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.held: tuple[object, T] | None = None


class Memo(Generic[T]):
    """One version of each answer. Unlike `lru_cache`, callers with one key wait for a single computation."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = threading.Lock()
        self._slots: OrderedDict[Hashable, _Slot[T]] = OrderedDict()

    def get(self, key: Hashable, version: object, compute: Callable[[], T]) -> T:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > self._size:
                self._slots.popitem(last=False)
        with slot.lock:
            if slot.held is None or slot.held[0] != version:
                slot.held = version, compute()
            return slot.held[1]

    def clear(self) -> None:
        with self._lock:
            self._slots.clear()
