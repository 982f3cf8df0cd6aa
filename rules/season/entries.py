"""Who and what may be entered for a round, and the field that results."""

from collections import Counter
from typing import NamedTuple

from rules.cars.design import Design
from rules.phrases import phrase
from rules.season.figures import FIGURES, dollars
from rules.season.move_effects import MoveEffect, Refused, forbid, member, need, own_car
from rules.season.moves import Enter, Entry, SitOut
from rules.season.state import Career, Staff, Team, TeamCar
from rules.season.workshop import gear_charge
from rules.skills import Skills

RACE_CARS = 2
LEAST_GUNNERY = FIGURES.staff.least["gunner"].gunnery


class Starter(NamedTuple):
    number: int
    """The number on the car."""
    team: Team
    car: TeamCar
    driver: Staff
    gunner: Staff | None
    pit_crew: Staff
    spare: TeamCar | None
    """The team's spare, if this crew can fill its seats. Only one of the two may take it."""

    @property
    def skills(self) -> Skills:
        talent = self.driver.talent
        gunner = self.gunner.talent.gunnery if self.gunner else LEAST_GUNNERY
        return Skills(talent.driving, talent.gunnery, gunner, self.pit_crew.talent.pit)


def starters(career: Career) -> list[Starter]:
    """The cars entered so far for the next round, team by team."""
    field = []
    for place, team in enumerate(career.active):
        crew, spare = career.pit_crew(team.id), team.car(team.spare)
        for seat, entry in enumerate(team.entries, 1):
            assert crew
            car, driver = own_car(team, entry.car), career.staff[entry.driver]
            gunner = None if entry.gunner is None else career.staff[entry.gunner]
            usable = spare if spare and (gunner or not spare.two_seater) else None
            field.append(Starter(RACE_CARS * place + seat, team, car, driver, gunner, crew, usable))
    return field


def car_fault(career: Career, car: TeamCar) -> str | None:
    """Why it cannot be in the next round."""
    if car.barred:
        return f"{car.name} came from another team, and can never race"
    if car.ready_week > career.race_week:
        return f"{car.name} is in the works until week {car.ready_week}"
    return None


def person_fault(career: Career, person: Staff) -> str | None:
    """Why they cannot be in a car in the next round."""
    if person.role == "pit crew":
        return "A pit crew stays in the pits"
    if person.fit_week > career.race_week:
        return f"{person.name} cannot race until week {person.fit_week}"
    return None


def fit_crew(career: Career, team: Team) -> list[Staff]:
    return [person for person in career.squad(team.id) if not person_fault(career, person)]


def check_entry(career: Career, team: Team, entries: tuple[Entry, ...], spare: int | None) -> None:
    _need_clear_books(career, team)
    need(career.pit_crew(team.id), "A team needs a pit crew")
    if career.winter:
        full = len(entries) == RACE_CARS and spare is not None
        need(full, "The first race needs three cars, two to race and a spare, and two crews")
        drivers = sum(person.role == "driver" for person in career.squad(team.id))
        need(drivers >= RACE_CARS, "The first race needs two drivers")
    need(1 <= len(entries) <= RACE_CARS, "A team enters one car or two")
    cars = [entry.car for entry in entries] + ([] if spare is None else [spare])
    need(len(set(cars)) == len(cars), "A car can be entered only once")
    for car in cars:
        forbid(car_fault(career, own_car(team, car)))
    _check_crews(career, team, entries)


def _check_crews(career: Career, team: Team, entries: tuple[Entry, ...]) -> None:
    seated = [
        each for entry in entries for each in (entry.driver, entry.gunner) if each is not None
    ]
    need(len(set(seated)) == len(seated), "Nobody can be in two seats")
    for person in seated:
        forbid(person_fault(career, member(career, team, person)))
    idle = [p for p in fit_crew(career, team) if p.role == "driver" and p.id not in seated]
    for entry in entries:
        car = own_car(team, entry.car)
        if career.staff[entry.driver].role == "gunner" and idle:
            raise Refused(f"A gunner drives only in a shortage, and {idle[0].name} is free")
        if entry.gunner is None:
            need(not car.two_seater, f"{car.name} needs a gunner")
        else:
            need(car.two_seater, f"{car.name} has no seat for a gunner")
            skilled = career.staff[entry.gunner].talent.gunnery >= LEAST_GUNNERY
            need(skilled, f"The gunner's seat needs Gunner +{LEAST_GUNNERY}")


def _fine_unpaid(team: Team) -> str:
    return f"Sell something to pay the fine: {dollars(team.owed)} is owed"


def _need_clear_books(career: Career, team: Team) -> None:
    need(not team.owed, _fine_unpaid(team))
    for person in career.employed(team.id):
        need(not person.unpaid, f"Pay or release {person.name} first")


def _kits(designs: list[Design]) -> Counter[str]:
    return Counter(seat.kit for design in designs for seat in design.crew)


def enter(career: Career, team: Team, move: Enter) -> MoveEffect:
    check_entry(career, team, move.entries, move.spare)
    cars = [own_car(team, entry.car) for entry in move.entries]
    lacking = _kits([car.design for car in cars]) - Counter(team.gear)

    def carry_out() -> None:
        team.gear = dict(Counter(team.gear) + lacking)
        team.entries, team.spare, team.ready = move.entries, move.spare, True

    drivers = " and ".join(career.staff[entry.driver].name for entry in move.entries)
    charges = [gear_charge(kit) for kit in lacking.elements()]
    return MoveEffect(f"Round {career.round + 1} for {drivers}", carry_out, charges)


def why_finished(career: Career, team: Team) -> str | None:
    """What it must mend before it may even sit a round out."""
    if team.owed:
        return _fine_unpaid(team)
    if all(car.barred for car in team.cars):
        return "A team with no car must order one, or retire"
    if not career.pit_crew(team.id):
        return "A team with no pit crew must hire one, or retire"
    nobody = all(person.role == "pit crew" for person in career.employed(team.id))
    if nobody and team.money < min(FIGURES.staff.price[role] for role in FIGURES.market):
        return "A team with nobody to drive must raise the money for someone, or retire"
    return None


def sit_out(career: Career, team: Team, move: SitOut) -> MoveEffect:
    need(not career.winter, "Every team must enter the first race, or retire")
    forbid(why_finished(career, team))

    text = phrase("career.misses", team.name, career.round + 1)

    def carry_out() -> None:
        team.ready = True
        career.tell("team", team.id, text)

    return MoveEffect(str(text), carry_out)
