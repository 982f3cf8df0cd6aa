"""A race played a lap at a time. A screen gives orders, plays laps and answers fights."""

from typing import Any

from maps.course import Course
from race.lapchart import safety_car
from race.lapchart.cars import ChartCars
from race.lapchart.clock import Clock
from race.lapchart.combat import FightOdds
from race.lapchart.fights import Fights
from race.lapchart.lap import NextLap
from race.lapchart.results import classify
from race.lapchart.state import MODE, ChartState, Fight, SeatOrders, SheetLine
from race.setup import Setup
from race.simulate import ALWAYS_COUNTED, summed_up
from race.timing.incidents import note
from race.timing.outcome import Outcome, killers
from race.timing.results import Result
from race.weather import sky_of
from rules import pits
from rules.events import Event, Finish, Overtake, RainChange
from rules.lapchart.fights import Answer


class Chart:
    """Each method that plays gives its events, and raises ValueError if it is not the time."""

    def __init__(self, course: Course, setup: Setup, state: ChartState | None = None) -> None:
        """Start on the grid, or go on from a `state` of the same course and set-up."""
        self.course, self.setup = course, setup
        self.clock = Clock(course, setup)
        self.state = state or ChartState.on_grid(course, setup, self.clock.inch_s)
        self.sky = sky_of(course, setup)
        self.cars = ChartCars(course, setup, self.state, self.clock)
        self.fights = Fights(self.cars, self.clock, self.sky)

    @property
    def over(self) -> bool:
        state = self.state
        ended = state.lap >= self.setup.laps or state.runners[state.order[0]].out is not None
        return state.verdict is not None or (ended and not state.fights)

    @property
    def time_s(self) -> float:
        """When the leader ended the last lap that is closed."""
        return self.state.runners[self.state.order[0]].time_s

    @property
    def people(self) -> list[int]:
        """The running cars that people choose for."""
        runners = enumerate(self.state.runners)
        return [car for car, runner in runners if not (runner.choices.by_ai or runner.out)]

    @property
    def fight(self) -> Fight | None:
        """The fight that waits: for an `answer` or, once `joined`, to be simulated or driven."""
        return self.state.fights[0] if self.state.fights else None

    def choices(self, car: int) -> SeatOrders:
        return self.state.runners[car].choices

    def give_orders(self, car: int, orders: SeatOrders) -> None:
        self.state.runners[car].choices = orders

    def next_lap(self) -> NextLap:
        """The next lap's weather, and each car's odds, losses and wear on it."""
        return NextLap(self.cars, self.clock, self.sky)

    def stop_due(self, car: int) -> pits.Service | None:
        """The stop that the crew expects to call at the end of the next lap."""
        lap = self.next_lap()
        return self.cars.strategist(car).decide(lap.outlook(car, lap.share))

    def suggestion(self, car: int) -> pits.Service:
        """What is worth doing if the car stops then, due or not."""
        lap = self.next_lap()
        return self.cars.strategist(car).service(lap.outlook(car, lap.share))

    def fight_odds(self) -> FightOdds:
        return self.fights.odds(self.waiting())

    def play_lap(self, *, fights: bool = True) -> list[Event]:
        """The lap stays open while a fight waits."""
        if self.over or self.fight:
            raise ValueError("the race is over" if self.over else "a fight is waiting")
        state, lap = self.state, self.next_lap()
        before = {car: runner.inches for car, runner in enumerate(state.runners)}
        state.whole_lap = lap.share == 1 and not lap.neutral
        events = lap.play()
        if lap.neutral:
            safety_car.gather(state, self.clock.lap_inches)
        elif fights:
            events += self.fights.break_out(before)
        return self._went_on(events)

    def answer(self, car: int, answer: Answer) -> list[Event]:
        """If that leaves nothing to fight, the fight is done with."""
        fight = self.waiting()
        if car not in fight.unanswered:
            raise ValueError("that car is not being asked")
        fight.answers[car] = answer
        return [] if fight.unanswered or fight.joined else self.settle()

    def settle(self) -> list[Event]:
        """Simulate the fight that waits. The AI answers for anyone who has not."""
        fight = self.waiting()
        for car in fight.unanswered:
            fight.answers[car] = self.fights.ai_answer(fight, car)
        return self.end_fight(self.fights.settle(fight))

    def end_fight(self, events: list[Event]) -> list[Event]:
        """The fight that waited has been settled, with these events."""
        del self.state.fights[0]
        return self._went_on(events)

    def run(self) -> None:
        """Play to the flag, with the AI choosing for everyone."""
        for runner in self.state.runners:
            runner.choices.by_ai = True
        while not self.over:
            self.settle() if self.fight else self.play_lap()

    def results(self) -> list[Result]:
        return classify(self.setup, self.state, self.clock, over=self.over)

    def summary(self) -> dict[str, Any]:
        """The summary that `--json` gives. Its turns are laps."""
        results, state = self.results(), self.state
        ends_s = [result.time or 0.0 for result in results]
        ends_s += [runner.out.time_s for runner in state.runners if runner.out]
        seconds = max(ends_s) if self.over else self.time_s
        counts = dict.fromkeys(ALWAYS_COUNTED, 0) | state.counts
        shared = summed_up(self.course, self.setup, results, seconds, counts)
        return shared | {"mode": MODE, "turns": state.lap}

    def outcome(self) -> Outcome:
        runners, summary = self.state.runners, self.summary()
        return Outcome(
            self.results(),
            [runner.condition for runner in runners],
            [runner.fines for runner in runners],
            [runner.pit_stops > 0 for runner in runners],
            summary["events"],
            summary,
            killers(self.state.losses()),
            self.state.incidents,
        )

    def write_rows(self, cars: set[int]) -> None:
        """Write these cars' rows for the lap in hand, with the notes that they have gathered."""
        state, rating = self.state, self.cars.rating
        for position, car in enumerate(state.order, 1):
            if car in cars:
                runner = state.runners[car]
                now, notes = runner.condition, tuple(dict.fromkeys(runner.notes))
                wear = now.front_wear, now.back_wear, now.brake_wear, runner.fuel_used_gal
                head = state.lap, car, runner.inches, position
                state.sheet.append(SheetLine(*head, *wear, *rating(car), runner.time_s, notes))
                runner.notes.clear()

    def waiting(self) -> Fight:
        if self.fight is None:
            raise ValueError("no fight is waiting")
        return self.fight

    def count(self, events: list[Event]) -> None:
        counts, clock = self.state.counts, self.clock
        note(self.state.incidents, events, lambda box_s: clock.pit_loss(box_s) * clock.inch_s)
        for event in events:
            kind = event.kind
            counts[kind] = counts.get(kind, 0) + 1

    def _went_on(self, events: list[Event]) -> list[Event]:
        if not self.state.fights:
            events += self._close_lap()
        self.count(events)
        return events

    def _close_lap(self) -> list[Event]:
        state, runners, began_s = self.state, self.state.runners, self.time_s
        started = {car for car, runner in enumerate(runners) if not runner.out or runner.notes}
        if last := state.lap >= self.setup.laps:
            for runner in runners:
                runner.inches, runner.owed = runner.inches - runner.owed, 0
        running, was = state.running(), [car for car in state.order if not runners[car].out]
        for car in running:
            runner, then_s = runners[car], runners[car].time_s
            runner.time_s = state.clock_s - runner.inches * self.clock.inch_s
            lap_s = runner.time_s - then_s
            if state.whole_lap and (runner.best_lap_s is None or lap_s < runner.best_lap_s):
                runner.best_lap_s = lap_s
        state.order = state.standings()
        self.write_rows(started)
        events = [] if running == was else self._overtakes(was, running)
        if last:
            return events + [Finish(runners[c].time_s, c, n) for n, c in enumerate(running, 1)]
        if running and (rain := self.sky.rain_at(self.time_s)) != self.sky.rain_at(began_s):
            events.append(RainChange(self.time_s, int(rain)))
        if running and self.setup.grand_prix:
            events += safety_car.review(state, self.setup.laps, self.time_s)
        return events

    def _overtakes(self, was: list[int], now: list[int]) -> list[Event]:
        """A place that is lost in the pits is none."""
        events: list[Event] = []
        waiting, stopped = was.copy(), self.state.stopped
        for place, car in enumerate(now, 1):
            if at := waiting.index(car):
                time_s = self.state.runners[car].time_s
                passed = (n for n in reversed(range(at)) if waiting[n] not in stopped)
                events += [Overtake(time_s, car, waiting[n], place + n) for n in passed]
            del waiting[at]
        return events


def simulate(course: Course, setup: Setup) -> Outcome:
    """A whole race, with the AI choosing for everyone."""
    chart = Chart(course, setup)
    chart.run()
    return chart.outcome()
