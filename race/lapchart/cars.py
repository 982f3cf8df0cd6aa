"""The cars of a chart as they are now: their ratings, what a lap takes from them, their harm."""

from dataclasses import replace as replace_field
from functools import cache
from typing import NamedTuple

from msgspec.structs import astuple, replace

from ai.lapchart import RATING
from ai.strategy import Strategist
from maps.course import Course
from race.damage.crippled import is_crippled
from race.damage.events import DamageSource, account, put_out
from race.lapchart.circuit_pace import DrivenCar
from race.lapchart.clock import Clock
from race.lapchart.planning import LapCosts, lap_use, stepped, strategist
from race.lapchart.state import ChartState
from race.setup import Setup
from rules import pits
from rules.combat.arsenal import Armed, Arsenal
from rules.damage import turn
from rules.damage.blow import Victim
from rules.damage.effects import ability, impaired, present_skill
from rules.damage.fresh import design_of
from rules.damage.report import DamageReport
from rules.damage.spares import COSTS_S, REFUELLING_PENALTY_S, replace_with_spare
from rules.events import Event, Penalty, PitStop, Retirement, Spare, Wrecked
from rules.lapchart import sheet_figures
from rules.lapchart.tanks import charted
from rules.phrases import phrase
from rules.terrain import Tyres
from rules.units import nearest
from rules.wear import LapUse, braking_loss_mph, class_change, use

MENDED = ("tyre", "hub", "wing")
"""The kinds of part that a stop can mend."""


class CarRating(NamedTuple):
    base: int
    final: int


