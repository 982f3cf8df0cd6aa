"""The cars in and beside the pit lane at one moment, and what each self-driven one does next."""

import math

import numpy as np

from ai.driver_view import DriverView
from ai.steering import DECISION_S
from physics.bodies import slip_of
from race.frames.frame import PitPhase
from race.pits import autopilot, giving_way
from race.pits.autopilot import SWERVE_M, AutopilotAim, AutopilotPath
from race.pits.giving_way import OtherCar
from race.pits.lane import LanePosition, PitLane, spots
from race.pits.state import PitState
from rules.arrays import Flags, Floats

QUEUE_M = SWERVE_M + 2.0
"""A car whose box is taken waits this far before it."""
FILING_SHARE = 0.8
FILING_MPS = 16.0
"""Only to fall into line, a car uses no more than that share of its braking, down to this speed."""


class PitTraffic:
    def __init__(self, way: PitLane, state: PitState, view: DriverView, near: Flags) -> None:
        """Only the cars that are `near` the way are looked at."""
        self._way, self._state, self._view = way, state, view
        cars = near.nonzero()[0].tolist()
        velocity, heading = view.velocity[cars], view.heading[cars]
        slips = slip_of(velocity, heading)
        self._slips = dict(zip(cars, slips.tolist(), strict=True))
        found = spots(way, view.position[cars], velocity, heading - slips)
        self.spots = dict(zip(cars, found, strict=True))
        self._solid = {car: self._seen(car) for car in cars if not view.ghost[car]}
        self._things: list[OtherCar] = []
        self._queue: list[OtherCar] = []
        if view.obstacles is not None:
            position, velocity = view.obstacles
            things = spots(way, position, velocity, np.angle(velocity))
            self._things = [
                OtherCar(spot, None, giving_way.YIELDING_MPS2, False) for spot in things
            ]

    def may_pull_out(self, car: int) -> bool:
        return giving_way.may_pull_out(self.spots[car], self._others(car))

    def look_again(self, car: int) -> None:
        """Its phase has changed."""
        if car in self._solid:
            self._solid[car] = self._seen(car)

    def intent(self, car: int) -> AutopilotAim:
        way, limits, spot = self._way, self._view.limits, self.spots[car]
        if self._state.phase.item(car) == PitPhase.STOPPED or autopilot.is_turned_round(spot):
            return AutopilotAim(0.0, 0.0)
        path, others = self._path(car), self._others(car)
        soon_m = spot.station_m + spot.speed_mps * DECISION_S
        speed_mps = min(
            autopilot.open_mps(way, limits, car, soon_m),
            autopilot.swerving_mps(limits, car, path, soon_m),
            autopilot.lining_up_mps(way, spot),
            autopilot.stopping_mps(limits, car, self._halt_m(car) - soon_m),
            giving_way.following_mps(spot, path, autopilot.braking_mps2(limits, car), others),
            giving_way.merging_mps(way, spot, others),
            math.inf if self._view.limit_mps is None else self._view.limit_mps.item(car),
        )
        room_m = giving_way.elbow_room_m(spot, others)
        steered = autopilot.when_it_answers(way, limits, car, spot, self._slips[car])
        return AutopilotAim(autopilot.curvature(way, steered, path, room_m), speed_mps)

    def approaching_mps(self, car: int, to_way_m: Floats) -> float:
        """Before the way begins, the cars that are bound for it fall into single file."""
        view, phase = self._view, self._state.phase

        def along(n: int) -> LanePosition:
            on_way = phase.item(n) >= PitPhase.LANE_IN
            station_m = self.spots[n].station_m if on_way else -to_way_m.item(n)
            return LanePosition(station_m, 0.0, abs(view.velocity.item(n)), 0.0)

        spot, brake_mps2 = along(car), autopilot.braking_mps2(view.limits, car)
        queue = self._queue = self._queue or [
            OtherCar(along(n), AutopilotPath(), autopilot.braking_mps2(view.limits, n), boxed=False)
            for n in self._state.visits
            if phase.item(n) <= PitPhase.LANE_IN and not view.ghost[n]
        ]
        soon_m = spot.station_m + spot.speed_mps * DECISION_S
        gently_mps = max(spot.speed_mps - brake_mps2 * FILING_SHARE * DECISION_S, FILING_MPS)
        return min(
            autopilot.open_mps(self._way, view.limits, car, soon_m),
            max(giving_way.following_mps(spot, AutopilotPath(), brake_mps2, queue), gently_mps),
        )

    def _others(self, car: int) -> list[OtherCar]:
        if self._view.ghost[car]:
            return []
        return [other for n, other in self._solid.items() if n != car] + self._things

    def _seen(self, car: int) -> OtherCar:
        visit, phase = self._state.visits.get(car), self._state.phase.item(car)
        on_way = visit and visit.piloted and phase >= PitPhase.LANE_IN
        brake_mps2 = autopilot.braking_mps2(self._view.limits, car)
        path = self._path(car) if on_way else None
        return OtherCar(self.spots[car], path, brake_mps2, phase == PitPhase.STOPPED)

    def _path(self, car: int) -> AutopilotPath:
        box_m, offset_m = self._way.box_m.item(car), self._way.box_offset_m.item(car)
        if self._state.phase.item(car) != PitPhase.LANE_OUT:
            return AutopilotPath(box_m - SWERVE_M, 0.0, offset_m)
        return (
            AutopilotPath(box_m, offset_m, 0.0)
            if self._state.visits[car].boxed
            else AutopilotPath()
        )

    def _halt_m(self, car: int) -> float:
        if self._state.phase.item(car) == PitPhase.LANE_OUT:
            return math.inf
        way, here_m = self._way, self.spots[car].station_m
        box_m = way.box_m.item(car)
        sharing = (way.box_m == box_m) & (way.box_offset_m == way.box_offset_m[car])
        taken = any(
            self._state.phase.item(n) in (PitPhase.LANE_IN, PitPhase.STOPPED)
            and here_m < self._solid[n].spot.station_m
            for n in sharing.nonzero()[0].tolist()
            if n in self._solid
        )
        return box_m - QUEUE_M * taken
