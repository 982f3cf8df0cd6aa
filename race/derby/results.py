"""The classification of a derby. Its times are in turns."""

from collections import Counter
from itertools import pairwise
from typing import Any

from maps.course import Course
from race.derby.race import DerbyRace
from race.derby.setup import DerbySetup
from race.simulate import ALWAYS_COUNTED
from race.timing.results import Result
from rules.derby.events import Used

MODE = "derby"


def classify(race: DerbyRace) -> list[Result]:
    """The results, at any time after the draft."""
    results = []
    for position, car in enumerate(race.state.standings(), 1):
        racer, seat = race.state.racers[car], race.setup.seats[car]
        result = Result(
            index=car,
            position=position,
            number=car + 1,
            driver=seat.driver,
            car=race.play.animal(car).species,
            ai=seat.level,
            grid=racer.grid,
            status=racer.status,
            laps=len(racer.lap_turns),
            time=racer.lap_turns[-1] if racer.status == "finished" else None,
            best_lap=min((b - a for a, b in pairwise([0, *racer.lap_turns])), default=None),
            pit_stops=racer.pit_stops,
            reason=racer.reason,
        )
        results.append(result)
    return results


def summary(race: DerbyRace) -> dict[str, Any]:
    results = [r.as_json() | {"name": race.play.animal(r.index).name} for r in classify(race)]
    counts = Counter(event.kind for event in race.events)
    return {
        "mode": MODE,
        "map": race.course.name,
        "seed": race.setup.seed,
        "laps": race.setup.laps,
        "seconds": race.state.turn,
        "turns": race.state.turn,
        "results": results,
        "events": dict.fromkeys(ALWAYS_COUNTED, 0) | counts,
        "abilities": dict(Counter(e.ability for e in race.events if isinstance(e, Used))),
    }


def simulate(course: Course, setup: DerbySetup) -> dict[str, Any]:
    """A whole derby of AI seats, summed up."""
    race = DerbyRace(course, setup)
    race.run()
    return summary(race)
