"""A few seconds of frames: motion and controls at every step, and the rest at key frames."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct

from physics.controls import TICK_S, TICKS_PER_S
from race.frames.building import STEPPED, ArrayCopier, Reading, Sources, fields_of
from race.frames.channel import Channel
from race.frames.frame import CHANNELS, Frame, Part, hide_parked_safety_car
from race.replay.columns import Column, Samples, from_column, to_column, to_sparse_column
from race.weapons.counters import MOST_COUNTERS
from rules.arrays import Ints
from store.vetting import require

CHUNK_TICKS = 5 * TICKS_PER_S
KEY_TICKS = TICKS_PER_S // 10
MOST_PIECES = 2000
_STEPS = ArrayCopier(STEPPED)
read_step = _STEPS.read
"""Reads from a race's state the arrays that are kept at every step."""


class StoredChunk(Struct):
    keys: list[int]
    """The steps that have key frames, counted from the chunk's first."""
    stepped: dict[str, Column]
    keyed: dict[str, Column]
    pieces: list[Annotated[int, Meta(ge=0, le=MOST_PIECES)]]
    """How many pieces of debris each key frame has."""
    slots: Annotated[int, Meta(ge=0, le=MOST_COUNTERS)] = 0
    """How many slots for counters there are. With none, their channels are left out."""


def encode(steps: Sequence[bytes], readings: Sequence[Reading], race: Sources) -> bytes:
    """The first step has a reading."""
    keys = [reading.tick - readings[0].tick for reading in readings]
    stepped, at = _STEPS.stacked(steps, race.state), np.array(keys)
    fields = fields_of(readings, {name: each.take(at, 0) for name, each in stepped.items()}, race)
    counts = np.array([len(reading.pieces) for reading in readings])
    slots = len(race.state.drops.counters.kind)
    keyed = {
        name: _padded(channel, fields[name], counts) if channel.each == "piece" else fields[name]
        for name, channel in CHANNELS.items()
        if name not in stepped and (slots or channel.each != "slot")
    }
    pieces = np.minimum(counts, MOST_PIECES).tolist()
    stored = StoredChunk(keys, _columns(stepped), _columns(keyed), pieces, slots)
    return msgspec.msgpack.encode(stored)


def _padded(channel: Channel, pieces: Samples, counts: Ints) -> Samples:
    there = np.arange(counts.max()) < counts[:, None]
    padded = np.full(there.shape, channel.default, channel.kind)
    padded[there] = pieces
    return np.ascontiguousarray(padded[:, :MOST_PIECES])


def _columns(runs: dict[str, Samples]) -> dict[str, Column]:
    return {name: _column(samples, CHANNELS[name]) for name, samples in runs.items()}


def _column(samples: Samples, channel: Channel) -> Column:
    if samples.dtype.kind == "f":
        samples.clip(channel.least, channel.most, out=samples)
    if channel.stride > 1:
        return to_sparse_column(samples, channel.unit, channel.stride)
    return to_column(samples, channel.unit, 1 + channel.smooth, channel.period)


class Chunk:
    """A chunk, unpacked and checked. Missing channels take defaults; unknown ones are skipped."""

    def __init__(
        self, data: bytes, first: int, last: int, cars: int, defaults: dict[str, Any] | None = None
    ) -> None:
        """`defaults` are for the channels whose default depends on the race."""
        stored = msgspec.msgpack.decode(data, type=StoredChunk)
        keys, steps = stored.keys, last - first + 1
        require(steps <= CHUNK_TICKS + 1, "a chunk is too long")
        in_order = keys[:1] == [0] and keys == sorted(set(keys)) and keys[-1] < steps
        require(in_order and len(stored.pieces) == len(keys), "the key frames are out of order")
        self._first, self._keys, self._pieces = first, keys, stored.pieces
        self._stepped: dict[str, Samples] = {}
        self._keyed: dict[str, Samples] = {}
        for name, channel in CHANNELS.items():
            shape = _shape(channel, cars, max(stored.pieces), stored.slots)
            if column := stored.stepped.get(name):
                self._stepped[name] = _samples(name, column, (steps, *shape), cars)
            elif column := stored.keyed.get(name):
                self._keyed[name] = _samples(name, column, (len(keys), *shape), cars)
            else:
                default = (defaults or {}).get(name, channel.default)
                self._keyed[name] = np.full((len(keys), *shape), default, channel.kind)
        require("position" in self._stepped, "the cars have no positions")
        require("finished" in self._keyed, "the finishers are not in the key frames")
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
        return Frame(time_s=tick * TICK_S, **hide_parked_safety_car(fields))

    def _between(self, channel: Channel, samples: Samples, key: int, step: int) -> Any:
        since = step - self._keys[key]
        if channel.between == "ticking" and self._first + step > 0:
            return samples[key] + since * TICK_S * ~self._keyed["finished"][key]
        if channel.between != "blended" or not since or key + 1 == len(self._keys):
            return samples[key]
        if channel.each == "piece" and self._pieces[key + 1] < self._pieces[key]:
            return samples[key]  # One was swept up, so the rest have new places in the row.
        change = samples[key + 1] - samples[key]
        share = since / (self._keys[key + 1] - self._keys[key])
        return samples[key] + change * share * (np.abs(change) <= channel.leap)


def _shape(channel: Channel, cars: int, pieces: int, slots: int) -> tuple[int, ...]:
    shapes = {"race": (), "car": (cars,), "part": (cars, len(Part)), "piece": (pieces,)}
    return (shapes | {"safety": (1,), "slot": (slots,)})[channel.each]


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
