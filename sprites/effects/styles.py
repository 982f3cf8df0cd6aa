"""The kinds of mark and particle, and those that a crash or a hit makes."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.weather import TimeOfDay
from sprites.palette import Colour

Form = Literal["cloud", "grit", "clods", "glow", "streak", "shard"]
"""Grit and clods are a handful of bits that fly apart. A glow is lit from within."""
LIGHTS: dict[TimeOfDay, Colour] = {
    TimeOfDay.DAY: (255, 255, 255),
    TimeOfDay.DUSK: (255, 226, 190),
    TimeOfDay.NIGHT: (180, 180, 196),
}
"""The light on the road, roughly. It tints what is drawn over the painted ground."""


@dataclass(frozen=True)
class TyreMark:
    colour: Colour
    opacity: float
    width_m: float
    life_s: float
    ridge: Colour | None = None
    """The colour of the thin line along a rut's edge, where it catches the light."""
    spread_mps: float = 0.0
    """How fast it drifts out to its own side, as a wake does."""

    def at(self, time: TimeOfDay) -> "TyreMark":
        return replace(
            self, colour=_lit(self.colour, time), ridge=self.ridge and _lit(self.ridge, time)
        )


@dataclass(frozen=True)
class Spray:
    """What is thrown up. It keeps `carry` of the car's velocity, and grows from birth to death."""

    form: Form
    colour: Colour
    opacity: float
    size_m: tuple[float, float]
    life_s: float
    carry: float
    scatter_mps: float
    shade: Colour = (206, 211, 222)
    """What the side that is away from the light is multiplied by."""

    def at(self, time: TimeOfDay) -> "Spray":
        """As it looks in that light. Glows and sparks have their own."""
        return (
            self
            if self.form in ("glow", "streak")
            else replace(self, colour=_lit(self.colour, time))
        )


def _lit(colour: Colour, time: TimeOfDay) -> Colour:
    red, green, blue = (own * light // 255 for own, light in zip(colour, LIGHTS[time], strict=True))
    return red, green, blue


SPARK = Spray("streak", (255, 222, 120), 1, (0.2, 0.06), 0.55, 0.7, 34)
FLASH = Spray("glow", (255, 240, 190), 1, (2.0, 5.0), 0.16, 0.5, 0)
SMOKE = Spray("cloud", (240, 242, 246), 0.45, (2.0, 5.6), 1.1, 0.25, 2.5)
SHARD = Spray("shard", (255, 255, 255), 1, (0.8, 0.6), 0.8, 0.75, 20)
"""A shard of bodywork, which takes the car's colour."""
GLASS = Spray("grit", (206, 238, 255), 1, (0.9, 2.8), 0.7, 0.8, 11, (255, 255, 255))
DUST = Spray("cloud", (206, 200, 188), 0.55, (1.8, 5.0), 0.8, 0.5, 13)
RAM_FLASH = Spray("glow", (255, 236, 180), 1, (5.0, 10.0), 0.16, 0.9, 0)
GRINDING = Spray("streak", (255, 200, 90), 1, (0.24, 0.08), 0.4, 0.55, 9)
GRINDING_GLOW = Spray("glow", (255, 226, 150), 0.9, (1.8, 1.0), 0.2, 0.9, 0)
GREY_SMOKE = Spray("cloud", (196, 200, 206), 0.55, (1.8, 5.0), 1.1, 0.45, 2.5)
BLACK_SMOKE = Spray("cloud", (30, 29, 32), 0.7, (1.6, 6.4), 1.4, 0.45, 3)
EMBER = (214, 58, 24)
EXPLOSION = (
    *[Spray("glow", (24, 22, 24), 0.9, (3, 11), 1.9, 0.5, 22)] * 7,
    *[Spray("glow", EMBER, 1, (3, 8), 0.8, 0.8, 20)] * 5,
    *[Spray("glow", (255, 150, 36), 1, (4, 10), 0.75, 0.8, 15)] * 5,
    *[Spray("glow", (255, 228, 130), 1, (4, 8), 0.5, 0.8, 7)] * 3,
    Spray("glow", (255, 250, 226), 1, (8, 22), 0.18, 0.9, 0),
    *[Spray("streak", (255, 214, 110), 1, (0.3, 0.1), 0.8, 0.7, 60)] * 10,
)
MINE_BLAST = (
    *[Spray("cloud", (52, 48, 50), 0.85, (3, 7), 1.1, 0.06, 9)] * 3,
    *[Spray("glow", (255, 150, 36), 1, (4, 8), 0.45, 0.3, 12)] * 3,
    *[Spray("glow", (255, 228, 130), 1, (3, 6), 0.35, 0.4, 5)] * 2,
    Spray("glow", (255, 250, 226), 1, (6, 14), 0.15, 0.2, 0),
    *[Spray("streak", (255, 214, 110), 1, (0.3, 0.1), 0.6, 0.2, 55)] * 6,
)
FUEL = TyreMark((150, 110, 30), 0.6, 0.45, 9)
