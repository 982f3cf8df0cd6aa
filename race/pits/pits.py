"""A race's pits: calls are made here, and cars that answer them are brought in."""

from collections.abc import Callable, Sequence

import numpy as np

from ai.driver_view import DriverView
from maps.course import Course
from physics.controls import ControlBank
from physics.fleet import Fleet
from race.damage.damage import Damage
from race.damage.wear import Wear
from race.frames.frame import PitPhase
from race.pits import autopilot
from race.pits.boxes import boxes
from race.pits.crews import Crews
from race.pits.lane import LanePosition, PitLane, lay_way
from race.pits.state import PitCall, PitVisit
from race.pits.strategy_calls import StrategyCalls
from race.pits.traffic import FILING_MPS, PitTraffic
from race.pits.visits import Penalise, Visits
from race.setup import Setup
from race.state import RaceState
from rules.arrays import Flags, Floats, Ints, any_of
from rules.events import Event
from rules.phrases import Phrase, phrase
from rules.pits import LIMIT_MPS, Service

WEIGH_UP_M = 450.0
"""A stop is weighed up this far before the way into the pits, or as far as the lap allows."""
MOVING_OVER_S = 2.4
LEAST_APPROACH_M = 90.0
"""A called car drives itself from this far out, or from so long before it must brake."""
LATE_X = 1.08
"""One that is this much faster than it should be for the entry has to go round again."""
BEHIND_M, BEYOND_M = 60.0, 50.0
"""A car counts as near the way from so far before it until so far after."""
IN_LANE_M = 6.0


