"""Moves ready made: a starting team, a race entry, and a list of what is legal."""

import math
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace

from rules.cars.car import build
from rules.cars.catalogue import shipped_designs
from rules.cars.design import Design
from rules.cars.reading import read_design
from rules.house import DEFAULT, HouseRules
from rules.season import moves
from rules.season.entries import LEAST_GUNNERY, RACE_CARS, car_fault, fit_crew
from rules.season.figures import FIGURES, Wealth
from rules.season.market import least_bid
from rules.season.moves import Enter, Entry, Move
from rules.season.play import turn
from rules.season.scrutineering import as_raced
from rules.season.standings import constructors, last_place
from rules.season.state import Career, Staff, Team, TeamCar
from rules.season.workshop import car_value

SUGGESTED = ("privateer", "understudy")


def stock_designs() -> dict[str, Design]:
    """The shipped F1 cars, by their files' names."""
    return {path.stem: design for path, design in shipped_designs() if design.kind == "f1"}


def designs_on_offer(rules: HouseRules = DEFAULT) -> dict[str, Design]:
    """The cars that are suggested to a new team, then the shipped ones."""
    names = ("challenger",) * rules.changing_years + SUGGESTED
    own = {name: read_design(Path(__file__).with_name(f"{name}.toml")) for name in names}
    return {name: _with_room(design, rules) for name, design in own.items()} | stock_designs()


def _with_room(design: Design, rules: HouseRules) -> Design:
    """On the long body, if these rules leave the short one too few spaces."""
    sheet = build(design, rules=rules).sheet
    return replace(design, body="f1-long") if sheet.spaces > sheet.max_spaces else design


def rivals_designs(career: Career, team: Team) -> list[Design]:
    """Each other team's flagship, the championship's leader first or, in winter, last year's."""
    ids = [row.id for row in constructors(career) if row.id != team.id]
    if career.winter:
        ids.sort(key=lambda each: last_place(career, career.teams[each]) or math.inf)
    designs = (flagship(career, each) for each in ids)
    return [design for design in designs if design]


def flagship(career: Career, team: int) -> Design | None:
    """The design of the team's dearest car, which anyone may copy."""
    designs = (car.design for car in career.teams[team].cars if not car.barred)
    return max(designs, key=partial(car_value, career), default=None)


@cache
def suggested_cars(wealth: Wealth, rules: HouseRules) -> tuple[Design, ...]:
    stock = designs_on_offer(rules)
    if rules.changing_years:
        return stock["challenger"], stock["challenger"], stock["understudy"]
    return tuple(stock[name] for name in FIGURES.suggested[wealth].cars)


def suggested_start(team: Team, rules: HouseRules = DEFAULT) -> list[Move]:
    """What a new team of its class might buy. `suggested_entry` then puts it on the grid."""
    suggestion = FIGURES.suggested[team.wealth]
    return [
        *(moves.Build(team.id, design) for design in suggested_cars(team.wealth, rules)),
        *(moves.Recruit(team.id, "driver", *skills) for skills in suggestion.drivers),
        *(moves.BuyGear(team.id) for _ in range(RACE_CARS)),
        moves.HirePitCrew(team.id, suggestion.pit_crew),
        *[moves.Develop(team.id)] * (suggestion.steps * rules.changing_years),
    ]


def suggested_entry(
    career: Career, team: Team, merit: Callable[[TeamCar], float] | None = None
) -> Enter:
    """The best drivers in the best cars that can be crewed. Its `refusal` says what is lacking.

    Cars are ranked by their base rating, unless `merit` is given.
    """
    cars = [car for car in team.cars if not car_fault(career, car)]
    cars.sort(
        key=merit or (lambda car: as_raced(career, team, car.design).performance.base_rating),
        reverse=True,
    )
    crew = sorted(fit_crew(career, team), key=lambda p: (p.role != "driver", -p.talent.driving))
    for count in range(RACE_CARS, 0, -1):
        for chosen in combinations(cars, count):
            if entries := _crewed(chosen, crew):
                rest = [car for car in cars if car not in chosen]
                gunners = any(entry.gunner is not None for entry in entries)
                spare = min(rest, key=lambda car: car.two_seater and not gunners, default=None)
                return Enter(team.id, entries, spare.id if spare else None)
    return Enter(team.id, ())


def _crewed(cars: tuple[TeamCar, ...], crew: list[Staff]) -> tuple[Entry, ...]:
    for drivers in combinations(crew, len(cars)):
        others = [person for person in crew if person not in drivers]
        able = [person for person in others if person.talent.gunnery >= LEAST_GUNNERY]
        able.sort(key=lambda person: -person.talent.gunnery)
        gunners = able[: sum(car.two_seater for car in cars)]
        idle = any(person.role == "driver" and person not in gunners for person in others)
        needless = idle and any(person.role == "gunner" for person in drivers)
        if len(gunners) == sum(car.two_seater for car in cars) and not needless:
            return tuple(
                Entry(car.id, driver.id, gunners.pop(0).id if car.two_seater else None)
                for car, driver in zip(cars, drivers, strict=True)
            )
    return ()


def candidates(career: Career) -> Iterator[Move]:
    """Each kind of move on each thing, with stock designs and plain prices, legal or not."""
    step, team, _ = turn(career)
    if step == "review":
        yield moves.NextYear()
    elif team and (auction := career.auction):
        yield moves.Bid(team.id, auction.person, least_bid(career, career.staff[auction.person]))
        yield moves.Pass(team.id)
    elif team and step == "answer":
        yield from (moves.Accept(team.id), moves.Decline(team.id))
    elif team:
        yield from (suggested_entry(career, team), moves.SitOut(team.id), moves.Retire(team.id))
        yield from _car_moves(career, team)
        yield from _staff_moves(career, team)
        yield from _offers(career, team)


def _car_moves(career: Career, team: Team) -> Iterator[Move]:
    yield from (moves.BuyGear(team.id), moves.Develop(team.id))
    yield from (moves.Sign(team.id, ambition) for ambition in FIGURES.sponsors.offers)
    yield from (moves.SellCar(team.id, car.id) for car in team.cars)
    for design in stock_designs().values():
        for hurry in (0, FIGURES.workshop.most_hurry):
            yield moves.Build(team.id, design, hurry)
            yield from (moves.Modify(team.id, car.id, design, hurry) for car in team.cars)


def _staff_moves(career: Career, team: Team) -> Iterator[Move]:
    yield from (moves.Recruit(team.id, "driver"), moves.Recruit(team.id, "gunner"))
    yield from (moves.HirePitCrew(team.id), moves.PaySalary(team.id))
    yield from (moves.Bid(team.id, person.id, person.value) for person in career.market)
    yield from (moves.Treat(team.id, person.id) for person in career.squad(team.id))
    for kind in (moves.SellStaff, moves.PaySalary, moves.Release, moves.BuyClone):
        yield from (kind(team.id, person.id) for person in career.employed(team.id))


def _offers(career: Career, team: Team) -> Iterator[Move]:
    rounds = len(career.calendar)
    for other in (each for each in career.active if each is not team):
        for person in (*career.employed(team.id), *career.employed(other.id)):
            yield moves.Offer(team.id, other.id, "transfer", person.id, person.value)
            yield moves.Offer(team.id, other.id, "loan", person.id, person.value // rounds)
        for car in team.cars:
            yield moves.Offer(team.id, other.id, "car", car.id, car_value(career, car.design) // 2)
