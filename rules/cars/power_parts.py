"""The rows for what drives a car: engines, electric plants, and what gives a burst of speed."""

from typing import Literal

from rules.cars.rows import CostAndWeightFactor, Part, Row


class Plant(Part, frozen=True, kw_only=True):
    power: float
    """Power factors."""


class EngineSize(Plant, frozen=True, kw_only=True):
    mpg: float


class EngineBuild(CostAndWeightFactor, frozen=True):
    spaces_x: float = 1
    dp_x: float = 1
    mpg: float = 0
    f1_only: bool = False


class EngineMod(Row, frozen=True):
    power_pct: float
    cost: float = 0
    cost_pct: float = 0
    cost_per_power: float = 0
    acceleration_mph: float = 0
    needs: str | None = None
    electric: bool = False
    """It is for plants, and not for gas engines."""


class ExtraCells(Row, frozen=True):
    cost_pct: float
    weight_pct: float
    spaces_pct: float
    dp_pct: float
    charge_pct: float


class Pushing(Row, frozen=True):
    gain_mph: float
    step_mph: float
    harms_from: int
    damage: int


class ElectricRules(Row, frozen=True):
    top_speed_mph: float
    units_per_space: int
    flat_out_miles: float
    units_per_gallon: int
    laser_reserve_pct: float
    extra_cells: ExtraCells
    pushing: Pushing


class Surge(Part, frozen=True, kw_only=True):
    """Capacitors or nitrous oxide, which add to a car's figures for a few turns."""

    turns: int
    acceleration_mph: float
    top_speed_mph: float = 0
    plant_dp_pct: float = 0
    """What a use costs the plant, of the damage points in its table."""
    critical_from: int = 0
    """Afterwards, this or more on one die is an engine critical."""


class BoosterType(Row, frozen=True):
    face: Literal["front", "back", "underbody"]
    cost_per_lb: float


class BoostRules(Row, frozen=True):
    lb_per_space: int
    mph_x: float
    mph_per_difficulty: float
    steps_x: float
    step_inches: float
    phase_s: float
    airborne_to_hit: int
    landing_difficulty: int
    landing_step_ft: float
