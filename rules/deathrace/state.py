"""A match at one moment, as plain data: msgspec can save it, and `copy.deepcopy` can fork it."""

from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Struct

from rules.bounded import CarIndex
from rules.deathrace.design import Design, flank_mp
from rules.deathrace.moves import Figure, Shot
from rules.deathrace.odds import Odds, odds
from rules.deathrace.tables import PLAY, Hobble, Location
from rules.dice import Dice
from store.vetting import index_into

Cell = Annotated[int, index_into("cells")]
Direction = Annotated[int, index_into(6)]
TeamIndex = Annotated[int, index_into("teams")]

Ending = Literal["points", "last team", "stalled", "turn limit"]
BLIND_SENSOR_HITS = 4


class Pace(IntEnum):
    """Each is worth its modifier to the vehicle's own attacks."""

    STILL = 0
    CRUISE = 1
    FLANK = 2


class Motion(Struct, frozen=True, gc=False):
    """Where a vehicle is, and what it has done so far in this turn's move."""

    cell: Cell
    facing: Direction
    mp: Figure = 0
    hexes: Figure = 0
    heading: Direction = 0
    """The direction in which it entered this hex."""
    turned: bool = False
    """It has turned in this hex."""
    backed: bool = False
    paved: bool = False
    """It has been on pavement all the way, which is worth one more MP."""
    cheap_hexes: int = 0
    climbed: bool = False
    """It has had its free change of level."""
    swerves: int = 0
    """Hexes in which it turned under the supercharger."""
    halted: bool = False
    """It may enter no further hex."""
    passed: int = 0
    """The checkpoints that it has passed under its own power."""
    straight: Figure = 0
    """The hexes that it has entered in one straight line, this one included."""


class Vehicle(Struct):
    index: int
    team: TeamIndex
    name: str
    """No other vehicle in the match has this name."""
    design: Design
    motion: Motion
    checkpoints: int
    """The checkpoints passed since the finish line; negative on the grid."""
    armour: dict[Location, Figure]
    structure: dict[Location, Figure]
    ammo: dict[str, int]
    cruise_mp: Figure
    blade: bool
    laps: int = 0
    kills: int = 0
    turret: Figure = 0
    """The turret's facing, in hexsides clockwise from the nose."""
    # Lasting damage.
    motive_hits: list[str] = []
    hobble: Hobble | None = None
    blown: bool = False
    """Its supercharger is blown."""
    criticals: list[str] = []
    """The critical hits with a lasting effect on the whole vehicle."""
    stabilisers: list[Location] = []
    jammed: list[int] = []
    lost_weapons: list[int] = []
    turret_jammed: bool = False
    stun_turns: int = 0
    """The turns of stun still to come."""
    destroyed_on: int | None = None
    """The turn in which it was destroyed."""
    cleared: bool = False
    """Its wreck has been taken away."""
    # This turn only.
    pace: Pace = Pace.STILL
    done: bool = False
    """It has had its go in this phase."""
    boosted: bool = False
    skidded: bool = False
    stunned: bool = False
    charging: CarIndex | None = None
    hurt_by: CarIndex | None = None
    """The last enemy vehicle to damage it."""
    meeting: CarIndex | None = None
    """An enemy that is charging it, and that it may fire at point-blank."""

    @property
    def cell(self) -> int:
        return self.motion.cell

    @property
    def facing(self) -> int:
        return self.motion.facing

    @property
    def alive(self) -> bool:
        return self.destroyed_on is None

    @property
    def immobile(self) -> bool:
        return self.hobble == "immobile"

    @property
    def mobile(self) -> bool:
        return self.alive and not self.immobile

    @property
    def flank_mp(self) -> int:
        """The most that it may spend in this turn, before any bonus for pavement."""
        if self.blown or self.stunned or self.hobble == "backwards-only":
            return self.cruise_mp
        return flank_mp(self.cruise_mp, supercharged=self.boosted)

    @property
    def mended_mp(self) -> int:
        """The cruising speed to which running repairs can bring it back."""
        return max(self.design.cruise_mp - PLAY.lasting_loss_mp, 1)

    @property
    def turret_locked(self) -> bool:
        return "turret lock" in self.criticals or "engine" in self.criticals

    @property
    def kill_points(self) -> int:
        return self.design.tons // PLAY.tons_a_point

    def completes_lap(self, end: Motion, checkpoints: int) -> bool:
        """Whether driving on to there ends a lap, on a track with so many checkpoints."""
        return self.checkpoints + end.passed - self.motion.passed >= (self.laps + 1) * checkpoints

    def driving_odds(self, rule: str, situation: dict[str, int]) -> Odds:
        table = PLAY.modifiers
        damage = {
            "motive damage": sum(table.motive_driving[hit] for hit in self.motive_hits),
            "driver hit": table.driver_hit * ("driver" in self.criticals),
            "commander hit": table.commander_hit * ("commander" in self.criticals),
        }
        return odds(rule, self.design.driving, situation | damage)


