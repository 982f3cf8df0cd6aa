"""Marks on the ground and particles over it. In a full pool, the next to go gives way."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rules.arrays import Flags, Floats, Ints, Points
from rules.weather import TimeOfDay
from sprites.camera import Lens
from sprites.canvas import Canvas, Texture
from sprites.effects.puffs import BITS, SHAPES, puff
from sprites.effects.styles import Spray, TyreMark
from sprites.palette import SHADOW_DIRECTION, Colour
from sprites.vector import glow

MARKS, PARTICLES = 2048, 2048
MARKS_IN_VIEW, RIDGES_IN_VIEW, SPARKS_IN_VIEW = 136, 32, 48
PUFFS_COVER = 0.16
"""The share of a view that puffs may cover, counting overlaps. Past these the older fade early."""
LEAST_PUFF_PX2 = 500
"""What the smallest puff counts for."""
LONGEST_MARK_M, LONGEST_MARK_S, LIKE_STRENGTH = 4.0, 0.3, 0.12
"""A mark is lengthened within these, which saves drawing many short ones."""
FAVOUR = 0.25
"""In a crowd, what the followed car has made counts as only this share of its age."""
NOBODY = -1
FADING = 0.35
"""The share of its life over which a mark fades."""
FORESIGHT_S = 0.3
"""Nothing is made longer than this before it is born."""
FLASH_S = 0.2
"""A glow that is gone sooner than this is a flash."""
PARTICLE_DRAG_S = 0.45
STREAK_S = 0.06
PUFF_SIZES_PER_DOUBLING = 6
LARGEST_PUFF_STEP = 8 * PUFF_SIZES_PER_DOUBLING - 1
OPACITIES = 14
KEPT_PUFF_PX2 = 4_000_000
SOFT = 1.2
SHARD_TURNS_RAD = 11
_RIDGE_SHARES = 1 - np.linspace(0, 1, RIDGES_IN_VIEW) ** 2
_DIAMETERS_PX = (2 ** (np.arange(LARGEST_PUFF_STEP + 1) / PUFF_SIZES_PER_DOUBLING)).round()


class _Pool(ABC):
    REACH_M: float
    """One that begins this far outside a view may still show in it."""

    def __init__(self, size: int) -> None:
        self._born_s, self._gone_s = np.full(size, -np.inf), np.full(size, -np.inf)
        self._origin = np.zeros(size, np.complex128)
        self._raised = np.zeros(size, np.bool_)
        self._kind = np.zeros(size, np.intp)
        self._strength, self._car = np.zeros(size), np.full(size, NOBODY)
        self._empty_from_s = {False: -math.inf, True: -math.inf}
        """When the last one goes: on the ground, and on the bridge."""

    def forget_after(self, time_s: float) -> None:
        """Call this when the race goes back. What came before that time stays."""
        self._gone_s[self._born_s > time_s] = -np.inf

    def clear(self) -> None:
        self.forget_after(-math.inf)

    def alive(self, time_s: float) -> Flags:
        return (self._born_s <= time_s) & (time_s < self._gone_s)

    def draw(
        self,
        canvas: Canvas,
        lens: Lens,
        time_s: float,
        *,
        raised: bool,
        followed: int | None = None,
    ) -> None:
        if time_s < self._empty_from_s[raised] and len(slots := self._near(lens, time_s, raised)):
            self._draw(canvas, lens, time_s, slots, followed)

    @abstractmethod
    def _draw(
        self, canvas: Canvas, lens: Lens, time_s: float, slots: Ints, followed: int | None
    ) -> None:
        """Draws those that are alive and near the view."""

    def _take(self, born_s: Floats, life_s: Floats, origin: Points, raised: Flags) -> Ints:
        slots, gone_s = self._room(born_s), born_s + life_s
        self._born_s[slots], self._gone_s[slots] = born_s, gone_s
        self._origin[slots], self._raised[slots] = origin, raised
        latest_s = float(gone_s.max(initial=-np.inf))
        for deck in {False, bool(raised.any())}:
            self._empty_from_s[deck] = max(self._empty_from_s[deck], latest_s)
        return slots

    def _room(self, born_s: Floats) -> Ints:
        """Slots for new ones: any whose last has gone, and only then the next to go."""
        count, gone = len(born_s), self._gone_s <= born_s.min(initial=np.inf) - FORESIGHT_S
        free = gone.nonzero()[0]
        if len(free) < count:
            free = np.resize(self._gone_s.argsort(), count)
        return np.asarray(free[:count])

    def _by_claim(self, slots: Ints, ages: Floats, followed: int | None) -> Ints:
        """The order in which they get room to be drawn."""
        return np.where(self._car[slots] == followed, FAVOUR * ages, ages).argsort()

    def _near(self, lens: Lens, time_s: float, raised: bool) -> Ints:
        """The living that began in the view or close to it."""
        slots = self.alive(time_s).nonzero()[0]
        offsets, reach = self._origin[slots] - lens.centre, lens.reach_m + self.REACH_M * (1 + 1j)
        near = (abs(offsets.real) < reach.real) & (abs(offsets.imag) < reach.imag)
        return slots.compress(near & (self._raised[slots] == raised))


class GroundMarks(_Pool):
    """A mark's kind is its place in `tracks`."""

    REACH_M = 2

    def __init__(self, tracks: Sequence[TyreMark], size: int = MARKS) -> None:
        super().__init__(size)
        self._step, self._drift = np.zeros((2, size), np.complex128)
        self._laying_s, self._width_m = np.ones((2, size))
        self._paints = np.array([(*track.colour, 255 * track.opacity) for track in tracks])
        self._ridges = np.array([(*(track.ridge or (0, 0, 0)), 0) for track in tracks])
        self._ridged = np.array([track.ridge is not None for track in tracks])
        self._widths_m, self._lives_s, self._spreads_mps = np.array(
            [(track.width_m, track.life_s, track.spread_mps) for track in tracks]
        ).T

    def add(
        self,
        kind: Ints,
        from_s: Floats,
        to_s: float,
        start: Points,
        end: Points,
        raised: Flags,
        *,
        strength: Floats | float = 1.0,
        breadth: Floats | float = 1.0,
        outward: Points | complex = 0j,
        car: Ints | int = NOBODY,
    ) -> Ints:
        """Each grows from start to end between those times. A faint one is soon gone."""
        slots = self._take(from_s, self._lives_s[kind] * strength, start, raised)
        self._kind[slots], self._strength[slots], self._car[slots] = kind, strength, car
        self._step[slots], self._laying_s[slots] = end - start, to_s - from_s
        self._width_m[slots] = self._widths_m[kind] * breadth
        self._drift[slots] = self._spreads_mps[kind] * outward
        return slots

    def lengthen(
        self, slots: Ints, kind: Ints, strength: Floats, to_s: float, start: Points, end: Points
    ) -> Flags:
        """Carry on those that end at `start`, and are short and like enough. Which they were."""
        origin, laying_s = self._origin[slots], to_s - self._born_s[slots]
        done = (abs(origin + self._step[slots] - start) < 1e-6) & (self._kind[slots] == kind)
        done &= (abs(end - origin) < LONGEST_MARK_M) & (laying_s < LONGEST_MARK_S)
        done &= (abs(self._strength[slots] - strength) < LIKE_STRENGTH) & (laying_s > 0)
        longer = slots[done]
        self._step[longer], self._laying_s[longer] = (end - origin)[done], laying_s[done]
        return np.asarray(done)

    def _draw(
        self, canvas: Canvas, lens: Lens, time_s: float, slots: Ints, followed: int | None
    ) -> None:
        born_s = self._born_s[slots]
        ages = (time_s - born_s) / (self._gone_s[slots] - born_s)
        first = self._by_claim(slots, ages, followed)[:MARKS_IN_VIEW]
        slots, lived_s = slots[first], time_s - born_s[first]
        left = 1 - np.maximum(ages[first], np.arange(len(slots)) / MARKS_IN_VIEW)
        kind, drift = self._kind[slots], self._drift[slots]
        paints = self._paints[kind]
        paints[:, 3] *= np.minimum(left / FADING, 1) * self._strength[slots]
        laid_s = np.minimum(lived_s, laying_s := self._laying_s[slots])
        starts = lens.to_screen(self._origin[slots] + drift * lived_s)
        ends = starts + (self._step[slots] / laying_s - drift) * laid_s * lens.gain
        widths = self._width_m[slots] * lens.px_per_m
        if len(ruts := self._ridged[kind].nonzero()[0][:RIDGES_IN_VIEW]):
            ridges = self._ridges[kind[ruts]]
            ridges[:, 3] = paints[ruts, 3] * _RIDGE_SHARES[: len(ruts)]
            aside = _lit_edges(lens, ends[ruts] - starts[ruts], widths[ruts])
            starts, ends = (np.concatenate((each, each[ruts] + aside)) for each in (starts, ends))
            widths = np.concatenate((widths, np.full(len(ruts), canvas.scale)))
            paints = np.concatenate((paints, ridges))
        canvas.strokes(starts, ends, widths, paints.astype(np.int64))


