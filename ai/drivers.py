"""The AI drivers of a race. They decide together, ten times a second, for every car."""

import math
import random
from collections.abc import Sequence

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace
from numpy import maximum, minimum, putmask, where

from ai.avoiding import hazard_costs_s
from ai.boosting import MOMENTS_S, RoadAhead
from ai.characters import CHARACTERS, TRAITS
from ai.driver_view import DriverView
from ai.keeping_clear import HEADWAY_S, follow_mps, keep_station
from ai.lane_choice import LaneChoice, choose
from ai.lane_table import LaneTable
from ai.lanes import SAFE_LANE, SIDE, Lanes, LaneSpeeds
from ai.levels import PACE_SPREAD, Level, pace_of
from ai.pushing import follow_plan, share_of_plan
from ai.ramming import TAILGATES_S, Charges, Hunt
from ai.start import start_of
from ai.steering import DECISION_S, CarMotion, Steering, hold_lane, steering_for
from ai.swerving import evade
from ai.tactics import TacticsState, review
from ai.traffic import OwnCars, Traffic, survey
from maps.course import Course
from physics.bodies import speed_and_slip
from physics.controls import ControlBank
from physics.envelope import Envelope, envelope, push_gauge_s
from physics.pedals import pedals_for
from rules.arrays import ONE, ZERO, Flags, Floats, Ints, all_zero, any_of, constant
from rules.cars.spec import CarSpec
from rules.handling.push import PUSH, PushRule
from rules.motion import Motion

STALLED_MPS = constant(1.5)
STALLED_SHARE = 0.3
"""On ice, say, a car has stalled only below this share of the speed that it could have gained."""
REVERSE_AFTER_S = 0.55
REVERSE_FOR_S = 1.1
CREEP_MPS = constant(4.0)
GIVE_UP_AFTER_S = constant(6.5)
"""With no progress for this long, a driver calls the marshals."""
PROGRESS_M = constant(5.0)
DODGE_COST_S = 0.3
"""What a driver under fire will pay to be off the firer's line."""
IN_LINE_M = 4.0
AIM_COST_S, LINES_UP_FROM_M = 0.07, 10.0
"""What a driver will pay to be a metre nearer the line of a target that is so far ahead."""
KEEP_SIDE_S = 4.0
_OUT_OF_FILE_S = 0.6 * (np.arange(len(SIDE))[:, None] != SAFE_LANE)
_PULL_OVER_S = 2.0 * (1 - abs(SIDE[:, None]))
PUSH_FROM_LOCK = 1.05
"""A driver who has lunged uses Push when the corner needs this much steering."""
PUSH_UNDER_MPS = 58.0
"""Any faster, and a failed roll is likelier to turn the car over than to make it skid."""
LOOK_EVERY = 2
"""Decisions between looks at the traffic. At the start, or during a crash, there is one at each."""
REVIEW_EVERY = 6
"""Decisions between reviews of tactics. A lane is chosen at every other look, or at each
while anyone has a hazard in sight."""
_ROUND = math.lcm(2 * LOOK_EVERY, REVIEW_EVERY)
_DRIVING, _OVERTURNED = np.array(Motion.DRIVING.value), np.array(Motion.OVERTURNED.value)
_UNDER_WAY_MPS = constant(4.0)
_DECISION_S, _PUSH_GRIP = constant(DECISION_S), constant(PUSH.grip)


class DriverState(Struct):
    """What the drivers remember. Stations are along each car's own route."""

    pace: Floats
    station_m: Floats
    lane: Ints
    furthest_m: Floats
    no_progress_s: Floats
    stalled_s: Floats
    """It counts up while the car cannot move, and is negative while it backs away."""
    pushing: Flags
    """The driver goes by the speeds that Push allows."""
    tactics: TacticsState = field(name="plans")
    choice: LaneChoice
    charges: Charges
    decisions: int = 0

    @staticmethod
    def fresh(
        levels: Sequence[Level | None],
        skills: Sequence[int],
        tactics: TacticsState,
        station_m: Floats,
        seed: int,
    ) -> "DriverState":
        """A person's car gets a rookie, who drives it after the flag."""
        chance, count = random.Random(seed), len(levels)
        known = [level or Level.ROOKIE for level in levels]
        spread = [PACE_SPREAD[level] * chance.uniform(-1, 1) for level in known]
        pace = minimum(np.array(list(map(pace_of, known, skills))) + spread, 1.0)
        lane = np.zeros(count, np.intp)
        no_progress_s, stalled_s = np.zeros((2, count))
        return DriverState(
            pace,
            station_m.copy(),
            lane,
            station_m.copy(),
            no_progress_s,
            stalled_s,
            np.zeros(count, bool),
            tactics,
            LaneChoice.none(count),
            Charges.none(count),
        )


