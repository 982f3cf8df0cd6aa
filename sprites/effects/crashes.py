"""What a blow throws about: as much as the dice took, from the side that was struck."""

import cmath
import math
from collections.abc import Sequence

from maps.course import Course
from race.frames.frame import Frame
from race.setup import Setup
from rules.events import Contact, Damage, Event, Explosion, Landing
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.effects import styles
from sprites.effects.gunfire import SHOWN_S
from sprites.effects.jolts import jumped
from sprites.effects.marks_and_particles import Particles
from sprites.effects.scrapes import Scrapes
from sprites.effects.styles import Spray
from sprites.effects.trails import on_bridge
from sprites.effects.wreckage import FACES_M, PANELS, Wreckage

POINTS_PER_PANEL = 3
MOST_PANELS = 8
PANEL_MPS, PANEL_MPS_PER_POINT, FASTEST_PANEL_MPS = 5.0, 0.45, 16.0
GLASS_FROM_POINTS = 8
"""A blow this hard breaks a window, as does any to the roof."""
RAM_MPH = 15
"""Two cars that meet this fast light up and raise dust."""
GRINDS_EVERY_S = 0.05
GLAZED = ("duel", "road")


class CrashEffects:
    def __init__(self, course: Course, setup: Setup, particles: Particles) -> None:
        """The `particles` are those of `CombatEffects`, which clears and draws them."""
        self.wreckage, self._scrapes = Wreckage(setup), Scrapes(course)
        self._particles = particles
        self._glazed = [entrant.car.kind in GLAZED for entrant in setup.entrants]
        self._time_s = self._ground_s = math.inf

    def update(self, frame: Frame, events: Sequence[Event]) -> None:
        if jumped(self._time_s, frame.time_s):
            self.wreckage.clear()
            self._scrapes.clear()
            self._ground_s = frame.time_s
        self._time_s = frame.time_s
        self.wreckage.update(frame)
        for event in events:
            if frame.time_s - event.time_s < SHOWN_S:
                self._show(frame, event)
        if frame.time_s - self._ground_s >= GRINDS_EVERY_S:
            self._ground_s = frame.time_s
            for car, point in self._scrapes.points(frame):
                self._burst([styles.GRINDING_GLOW, *[styles.GRINDING] * 4], frame, car, point)

    def draw(self, canvas: Canvas, lens: Lens, frame: Frame, *, raised: bool) -> None:
        """It goes over the cars of one deck."""
        self.wreckage.draw(canvas, lens, frame.time_s, raised=raised)

    def _show(self, frame: Frame, event: Event) -> None:
        match event:
            case Contact():
                self._scrapes.begin(event)
                if event.other is not None and event.closing_mph >= RAM_MPH:
                    at = complex(event.x_m, event.y_m)
                    self._burst([styles.RAM_FLASH, *[styles.DUST] * 3], frame, event.car, at)
            case Damage() if event.cause not in ("fire", "strain") and event.face != "tyres":
                self._break_off(frame, event.car, event.face, sum(took for _, took in event.steps))
            case Landing():
                sprays = [*[styles.DUST] * 5, *[styles.SPARK] * 8]
                self._burst(sprays, frame, event.car, frame.position.item(event.car))
            case Explosion():
                self._break_off(frame, event.car, "top", MOST_PANELS * POINTS_PER_PANEL)

    def _break_off(self, frame: Frame, car: int, face: str, points: int) -> None:
        at_m = FACES_M.get(face, 0j)
        speed_mps = min(PANEL_MPS + PANEL_MPS_PER_POINT * points, FASTEST_PANEL_MPS)
        for panel in range(min(points // POINTS_PER_PANEL, MOST_PANELS)):
            self.wreckage.throw(PANELS[panel % len(PANELS)], frame, car, at_m, speed_mps)
        if self._glazed[car] and points >= (1 if face == "top" else GLASS_FROM_POINTS):
            at = frame.position.item(car) + at_m * cmath.rect(0.5, frame.heading.item(car))
            self._burst([styles.GLASS] * 3, frame, car, at)

    def _burst(self, sprays: list[Spray], frame: Frame, car: int, at: complex) -> None:
        raised = bool(on_bridge(frame)[car])
        self._particles.burst(sprays, frame.time_s, at, frame.velocity.item(car), raised=raised)
