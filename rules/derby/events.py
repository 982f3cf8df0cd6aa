"""What happens in a derby, in the order to show it. `time_s` is the turn and `car` the seat."""

from typing import Literal

from rules.bounded import CarIndex, RacePlace
from rules.derby.figures import Ability, CollisionOutcome
from rules.derby.state import Yards
from rules.derby.track import Measure, Spot, Stop
from rules.events import Event, Finish, Lap, Overtake, Retirement, Roll


class DraftRoll(Roll, frozen=True, tag="draft_roll"):
    """Dice after the first broke ties. `pick` and `grid` count from 1."""

    pick: RacePlace
    grid: RacePlace


class Picked(Event, frozen=True, tag="picked"):
    car: CarIndex
    animal: str


class TurnBegan(Event, frozen=True, tag="turn"):
    car: CarIndex
    hindrance: Literal["stunned", "gassed", "halved"] | None


class Paced(Roll, frozen=True, tag="pace"):
    """`result` is "accelerate", "brake" or "hold". `stride` is the yards that it will run."""

    speed: Yards
    stride: Yards


class Moved(Event, frozen=True, tag="move"):
    """One straight stretch. A move that meets rivals comes as several."""

    car: CarIndex
    start: Spot
    end: Spot
    degrees: Measure
    how: Literal["run", "charge", "thrown"]


class Stopped(Event, frozen=True, tag="stopped"):
    """A racer is stopped by an obstacle, which stuns, or before a gate that it would miss."""

    car: CarIndex
    by: Stop
    spot: Spot


class LeftTrack(Event, frozen=True, tag="left_track"):
    car: CarIndex


class Serviced(Event, frozen=True, tag="pit_stop"):
    car: CarIndex
    points: Yards
    repaired: bool


class Yielded(Event, frozen=True, tag="yielded"):
    car: CarIndex
    other: CarIndex


class Showdown(Roll, frozen=True, tag="showdown"):
    """`car` attacks `other`. `result` is "through" or "stuck". The dice are one each, or none."""

    other: CarIndex
    margin: int


class Contest(Roll, frozen=True, tag="contest"):
    """`car` tries a collision, with the first die. `result` is "won" or "lost"."""

    other: CarIndex


class Collision(Event, frozen=True, tag="contact"):
    car: CarIndex
    other: CarIndex


class CollisionRoll(Roll, frozen=True, tag="collision_roll"):
    """`total` is from 1 to 8, and `result` is its outcome, which a shrug may yet refuse."""

    total: int


class Suffered(Event, frozen=True, tag="suffered"):
    car: CarIndex
    outcome: CollisionOutcome


class WitsRoll(Roll, frozen=True, tag="wits_roll"):
    """`rule` is the decision, and `result` is "passed" or "failed"."""

    needs: int


class Used(Event, frozen=True, tag="ability"):
    """An action is paid for, or a trait comes into play, at `spot` and perhaps against `other`."""

    car: CarIndex
    ability: Ability
    spot: Spot
    other: CarIndex | None = None


class Bitten(Event, frozen=True, tag="bitten"):
    car: CarIndex
    other: CarIndex


class Gassed(Event, frozen=True, tag="gassed"):
    car: CarIndex


class CloudLifted(Event, frozen=True, tag="cloud_lifted"):
    car: CarIndex
    spot: Spot


DerbyEvent = (
    DraftRoll | Picked | TurnBegan | Paced | Moved | Stopped | LeftTrack | Serviced | Yielded
    | Showdown | Contest | Collision | CollisionRoll | Suffered | WitsRoll | Used | Bitten
    | Gassed | CloudLifted | Overtake | Lap | Finish | Retirement
)  # fmt: skip
"""Every event of a derby, for msgspec."""
