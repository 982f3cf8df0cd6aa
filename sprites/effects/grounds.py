"""How each ground looks, sounds and feels under a car."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from race.frames.frame import Frame
from rules.arrays import Ints
from rules.terrain import Surface
from sprites.effects.styles import Spray, TyreMark

WET_FROM = 0.3
"""The wetness at which tyres stop smoking and begin to lift spray."""
SOAKED = 2.0
OCHRE, FROST = (204, 172, 132), (168, 190, 228)
"""The shade on dust and on snow, without which neither would show against its own ground."""


class Noise(NamedTuple):
    """A rumble, and above it a hiss that is broken into grains."""

    loudness: float
    rumble: float
    hiss_hz: float
    hiss_octaves: float
    grains_hz: float
    graininess: float


class Throw(NamedTuple):
    """What a wheel throws, at its hardest."""

    spray: Spray
    per_s: float
    fling_mps: float = 0.0
    """Backward under power, and outward in a slide."""
    splay_mps: float = 0.0
    """Out to the wheel's own side, whatever the car is doing."""


@dataclass(frozen=True)
class Ground:
    track: TyreMark | None
    haze: Throw | None
    bits: Throw | None
    rolling: Noise
    sliding: Noise
    slip_deg: tuple[float, float] = (5, 32)
    """The angles at which a slide begins to show, and is at its height."""
    looseness: float = 0.0
    """The share of a full slide's haze and bits that a rolling wheel throws."""
    softness: float = 0.0
    """The share of a full slide's track that a rolling wheel leaves."""
    squeal: float = 0.0
    """How well a tyre sings on it."""
    roughness: float = 0.0
    """The strength of a pad's rumble."""


