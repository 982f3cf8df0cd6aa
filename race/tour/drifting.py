"""Drift scoring. Points are for the road's own bends, slid through once each and at speed.

So circles earn nothing, as they cover no new road, and nor does weaving, as a straight has no bend.
"""

import math
from collections.abc import Sequence

from race.examiner import Verdict
from race.frames.frame import Frame
from race.tour.judge import SCORED, Judge
from rules.events import Contact, Crash, Event, Recovery
from rules.motion import Motion

LEAST_SLIP, FULL_SLIP = math.radians(11), math.radians(25)
"""Grip alone on tarmac never slips as much as the first. More than the second adds nothing."""
LEAST_MPS = 8.0
POINT_MPS = 4.0
"""A degree of bend in a full slide is worth a point for each so much speed."""
SETTLES_S = 0.4
"""A slide scores once it has been held this long, one way."""
LINKS_S = 1.2
"""A chain is banked after this long with no slide."""
DEGREES_A_MULTIPLE, MOST_MULTIPLE = 50.0, 4
VERGE_M = 2.0
TOLD_S = 2.0


class Drifting(Judge):
    keeps_score = True

    def _begin(self) -> None:
        self.score = self._banked = 0
        self._route = self.race.ai_drivers.lanes_of(self.car)[0].route
        self._furthest_m = self.race.state.driver_state.station_m[[self.car]]
        self.chain = 0.0
        """The points that are not yet banked."""
        self._degrees = self._held_s = self._idle_s = self._side = 0.0
        self._told_until_s = 0.0

    @property
    def multiple(self) -> int:
        return min(1 + int(self._degrees / DEGREES_A_MULTIPLE), MOST_MULTIPLE)

    def _follow(self, frame: Frame, events: Sequence[Event], dt_s: float) -> Verdict | None:
        car = self.car
        slip, speed_mps, bend = (
            frame.slip.item(car),
            abs(frame.velocity.item(car)),
            self._bend(frame),
        )
        sliding = abs(slip) > LEAST_SLIP and speed_mps > LEAST_MPS
        side = math.copysign(1, slip) * (sliding and frame.motion[car] == Motion.DRIVING)
        self._held_s, self._side = (self._held_s + dt_s) * (side * self._side > 0), side
        self._idle_s += dt_s
        if self._held_s >= SETTLES_S and side * bend > 0:
            self._degrees += abs(bend)
            worth = min(abs(slip) / FULL_SLIP, 1.0) * speed_mps / POINT_MPS
            self.chain, self._idle_s = self.chain + abs(bend) * worth * self.multiple, 0.0
        if any(isinstance(event, Contact | Crash | Recovery) for event in events):
            self._end_chain(frame, lost=True)
        elif self._idle_s > LINKS_S or frame.finished[car]:
            self._end_chain(frame, lost=False)
        if self.chain or frame.time_s > self._told_until_s:
            self.news = "Keep it going" if self.chain else "Slide through the bends"
            self.urgent = False
        return SCORED if frame.finished[car] else None

    def _bend(self, frame: Frame) -> float:
        """The degrees that the line turns to the right over the new road just covered on it."""
        route, near_m = self._route, self.race.state.driver_state.station_m[[self.car]]
        station_m, offset_m = route.locate(frame.position[[self.car]], near_m)
        if station_m[0] <= self._furthest_m[0]:
            return 0.0
        before, here = route.index(self._furthest_m)[0], route.index(station_m)[0]
        self._furthest_m = station_m
        on_road = -route.left_m[here] - VERGE_M < offset_m[0] < route.right_m[here] + VERGE_M
        turn = complex(route.directions[here] * route.backward[before])
        return math.degrees(math.atan2(turn.imag, turn.real)) * bool(on_road)

    def _end_chain(self, frame: Frame, *, lost: bool) -> None:
        if points := round(self.chain):
            self.score = self._banked = self._banked + points * (not lost)
            self.news, self.urgent = f"{points:,} {'lost' if lost else 'banked'}", lost
            self._told_until_s = frame.time_s + TOLD_S
        self.chain = self._degrees = 0.0
