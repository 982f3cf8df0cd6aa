"""The pictures of counters, in centimetres. Each kind has an outline of its own, and a colour."""

import cmath
import math
import random
from collections.abc import Callable

from rules.combat.counters import Counter
from sprites.palette import AMBER, NIGHT, RED, WHITE, Colour, mix
from sprites.vector import disc, faded, line, path, placed, ring, scaled, through

PUFF_CM = 300
"""The side of the square that a puff, a flame or a cluster of mines or spikes is drawn in."""
YELLOW: Colour = (255, 222, 64)
ORANGE: Colour = (255, 132, 40)
STEEL: Colour = (214, 222, 234)
OIL: Colour = (14, 12, 22)
SHEENS: tuple[Colour, ...] = ((150, 92, 226), (52, 196, 190), (232, 168, 70))
ICE: Colour = (176, 226, 250)
SMOKE: Colour = (206, 211, 220)
PAINT: Colour = (244, 74, 178)
GAS: Colour = (255, 214, 92)
FIRE: tuple[Colour, ...] = ((222, 56, 28), (255, 142, 34), (255, 226, 112))

Art = Callable[[int], str]
"""It is given the number of a variant, or of a moment in a flicker."""


def mines(lit: int) -> str:
    """Three round mines, with prongs."""
    prongs = "".join(placed(line("M40 0H64", YELLOW, 16), degrees=45 * n) for n in range(8))
    return _cluster(prongs + disc(0, 0, 52, YELLOW) + disc(0, 0, 25, NIGHT) + _lamp(lit), lit)


def spear_mines(lit: int) -> str:
    """Three diamonds."""
    mine = path("M0 -62L62 0L0 62L-62 0Z", ORANGE, line=WHITE, width=11) + disc(0, 0, 25, NIGHT)
    return _cluster(mine + _lamp(lit), lit)


def spikes(_variant: int) -> str:
    """A scatter of bright four-pointed stars."""
    star = through(cmath.rect(12 if n % 2 else 46, n * math.pi / 4) for n in range(8)) + "Z"
    spike = path(star, NIGHT, line=NIGHT, width=13) + path(star, WHITE, line=STEEL, width=2)
    spots = [0j, *(cmath.rect(98, n * math.tau / 6 + 0.3) for n in range(6))]
    return "".join(placed(spike, at.real, at.imag, 37 * n) for n, at in enumerate(spots))


def oil(half: complex, variant: int) -> str:
    """A black pool with a pale lip, and a rainbow on it."""
    pool = path(
        _curve(_rim(half, random.Random(variant), 0.38)),
        OIL,
        line=(132, 126, 160),
        width=half.imag * 0.07,
    )
    for n, sheen in enumerate(SHEENS):
        long, bow = half.real * (0.62 - 0.14 * n), half.imag * (0.5 - 0.12 * n)
        arc = (
            f"M{half.real * 0.38 - long / 2} {half.imag * 0.14 * (1 - n)}q{long / 2} {bow} {long} 0"
        )
        streak = line(arc, sheen, half.imag * 0.11, 0.85)
        pool += streak + placed(streak, degrees=180)
    return pool


def ice(half: complex, variant: int) -> str:
    """A pale, jagged sheet with glints across it."""
    edge = through(_rim(half, random.Random(variant), 0.34)) + "Z"
    sheet = path(edge, ICE, line=(58, 132, 200), width=half.imag * 0.09)
    for x, reach in ((-0.55, 0.45), (-0.43, 0.25), (0.02, 0.5), (0.42, 0.3), (0.54, 0.45)):
        step = half.imag * reach
        glint = f"M{x * half.real - step * 0.6} {step}l{step * 1.2} {-2 * step}"
        sheet += line(glint, WHITE, half.imag * 0.11)
    return sheet


def smoke(variant: int) -> str:
    """Round billows, lit from the upper left."""
    chance, shade, light = random.Random(variant), mix(SMOKE, NIGHT, 0.3), mix(SMOKE, WHITE, 0.6)
    radii = [chance.uniform(54, 78) for _ in range(6)]
    balls = [(cmath.rect(144 - r, variant + n * math.tau / 6), r) for n, r in enumerate(radii)]
    shapes = ""
    for at, radius in sorted([*balls, (0j, 76.0)], key=lambda ball: abs(ball[0]), reverse=True):
        for colour, share in ((shade, 1.0), (SMOKE, 0.87), (light, 0.52)):
            towards = at - (1 + 1j) * radius * (1 - share) * 0.55
            shapes += disc(towards.real, towards.imag, radius * share, colour)
    return faded(shapes, 0.62)


