"""A car's progress through the pit lane: in, the limit, its box, and out."""

import cmath
from collections.abc import Callable

from ai.steering import DECISION_S
from physics.fleet import Fleet
from race.frames.frame import PitPhase
from race.pits.autopilot import SWERVE_M, WALL_EARLY_M, is_turned_round
from race.pits.crews import Crews
from race.pits.lane import LanePosition, PitLane
from race.pits.state import PitVisit
from race.pits.traffic import PitTraffic
from race.state import RaceState
from rules.events import Event, Penalty, PitEntry, PitExit, Recovery
from rules.phrases import Phrase
from rules.pits import speeding
from rules.units import MPS_PER_MPH

STOPPED_MPS = 1.0
IN_BOX_M = {True: (0.6, 2.5), False: (4.5, 2.2)}
"""How far short of its box a car may stop, and how far to one side: by whether it is piloted."""
OVERSHOT_M = 15.0
MISSED_M = 5.5
"""A car this far on the road's side of the way cannot get in before the pit wall."""
GONE_M = 12.0
LEFT_STANDING_S = 6.0
"""A person's car that stands in the lane for this long is driven on for them."""
WEDGED_S = 2.5

Penalise = Callable[[int, Phrase, float, int], Penalty]


class Visits:
    def __init__(
        self, way: PitLane, race: RaceState, fleet: Fleet, crews: Crews, penalise: Penalise
    ) -> None:
        self._way, self._race, self._state = way, race, race.pits
        self._fleet, self._crews, self._penalise = fleet, crews, penalise

    def follow(self, car: int, traffic: PitTraffic, time_s: float) -> list[Event]:
        state, way, spot = self._state, self._way, traffic.spots[car]
        visit = state.visits[car]
        if state.phase.item(car) < PitPhase.LANE_IN:
            state.phase[car] = PitPhase.LANE_IN
        events: list[Event] = []
        if visit.entered_s is None and spot.station_m >= way.limit_from_m:
            visit.entered_s, state.in_lane[car] = time_s, True
            events.append(PitEntry(time_s, car))
        if state.phase.item(car) == PitPhase.STOPPED:
            events += self._stand(car, visit, traffic, time_s)
        else:
            events += self._police(car, visit, spot, time_s)
            events += self._keep_moving(car, visit, spot, time_s)
            self._find_box(car, visit, spot)
        traffic.look_again(car)
        self._race.marshals.slow_s[car] = 0.0
        if spot.station_m > way.limit_to_m:
            events += self._leave_lane(car, time_s)
        return events

    def is_over(self, car: int, spot: LanePosition) -> bool:
        way, visit = self._way, self._state.visits[car]
        if not visit.piloted:
            return not self._state.in_lane[car] or spot.station_m < way.limit_from_m - GONE_M
        if visit.entered_s is None:
            at_wall = spot.station_m > way.limit_from_m - WALL_EARLY_M
            return at_wall and spot.offset_m * way.side < -MISSED_M
        return spot.station_m > way.route.length_m or abs(spot.offset_m) > GONE_M

    def end(self, car: int, time_s: float) -> list[Event]:
        state = self._state
        events = self._leave_lane(car, time_s)
        visit, call = state.visits.pop(car), state.calls.get(car)
        if call and not call.asked and visit.entered_s is not None:
            del state.calls[car]
        state.phase[car] = PitPhase.CALLED if car in state.calls else PitPhase.NONE
        state.work[car] = 0.0
        return events

    def _leave_lane(self, car: int, time_s: float) -> list[Event]:
        entered_s = self._state.visits[car].entered_s
        if entered_s is None or not self._state.in_lane[car]:
            return []
        self._state.in_lane[car] = False
        return [PitExit(time_s, car, round(time_s - entered_s, 1))]

    def _police(self, car: int, visit: PitVisit, spot: LanePosition, time_s: float) -> list[Event]:
        in_lane = self._state.in_lane[car] and spot.station_m < self._way.limit_to_m
        if visit.fined or not in_lane or not self._race.timing.is_racing(car):
            return []
        if (fault := speeding(abs(spot.speed_mps) / MPS_PER_MPH, time_s, car)) is None:
            return []
        visit.fined = True
        return [self._penalise(car, fault.offence, fault.seconds, fault.fine)]

    def _find_box(self, car: int, visit: PitVisit, spot: LanePosition) -> None:
        state, way = self._state, self._way
        if state.phase.item(car) != PitPhase.LANE_IN:
            return
        past_m = spot.station_m - way.box_m.item(car)
        short_m, aside_m = IN_BOX_M[visit.piloted]
        wanted = car in state.calls and self._race.timing.is_racing(car)
        if past_m > OVERSHOT_M or (not wanted and past_m < -SWERVE_M):
            state.phase[car] = PitPhase.LANE_OUT
        elif past_m > -short_m and abs(spot.speed_mps) < STOPPED_MPS:
            in_box = past_m < IN_BOX_M[False][0]
            if in_box and abs(spot.offset_m - way.box_offset_m.item(car)) < aside_m:
                state.phase[car], visit.boxed = PitPhase.STOPPED, True
            elif visit.piloted:
                state.phase[car] = PitPhase.LANE_OUT

    def _stand(self, car: int, visit: PitVisit, traffic: PitTraffic, time_s: float) -> list[Event]:
        if not self._race.timing.is_racing(car):
            visit.job, visit.done = None, True
        events = [] if visit.done else self._crews.work(car, time_s)
        if visit.done and not self._race.timing.retired[car] and traffic.may_pull_out(car):
            self._state.phase[car], self._state.work[car] = PitPhase.LANE_OUT, 0.0
        return events

    def _keep_moving(
        self, car: int, visit: PitVisit, spot: LanePosition, time_s: float
    ) -> list[Event]:
        """The marshals straighten a car that is wedged, where it stands."""
        trying = not visit.piloted or self._race.controls.throttle[car] > 0 or is_turned_round(spot)
        stalled = trying and abs(spot.speed_mps) < STOPPED_MPS and self._race.timing.is_racing(car)
        visit.stalled_s = (visit.stalled_s + DECISION_S) * bool(stalled)
        if visit.stalled_s < (WEDGED_S if visit.piloted else LEFT_STANDING_S):
            return []
        was_piloted, visit.piloted, visit.stalled_s = visit.piloted, True, 0.0
        if not was_piloted:
            return []
        route, sample = self._way.route, self._way.last_passed(spot.station_m)
        self._fleet.put(car, route.points.item(sample), cmath.phase(route.directions[sample]))
        self._fleet.set_ghost(car, ghost=True)
        return [Recovery(time_s, car)]
