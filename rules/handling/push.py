"""Push, the controlled skid, and the slipstream: the figures of both."""

from enum import Enum, auto

import numpy as np
from msgspec import Struct

from rules.arrays import ZERO, Floats, constant
from rules.house import HouseRules
from rules.tables import load_table


class PushFigures(Struct, frozen=True):
    """push.toml explains each."""

    grip: float
    loses_mph: float
    slip_deg: float
    least_added_deg: float
    full_from_grip: float
    delay_s: float
    gauge_s: float
    gauge_s_per_point: float
    refill_s: float
    point_every_s: float


class SlipstreamFigures(Struct, frozen=True):
    """push.toml explains each."""

    from_mph: float
    length_s: float
    width_m: float
    holds_width_m: float
    builds_s: float
    fades_s: float
    top_speed: float
    acceleration: float


class _Table(Struct):
    push: PushFigures
    slipstream: SlipstreamFigures


_TABLE = load_table(__file__, "push.toml", _Table)
PUSH, SLIPSTREAM = _TABLE.push, _TABLE.slipstream
_GAUGE_S, _GAUGE_S_PER_POINT = constant(PUSH.gauge_s), constant(PUSH.gauge_s_per_point)


class PushRule(Enum):
    OFF = auto()
    DICE = auto()
    """As printed: there is no gauge, so every skid is past safe."""
    GAUGE = auto()

    @staticmethod
    def of(rules: HouseRules) -> "PushRule":
        if not rules.push:
            return PushRule.OFF
        return PushRule.GAUGE if rules.push_gauge else PushRule.DICE


def gauge_size_s(spare_d: Floats) -> Floats:
    """How long a full gauge lasts, for a car with this much handling to spare."""
    return _GAUGE_S + _GAUGE_S_PER_POINT * np.maximum(spare_d, ZERO)
