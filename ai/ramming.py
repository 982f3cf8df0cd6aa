"""Ramming. A driver with a ramplate stalks the car ahead, shows a charge, and then drives into it.

A charge follows a car that drifts across the road, but a swerve shakes it off.
"""

import cmath

import numpy as np
from msgspec import Struct

from ai.driver_view import DriverView, Rammers
from ai.lane_table import LaneTable
from ai.levels import Level, by_level
from ai.steering import DECISION_S, CarMotion
from ai.traffic import RUNNING_MPS, OwnCars, Traffic
from rules.arrays import Flags, Floats, Ints
from rules.dice import Dice
from rules.units import CAR_LENGTH_M, CAR_WIDTH_M, nearest

NOBODY = -1
WARNS_S = 1.0
"""A charge shows for this long before the blow can come."""
LASTS_S = 4.0
RESTS_S = by_level(slowest=20.0, rookie=12.0, pro=2.5, ace=2.0)
"""The wait between one charge and the next."""
DODGES = by_level(slowest=0.0, rookie=0.0, pro=1.0, ace=2.0)
"""On a die of this or less, a driver sees a charge in time to move aside."""
STALKS_FROM_M, STRIKES_FROM_M = 80.0, 38.0
LINED_UP_M = 2.2
MISSED_M = CAR_WIDTH_M + 0.7
"""A charge is given up once its target is this far to one side."""
LEANS_M = 1.8
SPARE_MPS = 4.0
"""A rammer allows for the gap to close this much faster, as the target may brake."""
BEFORE_BRAKES_S = (0.3, 1.2)
"""A charge begins this long before a braking point, where the target will have to slow."""
CATCHES_WITHIN_S = 2.4
"""It also begins anywhere, on a car that will be caught this soon."""
LATE_M = 28.0
"""A rammer brakes this much too late, and counts on the blow to slow it."""
TAILGATED_M = 7.0
"""From this close, going flat out is enough."""
CLOSE_M = 8.0
"""So much is made up by going flat out, at any corner."""
_AHEAD_S = np.array([[1.5], [2.0], [2.5], [3.0]])
MOST_CLOSING_MPS = 20.0
TOO_TIGHT, LUNGES_FROM_M = 1.3, 13.0
"""A rammer who needs this much of full steering slows like anyone else, unless it is this near."""
TAILGATES_S = 0.03
"""A rammer's headway."""
STALK_COST_S, CHARGE_COST_S, DODGE_COST_S = 0.03, 5.0, 1.0
"""What a driver pays: for each metre off a target's line, to keep a charge's lane, to leave it."""


def sees_it_coming(level: Level, dice: Dice) -> bool:
    return dice.die() <= nearest(DODGES[level])


class Charges(Struct):
    """Each array has an entry for every car, as a rammer."""

    target: Ints
    lane: Ints
    since_s: Floats
    """The time since its charge began or, with no target, since the last one ended."""
    dodged: Flags
    """The target's driver has seen it coming."""

    @staticmethod
    def none(count: int) -> "Charges":
        target, lane = np.full(count, NOBODY, np.intp), np.zeros(count, np.intp)
        return Charges(target, lane, np.zeros(count), np.zeros(count, bool))

    def end(self, car: int) -> None:
        self.target[car], self.since_s[car], self.dodged[car] = NOBODY, 0.0, False

    def is_committed(self, car: int) -> bool:
        return self.target.item(car) >= 0 and self.since_s.item(car) > WARNS_S - DECISION_S / 2


