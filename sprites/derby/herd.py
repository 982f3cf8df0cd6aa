"""The animals on the track, and the clouds that they leave."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.derby.figures import FIGURES
from rules.derby.state import Cloud
from sprites import vector
from sprites.animals import art
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.palette import BLACK, SHADOW_DIRECTION, WHITE, Colour

ANIMAL_YARDS = 3.4
SHORTEST_PX = 54
PAINTED_PX = 80
"""These two are lengths at 720p."""
ELBOW_ROOM = 0.5
"""The least gap between two animals' middles, as a share of their length."""
SIDE_STEPS = (0, 1, 2, 3, -1, 4, -2)
STEP_S = 0.1
OUT_TINT: Colour = (150, 150, 160)


@dataclass
class Runner:
    look: str
    colour: Colour
    at: complex
    station_m: float
    degrees: float
    animation: art.Animation = "idle"
    seconds: float = 0.0
    """The time into the animation."""
    hop: float = 0.0
    """Its height, from 0 on the ground to 1."""
    out: bool = False
    inward: complex = 1j
    """The direction towards the middle of the road, as a unit step."""
    aside: complex = 0j
    """How far from its true place it is drawn, to make room."""


class Herd:
    def __init__(self, canvas: Canvas, yard_m: float) -> None:
        self._canvas, self._yard_m = canvas, yard_m

    def length_px(self, lens: Lens) -> float:
        return max(ANIMAL_YARDS * self._yard_m * lens.px_per_m, SHORTEST_PX * self._canvas.scale)

    def jostle(self, runners: Sequence[Runner], dt_s: float) -> None:
        """Animals may share a spot. The first keeps its place, and the rest step sideways."""
        room_m, taken = ELBOW_ROOM * ANIMAL_YARDS * self._yard_m, list[complex]()
        for runner in runners:
            side = runner.inward * room_m / 2
            places = [runner.at + side * step for step in SIDE_STEPS]
            free = (at for at in places if all(abs(at - other) >= room_m for other in taken))
            taken.append(next(free, runner.at))
            runner.aside += (taken[-1] - runner.at - runner.aside) * (1 - math.exp(-dt_s / STEP_S))

    def draw(self, lens: Lens, runner: Runner, opacity: float = 1.0) -> None:
        canvas, painted = self._canvas, round(PAINTED_PX * self._canvas.scale)
        at, length = lens.to_screen(runner.at + runner.aside), self.length_px(lens)
        if not canvas.rect.inflate(2 * length, 2 * length).collidepoint(at.real, at.imag):
            return
        zoom, angle = length / painted, math.radians(runner.degrees)
        shadow = canvas.cached(("animal shadow", painted), lambda: art.shadow(painted))
        fallen = at + SHADOW_DIRECTION * length * (0.07 + 0.3 * runner.hop)
        canvas.sprite(shadow, fallen, zoom=zoom, angle=angle, opacity=0.4 * opacity)
        frame = 0 if runner.out else art.frame_at(runner.animation, runner.seconds)
        key = (runner.look, runner.animation, frame, painted, runner.colour)
        figure = canvas.cached(key, lambda: art.figure(*key))
        tint = OUT_TINT if runner.out else WHITE
        zoom *= 1 + 0.4 * runner.hop
        canvas.sprite(figure, at, zoom=zoom, angle=angle, tint=tint, opacity=opacity)

    def draw_ring(self, lens: Lens, at: complex, colour: Colour, seconds: float) -> None:
        """It beats under an animal that matters."""
        canvas, painted = self._canvas, round(PAINTED_PX * self._canvas.scale)
        ring = canvas.cached(
            ("animal ring", painted), lambda: vector.render(_ring(), (136, 136), painted / 100)
        )
        zoom = self.length_px(lens) / painted * (1 + 0.05 * math.sin(5 * seconds))
        canvas.sprite(ring, lens.to_screen(at), zoom=zoom, tint=colour)

    def draw_cloud(self, lens: Lens, cloud: Cloud, seconds: float) -> None:
        canvas, painted = self._canvas, round(1.5 * PAINTED_PX * self._canvas.scale)
        frame = art.frame_at("idle", seconds)
        gas = canvas.cached(("gas", frame, painted), lambda: art.cloud(frame, painted))
        zoom = FIGURES.cloud_yards * self._yard_m * lens.px_per_m / painted
        at, angle = lens.to_screen(cloud.spot.point), math.radians(cloud.degrees)
        canvas.sprite(gas, at, zoom=zoom, angle=angle)


def _ring() -> str:
    wash = vector.faded(vector.disc(0, 0, 60, WHITE), 0.25)
    return wash + vector.faded(vector.ring(60, BLACK, 10), 0.35) + vector.ring(60, WHITE, 5)
