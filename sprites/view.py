"""A race as a camera sees it: the track, the cars, their effects and the driving aids."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ai.aid_cues import Guidance
from maps.course import Course
from race.frames.frame import Frame, PitPhase
from race.setup import Setup
from rules.combat.usables import BOOSTS, PODS
from rules.events import Event
from rules.units import CAR_LENGTH_M
from rules.weather import Rain, TimeOfDay
from sprites.camera import Camera, Lens, magnification, way_of
from sprites.canvas import Canvas
from sprites.cars.car_sprites import PAINTINGS_PER_FRAME, CarSprites
from sprites.cars.debris import draw_debris
from sprites.drops.counters import CounterSprites
from sprites.effects.boosts import BoostEffects
from sprites.effects.combat import CombatEffects
from sprites.effects.crashes import CrashEffects
from sprites.effects.jolts import Shake, jolt, jumped
from sprites.effects.slipstream import draw_slipstream
from sprites.effects.trails import Trails, on_bridge
from sprites.lighting.moving import MovingLights
from sprites.overlays.driving_aids import RacingLine, draw_marker
from sprites.overlays.fight_marks import draw_aims, draw_calls, draw_protection, draw_threats
from sprites.overlays.push_gauge import Gauge, draw_gauge
from sprites.overlays.target_marks import draw_bracket
from sprites.pits.crews import Crews
from sprites.pits.safety_car import draw_safety_car
from sprites.track.backdrop import Backdrop
from sprites.track.painter import TrackPainter
from sprites.weather.rain import Rainfall, flash_at

THROUGH_BRIDGE = 0.6
"""The opacity of the followed car where a bridge covers it."""
GAUGE_FADES_S = 0.4


class _Viewport:
    """What each viewport keeps for itself. All else is made once, however many there are."""

    def __init__(self, canvas: Canvas, backdrop: Backdrop) -> None:
        self.backdrop, self.rainfall, self.line = backdrop, Rainfall(canvas), RacingLine(canvas)
        self.shake, self.followed, self.marks = Shake(), 0, True
        self.gauge_s = -math.inf
        """When the Push gauge was last in use."""
        self.cars_wait = False
        """A car wants a new picture, which comes before painting the track ahead."""


class RaceView:
    """Each frame: `camera.follow`, `update`, `draw`. It fills the canvas's present viewport."""

    def __init__(self, canvas: Canvas, course: Course, setup: Setup) -> None:
        self.shakes = True
        """Whether a jolt to the followed car shakes the picture."""
        self.keeps_gauge = False
        """Whether the Push gauge shows even while it is full and unused."""
        self._canvas, self._setup, self._bridged = canvas, setup, course.bridged
        self.painter = TrackPainter(course, setup, setup.time)
        self._viewports = [_Viewport(canvas, Backdrop(canvas, self.painter, self.painter.lighting))]
        self._cars = CarSprites(canvas, setup)
        self._trails = Trails(setup)
        self._combat = CombatEffects(setup)
        self._boosts = (
            BoostEffects(setup) if setup.has_things(*BOOSTS, PODS) or setup.has_ramplates else None
        )
        self._counters = CounterSprites(canvas, setup)
        self._crashes = CrashEffects(course, setup, self._combat.particles)
        self._crews = Crews(canvas, course, setup)
        self._lights = None if setup.time is TimeOfDay.DAY else MovingLights(canvas, setup.time)
        self._turn = 0
        """The seat that may paint ahead in this frame."""
        self._time_s, self._busy = 0.0, False
        """A frame with events costs more. No two in a row count, so painting keeps up."""

    def update(self, frame: Frame, events: Sequence[Event], *, busy: bool = False) -> None:
        """Take in all that happened since the last frame. A `busy` frame paints nothing ahead."""
        self._trails.update(frame, events)
        self._combat.update(frame, events)
        self._crashes.update(frame, events)
        if self._boosts:
            self._boosts.update(frame, events)
        self._cars.postures.update(frame)
        if self._lights:
            self._lights.update(frame, events)
        for viewport in self._viewports:
            viewport.backdrop.wetness = frame.wetness
            if jumped(self._time_s, frame.time_s):
                viewport.shake = Shake()
            else:
                viewport.shake.add(jolt(events, frame, viewport.followed), frame.time_s)
        busy |= frame.rain == Rain.STORM and flash_at(frame.time_s, self._setup.seed) > 0
        self._time_s, self._busy = frame.time_s, busy or (bool(events) and not self._busy)

    def prepare(self, lens: Lens) -> bool:
        """Paint a little of another view. Whether it can now be drawn without a wait."""
        return self._viewports[0].backdrop.prepare(lens)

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

        In split screen each `seat` is drawn in turn, and they take turns to paint ahead.
        """
        while seat >= len(self._viewports):
            self._viewports.append(_Viewport(self._canvas, self._viewports[0].backdrop.twin()))
        if seat == 0:
            self._pass_turn()
        viewport, followed = self._viewports[seat], camera.car
        viewport.followed, viewport.marks = followed, marker
        lens = self._lens(frame, camera, viewport)
        # A frame has time for a little of the track or for new pictures of cars, not both.
        busy = self._busy or viewport.cars_wait or seat != self._turn
        painted = viewport.backdrop.look(lens, complex(frame.velocity[followed]), busy=busy)
        self._cars.paintings = PAINTINGS_PER_FRAME if seat == self._turn and not painted else 0
        self._cars.waiting = False
        viewport.backdrop.draw_ground(lens)
        if frame.rain:
            viewport.rainfall.follow(lens)
            viewport.rainfall.draw_splashes(lens, Rain(frame.rain), frame.time_s)
        guidance = None if frame.pit.item(followed) > PitPhase.CALLED else guidance
        raised = bool(on_bridge(frame)[followed])
        self._deck(viewport, frame, lens, None if raised else guidance, raised=False)
        if viewport.backdrop.draw_bridge(lens) and not raised and not frame.cleared[followed]:
            self._cars.draw_through(frame, lens, followed, THROUGH_BRIDGE)
        if self._bridged:
            self._deck(viewport, frame, lens, guidance if raised else None, raised=True)
        viewport.cars_wait = self._cars.waiting
        if frame.rain:
            viewport.rainfall.draw_drops(lens, Rain(frame.rain), frame.time_s)
        if frame.rain == Rain.STORM:
            viewport.rainfall.draw_lightning(frame.time_s, self._setup.seed)
        if self._setup.weapons:
            draw_aims(self._canvas, frame, lens, followed if marker else None)
        draw_protection(self._canvas, frame, lens, followed)
        if marker and not frame.cleared[followed] and frame.pit.item(followed) != PitPhase.STOPPED:
            draw_marker(self._canvas, frame, lens, followed)
            self._counters.draw_warning(frame, lens, followed)
            draw_threats(self._canvas, frame, lens, followed, self._combat.shots)
            draw_bracket(self._canvas, frame, lens, followed, lining_up=self._setup.rules.dodging)
            draw_calls(self._canvas, frame, lens, followed, self._combat.outcomes)

    def _pass_turn(self) -> None:
        """The turn goes to the next seat that has anything to paint."""
        for _ in self._viewports:
            self._turn = (self._turn + 1) % len(self._viewports)
            if (viewport := self._viewports[self._turn]).cars_wait or viewport.backdrop.waiting:
                return

    def _lens(self, frame: Frame, camera: Camera, viewport: _Viewport) -> Lens:
        lens = camera.lens(self._canvas.size)
        shakes = self.shakes and self._canvas.shakes
        offset_px = viewport.shake.offset_px(frame.time_s) * magnification(lens.size) * shakes
        return replace(lens, centre=lens.centre + offset_px / lens.px_per_m) if offset_px else lens

    def _draw_gauge(self, viewport: _Viewport, frame: Frame, lens: Lens) -> None:
        """The gauge lies over the smoke and under the cars. Once full again it fades away."""
        car, time_s = viewport.followed, frame.time_s
        gauge = Gauge.of(frame, car)
        if (gauge.in_use or self.keeps_gauge) and not frame.finished[car]:
            viewport.gauge_s = time_s
        if self._setup.rules.push and 0 <= (unused_s := time_s - viewport.gauge_s) < GAUGE_FADES_S:
            where = frame.position.item(car), way_of(frame, car)
            opacity = 1 - unused_s / GAUGE_FADES_S
            draw_gauge(self._canvas, lens, gauge, *where, time_s=time_s, opacity=opacity)

    def _deck(
        self,
        viewport: _Viewport,
        frame: Frame,
        lens: Lens,
        guidance: Guidance | None,
        *,
        raised: bool,
    ) -> None:
        canvas, time_s, followed = self._canvas, frame.time_s, viewport.followed
        self._trails.marks.draw(canvas, lens, time_s, raised=raised, followed=followed)
        here = (on_bridge(frame) == raised) & ~frame.cleared
        if self._lights:
            self._lights.draw_on_ground(frame, lens, here, followed, raised=raised)
        self._counters.draw_ground(frame, lens, raised=raised)
        if guidance:
            viewport.line.draw(guidance, lens, frame.position[here])
        if not raised:
            self._crews.draw(frame, lens, followed)
        draw_debris(canvas, self._setup, frame, lens, raised=raised)
        self._trails.particles.draw(canvas, lens, time_s, raised=raised, followed=followed)
        if here[followed]:
            draw_slipstream(canvas, lens, frame, followed)
            if viewport.marks:
                self._draw_gauge(viewport, frame, lens)
        seen = here & lens.shows(lens.to_screen(frame.position), 2 * CAR_LENGTH_M * lens.px_per_m)
        cars = seen.nonzero()[0]
        if self._boosts:
            self._boosts.draw_under(canvas, lens, frame, here, raised=raised)
        self._cars.draw(frame, lens, cars.tolist())
        if self._boosts:
            self._boosts.draw_over(canvas, lens, frame, seen)
        if self._lights:
            self._lights.draw_on_cars(frame, lens, cars.tolist(), self._cars.length_shares)
        draw_safety_car(canvas, frame, lens, raised=raised)
        self._counters.draw_air(frame, lens, seen)
        self._crashes.draw(canvas, lens, frame, raised=raised)
        self._combat.draw(canvas, lens, frame, raised=raised)
