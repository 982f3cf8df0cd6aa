"""A round of a career as a weekend, and that weekend as the round's result."""

import math
from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from ai.characters import CHARACTERS
from ai.levels import Level
from maps.course import Course
from race.lapchart.chart import Chart, simulate
from race.pits.planning import strategist_of, with_openings
from race.season.fuel import FuelLimit, fuel_limit, limited
from race.season.terms import fuel_weighed, is_varied, terms_of
from race.setup import Entrant, Setup
from race.weekend.weekend import Weekend
from rules.cars.car import build, livery_of
from rules.cars.spec import CarSpec
from rules.season.entries import Starter, starters
from rules.season.moves import FinishRound, Run
from rules.season.rounds import race_seed
from rules.season.scrutineering import as_raced
from rules.season.state import Career, Team, TeamCar
from rules.weather import Weather

WEATHER_PCT = {
    Weather.DRY: 70,
    Weather.CHANGING: 18,
    Weather.LIGHT_RAIN: 8,
    Weather.HEAVY_RAIN: 3,
    Weather.STORM: 1,
}


class Stops(NamedTuple):
    driven: int
    """The stops in real time or by orders."""
    charted: int
    """The stops on the lap chart, which also plays a simulated round."""


def weather_of(career: Career) -> Weather:
    """The next round's weather is the same however often it is asked for."""
    rng = Random(f"{race_seed(career)}/weather")
    return career.options.weather or rng.choices(*zip(*WEATHER_PCT.items(), strict=True))[0]


def setup_of(career: Career, course: Course, driven: Collection[int] = ()) -> Setup:
    """The next round's starters, in their order. People drive the cars numbered `driven`."""
    limit, field = _limit(career, course), starters(career)
    entrants = tuple(_entrant(career, limit, each, each.number in driven) for each in field)
    return _setup(career, course, limit, entrants)


def spares_of(career: Career, course: Course, driven: Collection[int]) -> dict[str, CarSpec]:
    """The `Weekend.spares`. A team has none if a driven car's crew could not fill its seats."""
    drivers = [each for each in starters(career) if each.number in driven]
    unable = {each.team.id for each in drivers if not each.spare}
    return {
        each.team.name: _spec(career, _limit(career, course), each.team, each.spare)
        for each in drivers
        if each.spare and each.team.id not in unable
    }


def planned_stops(
    career: Career, course: Course, team: Team, cars: Sequence[TeamCar]
) -> list[Stops]:
    """The stops of each car that a team is about to enter in the next round, if it stays dry."""
    limit, level, stops = _limit(career, course, cars), career.options.level, []
    for car in cars:
        spec = _spec(career, limit, team, car)
        entrant = Entrant(1, team.name, spec, spec.look.livery, Level(level))
        setup = _setup(career, course, limit, (entrant,))
        driven = strategist_of(course, setup, entrant)
        on_chart = Chart(course, setup).cars.strategist(0)
        stops.append(Stops(driven.stops(), on_chart.stops()))
    return stops


def simulated(career: Career, course: Course) -> Weekend:
    """The next round from qualifying to the flag, with the AI in every car."""
    weekend = Weekend.new(course, with_openings(course, setup_of(career, course)))
    weekend.finish(simulate(course, weekend.grid))
    return weekend


def is_of_round(career: Career, weekend: Weekend) -> bool:
    """False for a weekend that was saved in another round or another career."""
    numbers = [entrant.number for entrant in weekend.setup.entrants]
    same_field = numbers == [each.number for each in starters(career)]
    return career.phase == "racing" and weekend.setup.seed == race_seed(career) and same_field


def result_of(weekend: Weekend) -> FinishRound:
    """The result of a finished weekend made by `setup_of`. A car still running is classified."""
    if (outcome := weekend.outcome) is None:
        raise ValueError("the race is not over")
    runs = [Run(car, "absent", qualifying=weekend.damage.get(car)) for car in weekend.absent]
    quickest, grid = min(outcome.results, key=lambda r: r.best_lap or math.inf), weekend.starters
    for result in outcome.results:
        slot, car = result.index, grid[result.index]
        run = Run(
            car,
            "finished" if result.status == "running" else result.status,
            result.position,
            outcome.conditions[slot],
            weekend.damage.get(car),
            in_spare=car in weekend.in_spare,
            grid=slot + 1,
            fine=outcome.fines[slot],
            crew_rolled=outcome.crew_rolls[slot],
            kills=outcome.put_out_by.count(slot),
            fastest_lap=result is quickest and result.best_lap is not None,
        )
        runs.append(run)
    return FinishRound(tuple(runs))


def _entrant(career: Career, limit: FuelLimit | None, starter: Starter, driven: bool) -> Entrant:
    team, level = starter.team, None if driven else Level(career.options.level)
    car = _spec(career, limit, team, starter.car)
    name = starter.driver.name
    entrant = Entrant(
        starter.number, name, car, livery_of(team.livery), level, starter.skills, team.name
    )
    lifelong = Random(f"{career.dice.seed}/character/{starter.driver.id}").choice(CHARACTERS)
    return entrant if driven else replace(entrant, character=lifelong)


def _limit(career: Career, course: Course, entering: Iterable[TeamCar] = ()) -> FuelLimit | None:
    """The fuel limit for the cars entered so far, and those that are about to be."""
    rules, terms = career.options.rules, terms_of(career, course)
    if not terms.capped:
        return None
    cars = [*entering, *(car for each in starters(career) for car in (each.car, each.spare) if car)]
    specs = (build(car.design, rules=rules).spec for car in cars)
    return fuel_limit(course, terms.laps, specs)


def _setup(
    career: Career, course: Course, limit: FuelLimit | None, entrants: tuple[Entrant, ...]
) -> Setup:
    options, terms = career.options, terms_of(career, course)
    return Setup(
        terms.laps,
        race_seed(career),
        entrants,
        options.weapons,
        replace(options.rules, wear=limit.wear if limit else terms.wear),
        weather_of(career),
        grand_prix=True,
        time=course.time,
        tyre_x=terms.tyre_x,
        circuit_pace=options.rules.circuit_pace,
    )


def _spec(career: Career, limit: FuelLimit | None, team: Team, car: TeamCar) -> CarSpec:
    spec = as_raced(career, team, car.design).spec
    spec = limited(spec, limit) if limit else spec
    spec = fuel_weighed(spec) if is_varied(career.options) else spec
    return replace(spec, look=replace(spec.look, livery=livery_of(team.livery)))
