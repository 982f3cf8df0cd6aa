"""What happens in a race. Sound, effects, the HUD and the results are made from these.

`car` is an index into the race's entrants, and `time_s` counts from lights out.
"""

from typing import Annotated, Literal

from msgspec import Struct

from rules.bounded import CarIndex, RacePlace, Share
from rules.phrases import Phrase
from store.vetting import Bounds, index_into

FURTHEST_M = 1e7
LONGEST_S = 1e6
_Seconds = Annotated[float, Bounds(0, LONGEST_S)]
_Mph = Annotated[float, Bounds(-1e4, 1e5)]
_Feet = Annotated[float, Bounds(0, 1e6)]
_Points = Annotated[int, Bounds(-1e4, 1e5)]

Side = Literal["front", "back", "left", "right"]
Material = Literal["concrete", "armco", "tyres"]
Cause = Literal[
    "gunfire", "collision", "crash", "braking", "debris", "fire", "dropped", "ram", "strain"
]


class Event(Struct, frozen=True, tag_field="kind"):
    time_s: Annotated[float, Bounds(-LONGEST_S, LONGEST_S)]

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Light(Event, frozen=True, tag="light"):
    """One more start light comes on."""

    lit: Annotated[int, Bounds(0, "lights")]


class Start(Event, frozen=True, tag="start"):
    """The lights go out."""


class Contact(Event, frozen=True, tag="contact"):
    """One touch, however long it lasts, between a car and another car or a wall."""

    car: CarIndex
    side: Side
    weight_lb: float
    closing_mph: _Mph
    x_m: Annotated[float, Bounds(-FURTHEST_M, FURTHEST_M)]
    y_m: Annotated[float, Bounds(-FURTHEST_M, FURTHEST_M)]
    other: CarIndex | None = None
    other_side: Side | None = None
    other_weight_lb: float | None = None
    material: Material | None = None


class AnyRoll(Event, frozen=True):
    """Dice were thrown. The rule and the result are codes, or phrases where they have figures."""

    car: CarIndex
    rule: str | Phrase
    dice: tuple[Annotated[int, Bounds(0, "die_faces")], ...]
    modifiers: dict[str, int]
    result: str | Phrase


class Roll(AnyRoll, frozen=True):
    rule: str
    result: str


class ControlRoll(Roll, frozen=True, tag="control_roll"):
    """`result` is "kept" or "lost". `needs` is None, with no dice, where no roll could save it."""

    speed_mph: _Mph
    status: int
    needs: int | None


class Crash(Roll, frozen=True, tag="crash"):
    """`result` is "skid", "fishtail", "spin", "roll" or "vault"."""


class BogRoll(Roll, frozen=True, tag="bog_roll"):
    """A car enters mud. `result` is "through" or "bogged"."""

    needs: int


class Landing(Event, frozen=True, tag="landing"):
    """A rolling car comes down on one more face, or a vault that began at `vault_mph` ends."""

    car: CarIndex
    face: Literal["left", "right", "top", "underbody"]
    vault_mph: float | None = None


class HardBraking(Event, frozen=True, tag="hard_braking"):
    """A car has spent one more second braking hard enough to harm its tyres."""

    car: CarIndex
    beyond_safe_mph: float


class Recovery(Event, frozen=True, tag="recovery"):
    """The marshals put a car back on the road."""

    car: CarIndex


class ShortCut(Event, frozen=True, tag="short_cut"):
    car: CarIndex


class Overtake(Event, frozen=True, tag="overtake"):
    car: CarIndex
    other: CarIndex
    place: RacePlace


class Sector(Event, frozen=True, tag="sector"):
    """`sector` counts from 0. `best` says whose record it is, in this race."""

    car: CarIndex
    sector: Annotated[int, index_into("sectors")]
    seconds: _Seconds
    best: Literal["race", "own"] | None


class Lap(Event, frozen=True, tag="lap"):
    """`lap` counts from 1. `best` says whose record it is, in this race."""

    car: CarIndex
    lap: Annotated[int, Bounds(1, "laps")]
    seconds: _Seconds
    best: Literal["race", "own"] | None


class Finish(Event, frozen=True, tag="finish"):
    car: CarIndex
    place: RacePlace


class Shot(Roll, frozen=True, tag="shot"):
    """`car` fires one weapon at `target`. `result` is "hit" or "miss".

    It hits if the dice and the modifiers reach `needs`, and the dice are not a natural 2.
    """

    target: CarIndex
    weapon: str
    """Its name in the parts table."""
    family: Literal["gun", "rocket", "laser", "targeting"]
    mount: str
    aim: str
    """It is "body", "tyres" or "top"."""
    needs: int
    chance: Share


class Drop(Event, frozen=True, tag="drop"):
    """A dropped weapon lays one counter, such as "mines". `weapon` names the part."""

    car: CarIndex
    counter: str
    weapon: str
    mount: str


