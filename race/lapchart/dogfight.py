"""A simulated fight under `lapchart_dogfights`: the lead changes hands, and hits win ground."""

import math

from msgspec.structs import replace

from ai import trigger
from race.lapchart.combat import Combat, Exchange, FightOdds, ShotOdds
from rules.cars.ratings import mean_damage
from rules.combat import dodging, to_hit
from rules.combat.figures import SWERVE, TO_HIT
from rules.combat.firing import ShotPlan, Sighting
from rules.events import Dodge, Event, Shot
from rules.lapchart import fights
from rules.lapchart.events import PassRoll
from rules.lapchart.fights import DOGFIGHTS
from rules.phrases import phrase
from rules.units import nearest

LINED_UP = dodging.modifiers(1.0, 0.0, 0.0)


class Dogfight(Combat):
    """A hit is an exchange in which any of a car's weapons strikes."""

    _hits_lead = 0
    """How many more the car that began behind has landed than it has taken."""

    def odds(self) -> FightOdds:
        (ahead, behind), cars = self._fight.cars, self._cars
        shots = {car: self._shots(car) for car in self._fight.cars}
        lead = cars.rating(behind).final - cars.rating(ahead).final
        paces = (cars.state.runners[car].pace for car in (behind, ahead))
        modifiers = fights.dogfight_modifiers(lead, *paces)
        own, theirs = ([shot.chance for shot in shots[car]] for car in (behind, ahead))
        passes = sum(
            chance * fights.pass_chance(fights.with_hits(modifiers, hits))
            for hits, chance in fights.hits_leads(own, theirs).items()
        )
        return FightOdds(passes, modifiers, shots, (sum(own) - sum(theirs)) * DOGFIGHTS.hit_inches)

    def play(self, odds: FightOdds) -> tuple[int, list[Event]]:
        self._hits_lead = 0
        winner, events = super().play(odds)
        for car, lead in zip(self._fight.cars, (-self._hits_lead, self._hits_lead), strict=True):
            if inches := lead * DOGFIGHTS.hit_inches:
                runner = self._cars.state.runners[car]
                runner.inches += inches
                runner.notes.append(phrase("sheet.hits", inches))
        return winner, events

    def _exchanges(self) -> list[Exchange]:
        chasers = reversed(self._fight.cars)
        return [Exchange(car, inches) for car in chasers for inches in DOGFIGHTS.ranges]

    def _modifiers(self, odds: FightOdds) -> dict[str, int]:
        return fights.with_hits(odds.pass_modifiers, self._hits_lead)

    def _is_a_ram(self, roll: PassRoll) -> bool:
        return super()._is_a_ram(roll) and roll.result == "held"

    def _sighting(self, car: int, exchange: Exchange, time_s: float) -> Sighting | None:
        """Only a weapon that can be lined up is fired."""
        seen = super()._sighting(car, exchange, time_s)
        if not seen or not dodging.can_line_up(seen.lie, self._armed[car].mounts):
            return None
        return seen._replace(modifiers=LINED_UP)

    def _shots(self, car: int) -> list[ShotOdds]:
        """There is one for each exchange in which it fires."""
        dodged, shots = self._dodges_up_to(self._fight.rival_of(car)) / 6, []
        for exchange in self._exchanges():
            if plans := list(self._plans(car, exchange, self._time_s)):
                both = zip(
                    self._volley(plans, 0), self._volley(plans, SWERVE.modifier), strict=True
                )
                shots.append(
                    ShotOdds(*(held + (swerved - held) * dodged for held, swerved in both))
                )
        return shots

    def _volley(self, plans: list[ShotPlan], swerve: int) -> ShotOdds:
        armed, all_miss, damage = self._armed[plans[0].at.car], 1.0, 0.0
        for aimed, modifiers, guides in (each for plan in plans for each in plan.attempts):
            chance = to_hit.odds(armed.types[aimed].to_hit, sum(modifiers.values()) + swerve)
            follows = to_hit.odds(TO_HIT.guided_needs, 0) if guides else 1.0
            weapons = [armed.design.weapons[n] for n in guides or (aimed,)]
            all_miss *= 1 - chance * (1 - (1 - follows) ** len(weapons))
            damage += chance * follows * math.fsum(map(mean_damage, weapons))
        return ShotOdds(1 - all_miss, damage)

    def _dodges_up_to(self, car: int) -> int:
        return nearest(trigger.DODGES[self._level(car)])

    def _fire(self, plans: list[ShotPlan]) -> list[Event]:
        at = plans[0].at
        swerves = trigger.dodges(self._level(at.target), self._cars.state.dice)
        events = super()._fire(list(map(_swerved, plans)) if swerves else plans)
        if any(
            isinstance(e, Shot) and e.result == "hit" and e.family != "targeting" for e in events
        ):
            self._hits_lead += 1 if at.car == self._fight.behind else -1
        elif swerves:
            events.append(Dodge(at.time_s, at.target, at.car))
        return events


def _swerved(plan: ShotPlan) -> ShotPlan:
    swerve = {dodging.SWERVED: SWERVE.modifier}
    return replace(
        plan, attempts=[a._replace(modifiers=a.modifiers | swerve) for a in plan.attempts]
    )
