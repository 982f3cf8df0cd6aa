"""What the paddock's menu offers at each stage of the weekend."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ai.stints import LapCost
from game.car_choices import tyres_on_offer
from game.screens.weekend.hosts import END_HINT, end_race, end_run, go_out
from game.screens.weekend.open_weekend import OpenWeekend
from game.ui.widgets import Button, Choice, Row
from race.lapchart.chart import Chart
from race.match.match import Match
from race.match.saves import UnderWay
from race.pits.boxes import box_row
from race.pits.planning import strategist_of
from race.setup import MOST_PLAYERS, Entrant
from race.weather import sky_of
from race.weekend.driving import format_of
from race.weekend.weekend import QUALIFYING_LAPS, Stage, rain_before_the_race
from rules.damage.fresh import design_of
from rules.pits import load_of
from rules.terrain import Tyres
from rules.wear import shod
from sprites.wording import counted, fuel_name

SIMULATE_HINT = "The AI runs your car. Straight to the result."
CHART_HINT = "A lap at a time, from the pit wall. Take the wheel when you like."
FUEL_STEPS = 10
LEAST_FUEL_LAPS = 1.3
"""A car starts with at least enough fuel to reach the pits."""


class PlayOption(NamedTuple):
    """One way to run the race."""

    id: str
    name: str
    hint: str
    begin: Callable[[], None]


class PaddockMenu:
    def __init__(self, open_weekend: OpenWeekend) -> None:
        self._open_weekend, self._course, self._weekend = (
            open_weekend,
            open_weekend.course,
            open_weekend.weekend,
        )
        self._car = next(iter(self._weekend.setup.players), 0)
        """The car whose turn it is to qualify, or whose tyres and fuel are on show."""
        self.option = ""
        """The id of one of `play_options`. Any other means the first."""

    def now(self) -> tuple[list[Row], int]:
        """The rows, and the one that leads on."""
        open_weekend, stage = self._open_weekend, self._weekend.stage
        rows: list[Row]
        if open_weekend.under_way:
            rows = self._interrupted(open_weekend.under_way)
        elif stage is Stage.QUALIFYING:
            rows = self._qualifying()
        else:
            rows = self._practice() if stage is Stage.PRACTICE else self._race()
        save = Button(
            "Save weekend", open_weekend.save, "Go on with it later, from where you are now."
        )
        focus = 0 if open_weekend.under_way or stage is Stage.QUALIFYING else len(rows) - 1
        return [*rows, save.known_as("save")], focus

    def hint(self, row: Row) -> str:
        if row.id == "play" or (row.id == "start" and self._option().id != "real_time"):
            return self._option().hint
        changing = {"tyres": self._tyre_hint, "fuel": self._fuel_hint}
        return changing[row.id]() if row.id in changing else row.hint

    def play_options(self) -> list[PlayOption]:
        people = len(self._weekend.grid.seats)
        wheel = "In split screen" if people > 1 else "You at the wheel"
        live = PlayOption("real_time", "Real time", f"{wheel}, from a standing start.", self._drive)
        watch = PlayOption("watch", "Watch", "Follow any car as the AI races.", self._drive)
        by_orders = partial(self._drive, by_orders=True)
        orders = PlayOption("orders", "Orders", "The same race, a second at a time.", by_orders)
        chart = PlayOption("chart", "Lap chart", CHART_HINT, self._start_chart)
        driven = [*[live] * (people <= MOST_PLAYERS), orders] if people else [watch]
        told = PlayOption("simulate", "Simulate", SIMULATE_HINT, self._simulate_race)
        return [*driven, chart, told]

    @property
    def _entrant(self) -> Entrant:
        return self._weekend.setup.entrants[self._car]

    def _interrupted(self, under_way: UnderWay) -> list[Row]:
        open_weekend = self._open_weekend
        back = Button(
            "Go back out", partial(go_out, open_weekend, under_way), "From where you left it."
        )
        end = Button("Simulate the rest", self._simulate_race, SIMULATE_HINT)
        if isinstance(under_way, Match) and self._weekend.stage is not Stage.RACE:
            end = Button("End the session", partial(end_run, open_weekend, under_way), END_HINT)
        return [back.known_as("go_back_out"), end.known_as("end")]

    def _practice(self) -> list[Row]:
        weekend = self._weekend
        on = Button(
            "On to qualifying", self._step(weekend.end_practice), "Practice is optional."
        ).known_as("to_qualifying")
        if not weekend.setup.seats:
            return [on]
        simulate = self._step(lambda: weekend.simulate(self._course, self._car))
        learn = "Learn the circuit, try your tyres and the pit lane. Nothing counts."
        return [
            *self._car_rows(weekend.setup.players),
            Button("Practise", self._start_run, learn).known_as("practise"),
            Button("Simulate practice", simulate, "See what your car can do.").known_as("simulate"),
            on,
        ]

    def _qualifying(self) -> list[Row]:
        weekend = self._weekend
        self._car = car = weekend.waiting[0]
        whose = f": {self._entrant.driver}" if len(weekend.setup.seats) > 1 else ""
        drive = f"{QUALIFYING_LAPS} laps on a clear track. Your best one sets your place."
        skip = self._step(weekend.set_time, car, None)
        simulate = self._step(weekend.simulate, self._course, car)
        return [
            Button(f"Qualify{whose}", self._start_run, drive).known_as("qualify"),
            Button("Simulate qualifying", simulate, "You lap as a rival would.").known_as(
                "simulate"
            ),
            Button("Skip qualifying", skip, "With no time, you start from the back.").known_as(
                "skip"
            ),
        ]

    def _race(self) -> list[Row]:
        weekend, names = self._weekend, {option.id: option.name for option in self.play_options()}
        play = Choice(
            "Play",
            lambda: list(names),
            lambda: self._option().id,
            partial(setattr, self, "option"),
            show=names.__getitem__,
        )
        lights = "Keep off the throttle until the five red lights go out."
        people = [car for car in weekend.setup.players if car not in weekend.absent]
        start = Button("Start race", lambda: self._option().begin(), lights)
        return [*self._car_rows(people), play.known_as("play"), start.known_as("start")]

    def _car_rows(self, people: list[int]) -> list[Row]:
        """What a person starts on."""
        if not people:
            return []
        setup = self._weekend.setup
        self._car = self._car if self._car in people else people[0]
        driver = Choice(
            "Driver",
            lambda: people,
            lambda: self._car,
            partial(setattr, self, "_car"),
            show=lambda car: setup.entrants[car].driver,
            hint="Each person chooses for their own car.",
        )
        tyres = Choice(
            "Tyres", self._tyres, lambda: self._entrant.car.tyres, self._fit, show=str.title
        )
        fuel = Choice(
            fuel_name(design_of(self._entrant.car)),
            self._loads,
            lambda: self._entrant.fuel_gal,
            self._fill,
            show=self._load,
        )
        refuels = bool(setup.rules.wear and box_row(self._course))
        return [
            *[driver] * (len(people) > 1),
            tyres.known_as("tyres"),
            *[fuel.known_as("fuel")] * refuels,
        ]

    def _step(self, change: Callable[..., None], *arguments: object) -> Callable[[], None]:
        def step() -> None:
            change(*arguments)
            self._open_weekend.move_on()

        return step

    def _start_run(self) -> None:
        course, weekend = self._course, self._weekend
        run = Match.start(course, weekend.session(course, self._car), format_of(weekend))
        go_out(self._open_weekend, run)

    def _drive(self, *, by_orders: bool = False) -> None:
        terms = self._weekend.grid, format_of(self._weekend), self._open_weekend.shell.roster
        go_out(self._open_weekend, Match.start(self._course, *terms, by_orders=by_orders))

    def _start_chart(self) -> None:
        go_out(self._open_weekend, Chart(self._course, self._weekend.grid))

    def _simulate_race(self) -> None:
        """The AI runs all that is left of it."""
        so_far = self._open_weekend.under_way or Chart(self._course, self._weekend.grid)
        chart = so_far.to_chart() if isinstance(so_far, Match) else so_far
        chart.run()
        end_race(self._open_weekend, chart.outcome())

    def _tyres(self) -> list[Tyres]:
        return tyres_on_offer(self._entrant.car)

    def _fit(self, tyres: Tyres) -> None:
        self._weekend.refit(self._car, replace(self._entrant, car=shod(self._entrant.car, tyres)))

    def _loads(self) -> list[float | None]:
        """The loads of fuel on offer, in gallons. The last, None, is a full tank."""
        step_gal = design_of(self._entrant.car).fuel_gal / FUEL_STEPS
        loads = (step * step_gal for step in range(1, FUEL_STEPS))
        return [*(gal for gal in loads if self._laps_on(gal) >= LEAST_FUEL_LAPS), None]

    def _fill(self, gallons: float | None) -> None:
        self._weekend.refit(self._car, replace(self._entrant, fuel_gal=gallons))

    def _load(self, gallons: float | None) -> str:
        design = design_of(self._entrant.car)
        if gallons is None:
            return "Full charge" if design.electric else "Full tank"
        return str(load_of(gallons, design))

    def _lap(self) -> LapCost:
        setup, entrant = self._weekend.setup, self._entrant
        wetness = float(rain_before_the_race(self._course, setup))
        return strategist_of(self._course, setup, entrant).lap_on(entrant.car.tyres, wetness)

    def _laps_on(self, gallons: float | None) -> float:
        held_gal = gallons or design_of(self._entrant.car).fuel_gal
        return held_gal / self._lap().use.fuel_gal

    def _tyre_hint(self) -> str:
        course, setup, lap = self._course, self._weekend.setup, self._lap()
        advice = strategist_of(course, setup, self._entrant).opening(
            sky_of(course, setup).forecast(0)
        )
        percent = lap.use.tyre_percent
        wears = f" and {percent:.0f}% of the tread" if percent >= 1 else ""
        takes = f"A good lap takes {lap.lap_s:.1f} s{wears}."
        return f"{takes} Your crew would fit {advice.tyres} tyres."

    def _fuel_hint(self) -> str:
        laps, race = self._laps_on(self._entrant.fuel_gal), self._weekend.setup.laps
        stops = max(math.ceil((race - laps) / max(self._laps_on(None) // 1, 1)), 0)
        plan = f"at least {counted(stops, 'stop')}" if stops else "no stop for fuel"
        lighter = " Less fuel is lighter." * (not design_of(self._entrant.car).electric)
        return f"Enough for {laps:.1f} laps of {race}: {plan}.{lighter}"

    def _option(self) -> PlayOption:
        play_options = self.play_options()
        return next(
            (option for option in play_options if option.id == self.option), play_options[0]
        )
