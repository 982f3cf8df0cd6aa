"""Turns frames and events into the marks that wheels and leaks leave, and what wheels throw up."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from maps.course import Deck
from race.frames.frame import Frame
from race.setup import Setup
from rules.arrays import Flags, Floats, Ints, Points, any_of
from rules.events import Contact, Event
from rules.motion import Motion
from rules.terrain import Gear, Surface
from sprites.effects.jolts import jumped
from sprites.effects.marks_and_particles import GroundMarks, Particles
from sprites.effects.strain import locked_up, slides
from sprites.effects.styles import FLASH, FUEL, SMOKE, SPARK, TyreMark
from sprites.surfaces.style import Throw, WheelEffects
from sprites.surfaces.under_car import WET_FROM, WHEEL_EFFECTS, dampness, effect_indices

AHEAD_S = 0.06
"""Marks and particles are made for this long to come, so that they never lag behind a wheel."""
SLOWEST_MPS, FULL_MPS, FULL_SPRAY_MPS = 2.0, 20.0, 50.0
THICKENS_FROM_MPS = 40.0
"""A faster car makes more puffs, or its trail would break up."""
ASTRAY_M = 6.0
"""A car that is this far from where it was heading has been put back."""
FAINTEST = 0.08
LIMIT_GRIP, LIMIT_MARK = 0.92, 0.25
"""From this share of its grip a back tyre leaves rubber, and at the limit this much."""
LAUNCH_MPS, LAUNCH, LOCK_UP = 11.0, 0.45, 0.7
"""Spinning or locked wheels count as this much of a slide."""
WORKED = 1.0
"""Full throttle, brakes or grip adds this share to what a rolling wheel throws."""
FRONT_SLIDE, FRONT_MARK = 0.85, 0.85
"""A front wheel's shares of a back wheel's slide and mark."""
PARTED_RAD = math.radians(4)
"""With less slip, the back wheels run in the front wheels' tracks."""
SIDEWAYS_BREADTH = 0.9
"""A tyre that is dragged sideways leaves a mark this much wider."""
SPARKS_PER_MPH = 0.5
FEWEST_SPARKS, MOST_SPARKS = 5, 26
HARD_HIT_MPH = 20


class WheelLayout(NamedTuple):
    """Where a vehicle's right-hand wheels are, and how wide their marks are beside a tyre's."""

    front_m: complex
    back_m: complex
    front_breadth: float
    back_breadth: float


WHEELED = WheelLayout(1.32 + 0.92j, -1.4 + 0.88j, 0.8, 1.0)
STANCES = {
    Gear.TRACKED: WheelLayout(1.7 + 0.86j, -1.7 + 0.86j, 1.3, 1.3),
    Gear.SNOWMOBILE: WheelLayout(1.32 + 0.96j, -1.6 + 0.28j, 0.45, 1.1),
    Gear.DUNE_BUGGY: WheelLayout(1.56 + 0.96j, -1.5 + 0.82j, 0.65, 1.2),
    Gear.HOVER: WheelLayout(1.2 + 0.95j, -1.6 + 0.95j, 0, 0),
}
BACK = np.array([0.0, 0.0, 1.0, 1.0])
SIDE = np.array([-1j, 1j, -1j, 1j])
"""The side of the four wheels: front left, front right, back left and back right."""
SKIRT_PER_S, SKIRT_MPS, SKIRT_LIFTS = 19, 6.0, 0.55
ROAD_DUST = (206, 200, 188)
NO_TRACK, NO_THROW = TyreMark((0, 0, 0), 0, 0, 0), Throw(SMOKE, 0)
_BRIDGE = np.array(Deck.BRIDGE.value)
_TUMBLING = np.array([motion in (Motion.ROLL, Motion.OVERTURNED) for motion in Motion])


def on_bridge(frame: Frame) -> Flags:
    """The cars that are drawn over the bridge: those on it, or on its ramps."""
    return np.asarray(frame.deck & _BRIDGE, np.bool_)


def _under_skirt(ground: WheelEffects) -> WheelEffects:
    """An air cushion leaves no mark, and blows a ring of whatever is light."""
    if (lightest := ground.haze or ground.bits) is None:
        return ground
    spray = replace(lightest.spray, form="cloud", size_m=(2.0, 4.6), life_s=0.8, carry=0.7)
    if not ground.looseness and ground.haze:
        spray = replace(spray, colour=ROAD_DUST, opacity=0.22)
    skirt = Throw(replace(spray, opacity=min(spray.opacity, 0.65)), SKIRT_PER_S, 0, SKIRT_MPS)
    return replace(ground, track=None, haze=skirt, bits=None, looseness=SKIRT_LIFTS)


