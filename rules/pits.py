"""Pit stops: what a crew can do, and how long it takes. The figures are in pits.toml."""

import math

from msgspec import Struct
from msgspec.structs import replace

from rules.cars.design import Design
from rules.cars.parts import Row
from rules.cars.tyres import tyre
from rules.combat.arsenal import Arsenal
from rules.damage.condition import Condition, Part
from rules.dice import Dice
from rules.events import Penalty, PitStop
from rules.phrases import LIST, Phrase, phrase
from rules.tables import load_table
from rules.terrain import Tyres
from rules.units import MPS_PER_MPH, nearest


class _Work(Row, frozen=True):
    jacks_s: float
    fuel_s_per_gal: float
    tyres_s: float
    brakes_s: float
    ammunition_s: float
    wings_s: float


class _Crew(Row, frozen=True):
    shares: tuple[float, ...]
    least_share: float


class _Lane(Row, frozen=True):
    limit_mph: int
    grace_mph: int
    fine_per_mph: int
    least_fine: int
    penalty_s: float


class _Figures(Row, frozen=True):
    work: _Work
    crew: _Crew
    lane: _Lane


_FIGURES = load_table(__file__, "pits.toml", _Figures)
WORK, CREW, LANE = _FIGURES.work, _FIGURES.crew, _FIGURES.lane
LIMIT_MPS = LANE.limit_mph * MPS_PER_MPH
AVERAGE_ROLL = 7


class Service(Struct, frozen=True):
    """What a car is to have done at a stop."""

    tyres: Tyres | None = None
    """A new set of these, on new wheels."""
    brakes: bool = False
    fuel_gal: float = 0.0
    """The fuel to add, as far as the tank has room."""
    ammunition: bool = False
    wings: bool = False


def possible(service: Service, design: Design, condition: Condition) -> Service:
    """As much of a service as this car can use."""
    room_gal = max(design.fuel_gal - condition.fuel_gal, 0.0)
    tyres = service.tyres
    if tyres and (not design.wheels.racing_axles or tyres is Tyres.PLAIN):
        tyres = condition.compound
    return replace(
        service,
        tyres=tyres,
        fuel_gal=min(service.fuel_gal, room_gal) if service.fuel_gal > 0 else 0.0,
        ammunition=service.ammunition and bool(design.weapons or design.has_boosts),
        wings=service.wings and any(not wing.left for wing in condition.of_kind("wing")),
    )


def standing_s(service: Service, wear: float = 1.0, roll: int = AVERAGE_ROLL) -> float:
    """The time in the box. `roll` is two dice plus the crew's skill."""
    slowest_s = max(
        WORK.fuel_s_per_gal * service.fuel_gal,
        WORK.tyres_s * bool(service.tyres) + WORK.brakes_s * service.brakes,
        WORK.ammunition_s * service.ammunition,
        WORK.wings_s * service.wings,
    )
    crew_share = CREW.shares[min(max(roll - 2, 0), len(CREW.shares) - 1)]
    return (WORK.jacks_s + slowest_s) * crew_share * short_race_share(wear)


def short_race_share(wear: float) -> float:
    return max(1 / math.sqrt(max(wear, 1.0)), CREW.least_share)


def expected_s(
    service: Service, design: Design, condition: Condition, crew_skill: int = 0, wear: float = 1.0
) -> float:
    """The time in the box on an average roll."""
    return standing_s(possible(service, design, condition), wear, AVERAGE_ROLL + crew_skill)


def stop(
    service: Service,
    design: Design,
    condition: Condition,
    crew_skill: int,
    dice: Dice,
    time_s: float,
    car: int,
    wear: float = 1.0,
) -> PitStop:
    """The crew's roll, and so the time. `wear` is the race's multiple. It changes no car."""
    service, thrown = possible(service, design, condition), dice.roll(2)
    seconds = round(standing_s(service, wear, sum(thrown) + crew_skill), 1)
    modifiers = {"crew skill": crew_skill} if crew_skill else {}
    return PitStop(time_s, car, "pit stop", thrown, modifiers, jobs_of(service, design), seconds)


def serve(
    service: Service, design: Design, condition: Condition, arsenal: Arsenal | None = None
) -> None:
    """Do the work. Ammunition goes into the `arsenal`."""
    service = possible(service, design, condition)
    condition.fuel_gal += service.fuel_gal
    if service.tyres:
        condition.compound = service.tyres
        condition.front_wear = condition.back_wear = 0.0
        for part in condition.of_kind("tyre"):
            part.full = tyre(design.wheels.axles[part.place.split("-")[0]], service.tyres).dp
        _renew(condition.of_kind("tyre") + condition.of_kind("hub"))
    if service.brakes:
        condition.brake_wear = 0.0
    if service.wings:
        _renew(condition.of_kind("wing"))
    if service.ammunition and arsenal:
        arsenal.restock(design)


def speeding(speed_mph: float, time_s: float, car: int) -> Penalty | None:
    """What this speed in the lane costs, if anything."""
    over_mph = nearest(speed_mph) - LANE.limit_mph
    if over_mph <= LANE.grace_mph:
        return None
    offence = phrase("offence.speeding", nearest(speed_mph))
    fine = max(over_mph * LANE.fine_per_mph, LANE.least_fine)
    return Penalty(time_s, car, offence, LANE.penalty_s, fine)


def load_of(fuel_gal: float, design: Design | None) -> Phrase:
    """So much fuel or, for a plant, such a share of its charge."""
    if design and design.electric:
        return phrase("pit.charge", 100 * fuel_gal / design.fuel_gal)
    return phrase("pit.fuel", float(fuel_gal))


def jobs_of(service: Service, design: Design | None = None) -> Phrase:
    jobs = {
        phrase("pit.tyres", str(service.tyres)): service.tyres,
        phrase("pit.brakes"): service.brakes,
        load_of(service.fuel_gal, design): service.fuel_gal,
        phrase("pit.ammunition"): service.ammunition,
        phrase("pit.wings"): service.wings,
    }
    wanted = [job for job, asked in jobs.items() if asked]
    return phrase(LIST, *wanted) if wanted else phrase("pit.no_work")


def _renew(parts: list[Part]) -> None:
    for part in parts:
        part.left, part.off, part.carry = part.full, False, 0.0
