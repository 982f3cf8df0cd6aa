"""The cost of painting each theme, beside the park: `python -m benchmarks.themes [MAP]`.

Every chunk that a first lap brings into view is painted once, at the race's coarse scale.
"""

import sys
from dataclasses import replace
from time import process_time

import numpy as np
import pygame

from maps.catalogue import load_course
from maps.course import Course
from maps.theme import Theme
from sprites.track.backdrop import COARSE_PX_PER_M
from sprites.track.chunks import CHUNK_PX
from sprites.track.overview import overview
from sprites.track.painter import TrackPainter

CHUNK_M = CHUNK_PX / COARSE_PX_PER_M
SEEN_M = (-60.0, -30.0, 0.0, 30.0, 60.0)
THUMBNAIL_PX = (560, 315)


def costs_ms(course: Course) -> tuple[float, ...]:
    """The painter's set-up, a chunk's mean and 95th percentile, and a thumbnail."""
    seen = np.stack([course.road.beside(metres) for metres in SEEN_M], axis=1).ravel() / CHUNK_M
    corners = dict.fromkeys(((np.floor(seen.real) + 1j * np.floor(seen.imag)) * CHUNK_M).tolist())
    times = [process_time()]
    painter = TrackPainter(course)
    times.append(process_time())
    for corner in corners:
        painter.paint(corner.real, corner.imag, CHUNK_PX, COARSE_PX_PER_M)
        times.append(process_time())
    overview(course, THUMBNAIL_PX)
    set_up, *chunks, thumbnail = 1000 * np.diff([*times, process_time()])
    return set_up, float(np.mean(chunks)), float(np.percentile(chunks, 95)), thumbnail


def main() -> None:
    pygame.font.init()
    course = load_course(sys.argv[1] if sys.argv[1:] else "tangle")
    costs_ms(replace(course, theme=None))  # The first run also pays for fonts and imports.
    print("theme      set-up   chunk     95%  thumbnail (ms)")
    for theme in (None, *Theme):
        row = "".join(f"{ms:8.1f}" for ms in costs_ms(replace(course, theme=theme)))
        print(f"{theme or 'none':9}{row}")


if __name__ == "__main__":
    main()
