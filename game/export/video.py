"""A replay as an MP4, through the ffmpeg that the optional extra `video` brings."""

import subprocess
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

import pygame

from game.export.picture import photograph
from sprites.broadcast.replay_view import ReplayView
from store.errors import FileError
from store.files import replacing

FRAMES_PER_S = 30
NO_EXTRA = "video needs the optional extra; in the game's environment, pip install imageio-ffmpeg"
H264 = "-c:v libx264 -preset veryfast -crf 21 -pix_fmt yuv420p -movflags +faststart -f mp4"


class _Stopped(Exception):
    """ffmpeg takes no more frames. Its log says why."""


def find_ffmpeg(path: Path) -> str:
    """`path` is the video that cannot be made without it."""
    try:
        import imageio_ffmpeg

        return str(imageio_ffmpeg.get_ffmpeg_exe())
    except (ImportError, RuntimeError) as error:
        raise FileError(path, NO_EXTRA) from error


def film(view: ReplayView, path: Path) -> Generator[float, None, None]:
    """Play to the end, giving the share done after each frame. Closed early, it writes nothing."""
    head, clips = view.head, view.clips
    spans = [(clip.start_s, clip.end_s) for clip in clips] or [(head.time_s, head.end_s)]
    whole_s = max(sum(end_s - start_s for start_s, end_s in spans), 1 / FRAMES_PER_S)
    with _encoder(path, view.broadcast.canvas.size) as encode:
        view.advance(0)
        while True:
            encode(pygame.image.tobytes(photograph(view.broadcast), "RGBX"))
            yield sum(min(max(head.time_s, start), end) - start for start, end in spans) / whole_s
            view.advance(1 / FRAMES_PER_S)
            if not head.playing:
                break


@contextmanager
def _encoder(path: Path, size: tuple[int, int]) -> Iterator[Callable[[bytes], object]]:
    source = f"-f rawvideo -pix_fmt rgb0 -s {size[0]}x{size[1]} -r {FRAMES_PER_S} -i -"
    command = [find_ffmpeg(path), *f"-y -loglevel error {source} {H264}".split()]
    with replacing(path) as draft, TemporaryFile() as log:
        ffmpeg = subprocess.Popen(
            [*command, f"file:{draft.name}"], stdin=subprocess.PIPE, stderr=log
        )
        pipe = ffmpeg.stdin
        assert pipe

        def encode(frame: bytes) -> None:
            try:
                pipe.write(frame)
            except OSError as error:  # A broken pipe, which Windows reports as EINVAL.
                raise _Stopped from error

        try:
            whole = False
            with suppress(_Stopped):
                yield encode
                whole = True
            with suppress(OSError):
                pipe.close()
            if ffmpeg.wait() or not whole:
                log.seek(0)
                said = log.readline().decode(errors="replace").strip()
                raise FileError(path, f"cannot write: ffmpeg stopped. {said}".strip())
        finally:
            ffmpeg.kill()
            ffmpeg.wait()
            with suppress(OSError):
                pipe.close()
