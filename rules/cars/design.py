"""The design file's format: which parts a car has. It holds no computed figure."""

from itertools import permutations
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rules.cars.armament import FACES as FACES
from rules.cars.armament import SIDES, Mount
from rules.cars.armament import Weapon as Weapon
from rules.cars.choices import one_of
from rules.cars.drivetrain import Booster
from rules.cars.drivetrain import Engine as Engine
from rules.cars.drivetrain import Tank as Tank
from rules.cars.parts import PARTS, Kind, Tread
from rules.cars.rows import Part
from rules.house import HouseRules
from rules.terrain import Gear
from rules.typed_toml import MAX_LIST as MAX_LIST
from store.vetting import require

VERSION = 2
ORDERS = tuple(map("-".join, permutations(("engine", "crew", "cargo"))))
"""The ways in which a duelling car's compartments may lie, from nose to tail."""
GROUPS = {"crew": tuple(PARTS.roles), "engine-and-tank": ("engine", "tank")}
"""Parts that may share one piece of component armour."""


Points = Annotated[int, Meta(ge=0, le=500)]
Material = Annotated[str, one_of(PARTS.materials)]
HexColour = Annotated[
    str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description='a colour such as "#ff8000"')
]
Name = Annotated[
    str, Meta(pattern=r"^(?=.*\S)[^\x00-\x1f\x7f]{1,40}\Z", description="1 to 40 characters")
]
Pattern = Literal[
    "plain", "stripes", "chevrons", "spots", "chequer", "quarters", "tiger", "flames", "bolt"
]


class Paint(Struct, frozen=True):
    body: HexColour = "#d8dce2"
    trim: HexColour = "#2a6fdb"
    pattern: Annotated[Pattern, one_of(get_args(Pattern))] = "plain"

    def __post_init__(self) -> None:
        for colour in ("body", "trim"):
            force_setattr(self, colour, getattr(self, colour).lower())


class Axle(Struct, frozen=True):
    tyres: Annotated[str, one_of(PARTS.tyres)]
    count: Annotated[int, one_of((2, 4))] = 2
    tread: Annotated[str, one_of(PARTS.treads)] = "plain"
    steelbelted: bool = False
    fireproof: bool = False
    brakes: Annotated[str, one_of(PARTS.brakes)] = "standard"
    hub_guards: Points = 0
    """Points on each wheel."""
    wheelguards: Points = 0
    fake_hub_guards: bool = False
    fake_wheelguards: bool = False
    side_by_side: bool = False
    """Its four wheels are in pairs, not in line."""

    @property
    def guarded_wheels(self) -> int:
        """Wheels side by side share one guard of each sort."""
        return 2 if self.side_by_side else self.count

    @property
    def guards(self) -> dict[str, int]:
        """Each sort of guard that it seems to have, outermost first. A fake has no points."""
        sorts = (
            ("wheelguard", self.wheelguards, self.fake_wheelguards),
            ("hub guard", self.hub_guards, self.fake_hub_guards),
        )
        return {name: points for name, points, fake in sorts if points or fake}

    @property
    def tread_type(self) -> Tread:
        return PARTS.treads[self.tread]


class Wheels(Struct, frozen=True):
    front: Axle
    back: Axle
    shocks: Annotated[str, one_of(PARTS.shocks)] = "standard"
    hub_guard_material: Material = "plastic"

    @property
    def axles(self) -> dict[str, Axle]:
        return {"front": self.front, "back": self.back}

    @property
    def count(self) -> int:
        return self.front.count + self.back.count

    @property
    def racing_axles(self) -> int:
        return sum(axle.tread_type.racing for axle in self.axles.values())


class CrewMember(Struct, frozen=True):
    role: Annotated[str, one_of(PARTS.roles)]
    kit: Annotated[str, one_of(PARTS.kits)] = "racing"
    safety_seat: bool = False
    computer: Annotated[str, one_of(PARTS.computers)] | None = None
    computer_mount: Mount | None = None
    """Where the weapon is that a single-weapon computer aims."""


class Wings(Struct, frozen=True):
    spoiler: bool = False
    airdam: bool = False
    material: Material = "plastic"


class Armour(Struct, frozen=True):
    material: Material = "plastic"
    front: Points = 0
    back: Points = 0
    left: Points = 0
    right: Points = 0
    top: Points = 0
    underbody: Points = 0

    @property
    def points(self) -> int:
        return sum(getattr(self, face) for face in FACES)


class ComponentArmour(Struct, frozen=True):
    around: Annotated[
        str,
        one_of(
            PARTS.roles,
            ("engine", "tank", "battery"),
            GROUPS,
            (f"{face}-weapons" for face in SIDES),
        ),
    ]
    points: Points
    material: Material = "plastic"

    @property
    def covers(self) -> tuple[str, ...]:
        return GROUPS.get(self.around, (self.around,))


