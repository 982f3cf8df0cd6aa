"""What each car has just lost: the parts to flash, and a line for each loss."""

import math
from collections.abc import Iterable

import numpy as np

from race.frames.frame import Frame, Part
from rules.events import Event, PartLost, Spare
from sprites.hud.pen import Pen
from sprites.palette import RED, TEXT
from sprites.wording import loss

LINE_SIZE = (196, 24)
LINE_PITCH = 27
LINES = 3
SHOWN_S = 4.0
HURT = {
    Part.DRIVER: "Driver hurt",
    Part.GUNNER: "Gunner hurt",
    Part.ENGINE: "Engine damaged",
    Part.SUSPENSION: "Suspension damaged",
}


class RecentLosses:
    """Make a new one after a jump in time."""

    def __init__(self, frame: Frame) -> None:
        self.hit_s = np.full(frame.parts.shape, -math.inf)
        """[car, `Part`]: when it was last hurt."""
        self._before = frame
        self._told_s: dict[int, dict[str, float]] = {}

    def update(self, frame: Frame, events: Iterable[Event]) -> None:
        before, self._before = self._before, frame
        hurt = frame.parts < before.parts
        if hurt.any():
            self.hit_s[hurt] = frame.time_s
            for car, part in np.argwhere(hurt & (frame.parts > 0)).tolist():
                if part in HURT:
                    self._tell(car, HURT[Part(part)], frame.time_s)
        for changed, words in (
            (frame.leaking > before.leaking, "Fuel leak"),
            (frame.burning > before.burning, "On fire!"),
            (frame.burning < before.burning, "The fire is out"),
        ):
            for car in changed.nonzero()[0].tolist():
                self._tell(car, words, frame.time_s)
        for event in events:
            if isinstance(event, PartLost):
                self._tell(event.car, loss(event.part), event.time_s)
            elif isinstance(event, Spare):
                self._told_s.pop(event.car, None)

    def lines(self, car: int, time_s: float) -> list[str]:
        """A car's latest losses in words, the newest first."""
        told = reversed(self._told_s.get(car, {}).items())
        return [words for words, since_s in told if time_s - since_s < SHOWN_S][:LINES]

    def _tell(self, car: int, words: str, time_s: float) -> None:
        told = self._told_s.setdefault(car, {})
        told.pop(words, None)
        told[words] = time_s


def draw_loss(pen: Pen, words: str) -> None:
    width, height = LINE_SIZE
    pen.backing()
    pen.box(7, 5, (3, height - 10), RED, 1)
    pen.text(words, 16, height / 2, 13, TEXT, width=width - 22)
