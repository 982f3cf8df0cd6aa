"""How far a weekend has got, as plain data, and the steps that move it on."""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from maps.course import Course
from race.setup import Entrant, Setup
from race.timing.outcome import Outcome
from race.weather import sky_of
from race.weekend.qualifying import qualifier, ranking, simulated_times
from rules.cars.spec import CarSpec
from rules.damage.condition import Condition
from rules.dice import Dice
from rules.weather import Rain

TITLE = "Grand Prix"
QUALIFYING_LAPS = 3
"""One from the grid, and two flying."""
PRACTICE_LAPS = 12
PRACTICE_SLOWER = 1.012
"""Rivals keep this much in hand until it counts."""


class Stage(IntEnum):
    PRACTICE = 0
    QUALIFYING = 1
    RACE = 2
    OVER = 3


class Weekend(Struct):
    """A car is an index into `setup.entrants`, whose order never changes."""

    setup: Setup
    practice_s: list[float | None]
    qualifying_s: list[float | None]
    """A rival's is known from the start, and shown from that session on."""
    waiting: list[int]
    """The people who have yet to qualify, in turn."""
    title: str = TITLE
    stage: Stage = Stage.PRACTICE
    strict: bool = False
    """What happens stands: nothing is rewound or restarted."""
    spares: dict[str, CarSpec] | None = None
    """Each team's unused spare car, by the team's name. With None, every car is always repaired."""
    damage: dict[int, Condition] = {}
    """What a driven qualifying left of each car."""
    in_spare: list[int] = []
    absent: list[int] = []
    """Those who lost their car or their driver in qualifying."""
    outcome: Outcome | None = None
    """Its cars are in the order of `grid`."""

    @staticmethod
    def new(course: Course, setup: Setup) -> "Weekend":
        practice_s, qualifying_s = (_times(course, setup, stage) for stage in list(Stage)[:2])
        for car in setup.seats:
            practice_s[car] = qualifying_s[car] = None
        return Weekend(setup, practice_s, qualifying_s, setup.players)

    @staticmethod
    def on_the_grid(setup: Setup) -> "Weekend":
        """A weekend with no sessions, whose entrants start in their own order."""
        no_times: list[float | None] = [None] * len(setup.entrants)
        return Weekend(setup, no_times, no_times.copy(), [], stage=Stage.RACE)

    @property
    def times(self) -> list[float | None]:
        """The best laps of the latest session."""
        return self.practice_s if self.stage is Stage.PRACTICE else self.qualifying_s

    @property
    def starters(self) -> list[int]:
        """The cars in grid order."""
        return [car for car in ranking(self.qualifying_s) if car not in self.absent]

    @property
    def grid(self) -> Setup:
        return replace(self.setup, entrants=tuple(self.setup.entrants[n] for n in self.starters))

    def session(self, course: Course, car: int) -> Setup:
        """A person's run in this session, alone. Practice has the race's tyres, fuel and wear."""
        setup, rain = self.setup, rain_before_the_race(course, self.setup)
        entrant, laps = setup.entrants[car], PRACTICE_LAPS
        rules = replace(setup.rules, spare_cars=False)
        if self.stage is Stage.QUALIFYING:
            entrant = replace(entrant, car=qualifier(course, entrant.car, rain), fuel_gal=None)
            laps, rules = QUALIFYING_LAPS, replace(rules, wear=0.0)
        alone = Setup(laps, setup.seed, (entrant,), False, rules, rain.all_race, time=setup.time)
        return replace(alone, tyre_x=setup.tyre_x)

    def set_time(self, car: int, lap_s: float | None) -> None:
        """Practice keeps the best of any number of runs. Qualifying is one run each."""
        if self.stage is Stage.PRACTICE:
            self.practice_s[car] = min(filter(None, (lap_s, self.practice_s[car])), default=None)
            return
        self.qualifying_s[car] = lap_s
        self.waiting.remove(car)
        if not self.waiting:
            self.stage = Stage.RACE

    def simulate(self, course: Course, car: int) -> None:
        self.set_time(car, _times(course, self.setup, self.stage)[car])

    def end_practice(self) -> None:
        self.stage = Stage.QUALIFYING if self.waiting else Stage.RACE

    def bring_back(self, car: int, condition: Condition, *, driver_fit: bool) -> None:
        """A car comes in from qualifying. Anything short of a write-off is mended for the race."""
        self.damage[car] = condition
        if self.spares is None or (driver_fit and not condition.written_off):
            return
        entrant = self.setup.entrants[car]
        if driver_fit and entrant.team in self.spares:
            self.in_spare.append(car)
            self.refit(car, replace(entrant, car=self.spares.pop(entrant.team), fuel_gal=None))
        elif len(self.starters) > 1:
            self.absent.append(car)

    def refit(self, car: int, entrant: Entrant) -> None:
        entrants = list(self.setup.entrants)
        entrants[car] = entrant
        self.setup = replace(self.setup, entrants=tuple(entrants))

    def finish(self, outcome: Outcome) -> None:
        self.stage, self.outcome = Stage.OVER, outcome


def rain_before_the_race(course: Course, setup: Setup) -> Rain:
    """Practice and qualifying have the weather in which the race starts."""
    return sky_of(course, setup).rain_at(0.0)


def _times(course: Course, setup: Setup, stage: Stage) -> list[float | None]:
    dice, rain = Dice(setup.seed ^ (stage + 1)), rain_before_the_race(course, setup)
    slower = PRACTICE_SLOWER if stage is Stage.PRACTICE else 1.0
    return [round(lap_s * slower, 3) for lap_s in simulated_times(course, setup, dice, rain)]
