"""The Death Race's two data files, typed. They explain the figures."""

from typing import Literal

from rules.cars.parts import Row
from rules.tables import load_table
from rules.terrain import Gear

Side = Literal["front", "left", "right", "rear"]
Location = Literal["front", "left", "right", "rear", "turret"]
Hobble = Literal["immobile", "left-only", "right-only", "backwards-only"]


class Limits(Row, frozen=True):
    tons: int
    cruise_mp: int
    vehicle_bv: int
    team_bv: int
    team_size: int
    skill_points: int


class Motive(Row, frozen=True):
    bv_factor: float
    suspension: tuple[tuple[int, int], ...]
    motive_roll: int
    free_climb: bool = False


class Mod(Row, frozen=True):
    bv_factor: float
    fits: tuple[Gear, ...]
    aliases: tuple[str, ...]


class Blade(Row, frozen=True):
    tons: float
    bv: int
    fits: tuple[Gear, ...]


class Engine(Row, frozen=True):
    factor: float
    code: int
    free_sinks: int = 0
    fusion: bool = False


class Plating(Row, frozen=True):
    points_a_ton: float
    code: int


class Weapon(Row, frozen=True):
    damage: int
    ranges: tuple[int, int, int]
    tons: float
    bv: int
    minimum: int = 0
    sinks: int = 0
    """The heat sinks that it needs. Only an energy weapon needs any."""
    to_hit: int = 0
    rack: int = 1
    group: int = 0
    streak: bool = False
    shots: int = 0
    ammo_bv: int = 0
    half_tons: bool = False
    banned: bool = False
    aliases: tuple[str, ...] = ()


class Parts(Row, frozen=True):
    engine_tons: tuple[tuple[int, float], ...]
    limits: Limits
    motives: dict[Gear, Motive]
    mods: dict[Gear, Mod]
    bulldozer: Blade
    engines: dict[str, Engine]
    platings: dict[str, Plating]
    weapons: dict[str, Weapon]


class Modifiers(Row, frozen=True):
    supercharger: int
    attacker_skidded: int
    target_skidded: int
    target_immobile: int
    range_bands: dict[str, int]
    second_target_ahead: int
    second_target_aside: int
    surest_shot: int
    further_gun: int
    sliding_charge: int
    driver_hit: int
    commander_hit: int
    motive_side: dict[Side, int]
    motive_driving: dict[str, int]


class PlayRules(Row, frozen=True):
    winning_points: int
    lap_points: int
    tons_a_point: int
    wreck_turns: int
    climb_mp: int
    lasting_loss_mp: int
    late_turn: int
    late_lap_points: int
    damage_group: int
    skid_distance: tuple[tuple[int, int], ...]
    target_movement: tuple[tuple[int, int], ...]
    motive: tuple[tuple[int, str], ...]
    hobbles: tuple[Hobble, ...]
    modifiers: Modifiers
    clusters: dict[int, tuple[int, ...]]
    locations: dict[str, tuple[str, ...]]
    criticals: dict[str, tuple[str, ...]]


PARTS = load_table(__file__, "parts.toml", Parts)
PLAY = load_table(__file__, "play.toml", PlayRules)


def column(location: Location) -> str:
    """The heading that a location has in the hit and critical tables."""
    return "side" if location in ("left", "right") else location
