"""The Safety Car and its driver: down the pit lane, round the lap, and back in."""

import cmath
from typing import NamedTuple

import numpy as np

from ai.speed_profile import SpeedProfile
from ai.steering import DECISION_S
from maps.course import Course
from maps.course_cache import remembered
from maps.geometry.lap_samples import blurred
from maps.road.route import Route
from maps.scenery.bends import point_at
from physics.bodies import speed_and_slip
from physics.controls import ControlBank, Controls
from physics.drive import Drive, moved
from physics.envelope import envelope
from physics.fleet import Fleet
from physics.limits import Limits, limits_on
from physics.pedals import pedals_for
from physics.push import Skids
from race.control.state import Phase, SafetyCarState
from race.grid.default_cars import default_cars
from rules.arrays import Floats
from rules.cars.catalogue import load_spec
from rules.cars.spec import CarSpec
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from rules.weather import in_the_wet

DESIGN = "safety"
CRUISE_MPS = 90 * MPS_PER_MPH
LANE_MPS = 50 * MPS_PER_MPH
PACE = 0.8
"""The share that it uses of the speed at which it could take each corner."""
WADING_MPS = 16.0
"""The least that it takes any ground to allow."""
GENTLE_MPS2 = 6.0
"""It never brakes harder than this for a change of plan: there is a queue behind it."""
WAITS_M = 65.0
"""It waits this far before the pit lane's end, and is off the road this far after its start."""
MERGE_M = 90.0
"""The distance from the pit lane's end to the middle of the road."""
LOOK_AHEAD_S, LOOK_AHEAD_M = 0.4, 6.0
TURN_IN_M = 60.0
WEDGED_MPS = 0.15
"""It would be faster than this after one decision on the throttle, if it were free."""
WETNESS_STEP = 0.25


class _Performance(NamedTuple):
    limits: Limits
    speed_mps: Floats
    """The speed at each sample of its line."""


