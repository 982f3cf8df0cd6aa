"""One lap of the chart for every car: pace, the control table, wear and stops."""

import math
from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from ai import lapchart as ai
from ai.levels import Level
from ai.strategy import CarOutlook
from race.damage.events import DamageSource
from race.lapchart.cars import ChartCars
from race.lapchart.clock import Clock
from race.lapchart.planning import has_pits, stepped
from rules import pits
from rules.damage import upsets
from rules.damage.effects import ran_dry
from rules.dice import WAYS
from rules.events import Event, Retirement
from rules.lapchart import pace as control
from rules.lapchart.events import PaceRoll
from rules.lapchart.figures import FIGURES, Pace
from rules.phrases import phrase, verbatim
from rules.units import nearest
from rules.wear import LapUse
from rules.weather import Sky

NEUTRAL = FIGURES.safety_car
STAND_IN = Level.PRO
"""The level that chooses for a person who leaves it to the AI."""
LEAST_SHARE = 0.001
HEEDED_LAPS = 4
"""Crews plan for a change in the weather from this far off."""


class NextLap:
    """The lap that comes next, in the weather that it starts in."""

    def __init__(self, cars: ChartCars, clock: Clock, sky: Sky) -> None:
        self._cars, self._clock = cars, clock
        self._state = state = cars.state
        self._running = state.running()
        self.number = state.lap + 1
        self.start_s = state.runners[state.order[0]].time_s
        self.rain, self.wetness = sky.rain_at(self.start_s), sky.wetness_at(self.start_s)
        self.share = max(1 - state.driven, LEAST_SHARE)
        """The share of the lap that is left, which is below 1 if it was begun in real time."""
        self.neutral = state.safety_laps > 0
        self._step = stepped(self.wetness)
        self._balanced = cars.setup.rules.lapchart_balance
        self.tyres_count = cars.setup.rules.lapchart_tyres and cars.setup.rules.wear > 0
        """Pace wears the tyres, and their state changes the roll."""
        self._laps_left = cars.setup.laps - self.number
        self._finishes: dict[int, list[int]] = {}
        self._can_stop = self._laps_left > 0 and has_pits(cars.course)
        self._lap_s = clock.par_s(self.wetness) * self.share
        self._lap_s *= NEUTRAL.lap_time if self.neutral else 1
        self._forecast = forecast = sky.forecast(self.start_s + self._lap_s)
        change = forecast.next_change
        if change and change.from_s > HEEDED_LAPS * self._lap_s / self.share:
            self._forecast = replace(forecast, spells=forecast.spells[:1])

    def rating(self, car: int) -> int:
        final = self._cars.rating(car).final
        return final if self.share == 1 else nearest(final * self.share)

    def odds(self, car: int) -> Mapping[Pace, control.PaceOdds]:
        """Behind the Safety Car nobody gains or rolls."""
        if self.neutral:
            return dict.fromkeys(Pace, control.certain(0))
        rating, tyres = self.rating(car), self.tyre_modifier(car)
        return control.odds_by_pace(rating, self.rain, balanced=self._balanced, tyres=tyres)

    def tyre_modifier(self, car: int) -> int:
        wear = self._state.runners[car].condition.tyre_wear
        return control.tyre_modifier(wear) if self.tyres_count else 0

    def use_at(self, car: int, pace: Pace) -> LapUse:
        lap = self.lap_use(car)
        if self.neutral or not self.tyres_count:
            return lap
        return replace(lap, tyre_percent=lap.tyre_percent * FIGURES.paces[pace].tyres)

    def tyre_loss(self, car: int) -> int:
        return 0 if self.neutral else self._cars.tyre_loss(car, self.wetness, self.share)

    def off_pace(self, car: int) -> int:
        return 0 if self.neutral else nearest(self._cars.off_pace(car, self.wetness) * self.share)

    def lap_use(self, car: int) -> LapUse:
        lap = self._cars.lap_use(car, self._state.runners[car].condition.compound, self._step)
        share = self.share * (NEUTRAL.use if self.neutral else 1)
        return lap if share == 1 else lap.times(share)

    def outlook(self, car: int, to_box_laps: float) -> CarOutlook:
        return CarOutlook(
            self._laps_left,
            self._state.runners[car].condition,
            self._forecast,
            self.neutral,
            self._cars.ammunition(car),
            to_box_laps,
        )

    def stop_odds(self, car: int, service: pits.Service) -> list[tuple[int, float]]:
        """Each loss that a stop at its end may cost, least first, with its chance."""
        setup, now = self._cars.setup, self._state.runners[car].condition
        then = replace(now, fuel_gal=max(now.fuel_gal - self.lap_use(car).fuel_gal, 0.0))
        job = pits.possible(service, self._cars.designs[car], then)
        skill = setup.entrants[car].skills.pit_crew
        ways = Counter[int]()
        for total, count in WAYS.items():
            seconds = pits.standing_s(job, setup.rules.wear, total + skill)
            ways[self._clock.pit_loss(round(seconds, 1))] += count
        return [(inches, count / 36) for inches, count in sorted(ways.items())]

    def play(self) -> list[Event]:
        state, cars, clock = self._state, self._cars, self._clock
        runners, length = state.runners, nearest(clock.lap_inches * self.share)
        paces = [self.pace(car) for car in self._running]
        state.lap, state.driven, state.stopped = self.number, 0.0, []
        par_gain = 0 if self.neutral else clock.par_gain * self.share
        state.clock_s += self._lap_s + (length + par_gain) * clock.inch_s
        events: list[Event] = []
        for car, pace in zip(self._running, paces, strict=True):
            runner = runners[car]
            gain = self._drive(car, pace, events) - runner.owed
            runner.owed, runner.pace = 0, pace
            if car in cars.ailing:
                events += cars.smoulder(car, self._lap_s, self.start_s)
            if not runner.out:
                events += self._use_up(car, pace)
            if runner.out:
                continue
            runner.inches += length + gain
            if cars.setup.spare_cars:
                cars.restock(car)
            if self._can_stop and (service := self._service(car)):
                time_s = state.clock_s - runner.inches * clock.inch_s
                stop, lost = cars.pit_stop(car, service, time_s)
                runner.inches -= lost
                events.append(stop)
                state.stopped.append(car)
        return events

    def pace(self, car: int) -> Pace:
        """The pace that is ordered, or else the driver's choice."""
        choices = self._state.runners[car].choices
        return self.ai_pace(car) if choices.by_ai or not choices.pace else choices.pace

    def ai_pace(self, car: int) -> Pace:
        if self._cars.setup.rules.lapchart_tyres:
            return self._drivers_pace(car)
        rating = self.rating(car)
        if not self._laps_left:
            mine = self._sure_of(car)
            rivals = (self._sure_of(n) + self.rating(n) for n in self._running if n != car)
            to_beat = sorted([theirs - mine for theirs in rivals])
            return ai.last_lap_pace(rating, self.rain, to_beat, balanced=self._balanced)
        level, gap = self._level(car), self._gap_ahead(car)
        return ai.steady_pace(level, rating, self.rain, gap, balanced=self._balanced)

    def _drivers_pace(self, car: int) -> Pace:
        level = self._level(car)
        if self._laps_left or self.neutral or not ai.races_for_places(level):
            return self._planned_pace(car)
        if not self._finishes:
            self._finishes = {
                n: [self._sure_of(n) - self.tyre_loss(n) + gain for gain in self._usual_gains(n)]
                for n in self._running
            }
        mine = self._sure_of(car) - self.tyre_loss(car)
        to_beat = [end - mine for n, ends in self._finishes.items() if n != car for end in ends]
        return ai.beats_most(self.odds(car), sorted(to_beat))

    def _planned_pace(self, car: int) -> Pace:
        level, laps = self._level(car), self.odds(car)
        return ai.planned_pace(level, laps, self._gap_ahead(car), self._wear_price(car))

    def _usual_gains(self, car: int) -> tuple[int, ...]:
        """A bad, a middling and a good lap, as rivals expect them of this car."""
        return ai.sampled(self.odds(car)[self._planned_pace(car)])

    def _wear_price(self, car: int) -> float:
        """The inches that one more lap's wear now would cost, before the fuel or the race ends."""
        now, use = self._state.runners[car].condition, self.lap_use(car)
        if not self.tyres_count or not use.fuel_gal:
            return 0.0
        laps = min(self._laps_left, int(now.fuel_gal / use.fuel_gal) - 1)
        class_s = self._cars.strategist(car).lap_on(now.compound, self._step).class_s
        return ai.wear_price(now, use.tyre_percent, laps, class_s / self._clock.inch_s)

    def _level(self, car: int) -> Level:
        return self._cars.setup.entrants[car].level or STAND_IN

    def _gap_ahead(self, car: int) -> float:
        runners, place = self._state.runners, self._running.index(car)
        return runners[self._running[place - 1]].inches - runners[car].inches if place else math.inf

    def _sure_of(self, car: int) -> int:
        runner = self._state.runners[car]
        return runner.inches - runner.owed - self.off_pace(car)

    def _drive(self, car: int, pace: Pace, events: list[Event]) -> int:
        """The inches that the car gains."""
        runner, cars = self._state.runners[car], self._cars
        if self.neutral:
            runner.notes.append(phrase("sheet.safety_car"))
            return 0
        if lost := self.tyre_loss(car):
            runner.notes.append(phrase("sheet.wrong_tyres", lost))
        if off_pace := self.off_pace(car):
            runner.notes.append(phrase("sheet.own_pace", -off_pace))
        rating, lost = self.rating(car), lost + off_pace
        if not control.must_roll(pace):
            return rating - lost
        dice, tyres = self._state.dice, self.tyre_modifier(car)
        lap = control.drive(rating, pace, self.rain, dice, balanced=self._balanced, tyres=tyres)
        modifiers, row = control.modifiers(pace, self.rain, tyres), lap.row
        time_s = self.start_s + self._lap_s / 2
        events.append(
            PaceRoll(time_s, car, "control table", lap.dice, modifiers, row.name, lap.gain)
        )
        if pace is not Pace.NORMAL:
            runner.notes.append(verbatim(pace.label))
        if row.out:
            events += cars.retire(
                Retirement(time_s, car, "retired", phrase("out.spun_off"), "crash")
            )
        elif row is not control.ROWS[0]:
            runner.notes.append(phrase("sheet.mistake", row.name, lap.gain))
        if lap.tyre_wear and (wear := min(cars.setup.rules.wear, 1)):
            scrubbed = LapUse(0.0, lap.tyre_wear * wear, lap.brake_wear * wear)
            cars.wear(car, scrubbed)
        if lap.underbody and cars.setup.rules.damage:
            report = upsets.ground(cars.victim(car), lap.underbody)
            events += cars.damage(car, report, DamageSource(time_s, "crash", "underbody"))
        return lap.gain - lost

    def _use_up(self, car: int, pace: Pace) -> list[Event]:
        runner, cars = self._state.runners[car], self._cars
        if not cars.setup.rules.wear:
            return []
        condition, lap = runner.condition, self.use_at(car, pace)
        burnt_gal = min(lap.fuel_gal, condition.fuel_gal)
        runner.fuel_used_gal += burnt_gal
        cars.wear(car, lap)
        if condition.fuel_gal > 0:
            return []
        time_s = self.start_s + (self._lap_s * burnt_gal / lap.fuel_gal if burnt_gal else 0.0)
        return cars.retire(Retirement(time_s, car, "retired", ran_dry(condition)))

    def _service(self, car: int) -> pits.Service | None:
        choices = self._state.runners[car].choices
        if service := choices.service:
            choices.service = None
            return service
        if choices.by_ai or choices.crew_calls_stops:
            return self._cars.strategist(car).decide(self.outlook(car, 0.0))
        return None
