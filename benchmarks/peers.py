"""Car-seconds simulated per CPU second: Hairpin, highway-env's racetrack and bare pymunk.

It needs the `bench` extra. `python -m benchmarks.peers cores` times `sim --races` instead, by the
wall clock, so run that on a quiet machine.
"""

import gc
import os
import subprocess
import sys
import time
from functools import partial
from typing import NamedTuple

import numpy as np

from game.commands.race_options import prepare
from physics.controls import TICK_S, TICKS_PER_S
from physics.world import World
from race.race import Race
from race.simulate import run

MAP = "meadow"
SEEDS = range(1, 4)
FULL_FIELD = 20
PEER_FIELD = 2
"""The racetrack's own default."""
PEER_S = {FULL_FIELD: 15, PEER_FIELD: 100}
PEER_MPS = 8.0
RACES_PER_CORE = 6


class Rates(NamedTuple):
    """In car-seconds for each second of processor time."""

    simulated: float
    racing: float
    """This leaves out cars that have finished or are out, though they cost as much."""


def _race(cars, seed, weapons):
    """At lights out."""
    race = Race(*prepare(MAP, cars=cars, seed=seed, weapons=weapons))
    while race.time_s < 0:
        race.step({})
    return race


def hairpin(cars, seed, *, weapons):
    """A whole default race, until the last car is home."""
    race = _race(cars, seed, weapons)
    started = time.process_time()
    run(race)
    cpu_s = time.process_time() - started
    return Rates(cars * race.time_s / cpu_s, race.state.timing.done_s.sum() / cpu_s)


def highway_env(cars, seed):
    """Its own bots at its own 15 Hz, with no observation, reward, history or picture.

    They start spread over both lanes, since its `reset` would thin them out. One that crashes
    still counts, as a wreck does in Hairpin.
    """
    from highway_env.envs.racetrack_env import RacetrackEnv
    from highway_env.vehicle.behavior import IDMVehicle

    env = RacetrackEnv()
    env.reset(seed=seed)
    road, hz = env.road, env.config["simulation_frequency"]
    lanes = [index for index in road.network.lanes_dict() if index[2] == 0]
    ends_m = np.cumsum([road.network.get_lane(index).length for index in lanes])
    road.vehicles.clear()
    for car, station_m in enumerate(np.linspace(0, ends_m[-1], cars, endpoint=False)):
        piece = ends_m.searchsorted(station_m, "right")
        along_m = station_m - (ends_m[piece - 1] if piece else 0)
        lane = (*lanes[piece][:2], car % 2)
        road.vehicles.append(IDMVehicle.make_on_lane(road, lane, along_m, PEER_MPS))
    started = time.process_time()
    for _ in range(PEER_S[cars] * hz):
        road.act()
        road.step(1 / hz)
    rate = cars * PEER_S[cars] / (time.process_time() - started)
    return Rates(rate, rate)


def bare_pymunk(cars, seed):
    """The same bodies and walls, moved as in a race's first half minute. Only `step` is timed."""
    race = _race(cars, seed, weapons=False)
    weights_lb = [entrant.car.weight_lb for entrant in race.setup.entrants]
    world = World(race.course.walls, weights_lb, race.state.fleet.bodies)
    space, cpu_s, seconds = world._space, 0.0, 30
    space.on_collision(pre_solve=None)
    for _ in range(seconds):
        for _ in range(TICKS_PER_S):
            race.step({})
        bodies = race.state.fleet.bodies
        for car, body in enumerate(space.bodies):
            world.place(car, bodies)
            body.velocity = bodies.velocity[car].real, bodies.velocity[car].imag
        started = time.process_time()
        for _ in range(TICKS_PER_S):
            space.step(TICK_S)
        cpu_s += time.process_time() - started
    return Rates(cars * seconds / cpu_s, cars * seconds / cpu_s)


def peers():
    highway_env(PEER_FIELD, seed=0)
    gc.freeze()  # Or the collector would search the peer's imports during everyone's runs.
    print(f"Cars  {'':24}  Car-s/s  Times the peer  Only cars still racing")
    for cars in (FULL_FIELD, PEER_FIELD):
        rivals = {
            "highway-env, 15 Hz": highway_env,
            "Hairpin, armed, 60 Hz": partial(hairpin, weapons=True),
            "Hairpin, unarmed, 60 Hz": partial(hairpin, weapons=False),
            "Bare pymunk, 60 Hz": bare_pymunk,
        }
        rounds = [[measure(cars, seed) for measure in rivals.values()] for seed in SEEDS]
        rates = np.median(rounds, axis=0)
        for name, (rate, _), times in zip(rivals, rates, rates / rates[0], strict=True):
            print(f"{cars:4}  {name:24}{rate:9,.0f}{times[0]:16.1f}{times[1]:22.1f}")


def cores():
    """The same races held to one core, and then free to use them all. Linux only."""
    everyone = os.sched_getaffinity(0)
    races = RACES_PER_CORE * len(everyone)
    command = [sys.executable, "-c", "from game.commands.main import main; main()", "sim", MAP]
    command += ["--cars", str(FULL_FIELD), "--seed", "1", "--races", str(races), "--json"]
    took_s, printed = [], set()
    for allowed in ({min(everyone)}, everyone):
        os.sched_setaffinity(0, allowed)
        started, used_s = time.perf_counter(), sum(os.times()[2:4])
        printed.add(subprocess.run(command, check=True, capture_output=True).stdout)
        took_s.append(time.perf_counter() - started)
        used_s = sum(os.times()[2:4]) - used_s
        print(f"{races} races, {len(allowed)} core(s): {took_s[-1]:.1f} s, {used_s:.1f} s of CPU")
    assert len(printed) == 1, "the results depend on the cores"
    print(f"{took_s[0] / took_s[1]:.2f} times as fast on {len(everyone)} cores")


if __name__ == "__main__":
    cores() if sys.argv[1:] == ["cores"] else peers()
