"""Recorded races and altered files, for the tests and the benchmark."""

import errno
from contextlib import contextmanager
from dataclasses import fields
from unittest import mock

import msgspec
import numpy as np

from race.frames.frame import CHANNELS, Frame
from race.replay.format import REPLAY
from race.replay.recorder import recorded
from race.state import RaceState
from store.blocks import BlockFile, pack_all

RING = [(100, 0), (200, 0), (250, 50), (200, 100), (100, 100), (0, 100), (-50, 50), (0, 0)]
"""A lap of about 700 m."""


def film(race, path, seconds=np.inf):
    """Record a race. Gives its frames by tick, and its events."""
    frames, events = {race.state.tick: race.frame()}, []
    with recorded(race, path):
        while not race.over and race.time_s < seconds:
            events += race.step({})
            frames[race.state.tick] = race.frame()
    return frames, events


def misfits(live, played):
    """The fields of a key frame that differ by more than their channels' rounding."""
    names = [field.name for field in fields(Frame) if field.name != "time_s"]
    return [
        name
        for name in names
        if np.shape(getattr(live, name)) != np.shape(getattr(played, name))
        or not np.allclose(
            getattr(live, name),
            getattr(played, name),
            rtol=0,
            atol=1.8 * CHANNELS[name].unit if CHANNELS[name].kind in (float, complex) else 0,
            equal_nan=True,
        )
    ]


def state_of(race):
    """Bytes that are equal if the states are: a snapshot writes 1 and 1.0 differently."""
    return RaceState.from_bytes(race.snapshot()).to_bytes()


def altered(path, out, tag, change, format_=REPLAY):
    """A copy whose blocks of one tag were changed in place, and have good checksums."""
    file, blocks = BlockFile(path, format_), []
    for block in file.blocks:
        data = file.read(block)
        if block.tag == tag:
            change(plain := msgspec.msgpack.decode(data))
            data = msgspec.msgpack.encode(plain)
        blocks.append((block.tag, data))
    out.write_bytes(format_.opening + pack_all(blocks))
    return out


@contextmanager
def full_disk():
    """Half of each write to a growing file gets through, and no other file can be finished."""
    error = OSError(errno.ENOSPC, "No space left on device")

    def write_half(stream, data):
        stream.write(data[: len(data) // 2])
        raise error

    with (
        mock.patch("store.growing._write_all", write_half),
        mock.patch("os.fsync", side_effect=error),
    ):
        yield
