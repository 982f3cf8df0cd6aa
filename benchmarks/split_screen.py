"""Frame times in split screen, beside one view: the real screens, drawn in software.

python -m benchmarks.split_screen [night]

With `night`, it times dusk and night beside the day instead.

Twenty cars race for 25 s with weapons on. A frame holds the simulation's tick, the recording, each
view with its aids, HUD and rumble, and the mixing of the sound. Scripted pads steer the people's
cars, with the automatic throttle and braking help. Times are the processor's.
"""

import gc
import os
import sys
import tempfile
from collections.abc import Iterator
from unittest import mock

import numpy as np

from ai.levels import Level
from game.app import App
from game.bench.timing import CLOCK, FrameTimes
from game.navigation import Navigator
from game.profile.settings import BrakingHelpSetting
from game.shell import Shell
from game.sound.player import Sound
from game.sound.synth import RATE_HZ
from maps.catalogue import FIRST_MAP
from physics.controls import TICK_S
from race.grid.default_cars import default_cars
from race.match.match import Match
from race.setup import Seat, line_up
from rules.weather import TimeOfDay, Weather
from sprites.canvas import Canvas
from tests.game.screens.player import steering
from tests.race.scenes import course_named

CARS = 20
LONGEST_S = 25
HD, FULL_HD, HEX_MAP, CITY_MAP = (1280, 720), (1920, 1080), "quagmire", "harbour"
CASES = [
    (HD, 1, FIRST_MAP, Weather.DRY),
    (HD, 1, FIRST_MAP, Weather.HEAVY_RAIN),
    (HD, 2, FIRST_MAP, Weather.DRY),
    (HD, 2, FIRST_MAP, Weather.HEAVY_RAIN),
    (HD, 2, HEX_MAP, Weather.DRY),
    (HD, 2, HEX_MAP, Weather.HEAVY_RAIN),
    (FULL_HD, 1, FIRST_MAP, Weather.DRY),
    (FULL_HD, 4, FIRST_MAP, Weather.DRY),
]
NIGHT_CASES = [
    *((HD, 1, FIRST_MAP, Weather.HEAVY_RAIN, time) for time in TimeOfDay),
    (HD, 1, CITY_MAP, Weather.HEAVY_RAIN, TimeOfDay.NIGHT),
    (HD, 1, HEX_MAP, Weather.HEAVY_RAIN, TimeOfDay.DAY),
    (HD, 1, HEX_MAP, Weather.HEAVY_RAIN, TimeOfDay.NIGHT),
    (HD, 2, FIRST_MAP, Weather.HEAVY_RAIN, TimeOfDay.NIGHT),
]


class Tape:
    """A speaker that keeps the game's time, so that a busy machine mixes no more often."""

    at, streaming, stinging = 0, True, False

    def now(self) -> int:
        return self.at

    def _ignore(self, *_: object, **__: object) -> None:
        return

    start = stop = write = play = stream = set_music_volume = stop_sting = _ignore


def frames(
    size: tuple[int, int], people: int, name: str, weather: Weather, time: TimeOfDay
) -> Iterator[float]:
    with mock.patch("game.sound.player.Speaker", return_value=(tape := Tape())):
        sound = Sound()
    course, shell = course_named(name), Shell(Canvas.hidden(size), sound, Navigator)
    shell.change(auto_throttle=True, braking_help=BrakingHelpSetting.ALWAYS)
    cars = default_cars(course)
    seats = [Seat(cars[0], 2 + CARS * seat // people) for seat in range(people)]
    setup = line_up(
        course,
        cars,
        [Level.PRO],
        seed=1,
        count=CARS,
        laps=2,
        seats=seats,
        weather=weather,
        time=time,
    )
    for pad in range(people) if people > 1 else ():
        shell.seat(pad)
    shell.go.race(Match.start(course, setup))
    race = shell.stack[-1]
    app = App(shell)
    gc.freeze()
    while race.race.frame.time_s < LONGEST_S and np.isnan(race.race.frame.last_lap_s).all():
        events = [steering(race, car, pad) for pad, car in enumerate(setup.players)]
        tape.at += round(TICK_S * RATE_HZ)
        started = CLOCK()
        app.advance(events, TICK_S)
        app.draw()
        shell.canvas.present()
        if race.race.frame.time_s > 0:
            yield CLOCK() - started
    shell.quit()


def main() -> None:
    cases = NIGHT_CASES if "night" in sys.argv else [(*case, TimeOfDay.DAY) for case in CASES]
    print("map       weather     time  window     views  frames  median  p99 (ms)  over 1/60 s")
    for size, people, name, weather, time in cases:
        with tempfile.TemporaryDirectory() as home:
            os.environ["HAIRPIN_HOME"] = home
            seconds = list(frames(size, people, name, weather, time))
        times, late = FrameTimes.of(seconds), np.mean(np.array(seconds) > TICK_S)
        print(
            f"{name:9} {weather:11} {time:5} "
            f"{size[0]}x{size[1]:<5} {people:5} {times.count:7} {times.median_ms:4.1f} ms"
            f" {times.p99_ms:9.1f} {late:12.1%}"
        )


if __name__ == "__main__":
    main()