class Pits:
    def __init__(
        self,
        course: Course,
        setup: Setup,
        race: RaceState,
        fleet: Fleet,
        wear: Wear,
        damage: Damage,
        penalise: Penalise,
        full_load: Ints,
    ) -> None:
        self.state, self._race, self._fleet, self._road = race.pits, race, fleet, course.road
        self._lane, self._painted = course.pit, course.painted
        self.way: PitLane | None = None
        if course.pit and (found := boxes(course, setup)):
            self.way = way = lay_way(course, course.pit, found)
            self._strategy = StrategyCalls(course, setup, race, wear, way, full_load)
            self._visits = Visits(way, race, fleet, Crews(setup, race, wear, damage), penalise)
            self._edge_m = course.road.right_m if way.side > 0 else course.road.left_m
            self._narrowest_m = float(self._edge_m.min())
            self._run_up_m = min(WEIGH_UP_M, course.road.length_m - way.road_span_m)

    @property
    def in_lane(self) -> Flags:
        return self.state.in_lane

    def refusal(self, car: int) -> Phrase | None:
        """Why the car cannot be called in, if it cannot."""
        if self.way is None:
            return phrase("pit.no_box" if self._lane else "pit.no_lane")
        return None if self._race.timing.is_racing(car) else phrase("pit.race_over")

    def call(self, car: int, service: Service, self_drive: bool = False) -> Phrase | None:
        """Bring the car in when it next can, or give the `refusal`.

        With `self_drive`, a person keeps the wheel, and must find the box and heed the limit.
        """
        if reason := self.refusal(car):
            return reason
        self._note(car, PitCall(service, self._race.timing.station_m.item(car), self_drive))
        if (visit := self.state.visits.get(car)) and self.state.phase.item(
            car
        ) != PitPhase.LANE_OUT:
            visit.piloted = not self_drive
        return None

    def cancel(self, car: int) -> None:
        """A car that has turned in drives on through. Work that has begun is finished."""
        if self.state.calls.pop(car, None) and self.state.phase.item(car) == PitPhase.CALLED:
            self.state.visits.pop(car, None)
            self.state.phase[car] = PitPhase.NONE

    def called(self, car: int) -> Service | None:
        call = self.state.calls.get(car)
        return call.service if call else None

    def suggestion(self, car: int) -> Service:
        """What the strategist would have done, if the car is to stop when it next can."""
        return self._strategy.suggestion(car) if self.way else Service()

    def advice(self, car: int) -> Service | None:
        """The same, but only if the strategist wants the car in."""
        return None if self.refusal(car) else self._strategy.advice(car)

    def drives(self, car: int) -> bool:
        """The car takes no notice of its driver's steering and pedals."""
        visit = self.state.visits.get(car)
        return bool(visit and (visit.piloted or self.state.phase.item(car) == PitPhase.STOPPED))

    def seen(self, view: DriverView) -> DriverView:
        """The view, with what the drivers on the road need to know of the pits."""
        if not self.state.visits or self.way is None:
            return view
        side = np.zeros(len(self.state.phase))
        side[list(self.state.visits)] = self.way.side
        return view._replace(elsewhere=self.state.in_lane, keep_side=side)

    def steer(self, controls: ControlBank, view: DriverView) -> None:
        """Call it at each decision, with what the AI would do on the road."""
        if not self.state.visits or (way := self.way) is None:
            return
        traffic, to_way_m = self._traffic(way, view), self._to_way_m(way)
        if self._painted:  # A car may be beside the way for a while before it joins it.
            to_way_m = (to_way_m + way.road_span_m) % self._road.length_m - way.road_span_m
        intents = {}
        for car in filter(self.drives, self.state.visits):
            if self.state.phase.item(car) >= PitPhase.LANE_IN:
                intents[car] = traffic.intent(car)
            else:
                most_mps = traffic.approaching_mps(car, to_way_m)
                autopilot.hold_under(controls, view.limits, car, view.velocity.item(car), most_mps)
        if not intents:
            return
        leaving = [car for car in intents if self._heeds_the_road(way, traffic.spots[car])]
        throttle, brake = controls.throttle[leaving], controls.brake[leaving]
        autopilot.hand_in(controls, view.limits, traffic.spots, intents)
        controls.throttle[leaving] = np.minimum(controls.throttle[leaving], throttle)
        controls.brake[leaving] = np.maximum(controls.brake[leaving], brake)

    def limit(self, controls: ControlBank, car: int) -> None:
        """The limiter, for a car that is driven by hand: it cuts the power, and does not brake."""
        if self.state.in_lane[car]:
            velocity, brake = self._race.fleet.bodies.velocity.item(car), controls.brake[car]
            autopilot.hold_under(controls, self._fleet.limits, car, velocity, LIMIT_MPS)
            controls.brake[car] = brake

    def patrol(self, time_s: float, ai: Flags, view: Callable[[], DriverView]) -> list[Event]:
        """Call it at each decision."""
        if (way := self.way) is None:
            return []
        state, timing = self.state, self._race.timing
        for car in (timing.station_m > state.weigh_m).nonzero()[0].tolist():
            self._weigh_up(way, car, by_ai=bool(ai[car]))
        for car in [car for car in state.calls if car not in state.visits]:
            self._turn_in(way, car, by_ai=bool(ai[car]))
        off_road = timing.offset_m * way.side > self._narrowest_m
        if not state.visits and not (any_of(off_road) and any_of(off_road & self._near(way))):
            return []
        traffic = self._traffic(way, view())
        self._notice_strays(way, traffic, ai)
        return [e for car in list(state.visits) for e in self._follow(way, car, traffic, time_s)]

    def _heeds_the_road(self, way: PitLane, spot: LanePosition) -> bool:
        """A painted map's lane may end at a loose corner, which the AI's pedals allow for."""
        return self._painted and spot.station_m > way.limit_to_m and spot.speed_mps > FILING_MPS

    def _note(self, car: int, call: PitCall) -> None:
        self.state.calls[car] = call
        self.state.phase[car] = max(self.state.phase.item(car), PitPhase.CALLED)

    def _to_way_m(self, way: PitLane) -> Floats:
        return (way.road_from_m - self._race.timing.station_m) % self._road.length_m

    def _near(self, way: PitLane) -> Flags:
        from_m = self._race.timing.station_m - way.road_from_m + BEHIND_M
        return from_m % self._road.length_m < BEHIND_M + way.road_span_m + BEYOND_M

    def _traffic(self, way: PitLane, view: DriverView) -> PitTraffic:
        near = self._near(way) | (self.state.phase >= PitPhase.LANE_IN.value)
        return PitTraffic(way, self.state, view, near)

    def _weigh_up(self, way: PitLane, car: int, *, by_ai: bool) -> None:
        here_m, to_way_m = self._race.timing.station_m.item(car), self._to_way_m(way).item(car)
        due = to_way_m <= self._run_up_m
        self.state.weigh_m[car] = here_m + to_way_m - self._run_up_m + self._road.length_m * due
        call = self.state.calls.get(car)
        if due and by_ai and car not in self.state.visits and not (call and call.asked):
            self.cancel(car)
            if service := self.advice(car):
                self._note(car, PitCall(service, here_m, asked=False))

    def _turn_in(self, way: PitLane, car: int, *, by_ai: bool) -> None:
        """A call that was made too late for the last useful stop lapses."""
        call, to_way_m = self.state.calls[car], self._to_way_m(way).item(car)
        if not self._race.timing.is_racing(car):
            self.cancel(car)
        elif to_way_m <= self._run_up_m and (by_ai or not call.self_drive):
            waited_m = self._race.timing.station_m.item(car) + to_way_m - call.made_m
            if waited_m > self._road.length_m and not self._strategy.laps_left(car):
                self.cancel(car)
            elif self._is_time_to_turn_in(way, car, to_way_m):
                self.state.visits[car] = PitVisit(piloted=True)

    def _is_time_to_turn_in(self, way: PitLane, car: int, to_way_m: float) -> bool:
        speed_mps, limits = abs(self._race.fleet.bodies.velocity.item(car)), self._fleet.limits
        held = self._race.marshals.released_s[car] > self._race.time_s
        if held or speed_mps > autopilot.open_mps(way, limits, car, -to_way_m) * LATE_X:
            return False
        if any(self.state.phase.item(other) == PitPhase.CALLED for other in self.state.visits):
            return True
        soon_m = speed_mps * MOVING_OVER_S - to_way_m
        return to_way_m < LEAST_APPROACH_M or speed_mps > autopilot.open_mps(
            way, limits, car, soon_m
        )

    def _notice_strays(self, way: PitLane, traffic: PitTraffic, ai: Flags) -> None:
        """Cars that are in the lane with nobody bringing them: a person's crew gets ready."""
        timing, state = self._race.timing, self.state
        off_road = timing.offset_m * way.side > self._edge_m[self._road.index(timing.station_m)]
        astray = off_road & timing.racing & (self._race.wrecks.out == 0)
        for car, spot in traffic.spots.items():
            limited = way.limit_from_m < spot.station_m < way.limit_to_m - autopilot.SWERVE_M
            if car in state.visits:
                state.visits[car].piloted |= bool(ai[car]) or not self._race.timing.is_racing(car)
            elif limited and astray[car] and abs(spot.offset_m) < IN_LANE_M:
                self._take_in(car, by_ai=bool(ai[car]))

    def _take_in(self, car: int, *, by_ai: bool) -> None:
        call = self.state.calls.get(car)
        self.state.visits[car] = PitVisit(piloted=by_ai or bool(call and not call.self_drive))
        if not call and not by_ai:
            here_m = self._race.timing.station_m.item(car)
            self._note(car, PitCall(self.suggestion(car), here_m, self_drive=True, asked=False))
        self.state.phase[car] = PitPhase.LANE_IN

    def _follow(
        self, way: PitLane, car: int, traffic: PitTraffic, time_s: float
    ) -> Sequence[Event]:
        race, visit, spot = self._race, self.state.visits[car], traffic.spots.get(car)
        if race.wrecks.cleared[car] or race.marshals.released_s[car] > time_s:
            return self._visits.end(car, time_s)
        if self.state.phase.item(car) == PitPhase.CALLED:
            if not (visit.piloted and self._race.timing.is_racing(car)):
                return self._visits.end(car, time_s)
            if spot is None or not 0 <= spot.station_m < way.limit_from_m + autopilot.SWERVE_M:
                return []
            if self._painted and autopilot.is_outside(way, spot):
                return []
        events = self._visits.follow(car, traffic, time_s)
        over = self._visits.is_over(car, traffic.spots[car])
        return events + self._visits.end(car, time_s) if over else events
