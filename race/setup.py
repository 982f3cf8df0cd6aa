"""Who races, in what, and from where on the grid."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from ai.characters import Character, deal_characters
from ai.levels import Level, pace_of
from maps.course import MAX_LAPS, Course
from race.grid.names_and_liveries import driver_names, liveries
from rules.bounded import Seed
from rules.cars.spec import CarSpec, Livery, painted
from rules.combat.usables import DROPPED, Usable, usables
from rules.house import DEFAULT, MAX_WEAR, HouseRules
from rules.skills import Skills
from rules.weather import TimeOfDay, Weather
from store.errors import FileError
from store.vetting import Bounds

DEFAULT_CARS = 12
MOST_PLAYERS = 4
"""The most people who can share a split screen."""
PLAYER_NAME = "You"
BOT_STAND_IN = Level.PRO
LONGEST_BOT_NAME = 12
TEAMS_RESTRAINT = 2.0
"""A career's teams shoot straighter and pay for their wrecks, so they hold back this much more."""


class Entrant(Struct, frozen=True):
    number: Annotated[int, Bounds(0, 999)]
    driver: str
    car: CarSpec
    livery: Livery
    level: Level | None
    """None for a person."""
    skills: Skills = Skills()
    team: str | None = None
    fuel_gal: float | None = None
    """The fuel at the start. None for a full tank."""
    bot: str | None = None
    """The name of the bot that drives in place of the `level`, wherever that bot is to hand."""
    character: Character = Character.CAREFUL
    """That of the AI, whenever it drives this car."""


class Setup(Struct, frozen=True):
    laps: Annotated[int, Bounds(1, MAX_LAPS)]
    seed: Seed
    entrants: tuple[Entrant, ...]
    """They are in grid order."""
    weapons: bool = True
    rules: HouseRules = DEFAULT
    weather: Weather = Weather.DRY
    grand_prix: bool = False
    """There is a Safety Car, and a start can be jumped."""
    time: TimeOfDay = TimeOfDay.DAY
    tyre_x: Annotated[float, Bounds(0, MAX_WEAR)] = 1.0
    """Tyres wear at the rules' multiple times this."""
    circuit_pace: bool = False
    """On the lap chart, each car laps and stops in the time that it takes when it is driven."""

    @property
    def usual_level(self) -> Level:
        """The middle one of the AI's levels, which stands in for a person's."""
        levels = sorted((each.level for each in self.entrants if each.level), key=pace_of)
        return levels[len(levels) // 2] if levels else Level.PRO

    @property
    def spare_cars(self) -> bool:
        """In a Grand Prix a wreck is final, whatever the house rules say."""
        return self.rules.spare_cars and not self.grand_prix

    def usables(self, car: int) -> tuple[Usable, ...]:
        """What the Use control works on this car."""
        design = self.entrants[car].car.design
        return usables(design, weapons=self.weapons) if design else ()

    @property
    def has_drops(self) -> bool:
        return self.has_things(DROPPED)

    @property
    def has_ramplates(self) -> bool:
        designs = (each.car.design for each in self.entrants)
        return any(design and "ramplate" in design.accessories for design in designs)

    def has_things(self, *kinds: str) -> bool:
        """Whether any car has something of these kinds to use."""
        every = range(len(self.entrants))
        return any(thing.kind in kinds for car in every for thing in self.usables(car))

    def restraint(self, course: Course) -> float:
        """Over a Grand Prix, the AI spreads out the shots and the risks of a quick race."""
        spread = max(self.laps / course.laps, 1.0) if self.grand_prix else 1.0
        return spread * (TEAMS_RESTRAINT if self.entrants[0].team else 1.0)

    def against(self, level: Level) -> "Setup":
        """The same race, with the AI at another level."""
        field = (replace(each, level=level) if each.level else each for each in self.entrants)
        return replace(self, entrants=tuple(field))

    @property
    def seats(self) -> list[int]:
        """The cars that people drive."""
        return [car for car, entrant in enumerate(self.entrants) if entrant.level is None]

    @property
    def players(self) -> list[int]:
        """The same cars with the first player's first, however the grid has been reordered."""
        return sorted(self.seats, key=lambda car: self.entrants[car].number)


@dataclass(frozen=True)
class Seat:
    """A person's entry. With no `grid`, which counts from 1, they start in mid-field."""

    car: CarSpec
    grid: int | None = None


def player_name(number: int) -> str:
    return f"Player {number}"


def line_up(
    course: Course,
    cars: Sequence[CarSpec],
    levels: Sequence[Level | str],
    *,
    seed: int,
    count: int = DEFAULT_CARS,
    laps: int | None = None,
    seats: Sequence[Seat] = (),
    weapons: bool = True,
    rules: HouseRules = DEFAULT,
    weather: Weather = Weather.DRY,
    grand_prix: bool = False,
    time: TimeOfDay | None = None,
) -> Setup:
    """Fill a grid of `count`, people included. The AI cycles through the cars and the levels.

    In place of a level there may be a bot's name, which ends in a colon and its class. The laps
    and the time of day are the map's own unless they are given.
    """
    room = len(course.grid.points)
    if count > room:
        raise FileError(course.path, f"the grid has room for {room} cars, not {count}")
    laps = course.laps if laps is None else laps
    if not 1 <= laps <= MAX_LAPS:
        raise ValueError(f"a race has 1 to {MAX_LAPS} laps, not {laps}")
    entries: list[tuple[CarSpec, str | None]] = [
        (cars[rival % len(cars)], levels[rival % len(levels)])
        for rival in range(count - len(seats))
    ]
    middle = min(count // 2, count - len(seats))
    for behind, seat in enumerate(seats):
        entries.insert(middle + behind if seat.grid is None else seat.grid - 1, (seat.car, None))
    chance = random.Random(seed)
    names, characters = driver_names(count, chance), deal_characters(count, chance)
    people = [slot for slot, (_, level) in enumerate(entries) if level is None]
    for number, slot in enumerate(people, 1):
        names[slot] = player_name(number) if len(people) > 1 else PLAYER_NAME
        characters[slot] = Character.CAREFUL
    paint = liveries([car for car, _ in entries], [level is None for _, level in entries])
    entrants = tuple(
        _seated(
            Entrant(slot + 1, names[slot], car, paint[slot], None, character=characters[slot]),
            level,
            entries,
        )
        for slot, (car, level) in enumerate(entries)
    )
    return Setup(laps, seed, entrants, weapons, rules, weather, grand_prix, time or course.time)


def repainted(setup: Setup, paint: Mapping[int, Livery]) -> Setup:
    """These cars have these liveries. The rest keep theirs, unless they look like a person."""
    cars = [painted(e.car, paint.get(car, e.livery)) for car, e in enumerate(setup.entrants)]
    worn = liveries(cars, [each.level is None for each in setup.entrants])
    field = (
        replace(each, livery=livery) for each, livery in zip(setup.entrants, worn, strict=True)
    )
    return replace(setup, entrants=tuple(field))


def _seated(
    entrant: Entrant, driver: str | None, entries: Sequence[tuple[CarSpec, str | None]]
) -> Entrant:
    """A bot is called after its class, with its car's number if it shares that with another."""
    if driver is None or ":" not in driver:
        return replace(entrant, level=Level(driver) if driver else None)
    name = _called(driver)
    shared = sum(_called(other or "") == name for _, other in entries) > 1
    name = f"{name} {entrant.number}" if shared else name
    return replace(entrant, driver=name, level=BOT_STAND_IN, bot=driver)


def _called(bot: str) -> str:
    return bot.rpartition(":")[2][:LONGEST_BOT_NAME]
