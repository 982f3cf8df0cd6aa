"""What a row of the table of surfaces holds."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.terrain import Surface
from sprites.effects.styles import Spray, TyreMark
from sprites.palette import Colour
from sprites.track.textures import Pattern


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
    """The speed backward under power, and outward in a slide."""
    splay_mps: float = 0.0
    """The speed out to the wheel's own side, whatever the car is doing."""


@dataclass(frozen=True)
class WheelEffects:
    """The marks, spray, noise and rumble of a wheel on one surface."""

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


class Coat(NamedTuple):
    """A layer of paint that begins `inset_m` inside a surface's edge, give or take `ragged_m`."""

    tone: float
    inset_m: float
    ragged_m: float
    pattern_of: Surface | None = None
    """Another surface whose pattern it takes, as a lake's shore does."""


class Clump(NamedTuple):
    """So many ovals near one another, each over a shadow or a rim of the colour `under`."""

    colour: Colour
    under: Colour
    number: int
    length_m: float
    width_m: float
    level: bool = False
    """They all lie the same way."""


class SurfaceStyle(NamedTuple):
    pattern: Pattern
    dry: WheelEffects
    coats: tuple[Coat, ...] = (Coat(0.9, -0.5, 0.8), Coat(1, 0.6, -0.8))
    """The layers of its cells on a painted map, the lowest first."""
    litter: tuple[Clump, ...] = ()
    """What lies about on those cells."""
    arrows: Colour | None = None
    """The colour of the arrows that show the way over those cells, if any do."""
    rutted: bool = False
    """Old wheel tracks show on those cells."""
    rim_tone: float = 0.85
    ragged: bool = True
    """A patch has ragged edges and not straight ones."""
    open_ground: Pattern | None = None
    """Its pattern as a map's `ground`, where its own would be taken for a road or a trap."""
    wet: WheelEffects | None = None
    wet_haze: Throw | None = None
    """What takes the place of the dust, if rain changes nothing else."""

    @property
    def in_rain(self) -> WheelEffects:
        return self.wet or replace(self.dry, haze=self.wet_haze or self.dry.haze)
