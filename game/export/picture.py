"""One moment of a replay as a PNG."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame

from race.replay.playback import Replay
from sprites.broadcast.coverage import Coverage
from sprites.broadcast.screening import Screening
from sprites.canvas import Canvas, without_alpha
from store.files import replacing


@contextmanager
def unseen(replay: Replay) -> Iterator[Screening]:
    """A screening that needs no display."""
    canvas = Canvas.hidden()
    try:
        yield Screening(canvas, replay)
    finally:
        canvas.window.destroy()


def photograph(coverage: Coverage) -> pygame.Surface:
    coverage.canvas.clear()
    coverage.draw_world()
    coverage.draw_graphics()
    return coverage.canvas.snapshot()


def write_picture(coverage: Coverage, path: Path) -> None:
    write_png(photograph(coverage), path)


def write_png(picture: pygame.Surface, path: Path) -> None:
    with replacing(path) as stream:
        pygame.image.save(without_alpha(picture), stream, "picture.png")
