"""A vehicle's and a team's design: which parts they have. No computed figure is stored."""

import math
from typing import Annotated, get_args

from msgspec import Meta, Struct

from rules.cars.choices import one_of
from rules.cars.design import Name, Paint
from rules.deathrace.tables import PARTS, Location, Weapon
from rules.terrain import Gear

INNER_SPHERE = "inner-sphere"
LOCATIONS: tuple[Location, ...] = get_args(Location)

Points = Annotated[int, Meta(ge=0, le=999)]
Skill = Annotated[int, Meta(ge=0, le=12)]
Tons = Annotated[float, Meta(ge=0, le=200)]
WeaponName = Annotated[str, one_of(PARTS.weapons)]


class Armour(Struct, frozen=True):
    front: Points = 0
    left: Points = 0
    right: Points = 0
    rear: Points = 0
    turret: Points | None = None


class Mount(Struct, frozen=True):
    name: WeaponName
    mount: Annotated[Location, one_of(LOCATIONS)] = "front"

    @property
    def weapon(self) -> Weapon:
        return PARTS.weapons[self.name]


class Ammo(Struct, frozen=True):
    weapon: WeaponName
    tons: Tons = 1.0


class Design(Struct, frozen=True, kw_only=True):
    name: Name
    tons: Annotated[int, Meta(ge=1, le=200)]
    cruise_mp: Annotated[int, Meta(ge=0, le=50)]
    motive: Annotated[Gear, one_of(PARTS.motives)] = Gear.WHEELED
    engine: Annotated[str, one_of(PARTS.engines)] = "combustion"
    plating: Annotated[str, one_of(PARTS.platings)] = "standard"
    mods: tuple[Annotated[Gear, one_of(PARTS.mods)], ...] = ()
    supercharger: bool = False
    bulldozer: bool = False
    cargo_tons: Tons = 0.0
    """Weight that plays no part in a race: cargo, seats, radios."""
    jump_mp: Annotated[int, Meta(ge=0, le=50)] = 0
    tech: Annotated[str, one_of((INNER_SPHERE, "clan", "mixed"))] = INNER_SPHERE
    driving: Skill = 3
    gunnery: Skill = 4
    unmodelled: tuple[Name, ...] = ()
    """Imported equipment that the game has no rules for."""
    armour: Armour = Armour()
    weapons: tuple[Mount, ...] = ()
    ammo: tuple[Ammo, ...] = ()
    paint: Paint = Paint()

    @property
    def has_turret(self) -> bool:
        mounted = any(each.mount == "turret" for each in self.weapons)
        return mounted or self.armour.turret is not None

    @property
    def armour_points(self) -> dict[Location, int]:
        """The armour for each location that the vehicle has."""
        places = LOCATIONS if self.has_turret else LOCATIONS[:-1]
        return {place: getattr(self.armour, place) or 0 for place in places}

    @property
    def structure_points(self) -> int:
        """The structure in each location."""
        return math.ceil(self.tons / 10)

    @property
    def ammo_tons(self) -> dict[str, float]:
        names = dict.fromkeys(each.weapon for each in self.ammo if each.tons)
        return {name: sum(each.tons for each in self.ammo if each.weapon == name) for name in names}

    @property
    def shots(self) -> dict[str, int]:
        return {name: int(t * PARTS.weapons[name].shots) for name, t in self.ammo_tons.items()}


class Team(Struct, frozen=True, kw_only=True):
    name: Name
    paint: Paint = Paint()
    vehicles: tuple[Design, ...] = ()


def flank_mp(cruise_mp: int, *, supercharged: bool = False) -> int:
    return 2 * cruise_mp if supercharged else math.ceil(1.5 * cruise_mp)