class AIDrivers:
    def __init__(
        self, course: Course, cars: Sequence[CarSpec], state: DriverState, push: PushRule
    ) -> None:
        self.state, self._rule = state, push
        routes = {spec: course.ground.route_for(spec) for spec in dict.fromkeys(cars)}
        car_lanes: dict[CarSpec, Lanes] = {}
        for route in dict.fromkeys(routes.values()):
            designs = [spec for spec in routes if routes[spec] is route]
            car_lanes |= dict.fromkeys(
                designs, Lanes(course, route, designs, push=push is PushRule.GAUGE)
            )
        self._built, self._known = list(cars), list(cars)
        self._car_lanes = [(car_lanes[spec], car_lanes[spec].speeds(spec, spec)) for spec in cars]
        self._lane_table = LaneTable(self._car_lanes)
        daring = np.array([TRAITS[each].daring for each in CHARACTERS])
        self._daring = daring[state.tactics.character]
        self.offset_m: Floats = np.zeros(len(cars))
        """Each car's offset from its route at the last decision."""

    def lanes_of(self, car: int) -> tuple[Lanes, LaneSpeeds]:
        return self._car_lanes[car]

    def refit(self, car: int, spec: CarSpec) -> None:
        """The driver learns how the damaged car turns, goes and stops. Its limits cap its speed."""
        known = self._known[car]
        spec = replace(spec, top_speed_mph=known.top_speed_mph, look=known.look)
        if spec != known:
            lanes, _ = self._car_lanes[car]
            speeds = lanes.speeds(spec, self._built[car])
            self._known[car], self._car_lanes[car] = spec, (lanes, speeds)
            self._lane_table.copy_speeds(car, speeds)

    def road_ahead(self, car: int, speed_mps: float) -> RoadAhead:
        """What the driver saw of their lane at the last decision."""
        state, (lanes, speeds) = self.state, self._car_lanes[car]
        route, lane = lanes.route, state.lane.item(car)
        ahead = route.index(state.station_m.item(car) + speed_mps * MOMENTS_S)
        return RoadAhead(
            speed_mps,
            speeds.safe_mps[lane, ahead] * state.pace.item(car),
            float(abs(lanes.curvature[lane, ahead[:2]]).mean()),
            state.choice.leader.item(car) != car and state.choice.crowded.item(car),
            state.charges.is_committed(car),
            route.length_m,
        )

    def restart(self, car: int, station_m: float) -> None:
        state = self.state
        state.station_m[car] = state.furthest_m[car] = station_m
        state.lane[car] = state.no_progress_s[car] = state.stalled_s[car] = 0
        state.tactics.drop(car)
        state.charges.end(car)
        state.choice.rows = 0

    def decide(self, view: DriverView) -> ControlBank:
        limits, state, lane_table = view.limits, self.state, self._lane_table
        forward, slip = speed_and_slip(view.velocity, view.heading)
        speed, skid = abs(forward), view.skids.amount
        has = envelope(limits, speed)
        traffic = survey(lane_table, view, state.station_m)
        drivers = self._drivers(traffic, view)
        hunt, restraint = None, state.tactics.restraint
        if view.rammers:
            hunt = Hunt(state.charges, lane_table, traffic, drivers, view, view.rammers, restraint)
        state.station_m[:], choice = drivers.station_m, self._choose(traffic, drivers, view, hunt)
        self.offset_m = drivers.offset_m
        felt = _felt(view, forward, speed, slip, has)
        felt = hunt.aimed(felt) if hunt else felt
        steering = hold_lane(lane_table, traffic, drivers, choice, felt, has)
        push, target = self._push(steering, drivers, choice, view, has)
        if view.warned_s is not None:
            gauge = view.skids.gauge * (self._rule is PushRule.GAUGE)
            steering, skids = evade(steering, view.warned_s, gauge)
            push |= skids
        top_mps = limits.top_mps * minimum(state.pace, drivers.corner_pace)
        drive_share = state.pace**2
        if hunt:
            hunt.spur(target, steering.lock)
        if flat_out := [*view.boosted, *(hunt.committed if hunt else ())]:
            top_mps[flat_out], drive_share[flat_out] = np.inf, 1.0
        target = minimum(target, top_mps)
        if (follow := self._follow_mps(choice, traffic, drivers, view)) is not None:
            target = minimum(target, follow)
        if view.limit_mps is not None:
            target = minimum(target, view.limit_mps)
        if drivers.start:  # Anyone can keep a pedal down in a straight line.
            putmask(drive_share, drivers.start.launching, ONE)
        change = minimum((target - forward) / _DECISION_S, limits.drive_mps2 * drive_share)
        throttle, brake = pedals_for(limits, change)
        putmask(brake, forward <= STALLED_MPS, ZERO)
        steer = steering_for(steering.lock, skid, push, throttle * limits.swing)
        controls = ControlBank(steer, throttle, brake, push, np.zeros(len(speed), bool))
        self._get_unstuck(controls, view, speed, target)
        return controls

    def _push(
        self,
        steering: Steering,
        drivers: OwnCars,
        choice: LaneChoice,
        view: DriverView,
        has: Envelope,
    ) -> tuple[Flags, Floats]:
        """Who holds Push, and the speed that each aims for. Only a lunge ignores the gauge."""
        state, limits, target = self.state, view.limits, steering.grip_mps
        push = np.zeros(len(target), bool)
        if self._rule is PushRule.GAUGE:
            share = share_of_plan(state.pace, self._daring)
            putmask(share, state.tactics.boldness < ZERO, ZERO)
            if drivers.start:
                putmask(share, drivers.start.in_pack, ZERO)
            gauge_s = push_gauge_s(limits, has.budget)
            # Out-braking has its own line.
            crowded = choice.crowded & (state.tactics.boldness <= ZERO)
            state.pushing, push = follow_plan(
                self._lane_table, drivers, steering, share, crowded, view.skids.gauge, gauge_s
            )
            target = where(state.pushing, steering.pushed_mps, target)
        if self._rule is not PushRule.OFF and not all_zero(late_m := state.tactics.late_m):
            target = np.sqrt(target**2 + 2 * limits.full_brake_mps2 * late_m)
            too_tight = abs(steering.lock) > PUSH_FROM_LOCK
            push |= (late_m > 0) & too_tight & (drivers.speed_mps < PUSH_UNDER_MPS)
        return push, target

    def _choose(
        self, traffic: Traffic, drivers: OwnCars, view: DriverView, hunt: Hunt | None
    ) -> LaneChoice:
        state, dislike_s, decision = self.state, None, self.state.decisions
        state.decisions = (decision + 1) % _ROUND
        every = 1 if drivers.start or not all_zero(view.motion) else LOOK_EVERY
        if decision % every and state.choice.rows == len(traffic.gap_m):
            return state.choice
        if decision % REVIEW_EVERY == 0:
            lanes = [lanes for lanes, _ in self._car_lanes]
            to_brakes_m = self._lane_table.to_brakes_m[drivers.here]
            review(state.tactics, lanes, to_brakes_m, traffic, drivers, view)
        hazards_s = (
            hazard_costs_s(self._lane_table, view.hazards, drivers) if view.hazards else None
        )
        if decision % (2 * every) == 0 or hazards_s is not None:
            dislike_s = state.tactics.lane_costs_s() + _dislikes(traffic, drivers, view)
            dislike_s = dislike_s if hazards_s is None else dislike_s + hazards_s
            dislike_s = dislike_s + hunt.lane_costs_s() if hunt else dislike_s
        state.lane[:], state.choice = choose(self._lane_table, traffic, drivers, dislike_s)
        return state.choice

    def _follow_mps(
        self, choice: LaneChoice, traffic: Traffic, drivers: OwnCars, view: DriverView
    ) -> Floats | None:
        """None if nobody is held up. A driver who is getting nowhere begins to push through."""
        follow = follow_mps(self._lane_table, traffic, drivers, choice.leader)
        if follow is not None:
            follow = maximum(follow, self.state.no_progress_s - ONE)
        if view.no_passing is not None:
            queue_mps = keep_station(self._lane_table, traffic, drivers, view.no_passing, view.out)
            follow = queue_mps if follow is None else minimum(follow, queue_mps)
        if follow is not None:
            follow[view.ghost] = np.inf
        return follow

    def _drivers(self, traffic: Traffic, view: DriverView) -> OwnCars:
        """Each driver is among the traffic on their own route."""
        station_m = traffic.station_m.diagonal().copy()
        here = self._lane_table.own.placed(sample := self._lane_table.own.sample(station_m))
        speed_mps, state = maximum(traffic.speed_mps.diagonal(), ZERO), self.state
        corner_pace, headway_s = state.pace + state.tactics.boldness, HEADWAY_S
        if start := start_of(self._lane_table, station_m, view.out):
            corner_pace = start.corner_pace(state.pace, corner_pace)
            headway_s = headway_s + start.headway_s(speed_mps)
        if view.rammers and view.no_passing is None:
            headway_s = where(view.rammers.plated, TAILGATES_S, headway_s)
        return OwnCars(
            station_m,
            traffic.offset_m.diagonal().copy(),
            speed_mps,
            traffic.drift_mps.diagonal(),
            here,
            sample + self._lane_table.car_starts,
            self._lane_table.lane_offset_m.take(here, axis=1),
            state.lane,
            state.pace,
            corner_pace,
            view.limits.full_brake_mps2,
            state.pushing,
            ONE + abs(view.skids.amount) * _PUSH_GRIP,
            view.tow,
            view.no_passing,
            headway_s,
            start,
        )

    def _get_unstuck(
        self, controls: ControlBank, view: DriverView, speed: Floats, target: Floats
    ) -> None:
        """Back away first, and call the marshals last. A bouncing car has speed but no progress."""
        state = self.state
        onward = state.station_m > state.furthest_m + PROGRESS_M
        if view.elsewhere is not None:
            onward |= view.elsewhere
        putmask(state.furthest_m, onward, state.station_m)
        driving = waiting = ~view.held
        if not all_zero(view.motion):
            driving = waiting & (view.motion == _DRIVING)
            waiting = driving | (waiting & (speed < CREEP_MPS))
            controls.recover = view.motion == _OVERTURNED
        putmask(state.no_progress_s, waiting, state.no_progress_s + _DECISION_S)
        putmask(state.no_progress_s, onward, ZERO)
        controls.recover |= state.no_progress_s > GIVE_UP_AFTER_S
        if all_zero(state.stalled_s) and not any_of((speed < STALLED_MPS) & (target > STALLED_MPS)):
            return
        backing = state.stalled_s < -DECISION_S / 2
        crawl_mps = minimum(STALLED_MPS, STALLED_SHARE * REVERSE_AFTER_S * view.limits.drive_mps2)
        stalled = (speed < crawl_mps) & (target > STALLED_MPS) & driving & ~onward
        state.stalled_s = (state.stalled_s + DECISION_S) * (backing | stalled)
        state.stalled_s[state.stalled_s > REVERSE_AFTER_S] = -REVERSE_FOR_S
        if any_of(backing):
            controls.steer[backing] = -np.sign(controls.steer[backing])
            controls.throttle[backing], controls.brake[backing] = 0.0, 1.0


