"""Chance that is the same for a seed on every machine."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")
Span = tuple[float, float]
"""The least and the most."""


class Chance:
    """Python promises only `random()` to stay the same between releases, so all comes from it."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self._random()

    def happens(self, share: float) -> bool:
        return self._random() < share

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._random() * len(options))]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self._random())
