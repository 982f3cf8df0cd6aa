"""A weekend's time on the track: a run in practice or qualifying, and the race.

It is apart from `Weekend`, so that a simulated season loads no physics.
"""

from race.frames.frame import Out
from race.match.formats import Format, GrandPrix, SessionRun
from race.match.match import Match
from race.weekend.weekend import Stage, Weekend


def format_of(weekend: Weekend) -> Format:
    """The format of whatever is driven at the weekend's present stage."""
    if weekend.stage >= Stage.RACE:
        return GrandPrix(weekend.strict)
    return SessionRun(weekend.stage is Stage.PRACTICE, weekend.strict)


def come_in(weekend: Weekend, run: Match) -> None:
    """A run in practice or qualifying has ended."""
    outcome, entrants = run.outcome(), weekend.setup.entrants
    (result,), (condition,) = outcome.results, outcome.conditions
    car = next(seat for seat in weekend.setup.seats if entrants[seat].number == result.number)
    if weekend.stage is Stage.QUALIFYING:
        fit = run.frame().out[0] not in (Out.DRIVER, Out.EXPLODED)
        weekend.bring_back(car, condition, driver_fit=fit)
    weekend.set_time(car, result.best_lap)
