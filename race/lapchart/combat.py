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


class Exchange(NamedTuple):
    chaser: int
    """The car that is on the other's tail."""
    inches: float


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
    swing: float = 0.0
    """The inches that the car behind can expect to win by hits, and the other to lose."""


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
        passes, exchanges = False, self._exchanges()
        for number, exchange in enumerate(exchanges):
            events += self._exchange(exchange, self._time_s + number * EXCHANGE_S)
            if _lost(events):
                break
        else:
            roll = self._roll_to_pass(self._modifiers(odds), len(exchanges) * EXCHANGE_S)
            events += [roll, *(self._touch(roll) if self._is_a_ram(roll) else ())]
            passes = roll.result == "passes"
        for car in fight.cars:
            runners[car].arsenal = rested(runners[car].arsenal)
            self._cars.changed(car)
        if lost := _lost(events):
            passes = fight.behind not in lost
        return fight.behind if passes else fight.ahead, events

    def _exchanges(self) -> list[Exchange]:
        return [Exchange(self._fight.behind, inches) for inches in FIGHTS.ranges]

    def _modifiers(self, odds: FightOdds) -> dict[str, int]:
        """Those of the roll to pass, once the shooting is over."""
        return odds.pass_modifiers

    def _is_a_ram(self, roll: PassRoll) -> bool:
        return roll.dice[0] == roll.dice[1]

    def _shots(self, car: int) -> list[ShotOdds]:
        exchanges = self._exchanges()
        plans = {at: list(self._plans(car, at, self._time_s)) for at in set(exchanges)}
        return [ShotOdds(plan.chance, plan.worth) for at in exchanges for plan in plans[at]]

    def _level(self, car: int) -> Level:
        """A person's crew picks its shots, and dodges, as a pro does."""
        return self._cars.setup.entrants[car].level or Level.PRO

    def _sighting(self, car: int, exchange: Exchange, time_s: float) -> Sighting | None:
        """The rival's body as the driver sees it, or None if no weapon can be used."""
        arc: Side = "front" if car == exchange.chaser else "back"
        if not (self._cars.setup.weapons and self._armed[car].covers(arc)):
            return None
        face: Side = "back" if arc == "front" else "front"
        theirs, range_m = self._armed[target := self._fight.rival_of(car)], exchange.inches * INCH_M
        lie = Bearing(arc, face, None, range_m, 0.0, MATCHED_MPH, MATCHED_MPH, False)
        where = spot(theirs.design, theirs.condition, lie, Aim.BODY)
        return Sighting(car, 0, target, lie, where, self._stance, time_s)

    def _plans(self, car: int, exchange: Exchange, time_s: float) -> Iterator[ShotPlan]:
        """Only a shot at point-blank range may be at a tyre."""
        if not (seen := self._sighting(car, exchange, time_s)):
            return
        armed, theirs, level = self._armed[car], self._armed[seen.target], self._level(car)
        for member, salvos in armed.duties().items():
            plan = best_plan(armed, salvos, at := seen._replace(member=member))
            if plan and exchange.inches < 1 and trigger.goes_for_tyres(level, plan):
                tyre = spot(theirs.design, theirs.condition, at.lie, Aim.TYRES)
                plan = best_plan(armed, salvos, at._replace(spot=tyre))
            if plan and plan.chance >= trigger.WORTH_A_SHOT[level]:
                yield plan

    def _exchange(self, exchange: Exchange, time_s: float) -> list[Event]:
        """Both cars aim before either is hit."""
        cars, events = self._cars, list[Event]()
        for plans in [list(self._plans(car, exchange, time_s)) for car in self._fight.cars]:
            events += self._fire(plans) if plans else ()
        for car in sorted(cars.ailing.intersection(self._fight.cars)):
            events += cars.smoulder(car, EXCHANGE_S, time_s)
        return events

    def _fire(self, plans: list[ShotPlan]) -> list[Event]:
        """One car's whole crew."""
        cars, events = self._cars, list[Event]()
        for plan in plans:
            armed = self._armed[plan.at.car]
            for shot, weapon in fire(armed, plan, cars.state.dice):
                events.append(shot)
                if shot.result == "hit" and shot.family != "targeting":
                    hit = shot, plan.at.spot, *damage_dice(armed, weapon)
                    events += cars.damage(shot.target, *shot_lands(cars.victim(shot.target), *hit))
        return events

    def _roll_to_pass(self, modifiers: dict[str, int], after_s: float) -> PassRoll:
        fight, needs, thrown = self._fight, FIGHTS.pass_needs, self._cars.state.dice.roll(2)
        result = "passes" if sum(thrown) + sum(modifiers.values()) >= needs else "held"
        time_s, rule = self._time_s + after_s, "to pass"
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
