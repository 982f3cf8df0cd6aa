"""A fight that nobody drives: a few exchanges of fire as the gap closes, then a roll to pass."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ai import trigger
from ai.levels import Level
from race.damage.events import DamageSource, shot_lands
from race.lapchart.cars import ChartCars
from race.lapchart.state import Fight
from rules.combat.aim import Aim
from rules.combat.arcs import Bearing
from rules.combat.arsenal import Arsenal, Gun
from rules.combat.firing import ShotPlan, Sighting, Stance, best_plan, damage_dice, fire
from rules.combat.to_hit import spot
from rules.damage import rams
from rules.events import Contact, Event, Retirement, Side
from rules.lapchart.events import PassRoll
from rules.lapchart.fights import FIGHTS, pass_chance, pass_modifiers
from rules.units import INCH_M
from rules.weather import Rain

EXCHANGE_S = 3.0
"""The time from one exchange to the next: too long for sustained fire."""
MATCHED_MPH = 150.0


class ShotOdds(NamedTuple):
    chance: float
    damage: float
    """The damage to expect, misses included."""


class FightOdds(NamedTuple):
    """A fight's odds, which hold until a car loses a weapon, its ammunition or its race."""

    pass_chance: float
    """The chance that the car behind wins."""
    pass_modifiers: dict[str, int]
    shots: dict[int, list[ShotOdds]]
    """The shots that each car's crew will take."""


