"""An event, as its file has it. It names its map and cars, and can point to no other file."""

from typing import Annotated, get_args

from msgspec import Meta, Struct, field

from ai.characters import Character
from ai.levels import PACES, Level
from maps.course import MAX_CARS, MAX_LAP_M, MAX_LAPS
from maps.direction import with_direction
from race.medals.targets import Targets
from race.tour.kinds import KNOCKOUT, EventKind, Measure
from rules.cars.car_class import CarClass
from rules.cars.choices import one_of
from rules.cars.design import HexColour, Name
from rules.cars.spec import Livery, Pattern, colour_of
from rules.house import DEFAULT, HouseRules
from rules.terrain import RACING_TYRES, Tyres
from rules.weather import TimeOfDay, Weather

VERSION = 1
LONGEST_S = 600

Line = Annotated[
    str, Meta(pattern=r"^[^\x00-\x1f\x7f]{0,120}\Z", description="one line of up to 120 characters")
]
_Score = Annotated[float, Meta(ge=-KNOCKOUT, le=1_000_000)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Count = Annotated[int, Meta(ge=1, le=MAX_CARS)]


class Colours(Struct, frozen=True):
    body: HexColour
    trim: HexColour
    pattern: Annotated[Pattern, one_of(get_args(Pattern))] = "plain"

    @property
    def livery(self) -> Livery:
        return Livery(colour_of(self.body), colour_of(self.trim), self.pattern)


class Rival(Struct, frozen=True):
    count: _Count = 1
    level: Annotated[str | int, one_of(map(str, Level), PACES)] = "rookie"
    car: Name | None = None
    """With none, the cars of the event's class take turns, the slowest in front."""
    name: Name | None = None
    character: Annotated[Character, one_of(Character)] | None = None
    colours: Colours | None = None
    says: Line = ""
    """A rival with something to say beforehand is the event's `star`."""
    beaten: Line = ""
    gloats: Line = ""


class MedalScores(Struct, frozen=True):
    bronze: _Score
    silver: _Score
    gold: _Score


class TourEvent(Struct, frozen=True, kw_only=True):
    """A key that is None has a value that follows from the map or the kind."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    title: Name
    about: Line = ""
    kind: Annotated[EventKind, one_of(EventKind)]
    medals: MedalScores
    map: Name
    reverse: bool = False
    time: Annotated[TimeOfDay, one_of(TimeOfDay)] | None = None
    weather: Annotated[Weather, one_of(Weather)] = Weather.DRY
    seed: Annotated[int, Meta(ge=0, le=1_000_000)] = 1
    """Every try has the same dice and the same sky."""
    car: Name | None = None
    car_class: Annotated[CarClass, one_of(CarClass)] | None = field(default=None, name="class")
    tyres: Annotated[Tyres, one_of(RACING_TYRES)] | None = None
    tyre_wear: _Share = 0.0
    fuel: Annotated[float, Meta(ge=0.01, le=1)] = 1.0
    """These three are the player's at the start."""
    braking_help: bool = False
    weapons: bool | None = None
    rules: HouseRules = DEFAULT
    rivals: tuple[Rival, ...] = ()
    """They are in grid order."""
    laps: Annotated[int, Meta(ge=1, le=MAX_LAPS)] | None = None
    grid: _Count | None = None
    seconds: Annotated[float, Meta(ge=3, le=LONGEST_S)] | None = None
    """The clock of an overtaking event, or the time between eliminations."""
    stops: Annotated[int, Meta(ge=1, le=10)] | None = None
    start_m: Annotated[float, Meta(ge=0, le=MAX_LAP_M)] | None = None
    length_m: Annotated[float, Meta(ge=50, le=5000)] | None = None
    spacing_m: Annotated[float, Meta(ge=10, le=500)] | None = None

    @property
    def track(self) -> str:
        return with_direction(self.map, self.reverse)

    @property
    def field_of_rivals(self) -> list[Rival]:
        """One entry for each car."""
        return [rival for rival in self.rivals for _ in range(rival.count)]

    @property
    def armed(self) -> bool:
        usual = self.kind in (EventKind.SURVIVAL, EventKind.DUEL)
        return usual if self.weapons is None else self.weapons

    @property
    def rolling_start(self) -> bool:
        """The cars begin at speed, strung out along the road ahead of the player."""
        return self.kind in (EventKind.OVERTAKING, EventKind.PUZZLE)

    @property
    def player(self) -> int:
        """The index of the player's car. It starts last, or first if it is to be hunted."""
        usual = 1 if self.kind is EventKind.SURVIVAL else len(self.field_of_rivals) + 1
        return (self.grid or usual) - 1

    @property
    def star(self) -> Rival | None:
        return next((rival for rival in self.rivals if rival.says), None)

    @property
    def measure(self) -> Measure:
        return self.kind.measure(alone=not self.rivals)

    @property
    def targets(self) -> Targets:
        scores = self.medals.bronze, self.medals.silver, self.medals.gold
        return Targets(scores, self.measure.lower_is_better)

    def car_of(self, rival: Rival) -> int:
        """The index of a rival's car."""
        place = self.field_of_rivals.index(rival)
        return place + (place >= self.player)