def _lit_edges(lens: Lens, steps: Points, widths: Floats) -> Points:
    """The step from the middle of each rut to the side of it that faces the light, in pixels."""
    side = steps * 1j / (abs(steps) + 1e-9)
    facing = (side / (SHADOW_DIRECTION * lens.gain)).real
    return np.asarray(side * np.copysign(widths / 2 + 0.5, facing))


class Particles(_Pool):
    """A particle's kind is its place in `sprays`."""

    REACH_M = 30

    def __init__(
        self,
        sprays: Sequence[Spray],
        seed: int,
        size: int = PARTICLES,
        time: TimeOfDay = TimeOfDay.DAY,
    ) -> None:
        super().__init__(size)
        self._sprays = tuple(spray.at(time) for spray in sprays)
        self._kinds = {spray: kind for kind, spray in enumerate(sprays)}
        self._chance = np.random.default_rng(abs(seed))
        self._velocity = np.zeros(size, np.complex128)
        self._bulk = np.ones(size)
        self._lives_s, self._carries, self._scatters_mps, self._opacities, *sizes_m = np.array(
            [(s.life_s, s.carry, s.scatter_mps, s.opacity, *s.size_m) for s in sprays]
        ).T
        self._born_m, self._growths_m = sizes_m[0], sizes_m[1] - sizes_m[0]
        self._solid = np.array([spray.form in BITS for spray in sprays])
        self._puffy = self._solid | [spray.form == "cloud" for spray in sprays]
        self._puffs: dict[int, Texture] = {}
        self._kept_px2 = 0

    def add(
        self,
        kind: Ints,
        born_s: Floats,
        origin: Points,
        velocity: Points,
        raised: Flags,
        *,
        fling: Points | complex = 0j,
        strength: Floats | float = 1.0,
        car: Ints | int = NOBODY,
    ) -> None:
        """`velocity` is the car's, and `fling` is added. A weak one is small, faint and brief."""
        speed, angle, luck = self._chance.random((3, len(kind)))
        scatter = self._scatters_mps[kind] * (0.3 + 0.7 * speed) * np.exp(1j * math.tau * angle)
        bulk = (0.5 + 0.5 * strength) * (0.8 + 0.35 * luck)
        slots = self._take(born_s, self._lives_s[kind] * bulk, origin, raised)
        self._kind[slots], self._bulk[slots], self._car[slots] = kind, bulk, car
        self._strength[slots] = np.where(self._solid[kind], 1.0, strength)
        self._velocity[slots] = velocity * self._carries[kind] + scatter + fling

    def kinds(self, sprays: Sequence[Spray]) -> Ints:
        return np.array([self._kinds[spray] for spray in sprays], np.intp)

    def burst(
        self,
        sprays: Sequence[Spray],
        time_s: float,
        origin: complex,
        velocity: complex,
        *,
        raised: bool,
        drift: complex = 0j,
    ) -> None:
        count, kind = len(sprays), self.kinds(sprays)
        origins, velocities = np.full(count, origin), np.full(count, velocity)
        born_s, decks = np.full(count, time_s), np.full(count, raised)
        self.add(kind, born_s, origins, velocities, decks, fling=drift)

    def _draw(
        self, canvas: Canvas, lens: Lens, time_s: float, slots: Ints, followed: int | None
    ) -> None:
        born_s = self._born_s[slots]
        lived_s = time_s - born_s
        ages = lived_s / (self._gone_s[slots] - born_s)
        slowed, velocity = np.exp(lived_s / -PARTICLE_DRAG_S), self._velocity[slots]
        pixels = lens.to_screen(self._origin[slots] + velocity * (PARTICLE_DRAG_S * (1 - slowed)))
        if not len(seen := lens.shows(pixels, 3 * lens.px_per_m).nonzero()[0]):
            return
        seen = seen[self._by_claim(slots[seen], ages[seen], followed)]
        puffy = self._puffy[self._kind[slots[seen]]]
        if len(some := seen[puffy]):
            self._draw_puffs(canvas, lens, slots[some], ages[some], pixels[some])
        if len(some := seen[~puffy][:SPARKS_IN_VIEW]):
            tails = pixels[some] - velocity[some] * slowed[some] * STREAK_S * lens.gain
            hurried = (np.arange(len(some)) / SPARKS_IN_VIEW) ** 5
            shown = self._kind[slots[some]], np.maximum(ages[some], hurried), pixels[some], tails
            for kind, age, pixel, tail in _rows(born_s[some].argsort(kind="stable"), *shown):
                _spark(canvas, self._sprays[kind], age, pixel, tail, lens.px_per_m)

    def _draw_puffs(
        self, canvas: Canvas, lens: Lens, slots: Ints, ages: Floats, pixels: Points
    ) -> None:
        """The last puffs given fade first. Bits go over clouds, and the young over the old."""
        kind = self._kind[slots]
        sizes_m = (self._born_m[kind] + self._growths_m[kind] * ages**0.6) * self._bulk[slots]
        sizes_px = np.maximum(sizes_m * lens.px_per_m, 3)
        room_px2 = PUFFS_COVER * lens.size[0] * lens.size[1]
        crowding = np.maximum(sizes_px * sizes_px, LEAST_PUFF_PX2).cumsum() / room_px2
        solid = self._solid[kind]
        left = np.where(solid, 1 - ages**3, (1 - ages) ** 1.5) * np.maximum(1 - crowding**4, 0)
        opacities = self._opacities[kind] * self._strength[slots] * left
        levels = (np.sqrt(opacities) * OPACITIES + 0.5).astype(np.intp)
        steps = (np.log2(sizes_px) * PUFF_SIZES_PER_DOUBLING + 0.5).astype(np.intp)
        steps = np.minimum(steps, LARGEST_PUFF_STEP)
        keys = np.ravel_multi_index((kind, slots % SHAPES, steps, levels), self._key_shape)
        corners = pixels - _DIAMETERS_PX[steps] * (0.5 + 0.5j)
        shown = (levels > 2).nonzero()[0]
        order = shown[np.lexsort((-self._born_s[slots[shown]], ~solid[shown]))[::-1]]
        puffs = self._puffs
        for key, x, y in _rows(order, keys, corners.real, corners.imag):
            (puffs.get(key) or self._paint(canvas, key)).draw(None, (x, y))

    @property
    def _key_shape(self) -> tuple[int, ...]:
        return len(self._sprays), SHAPES, LARGEST_PUFF_STEP + 1, OPACITIES + 1

    def _paint(self, canvas: Canvas, key: int) -> Texture:
        kind, shape, step, level = map(int, np.unravel_index(key, self._key_shape))
        spray, size_px = self._sprays[kind], int(_DIAMETERS_PX[step])
        picture = puff(spray, shape, size_px, (level / OPACITIES) ** 2)
        self._puffs[key] = texture = canvas.texture(picture)
        self._kept_px2 += size_px**2
        while self._kept_px2 > KEPT_PUFF_PX2 * max(canvas.scale, 1) ** 2:
            self._kept_px2 -= self._puffs.pop(next(iter(self._puffs))).width ** 2
        return texture


