"""A spell behind the Safety Car: it picks up the leader, gathers the field, and comes in."""

import math

import numpy as np

from race.control.safety_car_driver import CRUISE_MPS, LANE_MPS, MERGE_M, SafetyCar
from race.control.state import Phase
from race.state import RaceState
from rules.arrays import Flags, Floats, any_of
from rules.events import Event
from rules.events import SafetyCar as Announcement
from rules.units import MPS_PER_MPH

CHASE_MPS = 160 * MPS_PER_MPH
"""The most for those who are catching up the queue."""
SLOWING_MPS2 = 7.0
"""The limits come down this gently, so that nobody is run into."""
FLAT_OUT_MPS = 110.0
SETS_OFF_S = 6.0
"""It sets off this long before the leader would be level with it."""
TOO_LATE_M = 330.0
"""A leader who is nearer than this to the pit exit is picked up a lap later."""
CRAWL_MPS = 16.0
LONELY_M = 130.0
"""With nobody this close behind, it crawls."""
CLEAR_M = 12.0
GATHERED_M = 55.0
"""The longest gap in a queue that has formed."""
LIGHTS_OFF_M = 350.0
"""Its lights go off this far before the pit entry."""
MOST_LAPS = 2


class SafetyCarPeriod:
    def __init__(self, race: RaceState, car: SafetyCar, lap_m: float, laps: int) -> None:
        self.car = car
        self._race, self._lap_m, self._race_m = race, lap_m, lap_m * laps

    def begin(self, time_s: float) -> list[Event]:
        """Nothing happens if the race would be over before the leader could be picked up."""
        control, timing = self._race.control, self._race.timing
        exit_m = self._next(self.car.entry_m + self.car.lane_m, self._leader_m() + TOO_LATE_M)
        if timing.flag_out or exit_m > self._race_m - self._lap_m / 2:
            return []
        control.neutral, control.changed_s = True, time_s
        self.car.stand_by(exit_m)
        return [Announcement(time_s, "out")]

    def patrol(self, time_s: float, on_road: Flags) -> list[Event]:
        """Call it at each decision while it is out. `on_road` cars race outside the pits."""
        safety, events = self.car.state, []
        if safety.phase is Phase.WAITING and self._is_due():
            safety.phase = Phase.LEADING
        if safety.phase is Phase.WAITING:
            return []
        self.car.decide(self._most_mps(on_road))
        if safety.phase is Phase.LEADING:
            events = self._think_of_ending(time_s, on_road)
        elif safety.phase is Phase.ENDING and safety.station_m > safety.leaves_m + self.car.waits_m:
            events = self._leave(time_s)
        elif safety.station_m > safety.leaves_m + self.car.lane_m - self.car.waits_m:
            safety.phase = Phase.PARKED
        out = safety.leads and safety.station_m > safety.joined_m
        self.car.touch(solid=out and (safety.solid or self._has_room()))
        return events

    def behind_m(self) -> Floats:
        """How far each car is behind the Safety Car, round the lap."""
        behind_m: Floats = (self.car.state.station_m - self._race.timing.station_m) % self._lap_m
        return behind_m

    def limit_mps(self, time_s: float) -> Floats:
        """The leader waits to be picked up, and the rest may close up."""
        control, timing = self._race.control, self._race.timing
        limit = np.full(len(timing.order), CHASE_MPS)
        if control.safety.phase is Phase.WAITING:
            limit[timing.order[0]] = CRUISE_MPS
        slowed_mps = SLOWING_MPS2 * (time_s - (control.changed_s or 0))
        eased: Floats = np.maximum(limit, FLAT_OUT_MPS - slowed_mps)
        return eased

    def _leader_m(self) -> float:
        timing = self._race.timing
        return float(timing.station_m[timing.order[0]])

    def _next(self, place_m: float, after_m: float) -> float:
        """The running distance at which a place on the lap next comes."""
        return place_m + math.ceil((after_m - place_m) / self._lap_m) * self._lap_m

    def _is_due(self) -> bool:
        timing = self._race.timing
        soon_m = timing.station_m + np.abs(self._race.fleet.bodies.velocity) * SETS_OFF_S
        return any_of((soon_m > self.car.state.station_m) & ~timing.retired)

    def _most_mps(self, on_road: Flags) -> float:
        """It never crawls beside the pit lane, where it could be passed."""
        safety, car = self.car.state, self.car
        if safety.phase is Phase.LEAVING:
            return LANE_MPS
        along_m = (safety.station_m - car.entry_m + MERGE_M) % self._lap_m
        by_the_pits = along_m < car.lane_m + MERGE_M
        followed = any_of(on_road & (self.behind_m() < LONELY_M))
        return CRUISE_MPS if followed or by_the_pits else CRAWL_MPS

    def _has_room(self) -> bool:
        cars = self._race.fleet
        return not any_of(
            ~cars.ghost & (abs(cars.bodies.position - self.car.state.position) < CLEAR_M)
        )

    def _think_of_ending(self, time_s: float, on_road: Flags) -> list[Event]:
        """The Safety Car comes in once the queue has formed and the wrecks have gone."""
        safety, race = self.car.state, self._race
        entry_m = self._next(self.car.entry_m, safety.station_m + MERGE_M)
        if entry_m - safety.station_m > min(LIGHTS_OFF_M, self._lap_m / 2):
            return []
        gaps_m = np.diff(np.sort(self.behind_m()[on_road]), prepend=0.0)
        gathered = not (any_of(gaps_m > GATHERED_M) or any_of(race.pits.in_lane))
        clear = not any_of(race.timing.retired & ~race.wrecks.cleared)
        overdue = entry_m - safety.joined_m > (MOST_LAPS - 1) * self._lap_m
        if not ((gathered and clear) or overdue or self._ends_the_race(entry_m)):
            return []
        safety.phase, safety.leaves_m, safety.lights[0] = Phase.ENDING, entry_m, False
        return [] if self._ends_the_race(entry_m) else [Announcement(time_s, "ending")]

    def _ends_the_race(self, entry_m: float) -> bool:
        """So little of it is left after this pit entry that it is not restarted."""
        return entry_m > self._race_m - self._lap_m / 3

    def _leave(self, time_s: float) -> list[Event]:
        control = self._race.control
        control.safety.phase = Phase.LEAVING
        if self._ends_the_race(control.safety.leaves_m):
            return []
        control.neutral, control.changed_s = False, time_s
        return [Announcement(time_s, "in")]