def _felt(
    view: DriverView, forward_mps: Floats, speed: Floats, slip: Floats, has: Envelope
) -> CarMotion:
    """A car that is hardly moving, or backing, is steered by its nose."""
    limits, skid = view.limits, view.skids.amount
    slip = where(forward_mps > _UNDER_WAY_MPS, slip, ZERO)
    turn = has.grip_mps2 / (speed + ONE) * (slip - skid * limits.skid_slip) / limits.slip
    turn = minimum(maximum(turn, -has.full_turn), has.full_turn) + skid * has.full_turn * _PUSH_GRIP
    return CarMotion(view.position, view.heading - slip, speed, turn, limits.path_delay_s)


def _dislikes(traffic: Traffic, drivers: OwnCars, view: DriverView) -> Floats | float:
    """A driver leaves a firer's line and takes a target's. One who is out makes for the side."""
    cost_s: Floats | float = 0.0
    if (firer := view.threat) is not None:
        line_m = traffic.offset_m[firer, np.arange(len(firer))]
        in_line = maximum(ONE - (abs(drivers.lane_offset_m - line_m) / IN_LINE_M) ** 2, ZERO)
        cost_s = in_line * (firer >= 0) * DODGE_COST_S
    if (quarry := view.quarry) is not None and any_of(aiming := quarry >= 0):
        theirs = quarry, np.arange(len(quarry))
        astray_m = minimum(abs(drivers.lane_offset_m - traffic.offset_m[theirs]), IN_LINE_M)
        cost_s = (
            cost_s + astray_m * (aiming & (traffic.gap_m[theirs] > LINES_UP_FROM_M)) * AIM_COST_S
        )
    if view.keep_side is not None:
        cost_s = cost_s - KEEP_SIDE_S * SIDE[:, None] * view.keep_side
    if view.no_passing is not None:
        cost_s = cost_s + view.no_passing * _OUT_OF_FILE_S
    if view.out is not None:
        cost_s = cost_s + view.out * _PULL_OVER_S
    return cost_s