def paint(variant: int) -> str:
    """A splash, with drops flying off it."""
    chance = random.Random(variant)
    angles = [(n + chance.uniform(-0.25, 0.25)) * math.tau / 16 for n in range(16)]
    rim = [
        cmath.rect(chance.uniform(*((62, 84) if n % 2 else (104, 156))), a)
        for n, a in enumerate(angles)
    ]
    drops = (cmath.rect(chance.uniform(112, 132), angle) for angle in angles[1::2])
    splash = path(_curve(rim), PAINT, line=mix(PAINT, NIGHT, 0.4), width=6)
    splash += "".join(disc(at.real, at.imag, chance.uniform(8, 15), PAINT) for at in drops)
    return splash + disc(-20, -20, 20, mix(PAINT, WHITE, 0.55))


def gas(variant: int) -> str:
    """Hollow bubbles: fuel that has yet to catch."""
    bubble = faded(disc(0, 0, 58, GAS), 0.3) + ring(58, GAS, 11)
    spots = (cmath.rect(72, variant + n * math.tau / 3) for n in range(3))
    return "".join(placed(bubble, at.real, at.imag) for at in spots)


def flame(variant: int) -> str:
    """Curling tongues, red outside and yellow at the heart."""
    chance, shapes = random.Random(variant), ""
    for colour, radius in zip(FIRE, (146, 108, 62), strict=True):
        start, step, outline = chance.uniform(0, math.tau), math.tau / 7, ""
        for n in range(7):
            angle = start + n * step
            root, bend = (
                cmath.rect(radius * 0.56, angle),
                cmath.rect(radius * 0.85, angle + step * 0.15),
            )
            tip = cmath.rect(radius * chance.uniform(0.78, 1), angle + step * 0.9)
            outline += f"{'L' if n else 'M'}{_pair(root)}Q{_pair(bend)} {_pair(tip)}"
        shapes += path(outline + "Z", colour)
    return shapes


def embers(variant: int) -> str:
    """A small flame on oil that is about to catch."""
    return scaled(flame(variant), 0.4)


def warning(_variant: int) -> str:
    """A road sign."""
    sign = path("M0 -118L126 100H-126Z", WHITE, line=WHITE, width=40)
    sign += path("M0 -112L120 96H-120Z", AMBER, line=RED, width=26)
    return sign + line("M0 -34V22", NIGHT, 24) + disc(0, 60, 14, NIGHT)


def emblem(kind: Counter) -> str:
    """What stands for a kind on the HUD, in a square of `PUFF_CM`."""
    if kind in (Counter.OIL, Counter.ICE, Counter.FLAMING_OIL):
        pool = placed((ice if kind is Counter.ICE else oil)(150 + 95j, 0), degrees=-25)
        return pool + scaled(flame(0), 0.7) * (kind is Counter.FLAMING_OIL)
    return (CLUSTERS | CLOUDS)[kind](1)


CLUSTERS: dict[Counter, Art] = {
    Counter.MINES: mines,
    Counter.SPEAR_MINES: spear_mines,
    Counter.SPIKES: spikes,
}
SLICKS: dict[Counter, Callable[[complex, int], str]] = {
    Counter.OIL: oil,
    Counter.ICE: ice,
    Counter.FLAMING_OIL: oil,
}
CLOUDS: dict[Counter, Art] = {
    Counter.FLAMING_OIL: flame,
    Counter.SMOKE: smoke,
    Counter.SMOKE_STREAM: smoke,
    Counter.PAINT: paint,
    Counter.FLAME_CLOUD: flame,
    Counter.FLAME_STREAM: flame,
}


def _lamp(lit: int) -> str:
    return disc(0, 0, 20, RED) + disc(0, 0, 9, WHITE) if lit else ""


def _cluster(one: str, lit: int) -> str:
    """Three mines on a dark patch, which shows on snow and glows red with their lamps."""
    patch = faded(disc(0, 0, 146, RED if lit else NIGHT), 0.4)
    spots = [cmath.rect(76, n * math.tau / 3 - math.pi / 2) for n in range(3)]
    return patch + "".join(placed(one, at.real, at.imag) for at in spots)


def _rim(half: complex, chance: random.Random, rough: float) -> list[complex]:
    """Points round a rounded box, each drawn in by up to this share of its width."""
    points = []
    for n in range(20):
        way = cmath.rect(1, n * math.tau / 20)
        across = math.copysign(abs(way.imag) ** 0.5, way.imag) * (
            1 - rough * chance.random() * (n % 2 + 0.3)
        )
        points.append(complex(way.real * half.real, across * half.imag))
    return points


def _curve(points: list[complex]) -> str:
    """A closed, smooth outline that the points pull on."""
    middles = [(at + after) / 2 for at, after in zip(points, [*points[1:], points[0]], strict=True)]
    bends = (f"Q{_pair(at)} {_pair(to)}" for at, to in zip(points, middles, strict=True))
    return f"M{_pair(middles[-1])}{''.join(bends)}Z"


def _pair(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"
