"""Trees, bushes and rocks from above. Each is drawn once for a scale and then stamped."""

import cmath
import math
import random
from itertools import pairwise

import pygame

from maps.scenery.kinds import Species
from maps.scenery.woods import Tree
from sprites.palette import SHADOW_DIRECTION, Paint
from sprites.track import colours
from sprites.track.chunk_canvas import OVERSAMPLE, ChunkCanvas
from sprites.track.colours import toned
from sprites.track.shade import Shade

SHADOW_REACH = 0.6
"""How far a tree's shadow is from its trunk, in radii."""
LEAVES = {
    Species.OAK: colours.OAK,
    Species.BIRCH: colours.BIRCH,
    Species.MAPLE: colours.MAPLE,
    Species.PINE: colours.PINE,
    Species.SNOWY_PINE: colours.PINE,
    Species.PALM: colours.PALM,
    Species.SCRUB: colours.SCRUB,
    Species.ROCK: colours.ROCK,
    Species.BOULDER: colours.GRANITE,
    Species.CHERRY: colours.CHERRY,
    Species.SAGUARO: colours.CACTUS,
    Species.AGAVE: colours.AGAVE,
    Species.PRICKLY_PEAR: toned(colours.CACTUS, 1.15),
    Species.FIR: toned(colours.PINE, 0.9),
    Species.RED_MAPLE: colours.RED_MAPLE,
    Species.BEECH: colours.BEECH,
    Species.ASPEN: colours.ASPEN,
    Species.APPLE: toned(colours.BIRCH, 0.86),
    Species.OLEANDER: colours.OAK,
}
FRUIT = {
    Species.APPLE: colours.RED,
    Species.OLEANDER: (240, 116, 170),
    Species.CHERRY: (255, 240, 244),
}
"""Fruit or blossom."""
SHEDDING = (Species.RED_MAPLE, Species.BEECH, Species.ASPEN)
"""These stand in their own fallen leaves."""
FALLEN_LEAVES = 90
LEAF_M = 0.32
SAGUARO: tuple[tuple[complex, ...], ...] = (
    (0.55j, -0.8j),
    (0.1j, -0.42 + 0.06j, -0.45 - 0.4j),
    (-0.1j, 0.42 - 0.14j, 0.45 - 0.55j),
)
"""Its trunk and arms. It is drawn leaning back, as from straight above it would be a dot."""
SHADOW_SIZES = {
    Species.PALM: 0.62,
    Species.ROCK: 0.7,
    Species.BOULDER: 0.7,
    Species.SAGUARO: 0.0,
    Species.AGAVE: 0.6,
    Species.PRICKLY_PEAR: 0.6,
}
LIGHT = -SHADOW_DIRECTION


def cast(trees: list[Tree], shade: Shade) -> None:
    for species, centre, radius_m in trees:
        if size := SHADOW_SIZES.get(species, 0.92):
            shade.disc(centre + SHADOW_DIRECTION * radius_m * SHADOW_REACH * size, radius_m * size)


def shed_leaves(trees: list[Tree], canvas: ChunkCanvas) -> None:
    for species, centre, radius_m in trees if canvas.finest_m < LEAF_M else ():
        if species in SHEDDING:
            fallen = canvas.textures.stamp(_fallen_leaves, species, radius_m, canvas.scale)
            (x, y), half = canvas.pixel(centre), fallen.width // 2
            canvas.image.blit(fallen, (x - half, y - half))


def _fallen_leaves(species: Species, radius_m: float, px_per_m: float) -> pygame.Surface:
    chance, half = random.Random(round(radius_m * 10)), radius_m * (1 + SHADOW_REACH) * px_per_m
    fallen = pygame.Surface((2 * math.ceil(half),) * 2, 0, 32)
    for _ in range(round(FALLEN_LEAVES * radius_m / 2)):
        at = cmath.rect(half * (0.95 - 0.45 * chance.random() ** 0.6), chance.uniform(0, math.tau))
        tip = cmath.rect(LEAF_M * px_per_m, chance.uniform(0, math.pi))
        corners = [at + half * (1 + 1j) + tip * corner for corner in (1, 0.6j, -1, -0.6j)]
        colour = toned(LEAVES[species], chance.uniform(0.85, 1.15))
        pygame.draw.polygon(fallen, colour, [(each.real, each.imag) for each in corners])
    fallen.set_colorkey((0, 0, 0), pygame.RLEACCEL)
    return fallen


