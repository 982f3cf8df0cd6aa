"""How a race uses up fuel, tyres and brakes, and what that does. The figures are in wear.toml."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.arrays import Floats
from rules.cars.design import Design
from rules.cars.parts import PARTS, Row
from rules.cars.performance import base_mpg, performance
from rules.cars.spec import CarSpec
from rules.damage.condition import Condition
from rules.damage.fresh import design_of
from rules.tables import load_table, row_for
from rules.terrain import Tyres
from rules.weather import by_wetness

WORN_OUT = 100.0


class _Fuel(Row, frozen=True):
    grip_per_step: float
    weight_step: float


class _Work(Row, frozen=True):
    rolling: float
    cornering_mph: float
    braking: float
    push_x: float
    sliding: float
    brake_miles: float
    braked_mph2: float
    hard_brakes_x: float


class _Tyres(Row, frozen=True):
    compact_x: float
    damaged_x: float
    window: tuple[float, float]
    window_class: int
    class_loss: tuple[tuple[int, int], ...]
    least_class: int
    miles: dict[Tyres, list[float]]


class _Brakes(Row, frozen=True):
    mph_loss: tuple[tuple[int, int], ...]
    least_mph: float


class _Figures(Row, frozen=True):
    fuel: _Fuel
    work: _Work
    tyres: _Tyres
    brakes: _Brakes


_FIGURES = load_table(__file__, "wear.toml", _Figures)
FUEL, WORK, TYRES, BRAKES = _FIGURES.fuel, _FIGURES.work, _FIGURES.tyres, _FIGURES.brakes


class LapUse(Struct, frozen=True):
    """What a lap, or any other stretch, takes from one car."""

    fuel_gal: float
    tyre_percent: float
    """The wear of the axle that wears faster, if it is undamaged."""
    brake_percent: float

    def times(self, multiple: float) -> "LapUse":
        return LapUse(
            self.fuel_gal * multiple, self.tyre_percent * multiple, self.brake_percent * multiple
        )


def tyre_work(
    speed_mph: Floats, grip_used: Floats, braking: Floats, skid: Floats | float = 0.0
) -> Floats:
    """The work in each mile. Grip and braking are shares of the car's most without Push."""
    cornering = grip_used * speed_mph / WORK.cornering_mph
    work = WORK.rolling + cornering**2 + WORK.braking * braking**2
    return work + work * skid * (WORK.push_x - 1)


def use_of(
    spec: CarSpec, miles: float, tyre_miles: float, braked_mph2: float, wetness: float = 0.0
) -> LapUse:
    """The use at the true rate of wear. `tyre_miles` are miles times `tyre_work`."""
    design = design_of(spec)
    hard = all(PARTS.brakes[axle.brakes].hard for axle in design.wheels.axles.values())
    brake_miles = braked_mph2 / WORK.braked_mph2 * (WORK.hard_brakes_x if hard else 1)
    lives = tyre_miles * tyre_rate(design) / by_wetness(TYRES.miles[spec.tyres], wetness)
    return LapUse(miles / mpg(spec), WORN_OUT * lives, WORN_OUT * brake_miles / WORK.brake_miles)


def mpg(spec: CarSpec) -> float:
    """At the top speed of the car as it was built, which is the rate for all racing."""
    return performance(design_of(spec), spec.weight_lb).top_speed_mpg


def easy_fuel_share(spec: CarSpec) -> float:
    """In the pit lane and behind the Safety Car, a car does its cruising mpg."""
    return mpg(spec) / base_mpg(design_of(spec))


def use(condition: Condition, design: Design, lap: LapUse) -> None:
    """A tyre that has been damaged wears sooner, and its axle counts as worn as it is."""
    front, back = _axle_rates(design)
    percent = lap.tyre_percent / max(front, back)
    for part in condition.parts.values():
        if part.left < part.full and part.kind == "tyre":
            front *= _damage_x(condition, "front")
            back *= _damage_x(condition, "back")
            break
    condition.fuel_gal = max(condition.fuel_gal - lap.fuel_gal, 0.0)
    condition.front_wear = min(condition.front_wear + percent * front, WORN_OUT)
    condition.back_wear = min(condition.back_wear + percent * back, WORN_OUT)
    condition.brake_wear = min(condition.brake_wear + lap.brake_percent, WORN_OUT)


