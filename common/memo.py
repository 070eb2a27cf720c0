from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """Values kept in this process, up to a total size. It starts afresh when full, so a read is one look-up."""

    def __init__(self, capacity: int) -> None:
        self._values: dict[Hashable, T] = {}
        self._capacity, self._used = capacity, 0
        self.get = self._values.get

    def put(self, key: Hashable, value: T, size: int) -> None:
        if self._used + size > self._capacity:
            self.clear()
        self._values[key] = value
        self._used += size

    def clear(self) -> None:
        self._values.clear()
        self._used = 0