_GROUNDS = (*WHEEL_EFFECTS, *map(_under_skirt, WHEEL_EFFECTS))
_TRACKS = [*(ground.track or NO_TRACK for ground in _GROUNDS), FUEL]
_THROWS = [throw or NO_THROW for ground in _GROUNDS for throw in (ground.haze, ground.bits)]
_SPRAYS = list(dict.fromkeys([*(throw.spray for throw in _THROWS), SPARK, FLASH]))
_KINDS = np.array([_SPRAYS.index(throw.spray) for throw in _THROWS])
_PER_S, _FLINGS_MPS, _SPLAYS_MPS = np.array([throw[1:] for throw in _THROWS]).T
_LOOSENESS, _SOFTNESS, _MARKED, _WAKING = np.array(
    [
        (each.looseness, each.softness, bool(each.track), bool((each.track or NO_TRACK).spread_mps))
        for each in _GROUNDS
    ]
).T


class _Wheels(NamedTuple):
    """The wheels at one moment. An array has a row for each car, and may have a column a wheel."""

    places: Points
    nose: Points
    ground: Ints
    slide: Floats
    working: Flags
    """The car is on its wheels, and they are turning."""


class Trails:
    def __init__(self, setup: Setup) -> None:
        self.marks = GroundMarks([track.at(setup.time) for track in _TRACKS])
        self.particles = Particles(_SPRAYS, setup.seed, time=setup.time)
        self._chance = np.random.default_rng(abs(setup.seed) + 1)
        gears = [entrant.car.running_gear for entrant in setup.entrants]
        stances = np.array([STANCES.get(gear, WHEELED) for gear in gears]).repeat(2, axis=1)
        self._offsets_m = stances[:, :4].real + stances[:, :4].imag * SIDE
        self._breadths = stances[:, 4:].real
        self._hovers = np.array([gear is Gear.HOVER for gear in gears])
        self._time_s = self._made_s = math.inf
        """The last frame's time, and that up to which marks and particles are made."""
        self._laid = self._offsets_m.copy()
        self._last_marks = np.zeros(self._laid.shape, np.intp)
        """Where each wheel's marks end, and the last of them."""

    def update(self, frame: Frame, events: Iterable[Event]) -> None:
        if jumped(self._time_s, frame.time_s):
            self.marks.forget_after(frame.time_s)
            self.particles.forget_after(frame.time_s)
            self._made_s, self._laid = frame.time_s, self._wheels(frame).places
        self._time_s = frame.time_s
        for event in events:
            if isinstance(event, Contact):
                self._strike(frame, event)
        if frame.time_s >= self._made_s:
            wheels, until_s = self._wheels(frame), frame.time_s + AHEAD_S
            self._mark(frame, wheels, until_s)
            self._throw(frame, wheels, until_s)
            self._tumble(frame)
            self._made_s = until_s

    def _strike(self, frame: Frame, contact: Contact) -> None:
        sparks = min(FEWEST_SPARKS + round(contact.closing_mph * SPARKS_PER_MPH), MOST_SPARKS)
        sprays = [FLASH, SMOKE, SMOKE] * (contact.closing_mph >= HARD_HIT_MPH) + [SPARK] * sparks
        point, car = complex(contact.x_m, contact.y_m), contact.car
        raised = on_bridge(frame)[car]
        self.particles.burst(sprays, frame.time_s, point, frame.velocity[car], raised=raised)

    def _tumble(self, frame: Frame) -> None:
        for car in _TUMBLING[frame.motion].nonzero()[0].tolist():
            at, velocity = frame.position[car], frame.velocity[car]
            if abs(velocity) > SLOWEST_MPS and frame.height_m[car] <= 0 and not frame.cleared[car]:
                sprays, raised = [SPARK, SPARK, SPARK, SMOKE], on_bridge(frame)[car]
                self.particles.burst(sprays, frame.time_s, at, velocity, raised=raised)

    def _wheels(self, frame: Frame) -> _Wheels:
        nose, speed = np.exp(1j * frame.heading)[:, None], abs(frame.velocity)
        digging = (frame.motion == Motion.BOGGED.value) & (frame.throttle > 0)
        spinning = LAUNCH * ((frame.throttle > 0.9) & (speed < LAUNCH_MPS)) + digging
        slide = slides(frame)
        front = np.maximum(slide * FRONT_SLIDE, LOCK_UP * locked_up(frame))
        back = np.minimum(np.maximum(slide, spinning), 1)
        grounded = (frame.height_m <= 0) & ~frame.cleared & ~_TUMBLING[frame.motion]
        return _Wheels(
            frame.position[:, None] + nose * self._offsets_m,
            nose,
            effect_indices(frame) + len(WHEEL_EFFECTS) * self._hovers,
            np.array((front, front, back, back)).T,
            grounded & ((speed > SLOWEST_MPS) | digging),
        )

    def _mark(self, frame: Frame, wheels: _Wheels, until_s: float) -> None:
        ground, slip = wheels.ground, abs(frame.slip)
        at_limit = np.minimum((frame.grip_used - LIMIT_GRIP) / (1 - LIMIT_GRIP), 1) * LIMIT_MARK
        rolled = np.maximum(_SOFTNESS[ground, None], at_limit[:, None] * BACK)
        apart = np.minimum(slip / PARTED_RAD + wheels.slide[:, 0] + _WAKING[ground], 1)
        shares = np.maximum(BACK, (FRONT_MARK * apart * apart)[:, None])
        strength = (rolled + (1 - rolled) * wheels.slide) * shares
        starts, ends = self._laid, wheels.places + frame.velocity[:, None] * AHEAD_S
        astray = ends[:, 2] - starts[:, 2] - frame.velocity * (until_s - self._made_s)
        laying = (abs(astray) < ASTRAY_M) & wheels.working & (_MARKED[ground] > 0)
        self._laid = ends
        if any_of(frame.leaking):
            dripping = frame.leaking & wheels.working & (abs(astray) < ASTRAY_M)
            self._drip(frame, dripping.nonzero()[0], starts, ends, until_s)
        car, wheel = at = ((strength > FAINTEST) & laying[:, None]).nonzero()
        if not len(car):
            return
        last = self._last_marks[at]
        new = ~self.marks.lengthen(last, ground[car], strength[at], until_s, starts[at], ends[at])
        car, wheel = at = car[new], wheel[new]
        self._last_marks[at] = self.marks.add(
            ground[car],
            np.full(len(car), self._made_s),
            until_s,
            starts[at],
            ends[at],
            on_bridge(frame)[car],
            strength=strength[at],
            breadth=self._breadths[at] * (1 + SIDEWAYS_BREADTH * np.sin(slip[car])),
            outward=wheels.nose[car, 0] * SIDE[wheel],
            car=car,
        )

    def _drip(self, frame: Frame, cars: Ints, starts: Points, ends: Points, until_s: float) -> None:
        """Fuel runs out midway between the wheels."""
        kind, from_s = np.full(len(cars), _TRACKS.index(FUEL)), np.full(len(cars), self._made_s)
        start, end = starts[cars].mean(axis=1), ends[cars].mean(axis=1)
        self.marks.add(kind, from_s, until_s, start, end, on_bridge(frame)[cars], car=cars)

    def _efforts(self, frame: Frame, wheels: _Wheels) -> Floats:
        """How hard each wheel throws, from 0 to 1."""
        speed, ground = abs(frame.velocity), wheels.ground
        pace = np.maximum(np.minimum(speed / FULL_MPS, 1), self._hovers)
        scale = wheels.working * 1.0
        if frame.wetness >= WET_FROM:
            sprays = frame.surface == Surface.PAVEMENT.value
            pace[sprays] = np.minimum(speed[sprays] / FULL_SPRAY_MPS, 1)
            scale[sprays] *= dampness(frame)
        work = np.maximum(np.maximum(frame.throttle, frame.brake), frame.grip_used)
        rolled = (_LOOSENESS[ground] * pace * (1 + WORKED * work))[:, None]
        all_four = self._hovers | (_WAKING[ground] > 0) | locked_up(frame)
        shares = np.maximum(BACK, all_four[:, None])
        return np.asarray(np.minimum(rolled + wheels.slide, 1) * shares * scale[:, None])

    def _throw(self, frame: Frame, wheels: _Wheels, until_s: float) -> None:
        efforts = self._efforts(frame, wheels)
        car, wheel = at = (efforts > 2 * FAINTEST).nonzero()
        if not len(car):
            return
        # A weak throw is a fainter haze, but fewer bits. The hazes come first.
        effort, haze, span_s = efforts[at], 2 * wheels.ground[car], until_s - self._made_s
        thick = effort**0.5 * np.maximum(abs(frame.velocity[car]) / THICKENS_FROM_MPS, 1)
        throw, rates = np.concatenate((haze, haze + 1)), np.concatenate((thick, effort**2))
        wanted = _PER_S[throw] * rates * span_s
        counts = (wanted + self._chance.random(len(wanted))).astype(np.intp)
        source = np.arange(len(counts)).repeat(counts)
        jitter, vigour = self._chance.random((2, len(source)))
        turn = np.arange(len(source)) - (counts.cumsum() - counts)[source]
        born_s = self._made_s + span_s * (turn + jitter) / counts[source]
        throw, source = throw[source], source % len(car)
        car, wheel = car[source], wheel[source]
        flung = -frame.throttle - 2j * np.sin(frame.slip).clip(-0.6, 0.6)
        offsets_m, velocity = self._offsets_m[car, wheel], frame.velocity[car]
        fling = flung[car] * _FLINGS_MPS[throw] * (0.3 + 0.9 * vigour)
        fling += (offsets_m / abs(offsets_m) / 2 + SIDE[wheel] * vigour) * _SPLAYS_MPS[throw]
        self.particles.add(
            _KINDS[throw],
            born_s,
            wheels.places[car, wheel] + velocity * (born_s - frame.time_s),
            velocity,
            on_bridge(frame)[car],
            fling=fling * wheels.nose[car, 0],
            strength=effort[source],
            car=car,
        )