class AimedShot(Struct, frozen=True):
    """One shot, with its odds fixed: fire is simultaneous, so later damage changes nothing."""

    vehicle: CarIndex
    shot: Shot
    odds: Odds
    distance: int
    side: Literal["front", "left", "right", "rear"]
    """The side of the target that would be hit."""
    expected_damage: float


class MatchRules(Struct, frozen=True):
    """The house rules that bear on a match. The defaults are what older files were played under."""

    charges: bool = False
    """A charge is straight, unsupercharged and met with fire; a blade spares the running gear."""
    guns: bool = False
    """No shot is sure, and each further gun is less so."""
    repairs: bool = False
    late_laps: bool = False
    leeway: bool = True
    """The turn in which a team reaches the winning score is played out."""


class State(Struct):
    teams: tuple[str, ...]
    vehicles: list[Vehicle]
    dice: Dice
    turn_limit: int
    lap_points: list[int]
    kill_points: list[int]
    turn: Figure = 0
    phase: Literal["move", "fire"] = "move"
    initiative: list[TeamIndex] = []
    """The teams, the one that goes first (the loser) first."""
    queue: list[TeamIndex] = []
    """The team for each go that is left in this phase."""
    underway: CarIndex | None = None
    """A vehicle that must finish its move: after a supercharger roll, or a sideslip."""
    declared: list[AimedShot] = []
    ending: Ending | None = None
    winner: TeamIndex | None = None
    """None after a draw."""
    rules: MatchRules = MatchRules()

    @property
    def late(self) -> bool:
        return self.rules.late_laps and self.turn >= PLAY.late_turn

    @property
    def lap_worth(self) -> int:
        return PLAY.late_lap_points if self.late else PLAY.lap_points

    def mending(self, vehicle: Vehicle) -> bool:
        return self.rules.repairs and vehicle.mobile and vehicle.cruise_mp < vehicle.mended_mp

    def points(self, team: int) -> int:
        return self.lap_points[team] + self.kill_points[team]

    def members(self, team: int) -> list[Vehicle]:
        """A team's vehicles that are not destroyed."""
        return [each for each in self.vehicles if each.team == team and each.alive]

    def enemies(self, team: int) -> list[Vehicle]:
        return [each for each in self.vehicles if each.team != team and each.alive]

    def occupants(self, cell: int) -> list[Vehicle]:
        """The vehicles in a cell, wrecks included."""
        return [each for each in self.vehicles if each.cell == cell and not each.cleared]


def fresh_vehicle(index: int, team: int, name: str, design: Design, motion: Motion) -> Vehicle:
    return Vehicle(
        index,
        team,
        name,
        design,
        motion,
        checkpoints=0,
        armour=design.armour_points,
        structure=dict.fromkeys(design.armour_points, design.structure_points),
        ammo=design.shots,
        cruise_mp=design.cruise_mp,
        blade=design.bulldozer,
    )
