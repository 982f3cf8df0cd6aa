"""One moment of a replay as a PNG."""

from io import BytesIO
from pathlib import Path

import pygame

from race.replay.playback import Replay
from sprites.broadcast.coverage import Broadcast
from sprites.broadcast.replay_view import ReplayView
from sprites.canvas import Canvas, without_alpha
from store.files import write_bytes


def hidden_view(replay: Replay) -> ReplayView:
    return ReplayView(Canvas.hidden(), replay)


def photograph(broadcast: Broadcast) -> pygame.Surface:
    broadcast.canvas.clear()
    broadcast.draw_world()
    broadcast.draw_graphics()
    return broadcast.canvas.snapshot()


def write_picture(broadcast: Broadcast, path: Path) -> None:
    write_png(photograph(broadcast), path)


def write_png(picture: pygame.Surface, path: Path, *, keep_alpha: bool = False) -> None:
    encoded = BytesIO()  # SDL prints a traceback for each write that a file refuses.
    pygame.image.save(picture if keep_alpha else without_alpha(picture), encoded, "picture.png")
    write_bytes(path, encoded.getvalue())
