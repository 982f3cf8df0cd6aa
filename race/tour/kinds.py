"""The kinds of event, and what each is scored by."""

from enum import Enum, StrEnum, auto


class Measure(Enum):
    PLACE = auto()
    LAP = auto()
    """The best lap, in seconds."""
    TIME = auto()
    """The seconds from start to finish."""
    CARS = auto()
    POINTS = auto()
    LASTED = auto()
    """The seconds survived."""
    MARGIN = auto()
    """The seconds by which a duel is won or, if negative, lost."""

    @property
    def lower_is_better(self) -> bool:
        return self in (Measure.PLACE, Measure.LAP, Measure.TIME)


KNOCKOUT = 1000.0
"""The margin of a duel whose rival is put out. No medal may ask for more."""


class EventKind(StrEnum):
    RACE = "race"
    TIME_TRIAL = "time-trial"
    ELIMINATION = "elimination"
    OVERTAKING = "overtaking"
    DRIFT = "drift"
    SURVIVAL = "survival"
    DUEL = "duel"
    PIT = "pit"
    WEATHER = "weather"
    PUZZLE = "puzzle"

    def measure(self, *, alone: bool) -> Measure:
        return _MEASURES.get(self, Measure.TIME if alone else Measure.PLACE)


_MEASURES = {
    EventKind.TIME_TRIAL: Measure.LAP,
    EventKind.OVERTAKING: Measure.CARS,
    EventKind.DRIFT: Measure.POINTS,
    EventKind.SURVIVAL: Measure.LASTED,
    EventKind.DUEL: Measure.MARGIN,
    EventKind.PUZZLE: Measure.TIME,
}
