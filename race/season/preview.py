"""How the cars of the next round stand against each other, before it is raced."""

from collections.abc import Sequence
from typing import NamedTuple

from maps.course import Course
from race.season.comparison import Comparison, Contender, Want
from race.season.forecast import Forecast
from rules.handling.difficulty import DRIVER_SKILL
from rules.season.moves import Enter, Entry
from rules.season.scrutineering import as_raced
from rules.season.state import Career, Team, TeamCar
from rules.season.suggestions import suggested_entry


class Preview(NamedTuple):
    forecast: Forecast
    place: int | None
    """Where it comes if everyone runs to form. None while no rival has a car."""
    behind_s: float
    """The favourite's own is below 0: its lead over the next car."""
    want: Want | None
    range_miles: int | None
    """The range that would save it a stop."""


def previews(career: Career, course: Course, team: Team, entries: Sequence[Entry]) -> list[Preview]:
    """One for each of a team's entries. A rival who has yet to enter sends its likeliest cars."""
    rivals = [
        car
        for rival in career.active
        if rival.id != team.id
        for car in _contenders(career, rival, _likely_entries(career, course, rival))
    ]
    field = [*_contenders(career, team, entries), *rivals]
    compare = Comparison.of(career, course, rivals, charted=True)
    times = [compare.race_s(car) for car in field]
    order = sorted(range(len(field)), key=times.__getitem__)

    def preview(car: int) -> Preview:
        ours = field[car]
        place, behind_s, favourite = None, 0.0, None
        if rivals:
            other = order[1] if order[0] == car else order[0]
            place, behind_s = order.index(car) + 1, times[car] - times[other]
            favourite = field[other] if behind_s > 0 else None
        want = compare.chief_want(ours, favourite)
        return Preview(compare.forecast(ours), place, behind_s, want, compare.range_miles(ours))

    return [preview(car) for car in range(len(entries))]


def best_entry(career: Career, course: Course, team: Team) -> Enter:
    """The suggested entry, with the cars ranked by their forecast for the next round."""
    compare = Comparison.of(career, course, (), charted=True)

    def merit(car: TeamCar) -> float:
        return compare.merit(Contender(as_raced(career, team, car.design).spec, DRIVER_SKILL))

    return suggested_entry(career, team, merit)


def _likely_entries(career: Career, course: Course, team: Team) -> Sequence[Entry]:
    return team.entries if team.ready else best_entry(career, course, team).entries


def _contenders(career: Career, team: Team, entries: Sequence[Entry]) -> list[Contender]:
    return [
        Contender(as_raced(career, team, car.design).spec, career.staff[each.driver].talent.driving)
        for each in entries
        if (car := team.car(each.car))
    ]
