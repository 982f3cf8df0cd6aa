"""The classification of a derby. Its times are in turns."""

from itertools import pairwise

from race.derby.setup import DerbySetup
from race.timing.results import Result
from rules.derby.play import Play


def classify(setup: DerbySetup, play: Play) -> list[Result]:
    """The results, at any time after the draft."""
    results = []
    for position, car in enumerate(play.state.standings(), 1):
        racer, seat = play.state.racers[car], setup.seats[car]
        result = Result(
            index=car,
            position=position,
            number=car + 1,
            driver=seat.driver,
            car=play.animal(car).species,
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
