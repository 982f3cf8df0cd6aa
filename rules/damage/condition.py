"""The state of every part of one car. It is plain data, saved with a race."""

from typing import Literal

from msgspec import Struct

from rules.bounded import Amount, Percentage
from rules.cars.armament import CORNERS as CORNERS
from rules.cars.armament import faces_of
from rules.damage.figures import Critical
from rules.phrases import Phrase
from rules.terrain import Tyres

Face = Literal["front", "back", "left", "right", "top", "underbody"]
PartKind = Literal[
    "armour",
    "wing",
    "tyre",
    "hub",
    "weapon",
    "shell",
    "gear",
    "crew",
    "tank",
    "engine",
    "battery",
    "booster",
    "discharger",
    "pod",
]
"""A shell is component armour, and gear is a crew member's body armour. A hub is either sort of
guard on a wheel, and a pod may be a rocket platform."""

OPPOSITE: dict[Face, Face] = {
    "front": "back",
    "back": "front",
    "left": "right",
    "right": "left",
    "top": "underbody",
    "underbody": "top",
}


class Part(Struct, omit_defaults=True):
    id: str
    """`armour.front`, `wing.airdam`, `tyre.back-left`, `hub.back-left`, `guard.back-left`,
    `weapon.0`, `booster.0`, `crew.0`, `gear.0`, `shell.0`, `battery.0`, `tank`, `engine`, or the
    mount that a pod or platform is. A number is a place in the design's list.
    Inner armour layers, and the inner wheels of a set of four, end in `.2` or `.3`."""
    name: str
    kind: PartKind
    place: str
    """A face, a corner, a weapon's mount, a crew member's role, `tank`, `engine` or `battery`.
    A shell's is what the design says that it is `around`."""
    full: int
    left: int
    material: str = "plastic"
    shell: str | None = None
    """The id of the component armour round it."""
    off: bool = False
    """A wheel, a wing or a pod that has left the car."""
    carry: float = 0.0
    """The fraction of a point that it has lost beyond `left`, when damage is scaled."""
    fake: bool = False
    """A guard that stops nothing. Until it is shot off, it has a real one's name."""
    rubber_dp: int = 0
    """The damage that strips a plasticore tyre."""

    @property
    def stripped(self) -> bool:
        """A plasticore tyre shows its core."""
        return 0 < self.rubber_dp <= self.full - self.left


class Person(Struct):
    role: str
    below_zero: int = 0
    """Damage that went through them once they had no points left."""
    dead: bool = False


class Condition(Struct):
    parts: dict[str, Part]
    """The parts by id. A face's layers are outermost first, and tyres run from nose to tail."""
    crew: list[Person]
    fuel_gal: Amount
    leaking_gal: Amount = 0.0
    """Fuel that is still to run out of a holed tank."""
    spilt_gal: Amount = 0.0
    """Fuel that has been lost, not burnt."""
    suspension_loss: int = 0
    criticals: dict[Critical, int] = {}
    """The engine's troubles, and the turns for which it has had each."""
    acceleration_loss_mph: float = 0.0
    top_speed_loss_mph: float = 0.0
    engine_stopped: Phrase | None = None
    """Why the engine has stopped, if it has."""
    beached: bool = False
    """It has rolled, and has tyres on fewer than three corners."""
    burning: bool = False
    burnt_turns: int = 0
    heat: int = 0
    """This turn's fire modifiers."""
    spark: int = 0
    """Gunfire reached the engine or the tank this turn: a die of this or less starts a fire."""
    written_off: Phrase | None = None
    """Why the car is written off, if it is."""
    confetti: bool = False
    """Nothing but debris is left."""
    carries: dict[str, float] = {}
    """Fractions of a point that have yet to be felt, by cause, when damage is scaled."""
    compound: Tyres = Tyres.HARD
    front_wear: Percentage = 0.0
    """The wear of the front tyres. It and the next two are percentages."""
    back_wear: Percentage = 0.0
    brake_wear: Percentage = 0.0

    @property
    def tyre_wear(self) -> float:
        """The wear of the more worn axle."""
        return max(self.front_wear, self.back_wear)

    @property
    def least_tyre_wear(self) -> float:
        return min(self.front_wear, self.back_wear)

    def of_kind(self, kind: PartKind, place: str | None = None) -> list[Part]:
        return [p for p in self.parts.values() if p.kind == kind and place in (None, p.place)]

    def mounted_on(self, mount: str) -> list[Part]:
        """The working weapons and boosters there. A face has those of its corners too."""
        inside = (p for p in self.parts.values() if p.kind in ("weapon", "booster") and p.left)
        return [part for part in inside if mount in faces_of(part.place)]

    def guards_of(self, tyre: str) -> list[Part]:
        """The wheelguard and the hub guard on a tyre's wheel, if it has them."""
        ids = (tyre.replace("tyre", sort) for sort in ("guard", "hub"))
        return [self.parts[each] for each in ids if each in self.parts]

    def armoured(self, face: str) -> bool:
        return any(layer.left for layer in self.of_kind("armour", face))

    def works(self, part: str) -> bool:
        """A part works fully until its last point is gone."""
        return self.parts[part].left > 0

    def conscious(self, member: int) -> bool:
        return self.parts[f"crew.{member}"].left > 1

    def wounded(self, member: int) -> bool:
        body = self.parts[f"crew.{member}"]
        return body.left < body.full

    @property
    def driver(self) -> int | None:
        for member, person in enumerate(self.crew):
            if person.role == "driver":
                return member
        return None

    def bare_corners(self) -> list[str]:
        """The corners with no tyre left."""
        shod = {tyre.place for tyre in self.of_kind("tyre") if tyre.left}
        return [corner for corner in CORNERS if corner not in shod]

    def lost_corners(self) -> list[str]:
        """The corners with no wheel left."""
        wheeled = {tyre.place for tyre in self.of_kind("tyre") if not tyre.off}
        return [corner for corner in CORNERS if corner not in wheeled]
