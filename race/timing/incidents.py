"""What befell each car in a race, counted from its events alike in real time and on the chart."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import astuple

from rules.bounded import Amount, Tally
from rules.events import Crash, Damage, Event, Hit, PitStop
from rules.lapchart.events import Fought, PaceRoll, Yielded
from rules.lapchart.figures import FIGURES

_SLIPS = {row.name for row in FIGURES.control.rows if row.tyres or row.out}
"""The control table's rows that are worse than a twitch."""


class Incidents(Struct, omit_defaults=True):
    pit_s: Amount = 0.0
    """What its stops cost, with the lane."""
    slips: Tally = 0
    """The times that the driver lost control."""
    collisions: Tally = 0
    """Those that did damage."""
    hits_taken: Tally = 0
    hits_dealt: Tally = 0
    fights_won: Tally = 0
    fights_lost: Tally = 0
    """With those that it yielded."""

    def __add__(self, other: "Incidents") -> "Incidents":
        return Incidents(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def note(
    book: dict[int, Incidents], events: Iterable[Event], stop_s: Callable[[float], float]
) -> None:
    """`stop_s` gives the whole cost of a stop from its time in the box."""

    def of(car: int) -> Incidents:
        return book.setdefault(car, Incidents())

    for event in events:
        if isinstance(event, Hit):
            of(event.car).hits_taken += 1
            if event.by is not None and event.by != event.car:
                of(event.by).hits_dealt += 1
        elif isinstance(event, Damage) and event.cause in ("collision", "ram"):
            of(event.car).collisions += 1
        elif isinstance(event, Crash) or (isinstance(event, PaceRoll) and event.result in _SLIPS):
            of(event.car).slips += 1
        elif isinstance(event, PitStop):
            of(event.car).pit_s += stop_s(event.seconds)
        elif isinstance(event, Fought):
            of(event.car).fights_won += 1
            of(event.other).fights_lost += 1
        elif isinstance(event, Yielded):
            of(event.to).fights_won += 1
            of(event.car).fights_lost += 1