class SafetyCar:
    """Works on `state` in place. Its stations are along the road."""

    def __init__(self, course: Course, lane: Route, fleet: Fleet, state: SafetyCarState) -> None:
        self.state = state
        self._course, self._fleet = course, fleet
        self._spec, self._line = load_spec(DESIGN), _line_of(course)
        along_m, self._lane_offset_m = course.road.trace(lane.points)
        self.entry_m, self.lane_m = float(along_m[0]), float(along_m[-1] - along_m[0])
        self._lane_along_m = np.maximum.accumulate(along_m - along_m[0])
        fleet.world.admit(state, self._spec.weight_lb)

    @property
    def lap_s(self) -> float:
        return float((self._line.step_m / self._performance.speed_mps).sum())

    @property
    def waits_m(self) -> float:
        """How far before the lane's end it stands."""
        return min(WAITS_M, self.lane_m / 2)

    def feel(self, wetness: float) -> None:
        self.state.wetness = round(wetness / WETNESS_STEP) * WETNESS_STEP

    def stand_by(self, joined_m: float) -> None:
        """Bring it out of its garage, to wait at the end of the lane."""
        state = self.state
        state.phase, state.joined_m, state.controls = Phase.WAITING, joined_m, Controls()
        state.station_m = joined_m - self.waits_m
        state.position[0] = here = self._point(state.station_m)
        state.heading[0] = cmath.phase(self._point(state.station_m + LOOK_AHEAD_M) - here)
        state.velocity[0] = state.yaw_rate[0] = 0
        state.lights[0] = True
        self.touch(solid=False)

    def touch(self, *, solid: bool) -> None:
        """Tell the world what it can meet now."""
        state, course = self.state, self._course
        deck = course.decks[course.road.index(np.array([state.station_m]))][0]
        deck *= state.phase is not Phase.PARKED
        if (deck, solid) != (state.deck[0], state.solid):
            state.deck[0], state.solid = deck, solid
            self._fleet.world.admit(state, self._spec.weight_lb)

    def decide(self, most_mps: float) -> None:
        """Steer for a point a little way ahead, and keep to the pace or to `most_mps`."""
        state, road, limits = self.state, self._course.road, self._performance.limits
        state.station_m = float(road.locate(state.position, np.array([state.station_m]))[0][0])
        speed, slip = speed_and_slip(state.velocity, state.heading)
        speed, path = np.maximum(speed, 0.0), float(state.heading[0] - slip[0])
        ahead_m, on_line_m = LOOK_AHEAD_M + LOOK_AHEAD_S * float(speed[0]), state.station_m
        if self._line is road:
            aim = self._point(state.station_m + ahead_m)
        else:
            on_line_m = self._line.station_of(state.position.item(0))
            if state.controls.throttle > 0.5 and speed[0] < WEDGED_MPS:
                self._set_down(on_line_m)
            aim = self._along_line(on_line_m, ahead_m)
        seen = (aim - state.position[0]) * cmath.rect(1, -path)
        turn = 2 * seen.imag / abs(seen) ** 2 * speed
        steer = turn / np.maximum(envelope(limits, speed).full_turn, 0.05)
        due_mps = self._performance.speed_mps[self._line.index(on_line_m + speed * 2 * DECISION_S)]
        change = np.maximum((most_mps - speed) / DECISION_S, -GENTLE_MPS2)
        throttle, brake = pedals_for(limits, np.minimum(change, (due_mps - speed) / DECISION_S))
        state.controls = Controls(
            float(steer[0]), float(throttle[0]), float(brake[0] * speed.any())
        )

    def drive(self) -> None:
        """Call it before each step of the world. It answers its controls as any car does."""
        state, controls = self.state, ControlBank.idle(1)
        controls.hand_in(0, state.controls)
        moving = speed_and_slip(state.velocity, state.heading)
        response = Drive(self._performance.limits).respond(controls, *moving, Skids.none(1))
        state.velocity, state.yaw_rate = moved(state, response)

    @property
    def _performance(self) -> _Performance:
        return _performance(self._course, self._spec, self.state.wetness)

    @property
    def _entered_m(self) -> float:
        """Where the lane begins that it came out of, or is going into."""
        state = self.state
        return state.leaves_m if state.phase >= Phase.ENDING else state.joined_m - self.lane_m

    def _along_line(self, on_line_m: float, ahead_m: float) -> complex:
        """Where to steer on a painted map: along its own line, unless the pit lane is at hand."""
        state = self.state
        astray_m = abs(point_at(self._line, np.array([on_line_m])).item() - state.position.item(0))
        aim: complex = point_at(self._line, np.array([on_line_m + ahead_m + 2 * astray_m])).item()
        in_lane_m = state.station_m + ahead_m - self._entered_m
        if not -TURN_IN_M < in_lane_m < self.lane_m:
            return aim
        in_lane = self._point(state.station_m + ahead_m)
        return in_lane + (aim - in_lane) * max(-in_lane_m / TURN_IN_M, 0)

    def _set_down(self, on_line_m: float) -> None:
        """The marshals put it back on its line, as they would any car that is wedged."""
        state, sample = self.state, self._line.index(np.array([on_line_m + LOOK_AHEAD_M]))
        state.position[:] = self._line.points[sample]
        state.heading[:] = np.angle(self._line.directions[sample])
        state.velocity[0] = state.yaw_rate[0] = 0
        state.solid = False
        self._fleet.world.admit(state, self._spec.weight_lb)

    def _point(self, station_m: float) -> complex:
        """A point in the lane, or in the middle of the road."""
        road, entry_m = self._course.road, self._entered_m
        along_m = np.concatenate(([-MERGE_M], self._lane_along_m, [self.lane_m + MERGE_M]))
        offset_m = np.interp(station_m - entry_m, along_m, np.pad(self._lane_offset_m, 1))
        sample = round(station_m / road.step_m)
        local = complex(station_m - sample * road.step_m, offset_m)
        return complex(
            road.points[sample % len(road)] + road.directions[sample % len(road)] * local
        )


@remembered()
def _line_of(course: Course) -> Route:
    """On a painted map the middle of the road may be a way that nobody takes."""
    return course.ground.route_for(default_cars(course)[0]) if course.painted else course.road


@remembered(8)
def _performance(course: Course, spec: CarSpec, wetness: float) -> _Performance:
    """Off the tarmac it allows for the slowest of the map's usual cars, so that a queue forms."""
    car, line = in_the_wet(spec, wetness), _line_of(course)
    paved = np.full((1, len(line)), Surface.PAVEMENT, np.intp)
    bends, steps_m = blurred(line.curvature, 1)[None], np.full(paved.shape, line.step_m)
    safe_mps = SpeedProfile(car, bends, steps_m, paved).safe_mps[0]
    if course.painted:
        surfaces = course.ground.surface_at(line.points, *course.road.trace(line.points))[None]
        field = (in_the_wet(each, wetness) for each in default_cars(course))
        theirs = [SpeedProfile(each, bends, steps_m, surfaces).flying_mps[0] for each in field]
        safe_mps = np.minimum(safe_mps, np.maximum(np.min(theirs, axis=0), WADING_MPS))
    return _Performance(limits_on(car, paved[0, :1]), np.minimum(safe_mps * PACE, CRUISE_MPS))