def _rows(order: Ints, *columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    return zip(*(column[order].tolist() for column in columns), strict=True)


def _spark(
    canvas: Canvas, spray: Spray, age: float, pixel: complex, tail: complex, px_per_m: float
) -> None:
    born_m, dying_m = spray.size_m
    size_px = (born_m + (dying_m - born_m) * math.sqrt(age)) * px_per_m
    if spray.form == "streak":
        canvas.stroke(pixel, tail, size_px, (*spray.colour, round(255 * (1 - age * age))))
    elif spray.form == "shard":
        half = cmath.rect(size_px / 2, cmath.phase(pixel - tail) + SHARD_TURNS_RAD * age)
        canvas.stroke(
            pixel - half, pixel + half, size_px / 2, (*spray.colour, round(255 * (1 - age**3)))
        )
    elif canvas.flashes or spray.life_s >= FLASH_S:
        draw_glow(canvas, pixel, size_px, spray.colour, spray.opacity * (1 - age))


def draw_glow(
    canvas: Canvas,
    pixel: complex,
    size_px: float,
    tint: Colour,
    opacity: float,
    *,
    hardness: float = SOFT,
) -> None:
    """It is made in steps of size and never stretched, which is quick in software."""
    diameter = nearest_size(max(size_px, 2), PUFF_SIZES_PER_DOUBLING)
    texture = canvas.painted(glow, diameter, hardness)
    area = (pixel.real - diameter / 2, pixel.imag - diameter / 2, diameter, diameter)
    canvas.draw(texture, area, tint=tint, opacity=opacity)


def nearest_size(size_px: float, per_doubling: int) -> int:
    """The nearest of the few sizes in which a picture is made."""
    return round(math.pow(2, round(math.log2(size_px) * per_doubling) / per_doubling))