class Hunt:
    """One decision of every rammer. It changes `charges`, and hides targets from `traffic`."""

    def __init__(
        self,
        charges: Charges,
        lane_table: LaneTable,
        traffic: Traffic,
        drivers: OwnCars,
        view: DriverView,
        rammers: Rammers,
        restraint: float,
    ) -> None:
        self._charges, self._lane_table, self._traffic = charges, lane_table, traffic
        self._drivers, self._view, self._rammers = drivers, view, rammers
        self._stalked: dict[int, int] = {}
        for car in (charges.target >= 0).nonzero()[0].tolist():
            if car not in rammers.hunters or not self._goes_on(car):
                charges.end(car)
        for car, level in rammers.hunters.items():
            charges.since_s[car] += DECISION_S
            if charges.target.item(car) == NOBODY:
                self._look(car, level, restraint)
        self._charging = [car for car in rammers.hunters if charges.target.item(car) >= 0]
        self.committed = [car for car in self._charging if not self._is_early(car)]
        """The rammers who go flat out."""
        for car in self._charging:
            if not charges.dodged.item(car):
                charges.lane[car] = self._lane_of(car, charges.target.item(car))
        for car in self.committed:
            traffic.solid[charges.target.item(car), car] = False

    def aimed(self, motion: CarMotion) -> CarMotion:
        """A rammer steers as if off to one side, and so leans out of its lane at the target."""
        if not self._charging:
            return motion
        position = motion.position.copy()
        for car in self._charging:
            aside_m = min(max(self._aside_m(car), -LEANS_M), LEANS_M)
            position[car] -= cmath.rect(aside_m, motion.path.item(car)) * 1j
        return motion._replace(position=position)

    def lane_costs_s(self) -> Floats:
        """[lane, driver]."""
        charges, lanes_m, offset_m = (
            self._charges,
            self._drivers.lane_offset_m,
            self._traffic.offset_m,
        )
        cost_s = np.zeros(lanes_m.shape)
        for car, target in self._stalked.items():
            cost_s[:, car] += STALK_COST_S * abs(self._off_line_m(car, target))
        for car in self._charging:
            cost_s[charges.lane.item(car), car] -= CHARGE_COST_S
            if charges.dodged.item(car):
                target = charges.target.item(car)
                in_line = abs(lanes_m[:, target] - offset_m.item(car, target)) < MISSED_M
                cost_s[:, target] += DODGE_COST_S * in_line
        return cost_s

    def spur(self, target_mps: Floats, lock: Floats) -> None:
        """Raise the speeds that the committed aim for."""
        for car in self.committed:
            gap_m = self._traffic.gap_m.item(self._charges.target.item(car), car)
            if abs(lock.item(car)) > TOO_TIGHT and gap_m > LUNGES_FROM_M:
                continue
            safe_mps, their_mps = target_mps.item(car), self._their_mps(car)
            late_mps = (safe_mps**2 + 2 * self._drivers.brake_mps2.item(car) * LATE_M) ** 0.5
            target_mps[car] = min(late_mps, their_mps + MOST_CLOSING_MPS)

    def _their_mps(self, car: int) -> float:
        return float(self._traffic.speed_mps.item(self._charges.target.item(car), car))

    def _lane_of(self, car: int, target: int) -> int:
        """The rammer keeps to its lane while the target is near enough to that."""
        off_m, lane = abs(self._off_line_m(car, target)), self._drivers.lane.item(car)
        return int(lane if off_m.item(lane) < LEANS_M / 2 else off_m.argmin())

    def _astray_m(self, car: int, target: int) -> float:
        """How far the target is to the right of where the rammer's present line leads."""
        drivers, lane = self._drivers, self._drivers.lane.item(car)
        own_m = drivers.offset_m.item(car) - drivers.lane_offset_m.item(lane, car)
        return float(self._off_line_m(car, target).item(lane) - own_m)

    def _aside_m(self, car: int) -> float:
        """How far the target is to the right of the charge's lane."""
        off_m = self._off_line_m(car, self._charges.target.item(car))
        return float(off_m.item(self._charges.lane.item(car)))

    def _is_early(self, car: int) -> bool:
        """At this speed the blow would come before the warning has had its time."""
        charges = self._charges
        clear_m = self._traffic.gap_m.item(charges.target.item(car), car) - CAR_LENGTH_M
        closing_mps = self._drivers.speed_mps.item(car) - self._their_mps(car) + SPARE_MPS
        left_s = WARNS_S - charges.since_s.item(car)
        return left_s > 0 and bool(clear_m < closing_mps * left_s)

    def _goes_on(self, car: int) -> bool:
        charges, traffic = self._charges, self._traffic
        target = charges.target.item(car)
        in_reach = 0 < traffic.gap_m.item(target, car) < 1.5 * STRIKES_FROM_M
        across_m = traffic.offset_m.item(target, car) - self._drivers.offset_m.item(car)
        missed = min(abs(across_m), abs(self._astray_m(car, target))) > MISSED_M
        fresh = charges.since_s.item(car) < LASTS_S and self._is_free(car)
        return fresh and in_reach and not missed and traffic.solid.item(target, car)

    def _is_free(self, car: int) -> bool:
        view = self._view
        flagged = view.yielding, view.wary, view.no_passing, view.keep_side
        return not (view.motion.item(car) or any(f is not None and f.item(car) for f in flagged))

    def _look(self, car: int, level: Level, restraint: float) -> None:
        charges, traffic, count = self._charges, self._traffic, len(self._charges.target)
        if charges.since_s.item(car) < RESTS_S[level] * restraint or not self._is_free(car):
            return
        gap_m = traffic.gap_m[:count, car]
        running = traffic.solid[:count, car] & (traffic.speed_mps[:count, car] > RUNNING_MPS)
        ahead_m = np.where(running & (gap_m > CAR_LENGTH_M), gap_m, np.inf)
        target = int(ahead_m.argmin())
        if ahead_m.item(target) > STALKS_FROM_M or not self._rammers.is_fair_game(target):
            return
        self._stalked[car] = target
        if self._can_strike(car, target):
            charges.target[car], charges.since_s[car] = target, 0.0

    def _can_strike(self, car: int, target: int) -> bool:
        traffic, drivers = self._traffic, self._drivers
        clear_m, speed_mps = (
            traffic.gap_m.item(target, car) - CAR_LENGTH_M,
            drivers.speed_mps.item(car),
        )
        closing_mps = speed_mps - traffic.speed_mps.item(target, car)
        if not closing_mps * WARNS_S < clear_m < STRIKES_FROM_M or speed_mps < RUNNING_MPS:
            return False
        if abs(self._astray_m(car, target)) > LINED_UP_M:
            return False
        reach_m = max(closing_mps * CATCHES_WITHIN_S, self._late_gain_m(car), TAILGATED_M)
        return bool(clear_m < reach_m)

    def _late_gain_m(self, car: int) -> float:
        """What braking late would gain on a car ahead, if a braking point is about to come."""
        table, drivers = self._lane_table, self._drivers
        speed_mps = drivers.speed_mps.item(car)
        to_brakes_s = table.to_brakes_m.item(drivers.here.item(car)) / speed_mps
        if not BEFORE_BRAKES_S[0] < to_brakes_s < BEFORE_BRAKES_S[1]:
            return 0.0
        ahead_m = drivers.station_m + speed_mps * _AHEAD_S
        slowest_mps = table.flying_mps[car, table.own.sample(ahead_m)[:, car]].min()
        return float(LATE_M * (speed_mps / slowest_mps - 1) + CLOSE_M)

    def _off_line_m(self, car: int, target: int) -> Floats:
        """How far the target is to the right of each of the rammer's lanes."""
        table, traffic = self._lane_table, self._traffic
        station_m = self._drivers.station_m + traffic.gap_m.item(target, car)
        lanes_m = table.lane_offset_m[:, table.own.at(station_m).item(car)]
        off_m: Floats = traffic.offset_m.item(target, car) - lanes_m
        return off_m
