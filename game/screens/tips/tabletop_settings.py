"""How the player likes turn-based games shown, and the tips that they have seen."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.shell import Shell
from game.ui.widgets import Choice
from store.folders import user_folder
from store.user_file import UserFile

VERSION = 1
Speed = Literal["slow", "normal", "fast", "instant"]
RATES: dict[Speed, float] = {"slow": 0.6, "normal": 1.0, "fast": 2.5, "instant": 1000.0}


class _Stored(Struct, frozen=True):
    speed: Speed = "normal"
    teaching: bool = True
    taught: tuple[str, ...] = ()


class TabletopSettings:
    def __init__(self, shell: Shell) -> None:
        self._file = UserFile(user_folder() / "tabletop.json", _Stored, VERSION, shell.tell)

    @property
    def rate(self) -> float:
        return RATES[self._file.value.speed]

    def wants(self, tip: str) -> bool:
        return self._file.value.teaching and tip not in self._file.value.taught

    def learn(self, tip: str) -> None:
        self._file.update(lambda was: replace(was, taught=tuple(sorted({*was.taught, tip}))))

    def speed_row(self) -> Choice[Speed]:
        return Choice(
            "Animation",
            lambda: list(RATES),
            lambda: self._file.value.speed,
            lambda speed: self._file.update(lambda was: replace(was, speed=speed)),
            show=str.capitalize,
            hint="How quickly moves and dice are shown.",
        )

    def teaching_row(self) -> Choice[bool]:
        return Choice(
            "Teaching",
            lambda: (True, False),
            lambda: self._file.value.teaching,
            lambda on: self._file.update(lambda was: replace(was, teaching=on, taught=())),
            show=lambda on: "On" if on else "Off",
            hint="Each rule is explained once. Off and on again starts afresh.",
        )
