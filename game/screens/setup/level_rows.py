"""The row that chooses the AI's level. Confirm changes between the named levels and any pace."""

from collections.abc import Callable, Sequence
from functools import partial

from ai.levels import NUMBERED, Level
from game.ui.lists import Stepper
from game.ui.widgets import Choice

_HINTS = {
    Level.ROOKIE: "Rookies brake early and leave room. Start here.",
    Level.CLUB: "Club drivers are steady. Brake well, and you have them.",
    Level.PRO: "Pros are quick and tidy. You will need the racing line.",
    Level.ACE: "Aces use all the grip there is, and Push at every chance.",
}
PACE_HINT = ", ".join(f"{level} is {level.percent}" for level in Level).capitalize() + "."


def level_hint(level: Level) -> str:
    return _HINTS.get(level, PACE_HINT)


class LevelChoice(Choice[Level]):
    def __init__(
        self, label: str, get: Callable[[], Level], put: Callable[[Level], object]
    ) -> None:
        super().__init__(label, lambda: _scale(get()), get, put, show=_name)

    @property
    def confirm_label(self) -> str:
        return _other_scale(self._get())[0]

    def confirm(self) -> None:
        self._put(_other_scale(self._get())[1])


class LevelStepper(Stepper):
    """The same row for a list that is made afresh at each change. `none` names no level at all."""

    def __init__(
        self,
        label: str,
        level: Level | None,
        put: Callable[[Level | None], object],
        hint: str,
        none: str = "",
    ) -> None:
        options: list[Level | None] = [*_scale(level)]
        if none and level not in NUMBERED:
            options.append(None)

        def step(by: int) -> None:
            put(options[(options.index(level) + by) % len(options)])

        self._confirm_label, other = _other_scale(level) if level else ("", options[0])
        hint = PACE_HINT if level in NUMBERED else hint
        super().__init__(label, _name(level) if level else none, hint, step, partial(put, other))

    @property
    def confirm_label(self) -> str:
        return self._confirm_label


def _name(level: Level) -> str:
    return level.label.capitalize()


def _scale(level: Level | None) -> Sequence[Level]:
    return NUMBERED if level in NUMBERED else list(Level)


def _other_scale(level: Level) -> tuple[str, Level]:
    """Its name, and the level on it that is most like this one."""
    if level in NUMBERED:
        return "Named levels", level.nearest
    return "Any pace", Level(str(level.percent))
