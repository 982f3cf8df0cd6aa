"""What is drawn on the road to help a person: the racing line, and the marker on their car."""

import cmath
import math

import numpy as np
import pygame

from ai.aid_cues import RED as BRAKE_NOW
from ai.aid_cues import Guidance
from maps.geometry.shapes import distances_along
from race.frames.frame import Frame
from rules.arrays import Floats, Points
from rules.units import CAR_LENGTH_M
from sprites import palette
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.vector import faded, line, path, placed, render, ring

MARK_SPACING_M = 6.5
MARK_WIDTH_M = 1.8
SMALLEST_MARK_PX = 12
MARK_STEP_DEGREES = 4
"""Marks are made ready turned, which software draws several times as fast."""
FADE_IN_M, FADE_OUT_M = 14.0, 30.0
LIFT = 0.45
"""From this urgency up the line is amber."""
MARKER_FADES = 0.7
MARKER_CLEARANCE_PX = 5
CLEAR_OF_CARS_M = (3.5, 7.5)
"""Marks fade away between these distances from any car, so that none is lost among them."""
NO_CARS = np.zeros(0, complex)

_GO = "M-34 -44H6L40 0L6 44H-34L0 0Z"
_LIFT = "M-30 -52L38 0L-30 52Z"
_BRAKE = "M-20 -70H20V70H-20Z"


def line_colour(urgency: float) -> palette.Colour:
    if urgency >= BRAKE_NOW:
        return palette.RED
    if urgency <= LIFT / 2:
        return palette.GREEN
    return palette.mix(palette.GREEN, palette.AMBER, min(2 * urgency / LIFT - 1, 1))


class RacingLine:
    """Marks that lie still on the road: chevrons to go, triangles to lift and bars to brake."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._anchor = 0j
        """One of the last frame's marks."""

    def draw(self, guidance: Guidance, lens: Lens, cars: Points = NO_CARS) -> None:
        points = guidance.line
        along = distances_along(points)
        if along[-1] < 2 * MARK_SPACING_M:
            return
        stations = np.arange(self._phase_m(points, along), along[-1] - 1, MARK_SPACING_M)
        marks: Points = np.interp(stations, along, points)
        self._anchor = marks[min(3, len(marks) - 1)]
        angles = np.angle(np.interp(stations + 1, along, points) - marks) + lens.angle
        urgency = np.interp(stations, along, guidance.urgency)
        strength = np.minimum(stations / FADE_IN_M, (along[-1] - stations) / FADE_OUT_M).clip(0, 1)
        nearest_m = np.abs(marks[:, None] - cars).min(axis=1, initial=math.inf)
        strength *= np.interp(nearest_m, CLEAR_OF_CARS_M, (0, 1))
        pixels = lens.to_screen(marks)
        width_px = max(MARK_WIDTH_M * lens.px_per_m, SMALLEST_MARK_PX * self._canvas.scale)
        seen = lens.shows(pixels, width_px) & (strength > 0)
        shown = (each[seen].tolist() for each in (pixels, angles, urgency, strength))
        for pixel, angle, its_urgency, its_strength in zip(*shown, strict=True):
            self._draw_mark(pixel, angle, width_px, its_urgency, its_strength)

    def _phase_m(self, points: Points, along: Floats) -> float:
        """Where the first mark goes, for the rest to fall where they did in the last frame."""
        near = int(np.abs(points[:-1] - self._anchor).argmin())
        forward = cmath.rect(1, cmath.phase(points[near + 1] - points[near]))
        return float(along[near] + ((self._anchor - points[near]) / forward).real) % MARK_SPACING_M

    def _draw_mark(
        self, pixel: complex, angle: float, width_px: float, urgency: float, strength: float
    ) -> None:
        shape = _BRAKE if urgency >= BRAKE_NOW else _LIFT if urgency >= LIFT else _GO
        size = max(round(width_px), 2)
        degrees = round(math.degrees(angle) / MARK_STEP_DEGREES) * MARK_STEP_DEGREES % 360
        texture = self._canvas.painted(_mark, shape, size, degrees)
        opacity = strength * (0.8 + 0.2 * min(max(urgency, 0), 1))
        tint = palette.WHITE if shape == _BRAKE else line_colour(urgency)
        self._canvas.sprite(texture, pixel, tint=tint, opacity=opacity)


def draw_marker(canvas: Canvas, frame: Frame, lens: Lens, car: int) -> None:
    """A ring round the car, with a point where its nose is. It fades in a skid, to show that."""
    radius = round(0.6 * CAR_LENGTH_M * lens.px_per_m + MARKER_CLEARANCE_PX * canvas.hud_scale)
    canvas.sprite(
        canvas.painted(_marker, radius, canvas.hud_scale),
        lens.to_screen(complex(frame.position[car])),
        angle=frame.heading[car] + lens.angle,
        opacity=1 - MARKER_FADES * abs(frame.skid.item(car)),
    )


def _mark(outline: str, width_px: int, degrees: int) -> pygame.Surface:
    """White, to be tinted, with a dark edge that shows on kerbs and on snow.

    A bar is red with a white rim instead: red alone is as dark as the road to the colour-blind.
    """
    shapes = line(outline, palette.BLACK, 16, 0.4) + path(outline, palette.WHITE)
    if outline == _BRAKE:
        shapes += path(outline, palette.RED, line=palette.WHITE, width=5.5)
    return render(placed(shapes, degrees=degrees), (170, 170), width_px / 100)


def _marker(radius_px: int, scale: float) -> pygame.Surface:
    radius = radius_px / scale
    point = f"M{radius} -5.5L{radius + 8} 0L{radius} 5.5Z"
    backing = faded(ring(radius, palette.NIGHT, 4) + line(point, palette.NIGHT, 2.5), 0.35)
    shapes = backing + ring(radius, palette.ACCENT, 1.8) + path(point, palette.ACCENT)
    return render(shapes, (2 * radius + 20, 2 * radius + 6), scale)
