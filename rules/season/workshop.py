"""Building, modifying and selling cars, and the crews' gear."""

from collections import Counter

from rules.cars.car import build
from rules.cars.design import Design
from rules.cars.parts import PARTS
from rules.dice import WAYS
from rules.phrases import phrase, verbatim
from rules.season.figures import FIGURES, LIMITS, WeeksByRoll, percent, resale, weeks
from rules.season.modifying import bill, design_fault, forbidden, same_parts
from rules.season.move_effects import Charge, MoveEffect, Refused, forbid, need, own_car
from rules.season.moves import Build, BuyGear, Modify, SellCar
from rules.season.names import designation
from rules.season.state import Career, Team, TeamCar
from rules.tables import at_least

WORKSHOP = FIGURES.workshop


def car_value(career: Career, design: Design) -> int:
    return build(design, rules=career.options.rules).sheet.cost


def build_car(career: Career, team: Team, move: Build) -> MoveEffect:
    forbid(design_fault(move.design, career.options.rules))
    need_garage_room(team)
    cost, name = car_value(career, move.design), designation(team, career.year)
    charges = [Charge("car", cost, phrase("ledger.car", name, move.design.name))]
    charges += _hurry(career, cost, move.hurry, name)

    def carry_out() -> None:
        _tell_of_copy(career, team, move.design)
        car = TeamCar(career.next_serial(), name, move.design, refundable=career.winter)
        team.cars.append(car)
        team.cars_built += 1
        _start_work(career, team, car, WORKSHOP.build_weeks, move.hurry, cost, "career.builds")

    odds = _odds(career, WORKSHOP.build_weeks, move.hurry)
    return MoveEffect(f"A new {move.design.name}", carry_out, charges, weeks=odds)


def need_garage_room(team: Team) -> None:
    need(len(team.cars) < LIMITS.cars, f"{team.name} has room for only {LIMITS.cars} cars")


def modify_car(career: Career, team: Team, move: Modify) -> MoveEffect:
    car = own_car(team, move.car)
    need(not car.barred, f"{car.name} came from another team, and can never race")
    need(car.ready_week <= career.week, f"{car.name} is in the works until week {car.ready_week}")
    forbid(design_fault(move.design, career.options.rules))
    forbid(forbidden(car.design, move.design))
    parts = bill(car.design, move.design)
    cost = sum(amount for _, amount in parts)
    charges = [
        Charge("modification", n, phrase("ledger.work", car.name, item)) for item, n in parts
    ]
    charges += _hurry(career, cost, move.hurry, car.name)

    def carry_out() -> None:
        _tell_of_copy(career, team, move.design)
        car.design, car.refundable = move.design, False
        _start_work(career, team, car, WORKSHOP.modify_weeks, move.hurry, cost, "career.modifies")

    odds = _odds(career, WORKSHOP.modify_weeks, move.hurry)
    return MoveEffect(f"Changes to {car.name}", carry_out, charges, weeks=odds)


def _tell_of_copy(career: Career, team: Team, design: Design) -> None:
    """It is news when a team first takes up a design that only rivals have."""
    if career.winter and not career.history:
        return
    owners = [
        each
        for each in career.active
        if any(same_parts(car.design, design) and not car.refundable for car in each.cars)
    ]
    if owners and not any(same_parts(car.design, design) for car in team.cars):
        source = max(owners, key=lambda each: each.record.points)
        career.tell("team", team.id, phrase("career.copies", team.name, source.name))


def _hurry(career: Career, cost: int, hurry: int, name: str) -> list[Charge]:
    need(0 <= hurry <= WORKSHOP.most_hurry, f"Money adds from 0 to {WORKSHOP.most_hurry} to a roll")
    if not hurry:
        return []
    need(not career.winter, "In winter all work is done in time, with no hurry")
    amount = percent(cost, hurry * WORKSHOP.hurry_pct)
    return [Charge("hurry", amount, phrase("ledger.hurry", name, hurry))]


def _odds(career: Career, table: WeeksByRoll, hurry: int) -> list[tuple[int, float]]:
    if career.winter:
        return [(0, 1.0)]
    ways: Counter[int] = Counter()
    for roll, count in WAYS.items():
        ways[at_least(table, roll + hurry)] += count
    return [(time, count / ways.total()) for time, count in sorted(ways.items())]


def _start_work(
    career: Career, team: Team, car: TeamCar, table: WeeksByRoll, hurry: int, cost: int, code: str
) -> None:
    text = phrase(code, team.name, car.name, cost)
    if not career.winter:
        roll = sum(career.dice.roll(2))
        time = at_least(table, roll + hurry)
        car.ready_week = career.week + time
        code = "career.hurried_work" if hurry else "career.work"
        text = phrase(code, text, roll, hurry, weeks(time))
    career.tell("car", team.id, text)


def sell_car(career: Career, team: Team, move: SellCar) -> MoveEffect:
    car = own_car(team, move.car)
    value = car_value(career, car.design)
    price = value if car.refundable else resale(value)
    code = "career.cancels_car" if car.refundable else "career.sells_car"
    text = phrase(code, team.name, car.name)

    def carry_out() -> None:
        team.cars.remove(car)
        career.tell("car", team.id, text)

    return MoveEffect(str(text), carry_out, [Charge("sale", -price, verbatim(car.name))])


def gear_charge(kit: str) -> Charge:
    return Charge("gear", round(PARTS.kits[kit].cost), phrase("ledger.gear", kit.replace("-", " ")))


def buy_gear(career: Career, team: Team, move: BuyGear) -> MoveEffect:
    kit = PARTS.kits.get(move.kit)
    if kit is None or not kit.suit:
        raise Refused("Gear is body armour and a fireproof suit")
    sets = team.gear.get(move.kit, 0)
    need(sets < LIMITS.staff, f"{team.name} has a set for everyone")

    def carry_out() -> None:
        team.gear[move.kit] = sets + 1

    return MoveEffect(f"A fireproof suit and {kit.armour}", carry_out, [gear_charge(move.kit)])
