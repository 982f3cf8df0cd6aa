"""Learns a layout by watching a person work each control in turn."""

from msgspec.structs import replace

from game.input.layouts import Input, Kind, Layout
from game.input.pads import Pads
from game.input.signals import Pad

NEEDED = (Pad.A, Pad.STICK_LEFT, Pad.STICK_RIGHT, Pad.RIGHT_TRIGGER, Pad.LEFT_TRIGGER)
STEPS = (
    *NEEDED,
    *(Pad.B, Pad.START, Pad.DPAD_UP, Pad.DPAD_DOWN, Pad.DPAD_LEFT, Pad.DPAD_RIGHT),
    *(Pad.RIGHT_SHOULDER, Pad.Y, Pad.X, Pad.RIGHT_STICK_DOWN, Pad.RIGHT_STICK_RIGHT),
    *(Pad.LEFT_SHOULDER, Pad.BACK, Pad.RIGHT_CLICK, Pad.LEFT_CLICK),
)
LEAST_TURN = 0.12
"""An axis runs from -1 to 1, so this is about 55 degrees on a wheel that turns 900."""
LEAST_PRESS = 0.5
LET_GO = 0.25
"""A control counts as let go within this share of its travel."""
OFF_CENTRE = 0.1
"""An axis that rests nearer than this to the middle is taken to rest there."""
FULL_SHARE = 0.95
"""Full travel is this share of the furthest that an axis went, so that it can always be reached."""


class LayoutLearner:
    def __init__(self, pads: Pads) -> None:
        self.layout: Layout = {}
        self.step = 0
        self._pads = pads
        self._rests: dict[tuple[int, Kind, int], float] = {}
        self._furthest: tuple[int, Input] | None = None

    @property
    def wanted(self) -> Pad | None:
        """None when all have been asked for."""
        return STEPS[self.step] if self.step < len(STEPS) else None

    @property
    def has_enough(self) -> bool:
        return self.step >= len(NEEDED)

    @property
    def model(self) -> str:
        """The layout is for the model of device that has the first button."""
        return self.layout[NEEDED[0]].model

    def watch(self) -> Pad | None:
        """Call it every frame. An input that is moved and let go becomes the wanted control.

        If it stands for another already, that control is returned instead.
        """
        positions = self._positions()
        for (pad, kind, index), position in positions.items():
            rest = self._rests[pad, kind, index]
            best = self._furthest[1] if self._furthest else None
            if abs(position - rest) > (abs(best.full - best.rest) if best else self._least_move()):
                self._furthest = pad, Input(self._pads.model(pad), kind, index, rest, position)
        if self._furthest is None:
            return None
        pad, source = self._furthest
        if source.travel(positions.get((pad, source.kind, source.index), source.rest)) > LET_GO:
            return None
        self._furthest = None
        return self._take(source)

    def _least_move(self) -> float:
        """A stick that springs back past the middle, or a pedal that is brushed, is no answer."""
        if self.wanted is Pad.STICK_RIGHT:
            left = self.layout[Pad.STICK_LEFT]
            return abs(left.full - left.rest) / 2
        return LEAST_TURN if self.wanted is Pad.STICK_LEFT else LEAST_PRESS

    def _positions(self) -> dict[tuple[int, Kind, int], float]:
        """Until the first button, axes rest wherever they are, as many report only once woken."""
        devices = self._pads.readings().items()
        positions = {(pad, *key): at for pad, readings in devices for key, at in readings.items()}
        for key, position in positions.items():
            if key not in self._rests or (key[1] == "axis" and not self.layout):
                self._rests[key] = position if abs(position) > OFF_CENTRE else 0.0
            elif key[1] != "axis" and not position:
                self._rests[key] = 0.0  # It was only held down when first seen.
        return positions

    def _take(self, source: Input) -> Pad | None:
        known = next((pad for pad, taken in self.layout.items() if taken.overlaps(source)), None)
        if known or not (wanted := self.wanted):
            return known
        if source.kind == "axis":
            source = replace(source, full=source.rest + FULL_SHARE * (source.full - source.rest))
        self.layout[wanted] = source
        self.step += 1
        return None
