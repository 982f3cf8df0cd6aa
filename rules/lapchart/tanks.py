"""A limited tank holds as many laps on the chart as in real time, and so not as many gallons."""

from copy import deepcopy
from functools import lru_cache

from msgspec.structs import replace

from rules.cars.spec import CarSpec
from rules.damage.condition import Condition
from rules.damage.fresh import design_of
from rules.pits import Service


def with_tank(car: CarSpec, gallons: int) -> CarSpec:
    """The car with another tank, and with the performance that it was built for."""
    design = design_of(car)
    tank = design.tank and replace(design.tank, gallons=gallons)
    return replace(car, design=replace(design, tank=tank))


@lru_cache(maxsize=256)
def charted(car: CarSpec) -> CarSpec:
    """The car with the tank that it has on the chart."""
    return with_tank(car, car.chart_tank_gal) if car.chart_tank_gal else car


def chart_gal_per_gal(car: CarSpec) -> float:
    """A car that changes mode keeps its share of a full tank."""
    return design_of(charted(car)).fuel_gal / design_of(car).fuel_gal


def regauged(condition: Condition, times: float) -> Condition:
    """A copy, with its fuel multiplied."""
    fuel_gal, leaking_gal = condition.fuel_gal * times, condition.leaking_gal * times
    return replace(deepcopy(condition), fuel_gal=fuel_gal, leaking_gal=leaking_gal)


def regauged_service(service: Service, times: float) -> Service:
    return replace(service, fuel_gal=service.fuel_gal * times)
