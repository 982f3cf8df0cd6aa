"""Courses, grids and frames to draw, made without running a race."""

from dataclasses import fields
from functools import cache

import numpy as np
import pygame

from ai.aid_cues import Cue, Guidance
from ai.levels import Level
from maps.catalogue import FIRST_MAP
from race.frames.frame import Frame
from race.setup import Seat, line_up
from rules.cars.catalogue import shipped_specs
from tests.race import scenes
from tests.race.frames import peaceful

WHOLE = ("motion", "surface", "notice", "laps_down")
FLAGS = ("push", "ghost", "finished")


def course_named(name=FIRST_MAP):
    return scenes.course_named(name)


def setup_for(course, count=12, **options):
    """The person is car `count // 2`."""
    cars = shipped_specs("f1")
    return line_up(course, cars, list(Level), seed=1, count=count, seats=[Seat(cars[0])], **options)


@cache
def _at_rest(count):
    """A frame's usual values, and the names of those whose type is fixed."""
    arrays = {field.name: 0.0 for field in fields(Frame)[2:]}
    arrays |= dict.fromkeys(WHOLE, 0) | dict.fromkeys(FLAGS, False)
    arrays |= {"deck": 1, "lap": 1, "place": np.arange(count) + 1, "handling_left": 1.0}
    arrays |= {"last_lap_s": np.nan, "best_lap_s": np.nan, "position": 0j, "velocity": 0j}
    calm = peaceful(count)
    usual = {name: np.full(count, value) for name, value in arrays.items()} | calm
    return {name: np.asarray(each) for name, each in usual.items()}, {*calm, "position", "velocity"}


def frame_of(count=1, time_s=10.0, lights=0, rain=0, wetness=0, **values):
    """Cars at rest at the origin, but for `values`: each is for all cars, or a list."""
    usual, typed = _at_rest(count)
    made = {name: array.copy() for name, array in usual.items()}
    for name, value in values.items():
        if name.startswith(("debris", "safety")):
            made[name] = np.array(value)
        else:
            made[name] = (
                np.full_like(usual[name], value) if name in typed else np.full(count, value)
            )
    return Frame(time_s, lights, **made | {"rain": rain, "wetness": wetness})


def procession(course, count, station_m, speed_mps, **values):
    """Cars in file along the road, with the middle one at `station_m`."""
    road = course.road
    behind = np.arange(count) - count // 2
    stations = station_m - behind * 14.0
    at = road.index(stations)
    return frame_of(
        count,
        **{
            "position": road.points[at] + road.directions[at] * 1j * 3 * np.sin(behind * 2),
            "velocity": road.directions[at] * speed_mps,
            "heading": np.angle(road.directions[at]),
            "distance_m": stations,
            "deck": course.decks[at],
            "gap_s": np.arange(count) * 0.7,
        }
        | values,
    )


def guidance_at(course, station_m, urgency=(0, 1)):
    line = course.road.points[course.road.index(station_m + np.arange(0, 200, 4.0))]
    bend = 30 - 30 * np.exp(1j * np.linspace(0, 2.4, 20))
    return Guidance(line, np.linspace(*urgency, len(line)), Cue(bend, 2.4, 188, 240))


def pixels_of(canvas):
    """Indexed by x, y and channel."""
    return pygame.surfarray.array3d(canvas.snapshot()).astype(int)
