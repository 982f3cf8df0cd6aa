"""The best line for the racer in play at a given speed, and what it is worth in yards."""

import math
from typing import NamedTuple

import numpy as np

from ai.derby.planner import OFF_TRACK_YARDS, SAMPLES_A_POST, Planner
from ai.derby.road_view import NEAREST, TOP_SPEED
from rules.arrays import Floats, Ints
from rules.derby.figures import FIGURES
from rules.derby.ground import speed_after
from rules.derby.moves import Aim
from rules.derby.play import Play
from rules.derby.preview import RunPreview, finish_m, preview
from rules.derby.speed import stride_at
from rules.derby.track import STEP_YARDS, RunPath, Spot, degrees_of

MARGIN_YARDS = 0.04
FAN_DEGREES = (0, -12, 12, -28, 28, -50, 50, -85, 85)
BACK_DEGREES = (-125, 125, 180)
FAR_FAN_DEGREES = (0, -2, 2, -6, 6)
NEAR_YARDS = 15
"""A move as short as this may do best to turn right round an obstacle."""
FINISH_YARDS = 1000.0
REPAIR_YARDS = 300.0
STUN_YARDS = 6.0
PIT_YARDS = 12.0
"""The penalty for ending a move in the pit lane, which is a long crawl beyond its mouth."""
IDLE_YARDS = 100.0
"""The penalty for standing still a second turn, which plans alone might do for ever."""
BENDS = (0.35, 0.6, 0.8)
"""The shares of a split move at which to try its bend."""


class RunLine(NamedTuple):
    worth: float
    aim: Aim


class Landings(NamedTuple):
    """The places in clear view of a spot."""

    sample: Ints
    lane: Ints
    yards: Floats


