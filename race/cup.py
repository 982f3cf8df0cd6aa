"""Cups: a few races against the same rivals, for points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mode
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ai.levels import Level
from maps.course import MAX_CARS, Course
from race.grid.default_cars import class_against, default_cars
from race.setup import MOST_PLAYERS, Entrant, Seat, Setup, line_up
from race.timing.results import Result
from rules.cars.car_class import CarClass
from rules.cars.spec import CarSpec
from rules.house import DEFAULT, MAX_DAMAGE, HouseRules
from rules.points import points_for
from rules.tables import load_table
from store.vetting import vet

OWN_CUP = "own"
MOST_RACES = 12
Calendar = Annotated[tuple[Annotated[str, Meta(max_length=4096)], ...], Meta(max_length=MOST_RACES)]
"""Maps in order, by `race.season.venues.calendar_name`. A name may end in `:reverse`."""


class Cup(Struct, frozen=True):
    title: str
    about: str
    maps: Calendar
    car_class: CarClass = CarClass.F1


class _Table(Struct):
    cars: int
    cups: dict[str, Cup]


_TABLE = load_table(__file__, "cups.toml", _Table)
CUPS: Mapping[str, Cup] = _TABLE.cups


def own_cup(maps: Calendar, car_class: CarClass) -> Cup:
    return replace(CUPS[OWN_CUP], maps=maps, car_class=car_class)


def class_to_suit(usual: Sequence[CarClass]) -> CarClass:
    """The commonest of some maps' classes. F1 needs them all, as it crawls off the tarmac."""
    return mode([each for each in usual if each is not CarClass.F1] or [CarClass.F1])


def trophy_name(name: str, cup: Cup) -> str:
    """What a best result is kept under. Each calendar and class of one's own is a cup apart."""
    return " | ".join((name, cup.car_class, *cup.maps)) if name == OWN_CUP else name


class CupRound(Struct, frozen=True):
    """One race's outcome, by the drivers' numbers, best first."""

    finished: tuple[int, ...]
    retired: tuple[int, ...] = ()

    def place(self, number: int) -> int | None:
        return self.finished.index(number) + 1 if number in self.finished else None


@dataclass(frozen=True)
class CupStanding:
    number: int
    points: int
    places: tuple[int | None, ...]
    """The place in each race so far, or None for a retirement."""


_EARLIER_RULES = HouseRules(
    damage=0.6, wear=0.0, aids=True, racing_counters=True, racing_duels=True
)


class CupProgress(Struct, frozen=True):
    """A run through a cup. The seed fixes the rivals and each race's dice."""

    car: str
    level: Level
    seed: Annotated[int, Meta(ge=0, lt=2**62)]
    cars: Annotated[int, Meta(ge=1, le=MAX_CARS)] = _TABLE.cars
    rounds: tuple[CupRound, ...] = ()
    weapons: bool = True
    damage: Annotated[float, Meta(ge=0, le=MAX_DAMAGE)] = DEFAULT.damage
    """Damage is this multiple of the tabletop's."""
    guests: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS - 1)] = ()
    """In split screen, the cars of the second player and on."""
    specs: tuple[CarSpec, ...] = ()
    """The players' cars as they were entered. A cup from before format 3 has only their names."""
    played_s: float = 0.0
    """When it began or last had a result, in seconds since 1970."""
    rules: HouseRules = _EARLIER_RULES
    """Those that it began with, but for `damage`. The default is for a cup from before format 4."""
    car_class: CarClass | None = None
    """The rivals' class. Before format 4 it went by the maps, which were all of one kind."""
    maps: Calendar = ()
    """Those of the player's own cup, as they were when it began."""

    def __post_init__(self) -> None:
        if len(self.guests) >= self.cars:
            raise ValueError("there are more people than cars")
        if self.specs and [car.name for car in self.specs] != [self.car, *self.guests]:
            raise ValueError("the cars are not those that were entered")
        vet(self.specs)
        if any(sorted(each.finished + each.retired) != self.numbers for each in self.rounds):
            raise ValueError("a race does not list each driver once")

    @property
    def numbers(self) -> list[int]:
        return list(range(1, self.cars + 1))

    def cup(self, name: str) -> Cup:
        """The cup of that name, as this run has it."""
        return own_cup(self.maps, self.car_class or CarClass.F1) if name == OWN_CUP else CUPS[name]

    def entrants(self, course: Course, *cars: CarSpec) -> dict[int, Entrant]:
        """The entrants by number, as on the first grid. Any of the cup's maps gives the same."""
        suited = class_against(cars[0], course) if cars else None
        rivals = default_cars(course, car_class=self.car_class or suited)
        seats = [Seat(car) for car in cars]
        first = line_up(course, rivals, [self.level], seed=self.seed, count=self.cars, seats=seats)
        return {entrant.number: entrant for entrant in first.entrants}

    def next_race(self, course: Course, *cars: CarSpec) -> Setup:
        """After the first race, the leader starts last."""
        entrants = self.entrants(course, *cars)
        grid = [each.number for each in self.standings()][::-1] if self.rounds else self.numbers
        field, rules = tuple(entrants[n] for n in grid), replace(self.rules, damage=self.damage)
        seed = self.seed + len(self.rounds)
        return Setup(course.laps, seed, field, self.weapons, rules, time=course.time)

    def after(self, results: Sequence[Result]) -> "CupProgress":
        finished = tuple(each.number for each in results if each.status == "finished")
        retired = tuple(each.number for each in results if each.status != "finished")
        return replace(self, rounds=(*self.rounds, CupRound(finished, retired)))

    def standings(self) -> list[CupStanding]:
        """Ties go to more wins, then more second places and so on, then to the latest race."""
        latest = self.rounds[-1].finished + self.rounds[-1].retired if self.rounds else self.numbers
        return sorted(map(self._standing, latest), key=self._merit, reverse=True)

    def _standing(self, number: int) -> CupStanding:
        places = tuple(each.place(number) for each in self.rounds)
        return CupStanding(number, sum(map(points_for, places)), places)

    def _merit(self, standing: CupStanding) -> tuple[int, ...]:
        return standing.points, *map(standing.places.count, self.numbers)
