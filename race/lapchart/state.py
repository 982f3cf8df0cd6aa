"""A lap chart's whole state, as plain data. Distances are in inches."""

from typing import Annotated

from msgspec import Struct

from maps.course import Course
from race.setup import Setup
from race.timing.incidents import Incidents
from race.timing.results import Result
from rules.bounded import Amount, CarIndex, Finite, Percentage, RacePlace, Share, Tally
from rules.combat.arsenal import Arsenal
from rules.damage.condition import Condition
from rules.damage.fresh import design_of, fresh
from rules.dice import Dice
from rules.events import Cause, Retirement, Wrecked
from rules.lapchart.fights import SECTORS, Answer
from rules.lapchart.figures import FIGURES, Pace
from rules.lapchart.tanks import charted
from rules.phrases import Phrase
from rules.pits import Service
from rules.units import INCH_M, nearest
from store.vetting import LONGEST_TEXT, Bounds, index_into

_Lap = Annotated[int, Bounds(0, "laps")]

MODE = "lapchart"


class SeatOrders(Struct):
    """A seat's orders. They stand until they are changed, except for `service`."""

    by_ai: bool
    """The AI chooses everything, and the rest is not read."""
    pace: Pace | None = Pace.NORMAL
    """With none, the driver chooses for each lap."""
    service: Service | None = None
    """A stop on the next lap."""
    crew_calls_stops: bool = True
    """With no `service` chosen, the car stops when its crew suggests it."""
    standing: Answer | None = None
    """The answer to every fight. With none, the person is asked."""


class ChartCar(Struct):
    inches: int
    """The sheet's Distance."""
    condition: Condition
    arsenal: Arsenal
    choices: SeatOrders
    time_s: Finite = 0.0
    """The time when it ended its last lap."""
    best_lap_s: Finite | None = None
    pit_stops: Tally = 0
    fuel_used_gal: Amount = 0.0
    owed: Tally = 0
    """The inches to come off the next lap, for yielding or for a spare car."""
    penalty_s: Amount = 0.0
    """The penalty time that is still to be served."""
    fines: Tally = 0
    blame: tuple[Cause, CarIndex | None] = ("crash", None)
    """What last did it real harm, and who."""
    out: Retirement | None = None
    laps_when_out: _Lap = 0
    notes: list[Phrase] = []
    """The notes for the sheet's row of the lap being played."""
    pace: Pace = Pace.NORMAL
    """The pace of its last lap."""


class SheetLine(Struct, frozen=True, array_like=True, gc=False):
    """One line of a car's sheet. Wear is in percent, and fuel is all that has been used."""

    lap: _Lap
    car: CarIndex
    inches: int
    position: RacePlace
    front_wear: Percentage
    back_wear: Percentage
    brake_wear: Percentage
    fuel_used_gal: Amount
    base_rating: int
    final_rating: int
    time_s: Finite
    notes: tuple[Phrase, ...]

    @property
    def worded_notes(self) -> str:
        return "; ".join(map(str, self.notes))[:LONGEST_TEXT]


class Fight(Struct):
    ahead: CarIndex
    behind: CarIndex
    sector: Annotated[int, index_into(SECTORS)]
    """The sector in which it is fought, from 0."""
    answers: dict[int, Answer]
    """Each car's answer, once it has been given."""
    under_way: tuple[bytes, bytes] | None = None
    """The two cars' race, packed, if it was being driven when it was saved or left."""
    crashes: dict[int, Tally] = {}
    """Each car's worst crash while it was driven, as a total on the control table."""

    @property
    def cars(self) -> tuple[int, int]:
        return self.ahead, self.behind

    @property
    def unanswered(self) -> list[int]:
        return [car for car in self.cars if car not in self.answers]

    @property
    def joined(self) -> bool:
        """One has attacked and the other has not yielded, so it is to be fought."""
        given = self.answers.values()
        return not self.unanswered and Answer.ATTACK in given and Answer.YIELD not in given

    def rival_of(self, car: int) -> int:
        return self.behind if car == self.ahead else self.ahead


class DrivenLapWork(Struct, frozen=True):
    """The work of a driven lap, averaged over the cars. `rules.wear.use_of` makes it wear."""

    tyre_miles: Amount
    braked_mph2: Amount


class ChartState(Struct):
    dice: Dice
    runners: list[ChartCar]
    order: list[CarIndex]
    """The order as it stood when the last lap was closed, best first."""
    lap: _Lap = 0
    """How many have been played. While there are `fights`, the last is still open."""
    driven: Share = 0.0
    """The share of the next lap that the leader has already driven in real time."""
    clock_s: Finite = 0.0
    """When a car whose distance was nought would come to where the leader is."""
    fights: list[Fight] = []
    stopped: list[CarIndex] = []
    """The cars that were in the pits on the last lap."""
    safety_laps: Annotated[int, Bounds(0, FIGURES.safety_car.laps)] = 0
    """The laps still to be run behind the Safety Car."""
    whole_lap: bool = False
    """The last lap was raced from line to line, so its time counts."""
    measured: DrivenLapWork | None = None
    sheet: list[SheetLine] = []
    counts: dict[str, int] = {}
    """How many events there have been of each kind."""
    verdict: list[Result] | None = None
    """The results, if the race was driven to its end."""
    replaced: list[Wrecked] = []
    """Each wreck so far that has had a spare."""
    incidents: dict[CarIndex, Incidents] = {}

    @staticmethod
    def on_grid(course: Course, setup: Setup, inch_s: float) -> "ChartState":
        """As on paper, the last car has a distance of nought. Every tank is full."""
        count = len(setup.entrants)
        station_m = course.grid.station_m[:count].tolist()
        pace = None if setup.rules.lapchart_tyres else Pace.NORMAL
        runners = [
            ChartCar(
                nearest((at_m - station_m[-1]) / INCH_M),
                fresh(charted(entrant.car)),
                Arsenal.loaded(design_of(entrant.car)),
                SeatOrders(by_ai=entrant.level is not None, pace=pace),
            )
            for entrant, at_m in zip(setup.entrants, station_m, strict=True)
        ]
        state = ChartState(Dice(setup.seed), runners, list(range(count)))
        state.set_clock(0.0, runners[0].inches, inch_s)
        return state

    def set_clock(self, time_s: float, inches: float, inch_s: float) -> None:
        """The leader has this distance at this time."""
        self.clock_s = time_s + inches * inch_s
        for runner in self.runners:
            runner.time_s = self.clock_s - runner.inches * inch_s

    @property
    def started(self) -> bool:
        """The cars have left the grid, on the chart or in real time."""
        return bool(self.lap or self.driven)

    def losses(self) -> list[Retirement]:
        """Every car that has been lost, whether or not its driver went on."""
        return [*self.replaced, *(runner.out for runner in self.runners if runner.out)]

    def running(self) -> list[int]:
        """The cars that are not out, by distance. Of two that are level, the one ahead stays so."""
        runners = self.runners
        cars = [car for car in self.order if runners[car].out is None]
        return sorted(cars, key=lambda car: -runners[car].inches)

    def standings(self) -> list[int]:
        """Every car, best first."""
        runners = self.runners
        out = [car for car in self.order if runners[car].out is not None]
        out.sort(key=lambda car: (-runners[car].laps_when_out, -runners[car].inches))
        return self.running() + out