class LineSearch:
    """Finds lines for one racer at one place. `foresight` is in turns, this one included."""

    def __init__(self, play: Play, planner: Planner, foresight: int) -> None:
        self.play, self.planner, self.road = play, planner, planner.road
        self.racer, animal = play.racer(play.now.car), play.animal(play.now.car)
        extra = (FIGURES.extra_die + 1) // 2
        self.tables = planner.tables(
            animal.acceleration + extra * play.rules.derby_acceleration_dice,
            animal.braking + extra * play.rules.derby_braking_dice,
            play.resolve(play.now.car),
            foresight,
        )
        self.spot, self.speed = self.racer.spot, self.racer.speed
        self.to_go = (finish_m(play, play.now.car) - self.spot.station_m) / play.track.yard_m
        self.later = 0 if self.racer.damaged else self._turns_that_matter(foresight) - 1
        self._reach = self.speed + 2 * (animal.acceleration + FIGURES.extra_die)
        self._seen: Landings | None = None
        self._best: dict[tuple[int, int], RunLine] = {}

    def best(self, speed: int, yards: int | None = None) -> RunLine:
        """`yards` is for what is left of a split move."""
        yards = stride_at(self.play, speed) if yards is None else yards
        if (speed, yards) not in self._best:
            self._best[speed, yards] = self._search(speed, yards)
        return self._best[speed, yards]

    def along(self, degrees: float, speed: int, yards: int | None = None) -> RunLine:
        return RunLine(
            self._worth(preview(self.play, degrees, speed, yards=yards), speed), Aim(degrees)
        )

    def promise(self, speed: int) -> float:
        """A quick guess at `best`, with nobody else on the track."""
        return self._target(self.spot, self._landings(), speed, stride_at(self.play, speed))[0]

    def best_split(self, speed: int) -> RunLine:
        line, stride, seen = self.best(speed), stride_at(self.play, speed), self._landings()
        if not len(seen.sample):
            return line
        for first in {int(min(share * stride, seen.yards.max())) for share in BENDS} - {0}:
            at = int((np.abs(seen.yards - first) + 0.2 * np.abs(seen.lane - 2)).argmin())
            degrees = self._degrees_to(self.spot, seen, at)
            leg = preview(self.play, degrees, speed, yards=first)
            if leg.speed != speed or any(duel.chance < 1 for duel in leg.duels):
                continue
            bend, rest = leg.path.end, stride - first
            onward = self._target(bend, self._look(bend, rest), speed, rest)[1]
            if onward is not None:
                worth = self._worth(
                    preview(self.play, onward, speed, yards=rest, start=bend), speed
                )
                line = max(line, RunLine(worth, Aim(degrees, first)), key=lambda each: each.worth)
        return line

    def outlook(self, spot: Spot, speed: int, turns: int) -> float:
        """The yards gained on reaching a spot, and in so many turns after."""
        post = self.road.sample_of(spot) % self.road.count // SAMPLES_A_POST
        table = self.tables[max(turns, 0)]
        gained = (spot.station_m - self.spot.station_m) / self.play.track.yard_m
        return gained + float(table[post, self.road.lane_of(spot), min(speed, TOP_SPEED)])

    def _search(self, speed: int, yards: int) -> RunLine:
        if not yards:
            idle = 0 if self.speed else IDLE_YARDS
            return RunLine(self.outlook(self.spot, 0, self.later) - idle, Aim(self.racer.degrees))
        promised, degrees = self._target(self.spot, self._landings(), speed, yards)
        lines = [self.along(each, speed, yards) for each in self._pit_doors(yards)]
        if degrees is not None:
            seen = preview(self.play, degrees, speed, yards=yards)
            lines.append(RunLine(self._worth(seen, speed), Aim(degrees)))
        if degrees is None or (seen.speed != speed and promised > lines[-1].worth):
            lines += [self.along(each, speed, yards) for each in self._fan(yards)]
        return max(lines, key=lambda line: line.worth)

    def _fan(self, yards: int) -> list[float]:
        """The directions to try when no place on the road is in clear view at this distance."""
        seen = self._landings()
        if len(seen.sample) and min(seen.yards.max(), yards) > NEAR_YARDS:
            furthest = self._degrees_to(self.spot, seen, len(seen.sample) - 1)
            return [furthest + turn for turn in FAR_FAN_DEGREES]
        onward = self.play.track.onward(self.spot.station_m)
        return [onward + turn for turn in FAN_DEGREES + BACK_DEGREES]

    def _pit_doors(self, yards: int) -> list[float]:
        doors = self.play.track.pit_doors if self.racer.damaged else ()
        near = [
            door for door in doors if self.play.track.yards_between(self.spot, door) < yards + 1
        ]
        return [degrees_of(door.point - self.spot.point) + t for door in near for t in (0, -6, 6)]

    def _landings(self) -> Landings:
        if self._seen is None:
            self._seen = self._look(self.spot, self._reach)
        return self._seen

    def _look(self, spot: Spot, yards: float) -> Landings:
        if spot.zone != "road":
            return Landings(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))
        sample = self.road.sample_of(spot)
        view = self.road.view(np.array([spot.point]), sample, yards, MARGIN_YARDS)
        step, lane = view.clear[0].nonzero()
        return Landings(step + (sample + NEAREST), lane, view.yards[0][view.clear[0]])

    def _target(
        self, spot: Spot, seen: Landings, speed: int, yards: int
    ) -> tuple[float, float | None]:
        """The worth of the best place in view that is `yards` away, and the direction to it."""
        (near,) = (np.abs(seen.yards - yards) < 0.6 * STEP_YARDS).nonzero()
        if not len(near):
            return -math.inf, None
        samples, table = seen.sample[near], self.tables[self.later]
        worth = table[self.planner.post_of(samples), seen.lane[near], min(speed, TOP_SPEED)]
        worth = worth + (samples - self.road.sample_of(self.spot)) * STEP_YARDS
        best = worth.argmax()
        return float(worth[best]), self._degrees_to(spot, seen, int(near[best]))

    def _degrees_to(self, spot: Spot, seen: Landings, at: int) -> float:
        point = self.road.points[seen.sample[at] % self.road.count, seen.lane[at]]
        return degrees_of(complex(point) - spot.point)

    def _worth(self, seen: RunPreview, speed: int) -> float:
        path = seen.path
        if seen.finishes:
            worth = FINISH_YARDS + path.yards
        elif seen.gassed and seen.speed and self.later:
            repeated = self.play.track.trace(path.end, path.degrees, seen.speed)
            worth = self._landed(repeated, speed_after(repeated, seen.speed), self.later - 1)
        else:
            worth = self._landed(path, seen.speed, self.later)
        for duel in reversed(seen.duels):
            stuck = self.outlook(duel.stuck, speed, self.later)
            worth = duel.chance * worth + (1 - duel.chance) * stuck
        return worth

    def _landed(self, path: RunPath, speed: int, turns: int) -> float:
        end, loss = path.end, 0.0
        if path.stop:
            turns, loss = turns - 1, STUN_YARDS
        if end.zone != "road":
            left_m, right_m = self.play.track.sample_at(end.station_m).way
            astray = max(left_m - end.offset_m, end.offset_m - right_m) / self.play.track.yard_m
            turns, speed = turns - 1, FIGURES.off_track_speed
            loss += 3 * astray + (PIT_YARDS if end.zone == "pit" else OFF_TRACK_YARDS)
        if self.racer.damaged and path.pit_at is not None:
            loss -= REPAIR_YARDS
        return self.outlook(end, speed, turns) - loss

    def _turns_that_matter(self, foresight: int) -> int:
        """There is no need to brake for a corner beyond the finish."""
        if self.to_go > foresight * TOP_SPEED:
            return foresight
        enough = (
            n
            for n in range(1, foresight)
            if self.outlook(self.spot, self.speed, n) > self.to_go + 1
        )
        return next(enough, foresight)
