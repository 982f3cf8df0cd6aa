"""Film the README's moving picture: `python -m tools.film_race [FILE]`. It needs the extra `video`.

A seeded race on each map is run twice: to find its best slide, and then to draw it.
"""

import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame

from ai.levels import Level
from game.export.video import find_ffmpeg
from game.live_race import LiveRace
from maps.catalogue import load_course
from race.frames.frame import Frame
from race.grid.default_cars import default_cars
from race.match.match import Match
from race.setup import line_up
from rules.motion import Motion
from rules.terrain import Gear
from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.effects.strain import slides
from sprites.view import RaceView

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "race.webp"
MAPS = {"lakeshore": 2, "redrock": 2, "whiteout": 2}
"""With the seconds of each that are shown."""
SEED, CARS = 2, 12
SEARCHED_S = 60
SIZE, PX_PER_M, FRAMES_PER_S = (768, 432), 11.0, 25
PAN_LAG_S = 0.12
"""The picture trails the car by this, which leaves room for what it throws up."""
WEBP = "-c:v libwebp -quality 45 -compression_level 6 -loop 0 -f webp"
NEAR_M, FULL_MPS = 30.0, 30.0
COMPANY_WORTH, MOST_COMPANY = 0.15, 2
"""To a scene, each sliding car near its own is worth this share of that one's slide."""
STARS = (Gear.WHEELED, Gear.DUNE_BUGGY)
"""Their opposite lock shows best."""


class Scene(NamedTuple):
    map: str
    car: int
    frames: range
    """Counted from lights out."""


class CloseUp(Camera):
    def follow(self, frame: Frame, car: int) -> None:
        self.car = car
        self._centre = complex(frame.position[car] - frame.velocity[car] * PAN_LAG_S)

    def lens(self, size: tuple[int, int]) -> Lens:
        return Lens(self._centre, PX_PER_M, 0.0, size, (PX_PER_M, PX_PER_M))


def at_lights_out(map_: str) -> LiveRace:
    course = load_course(map_)
    setup = line_up(course, default_cars(course), [Level.ACE], seed=SEED, count=CARS)
    live = LiveRace(Match.start(course, setup))
    live.advance(-live.frame.time_s)
    return live


def best_slide(map_: str, searched_s: int, seconds: int) -> Scene:
    """The hardest that is made at speed, under control and in company."""
    live, worth = at_lights_out(map_), np.zeros((searched_s * FRAMES_PER_S, CARS))
    on_tyres = [each.car.running_gear in STARS for each in live.match.setup.entrants]
    for now in worth:
        live.advance(1 / FRAMES_PER_S)
        frame = live.frame
        pace = np.minimum(abs(frame.velocity) / FULL_MPS, 1)
        slide = slides(frame) * pace * (frame.motion == Motion.DRIVING)
        company = (abs(frame.position[:, None] - frame.position) < NEAR_M) @ slide - slide
        now += on_tyres * slide * (1 + COMPANY_WORTH * np.minimum(company, MOST_COMPANY))
    length = seconds * FRAMES_PER_S
    scenes = np.lib.stride_tricks.sliding_window_view(worth, length, axis=0).sum(axis=2)
    first, car = divmod(int(scenes.argmax()), CARS)
    return Scene(map_, car, range(first, first + length))


def pictures(scene: Scene, canvas: Canvas) -> Iterator[pygame.Surface]:
    live, camera = at_lights_out(scene.map), CloseUp()
    view = RaceView(canvas, live.match.course, live.match.setup)
    for number in range(scene.frames.stop):
        events = live.advance(1 / FRAMES_PER_S)
        camera.follow(live.frame, scene.car)
        view.update(live.frame, events)
        if number in scene.frames:
            canvas.clear()
            view.draw(live.frame, camera, marker=False)
            yield canvas.snapshot().subsurface(
                pygame.Rect((0, 0), SIZE).move_to(center=canvas.rect.center)
            )


def film(scenes: Iterable[Scene], path: Path) -> None:
    canvas = Canvas.hidden()
    source = "-f rawvideo -pix_fmt rgb24 -s {}x{} -r {} -i -".format(*SIZE, FRAMES_PER_S)
    command = [find_ffmpeg(path), *f"-y -loglevel error {source} {WEBP}".split(), f"file:{path}"]
    shots = (picture for scene in scenes for picture in pictures(scene, canvas))
    frames = (pygame.image.tobytes(each, "RGB") for each in shots)
    subprocess.run(command, input=b"".join(frames), check=True)


if __name__ == "__main__":
    best = [best_slide(map_, SEARCHED_S, seconds) for map_, seconds in MAPS.items()]
    film(best, Path(sys.argv[1]) if sys.argv[1:] else PICTURE)
