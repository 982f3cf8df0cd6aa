"""What rain and the pit crews add to a 720p frame in software, beside the same frames dry.

python -m benchmarks.weather
"""

import time
from dataclasses import replace

import numpy as np
from msgspec import structs

from game.live_race import LiveRace
from maps.catalogue import load_course
from physics.controls import TICK_S
from race.match.match import Match
from rules.weather import Rain
from sprites.camera import Camera
from sprites.canvas import Canvas
from sprites.hud.display import Hud
from sprites.view import RaceView
from tests.sprites.scenes import setup_for

MAP, CARS, FOLLOWED, SECONDS = "kestrel", 20, 10, 12


def main():
    """From the start, where the pack is thickest. Each case draws each frame in turn."""
    course, canvas = load_course(MAP), Canvas.hidden()
    quick = setup_for(course, CARS, weapons=False)
    strategic = structs.replace(quick, rules=structs.replace(quick.rules, wear=1.0))
    cases = {"quick race": (quick, Rain.NONE)}
    cases |= {f"wear, rain {rain.name.lower()}": (strategic, rain) for rain in Rain}
    shows = {
        name: (RaceView(canvas, course, setup), Hud(canvas, course, setup), [])
        for name, (setup, _) in cases.items()
    }
    live, camera = LiveRace(Match.start(course, quick)), Camera()
    live.match.race.hand_to_ai(FOLLOWED)
    while live.frame.time_s < 0:
        live.advance(TICK_S)
    while live.frame.time_s < SECONDS:
        events = live.advance(TICK_S)
        camera.follow(live.frame, FOLLOWED)
        for name, (view, hud, times_ms) in shows.items():
            frame = replace(live.frame, rain=cases[name][1], wetness=float(cases[name][1]))
            started = time.process_time()
            view.update(frame, events)
            hud.update(frame, events)
            view.draw(frame, camera)
            hud.draw(frame, camera)
            canvas.present()
            times_ms.append(1000 * (time.process_time() - started))
    for name, (_, _, times_ms) in shows.items():
        median, slow = np.percentile(times_ms, (50, 95))
        print(f"{name:18} median {median:4.1f} ms, 95th percentile {slow:4.1f} ms")


if __name__ == "__main__":
    main()
