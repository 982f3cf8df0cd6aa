"""Both championships, from this year's results."""

from collections.abc import Callable

from rules.points import points_for
from rules.season.figures import LIMITS
from rules.season.state import Career, Placing, Standing, Team

PLACES = 2 * LIMITS.most_teams


def constructors(career: Career) -> list[Standing]:
    """It includes any team that has left since it entered a round this year."""
    finishes = _finishes(career, lambda row: row.team)
    finishes |= {team.id: [] for team in career.active if team.id not in finishes}
    return _ranked(finishes, {team: career.teams[team].name for team in finishes})


def drivers(career: Career) -> list[Standing]:
    """Everyone who has been entered as a driver this year."""
    finishes = _finishes(career, lambda row: row.driver)
    return _ranked(finishes, {person: career.person(person).name for person in finishes})


def last_place(career: Career, team: Team) -> int | None:
    """Its place among last year's constructors, if it was one."""
    years = (year for year in career.history[-2:] if year.year == career.year - 1)
    return next((row.position for year in years for row in year.teams if row.id == team.id), None)


def _finishes(career: Career, who: Callable[[Placing], int]) -> dict[int, list[tuple[int, int]]]:
    """The place and the round of each, for everyone who was entered."""
    finishes: dict[int, list[tuple[int, int]]] = {}
    for number, result in enumerate(career.results):
        for row in result:
            finishes.setdefault(who(row), []).extend([(row.place, number)] if row.place else [])
    return finishes


def _merit(finishes: list[tuple[int, int]]) -> tuple[int, ...]:
    """Lowest is best: points, then wins, seconds and so on, then who had their best day first."""
    places = [place for place, _ in finishes]
    counts = (-places.count(place) for place in range(1, PLACES + 1))
    return (-sum(map(points_for, places)), *counts, min(finishes, default=(0, 0))[1])


def _ranked(finishes: dict[int, list[tuple[int, int]]], names: dict[int, str]) -> list[Standing]:
    rows = sorted((_merit(own), who) for who, own in finishes.items())
    merits = [merit for merit, _ in rows]
    return [
        Standing(merits.index(merit) + 1, who, names[who], -merit[0], -merit[1])
        for merit, who in rows
    ]
