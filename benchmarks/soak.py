"""An hour of `hairpin watch`: memory, objects and frame times must not grow.

It is the game's own loop in software at 720p, touring the circuits with sound and recording on.
The game's clock moves by 1/60 s a frame, as fast as the machine goes. Linux only.
"""

import argparse
import gc
import os
import tempfile
import time
from pathlib import Path

import numpy as np
import pygame

from game.app import App
from game.commands.race_options import prepare
from game.navigation import Navigator
from game.screens.title import TitleScreen
from game.shell import Shell
from game.sound.player import Sound
from physics.controls import TICK_S, TICKS_PER_S
from race.match.match import Match
from sprites.canvas import Canvas


def resident_mb():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def watching(asked):
    canvas = Canvas.hidden()
    gc.freeze()  # As the game does when it opens its window.
    shell = Shell(canvas, Sound(), Navigator)
    shell.open(TitleScreen(shell))
    shell.go.race(Match.start(*prepare(asked.map, asked.laps, asked.cars, seed=1)))
    return App(shell)


def frame_s(app):
    started = time.process_time()
    app.advance(pygame.event.get(), TICK_S)
    app.draw()
    app.shell.canvas.present()
    return time.process_time() - started


def soak(asked):
    app, races = watching(asked), {}
    print("Minute  Races  Resident MB  Objects  Median ms  99% ms  Maps")
    for minute in np.arange(asked.every, asked.minutes + asked.every / 2, asked.every):
        seconds, before = [], len(races)
        for _ in range(round(asked.every * 60 * TICKS_PER_S)):
            seconds.append(frame_s(app))
            races[app.shell.stack[1].match.setup.seed] = app.shell.stack[1].match.course.name
        median, p99 = np.percentile(seconds, [50, 99]) * 1000
        maps = " ".join(list(races.values())[max(before - 1, 0) :])
        memory = f"{resident_mb():11.0f}  {len(gc.get_objects()):7}"
        print(
            f"{minute:6g}  {len(races):5}  {memory}  {median:9.1f}  {p99:6.1f}  {maps}", flush=True
        )
    app.shell.quit()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60, help="of the game's time")
    parser.add_argument("--every", type=float, default=5, help="minutes to a row")
    parser.add_argument("--map", help="the first of the tour")
    parser.add_argument("--laps", type=int)
    parser.add_argument("--cars", type=int, default=20)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HAIRPIN_HOME=home, SDL_AUDIODRIVER="dummy")
        soak(parser.parse_args())