GROUNDS = {
    Surface.PAVEMENT: Ground(
        TyreMark((12, 12, 15), 0.6, 0.4, 20),
        Throw(Spray("cloud", (250, 250, 252), 0.5, (1.7, 5.4), 1.0, 0.45, 2.5), 30, 3),
        None,
        Noise(0.014, 1.0, 420, 0.9, 8, 0.05),
        Noise(0.030, 0.2, 620, 0.35, 24, 0.25),
        slip_deg=(10, 26),
        squeal=1.0,
    ),
    Surface.GRASS: Ground(
        TyreMark((62, 70, 32), 0.7, 0.42, 12),
        Throw(Spray("cloud", (204, 216, 146), 0.35, (1.5, 4.0), 0.6, 0.4, 2), 14, 4),
        Throw(Spray("grit", (48, 88, 34), 1, (1.0, 2.6), 0.5, 0.6, 3), 26, 11),
        Noise(0.045, 1.3, 1500, 1.0, 14, 0.35),
        Noise(0.050, 0.5, 2300, 0.7, 18, 0.45),
        slip_deg=(7, 26),
        looseness=0.08,
        softness=0.3,
        roughness=0.1,
    ),
    Surface.GRAVEL: Ground(
        TyreMark((134, 106, 68), 0.7, 0.48, 16, ridge=(250, 234, 196)),
        Throw(Spray("cloud", (255, 244, 214), 0.85, (1.7, 6.8), 1.25, 0.4, 2.5, OCHRE), 22, 7),
        Throw(Spray("grit", (92, 76, 58), 1, (0.9, 2.8), 0.5, 0.65, 3), 30, 17),
        Noise(0.055, 0.7, 2100, 0.9, 90, 0.75),
        Noise(0.080, 0.3, 3000, 0.9, 140, 1.0),
        looseness=0.26,
        softness=0.4,
        roughness=0.14,
    ),
    Surface.MUD: Ground(
        TyreMark((46, 28, 14), 0.8, 0.56, 20, ridge=(170, 132, 94)),
        Throw(Spray("cloud", (186, 144, 100), 0.75, (1.3, 3.6), 0.6, 0.55, 2, OCHRE), 20, 10),
        Throw(Spray("clods", (56, 34, 18), 1, (1.3, 2.9), 0.65, 0.6, 3), 34, 15),
        Noise(0.060, 0.9, 380, 0.6, 7, 0.80),
        Noise(0.080, 0.5, 560, 0.6, 11, 1.1),
        looseness=0.26,
        softness=0.5,
        roughness=0.18,
    ),
    Surface.SNOW: Ground(
        TyreMark((128, 152, 194), 0.75, 0.52, 20, ridge=(255, 255, 255)),
        Throw(Spray("cloud", (255, 255, 255), 1, (1.5, 5.2), 1.0, 0.45, 2.5, FROST), 22, 13),
        Throw(Spray("grit", (255, 255, 255), 1, (1.0, 3.0), 0.6, 0.6, 3, FROST), 16, 20),
        Noise(0.045, 0.4, 850, 0.5, 45, 0.60),
        Noise(0.065, 0.15, 1150, 0.55, 60, 0.35),
        looseness=0.24,
        softness=0.45,
        roughness=0.07,
    ),
    Surface.ICE: Ground(
        TyreMark((255, 255, 255), 0.95, 0.12, 14, ridge=(96, 156, 190)),
        None,
        Throw(Spray("grit", (255, 255, 255), 1, (0.6, 1.9), 0.45, 0.7, 2), 24, 7),
        Noise(0.020, 0.1, 4600, 0.4, 4, 0.20),
        Noise(0.040, 0.0, 5400, 0.3, 35, 0.45),
        slip_deg=(5, 38),
        softness=0.15,
        squeal=0.1,
    ),
    Surface.WATER: Ground(
        TyreMark((232, 246, 255), 0.7, 0.4, 1.8, spread_mps=2.2),
        Throw(Spray("cloud", (240, 250, 255), 0.7, (1.3, 3.8), 0.65, 0.45, 1.5), 24, 4, 6),
        Throw(Spray("grit", (255, 255, 255), 1, (0.9, 2.4), 0.5, 0.6, 2), 20, 7, 9),
        Noise(0.070, 0.3, 1200, 1.4, 5, 0.45),
        Noise(0.060, 0.4, 1700, 1.3, 3, 0.7),
        slip_deg=(3, 16),
        looseness=0.65,
        softness=0.8,
        roughness=0.12,
    ),
    Surface.OIL: Ground(
        TyreMark((88, 62, 124), 0.8, 0.46, 16),
        None,
        Throw(Spray("clods", (14, 12, 22), 0.9, (0.7, 1.5), 0.35, 0.6, 2), 20, 7),
        Noise(0.030, 0.2, 2700, 0.4, 11, 0.40),
        Noise(0.030, 0.0, 1900, 0.25, 16, 0.6),
        looseness=0.3,
        softness=0.7,
        squeal=0.3,
    ),
    Surface.DEBRIS: Ground(
        TyreMark((168, 162, 152), 0.5, 0.3, 6),
        Throw(Spray("cloud", (186, 180, 172), 0.45, (1.0, 4.0), 0.8, 0.4, 2), 14, 4),
        Throw(Spray("clods", (204, 208, 216), 1, (0.8, 2.0), 0.6, 0.6, 6), 18, 12),
        Noise(0.060, 0.6, 3100, 0.6, 25, 1.00),
        Noise(0.050, 0.4, 3800, 0.5, 40, 1.2),
        slip_deg=(7, 22),
        looseness=0.4,
        softness=0.5,
        squeal=0.6,
        roughness=0.2,
    ),
    Surface.WALL: Ground(
        None,
        None,
        None,
        Noise(0.060, 0.5, 1400, 0.2, 60, 0.50),
        Noise(0.030, 0.5, 1400, 0.2, 60, 0.50),
        roughness=0.2,
    ),
}
"""A wall's noise is also that of a car that scrapes along on its side."""

WET_GROUNDS = GROUNDS | {
    Surface.PAVEMENT: Ground(
        TyreMark((150, 170, 196), 0.5, 0.4, 2.5),
        Throw(Spray("cloud", (222, 232, 244), 0.45, (1.9, 5.6), 0.75, 0.5, 2), 22, 8, 1.5),
        Throw(Spray("grit", (232, 242, 255), 0.7, (0.9, 2.2), 0.35, 0.7, 2), 12, 14),
        Noise(0.027, 0.5, 2900, 1.1, 9, 0.2),
        Noise(0.045, 0.1, 3900, 0.8, 6, 0.3),
        slip_deg=(8, 24),
        looseness=0.55,
        softness=0.3,
        squeal=0.15,
    ),
    Surface.GRAVEL: replace(
        GROUNDS[Surface.GRAVEL],
        haze=Throw(Spray("cloud", (186, 172, 146), 0.45, (1.0, 3.6), 0.55, 0.5, 2), 20, 8),
    ),
}
"""Rain lays the dust."""

ALL_GROUNDS = tuple(table[surface] for table in (GROUNDS, WET_GROUNDS) for surface in Surface)


def ground_numbers(frame: Frame) -> Ints:
    """Where the ground under each car is in `ALL_GROUNDS`."""
    return frame.surface + len(Surface) * (frame.wetness >= WET_FROM)


def ground_under(frame: Frame, car: int) -> Ground:
    return ALL_GROUNDS[int(ground_numbers(frame)[car])]


def dampness(frame: Frame) -> float:
    """How much of a soaked road's spray a wet one gives."""
    return math.sqrt(min(frame.wetness / SOAKED, 1))
