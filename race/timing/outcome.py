"""How a race ended, whether it was driven or charted: all that a weekend or a season needs."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from race.simulate import ALWAYS_COUNTED, summary
from race.timing.incidents import Incidents
from race.timing.results import Result
from rules.damage.condition import Condition
from rules.events import Retirement

if TYPE_CHECKING:
    from race.race import Race


class Outcome(Struct, frozen=True):
    results: list[Result]
    """The best comes first."""
    conditions: list[Condition]
    """This list and the next two are in the order of the entrants."""
    fines: list[int]
    """Each car's fines, in dollars."""
    crew_rolls: list[bool]
    """The pit crew made a roll."""
    events: dict[str, int]
    """How many there were of each kind."""
    summary: dict[str, Any]
    """The summary that `--json` gives."""
    put_out_by: list[int] = []
    """For each car that another put out of the race, that other."""
    incidents: dict[int, Incidents] = {}
    """By car, for those that had any."""


def outcome_of(race: "Race", counts: Mapping[str, int] | None = None) -> Outcome:
    """The outcome of a race in real time. `counts` are its events by kind, if they were counted."""
    events = Counter(dict.fromkeys(ALWAYS_COUNTED, 0) | dict(counts or {}))
    results = race.results()
    by_car = sorted(results, key=lambda result: result.index)
    return Outcome(
        results,
        race.state.damage.conditions,
        race.state.control.fines.tolist(),
        [result.pit_stops > 0 for result in by_car],
        dict(events),
        summary(race, events),
        killers(race.state.wrecks.losses()),
        race.state.incidents,
    )


def killers(retirements: Iterable[Retirement]) -> list[int]:
    return [out.by for out in retirements if out.by is not None and out.by != out.car]
