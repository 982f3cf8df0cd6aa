"""The pymunk space: velocities in, motion and touches out. It can be rebuilt from plain data."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pymunk
from pymunk import batch

from maps.course import WALL_RADIUS_M, Wall
from physics.bodies import Bodies, ExtraCar
from physics.controls import TICK_S
from physics.debris import PIECE_BOUNCE, PIECE_KG, PIECE_RADIUS_M, DebrisBody
from rules.arrays import Floats, Points
from rules.events import Material, Side
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M, KG_PER_LB, MPS_PER_MPH

CORNER_RADIUS_M = 0.45
"""Rounded corners slide off one another, and off the joints of a wall."""
CAR_FRICTION = 0.4
CAR_BOUNCE = 0.4
WALL_FRICTION: dict[Material, float] = {"concrete": 0.4, "armco": 0.5, "tyres": 0.8}
WALL_BOUNCE: dict[Material, float] = {"concrete": 0.35, "armco": 0.25, "tyres": 0.5}
EXTRA_CAR_MATERIAL: Material = "tyres"
"""To a car that hits it, an extra car is a moving wall that gives a little."""
YAW_INERTIA = 3.0
"""Yaw inertia is this many times a uniform box's: tyres resist a spin that one body does not."""
_CAR_BITS, _PIECE_BITS = 2, 4
"""A wall's collision category is its deck; a car's and a piece's is theirs, shifted by these."""
_MOTION = batch.BodyFields.VELOCITY | batch.BodyFields.ANGULAR_VELOCITY
_STATE = batch.BodyFields.ANGLE | batch.BodyFields.POSITION | _MOTION
_ROW = np.dtype([("heading", float), ("at", complex), ("velocity", complex), ("yaw_rate", float)])
"""A body's `_STATE`, as a batch packs it."""


class Touch(NamedTuple):
    """Two things that overlap in this step. `other` is None for a wall."""

    car: int
    side: Side
    other: int | None
    other_side: Side | None
    material: Material | None
    closing_mph: float
    point: complex
    normal: complex
    """It points from `car` toward what it touches."""


