"""The cars of a chart as they are now: their ratings, what a lap takes from them, their harm."""

from dataclasses import replace as replace_field
from typing import NamedTuple

from msgspec.structs import replace

from ai.lapchart import RATING
from ai.strategy import Strategist
from maps.course import Course
from race.accounts import Source, account
from race.lapchart.planning import Terms, lap_use, strategist
from race.lapchart.state import ChartState
from race.setup import Setup
from rules import pits
from rules.combat.arsenal import Armed, Arsenal
from rules.damage import turn
from rules.damage.blow import Victim
from rules.damage.effects import ability, impaired
from rules.damage.fresh import design_of
from rules.damage.report import Report
from rules.events import Event, PitStop, Retirement
from rules.lapchart import sums
from rules.terrain import Tyres
from rules.wear import LapUse, braking_loss_mph, class_change


class Rating(NamedTuple):
    base: int
    final: int


class Cars:
    def __init__(self, course: Course, setup: Setup, state: ChartState) -> None:
        self.course, self.setup, self.state = course, setup, state
        self.terms = Terms(course, setup.laps, setup.rules.wear, state.measured)
        self.designs = [design_of(entrant.car) for entrant in setup.entrants]
        self._ratings: list[dict[tuple[Tyres, int, int], Rating]] = [{} for _ in self.designs]
        self._uses: dict[tuple[int, Tyres, float], LapUse] = {}
        self._strategists: dict[int, Strategist] = {}
        self._loads: dict[int, float] = {}
        self.ailing = {car for car, r in enumerate(state.runners) if turn.smoulders(r.condition)}
        """Those with a fire, a leak or an engine that may stop."""

    def victim(self, car: int) -> Victim:
        state, setup = self.state, self.setup
        return Victim(
            setup.entrants[car].car, state.runners[car].condition, state.dice, setup.rules
        )

    def armed(self, car: int) -> Armed:
        runner, skills = self.state.runners[car], self.setup.entrants[car].skills
        return Armed(self.designs[car], runner.condition, runner.arsenal, self.setup.rules, skills)

    def rating(self, car: int) -> Rating:
        """With its damage, tyres and brakes, and its driver's wounds. Fuel makes no difference."""
        now, known = self.state.runners[car].condition, self._ratings[car]
        change = class_change(now.compound, now.tyre_wear, now.least_tyre_wear)
        key = now.compound, change, braking_loss_mph(now.brake_wear)
        if key not in known:
            entrant = self.setup.entrants[car]
            spec = impaired(entrant.car, replace(now, fuel_gal=self.designs[car].tank.gallons))
            skill = ability(now, self.setup.rules, entrant.skills.driver).driver_skill
            base = sums.base_rating_of(spec)
            final = sums.final_rating(base, skill) + sums.handling_penalty(entrant.car, spec)
            known[key] = Rating(
                base, max(final + (RATING[entrant.level] if entrant.level else 0), 0)
            )
        return known[key]

    def lap_use(self, car: int, tyres: Tyres, wetness: float) -> LapUse:
        """At the race's rate of wear."""
        key = car, tyres, wetness
        if key not in self._uses:
            self._uses[key] = lap_use(self.terms, self.setup.entrants[car].car, tyres, wetness)
        return self._uses[key]

    def strategist(self, car: int) -> Strategist:
        if car not in self._strategists:
            self._strategists[car] = strategist(self.terms, self.setup.entrants[car].car)
        return self._strategists[car]

    def ammunition(self, car: int) -> float:
        """The share of a full load that is left, in the weapons that work."""
        if car not in self._loads:
            armed = self.armed(car)
            full = replace_field(armed, arsenal=Arsenal.loaded(armed.design)).shots()
            self._loads[car] = armed.shots() / full if full else 1.0
        return self._loads[car]

    def changed(self, car: int) -> None:
        """Call it after a car is damaged or repaired, or has fired."""
        self._loads.pop(car, None)
        self._ratings[car].clear()
        if turn.smoulders(self.state.runners[car].condition):
            self.ailing.add(car)

    def pit_stop(self, car: int, service: pits.Service, time_s: float) -> tuple[PitStop, int]:
        """The crew rolls and does the work. With the roll come the inches that it costs."""
        runner, skill = self.state.runners[car], self.setup.entrants[car].skills.pit_crew
        job = service, self.designs[car], runner.condition
        stop = pits.stop(*job, skill, self.state.dice, time_s, car, self.setup.rules.wear)
        pits.serve(*job, runner.arsenal)
        self.changed(car)
        lost = sums.pit_loss(stop.seconds)
        runner.pit_stops += 1
        runner.notes.append(f"pit stop of {stop.seconds:.1f} s -{lost} ({stop.result})")
        return stop, lost

    def harm(self, car: int, report: Report, source: Source) -> list[Event]:
        """What follows from a report, which may be the end of the car's race."""
        if report.news or report.rolls or any(step.lost for step in report.steps):
            self.changed(car)
        self.state.runners[car].notes += report.news
        return account(car, report, source) + self.check(car, source)

    def smoulder(self, car: int, seconds: float, time_s: float) -> list[Event]:
        """Fires, leaks and engine trouble run their course for this long."""
        runner, victim = self.state.runners[car], self.victim(car)
        events: list[Event] = []
        for _ in range(round(seconds)):
            if runner.out or not turn.smoulders(runner.condition) or not self.setup.rules.damage:
                self.ailing.discard(car)
                break
            events += self.harm(car, turn.end_turn(victim), Source(time_s, "fire", "top"))
            self._ratings[car].clear()
        return events

    def check(self, car: int, source: Source) -> list[Event]:
        """Retire the car if its condition has ended its race."""
        condition = self.state.runners[car].condition
        if not (why := ability(condition, self.setup.rules).out):
            return []
        reason, blame = why[0].upper() + why[1:], (source.cause, source.by)
        if condition.written_off:
            return self.retire(Retirement(source.time_s, car, "destroyed", reason, *blame))
        return self.retire(Retirement(source.time_s, car, "retired", reason, *blame))

    def retire(self, retirement: Retirement) -> list[Event]:
        runner = self.state.runners[retirement.car]
        if runner.out:
            return []
        runner.out, runner.laps_when_out = retirement, max(self.state.lap - 1, 0)
        runner.notes.append(out_note(retirement))
        return [retirement]


def out_note(retirement: Retirement) -> str:
    return f"out: {retirement.reason[0].lower()}{retirement.reason[1:]}"
