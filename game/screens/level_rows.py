"""The row that chooses the AI's level. Confirm changes between the named levels and any pace."""

from collections.abc import Callable, Sequence
from functools import partial

from ai.levels import NUMBERED, Level
from game.screens.kit.lists import Stepper
from game.screens.kit.widgets import Choice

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
        self.confirm_label = _other_scale_label(get())

    def confirm(self) -> None:
        self._put(_on_other_scale(self._get()))
        self.confirm_label = _other_scale_label(self._get())


def level_stepper(
    label: str,
    level: Level | None,
    put: Callable[[Level | None], object],
    hint: str,
    none: str = "",
) -> Stepper:
    """For a list that is made afresh after each change. With a name for it, None is on offer."""
    options: list[Level | None] = [*_scale(level)]
    if none and level not in NUMBERED:
        options.append(None)

    def step(by: int) -> None:
        put(options[(options.index(level) + by) % len(options)])

    if level is None:
        return Stepper(label, none, hint, step, partial(step, 1))
    hint = PACE_HINT if level in NUMBERED else hint
    row = Stepper(label, _name(level), hint, step, partial(put, _on_other_scale(level)))
    row.confirm_label = _other_scale_label(level)
    return row


def _name(level: Level) -> str:
    return level.label.capitalize()


def _scale(level: Level | None) -> Sequence[Level]:
    return NUMBERED if level in NUMBERED else list(Level)


def _on_other_scale(level: Level) -> Level:
    return level.nearest if level in NUMBERED else Level(str(level.percent))


def _other_scale_label(level: Level) -> str:
    return "Named levels" if level in NUMBERED else "Any pace"
