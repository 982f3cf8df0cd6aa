"""Saves a real-time race, and resumes it."""

from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from ai.drivers import DriverState
from ai.lanes import SIDE
from maps.course import Course
from race.race import Race
from race.replay import prose
from race.replay.recorder import head_of_race
from race.replay.setup_blocks import read_course, read_setup, setup_blocks
from race.saves.checks import check_state
from race.saves.files import SAVE, STATE, write_save
from race.saves.migration import filled
from race.setup import Setup
from race.state import RaceState
from rules.arrays import Floats
from store.blocks import BlockFile
from store.errors import FileError
from store.growing import Blocks
from store.vetting import blaming, require

ROUTES = b"LINE"
SAME_ROUTE_M = 0.5


def save_race(race: Race, path: Path, *more: tuple[bytes, bytes]) -> None:
    """A failure is a `FileError`, and leaves the old save as it was."""
    write_save(path, head_of_race(race.course, race.setup), [*race_blocks(race), *more])
    with suppress(FileError):
        read_course(BlockFile(path, SAVE))  # Into the cache: then it loads even on a full disk.


def is_sound(race: Race) -> bool:
    """Whether a save of it would resume. After a crash it may not, in any way at all."""
    try:
        unpacked(race.course, race.setup, *packed(race))
    except Exception:
        return False
    return True


def race_blocks(race: Race) -> Blocks:
    routes, state = packed(race)
    return [*setup_blocks(race.course, race.setup), (ROUTES, routes), (STATE, state)]


def packed(race: Race) -> tuple[bytes, bytes]:
    """The lengths of its racing lines, and its state."""
    routes = msgspec.msgpack.encode(_route_lengths_m(race.course, race.setup).tolist())
    return routes, race.snapshot()


def resume_race(path: Path) -> Race:
    file = BlockFile(path, SAVE)
    setup, course = read_setup(file), read_course(file)
    with blaming(file.path, "the state"):
        state = unpacked(course, setup, file.needed(ROUTES), file.needed(STATE))
    return Race(course, setup, state)


def unpacked(course: Course, setup: Setup, routes: bytes, data: bytes) -> RaceState:
    """The state in what any release has `packed`. Call it while `blaming` the file."""
    require(len(setup.entrants) <= len(course.grid.points), "the grid is too short")
    fresh = RaceState.on_grid(course, setup)
    saved, plain = map(msgspec.msgpack.decode, (data, fresh.to_bytes()))
    upgraded = filled(prose.with_phrases(saved), fresh, plain)
    try:
        state = RaceState.from_bytes(msgspec.msgpack.encode(upgraded))
    except KeyError as error:
        raise ValueError(f"no array is of the kind {error}") from error
    then_m = np.array(msgspec.msgpack.decode(routes, type=list[float]))
    _adapt(state.driver_state, then_m, _route_lengths_m(course, setup))
    check_state(state, fresh, course, setup)
    return state


def _route_lengths_m(course: Course, setup: Setup) -> Floats:
    return np.array([course.ground.route_for(each.car).length_m for each in setup.entrants])


def _adapt(drivers: DriverState, then_m: Floats, now_m: Floats) -> None:
    """Where this release derives other lines, each driver finds the same place on the new one."""
    require(then_m.shape == now_m.shape and (then_m > 1).all(), "a racing line has no length")
    scale = np.where(np.abs(now_m - then_m) > SAME_ROUTE_M, now_m / then_m, 1.0)
    whole = drivers.station_m.shape == drivers.furthest_m.shape == scale.shape
    require(whole, "a driver is missing")
    drivers.station_m = drivers.station_m * scale
    drivers.furthest_m = drivers.furthest_m * scale
    drivers.lane[(drivers.lane < 0) | (drivers.lane >= len(SIDE))] = 0
