"""Trees, bushes and rocks from above. Each is drawn once for a scale and then stamped."""

import cmath
import math
import random

import pygame

from maps.scenery.landscape import Species, Tree
from sprites.palette import SHADOW_DIRECTION
from sprites.track import colours
from sprites.track.chunk_canvas import OVERSAMPLE, ChunkCanvas
from sprites.track.colours import Colour, toned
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
}
SHADOW_SIZES = {Species.PALM: 0.62, Species.ROCK: 0.7, Species.BOULDER: 0.7}
LIGHT = -SHADOW_DIRECTION


def cast(trees: list[Tree], shade: Shade) -> None:
    for species, centre, radius_m in trees:
        size = SHADOW_SIZES.get(species, 0.92)
        shade.disc(centre + SHADOW_DIRECTION * radius_m * SHADOW_REACH * size, radius_m * size)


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
        special.get(self._species, self._broadleaf)()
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

    def _disc(self, colour: Colour, centre: complex, radius: float) -> None:
        pygame.draw.circle(self._canvas, colour, self._pixel(centre), radius * self._radius_px)

    def _polygon(self, colour: Colour, corners: list[complex]) -> None:
        pygame.draw.polygon(self._canvas, colour, [self._pixel(corner) for corner in corners])

    def _pixel(self, point: complex) -> tuple[float, float]:
        middle = self._canvas.width / 2
        return middle + point.real * self._radius_px, middle + point.imag * self._radius_px
