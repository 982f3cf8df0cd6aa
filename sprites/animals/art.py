"""Pictures of an animal, by its `look`. From above its nose is to the right. Nothing is cached."""

import cmath
import math
from typing import Literal

import pygame

from sprites.animals.bodies import BODIES
from sprites.animals.coats import COLOURS, GAS, STONE
from sprites.animals.faces import FACES
from sprites.animals.parts import Pose, dark, ellipse, hide, light, puff, scaled, star
from sprites.palette import BLACK, WHITE, Colour
from sprites.vector import disc, line, path, render, ring

Animation = Literal["run", "idle", "stunned", "action"]

FRAMES = 8
LOOP_S: dict[Animation, float] = {"run": 0.4, "idle": 1.6, "stunned": 1.0, "action": 0.7}
"""An action plays once; the rest go round."""
LENGTH = 200
EXTENT = (320, 210)
"""The animal with its tail, its limbs and its dust."""


def figure(
    look: str, animation: Animation, frame: int, length_px: float, colour: Colour | None = None
) -> pygame.Surface:
    """Centred on the animal. `colour` replaces that of its saddle cloth."""
    angle = math.tau * (frame % FRAMES) / FRAMES
    pose = _pose(animation, angle)
    breath = 0.02 * math.sin(angle) * (animation == "idle")
    stretch = 0.04 * pose.stride + 0.04 * pose.effort
    shapes = scaled(BODIES[look](pose, colour or COLOURS[look]), 1 + stretch, 1 - stretch + breath)
    if animation == "stunned":
        places = (cmath.rect(44, (angle + math.tau * each) / 3) for each in range(3))
        shapes += "".join(star(58 + at.real, at.imag, math.degrees(angle) / 5) for at in places)
    return render(shapes, EXTENT, length_px / LENGTH)


def frame_at(animation: Animation, seconds: float) -> int:
    frame = int(seconds / LOOP_S[animation] * FRAMES)
    return min(frame, FRAMES - 1) if animation == "action" else frame % FRAMES


def portrait(look: str, size_px: int, colour: Colour | None = None) -> pygame.Surface:
    """A round badge, for the draft and the standings."""
    colour = colour or COLOURS[look]
    badge = disc(0, 0, 100, colour) + disc(0, -4, 78, light(colour, 0.2))
    return render(badge + FACES[look]() + ring(101, WHITE, 5), (210, 210), (size_px - 2) / 210)


def shadow(length_px: float) -> pygame.Surface:
    scale = length_px / LENGTH
    sharp = render(path(ellipse(0, 0, 84, 42), BLACK), EXTENT, scale)
    return pygame.transform.box_blur(sharp, max(round(10 * scale), 1))


def cloud(frame: int, side_px: float) -> pygame.Surface:
    """It fills a square, and billows a little beyond it."""
    shapes = ""
    for index in range(9):
        row, column = divmod(index, 3)
        swell = math.sin(math.tau * frame / FRAMES + 2.4 * index)
        tint = light(GAS, 0.25) if index % 2 else GAS
        shapes += puff(32 * (column - 1), 32 * (row - 1), 16 + 2 * swell, tint, 0.6)
    return render(shapes, (130, 130), side_px / 100)


def rock(size_px: float) -> pygame.Surface:
    stone = hide("M-18 -11L-3 -22L18 -14L22 7L6 21L-17 14Z", STONE)
    facets = line("M-8 -10L6 -12", WHITE, 4) + line("M4 13L14 5", dark(STONE), 4)
    return render(stone + facets, (52, 52), size_px / 44)


def _pose(animation: Animation, angle: float) -> Pose:
    swing, lag = math.sin(angle), math.cos(angle)
    match animation:
        case "run":
            return Pose(stride=swing, sway=0.2 * lag, wag=0.6 * lag)
        case "idle":
            blinks = math.isclose(swing, -1)
            return Pose(sway=0.6 * lag, wag=math.sin(2 * angle), mood="shut" if blinks else "calm")
        case "stunned":
            return Pose(sway=1.3 * swing, wag=0.8, sprawl=1.0, mood="dazed")
        case "action":
            effort = math.sin((angle + math.tau / FRAMES / 2) / 2)
            return Pose(stride=0.5 * effort, wag=lag, effort=effort, mood="fierce")