def class_change(compound: Tyres, most_worn: float, least_worn: float | None = None) -> int:
    """What wear does to handling class. All four softer tyres must be in their window."""
    opens, shuts = TYRES.window
    least_worn = most_worn if least_worn is None else least_worn
    if compound is Tyres.SOFTER and opens <= least_worn and most_worn < shuts:
        return TYRES.window_class
    return -row_for(most_worn, TYRES.class_loss, 0)


def braking_loss_mph(brake_wear: float) -> int:
    return row_for(brake_wear, BRAKES.mph_loss, 0)


def shod(spec: CarSpec, tyres: Tyres) -> CarSpec:
    """The car on a new set of these. One that is not built for racing tyres keeps its own."""
    return _changed(spec, tyres, 0, 0, 0)


def worn(spec: CarSpec, condition: Condition) -> CarSpec:
    """The car as it is shod, worn and fuelled now, damage aside. `spec` is as it was built."""
    design = design_of(spec)
    change = class_change(condition.compound, condition.tyre_wear, condition.least_tyre_wear)
    if change > 0 and design.wheels.racing_axles < len(design.wheels.axles):
        change = 0
    burnt_gal = 0 if design.electric else int(design.fuel_gal - condition.fuel_gal)
    loss_mph = braking_loss_mph(condition.brake_wear)
    return _changed(spec, condition.compound, change, loss_mph, burnt_gal)


@lru_cache(maxsize=4096)
def _changed(spec: CarSpec, tyres: Tyres, change: int, loss_mph: int, burnt_gal: int) -> CarSpec:
    design = design_of(spec)
    weight_lb = max(spec.weight_lb - burnt_gal * PARTS.fittings.gallon.weight_lb, 1.0)
    built = performance(design, spec.weight_lb, spec.tyres)
    now = performance(design, weight_lb, tyres)
    steps = int((1 - weight_lb / spec.weight_lb) / FUEL.weight_step)

    def with_wear(handling_class: int) -> int:
        handling_class += now.handling_class - built.handling_class
        return max(handling_class + change, min(handling_class, TYRES.least_class))

    braking_mph = spec.safe_braking_mph
    return replace(
        spec,
        weight_lb=weight_lb,
        acceleration_mph=spec.acceleration_mph + now.acceleration_mph - built.acceleration_mph,
        top_speed_mph=spec.top_speed_mph + now.top_speed_mph - built.top_speed_mph,
        safe_braking_mph=max(braking_mph - loss_mph, min(braking_mph, BRAKES.least_mph)),
        handling_class=with_wear(spec.handling_class),
        fast_handling_class=with_wear(spec.fast_handling_class),
        tyres=spec.tyres if now.tyres is built.tyres else now.tyres,
        grip_x=spec.grip_x + steps * FUEL.grip_per_step,
    )


def grip_per_gal(spec: CarSpec) -> float:
    """What each gallon that is burnt adds to `grip_x`, taken over many."""
    return PARTS.fittings.gallon.weight_lb / spec.weight_lb * FUEL.grip_per_step / FUEL.weight_step


def tyre_rate(design: Design) -> float:
    """How fast its faster-wearing axle wears, beside full-sized tyres."""
    return max(_axle_rates(design))


@lru_cache(maxsize=256)
def tyre_shares(design: Design) -> tuple[float, float]:
    """The front's wear and the back's, as shares of that axle's."""
    front, back = _axle_rates(design)
    return front / tyre_rate(design), back / tyre_rate(design)


@lru_cache(maxsize=256)
def _axle_rates(design: Design) -> tuple[float, float]:
    front, back = (
        TYRES.compact_x if axle.tread_type.compact else 1.0 for axle in design.wheels.axles.values()
    )
    return front, back


def _damage_x(condition: Condition, end: str) -> float:
    tyres = (tyre for tyre in condition.of_kind("tyre") if tyre.place.startswith(end))
    return 1 + TYRES.damaged_x * max(1 - tyre.left / tyre.full for tyre in tyres)
