"""Custom properties as authors type them: a number or a flag may well be a string."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from maps.checks.problems import Culprit, Problems
from maps.tiled.document import Properties
from store.names import plain, suggest

T = TypeVar("T")
FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
STAND_INS = {"sand": "gravel", "dirt": "gravel", "swamp": "mud", "rubble": "debris"}
"""Surfaces that the game lacks, and the most alike that it has."""


@dataclass(frozen=True)
class PropertyReader:
    """A bad value is a problem, and the default stands in so that checking can go on."""

    values: Properties
    owner: Culprit
    problems: Problems

    def text(self, name: str) -> str:
        value = self.values.get(name)
        return "" if value is None else " ".join(str(value).split())

    def number(self, name: str, default: float, least: float, most: float) -> float:
        text = self.text(name)
        try:
            value = float(text.replace(",", ".")) if text else default
        except ValueError:
            value = math.nan
        if least <= value <= most:
            return value
        self._refuse(name, f"it must be a number from {least:g} to {most:g}")
        return default

    def whole(self, name: str, default: int, least: int, most: int) -> int:
        value = self.number(name, default, least, most)
        if value != int(value):
            self._refuse(name, "it must be a whole number")
        return int(value)

    def choice(self, name: str, default: T, choices: Mapping[str, T]) -> T:
        text = self.text(name)
        if text and plain(text) not in choices:
            alike = STAND_INS.get(plain(text), "")
            advice = f"the most alike is {alike}" if alike in choices else suggest(text, choices)
            self._refuse(name, f"there is no such thing; {advice}")
        return choices.get(plain(text), default)

    def flag(self, name: str, *, default: bool) -> bool:
        text = self.text(name).lower()
        if text and text not in FLAGS:
            self._refuse(name, "it must be true or false")
        return FLAGS.get(text, default)

    def _refuse(self, name: str, cause: str) -> None:
        whose = "property" if self.owner else "map property"
        self.problems.refuse(self.owner, f"{whose} `{name}` is '{self.text(name)[:40]}': {cause}")
