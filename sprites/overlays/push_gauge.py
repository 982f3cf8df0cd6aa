"""The Push gauge: an arc round the back of the car, which drains from both ends."""

import cmath
import math
from enum import Enum, auto
from typing import NamedTuple

import pygame

from physics.push import ROLLS_FROM_SKID
from race.frames.frame import Frame
from rules.units import CAR_LENGTH_M
from sprites import vector
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.palette import AMBER, CYAN, NIGHT, RED, SLATE, TEXT, WHITE, Colour, mix

LOW_S, LOW_SHARE = 0.6, 0.45
"""The gauge warns with this long left, which is time to let go. A small one warns at this share."""
DEGREES_PER_S = 72
MOST_DEGREES = 200
STEP_DEGREES = 4
RADIUS, THICKNESS, RIM = 40, 9, 2
"""These are its measures as painted. On the screen it grows with the car."""
LEAST_RADIUS_PX, CLEARANCE_PX = 32, 15
BLINKS_PER_S = 6
DIE_SIZE = 20


class GaugeState(Enum):
    READY = auto()
    SKIDDING = auto()
    LOW = auto()
    DICE = auto()

    @property
    def colour(self) -> Colour:
        return RED if self is GaugeState.DICE else AMBER if self is GaugeState.LOW else CYAN

    @property
    def label(self) -> str:
        return "DICE" if self is GaugeState.DICE else "PUSH"


class Gauge(NamedTuple):
    left: float
    size_s: float
    """0 where the rules have no gauge."""
    held: bool
    skid: float
    past_safe: bool = False

    @staticmethod
    def of(frame: Frame, car: int) -> "Gauge":
        left, size_s = frame.push_left.item(car), frame.push_size_s.item(car)
        past_safe = frame.handling_left.item(car) < 0
        return Gauge(left, size_s, frame.push.item(car), frame.skid.item(car), past_safe)

    @property
    def left_s(self) -> float:
        return self.left * self.size_s

    @property
    def state(self) -> GaugeState:
        if self.held and self.left_s <= 0 and (self.past_safe or abs(self.skid) > ROLLS_FROM_SKID):
            return GaugeState.DICE
        if self.left_s < min(LOW_S, LOW_SHARE * self.size_s):
            return GaugeState.LOW
        return GaugeState.SKIDDING if self.held else GaugeState.READY

    @property
    def in_use(self) -> bool:
        return self.state is GaugeState.DICE or (self.size_s > 0 and (self.held or self.left < 1))


def draw_gauge(
    canvas: Canvas,
    lens: Lens,
    gauge: Gauge,
    position: complex,
    way: complex,
    *,
    time_s: float = 0.0,
    opacity: float = 1.0,
) -> None:
    """The arc lies behind a car going this `way`. Its length is the gauge's size in seconds."""
    scale, state, at = canvas.hud_scale, gauge.state, lens.to_screen(position)
    radius_px = 0.6 * CAR_LENGTH_M * lens.px_per_m + CLEARANCE_PX * scale
    radius_px = max(radius_px, LEAST_RADIUS_PX * scale)
    behind = cmath.phase(-way) + lens.angle
    blink = gauge.held and canvas.flashes and time_s * BLINKS_PER_S % 1 > 0.5

    def draw_arc(seconds: float, rim: Colour | None, tint: Colour = WHITE) -> None:
        degrees = min(seconds * DEGREES_PER_S, MOST_DEGREES * seconds / gauge.size_s)
        degrees = math.ceil(degrees / STEP_DEGREES) * STEP_DEGREES
        texture = canvas.painted(_arc, degrees, rim, scale)
        zoom = radius_px / RADIUS / scale
        canvas.sprite(texture, at, zoom=zoom, angle=behind, tint=tint, opacity=opacity)

    if gauge.size_s:
        warns = state is GaugeState.DICE or (state is GaugeState.LOW and gauge.held)
        draw_arc(gauge.size_s, (WHITE if blink else state.colour) if warns else NIGHT)
    if gauge.left_s > 0:
        draw_arc(gauge.left_s, None, state.colour)
    if state is GaugeState.DICE:
        die = canvas.painted(_die, scale)
        canvas.sprite(die, at + cmath.rect(radius_px + 3 * scale, behind))


def die_shapes(colour: Colour) -> str:
    pips = "".join(vector.disc(at, at, 1.5, NIGHT) for at in (-3.6, 0, 3.6))
    return vector.box(-7, -7, 14, 14, colour, 3) + pips


def _arc(degrees: int, rim: Colour | None, scale: float) -> pygame.Surface:
    """With a `rim` it is the empty gauge, and with none what fills it: white, to be tinted."""
    ends = (math.radians(degrees * (step / 24 - 0.5)) for step in range(25))
    outline = vector.through((cmath.rect(RADIUS, angle) for angle in ends), 2)
    if rim is None:
        shapes = vector.line(outline, WHITE, THICKNESS - RIM)
    else:
        shapes = vector.line(outline, rim, THICKNESS + RIM)
        shapes += vector.line(outline, mix(SLATE, TEXT, 0.08), THICKNESS - RIM)
    return vector.render(shapes, (2 * (RADIUS + THICKNESS),) * 2, scale)


def _die(scale: float) -> pygame.Surface:
    shapes = vector.box(-8.5, -8.5, 17, 17, WHITE, 4) + die_shapes(RED)
    return vector.render(vector.placed(shapes, degrees=12), (24, 24), scale * DIE_SIZE / 17)
