"""A few seconds of frames: motion and controls at every step, and the rest at key frames."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta, Struct

from physics.controls import TICK_S, TICKS_PER_S
from race.frame import Frame
from race.replay.channels import CHANNELS, Channel, shape_of
from race.replay.columns import Column, Samples, from_column, to_column, to_sparse_column
from store.vetting import require

CHUNK_TICKS = 5 * TICKS_PER_S
KEY_TICKS = TICKS_PER_S // 10
MOST_PIECES = 2000
STEPPED = {name: channel.source for name, channel in CHANNELS.items() if channel.source}


class Taken(NamedTuple):
    """One step, as the recorder took it down."""

    values: list[Any]
    """One for each of `STEPPED`."""
    key: Frame | None


class Stored(Struct):
    keys: list[int]
    """The steps that have key frames, counted from the chunk's first."""
    stepped: dict[str, Column]
    keyed: dict[str, Column]
    pieces: list[Annotated[int, Meta(ge=0, le=MOST_PIECES)]]
    """How many pieces of debris each key frame has."""


def encode(steps: Sequence[Taken]) -> bytes:
    """The first step has a key frame."""
    keys = [at for at, step in enumerate(steps) if step.key]
    frames = [step.key for step in steps if step.key]
    runs = zip(*(step.values for step in steps), strict=True)
    stepped = {name: _stacked(run) for name, run in zip(STEPPED, runs, strict=True)}
    stepped["heading"] += _slip(stepped["heading"], keys, frames)
    pieces = [min(len(frame.debris_kind), MOST_PIECES) for frame in frames]
    keyed = {name: _gathered(name, frames, max(pieces)) for name in CHANNELS if name not in STEPPED}
    return msgspec.msgpack.encode(Stored(keys, _columns(stepped), _columns(keyed), pieces))


def _stacked(arrays: Sequence[Samples]) -> Samples:
    return np.concatenate(arrays).reshape(len(arrays), *arrays[0].shape)


def _slip(heading: Samples, keys: list[int], frames: list[Frame]) -> Samples:
    """A frame's nose points a little off its body's. That angle is blended between key frames."""
    slip = np.array([frame.heading for frame in frames]) - heading[keys]
    steps = np.arange(len(heading))
    return np.array([np.interp(steps, keys, of_car) for of_car in slip.T]).T


def _gathered(name: str, frames: list[Frame], pieces: int) -> Samples:
    channel, values = CHANNELS[name], [getattr(frame, name) for frame in frames]
    if channel.each == "race":
        return np.array(values)
    if channel.each != "piece":
        return _stacked(values)
    padded = np.full((len(frames), pieces), channel.default, channel.kind)
    for row, some in zip(padded, values, strict=True):
        row[: len(some)] = some[:pieces]
    return padded


def _columns(runs: dict[str, Samples]) -> dict[str, Column]:
    columns = {}
    for name, samples in runs.items():
        channel = CHANNELS[name]
        if samples.dtype.kind == "f":
            samples = np.minimum(np.maximum(samples, channel.least), channel.most)
        if channel.stride > 1:
            columns[name] = to_sparse_column(samples, channel.unit, channel.stride)
        else:
            columns[name] = to_column(samples, channel.unit, 1 + channel.smooth)
    return columns


class Chunk:
    """Unpacked and checked. Channels that it lacks take their defaults; others are passed over."""

    def __init__(self, data: bytes, first: int, last: int, cars: int) -> None:
        stored = msgspec.msgpack.decode(data, type=Stored)
        keys, steps = stored.keys, last - first + 1
        require(steps <= CHUNK_TICKS + 1, "a chunk is too long")
        in_order = keys[:1] == [0] and keys == sorted(set(keys)) and keys[-1] < steps
        require(in_order and len(stored.pieces) == len(keys), "the key frames are out of order")
        self._first, self._keys, self._pieces = first, keys, stored.pieces
        self._stepped: dict[str, Samples] = {}
        self._keyed: dict[str, Samples] = {}
        for name, channel in CHANNELS.items():
            shape = shape_of(channel, cars, max(stored.pieces))
            if column := stored.stepped.get(name):
                self._stepped[name] = _samples(name, column, (steps, *shape), cars)
            elif column := stored.keyed.get(name):
                self._keyed[name] = _samples(name, column, (len(keys), *shape), cars)
            else:
                self._keyed[name] = np.full((len(keys), *shape), channel.default, channel.kind)
        require("position" in self._stepped, "the cars have no positions")
        require((self._keyed.get("place", np.ones(1)) <= cars).all(), "a place is past the last")

    def frame(self, tick: int) -> Frame:
        step = tick - self._first
        key = bisect_right(self._keys, step) - 1
        fields = {name: samples[step] for name, samples in self._stepped.items()}
        for name, samples in self._keyed.items():
            fields[name] = self._between(CHANNELS[name], samples, key, step)
        for name, channel in CHANNELS.items():
            if channel.each == "piece":
                fields[name] = fields[name][: self._pieces[key]]
            fields[name] = fields[name].item() if channel.each == "race" else fields[name].copy()
        return Frame(time_s=tick * TICK_S, **fields)

    def _between(self, channel: Channel, samples: Samples, key: int, step: int) -> Any:
        since = step - self._keys[key]
        if channel.between == "held" or not since or key + 1 == len(self._keys):
            return samples[key]
        change = samples[key + 1] - samples[key]
        if channel.between == "ticking":
            return samples[key] + since * TICK_S * (np.abs(change) > 0)
        share = since / (self._keys[key + 1] - self._keys[key])
        return samples[key] + change * share * (np.abs(change) <= channel.leap)


def _samples(name: str, column: Column, shape: tuple[int, ...], cars: int) -> Samples:
    channel, values = CHANNELS[name], from_column(column)
    if channel.each == "part" and values.ndim == 3:
        added = max(shape[2] - values.shape[2], 0)
        values = np.pad(values, ((0, 0), (0, 0), (0, added)), constant_values=channel.default)
        values = values[:, :, : shape[2]]
    wanted = (*shape, 2) if channel.kind is complex else shape
    require(values.shape == wanted, f"{name} has the wrong size")
    most = cars - 1 if channel.names_car else channel.most
    sound = (values >= channel.least - 1e-9) & (values <= most + 1e-9)
    require((sound | np.isnan(values) if channel.unset else sound).all(), f"{name} is out of range")
    return values.view(complex)[..., 0] if channel.kind is complex else values.astype(channel.kind)
