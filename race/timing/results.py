"""The classification of a race."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, to_builtins

from ai.characters import Character
from race.setup import Setup
from race.timing.timekeeper import Timekeeper
from rules.arrays import Ints
from rules.bounded import CarIndex, RacePlace, Tally
from rules.events import Retirement
from rules.phrases import Phrase

if TYPE_CHECKING:
    from race.damage.wrecks import WreckState


class Result(Struct, frozen=True):
    index: CarIndex
    """An index into the race's entrants."""
    position: RacePlace
    number: int
    driver: str
    car: str
    ai: str | None
    """A level, a bot's name, or None for a person."""
    grid: int
    status: Literal["running", "finished", "retired", "destroyed"]
    laps: int
    time: float | None
    best_lap: float | None
    pit_stops: Tally = 0
    reason: Phrase | None = None
    """Why the car is out."""
    penalty: float = 0.0
    """The seconds of penalty, which are part of `time`."""
    character: Character | None = None
    """None for a person."""
    wrecks: Tally = 0
    """How many cars the driver lost."""
    kills: Tally = 0
    """How many rivals' cars they wrecked."""

    def as_json(self) -> dict[str, Any]:
        """The result as `--json` gives it, with its reason in words."""
        plain: dict[str, Any] = to_builtins(self)
        del plain["index"]
        return plain | {"reason": self.reason and self.reason.capitalised}


def entered(setup: Setup, car: int, losses: Sequence[Retirement], **how_it_went: Any) -> Result:
    """`losses` are all the cars that have been lost in the race."""
    entrant = setup.entrants[car]
    who: dict[str, Any]
    who = {"number": entrant.number, "driver": entrant.driver, "car": entrant.car.name}
    who["wrecks"] = sum(lost.car == car for lost in losses)
    who["kills"] = sum(lost.by == car != lost.car for lost in losses)
    character = entrant.character if entrant.level and not entrant.bot else None
    return Result(
        index=car, ai=entrant.level, grid=car + 1, character=character, **(who | how_it_went)
    )


def classify(
    setup: Setup, timekeeper: Timekeeper, wrecks: "WreckState", stops: Ints
) -> list[Result]:
    timing, laps = timekeeper.timing, timekeeper.laps_done()
    results, losses = [], wrecks.losses()
    for place, car in enumerate(timing.order.tolist(), 1):
        done_s = float(timing.done_s[car])
        finished = done_s < math.inf and not timing.retired[car]
        best_s = float(timing.best_s[car, -1])
        out = (
            wrecks.wrecks[car].retirement if timing.retired[car] and car in wrecks.wrecks else None
        )
        result = entered(
            setup,
            car,
            losses,
            position=place,
            status=out.status if out else "finished" if finished else "running",
            laps=int(laps[car]),
            time=round(done_s, 3) if finished else None,
            best_lap=None if math.isnan(best_s) else round(best_s, 3),
            pit_stops=int(stops[car]),
            reason=out.reason if out else None,
        )
        results.append(result)
    return results
