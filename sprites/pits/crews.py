"""The crew of each box: in the garage, running out, at work, and standing back."""

import cmath
import math
from functools import partial

import numpy as np
import pygame

from maps.course import Course
from race.frames.frame import Frame, PitPhase
from race.pits.boxes import boxes
from race.setup import Setup
from rules.cars.spec import Livery
from sprites import vector
from sprites.cache import Cache
from sprites.camera import Lens
from sprites.canvas import Canvas, Texture
from sprites.cars.car_sprites import art_size_px
from sprites.cars.parts import RUBBER
from sprites.palette import ACCENT, WHITE, Colour
from sprites.pits import choreography, people
from sprites.pits.people import Tool
from sprites.tyres import MARKINGS, compound_of, has_strategy

RUN_OUT_M, IN_PLACE_M = 95.0, 35.0
WALK_BACK_M, BACK_IN_M = 8.0, 60.0
"""How far the car is from its box."""
BOX_REACH_M = 8.0
KEPT_CREWS = 160
WAITING_CM = (1000, 240)
WAITING_MIDDLE = choreography.WAITING_ROW_M * 1j + 0.45j
HOSE_M = RING_M = 0.3
RING = (-5.5 - 2.1j, 5.5 - 2.1j, 5.5 + 2.1j, -5.5 + 2.1j)


class Crews:
    """A race with no call for stops has a crew only for a car that comes in."""

    def __init__(self, canvas: Canvas, course: Course, setup: Setup) -> None:
        self._canvas, self._setup, self._boxes = canvas, setup, boxes(course, setup)
        self._on_duty = has_strategy(setup)
        self._waiting: Cache[tuple[int, float], Texture] = Cache(KEPT_CREWS)
        self._art_px_per_m: dict[int, float] = {}
        """The size in which each waiting crew was last drawn."""
        self._may_paint = True

    def draw(self, frame: Frame, lens: Lens, followed: int) -> None:
        """The box of the `followed` car is ringed until that car is in it."""
        if self._boxes is None or not (self._on_duty or frame.pit.any()):
            return
        seen = lens.shows(lens.to_screen(self._boxes.points), BOX_REACH_M * lens.px_per_m)
        cars = np.flatnonzero(seen & (self._on_duty | frame.pit.astype(bool))).tolist()
        self._may_paint = True
        outs = {car: _out(frame, car, complex(self._boxes.points[car])) for car in cars}
        by_box = {self._boxes.points[car]: car for car in sorted(cars, key=outs.__getitem__)}
        for point, car in by_box.items():
            angle = float(self._boxes.headings[car]) + lens.angle
            box = _Box(self._canvas, lens, complex(point), angle, int(self._boxes.sides[car]))
            livery = self._setup.entrants[car].livery
            if car == followed and frame.pit.item(car) == PitPhase.LANE_IN:
                box.draw_ring()
            if outs[car]:
                work = 1.0 if frame.pit[car] == PitPhase.LANE_OUT else float(frame.pit_work[car])
                band = MARKINGS[compound_of(frame, car)].colour
                job = int(frame.pit_job[car])
                box.draw_busy(livery, band, choreography.stances(outs[car], work, job))
            else:
                box.draw_waiting(*self._picture(car, livery, box))

    def _picture(self, car: int, livery: Livery, box: "_Box") -> tuple[Texture, float]:
        """As the camera zooms, one crew in each view is painted afresh in a frame."""
        size = box.art_px_per_m
        if (car, size) not in self._waiting:
            size = size if self._may_paint else self._art_px_per_m.get(car, size)
            self._may_paint = False
        self._art_px_per_m[car] = size
        paint = partial(_waiting, livery, box.side, size)
        return self._waiting.get((car, size), lambda: self._canvas.texture(paint())), size


def _out(frame: Frame, car: int, box: complex) -> float:
    """The crew's place, from 0 in the garage to 1 round the box."""
    away_m = abs(complex(frame.position[car]) - box)
    match frame.pit.item(car):
        case PitPhase.LANE_IN:
            return float(np.interp(away_m, (IN_PLACE_M, RUN_OUT_M), (1, 0)))
        case PitPhase.STOPPED:
            return 1.0
        case PitPhase.LANE_OUT:
            return float(np.interp(away_m, (WALK_BACK_M, BACK_IN_M), (1, 0)))
    return 0.0


class _Box:
    """One box on the screen. Its garage is to the right for a `side` of 1."""

    def __init__(self, canvas: Canvas, lens: Lens, point: complex, angle: float, side: int) -> None:
        self._canvas, self._angle, self.side = canvas, angle, side
        self._centre, self._px_per_m = lens.to_screen(point), lens.px_per_m
        self.art_px_per_m = art_size_px(4 * lens.px_per_m) / 4

    def draw_waiting(self, texture: Texture, art_px_per_m: float) -> None:
        zoom = self._px_per_m / art_px_per_m
        self._canvas.sprite(texture, self._pixel(WAITING_MIDDLE), zoom=zoom, angle=self._angle)

    def draw_ring(self) -> None:
        corners = [self._pixel(corner) for corner in RING]
        for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
            self._canvas.stroke(start, end, RING_M * self._px_per_m, ACCENT)

    def draw_busy(self, livery: Livery, band: Colour, stances: list[choreography.CrewPose]) -> None:
        for at, facing, tool in stances:
            if tool is Tool.NOZZLE:
                ends = self._pixel(choreography.RIG), self._pixel(at)
                self._canvas.stroke(*ends, 1.6 * HOSE_M * self._px_per_m, RUBBER)
                self._canvas.stroke(*ends, HOSE_M * self._px_per_m, people.HOSE)
            look = (livery, tool, band if tool is Tool.WHEEL else WHITE, self.art_px_per_m)
            self._lay(self._canvas.painted(_one, *look), at, facing)

    def _lay(self, texture: Texture, at: complex, facing: float) -> None:
        zoom, angle = self._px_per_m / self.art_px_per_m, self._angle + facing * self.side
        self._canvas.sprite(texture, self._pixel(at), zoom=zoom, angle=angle)

    def _pixel(self, at: complex) -> complex:
        local = complex(at.real, at.imag * self.side)
        return self._centre + local * cmath.rect(self._px_per_m, self._angle)


def _one(livery: Livery, tool: Tool, band: Colour, px_per_m: float) -> pygame.Surface:
    return vector.render(people.mechanic(livery, tool, band), people.EXTENT_CM, px_per_m / 100)


def _waiting(livery: Livery, side: int, px_per_m: float) -> pygame.Surface:
    shapes = ""
    for at, facing, tool in choreography.WAITING:
        cm = 100 * (at - WAITING_MIDDLE)
        figure = people.mechanic(livery, tool)
        shapes += vector.placed(figure, cm.real, cm.imag * side, math.degrees(facing) * side)
    return vector.render(shapes, WAITING_CM, px_per_m / 100)