class Combat:
    def __init__(self, cars: ChartCars, fight: Fight, rain: Rain, time_s: float) -> None:
        self._cars, self._fight, self._time_s = cars, fight, time_s
        self._stance = Stance(rain=rain, time=cars.setup.time)
        self._armed = {car: cars.armed(car) for car in fight.cars}

    def odds(self) -> FightOdds:
        ahead, behind = self._fight.cars
        shots = {car: self._shots(car) for car in self._fight.cars}
        damage = {car: round(sum(shot.damage for shot in shots[car])) for car in shots}
        lead = self._cars.rating(behind).final - self._cars.rating(ahead).final
        modifiers = pass_modifiers(lead, damage[behind] - damage[ahead])
        return FightOdds(pass_chance(modifiers), modifiers, shots)

    def play(self, odds: FightOdds) -> tuple[int, list[Event]]:
        """The winner, and what happened. A car that is put out loses."""
        fight, runners = self._fight, self._cars.state.runners
        events: list[Event] = []
        passes = False
        for exchange, inches in enumerate(FIGHTS.ranges):
            events += self._exchange(inches, self._time_s + exchange * EXCHANGE_S)
            if _lost(events):
                break
        else:
            roll = self._roll_to_pass(odds.pass_modifiers)
            events += [roll, *(self._touch(roll) if roll.dice[0] == roll.dice[1] else ())]
            passes = roll.result == "passes"
        for car in fight.cars:
            runners[car].arsenal = rested(runners[car].arsenal)
            self._cars.changed(car)
        if lost := _lost(events):
            passes = fight.behind not in lost
        return fight.behind if passes else fight.ahead, events

    def _shots(self, car: int) -> list[ShotOdds]:
        plans = {at: list(self._plans(car, at, self._time_s)) for at in set(FIGHTS.ranges)}
        return [ShotOdds(plan.chance, plan.worth) for at in FIGHTS.ranges for plan in plans[at]]

    def _plans(self, car: int, inches: float, time_s: float) -> Iterator[ShotPlan]:
        """A person's crew picks its shots as a pro does. Only the last may be at a tyre."""
        if not self._cars.setup.weapons:
            return
        armed, target = self._armed[car], self._fight.rival_of(car)
        level, theirs = self._cars.setup.entrants[car].level or Level.PRO, self._armed[target]
        arc: Side = "front" if car == self._fight.behind else "back"
        if not armed.covers(arc):
            return
        face: Side = "back" if arc == "front" else "front"
        lie = Bearing(arc, face, None, inches * INCH_M, 0.0, MATCHED_MPH, MATCHED_MPH, False)
        where = spot(theirs.design, theirs.condition, lie, Aim.BODY)
        for member, salvos in armed.duties().items():
            at = Sighting(car, member, target, lie, where, self._stance, time_s)
            plan = best_plan(armed, salvos, at)
            if plan and inches == FIGHTS.ranges[-1] and trigger.goes_for_tyres(level, plan):
                tyre = spot(theirs.design, theirs.condition, lie, Aim.TYRES)
                plan = best_plan(armed, salvos, at._replace(spot=tyre))
            if plan and plan.chance >= trigger.WORTH_A_SHOT[level]:
                yield plan

    def _exchange(self, inches: float, time_s: float) -> list[Event]:
        """Both cars aim before either is hit."""
        cars, events = self._cars, list[Event]()
        for plan in [p for car in self._fight.cars for p in self._plans(car, inches, time_s)]:
            armed = self._armed[plan.at.car]
            for shot, weapon in fire(armed, plan, cars.state.dice):
                events.append(shot)
                if shot.result == "hit" and shot.family != "targeting":
                    hit = shot, plan.at.spot, *damage_dice(armed, weapon)
                    events += cars.damage(shot.target, *shot_lands(cars.victim(shot.target), *hit))
        for car in sorted(cars.ailing.intersection(self._fight.cars)):
            events += cars.smoulder(car, EXCHANGE_S, time_s)
        return events

    def _roll_to_pass(self, modifiers: dict[str, int]) -> PassRoll:
        fight, needs, thrown = self._fight, FIGHTS.pass_needs, self._cars.state.dice.roll(2)
        result = "passes" if sum(thrown) + sum(modifiers.values()) >= needs else "held"
        time_s, rule = self._time_s + len(FIGHTS.ranges) * EXCHANGE_S, "to pass"
        return PassRoll(time_s, fight.behind, rule, thrown, modifiers, result, fight.ahead, needs)

    def _touch(self, roll: PassRoll) -> list[Event]:
        """The roll to pass was a double. Nose to tail, where the fight's sector ends."""
        cars, (ahead, behind), course = self._cars, self._fight.cars, self._cars.course
        closing_mph = sum(roll.dice) * FIGHTS.ram_mph_per_pip
        its_lb, own_lb = (cars.setup.entrants[car].car.weight_lb for car in (ahead, behind))
        end_m = course.gates.station_m[course.gates.sectors[self._fight.sector]]
        at = complex(course.road.points[course.road.index(np.array([end_m]))[0]])
        own = roll.time_s, behind
        events: list[Event] = [
            Contact(*own, "front", own_lb, closing_mph, at.real, at.imag, ahead, "back", its_lb)
        ]
        rolled = rams.roll_ram(cars.state.dice, closing_mph)
        sides: dict[int, Side] = {behind: "front", ahead: "back"}
        plate = rams.leads_with_ramplate(cars.victim(behind), "front")
        for car, other_lb, plated in ((behind, its_lb, False), (ahead, own_lb, plate)):
            report = rams.collide(
                cars.victim(car), sides[car], rolled, other_lb, by_ramplate=plated
            )
            source = DamageSource(roll.time_s, "collision", sides[car], self._fight.rival_of(car))
            events += cars.damage(car, report, source)
        return events


def _lost(events: list[Event]) -> set[int]:
    return {event.car for event in events if isinstance(event, Retirement)}


def rested(arsenal: Arsenal) -> Arsenal:
    """The arsenal with all that it has left as it is, and no memory of when it fired."""
    guns = [Gun(gun.shots, wanted=gun.wanted, out_of_turn=gun.out_of_turn) for gun in arsenal.guns]
    return replace(arsenal, guns=guns, acted_s=[-np.inf] * len(arsenal.acted_s))
