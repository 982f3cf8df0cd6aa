"""What every animal is built from.

From above, an animal is about 200 long, with its nose towards +x. A face fills a circle of radius
100, and is drawn as its right half, which `twin` reflects.
"""

from dataclasses import dataclass
from typing import Literal

from sprites.palette import BLACK, WHITE, Colour, mix
from sprites.vector import disc, faded, line, path, placed

INK: Colour = (38, 28, 36)
IVORY: Colour = (252, 243, 214)
PINK: Colour = (244, 150, 164)
HOOF: Colour = (122, 98, 92)
EDGE = 3.5

Mood = Literal["calm", "fierce", "shut", "dazed"]


@dataclass(frozen=True)
class Pose:
    """`stride`, `sway` and `wag` run from -1 to 1, and `effort` from 0 to 1."""

    stride: float = 0.0
    sway: float = 0.0
    wag: float = 0.0
    effort: float = 0.0
    """How far into its action it is."""
    sprawl: float = 0.0
    mood: Mood = "calm"


def dark(colour: Colour, share: float = 0.25) -> Colour:
    return mix(colour, BLACK, share)


def light(colour: Colour, share: float = 0.3) -> Colour:
    return mix(colour, WHITE, share)


def ellipse(x: float, y: float, long: float, wide: float) -> str:
    """An ellipse as SVG path data."""
    arc = f"A{long} {wide} 0 1 0"
    return f"M{x - long} {y}{arc} {x + long} {y}{arc} {x - long} {y}Z"


def hide(outline: str, colour: Colour) -> str:
    """A part of the body, with an edge that parts it from the ground."""
    return path(outline, colour, line=INK, width=EDGE)


def blob(x: float, y: float, long: float, wide: float, colour: Colour) -> str:
    return hide(ellipse(x, y, long, wide), colour)


def patch(x: float, y: float, long: float, wide: float, colour: Colour) -> str:
    return path(ellipse(x, y, long, wide), colour)


def limb(outline: str, colour: Colour, width: float) -> str:
    return line(outline, INK, width + 2 * EDGE) + line(outline, colour, width)


def twin(shapes: str) -> str:
    """The shapes, and their reflection in the y axis."""
    return f'{shapes}<g transform="scale(-1 1)">{shapes}</g>'


def scaled(shapes: str, along: float, across: float) -> str:
    return f'<g transform="scale({along} {across})">{shapes}</g>'


def eye(x: float, y: float, radius: float, mood: Mood, glance: complex = 0.3) -> str:
    if mood == "shut":
        return line(f"M{x} {y - radius}Q{x + radius} {y} {x} {y + radius}", INK, 3)
    white = path(ellipse(x, y, radius, radius), WHITE, line=INK, width=2.4)
    if mood == "dazed":
        r = radius * 0.5
        cross = f"M{x - r} {y - r}L{x + r} {y + r}M{x - r} {y + r}L{x + r} {y - r}"
        return white + line(cross, INK, 2.6)
    pupil = complex(x, y) + glance * radius
    shine = pupil - radius * complex(0.2, 0.2)
    black = disc(pupil.real, pupil.imag, radius * 0.58, INK)
    brow = f"M{x - radius * 1.3} {y + radius}L{x - radius * 0.1} {y - radius}"
    frown = line(brow, INK, 4.5) if mood == "fierce" else ""
    return white + black + disc(shine.real, shine.imag, radius * 0.2, WHITE) + frown


def legs(pose: Pose, hips_x: tuple[float, float], half: float, coat: Colour, foot: str) -> str:
    """Four of them at a gallop: the front pair reach forward as the hind pair push back."""
    shapes = ""
    for x, forward in zip(hips_x, (1, -1), strict=True):
        for side in (-1, 1):
            swing = forward * (12 + 26 * pose.stride) + side * 8 * pose.stride
            toe = complex(x + swing, side * (half + 3 + 20 * pose.sprawl))
            leg = limb(f"M{x} {side * half * 0.55}L{toe.real} {toe.imag}", coat, 13)
            shapes += leg + placed(foot, toe.real, toe.imag, side * (90 - forward * 65))
    return shapes


def hoof(colour: Colour = HOOF) -> str:
    return blob(2, 0, 9, 8, colour) + line("M5 0H10", light(colour), 2)


def paw(colour: Colour) -> str:
    return blob(2, 0, 11, 9, colour) + line("M8 -3H12M8 3H12", INK, 1.8)


def saddle_cloth(x: float, half: float, colour: Colour) -> str:
    """The cloth is in the racer's own colour, so that two of a kind can be told apart."""
    cloth = hide(
        f"M{x - 17} {-half}H{x + 17}Q{x + 21} 0 {x + 17} {half}"
        f"H{x - 17}Q{x - 13} 0 {x - 17} {-half}Z",
        colour,
    )
    hems = line(f"M{x - 13} {6 - half}H{x + 14}M{x - 13} {half - 6}H{x + 14}", WHITE, 3)
    return cloth + hems + disc(x + 2, 0, 8, WHITE)


def puff(x: float, y: float, radius: float, colour: Colour, opacity: float) -> str:
    balls = ((0, 0, 1), (0.8, 0.5, 0.7), (-0.7, 0.6, 0.65), (0.1, -0.8, 0.7))
    cloud = "".join(disc(x + a * radius, y + b * radius, r * radius, colour) for a, b, r in balls)
    return faded(cloud, opacity)


def star(x: float, y: float, degrees: float) -> str:
    points = "M0 -12L4 -4L12 -4L6 2L8 11L0 6L-8 11L-6 2L-12 -4L-4 -4Z"
    return placed(path(points, (255, 224, 70), line=INK, width=2), x, y, degrees)
