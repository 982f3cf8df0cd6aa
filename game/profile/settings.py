"""The player's settings, and the race that they last chose."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ai.levels import Level
from game.input.bindings import Bindings
from game.input.driving import DEFAULT_DEAD_ZONE
from game.input.layouts import Layout
from game.input.shared_keyboard import SharedKeyboard
from game.profile.level_offers import RecentResults
from game.seeds import fresh_seed
from maps.course import MAX_CARS, MAX_LAPS, Course
from maps.direction import with_direction
from race.cup import Calendar
from race.grid.default_cars import class_against, default_cars
from race.grid.slowest_first import slowest_first
from race.medals.targets import Medal
from race.orders.hot_seat import MOST_PEOPLE
from race.setup import DEFAULT_CARS, Seat, Setup, line_up
from race.timing.lap_estimate import with_scaled_wear
from race.weekend.length import RaceLength
from rules.cars.car_class import CarClass
from rules.cars.spec import CarSpec
from rules.house import DEFAULT, TABLETOP, HouseRules, RuleSet
from rules.weather import TimeOfDay, Weather
from sprites.camera import Distance
from store.folders import user_folder
from store.user_file import UserFile, rebased

VERSION = 5
SLOWEST = 0.5
WIDEST_DEAD_ZONE = 0.5
LARGEST_TEXT = 1.3
FIRST_RACE_LAPS = 3
STARTS_TO_LEARN = 3

Share = Annotated[float, Meta(ge=0, le=1)]


class BrakingHelpSetting(StrEnum):
    ROOKIES = "against rookies"
    ALWAYS = "always"
    NEVER = "never"

    def applies(self, setup: Setup) -> bool:
        return self.against(entrant.level for entrant in setup.entrants if entrant.level)

    def against(self, rivals: Iterable[Level]) -> bool:
        """Any pace that is nearer a rookie's than a club driver's counts as a rookie's."""
        if self is BrakingHelpSetting.ROOKIES:
            return all(level.nearest is Level.ROOKIE for level in rivals)
        return self is BrakingHelpSetting.ALWAYS


class DamageLevel(StrEnum):
    OFF = "off"
    STANDARD = "standard"
    TABLETOP = "tabletop"

    @property
    def multiple(self) -> float:
        """Damage is this multiple of the tabletop's."""
        return {"off": 0.0, "standard": DEFAULT.damage, "tabletop": TABLETOP.damage}[self]


class WearLevel(StrEnum):
    OFF = "off"
    SCALED = "scaled"
    TABLETOP = "tabletop"


class GhostChoice(StrEnum):
    """Whom a time trial is against."""

    BOTH = "next medal and your best"
    NEXT_MEDAL = "next medal"
    OWN = "your best"
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"
    ACE = "the ace"

    def medal(self, next_medal: Medal | None) -> Medal | None:
        """The medal whose ghost is wanted, if any is."""
        if self in (GhostChoice.BOTH, GhostChoice.NEXT_MEDAL):
            return next_medal
        return Medal.__members__.get(self.name)