class Unlisted(Struct, frozen=True):
    """What a printed sheet has beyond the parts that it lists."""

    cost: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    weight_lb: Annotated[float, Meta(ge=0, le=10_000)] = 0


class Design(Struct, frozen=True, kw_only=True, cache_hash=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)]
    name: Name
    kind: Annotated[Kind, one_of(get_args(Kind))] = "f1"
    body: Annotated[str, one_of(PARTS.bodies)]
    frame: Annotated[str, one_of(PARTS.frames)] = "standard"
    chassis: Annotated[str, one_of(PARTS.chassis)] = "standard"
    suspension: Annotated[str, one_of(PARTS.suspensions)] = "standard"
    aerodynamics: Annotated[str, one_of(PARTS.aerodynamics)] = "none"
    running_gear: Annotated[Gear, one_of(PARTS.running_gear)] = Gear.WHEELED
    extinguisher: Annotated[str, one_of(PARTS.extinguishers)] | None = None
    accessories: tuple[Annotated[str, one_of(PARTS.accessories, PARTS.f1.banned)], ...] = ()
    livery: Paint = Paint()
    engine: Engine
    tank: Tank | None = None
    """An electric car has none."""
    wheels: Wheels
    crew: tuple[CrewMember, ...] = (CrewMember("driver"),)
    weapons: tuple[Weapon, ...] = ()
    wings: Wings = Wings()
    armour: Armour = Armour()
    inner_armour: tuple[Armour, ...] = ()
    """Further layers under `armour`, outermost first."""
    component_armour: tuple[ComponentArmour, ...] = ()
    unlisted: Unlisted = Unlisted()
    sloped: bool = False
    compartments: Annotated[str, one_of(ORDERS)] = ORDERS[0]
    boosters: tuple[Booster, ...] = ()
    pod_ejectors: bool = False
    about: Annotated[
        str,
        Meta(pattern=r"^[^\x00-\x1f\x7f]{0,60}\Z", description="one line of up to 60 characters"),
    ] = ""
    """How it means to win."""

    def __post_init__(self) -> None:
        """Each version only adds keys, so the same parts make the same design in any."""
        force_setattr(self, "version", VERSION)

    def check_stored(self) -> None:
        require(not self.power_fault(), "a car has no engine or no tank")

    def power_fault(self) -> tuple[str, str] | None:
        """The key at fault and the cause, if the design does not say what drives it."""
        if self.engine.cid and self.engine.plant:
            return "engine.plant", "a car has a gas engine (cid) or an electric plant, not both"
        if not (self.engine.cid or self.engine.plant):
            return "engine.cid", "this key is missing; an electric car has `plant` in its place"
        return ("tank", "this key is missing") if self.engine.cid and not self.tank else None

    @property
    def electric(self) -> bool:
        return self.engine.plant is not None

    @property
    def has_boosts(self) -> bool:
        """It has boosters, jets, capacitors or nitrous oxide, which a pit crew can renew."""
        return bool(self.boosters) or any(self.engine.surges.values())

    @property
    def can_exceed_top_speed(self) -> bool:
        return self.electric or any(booster.face == "back" for booster in self.boosters)

    @property
    def takes_paint(self) -> bool:
        return "no-paint-windscreen" not in self.accessories

    @property
    def fuel_gal(self) -> float:
        """A full tank, or a plant's full charge counted in gallons."""
        if self.electric:
            return self.engine.full_charge / PARTS.electric.units_per_gallon
        return self.tank.gallons if self.tank else 0

    @property
    def f1_body(self) -> bool:
        """An F1 body has its frame, suspension, streamlining and safety seat built in."""
        return PARTS.bodies[self.body].kind == "f1"

    @property
    def fitted_accessories(self) -> list[tuple[str, Part]]:
        """The accessories that the tables have figures for. Banned ones may have only a name."""
        return [(n, PARTS.accessories[n]) for n in self.accessories if n in PARTS.accessories]

    @property
    def armour_layers(self) -> tuple[Armour, ...]:
        return (self.armour, *self.inner_armour)

    def tank_is_with_engine(self, rules: HouseRules) -> bool:
        """The house rules may put them in one compartment, unless the tank is in cargo space."""
        return rules.tank_with_engine and not (self.tank and self.tank.in_cargo)

    def is_smart_link(self, link: int | None) -> bool:
        """A link between the turret and a weapon in the body aims both."""
        arcs = {
            weapon.arc for weapon in self.weapons if link in weapon.links and not weapon.dropped
        }
        return "turret" in arcs and len(arcs) > 1

    def weapons_on(self, mount: str) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.mount == mount]

    def crew_as(self, role: str) -> list[CrewMember]:
        return [member for member in self.crew if member.role == role]
