"""The damage tables, typed. The figures are in damage.toml."""

from typing import Literal

from rules.cars.parts import Row
from rules.tables import load_table

Critical = Literal["smoke", "misfire", "failing", "oil leak", "fuel line cut", "fire", "wrecked"]
Handful = tuple[int, int]
"""How many dice, and a number added to their sum."""


class _Ram(Row, frozen=True):
    step_mph: int
    dice: tuple[Handful, ...]
    modifiers: tuple[tuple[int, float], ...]
    heavy_step_lb: int
    loose_from: int
    confetti_lb: int
    ramplate_x: int


class _Duels(Row, frozen=True):
    rams_from_mph: float
    ram_speed_x: float
    most_added_mph: float
    worst_landing: int


class _Armour(Row, frozen=True):
    metal_in_collisions_x: int
    metal_wears_from: int
    metal_wears_from_burst: int
    rubber_in_collisions_x: float
    rubber_under_fire_x: float
    reflective_x: float
    hub_guards_up_to: int


class _Suspension(Row, frozen=True):
    past_half_needs: int
    three_quarters_needs: int
    collision_bonus: int


class _Hazards(Row, frozen=True):
    attack: tuple[tuple[int, int], ...]
    driver_hurt: int
    first_of_pair: int
    last_on_corner: int
    debris: int
    obstacle: int
    heavy_duty_shocks: int
    drops_debris_from: int
    drops_obstacle_from: int


class _Upsets(Row, frozen=True):
    skid: tuple[tuple[int, int], ...]
    spin: Handful
    roll: Handful
    roll_off_road: Handful
    fiery_roll_from: int
    fiery_roll_needs: int
    vault_tyres: Handful
    vault_crew: int
    jump_tyres_up_to: int
    braking: tuple[tuple[int, Handful], ...]
    debris: Handful
    slicks_x: int


class _Crew(Row, frozen=True):
    dp: int
    wounded_skill: int
    survival_needs: int
    suit_turns: int
    suit_then_every: int


class _Engine(Row, frozen=True):
    points_per_bonus: int
    criticals: tuple[tuple[int, Critical], ...]
    misfire_mph: float
    least_acceleration_mph: float
    failing_mph: float
    oil_turns: int
    fuel_line_turns: int


class _Tank(Row, frozen=True):
    spill_pct: dict[str, int]
    leak_gal_per_turn: float


class _Fire(Row, frozen=True):
    gunfire_up_to: int
    laser_up_to: int
    blast: Handful
    blast_inches: float


class _Driving(Row, frozen=True):
    bare_corner_class: int
    lost_corner_class: int
    wounded_class: int
    stripped_class: int
    coast_mph: float
    engine_drag_mph: float
    no_wheels_mph: float


class _Figures(Row, frozen=True):
    ram: _Ram
    duels: _Duels
    armour: _Armour
    suspension: _Suspension
    hazards: _Hazards
    upsets: _Upsets
    crew: _Crew
    engine: _Engine
    tank: _Tank
    fire: _Fire
    driving: _Driving


FIGURES = load_table(__file__, "damage.toml", _Figures)