class RaceChoices(Struct, frozen=True):
    """An empty or unknown name means the first on offer."""

    map: str = ""
    car: str = ""
    hex_car: str = ""
    """For maps that are made for off-road cars."""
    duel_car: str = ""
    cup: str = ""
    own_cup_maps: Calendar = ()
    own_cup_class: CarClass | None = None
    """None is the class that suits its maps."""
    level: Level = Level.ROOKIE
    laps: Annotated[int, Meta(ge=1, le=MAX_LAPS)] = FIRST_RACE_LAPS
    cars: Annotated[int, Meta(ge=1, le=MAX_CARS)] = DEFAULT_CARS
    equal_cars: bool = False
    weapons: bool = True
    damage: DamageLevel = DamageLevel.STANDARD
    weather: Weather = Weather.DRY
    wear: WearLevel = WearLevel.OFF
    length: RaceLength = RaceLength.SHORT
    """A Grand Prix goes by this, and not by `laps`."""
    ordering: Annotated[int, Meta(ge=0, le=MOST_PEOPLE)] = 0
    """The people who give orders. With none, the race is in real time."""
    ghosts: GhostChoice = GhostChoice.BOTH
    reverse: bool = False
    time: TimeOfDay | None = None
    """None is the map's own."""
    car_class: CarClass | None = None
    """The class of the field. None goes by the map and the first person's car."""
    rules: RuleSet = RuleSet.STANDARD

    @property
    def damage_level(self) -> DamageLevel:
        """As printed leaves no choice of damage or wear. What was chosen waits for Standard."""
        return self.damage if self.rules is RuleSet.STANDARD else DamageLevel.TABLETOP

    @property
    def wear_level(self) -> WearLevel:
        return self.wear if self.rules is RuleSet.STANDARD else WearLevel.TABLETOP

    @property
    def house_rules(self) -> HouseRules:
        return replace(self.rules.rules, damage=self.damage_level.multiple)

    @property
    def track(self) -> str:
        """The map's name, with its direction."""
        return with_direction(self.map, self.reverse)

    def rivals(self, course: Course, seats: Sequence[Seat]) -> list[CarSpec]:
        """The designs that the AI drives. Equal cars are the first person's, or the map's best."""
        suited = class_against(seats[0].car, course) if seats else None
        usual = default_cars(course, car_class=self.car_class or suited)
        return [seats[0].car if seats else usual[0]] if self.equal_cars else usual

    def line_up(
        self, course: Course, seats: Sequence[Seat], count: int, *, grand_prix: bool = False
    ) -> Setup:
        """A new race of `count` cars, with these rivals, this length, weapons and damage."""
        cars, laps = self.rivals(course, seats), self.length.laps(course)
        if not grand_prix:
            cars, laps = slowest_first(course, cars, count - len(seats)), self.laps
        seed, rules = fresh_seed(), self.house_rules
        setup = line_up(
            course,
            cars,
            [self.level],
            seed=seed,
            count=count,
            laps=laps,
            seats=seats,
            time=self.time,
        )
        return replace(setup, weapons=self.weapons, rules=rules, grand_prix=grand_prix)

    def weathered(self, course: Course, setup: Setup) -> Setup:
        """The set-up with this weather and this wear. A Standard Grand Prix's wear is scaled."""
        scaled = setup.grand_prix and self.rules is RuleSet.STANDARD
        wear = WearLevel.SCALED if scaled else self.wear_level
        rules = replace(setup.rules, wear=TABLETOP.wear if wear is WearLevel.TABLETOP else 0.0)
        setup = replace(setup, weather=self.weather, rules=rules)
        return with_scaled_wear(course, setup) if wear is WearLevel.SCALED else setup


class Settings(Struct, frozen=True):
    bindings: Bindings = field(default_factory=Bindings)
    halves: SharedKeyboard = field(default_factory=SharedKeyboard)
    layouts: dict[str, Layout] = {}
    """The layouts of wheels and unmapped pads, by model."""
    dead_zone: Annotated[float, Meta(ge=0, le=WIDEST_DEAD_ZONE)] = DEFAULT_DEAD_ZONE
    master_volume: Share = 0.8
    engine_volume: Share = 0.8
    effects_volume: Share = 0.8
    music_volume: Share = 0.8
    metric: bool = False
    camera: Distance = Distance.STANDARD
    car_up: bool = False
    shake: bool = True
    flashing: bool = True
    text_size: Annotated[float, Meta(ge=1, le=LARGEST_TEXT)] = 1.0
    rumble: bool = True
    auto_throttle: bool = False
    racing_line: bool = True
    corner_cue: bool = True
    braking_help: BrakingHelpSetting = BrakingHelpSetting.ROOKIES
    game_speed: Annotated[float, Meta(ge=SLOWEST, le=1)] = 1.0
    full_screen: bool = False
    schooled: bool = False
    """The driving school has been seen through."""
    starts: Annotated[int, Meta(ge=0)] = 0
    """Races started are counted only until the controls are known."""
    choices: RaceChoices = RaceChoices()
    form: RecentResults = RecentResults()
    dropped_maps: tuple[str, ...] = ()
    """The paths of maps that were dropped on the window, oldest first."""

    @property
    def knows_controls(self) -> bool:
        return self.starts >= STARTS_TO_LEARN


def merged(before: Settings, after: Settings, latest: Settings) -> Settings:
    """One game's change, made to the settings that another game may have saved since."""
    settings: Settings = rebased(before, after, latest)
    known = {*before.dropped_maps, *settings.dropped_maps}
    theirs = (path for path in latest.dropped_maps if path not in known)
    return replace(settings, dropped_maps=(*theirs, *settings.dropped_maps))


def settings_file(tell: Callable[[str], None]) -> UserFile[Settings]:
    return UserFile(user_folder() / "settings.json", Settings, VERSION, tell)
