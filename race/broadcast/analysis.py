"""The figures behind the charts of a race."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from race.replay.playback import Replay
from race.timing.timekeeper import SECTORS
from rules.arrays import Floats
from rules.events import Lap, Sector
from rules.units import MPS_PER_MPH

TRACE_SAMPLES = 360


def places(replay: Replay) -> list[list[tuple[float, int]]]:
    """Each car's laps done and its place: at the outset, then as it ends each sector."""
    first = replay.frame(replay.first)
    laps = first.lap.tolist()
    arrivals: defaultdict[int, list[int]] = defaultdict(list)
    began: dict[int, int] = {}
    for event in replay.events_of("sector", "lap"):
        if isinstance(event, Lap):
            laps[event.car] = event.lap + 1
        elif isinstance(event, Sector):
            point = (laps[event.car] - 1) * SECTORS + event.sector + 1
            arrivals[point].append(event.car)
            began.setdefault(event.car, point)
    lines = [
        [((began.get(car, (lap - 1) * SECTORS + 1) - 1) / SECTORS, int(first.place[car]))]
        for car, lap in enumerate(first.lap.tolist())
    ]
    for point, cars in sorted(arrivals.items()):
        already_past = sum(start > point for start in began.values())
        for place, car in enumerate(cars, already_past + 1):
            lines[car].append((point / SECTORS, place))
    return lines


@dataclass(frozen=True, eq=False)
class LapTrace:
    """One lap, at even steps of time."""

    distance_m: Floats
    time_s: Floats
    speed_mph: Floats

    def behind_s(self, other: "LapTrace") -> Floats:
        """How much later than the other lap this one reached each of its places."""
        return self.time_s - np.interp(self.distance_m, other.distance_m, other.time_s)


def speed_trace(replay: Replay, lap: Lap) -> LapTrace:
    lap_m, times = replay.course.road.length_m, np.linspace(0, lap.seconds, TRACE_SAMPLES)
    frames = (replay.frame_at(lap.time_s - lap.seconds + time_s) for time_s in times.tolist())
    run_m, speed = np.array([(f.distance_m[lap.car], abs(f.velocity[lap.car])) for f in frames]).T
    into_lap_m = np.maximum.accumulate(run_m - (lap.lap - 1) * lap_m).clip(0, lap_m)
    return LapTrace(into_lap_m, times, speed / MPS_PER_MPH)
