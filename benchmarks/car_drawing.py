"""What it costs to draw 20 duellists, beside 20 F1 cars.

Both fields are drawn from the same frames, one of each in turn: every car is in view, turns, steers
and is damaged now and then, and the camera zooms between rest and top speed. Times are the
processor's, and include the painting of new pictures.
"""

import gc

import numpy as np

from ai.levels import Level
from game.bench.timing import CLOCK, FrameTimes
from race.frames.frame import Part
from race.setup import line_up
from rules.cars.catalogue import shipped_specs
from rules.units import CAR_LENGTH_M
from sprites.camera import FRAMINGS, Distance, Lens
from sprites.canvas import Canvas
from sprites.cars.car_sprites import CarSprites
from tests.sprites.scenes import course_named, frame_of

CARS, FRAMES, HIT_EVERY = 20, 2400, 60


def main():
    canvas, chance, framing = Canvas.hidden(), np.random.default_rng(1), FRAMINGS[Distance.STANDARD]
    fields = {
        kind: CarSprites(
            canvas, line_up(course_named(), shipped_specs(kind), [Level.PRO], seed=1, count=CARS)
        )
        for kind in ("f1", "duel")
    }
    cars, parts = np.arange(CARS), np.ones((CARS, len(Part)))
    places = (cars % 5 - 2) * 12 + (cars // 5 - 1.5) * 10j
    seconds = {kind: [] for kind in fields}
    gc.freeze()
    for step in range(FRAMES):
        time_s = step / 60
        if step % HIT_EVERY == 0:
            parts[chance.integers(CARS), chance.integers(4)] -= 0.4
        turning = {"heading": time_s / 2 + cars, "steer": np.sin(time_s + cars)}
        frame = frame_of(CARS, time_s, position=places, parts=parts, **turning)
        car_px = np.interp(np.cos(time_s / 2), (-1, 1), (framing.top_px, framing.rest_px))
        lens = Lens(0, car_px / CAR_LENGTH_M, 0, canvas.size)
        for kind, sprites in fields.items():
            canvas.clear()
            canvas.present()
            started = CLOCK()
            sprites.postures.update(frame)
            sprites.draw(frame, lens, cars.tolist())
            canvas.present()
            seconds[kind].append(CLOCK() - started)
    for kind, taken in seconds.items():
        times = FrameTimes.of(taken[1:])
        print(f"{kind:5} median {times.median_ms:.2f} ms, 99th percentile {times.p99_ms:.1f} ms")


if __name__ == "__main__":
    main()
