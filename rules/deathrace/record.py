"""A vehicle's record sheet, ready to lay out."""

from collections import Counter

from msgspec import Struct

from rules.deathrace.construction import battle_value
from rules.deathrace.gunnery import weapon_fault
from rules.deathrace.state import State, Vehicle
from rules.deathrace.tables import Location, Weapon
from rules.deathrace.wording import CRITICALS, HOBBLES, LASTING


class Plate(Struct, frozen=True):
    location: Location
    armour: int
    full_armour: int
    structure: int
    full_structure: int


class Gun(Struct, frozen=True):
    name: str
    mount: Location
    figures: Weapon
    shots: int | None
    """Left, shared with others of its kind; None if it needs no ammunition."""
    fault: str | None


class RecordSheet(Struct, frozen=True):
    name: str
    team: str
    chassis: str
    """A description such as "20 t wheeled, dune-buggy"."""
    bv: int
    cruise_mp: int
    flank_mp: int
    driving: int
    """The driving skill, with the penalties of damage."""
    gunnery: int
    laps: int
    kills: int
    kill_points: int
    """The points for the team that destroys it."""
    plates: tuple[Plate, ...]
    guns: tuple[Gun, ...]
    troubles: tuple[str, ...]


def record_sheet(state: State, index: int) -> RecordSheet:
    vehicle = state.vehicles[index]
    design = vehicle.design
    fittings = ["supercharger"] * design.supercharger + ["bulldozer blade"] * design.bulldozer
    return RecordSheet(
        name=vehicle.name,
        team=state.teams[vehicle.team],
        chassis=", ".join([f"{design.tons} t {design.motive}", *design.mods, *fittings]),
        bv=battle_value(design),
        cruise_mp=vehicle.cruise_mp * vehicle.mobile,
        flank_mp=vehicle.flank_mp * vehicle.mobile,
        driving=vehicle.driving_odds("driving", {}).needs,
        gunnery=design.gunnery,
        laps=vehicle.laps,
        kills=vehicle.kills,
        kill_points=vehicle.kill_points,
        plates=tuple(
            Plate(at, vehicle.armour[at], full, vehicle.structure[at], design.structure_points)
            for at, full in design.armour_points.items()
        ),
        guns=tuple(
            Gun(
                gun.name,
                gun.mount,
                gun.weapon,
                vehicle.ammo.get(gun.name),
                weapon_fault(vehicle, n),
            )
            for n, gun in enumerate(design.weapons)
        ),
        troubles=_troubles(vehicle) if vehicle.alive else ("destroyed",),
    )


def _troubles(vehicle: Vehicle) -> tuple[str, ...]:
    flags = {
        "the crew is stunned": vehicle.stunned or vehicle.stun_turns > 0,
        "the supercharger is blown": vehicle.blown,
        "the blade is lost": vehicle.design.bulldozer and not vehicle.blade,
        "the turret is jammed": vehicle.turret_jammed and not vehicle.turret_locked,
        "skidded this turn": vehicle.skidded,
    }
    lasting = Counter(each for each in vehicle.criticals if each != "turret jam")
    return (
        *([HOBBLES[vehicle.hobble]] if vehicle.hobble else []),
        *(f"{each} motive damage" for each in vehicle.motive_hits),
        *(LASTING[hit] + f" ({n} times)" * (n > 1) for hit, n in lasting.items()),
        *(CRITICALS["stabiliser"].format(location=each) for each in vehicle.stabilisers),
        *(trouble for trouble, holds in flags.items() if holds),
    )
