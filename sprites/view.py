"""A race as a camera sees it: the track, the cars, their effects and the driving aids."""

from collections.abc import Iterable

import numpy as np

from ai.guidance import Guidance
from maps.course import Course
from race.frame import Frame
from race.setup import Setup
from rules.events import Event
from rules.units import CAR_LENGTH_M
from sprites.aids import RacingLine, draw_marker
from sprites.backdrop import Backdrop
from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.cars.field import Field
from sprites.effects.trails import Trails, on_bridge
from sprites.track.painter import TrackPainter

THROUGH_BRIDGE = 0.6
"""The opacity of the followed car where a bridge covers it."""


class RaceView:
    """Each frame: `camera.follow`, `update`, `draw`. It fills the canvas's present viewport."""

    def __init__(self, canvas: Canvas, course: Course, setup: Setup) -> None:
        self._canvas = canvas
        self._backdrop = Backdrop(canvas, TrackPainter(course))
        self._field = Field(canvas, setup)
        self._trails = Trails(setup.seed)
        self._line = RacingLine(canvas)

    def update(self, frame: Frame, events: Iterable[Event]) -> None:
        """Take in all that happened since the last frame."""
        self._trails.update(frame, events)

    def draw(
        self, frame: Frame, camera: Camera, guidance: Guidance | None = None, *, marker: bool = True
    ) -> None:
        """With `guidance`, the racing line shows. The marker goes on the camera's car."""
        lens, followed = camera.lens(self._canvas.size), camera.car
        self._backdrop.look(lens, complex(frame.velocity[followed]))
        self._backdrop.draw_ground(lens)
        raised = bool(on_bridge(frame)[followed])
        self._deck(frame, lens, None if raised else guidance, raised=False)
        if self._backdrop.draw_bridge(lens) and not raised:
            self._field.draw_through(frame, lens, followed, THROUGH_BRIDGE)
        self._deck(frame, lens, guidance if raised else None, raised=True)
        if marker:
            draw_marker(self._canvas, frame, lens, followed)

    def _deck(self, frame: Frame, lens: Lens, guidance: Guidance | None, *, raised: bool) -> None:
        self._trails.marks.draw(self._canvas, lens, frame.time_s, raised=raised)
        if guidance:
            self._line.draw(guidance, lens)
        self._trails.particles.draw(self._canvas, lens, frame.time_s, raised=raised)
        seen = lens.shows(lens.to_screen(frame.position), 2 * CAR_LENGTH_M * lens.px_per_m)
        self._field.draw(frame, lens, np.flatnonzero(seen & (on_bridge(frame) == raised)).tolist())
