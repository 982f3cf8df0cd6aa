"""Frame times in split screen, beside one view: the real screens, drawn in software.

Twenty cars race a lap with weapons on. A frame holds the simulation's tick, the recording, each
view with its aids, HUD and rumble, and the mixing of the sound. Scripted pads steer the people's
cars, with the automatic throttle and braking help. Times are the processor's.
"""

import gc
import os
import tempfile
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from ai.levels import Level
from game.app import App
from game.bench.pace import CLOCK, FrameTimes
from game.screens.racing import Racing
from game.screens.split.race import SplitRace
from game.settings import BrakingHelp
from game.shell import Shell
from game.sound.player import Sound
from maps.catalogue import FIRST_MAP
from physics.controls import TICK_S
from race.field import default_cars
from race.setup import Seat, line_up
from sprites.canvas import Canvas
from tests.game.screens.player import steering
from tests.race.scenes import course_named

CARS = 20
LONGEST_S = 60
CASES = [((1280, 720), 1), ((1280, 720), 2), ((1920, 1080), 1), ((1920, 1080), 4)]


def frames(size: tuple[int, int], people: int, sound: Sound) -> Iterator[float]:
    course, shell = course_named(FIRST_MAP), Shell(Canvas.hidden(size), sound)
    shell.change(auto_throttle=True, braking_help=BrakingHelp.ALWAYS)
    cars = default_cars(course)
    seats = [Seat(cars[0], 2 + CARS * seat // people) for seat in range(people)]
    setup = line_up(course, cars, [Level.PRO], seed=1, count=CARS, laps=2, seats=seats)
    for pad in range(people) if people > 1 else ():
        shell.seat(pad)
    shell.open(race := (SplitRace if people > 1 else Racing)(shell, course, setup))
    app = App(shell)
    gc.freeze()
    while race.live.frame.time_s < LONGEST_S and np.isnan(race.live.frame.last_lap_s).all():
        events = [steering(race, car, pad) for pad, car in enumerate(setup.players)]
        started = CLOCK()
        app.advance(events, TICK_S)
        app.draw()
        shell.canvas.present()
        if race.live.frame.time_s > 0:
            yield CLOCK() - started
    shell.quit()


def main() -> None:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    print("window     views  frames  median  99th percentile  over 1/60 s")
    for size, people in CASES:
        with tempfile.TemporaryDirectory() as home, closing(Sound()) as sound:
            os.environ["HAIRPIN_HOME"] = home
            seconds = list(frames(size, people, sound))
        times, late = FrameTimes.of(seconds), np.mean(np.array(seconds) > TICK_S)
        print(
            f"{size[0]}x{size[1]:<5} {people:5} {times.count:7} {times.median_ms:4.1f} ms"
            f" {times.p99_ms:13.1f} ms {late:12.1%}"
        )


if __name__ == "__main__":
    main()
