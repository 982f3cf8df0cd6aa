"""What shows of each car's damage, kept as a frame's arrays and changed only with the car."""

import math

import numpy as np

from race.frames.fittings import BITS
from race.frames.frame import Out, Part
from rules.damage import condition as parts
from rules.damage.condition import Condition

SUSPENSION_POINTS = 4
"""The suspension's gauge is empty when it has cost this much handling class."""
SMOKE_OF_A_CRITICAL = 0.35
_SHOWN_WITH = {"platform": "turret", "roof-pod": "turret"}
"""Weapons on the roof share the turret's gauge. A corner's share its end's, a pod's its side's."""


class VisibleDamage:
    def __init__(self, count: int) -> None:
        self.parts = np.full((count, len(Part)), np.nan)
        self.shed = np.zeros((count, len(Part)), bool)
        self.fittings_lost = np.zeros(count, np.int64)
        self.smoke = np.zeros(count)
        self.burning, self.leaking = np.zeros((2, count), bool)
        self._columns: dict[int, dict[Part, list[parts.Part]]] = {}

    def show(self, car: int, condition: Condition) -> None:
        if car not in self._columns:
            self._columns[car] = _columns(condition)
        shares, shed = [math.nan] * len(Part), [False] * len(Part)
        for column, group in self._columns[car].items():
            left = full = 0.0
            for part in group:
                left, full = left + part.left - part.carry, full + part.full
            shares[column], shed[column] = max(left, 0.0) / full, group[0].off
        shares[Part.SUSPENSION] = max(1 - condition.suspension_loss / SUSPENSION_POINTS, 0)
        self.parts[car], self.shed[car] = shares, shed
        self.fittings_lost[car] = sum(
            BITS.get(part.id, 0)
            for part in condition.parts.values()
            if part.left < part.full and (part.stripped if part.kind == "tyre" else not part.left)
        )
        engine = max(1 - shares[Part.ENGINE], SMOKE_OF_A_CRITICAL * bool(condition.criticals))
        self.smoke[car] = 1.0 if condition.burning or condition.written_off else engine
        self.burning[car], self.leaking[car] = condition.burning, condition.leaking_gal > 0


def why_out(condition: Condition) -> Out:
    if condition.written_off:
        return Out.WRITTEN_OFF
    if condition.driver is None or not condition.conscious(condition.driver):
        return Out.DRIVER
    if condition.beached or len(condition.lost_corners()) > 1:
        return Out.WHEELS
    return Out.FUEL if condition.works("engine") and not condition.fuel_gal else Out.ENGINE


def _columns(condition: Condition) -> dict[Part, list[parts.Part]]:
    columns: dict[Part, list[parts.Part]] = {}
    for part in condition.parts.values():
        if part.full and (column := Part.__members__.get(_label(part).upper())) is not None:
            columns.setdefault(column, []).append(part)
    return columns


def _label(part: parts.Part) -> str:
    match part.kind:
        case "armour":
            return f"{part.place}_armour"
        case "weapon":
            return f"{_SHOWN_WITH.get(part.place, part.place.split('-')[0])}_weapons"
        case "tyre":
            end, side = part.place.split("-")
            return f"{'middle' if part.id.endswith('.2') else end}_{side}_tyre"
        case "wing":
            return part.name
        case "crew" | "tank" | "engine":
            return part.place
    return ""