def plant(trees: list[Tree], canvas: ChunkCanvas, chunk: pygame.Surface) -> None:
    for species, centre, radius_m in trees:
        crown = canvas.textures.stamp(_crown, species, radius_m, canvas.px_per_m)
        (x, y), half = canvas.pixel(centre), crown.width // 2
        chunk.blit(crown, (x // OVERSAMPLE - half, y // OVERSAMPLE - half))


def _crown(species: Species, radius_m: float, px_per_m: float) -> pygame.Surface:
    return _Crown(species, radius_m, px_per_m).drawn()


class _Crown:
    """A tree while it is being drawn, with its trunk at 0 and a radius of 1."""

    def __init__(self, species: Species, radius_m: float, px_per_m: float) -> None:
        self._species = species
        self._colour = LEAVES[species]
        self._chance = random.Random(round(radius_m * 10) + species.value)
        self._side = 2 * math.ceil(radius_m * px_per_m) + 2
        fine = 4 if self._side < 40 else 2
        self._radius_px = radius_m * px_per_m * fine
        self._canvas = pygame.Surface((self._side * fine,) * 2, pygame.SRCALPHA, 32)
        self._canvas.fill((*toned(self._colour, 0.75), 0))

    def drawn(self) -> pygame.Surface:
        conifer = self._conifer
        special = {Species.PINE: conifer, Species.SNOWY_PINE: conifer}
        special |= {Species.PALM: self._palm, Species.ROCK: self._rock, Species.BOULDER: self._rock}
        special |= {Species.FIR: self._fir, Species.SAGUARO: self._saguaro}
        special |= {Species.AGAVE: self._agave, Species.PRICKLY_PEAR: self._prickly_pear}
        special.get(self._species, self._broadleaf)()
        if fruit := FRUIT.get(self._species):
            for spoke in self._spokes(15):
                self._disc(fruit, spoke * self._chance.uniform(0.2, 0.85), 0.1)
        return pygame.transform.smoothscale(self._canvas, (self._side, self._side))

    def _broadleaf(self) -> None:
        for tone, size, lit in (
            (0.76, 1, 0),
            (0.94, 0.86, 0.1),
            (1.1, 0.6, 0.22),
            (1.26, 0.3, 0.4),
        ):
            colour = toned(self._colour, tone)
            self._disc(colour, LIGHT * lit, size * 0.7)
            for lobe in self._spokes(9 if size > 0.7 else 6):
                reach = self._chance.uniform(0.28, 0.4)
                self._disc(colour, LIGHT * lit + lobe * size * (1 - reach), size * reach)

    def _conifer(self) -> None:
        snowy = self._species is Species.SNOWY_PINE
        for tier, size in enumerate((1.0, 0.76, 0.52, 0.28)):
            white = snowy and tier % 2
            colour = toned(colours.SNOW, 0.93) if white else toned(self._colour, 0.88 + 0.16 * tier)
            top, boughs = LIGHT * 0.04 * tier, 11 - 2 * tier
            notch = cmath.rect(0.72, math.pi / boughs)
            for bough in self._spokes(boughs):
                corners = [0, bough * notch.conjugate(), bough, bough * notch]
                lit = 1 + 0.14 * (bough / LIGHT).real
                self._polygon(toned(colour, lit), [top + size * corner for corner in corners])

    def _fir(self) -> None:
        """Each tier of boughs carries a cushion of snow."""
        for tier, size in enumerate((1.0, 0.62)):
            boughs = self._spokes(12 - 3 * tier)
            notch = cmath.rect(0.76, math.pi / len(boughs))
            for bough in boughs:
                corners = [size * bough * at for at in (0, notch.conjugate(), 1, notch)]
                self._polygon(
                    toned(self._colour, 1 + 0.2 * tier + 0.2 * (bough / LIGHT).real), corners
                )
            heaps = [
                (
                    bough * size * self._chance.uniform(0.56, 0.66),
                    0.15 + 0.04 * (bough / LIGHT).real,
                )
                for bough in boughs
                if (bough / LIGHT).real > self._chance.uniform(-1.2, -0.3)
            ]
            for centre, radius in [*heaps, (0j, 0.2)]:
                self._disc(colours.SNOW_SHADE, centre, radius)
            for centre, radius in [*heaps, (0j, 0.2)]:
                self._disc((250, 252, 255), centre + LIGHT * 0.04, radius * 0.86)

    def _saguaro(self) -> None:
        foot = SAGUARO[0][0]
        for limb in SAGUARO:
            cast = [
                foot + (at - foot).real * (0.2 + 0.5j) - (at - foot).imag * (0.62 + 0.1j)
                for at in limb
            ]
            self._limb((96, 52, 48, 90), cast, 0.11)
        for tone, radius, lit in ((0.62, 0.16, 0), (1, 0.115, 0.015), (1.35, 0.04, 0.05)):
            for number, limb in enumerate(SAGUARO):
                thick = radius * (0.8 if number else 1.1)
                self._limb(toned(self._colour, tone), [at + LIGHT * lit for at in limb], thick)

    def _agave(self) -> None:
        for size, tone in ((1.0, 0.78), (0.75, 1.0), (0.45, 1.22)):
            for leaf in self._spokes(9):
                blade = [leaf * size * corner for corner in (0, 0.4 + 0.16j, 1, 0.4 - 0.16j)]
                self._polygon(toned(self._colour, tone + 0.1 * (leaf / LIGHT).real), blade)

    def _prickly_pear(self) -> None:
        for reach, count in ((0.62, 6), (0.25, 3)):
            for pad in self._spokes(count):
                centre = pad * reach * self._chance.uniform(0.8, 1)
                self._disc(toned(self._colour, 0.68), centre, 0.3)
                self._disc(toned(self._colour, 1.3 - reach / 2), centre + LIGHT * 0.04, 0.24)
                self._disc((226, 70, 110), centre + pad * 0.26, 0.09)

    def _limb(self, colour: Paint, points: list[complex], radius: float) -> None:
        for start, end in pairwise(points):
            side = (end - start) / abs(end - start) * radius * 1j
            self._polygon(colour, [start + side, end + side, end - side, start - side])
        for point in points:
            self._disc(colour, point, radius)

    def _palm(self) -> None:
        for size, tone in ((1.0, 0.86), (0.72, 1.12)):
            for frond in self._spokes(8):
                for side, lit in ((1j, 1.08), (-1j, 0.92)):
                    blade = [0, 0.4 + 0.15 * side, 0.75 + 0.12 * side, 1]
                    colour = toned(self._colour, tone * lit)
                    self._polygon(colour, [frond * size * corner for corner in blade])
        self._disc(colours.TIMBER, 0, 0.09)

    def _rock(self) -> None:
        foot = [spoke * self._chance.uniform(0.7, 1) for spoke in self._spokes(7)]
        top = [corner * 0.55 + LIGHT * 0.1 for corner in foot]
        for face in range(len(foot)):
            lit = 0.92 + 0.26 * ((foot[face] + foot[face - 1]) / 2 / LIGHT).real
            corners = [foot[face - 1], foot[face], top[face], top[face - 1]]
            self._polygon(toned(self._colour, lit), corners)
        self._polygon(toned(self._colour, 1.16), top)

    def _spokes(self, count: int) -> list[complex]:
        turn = self._chance.random()
        return [cmath.rect(1, math.tau * (spoke + turn) / count) for spoke in range(count)]

    def _disc(self, colour: Paint, centre: complex, radius: float) -> None:
        pygame.draw.circle(self._canvas, colour, self._pixel(centre), radius * self._radius_px)

    def _polygon(self, colour: Paint, corners: list[complex]) -> None:
        pygame.draw.polygon(self._canvas, colour, [self._pixel(corner) for corner in corners])

    def _pixel(self, point: complex) -> tuple[float, float]:
        middle = self._canvas.width / 2
        return middle + point.real * self._radius_px, middle + point.imag * self._radius_px
