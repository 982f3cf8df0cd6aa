"""A race as a camera sees it: the track, the cars, their effects and the driving aids."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ai.guidance import Guidance
from maps.course import Course
from race.frame import Frame, PitPhase
from race.setup import Setup
from rules.events import Event
from rules.units import CAR_LENGTH_M
from rules.weather import Rain
from sprites.aids import RacingLine, draw_marker
from sprites.backdrop import Backdrop
from sprites.camera import Camera, Lens, magnification
from sprites.canvas import Canvas
from sprites.cars.debris import draw_debris
from sprites.cars.field import PAINTINGS_PER_FRAME, Field
from sprites.effects.battle import Battle
from sprites.effects.jolts import Shake, jolt, jumped
from sprites.effects.trails import Trails, on_bridge
from sprites.pits.crews import Crews
from sprites.pits.safety_car import draw_safety_car
from sprites.sights import draw_bracket, draw_threats
from sprites.track.painter import TrackPainter
from sprites.weather.rain import Rainfall
from sprites.weather.spray import Plumes

THROUGH_BRIDGE = 0.6
"""The opacity of the followed car where a bridge covers it."""


class _Eye:
    """What each viewport keeps for itself. All else is made once, however many there are."""

    def __init__(self, canvas: Canvas, backdrop: Backdrop) -> None:
        self.backdrop, self.rainfall, self.line = backdrop, Rainfall(canvas), RacingLine(canvas)
        self.shake, self.followed = Shake(), 0


class RaceView:
    """Each frame: `camera.follow`, `update`, `draw`. It fills the canvas's present viewport."""

    def __init__(self, canvas: Canvas, course: Course, setup: Setup) -> None:
        self.shakes = True
        """Whether a jolt to the followed car shakes the picture."""
        self._canvas, self._setup = canvas, setup
        self.painter = TrackPainter(course, setup)
        self._eyes = [_Eye(canvas, Backdrop(canvas, self.painter))]
        self._field = Field(canvas, setup)
        self._trails = Trails(setup.seed)
        self._battle = Battle(setup)
        self._crews = Crews(canvas, course, setup)
        self._plumes = Plumes(canvas)
        self._time_s, self._painted, self._busy = 0.0, False, False
        """A frame with events costs more. No two in a row count, so painting keeps up."""

    def update(self, frame: Frame, events: Sequence[Event], *, busy: bool = False) -> None:
        """Take in all that happened since the last frame. A `busy` frame paints nothing ahead."""
        self._trails.update(frame, events)
        self._battle.update(frame, events)
        if frame.wetness:
            self._plumes.update(frame)
        for eye in self._eyes:
            eye.backdrop.wetness = frame.wetness
            if jumped(self._time_s, frame.time_s):
                eye.shake = Shake()
            else:
                eye.shake.add(jolt(events, frame, eye.followed), frame.time_s)
        self._time_s, self._busy = frame.time_s, busy or (bool(events) and not self._busy)

    def prepare(self, lens: Lens) -> bool:
        """Paint a little of another view. Whether it can now be drawn without a wait."""
        return self._eyes[0].backdrop.prepare(lens)

    def draw(
        self,
        frame: Frame,
        camera: Camera,
        guidance: Guidance | None = None,
        *,
        marker: bool = True,
        seat: int = 0,
    ) -> None:
        """With `guidance`, the racing line shows. The marker goes on the camera's car.

        In split screen each `seat` is drawn in turn, and they share one frame's painting.
        """
        while seat >= len(self._eyes):
            self._eyes.append(_Eye(self._canvas, self._eyes[0].backdrop.twin()))
        eye, painted = self._eyes[seat], self._painted and seat > 0
        lens = self._lens(frame, camera, eye)
        followed = eye.followed = camera.car
        velocity = complex(frame.velocity[followed])
        self._painted = eye.backdrop.look(lens, velocity, busy=self._busy or painted) or painted
        self._field.paintings = 0 if self._painted else -(-PAINTINGS_PER_FRAME // len(self._eyes))
        eye.backdrop.draw_ground(lens)
        if frame.rain:
            eye.rainfall.follow(lens)
            eye.rainfall.draw_splashes(lens, Rain(frame.rain), frame.time_s)
        guidance = None if frame.pit[followed] > PitPhase.CALLED else guidance
        raised = bool(on_bridge(frame)[followed])
        self._deck(eye, frame, lens, None if raised else guidance, raised=False)
        if eye.backdrop.draw_bridge(lens) and not raised and not frame.cleared[followed]:
            self._field.draw_through(frame, lens, followed, THROUGH_BRIDGE)
        self._deck(eye, frame, lens, guidance if raised else None, raised=True)
        if frame.rain:
            eye.rainfall.draw_drops(lens, Rain(frame.rain), frame.time_s)
        if frame.rain == Rain.STORM:
            eye.rainfall.draw_lightning(frame.time_s, self._setup.seed)
        if marker and not frame.cleared[followed] and frame.pit[followed] != PitPhase.STOPPED:
            draw_marker(self._canvas, frame, lens, followed)
            draw_threats(self._canvas, frame, lens, followed, self._battle.shots)
            draw_bracket(self._canvas, frame, lens, followed)

    def _lens(self, frame: Frame, camera: Camera, eye: _Eye) -> Lens:
        lens = camera.lens(self._canvas.size)
        shakes = self.shakes and self._canvas.shakes
        offset_px = eye.shake.offset_px(frame.time_s) * magnification(lens.size) * shakes
        return replace(lens, centre=lens.centre + offset_px / lens.px_per_m)

    def _deck(
        self, eye: _Eye, frame: Frame, lens: Lens, guidance: Guidance | None, *, raised: bool
    ) -> None:
        self._trails.marks.draw(self._canvas, lens, frame.time_s, raised=raised)
        self._battle.spills.draw(self._canvas, lens, frame.time_s, raised=raised)
        here = (on_bridge(frame) == raised) & ~frame.cleared
        if frame.wetness:
            self._plumes.draw(frame, lens, here, eye.followed)
        if guidance:
            eye.line.draw(guidance, lens)
        if not raised:
            self._crews.draw(frame, lens, eye.followed)
        draw_debris(self._canvas, self._setup, frame, lens, raised=raised)
        self._trails.particles.draw(self._canvas, lens, frame.time_s, raised=raised)
        seen = lens.shows(lens.to_screen(frame.position), 2 * CAR_LENGTH_M * lens.px_per_m)
        cars = np.flatnonzero(seen & here)
        self._field.draw(frame, lens, cars.tolist())
        draw_safety_car(self._canvas, frame, lens, raised=raised)
        self._plumes.draw_lights(frame, lens, cars)
        self._battle.draw(self._canvas, lens, frame, raised=raised)
