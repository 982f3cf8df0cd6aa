"""What a race needs to know of a car: its computed figures and its look."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rules.cars.design import Design
from rules.cars.design import Pattern as Pattern
from rules.cars.parts import Kind as Kind
from rules.terrain import Gear, Tyres
from store.vetting import Bounds

_Byte = Annotated[int, Bounds(0, 255)]

Colour = tuple[_Byte, _Byte, _Byte]


def colour_of(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


class Livery(Struct, frozen=True, omit_defaults=True):
    body: Colour
    trim: Colour
    pattern: Pattern = "plain"
    """It is in the trim's colour, over the body's."""


class Look(Struct, frozen=True):
    """The parts that show from above. A duelling car is drawn from its design."""

    livery: Livery
    front_wheels: Annotated[int, Bounds(0, 4)] = 2
    rear_wheels: Annotated[int, Bounds(0, 4)] = 2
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
    weight_lb: Annotated[float, Bounds(1, 1e6)]
    acceleration_mph: Annotated[float, Bounds(0, 200)]
    top_speed_mph: Annotated[float, Bounds(1, 2000)]
    safe_braking_mph: Annotated[float, Bounds(1, 500)]
    handling_class: Annotated[int, Bounds(-20, 50)]
    """The class with its tyres, at 60 mph or less."""
    fast_handling_class: Annotated[int, Bounds(-20, 50)]
    """The class above 60 mph, where wings work."""
    running_gear: Gear
    tyres: Tyres
    look: Look
    design: Design | None = None
    """Its parts. A car needs them to be damaged or to shoot."""
    grip_x: Annotated[float, Bounds(0.1, 10)] = 1.0
    """Multiplies its sideways grip, once it has burnt off some fuel."""
    rain_d: Annotated[float, Bounds(0, 10)] = 0.0
    """The D of the road's wetness, on these tyres."""
    chart_tank_gal: Annotated[int, Bounds(1, 500)] | None = None
    """What its tank holds on the lap chart, where a limit on fuel goes by the rounded mpg."""
    off_road_suspension: bool = False
    printed_tyres: bool = False
    """It is racing without the house rule `worse_ground`."""


def painted(car: CarSpec, livery: Livery | None) -> CarSpec:
    """With no livery, it keeps its own."""
    return replace(car, look=replace(car.look, livery=livery)) if livery else car
