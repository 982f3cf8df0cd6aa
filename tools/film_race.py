"""Film the README's moving picture: `python -m tools.film_race [FILE]`. It needs the extra `video`.

One seeded race is run twice: to find its liveliest few seconds, and then to draw them.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from ai.levels import Level
from game.export.video import find_ffmpeg
from game.live import LiveRace
from maps.catalogue import load_course
from race.field import default_cars
from race.race import Race
from race.setup import line_up
from rules.events import Hit, Overtake, Shot
from sprites.camera import Camera
from sprites.canvas import Canvas
from sprites.hud import Hud
from sprites.view import RaceView

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "race.webp"
MAP, SEED, CARS = "lakeshore", 2, 20
LEVELS = (Level.ROOKIE, Level.PRO, Level.ROOKIE, Level.ACE)
SEARCHED_S, FILMED_S = 40, 6
FRAMES_PER_S = 20
WEBP = "-vf scale=768:-1:flags=area -c:v libwebp -quality 36 -compression_level 6 -loop 0 -f webp"
NEAR_M = 35.0
PASS_WORTH, SHOT_WORTH, HIT_WORTH, PACK_WORTH = 6.0, 2.0, 1.5, 0.7
"""To a scene: a pass by its car, a shot by it, a hit near it, and each second of a car near it."""


class Scene(NamedTuple):
    car: int
    start_s: int
    seconds: int


def at_lights_out() -> LiveRace:
    course = load_course(MAP)
    setup = line_up(course, default_cars(course), LEVELS, seed=SEED, count=CARS)
    live = LiveRace(Race(course, setup))
    live.advance(-live.frame.time_s)
    return live


def liveliest(live: LiveRace, searched_s: int, seconds: int) -> Scene:
    """A scene starts once the guns are warm."""
    worth = np.zeros((searched_s, CARS))
    warm_s = searched_s - seconds
    for second, now in enumerate(worth):
        events, at = live.advance(1.0), live.frame.position
        near = abs(at[:, None] - at) < NEAR_M
        now += PACK_WORTH * near.sum(axis=0)
        for event in events:
            if isinstance(event, Overtake):
                now[event.car] += PASS_WORTH
                now[event.other] -= PASS_WORTH
            elif isinstance(event, Shot):
                now[event.car] += SHOT_WORTH
                warm_s = min(warm_s, second)
            elif isinstance(event, Hit):
                now += HIT_WORTH * near[event.car]
    scenes = np.lib.stride_tricks.sliding_window_view(worth[warm_s:], seconds, axis=0).sum(axis=2)
    start_s, car = divmod(int(scenes.argmax()), CARS)
    return Scene(car, warm_s + start_s, seconds)


def pictures(live: LiveRace, scene: Scene, canvas: Canvas) -> Iterator[pygame.Surface]:
    race, camera = live.race, Camera()
    view, hud = (kind(canvas, race.course, race.setup) for kind in (RaceView, Hud))
    for number in range(-scene.start_s * FRAMES_PER_S, scene.seconds * FRAMES_PER_S):
        events = live.advance(1 / FRAMES_PER_S)
        camera.follow(live.frame, scene.car)
        view.update(live.frame, events)
        hud.update(live.frame, events)
        if number >= 0:
            canvas.clear()
            view.draw(live.frame, camera)
            hud.draw(live.frame, camera)
            yield canvas.snapshot()


def film(scene: Scene, path: Path) -> None:
    canvas = Canvas.hidden()
    source = "-f rawvideo -pix_fmt rgb24 -s {}x{} -r {} -i -".format(*canvas.size, FRAMES_PER_S)
    command = [find_ffmpeg(path), *f"-y -loglevel error {source} {WEBP}".split(), f"file:{path}"]
    frames = (
        pygame.image.tobytes(each, "RGB") for each in pictures(at_lights_out(), scene, canvas)
    )
    subprocess.run(command, input=b"".join(frames), check=True)


if __name__ == "__main__":
    best = liveliest(at_lights_out(), SEARCHED_S, FILMED_S)
    film(best, Path(sys.argv[1]) if sys.argv[1:] else PICTURE)