class RunOver(Roll, frozen=True, tag="run_over"):
    """`car` meets a counter that `by` laid. `rule` names it, and `result` is "hit" or "missed".

    Mines and spikes hit on a die of `up_to` or less. Anything else needs no roll.
    """

    by: CarIndex
    up_to: int | None
    x_m: Annotated[float, Bounds(-FURTHEST_M, FURTHEST_M)]
    y_m: Annotated[float, Bounds(-FURTHEST_M, FURTHEST_M)]


class Boost(Event, frozen=True, tag="boost"):
    """A booster or a surge, as the parts tables name it, is set off, or the "plant" is pushed."""

    car: CarIndex
    part: str
    mph: _Mph
    """What it adds to the speed each second."""
    difficulty: _Points


class Jump(Event, frozen=True, tag="jump"):
    """A jump jet fires. One that is too small for the car lifts it by nothing."""

    car: CarIndex
    height_ft: _Feet


class TouchDown(Event, frozen=True, tag="touch_down"):
    car: CarIndex
    flown_ft: _Feet
    difficulty: _Points


class Ejection(Event, frozen=True, tag="ejection"):
    """A car throws off its rocket pods."""

    car: CarIndex


class Charge(Event, frozen=True, tag="charge"):
    """`car` shows that it is about to ram `target`."""

    car: CarIndex
    target: CarIndex


class Ram(Event, frozen=True, tag="ram"):
    """`car` has struck `other` with its ramplate, for so many points of damage."""

    car: CarIndex
    other: CarIndex
    points: _Points


class DamageRoll(AnyRoll, frozen=True, tag="damage_roll"):
    """A roll that damage calls for: a loose tyre, the suspension, the engine, a fire."""

    rule: Phrase
    result: Phrase


class Damage(AnyRoll, frozen=True, tag="damage"):
    """`car` takes damage. The dice and the modifiers add up to `points`."""

    rule: Phrase
    result: Phrase
    cause: Cause
    face: str
    """A side, "top", "underbody" or "tyres"."""
    points: _Points
    steps: tuple[tuple[str, _Points], ...]
    """Each part that took some, in order, and how much. One that took 0 halved it."""
    by: CarIndex | None = None
    """The car that did it."""
    news: tuple[Phrase, ...] = ()
    """The losses that followed."""


class Hit(Damage, frozen=True, tag="hit"):
    """Damage from a shot, or from what a dropped weapon has laid."""

    weapon: str = ""


class PartLost(Event, frozen=True, tag="part_lost"):
    """A part is destroyed or torn off. `part` is its plain name."""

    car: CarIndex
    part: str


class Explosion(Event, frozen=True, tag="explosion"):
    car: CarIndex


class Retirement(Event, frozen=True, tag="retirement"):
    """A car is out of the race."""

    car: CarIndex
    status: Literal["retired", "destroyed"]
    reason: Phrase
    cause: Cause | None = None
    """What did the damage, if damage it was."""
    by: CarIndex | None = None


class Wrecked(Retirement, frozen=True, tag="wreck"):
    """A car is lost, but not its driver's race: a spare is on its way."""


class Spare(Event, frozen=True, tag="spare"):
    """The team's spare car joins, in place of a wreck."""

    car: CarIndex


class TakeAim(Event, frozen=True, tag="aim"):
    """`car` begins to show its aim at `target`."""

    car: CarIndex
    target: CarIndex


class Dodge(Event, frozen=True, tag="dodge"):
    """`car` has swerved out of the aim of `by`."""

    car: CarIndex
    by: CarIndex


class Unsettled(Event, frozen=True, tag="unsettled"):
    """A weapon has slowed a car, which none can do again for a while."""

    car: CarIndex
    by: CarIndex | None
    force: Share = 1.0


class WeaponsFree(Event, frozen=True, tag="weapons_free"):
    """The car has ended its first sector, and may fire and be fired at."""

    car: CarIndex


class RainChange(Event, frozen=True, tag="rain_change"):
    """`rain` is a `rules.weather.Rain`."""

    rain: int


class PitEntry(Event, frozen=True, tag="pit_entry"):
    car: CarIndex


class PitStop(AnyRoll, frozen=True, tag="pit_stop"):
    """A crew starts work. The roll is theirs, and `result` lists their jobs."""

    rule: str
    result: Phrase
    seconds: _Seconds


class PitExit(Event, frozen=True, tag="pit_exit"):
    """`seconds` is the whole time in the lane."""

    car: CarIndex
    seconds: _Seconds


class Penalty(Event, frozen=True, tag="penalty"):
    """`seconds` are lost, and `fine` is in dollars."""

    car: CarIndex
    offence: Phrase
    seconds: _Seconds = 0.0
    fine: int = 0


class SafetyCar(Event, frozen=True, tag="safety_car"):
    """It comes out, is to go in at the end of this lap, or has gone and the race is on again."""

    phase: Literal["out", "ending", "in"]
