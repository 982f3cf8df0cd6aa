"""What a team buys before the first race: salaries, then crews, then three cars."""

from collections.abc import Iterator

from ai.season.car_orders import FULL_GARAGE, new_car
from ai.season.designer import cheapest
from ai.season.engineer import Engineer
from ai.season.temperament import GEAR, spare_cash, temperament
from ai.season.worth import CARS_MONEY, garage, gunners_needed, strength
from rules.season import moves
from rules.season.entries import LEAST_GUNNERY, RACE_CARS
from rules.season.figures import FIGURES, Role, resale
from rules.season.moves import Move
from rules.season.staffing import best_skill
from rules.season.state import Career, Staff, Team
from rules.season.workshop import car_value

STAFF = FIGURES.staff
SURPLUS_SHARE = 0.15
RESERVE_DRIVER_X = 3
"""A team keeps a third driver if it has this many times their price to spare."""


def must_haves(engineer: Engineer) -> Iterator[Move]:
    """What the first race needs, most pressing first."""
    career, team = engineer.career, engineer.team
    yield from _salaries(career, team)
    budget = _staff_budget(career, team)
    for role in ("driver", "pit crew", "gunner"):
        if _lacking(career, team, role):
            most = team.money - essentials(career, team) + STAFF.price[role]
            yield newcomer(career, team, role, min(budget, most))
    if (missing := FULL_GARAGE - len(garage(career, team))) > 0:
        least = cheapest(career.options.rules).cost
        share = (spare_cash(career, team) - least * (missing > 1)) / max(missing - 1, 1)
        gunners = RACE_CARS * STAFF.price["gunner"]
        most = team.money - essentials(career, team) + least
        yield new_car(engineer, min(share, most - gunners))


def trade_downs(career: Career, team: Team) -> Iterator[Move]:
    """A team that cannot field three cars sells a dear one, if cheap ones would then do."""
    least = cheapest(career.options.rules).cost
    gains = {car.id: resale(car_value(career, car.design)) - least for car in team.cars}
    worthwhile = [car for car, gain in gains.items() if gain > 0]
    if 0 < essentials(career, team) - team.money <= sum(gains[car] for car in worthwhile):
        yield moves.SellCar(team.id, worthwhile[0])


def extras(career: Career, team: Team) -> Iterator[Move]:
    """A team with money to spare hires a third driver."""
    if len(_contracted(career, team, "driver")) == RACE_CARS:
        budget = spare_cash(career, team) // RESERVE_DRIVER_X
        if budget >= STAFF.price["driver"]:
            yield newcomer(
                career, team, "driver", min(budget, STAFF.price["driver"] + STAFF.skill_price)
            )


def essentials(career: Career, team: Team) -> int:
    """The least that it must still spend to reach the first grid."""
    cars = max(FULL_GARAGE - len(garage(career, team)), 0) * cheapest(career.options.rules).cost
    people = sum(_lacking(career, team, role) * price for role, price in STAFF.price.items())
    return cars + people + GEAR


def newcomer(career: Career, team: Team, role: Role, budget: int) -> Move:
    """The best that the budget buys: a driver's driving first, and then gunnery."""
    extra, least = max(budget - STAFF.price[role], 0), STAFF.least[role]
    best = best_skill(career)
    if role == "pit crew":
        return moves.HirePitCrew(team.id, min(extra // STAFF.pit_skill_price, best))
    levels = extra // STAFF.skill_price
    driving = min(least.driving + levels, best) if role == "driver" else least.driving
    gunnery = min(least.gunnery + levels - (driving - least.driving), best)
    return moves.Recruit(team.id, role, driving, gunnery)


def _staff_budget(career: Career, team: Team) -> int:
    """One hiring gets the manager's usual share, or more if the best cars leave money over."""
    cars = max(FULL_GARAGE - len(garage(career, team)), 0)
    over = spare_cash(career, team) - cars * CARS_MONEY
    return round(max(temperament(career, team).staff_share * team.money, SURPLUS_SHARE * over))


def _contracted(career: Career, team: Team, role: Role) -> list[Staff]:
    return [p for p in career.squad(team.id) if p.role == role and not p.unpaid]


def _lacking(career: Career, team: Team, role: Role) -> int:
    needed = {"driver": RACE_CARS, "pit crew": 1, "gunner": gunners_needed(career, team)}[role]
    able = _contracted(career, team, role)
    if role == "gunner":
        able = [person for person in able if person.talent.gunnery >= LEAST_GUNNERY]
    return max(needed - len(able), 0)


def _salaries(career: Career, team: Team) -> Iterator[Move]:
    """The best are paid first. Whoever is not needed, or cannot be afforded, is released."""
    due = [person for person in career.employed(team.id) if person.unpaid]
    if not due:
        return
    person = max(due, key=lambda p: (p.role == "driver", p.talent.pit, strength(p)))
    free = team.money - essentials(career, team)
    if _lacking(career, team, person.role):
        kept = person.value <= free + STAFF.price[person.role]
    else:
        third = person.role == "driver" and len(_contracted(career, team, "driver")) == RACE_CARS
        kept = third and person.value * RESERVE_DRIVER_X <= min(free, spare_cash(career, team))
    yield (moves.PaySalary if kept else moves.Release)(team.id, person.id)
