"""Braking help. It lifts and brakes for the corner, the edge of the road and the car ahead.

A driver who works the pedals is trusted, and is slowed only where the car could not otherwise stay
on the road. One who leaves the throttle down through the braking gets a margin for error, and is
kept from steering into a car alongside: braking alone could only drop them behind every rival.
"""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ai.lanes import SAFE_LANE, Lanes, LaneSpeeds
from ai.steering import DECISION_S
from maps.geometry.lap_samples import SIDES
from maps.road.route import Route
from physics.bodies import Bodies
from physics.controls import TICK_S, Controls
from physics.envelope import envelope
from physics.limits import Limits
from physics.pedals import pedals_for
from rules.arrays import Flags, Ints, Points
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M

FROM_MPS = 10.0
CREEP_MPS = 3.0
"""The help never holds a car below this, so that it can steer round one that has stopped."""
HEEDLESS_S = 0.35
"""A driver who stays on the throttle for this long, while the help brakes, is no longer trusted."""
LIFTED = 0.5
BRAKING_MPS = 0.3
"""The help brakes, rather than lifts, for a car that is this much too fast."""
SAME_LINE_M = 4.0
WATCHED_X = 1.2
"""A limit of more than this many times the car's speed is no limit yet."""
EDGE_S = np.linspace(0.15, 1.3, 12)
"""The edges of the road are judged at these moments ahead."""
IN_LINE_FOR_S = 0.8
"""A car that is close ahead counts as in line if it will be this soon."""
ALONGSIDE_M, ALONGSIDE_S = 6.0, 0.9
"""A car is alongside if it is within so much ahead or behind, or will be this soon."""
ACROSS_M = 1.0, 10.0
"""Any nearer across, and it is a car to brake for."""
CUSHION_M, CUSHION_PER_S = 3.1, 1.8
"""The car closes on it ever more slowly, until their centres are this far apart."""
NUDGE_M = 0.5
"""It eases away from a car that is too close, by at most this much of the shortfall."""
STEERS_PER_S = 5.0


class SafetyMargin(NamedTuple):
    reaction_s: float
    """How long the driver goes straight on before steering away from an edge."""
    grip: float
    """The share of it that they then use."""
    edge_m: float
    """The room from the car's middle to the edge. Below 0, it may put its wheels over."""
    in_line_m: float
    gap_m: float
    """A car ahead is in the way within `in_line_m` across, and is followed at this gap."""
    headway_s: float
    closing: float
    """The share of the brakes with which closing speed is lost: that car may brake too."""


TRUSTED = SafetyMargin(0.0, 1.15, -1.0, CAR_WIDTH_M, CAR_LENGTH_M, 0.0, 0.9)
HEEDLESS = SafetyMargin(0.2, 0.8, 0.5, CAR_WIDTH_M + 0.2, CAR_LENGTH_M + 2.0, 0.05, 0.3)
HEEDLESS_PACE, EARLY_S = 0.89, 0.45
"""Such a driver is brought to this share of a corner's speed, and so long before it: a car that
is still slowing as it turns in cuts the corner."""


class HelpedCar(NamedTuple):
    """One car now. Its stations are along its route and along the road."""

    car: int
    route_m: float
    offset_m: float
    """How far it is to the right of its route."""
    road_m: float
    speed_mps: float
    limits: Limits


class BrakingHelp:
    """One car's braking help. Ask it once a tick."""

    def __init__(self, road: Route) -> None:
        self._road = road
        self._heedless_s, self._has_lifted = 0.0, False

    def apply(
        self,
        controls: Controls,
        own: HelpedCar,
        lines: tuple[Lanes, LaneSpeeds],
        bodies: Bodies,
        solid: Flags,
        most_mps: float,
    ) -> Controls:
        """`solid` are the cars that it could hit. Push overrides it all."""
        if controls.throttle < LIFTED and own.speed_mps > CREEP_MPS:
            self._heedless_s, self._has_lifted = 0.0, True
        if controls.push or own.speed_mps < CREEP_MPS:
            return controls
        margin = HEEDLESS if self._heedless_s > HEEDLESS_S else TRUSTED
        road_mps = self._road_mps(own, *lines, bodies, margin)
        if controls.throttle >= LIFTED and (
            controls.brake or road_mps < own.speed_mps - BRAKING_MPS
        ):
            self._heedless_s += TICK_S
        most_mps = max(min(most_mps, road_mps, _follow_mps(own, bodies, solid, margin)), CREEP_MPS)
        change = np.array([(most_mps - own.speed_mps) / DECISION_S])
        throttle, brake = (pedal.item() for pedal in pedals_for(own.limits, change))
        cushioned = margin is HEEDLESS or not self._has_lifted
        return replace(
            controls,
            steer=_cushioned(controls.steer, own, bodies, solid) if cushioned else controls.steer,
            throttle=min(controls.throttle, throttle),
            brake=max(controls.brake, brake),
        )

    def _road_mps(
        self, own: HelpedCar, lanes: Lanes, speeds: LaneSpeeds, bodies: Bodies, margin: SafetyMargin
    ) -> float:
        if own.speed_mps < FROM_MPS:
            return np.inf
        edge_mps = _edge_mps(self._road, own.road_m, own, bodies, margin)
        if edge_mps < own.speed_mps * WATCHED_X:  # On a hex map, a route may leave the road.
            edge_mps = max(edge_mps, _edge_mps(lanes.route, own.route_m, own, bodies, margin))
        corner_mps = (_early_mps if margin is HEEDLESS else _last_moment_mps)(own, lanes, speeds)
        return max(min(edge_mps, corner_mps), FROM_MPS)