class World:
    def __init__(self, walls: Sequence[Wall], weights_lb: Sequence[float], bodies: Bodies) -> None:
        self._space = pymunk.Space()
        self._shapes = [self._add_car(weight) for weight in weights_lb]
        self._cars: dict[pymunk.Shape, int] = {s: car for car, s in enumerate(self._shapes)}
        self._materials: dict[pymunk.Shape, Material] = {}
        for wall in walls:
            self._add_wall(wall)
        for car in range(len(weights_lb)):
            self.place(car, bodies)
        self._touches: list[Touch] = []
        self._pieces: dict[pymunk.Shape, DebrisBody] = {}
        self._extras: dict[pymunk.Shape, ExtraCar] = {}
        self._time_s = 0.0
        self._failure: BaseException | None = None
        self._space.on_collision(pre_solve=self._touch_or_fail)
        self._out, self._in = batch.Buffer(), batch.Buffer()
        self.strew([])

    def strew(self, pieces: Sequence[DebrisBody]) -> None:
        """These are now the loose pieces. Each step moves them in place."""
        for shape in self._pieces:
            assert shape.body is not None
            self._space.remove(shape, shape.body)
        self._pieces = {self._add_piece(piece): piece for piece in pieces}
        # Batches list moving bodies first, in the order of their adding, and then any static one.
        self._motion = np.zeros((len(self._cars) + len(self._extras) + len(pieces) + 1, 3))
        self._in.set_float_buf(self._motion.ravel())
        cars = self._motion[: len(self._cars)]
        self._velocity, self._yaw_rate = cars[:, :2].view(complex)[:, 0], cars[:, 2]

    def admit(self, extra: ExtraCar, weight_lb: float) -> None:
        """Call it again when the car's deck or solidity changes. With no deck, it leaves."""
        for shape in self._extras:
            assert shape.body is not None
            self._space.remove(shape, shape.body)
            del self._materials[shape]
        pieces, self._extras = list(self._pieces.values()), {}
        self.strew([])
        if deck := int(extra.deck[0]):
            shape = self._add_car(weight_lb)
            _set_down(shape, extra, 0)
            mask = deck | deck << _CAR_BITS if extra.solid else deck
            shape.filter = pymunk.ShapeFilter(categories=deck << _CAR_BITS, mask=mask)
            self._extras[shape], self._materials[shape] = extra, EXTRA_CAR_MATERIAL
        self.strew(pieces)

    def place(self, car: int, bodies: Bodies) -> None:
        _set_down(self._shapes[car], bodies, car)

    def set_deck(self, car: int, deck: int, *, ghost: bool) -> None:
        """A ghost meets walls, but no cars or pieces."""
        mask = deck if ghost else deck | deck << _CAR_BITS | deck << _PIECE_BITS
        self._shapes[car].filter = pymunk.ShapeFilter(categories=deck << _CAR_BITS, mask=mask)

    def wall_between(self, start: complex, end: complex, deck: int) -> bool:
        walls = pymunk.ShapeFilter(categories=deck << _CAR_BITS, mask=deck)
        ends = (start.real, start.imag), (end.real, end.imag)
        return self._space.segment_query_first(*ends, 0.0, walls) is not None

    def step(self, velocity: Points, yaw_rate: Floats, time_s: float) -> tuple[Bodies, list[Touch]]:
        count = len(velocity)
        self._velocity[:], self._yaw_rate[:] = velocity, yaw_rate
        for extra in self._extras.values():
            self._motion[count] = extra.velocity[0].real, extra.velocity[0].imag, extra.yaw_rate[0]
        if pieces := self._pieces:
            self._motion[-1 - len(pieces) : -1, :2] = [piece.slide() for piece in pieces.values()]
        batch.set_space_bodies(self._space, _MOTION, self._in)
        self._touches, self._time_s = [], time_s
        self._space.step(TICK_S)
        if failure := self._failure:
            self._failure = None
            raise failure
        self._out.clear()
        batch.get_space_bodies(self._space, _STATE, self._out)
        rows = np.frombuffer(bytearray(self._out.float_buf()), _ROW)
        if self._pieces or self._extras:
            self._read_others(iter(rows[count:].tolist()))
        cars = rows[:count]
        bodies = Bodies(cars["at"], cars["velocity"], cars["heading"], cars["yaw_rate"])
        return bodies, self._touches

    def _read_others(self, rows: Iterator[tuple[float, complex, complex, float]]) -> None:
        for extra in self._extras.values():
            extra.heading[0], extra.position[0], extra.velocity[0], extra.yaw_rate[0] = next(rows)
        for piece in self._pieces.values():
            _, at, velocity, _ = next(rows)
            piece.x_m, piece.y_m = at.real, at.imag
            piece.east_mps, piece.south_mps = velocity.real, velocity.imag

    def _add_piece(self, piece: DebrisBody) -> pymunk.Shape:
        """It meets the cars and walls of its deck, but no other piece."""
        body = pymunk.Body(PIECE_KG, float("inf"))
        body.position = piece.x_m, piece.y_m
        shape = pymunk.Circle(body, PIECE_RADIUS_M)
        shape.elasticity = PIECE_BOUNCE
        meets = piece.deck | piece.deck << _CAR_BITS
        shape.filter = pymunk.ShapeFilter(categories=piece.deck << _PIECE_BITS, mask=meets)
        self._space.add(body, shape)
        return shape

    def _add_car(self, weight_lb: float) -> pymunk.Shape:
        mass = weight_lb * KG_PER_LB
        moment = YAW_INERTIA * pymunk.moment_for_box(mass, (CAR_LENGTH_M, CAR_WIDTH_M))
        body = pymunk.Body(mass, moment)
        core = CAR_LENGTH_M - 2 * CORNER_RADIUS_M, CAR_WIDTH_M - 2 * CORNER_RADIUS_M
        shape = pymunk.Poly.create_box(body, core, CORNER_RADIUS_M)
        shape.friction, shape.elasticity = CAR_FRICTION, CAR_BOUNCE
        self._space.add(body, shape)
        return shape

    def _add_wall(self, wall: Wall) -> None:
        deck = int(wall.deck)
        meets = pymunk.ShapeFilter(categories=deck, mask=deck << _CAR_BITS | deck << _PIECE_BITS)
        for start, end in pairwise((point.real, point.imag) for point in wall.points.tolist()):
            piece = pymunk.Segment(self._space.static_body, start, end, WALL_RADIUS_M)
            piece.friction = WALL_FRICTION[wall.material]
            piece.elasticity = WALL_BOUNCE[wall.material]
            piece.filter = meets
            self._materials[piece] = wall.material
            self._space.add(piece)

    def _touch_or_fail(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        """pymunk swallows whatever a callback raises, so `step` raises it afterwards."""
        try:
            self._touch(arbiter)
        except BaseException as failure:
            self._failure = self._failure or failure

    def _touch(self, arbiter: pymunk.Arbiter) -> None:
        (first, second), (body, other) = arbiter.shapes, arbiter.bodies
        if piece := self._pieces.get(first) or self._pieces.get(second):
            if (car := self._cars.get(first, self._cars.get(second))) is not None:
                arbiter.process_collision = piece.meet(car, self._time_s)
            return
        points = arbiter.contact_point_set
        normal = complex(*points.normal)
        if first not in self._cars:
            first, second, body, other, normal = second, first, other, body, -normal
        if first not in self._cars:
            return  # An extra car and a wall.
        if (extra := self._extras.get(second)) and self._cars[first] not in extra.struck_by:
            extra.struck_by.append(self._cars[first])
        closing_mps = (complex(*(body.velocity - other.velocity)) * normal.conjugate()).real
        rival = self._cars.get(second)
        touch = Touch(
            self._cars[first],
            _side(normal, body.angle),
            rival,
            None if rival is None else _side(-normal, other.angle),
            self._materials.get(second),
            max(closing_mps, 0.0) / MPS_PER_MPH,
            complex(*points.points[0].point_a),
            normal,
        )
        self._touches.append(touch)


def _set_down(shape: pymunk.Shape, bodies: Bodies, index: int) -> None:
    assert shape.body is not None
    shape.body.position = bodies.position[index].real, bodies.position[index].imag
    shape.body.angle = bodies.heading[index]


def _side(outward: complex, heading: float) -> Side:
    local = outward * cmath.rect(1.0, -heading)
    if abs(local.real) >= abs(local.imag):
        return "front" if local.real > 0 else "back"
    return "right" if local.imag > 0 else "left"
