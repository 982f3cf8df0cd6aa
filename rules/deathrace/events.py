"""What happens in a Death Race. `time_s` is the turn, and `car` indexes the state's vehicles."""

from typing import Literal

from rules.bounded import CarIndex
from rules.deathrace.moves import Figure, Step
from rules.deathrace.state import Cell, Direction, Ending, Pace, TeamIndex
from rules.deathrace.tables import Hobble, Location, Side
from rules.events import Event, Roll
from rules.phrases import Phrase


class Initiative(Event, frozen=True, tag="initiative"):
    """A turn begins. Both tuples are in the order of play; a tie has been rolled again."""

    teams: tuple[TeamIndex, ...]
    rolls: tuple[tuple[int, ...], ...]


class SetOff(Event, frozen=True, tag="set_off"):
    car: CarIndex
    pace: Pace
    mp: Figure
    """The movement points that were planned."""


class Moved(Event, frozen=True, tag="moved"):
    """One hex entered or one hexside turned. `how` is a step, or what carried the vehicle."""

    car: CarIndex
    how: Literal["F", "B", "L", "R", "skid", "sideslip", "push"]
    start: Cell
    cell: Cell
    facing: Direction

    @property
    def driven(self) -> bool:
        return self.how in tuple(Step)


class Check(Roll, frozen=True):
    """A roll against a target number. `result` is "passed" or "failed"."""

    skill: int
    needs: int

    @property
    def passed(self) -> bool:
        return self.result == "passed"


class DrivingRoll(Check, frozen=True, tag="control_roll"):
    """`rule` is supercharger, skid, sideslip, mud, water or dodge."""


class Slide(Event, frozen=True, tag="slide"):
    """A skid or a sideslip begins. A `Moved` follows for each hex that it really covers."""

    car: CarIndex
    how: Literal["skid", "sideslip"]
    direction: Direction
    hexes: Figure


class Impact(Event, frozen=True, tag="crash"):
    car: CarIndex
    into: Literal["wall", "wreck", "slope", "drop"]
    direction: Direction


class ChargeDeclared(Event, frozen=True, tag="charge_declared"):
    car: CarIndex
    target: CarIndex


class ChargeRoll(Check, frozen=True, tag="charge"):
    """`rule` is "charge", or "collision" for a vehicle that slides into another."""

    target: CarIndex


class Rammed(Event, frozen=True, tag="contact"):
    car: CarIndex
    target: CarIndex
    dealt: int
    taken: int


class TurretTurned(Event, frozen=True, tag="turret"):
    car: CarIndex
    turret: Figure
    """The turret's facing, in hexsides clockwise from the nose."""


class ShotRoll(Check, frozen=True, tag="shot"):
    """`rule` is the weapon's name."""

    target: CarIndex
    weapon: Figure


class Cluster(Roll, frozen=True, tag="cluster"):
    """`car` is the target, and `rule` the weapon's name."""

    missiles: int


class Hit(Roll, frozen=True, tag="hit"):
    """`car` takes damage; `rule` is its cause. `armour` and `structure` are what is left there."""

    side: Side
    location: Location
    damage: int
    armour: Figure
    structure: Figure
    by: CarIndex | None


class MotiveRoll(Roll, frozen=True, tag="motive"):
    """`result` is none, minor, moderate, heavy or major."""

    cruise_mp: Figure


class Mended(Event, frozen=True, tag="mended"):
    """Running repairs win back some speed."""

    car: CarIndex
    cruise_mp: Figure


class Hobbled(Event, frozen=True, tag="hobbled"):
    car: CarIndex
    hobble: Hobble
    die: int | None


class CriticalRoll(Roll, frozen=True, tag="critical"):
    """`result` is "none" or an entry of the table; `weapon` names one that jammed or was lost."""

    location: Location
    weapon: str | None


class BladeRoll(Roll, frozen=True, tag="blade"):
    """`result` is "held" or "lost"."""


class Unjammed(Event, frozen=True, tag="unjammed"):
    car: CarIndex
    part: str


class Destroyed(Event, frozen=True, tag="destroyed"):
    car: CarIndex
    cause: Phrase
    by: CarIndex | None
    points: int


class WreckCleared(Event, frozen=True, tag="wreck_cleared"):
    car: CarIndex


class LapDone(Event, frozen=True, tag="lap"):
    car: CarIndex
    lap: int
    points: int


class MatchOver(Event, frozen=True, tag="match_over"):
    ending: Ending
    winner: TeamIndex | None
