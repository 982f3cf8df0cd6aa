"""What a crew member's computer adds to a shot."""

from collections.abc import Sequence

from rules.cars.design import CrewMember, Design, Weapon
from rules.cars.parts import PARTS
from rules.house import HouseRules


def computer_bonus(member: CrewMember, fired: Sequence[Weapon], rules: HouseRules) -> int:
    """The bonus for weapons fired together. Those on a smart link aim as one."""
    if member.computer is None:
        return 0
    computer, mounts = PARTS.computers[member.computer], {weapon.mount for weapon in fired}
    if not computer.single_weapon:
        return computer.to_hit
    if len(mounts) > 1 and rules.smart_links_lose_computer:
        return 0
    return computer.to_hit if member.computer_mount in mounts else 0


def is_set_for(member: CrewMember, weapon: Weapon, design: Design) -> bool:
    """A single-weapon computer serves one type: that of the first weapon on its mount."""
    if member.computer is None or not PARTS.computers[member.computer].single_weapon:
        return True
    there = (each.type for each in design.weapons_on(member.computer_mount or ""))
    return weapon.type == next(
        (t for t in there if PARTS.weapons[t].family not in ("targeting", "dropped")), None
    )