class ChartCars:
    def __init__(self, course: Course, setup: Setup, state: ChartState, clock: Clock) -> None:
        self.course, self.setup, self.state, self._clock = course, setup, state, clock
        self.costs = LapCosts(course, setup.laps, setup.rules.wear, state.measured, setup.tyre_x)
        cars = range(len(setup.entrants)) if setup.circuit_pace else ()
        self._driven = [DrivenCar(course, setup, car) for car in cars]
        self.built = [charted(entrant.car) for entrant in setup.entrants]
        self.designs = list(map(design_of, self.built))
        self._ratings: dict[int, CarRating] = {}
        self._by_wear: list[dict[tuple[Tyres, int, int, int], CarRating]] = [
            {} for _ in self.designs
        ]
        self._uses: dict[tuple[int, Tyres, float], LapUse] = {}
        self._strategists: dict[int, Strategist] = {}
        self._loads: dict[int, float] = {}
        self.ailing = {car for car, r in enumerate(state.runners) if turn.smoulders(r.condition)}
        """The cars with a fire, a leak or an engine that may stop."""

    def victim(self, car: int) -> Victim:
        state, setup = self.state, self.setup
        return Victim(self.built[car], state.runners[car].condition, state.dice, setup.rules)

    def armed(self, car: int) -> Armed:
        runner, skills = self.state.runners[car], self.setup.entrants[car].skills
        return Armed(self.designs[car], runner.condition, runner.arsenal, self.setup.rules, skills)

    def rating(self, car: int) -> CarRating:
        """The rating with its damage, wear and driver's wounds. Fuel makes no difference."""
        if (rating := self._ratings.get(car)) is None:
            now, known = self.state.runners[car].condition, self._by_wear[car]
            steps = _steps(now.compound, int(now.front_wear), int(now.back_wear))
            key = now.compound, steps, braking_loss_mph(now.brake_wear), now.suspension_loss
            rating = self._ratings[car] = known[key] = known.get(key) or self._rate(car)
        return rating

    def wear(self, car: int, lap: LapUse) -> None:
        use(self.state.runners[car].condition, self.designs[car], lap)
        self._ratings.pop(car, None)

    def lap_use(self, car: int, tyres: Tyres, wetness: float) -> LapUse:
        """What a lap uses, at the race's rate of wear."""
        key = car, tyres, wetness
        if key not in self._uses:
            self._uses[key] = (
                self._driven[car].lap_use(tyres, wetness)
                if self._driven
                else lap_use(self.costs, self.built[car], tyres, wetness)
            )
        return self._uses[key]

    def tyre_loss(self, car: int, wetness: float, share: float) -> int:
        """What so much of a lap loses for being on the wrong tyres."""
        tyres, clock = self.state.runners[car].condition.compound, self._clock
        if not self._driven:
            return sheet_figures.tyre_loss(tyres, wetness, clock.lap_inches * share)
        lost_s = self._driven[car].wrong_tyres_s(tyres, stepped(wetness))
        return nearest(share * lost_s / clock.inch_s)

    def off_pace(self, car: int, wetness: float) -> float:
        """What a lap loses besides, or gains, to take as long as it would if it were driven."""
        if not self._driven:
            return self._clock.off_pace(self.setup.entrants[car].car)
        wetness = stepped(wetness)
        lap_s = self._driven[car].lap_s(self.state.runners[car].condition, wetness)
        behind = self._clock.behind_par(lap_s, wetness, self.rating(car).final)
        return behind - self.tyre_loss(car, wetness, 1.0)

    def strategist(self, car: int) -> Strategist:
        if self._driven:
            return self._driven[car].strategist
        if car not in self._strategists:
            self._strategists[car] = strategist(self.costs, self.built[car])
        return self._strategists[car]

    def ammunition(self, car: int) -> float:
        """The share of a full load that is left, in the weapons that work."""
        if car not in self._loads:
            armed = self.armed(car)
            full = replace_field(armed, arsenal=Arsenal.loaded(armed.design)).shots()
            self._loads[car] = armed.shots() / full if full else 1.0
        return self._loads[car]

    def changed(self, car: int, *, by_wear_alone: bool = False) -> None:
        """Call it after a car is damaged or repaired, or has fired."""
        self._loads.pop(car, None)
        self._ratings.pop(car, None)
        if not by_wear_alone:
            self._by_wear[car].clear()
            if self._driven:
                self._driven[car].forget()
        if self._smoulders(car):
            self.ailing.add(car)

    def pit_stop(self, car: int, service: pits.Service, time_s: float) -> tuple[PitStop, int]:
        """The crew rolls and does the work. With the roll come the inches that it costs."""
        runner, skill = self.state.runners[car], self.setup.entrants[car].skills.pit_crew
        job = service, self.designs[car], runner.condition
        stop = pits.stop(*job, skill, self.state.dice, time_s, car, self.setup.rules.wear)
        mended = any(p.left < p.full for p in runner.condition.parts.values() if p.kind in MENDED)
        pits.serve(*job, runner.arsenal)
        self.changed(car, by_wear_alone=not mended)
        lost = self._clock.pit_loss(stop.seconds)
        runner.pit_stops += 1
        runner.notes.append(phrase("sheet.pit_stop", stop.seconds, lost, stop.result))
        return stop, lost

    def damage(self, car: int, report: DamageReport, source: DamageSource) -> list[Event]:
        """What follows from a report, which may be the end of the car's race."""
        events = account(car, report, source)
        scratch = all(str(step.id).startswith("armour") for step in report.steps if step.lost)
        if scratch and not (report.news or report.written_off or self._smoulders(car)):
            self._ratings.pop(car, None)
            return events
        self.changed(car)
        runner = self.state.runners[car]
        runner.notes += report.news
        if source.cause != "fire":
            runner.blame = source.cause, source.by
        return events + self._check(car, source.time_s)

    def smoulder(self, car: int, seconds: float, time_s: float) -> list[Event]:
        """Fires, leaks and engine trouble run their course for this long."""
        runner, victim = self.state.runners[car], self.victim(car)
        events, source = list[Event](), DamageSource(time_s, "fire", "top")
        for _ in range(round(seconds)):
            if runner.out or not self._smoulders(car) or not self.setup.rules.damage:
                self.ailing.discard(car)
                break
            events += self.damage(car, turn.end_turn(victim), source)
            self.changed(car)
            events += self._check(car, source.time_s)
        return events

    def retire(self, retirement: Retirement) -> list[Event]:
        runner = self.state.runners[retirement.car]
        if runner.out:
            return []
        if self.setup.spare_cars:
            self.state.replaced.append(wrecked := Wrecked(*astuple(retirement)))
            return [wrecked, *self.send_spare(wrecked, COSTS_S)]
        runner.out, runner.laps_when_out = retirement, max(self.state.lap - 1, 0)
        runner.notes.append(phrase("sheet.out", retirement.reason))
        return [retirement]

    def send_spare(self, wreck: Retirement, costs_s: float) -> list[Event]:
        """The spare takes over at once, and what the wait costs comes off the car's next lap."""
        car, runner, lost = (
            wreck.car,
            self.state.runners[wreck.car],
            nearest(costs_s / self._clock.inch_s),
        )
        events: list[Event] = [Spare(wreck.time_s, car)]
        if replace_with_spare(self.built[car], runner.condition):
            runner.penalty_s += REFUELLING_PENALTY_S
            offence = phrase("offence.ran_dry")
            events.append(Penalty(wreck.time_s, car, offence, REFUELLING_PENALTY_S))
        runner.owed += lost
        runner.notes.append(phrase("sheet.spare", wreck.reason, lost))
        self.changed(car)
        return events

    def restock(self, car: int) -> None:
        if self.armed(car).restock():
            self.changed(car)
        self._loads.pop(car, None)

    def _check(self, car: int, time_s: float) -> list[Event]:
        """Retire the car if its condition has ended its race."""
        runner = self.state.runners[car]
        why = ability(runner.condition, self.setup.rules).out
        if self.setup.spare_cars and not why:
            laps_left = self.setup.laps - self.state.lap
            crippled = is_crippled(self.course, self.built[car], runner.condition, laps_left)
            why = phrase("out.crippled") if crippled else None
        return self.retire(put_out(time_s, car, runner.condition, why, runner.blame)) if why else []

    def _smoulders(self, car: int) -> bool:
        return turn.smoulders(self.state.runners[car].condition)

    def _rate(self, car: int) -> CarRating:
        entrant, now = self.setup.entrants[car], self.state.runners[car].condition
        spec = impaired(self.built[car], replace(now, fuel_gal=self.designs[car].fuel_gal))
        base, skill = sheet_figures.base_rating_of(spec), entrant.skills.driver
        skill = skill if now.driver is None else present_skill(now, now.driver, skill)
        final = sheet_figures.final_rating(base, skill) + sheet_figures.handling_penalty(
            entrant.car, spec
        )
        if entrant.level and self.setup.rules.lapchart_levels:
            final += RATING[entrant.level]
        return CarRating(base, max(final, 0))


@cache
def _steps(compound: Tyres, front_wear: int, back_wear: int) -> int:
    """The class that wear has changed, which it does only at whole percentages."""
    return class_change(compound, max(front_wear, back_wear), min(front_wear, back_wear))
