"""Looking after a team's people, and selling what it must."""

from collections.abc import Iterator

from ai.season.temperament import spare_cash
from ai.season.winter import newcomer
from ai.season.worth import Staffing, garage, merit_worth, rounds_left, strength
from rules.season import moves
from rules.season.entries import RACE_CARS
from rules.season.figures import FIGURES, resale
from rules.season.health import HEALTH
from rules.season.moves import Move
from rules.season.staffing import best_skill
from rules.season.state import Career, Staff, Team

EASY_X = 3
"""A clone or a better pit crew is bought with this many times its price to spare."""
PIT_MERIT = 0.05
"""What a level of the pit crew's skill adds to each car, in points of merit."""
RESERVES = 1


def treatments(career: Career, team: Team, roster: Staffing) -> Iterator[Move]:
    """The treatments that get someone to the next race, if that is worth the fee."""
    for person in roster.people:
        weeks = person.fit_week - career.race_week
        if 0 < weeks <= person.treatable_weeks:
            gain = roster.gain(person, 1, fit_week=career.race_week)
            if weeks * HEALTH.treatment <= min(gain, team.money):
                yield moves.Treat(team.id, person.id)


def comforts(career: Career, team: Team, roster: Staffing) -> Iterator[Move]:
    """Clones for the race drivers, and a better pit crew."""
    budget = spare_cash(career, team) // EASY_X
    for person in roster.people[:RACE_CARS]:
        if not person.clone and HEALTH.clone <= min(budget, person.value):
            yield moves.BuyClone(team.id, person.id)
    if crew := career.pit_crew(team.id):
        levels = best_skill(career) - crew.talent.pit
        price = crew.value + levels * FIGURES.staff.pit_skill_price
        gain = levels * PIT_MERIT * RACE_CARS * merit_worth(career, team) * rounds_left(career)
        if levels > 0 and price <= min(budget, gain + resale(crew.value)):
            yield newcomer(career, team, "pit crew", price)


def clear_out(career: Career, team: Team, roster: Staffing) -> Iterator[Move]:
    """Cars that cannot race, second pit crews, and reserves beyond the first."""
    yield from (moves.SellCar(team.id, car.id) for car in team.cars if car.barred)
    best = career.pit_crew(team.id)
    crews = [p for p in career.employed(team.id) if p.role == "pit crew" and p is not best]
    idle = [person for person in roster.idle[RESERVES:] if not roster.gain(person)]
    yield from (moves.SellStaff(team.id, person.id) for person in (*crews, *idle))


def sacrifices(career: Career, team: Team) -> Iterator[Move]:
    """What goes to raise money, least needed first. One car, driver and pit crew are kept."""
    cars, people = garage(career, team), _dispensable(career, team)
    yield from (moves.SellStaff(team.id, person.id) for person in people[:0:-1])
    yield from (moves.SellCar(team.id, car.id) for car in cars[: RACE_CARS - 1 : -1])
    yield from (moves.SellStaff(team.id, person.id) for person in people[:1])
    yield from (moves.SellCar(team.id, car.id) for car in cars[1:RACE_CARS])


def staff_could_raise(career: Career, team: Team) -> int:
    return sum(resale(person.value) for person in _dispensable(career, team))


def _dispensable(career: Career, team: Team) -> list[Staff]:
    """All but the best driver and the pit crew, best first."""
    people = [p for p in career.employed(team.id) if p.role != "pit crew" and p.lent_to is None]
    return sorted(people, key=strength, reverse=True)[1:]