def _edge_mps(
    road: Route, station_m: float, own: HelpedCar, bodies: Bodies, margin: SafetyMargin
) -> float:
    """The most at which an arc from here still passes inside the edges just ahead."""
    velocity = bodies.velocity.item(own.car)
    here = bodies.position.item(own.car) + velocity * margin.reaction_s
    ahead = road.index(station_m + own.speed_mps * (margin.reaction_s + EDGE_S))
    room_m = np.array([road.left_m[ahead], road.right_m[ahead]]) - margin.edge_m
    edges = road.points[ahead] + road.directions[ahead] * 1j * SIDES * room_m
    seen = (edges - here) * (abs(velocity) / velocity)
    bend = -2 * SIDES * seen.imag / (abs(seen) ** 2 + CAR_LENGTH_M**2)
    grip_mps2 = envelope(own.limits, np.array([own.speed_mps])).grip_mps2 * margin.grip
    braked = own.limits.full_brake_mps2 * margin.grip * np.maximum(seen.real, 0.0) / 2
    return float(np.sqrt(grip_mps2 / np.maximum(bend, 1e-6) + braked).min())


def _next_samples(own: HelpedCar, route: Route) -> tuple[Ints, float]:
    """The two that the car will be between at the next decision, and its share of the way."""
    due, share = divmod((own.route_m + own.speed_mps * DECISION_S) / route.step_m, 1.0)
    return np.array([due, due + 1], np.intp) % len(route), share


def _last_moment_mps(own: HelpedCar, lanes: Lanes, speeds: LaneSpeeds) -> float:
    """The driver may be on any line nearby, and may be about to use Push."""
    samples, share = _next_samples(own, lanes.route)
    astray_m = abs(lanes.offset_m[:, samples[0]] - own.offset_m)
    close = astray_m <= astray_m.min() + SAME_LINE_M
    before, after = speeds.pushed_mps[:, samples][close].max(axis=0)
    return float(before + (after - before) * share)


def _early_mps(own: HelpedCar, lanes: Lanes, speeds: LaneSpeeds) -> float:
    """The corner speed, reached early, on the line that is drawn on the road."""
    samples, share = _next_samples(own, lanes.route)
    soon = samples[:, None] + np.arange(1 + round(own.speed_mps * EARLY_S / lanes.route.step_m))
    before, after = speeds.safe_mps[SAFE_LANE].take(soon, mode="wrap").min(axis=1)
    return float(before + (after - before) * share) * HEEDLESS_PACE


def _in_pairs(own: HelpedCar, bodies: Bodies) -> tuple[Points, Points]:
    """Where each car is from this one, and how it moves against it: along + i to the right."""
    velocity = bodies.velocity[own.car]
    # Two cars on one curve lie along the mean of their directions.
    back = np.exp(-1j * np.angle(bodies.velocity + velocity))
    return (bodies.position - bodies.position[own.car]) * back, (bodies.velocity - velocity) * back


def _follow_mps(own: HelpedCar, bodies: Bodies, solid: Flags, margin: SafetyMargin) -> float:
    """The most that keeps a car from running into one directly ahead."""
    apart, passing = _in_pairs(own, bodies)
    from_here = bodies.position - bodies.position[own.car]
    ahead = (from_here * bodies.velocity[own.car].conjugate()).real > 0
    spare_m = apart.real - margin.gap_m - margin.headway_s * own.speed_mps
    closing, drift_mps = np.maximum(-passing.real, 1.0), passing.imag
    soon_s = np.clip(spare_m / closing, 0.0, IN_LINE_FOR_S)
    beside_m = apart.imag + drift_mps * soon_s
    in_line = np.abs(beside_m) < margin.in_line_m
    if margin is HEEDLESS:
        in_line |= (apart.imag + drift_mps * IN_LINE_FOR_S) * apart.imag < 0
    losing_mps2 = margin.closing * own.limits.full_brake_mps2
    gaining = np.where(spare_m > 0, np.sqrt(2 * losing_mps2 * np.abs(spare_m)), spare_m)
    most_mps = own.speed_mps + passing.real + gaining
    return float(np.min(most_mps[solid & ahead & in_line], initial=np.inf))


def _cushioned(steer: float, own: HelpedCar, bodies: Bodies, solid: Flags) -> float:
    """The steering, less whatever would take the car into one alongside."""
    apart, passing = _in_pairs(own, bodies)
    soon_m = apart.real + passing.real * ALONGSIDE_S
    level = (np.minimum(abs(apart.real), abs(soon_m)) < ALONGSIDE_M) | (apart.real * soon_m < 0)
    beside = solid & level & (abs(apart.imag) > ACROSS_M[0]) & (abs(apart.imag) < ACROSS_M[1])
    for car in beside.nonzero()[0].tolist():
        side = np.sign(apart.imag[car])
        spare_m = max(abs(apart.imag[car]) - CUSHION_M, -NUDGE_M)
        spare_mps = spare_m * CUSHION_PER_S + passing.imag[car] * side
        turn = bodies.yaw_rate[car] * side + spare_mps / own.speed_mps * STEERS_PER_S
        full_turn = envelope(own.limits, np.array([own.speed_mps])).full_turn.item()
        steer = side * min(steer * side, max(turn / full_turn, -1.0))
    return float(steer)
