"""Calls a whole field in on one lap, and counts what goes wrong."""

from dataclasses import dataclass

from msgspec.structs import replace

from ai.levels import Level
from race.frames.frame import PitPhase
from race.race import Race
from rules.pits import Service
from rules.terrain import Tyres
from tests.race.scenes import ai_race, lights_out

TYRES = Service(Tyres.HARD)


@dataclass
class Rush:
    stops: int = 0
    """On the lap of the call."""
    lane_contacts: int = 0
    """From the start of the way through the pits to its end."""
    road_contacts: int = 0
    """Of a car on its approach, or within 3 s of rejoining."""
    crashes: int = 0
    """Recoveries, short cuts, penalties and crashes of cars that are pitting."""
    longest_wait_s: float = 0.0
    """In the lane, beyond the work and the shortest such time."""
    miscounted: int = 0
    """Laps that were given away from the line, and cars with a wrong total or no finish."""


def rush(course, cars=20, seed=1, laps=2, *, safety_car=False, teams=False, one_in=1, **terms):
    levels = (Level.PRO, Level.ACE, Level.ROOKIE)
    terms |= {"grand_prix": safety_car, "laps": laps + 3 * safety_car}
    setup = ai_race(course, levels=levels, count=cars, seed=seed, **terms).setup
    if teams:
        paired = (replace(e, team=f"T{n // 2}") for n, e in enumerate(setup.entrants))
        setup = replace(setup, entrants=tuple(paired))
    race = lights_out(Race(course, setup))
    timing, lap_m = race.state.timing, course.road.length_m
    call_m = race.pits.way.road_from_m % lap_m - lap_m / 2 + 2 * lap_m * safety_car
    counted, laps_seen, lane_s, left_s = Rush(), [0] * cars, {}, [-9.0] * cars
    uncalled = set(range(0, cars, one_in))
    while not race.over and race.time_s < 400 * setup.laps:
        if safety_car and uncalled and timing.station_m.max() > lap_m / 2:
            race.control.call_out()
        if race.state.tick % 30 == 0:
            for car in [car for car in uncalled if timing.station_m[car] > call_m]:
                race.pits.call(car, TYRES)
                uncalled.remove(car)
            for car in race.pits.state.visits:
                left_s[car] = race.time_s
        for event in race.step({}):
            _count(counted, event, race, left_s)
            if event.kind == "lap":
                laps_seen[event.car] += 1
                counted.miscounted += bool(
                    abs(timing.station_m[event.car] - event.lap * lap_m) > 15
                )
            elif event.kind == "pit_stop":
                counted.stops += bool(timing.station_m[event.car] < call_m + lap_m)
                lane_s[event.car] = -event.seconds
            elif event.kind == "pit_exit" and event.car in lane_s:
                lane_s[event.car] += event.seconds
    counted.longest_wait_s = round(max(lane_s.values()) - min(lane_s.values()), 1)
    for result in race.results():
        counted.miscounted += (result.laps, result.status) != (laps_seen[result.index], "finished")
    return counted


def _count(counted, event, race, left_s):
    phase = race.pits.state.phase
    if event.kind == "contact":
        cars = [car for car in (event.car, event.other) if car is not None]
        if any(phase[car] >= PitPhase.LANE_IN for car in cars):
            counted.lane_contacts += 1
        elif any(event.time_s - left_s[car] < 3 for car in cars):
            counted.road_contacts += 1
    elif event.kind in ("recovery", "short_cut", "penalty", "crash"):
        counted.crashes += event.time_s - left_s[event.car] < 1


def lane_cost_s(course):
    """What a stop adds to a lone car's race, less the time that it stands."""
    seconds = []
    for stops in (False, True):
        race, standing_s = ai_race(course, cars=["mclaren"], laps=2), 0.0
        if stops:
            race.pits.call(0, TYRES)
        while not race.over:
            standing_s += sum(e.seconds for e in race.step({}) if e.kind == "pit_stop")
        seconds.append(race.time_s - standing_s)
    return seconds[1] - seconds[0]
