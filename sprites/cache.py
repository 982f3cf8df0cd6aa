"""A cache that forgets what was used longest ago."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Cache(Generic[Key, Value]):
    """Keeps values until their weights add up to more than `capacity`."""

    def __init__(self, capacity: int, weigh: Callable[[Value], int] = lambda _: 1) -> None:
        self.capacity = capacity
        self.weight = 0
        self._weigh = weigh
        self._values: OrderedDict[Key, Value] = OrderedDict()

    def __contains__(self, key: Key) -> bool:
        return key in self._values

    def get(self, key: Key, make: Callable[[], Value]) -> Value:
        try:
            self._values.move_to_end(key)
        except KeyError:
            pass
        else:
            return self._values[key]
        value = self._values[key] = make()
        self.weight += self._weigh(value)
        while self.weight > self.capacity and len(self._values) > 1:
            self.weight -= self._weigh(self._values.popitem(last=False)[1])
        return value
