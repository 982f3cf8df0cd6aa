"""A design with everything that follows from it."""

from functools import lru_cache

from msgspec import Struct

from rules.cars.design import Design, Paint
from rules.cars.legality import problems
from rules.cars.parts import PARTS
from rules.cars.performance import Performance, performance, without_mpg_floor
from rules.cars.sheet import Sheet, itemise
from rules.cars.spec import CarSpec, Livery, Look, colour_of
from rules.house import DEFAULT, HouseRules, RuleSet
from rules.terrain import Tyres


class Car(Struct, frozen=True):
    design: Design
    sheet: Sheet
    performance: Performance
    problems: tuple[str, ...]
    """The construction rules that it breaks; a legal car has none."""
    grip_x: float = 1.0
    """A career's development multiplies its grip."""
    fittings: tuple[str, ...] = ()
    """What a career's regulations and development have done to it."""

    @property
    def spec(self) -> CarSpec:
        figures = self.performance
        return CarSpec(
            name=self.design.name,
            kind=self.design.kind,
            weight_lb=self.sheet.weight_lb,
            acceleration_mph=figures.acceleration_mph,
            top_speed_mph=figures.top_speed_mph,
            safe_braking_mph=figures.safe_braking_mph,
            handling_class=figures.handling_class,
            fast_handling_class=figures.fast_handling_class,
            running_gear=self.design.running_gear,
            tyres=figures.tyres,
            look=_look(self.design),
            design=self.design,
            grip_x=self.grip_x,
            off_road_suspension=self.design.kind == "duel" and self.design.suspension == "off-road",
        )


@lru_cache(maxsize=512)
def build(design: Design, tyres: Tyres = Tyres.HARD, rules: HouseRules = DEFAULT) -> Car:
    sheet, figures = measure(design, tyres, rules)
    return Car(design, sheet, figures, problems(design, sheet, figures, rules))


def measure(design: Design, tyres: Tyres, rules: HouseRules) -> tuple[Sheet, Performance]:
    sheet = itemise(design, rules)
    figures = performance(design, sheet.weight_lb, tyres)
    return sheet, figures if rules.mpg_floor else without_mpg_floor(design, figures)


def refusals(design: Design) -> dict[RuleSet, tuple[str, ...]]:
    """The construction rules that it breaks, under each set that refuses it."""
    found = {each: build(design, rules=each.rules).problems for each in RuleSet}
    return {each: broken for each, broken in found.items() if broken}


def _look(design: Design) -> Look:
    wheels = design.wheels
    return Look(
        livery=livery_of(design.livery),
        front_wheels=wheels.front.count,
        rear_wheels=wheels.back.count,
        compact_front=wheels.front.tread_type.compact,
        compact_rear=wheels.back.tread_type.compact,
        long_wheelbase=PARTS.bodies[design.body].long_wheelbase,
        turret=bool(design.weapons_on("turret")),
        gunner=bool(design.crew_as("gunner")),
        spoiler=design.wings.spoiler,
        airdam=design.wings.airdam,
    )


def livery_of(paint: Paint) -> Livery:
    return Livery(colour_of(paint.body), colour_of(paint.trim), paint.pattern)
