"""The parts tables, typed. The figures are in parts.toml."""

from typing import Literal

from msgspec import field

from rules.cars.power_parts import (
    BoosterType,
    BoostRules,
    ElectricRules,
    EngineBuild,
    EngineMod,
    EngineSize,
    Plant,
    Surge,
)
from rules.cars.rows import CostAndWeightFactor, Part
from rules.cars.rows import Row as Row
from rules.cars.weapon_parts import Housing, Rounds
from rules.cars.weapon_parts import WeaponType as WeaponType
from rules.tables import load_table
from rules.terrain import Gear, Tyres

Kind = Literal["f1", "road", "offroad", "duel"]
Steps = tuple[tuple[float, float], ...]
"""Rows of (threshold, value), lowest threshold first."""


class Body(Part, frozen=True, kw_only=True):
    kind: Kind
    max_load_lb: float
    armour_point: Part
    long_wheelbase: bool = False
    cargo_spaces: int = 0
    largest: dict[str, int] = field(default_factory=lambda: {"turret": 2, "platform": 2, "pod": 2})
    """The spaces of weapons that its largest housing of each kind holds."""
    four_wheels_only: bool = False
    six_wheel_chassis: str | None = None
    """The chassis with which it must have six wheels."""
    unwieldy_over_lb: float | None = None
    """Above this weight it loses handling class."""

    def suits(self, kind: Kind) -> bool:
        return self.kind == kind or (self.kind, kind) == ("road", "duel")


class Chassis(Row, frozen=True):
    cost_x: float
    load_x: float


class Suspension(Row, frozen=True):
    cost_pct: float
    handling_class: int


class Aerodynamics(Row, frozen=True):
    speed_pct: float
    mpg_pct: float
    max_acceleration_mph: float


class RunningGear(Part, frozen=True):
    speed_pct: float = 0
    runs_on: tuple[str, ...] = ()
    """What it has in place of tyres, front and back."""


class Tyre(Part, frozen=True):
    airless: bool = False
    """It takes half from spikes."""
    rubber_dp: int = 0
    """A plasticore is stripped to its core by this much damage."""


class Tread(CostAndWeightFactor, frozen=True):
    handling_class: int = 0
    dp: int = 0
    """Added to the tyre's, before `dp_x`."""
    dp_x: float = 1
    added_lb: float = 0
    racing: bool = False
    compact: bool = False


class Steelbelting(CostAndWeightFactor, frozen=True):
    dp_x: float = 1


class Material(CostAndWeightFactor, frozen=True):
    stuff: Literal["plastic", "rubber", "metal"] = "plastic"
    fireproof: bool = False
    reflective: bool = False


class Kit(Part, frozen=True):
    """`dp` is its body armour's."""

    armour: str = ""
    impact: bool = False
    suit: bool = False


class Extinguisher(Part, frozen=True, kw_only=True):
    works_up_to: int
    """It works on this or less, on one die."""


class Brake(Part, frozen=True, kw_only=True):
    safe_mph: float
    racing: bool = False
    compact: bool = False
    hard: bool = False
    offroad: bool = False


class Computer(Part, frozen=True, kw_only=True):
    to_hit: int
    single_weapon: bool = False


class Fittings(Row, frozen=True):
    six_wheels: Part
    streamlining_cost_pct: float
    enhanced_aerodynamics_cost_x: float
    aerodynamics_spaces_pct: float
    sloping_cost_x: float
    sloping_spaces_pct: float
    streamlined_sloping_spaces_pct: float
    ramplate: CostAndWeightFactor
    gallon: Part
    steelbelting: Steelbelting
    fireproof_tyre_cost_x: float
    safety_seat: Part
    compensator: CostAndWeightFactor
    pulse_cost_x: float
    guidance_link: Part
    guided_shot: Part
    link: Part
    smart_link: Part
    magazine: Part
    magazine_switch: Part
    rotary_magazine: Part
    concealment: Part
    concealment_free_spaces: int
    corner_spaces: int
    dischargers: dict[str, int]
    pod_ejector: Part
    wing_armour_points: CostAndWeightFactor
    hub_guard_point: Part
    max_hub_guard_points: int
    max_wheelguard_lb: float
    fake_guard: Part
    component_armour_point: Part
    component_armour_spaces: int
    max_component_armour_lb: float


class PerformanceRules(Row, frozen=True):
    acceleration: Steps
    f1_acceleration: Steps
    top_speed_mph: float
    speed_step_mph: float
    turret_speed_pct: float
    pod_speed_pct: float
    compact_front_speed_pct: float
    four_driven_speed_pct: float
    four_driven_acceleration_mph: float
    six_wheel_braking_mph: float
    wing_handling_class: int
    front_wheelguard_handling_class: int
    unwieldy_handling_class: int
    abs_difficulty: int
    cruise_pct: float
    mpg_pct_per_10_mph: float
    min_mpg_pct: float


class RatingRules(Row, frozen=True):
    acceleration: Steps
    safe_braking: Steps
    handling_class: Steps


class F1Rules(Row, frozen=True):
    min_weight_lb: float
    max_armour_pct: float
    min_cid: int
    max_cid: int
    min_range_miles: float
    min_kit_lb: float
    banned: tuple[str, ...]


class DuelRules(Row, frozen=True):
    max_cost: int
    max_pace_mph: float
    boosts_pct: float
    test_lap: tuple[tuple[float, float, float], ...]
    min_range_miles: float
    banned: tuple[str, ...]
    six_wheels: Part
    roll_cage: Part
    roll_cage_armour_points: int


class Parts(Row, frozen=True):
    bodies: dict[str, Body]
    frames: dict[str, CostAndWeightFactor]
    chassis: dict[str, Chassis]
    suspensions: dict[str, Suspension]
    aerodynamics: dict[str, Aerodynamics]
    running_gear: dict[Gear, RunningGear]
    engines: dict[int, EngineSize]
    plants: dict[str, Plant]
    electric: ElectricRules
    surges: dict[str, Surge]
    boosters: dict[str, BoosterType]
    boosting: BoostRules
    engine_builds: dict[str, EngineBuild]
    engine_mods: dict[str, EngineMod]
    tanks: dict[str, Part]
    tyres: dict[str, Tyre]
    treads: dict[str, Tread]
    compounds: dict[Tyres, int]
    brakes: dict[str, Brake]
    shocks: dict[str, Part]
    roles: dict[str, Part]
    kits: dict[str, Kit]
    computers: dict[str, Computer]
    weapons: dict[str, WeaponType]
    rounds: dict[str, Rounds]
    housings: dict[str, dict[str, Housing]]
    extinguishers: dict[str, Extinguisher]
    materials: dict[str, Material]
    accessories: dict[str, Part]
    fittings: Fittings
    performance: PerformanceRules
    rating: RatingRules
    f1: F1Rules
    duel: DuelRules


PARTS = load_table(__file__, "parts.toml", Parts)
NOT_TYRES = frozenset(part for gear in PARTS.running_gear.values() for part in gear.runs_on)
"""Tracks, skis and skirts, which a design lists as its tyres."""
