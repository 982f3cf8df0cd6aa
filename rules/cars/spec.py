"""What a race needs to know of a car: its computed figures and its look."""

from msgspec import Struct

from rules.cars.design import Design
from rules.cars.parts import Kind as Kind
from rules.terrain import Gear, Tyres

Colour = tuple[int, int, int]


def colour_of(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


class Livery(Struct, frozen=True):
    body: Colour
    trim: Colour


class Look(Struct, frozen=True):
    """The parts that show from above."""

    livery: Livery
    front_wheels: int = 2
    rear_wheels: int = 2
    compact_front: bool = False
    compact_rear: bool = False
    long_wheelbase: bool = False
    turret: bool = False
    gunner: bool = False
    spoiler: bool = False
    airdam: bool = False


class CarSpec(Struct, frozen=True, cache_hash=True):
    name: str
    kind: Kind
    weight_lb: float
    acceleration_mph: float
    top_speed_mph: float
    safe_braking_mph: float
    handling_class: int
    """With its tyres, at 60 mph or less."""
    fast_handling_class: int
    """Above 60 mph, where wings work."""
    running_gear: Gear
    tyres: Tyres
    look: Look
    design: Design | None = None
    """Its parts. A car needs them to be damaged or to shoot."""
    grip_x: float = 1.0
    """Multiplies its sideways grip, once it has burnt off some fuel."""
    rain_d: float = 0.0
    """The D of the road's wetness, on these tyres."""
    chart_tank_gal: int | None = None
    """What its tank holds on the lap chart, where a limit on fuel goes by the rounded mpg."""
