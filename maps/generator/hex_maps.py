"""The ideas for hex maps. Each paints its own ground, and says whether the lap suited it."""

import cmath
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from maps.generator import corners as c
from maps.generator.canyon import Canyon
from maps.generator.chance import Chance, Span
from maps.generator.idea import Idea
from maps.generator.lap import Arc, Recipe, laps, lying_flat
from maps.importing.tmx import Values
from maps.theme import Theme
from rules.arrays import Points
from rules.terrain import Surface

LEAST_ROCK_M = 28.0
GRAIN = range(30, 360, 60)
"""A start straight at one of these angles runs along the hexes, and so has straight sides."""
PASS_M: Span = (90, 170)
PASS_SAVES: Span = (1.7, 2.8)
"""The way round is so many times as long as a pass through the rock."""
FIRM_M = 5.0
"""A mire keeps this far from the middle of the way, so that the dice do not decide every lap."""


@dataclass(frozen=True, kw_only=True)
class HexIdea(Idea):
    paint: Callable[[Canyon], bool]

    def drafts(self, properties: Values, chance: Chance) -> Iterator[bytes]:
        width_m = chance.between(*self.width_m)
        for drawn in laps(self.recipe, width_m + LEAST_ROCK_M, chance):
            lap = lying_flat(drawn, GRAIN, chance)
            if lap and self.paint(canyon := Canyon(lap, width_m, chance)):
                yield canyon.tmx(properties)


def _rally_stage(canyon: Canyon) -> bool:
    chance = canyon.chance
    loose, other = chance.shuffled([Surface.GRAVEL, Surface.GRASS])
    ends = [0, *(at / 4 + chance.between(-0.07, 0.07) for at in (1, 2, 3)), 1]
    for span, surface in zip(pairwise(ends), (loose, Surface.PAVEMENT, other, loose), strict=True):
        canyon.paint(canyon.stretch(*span), surface)
    ford, bog = chance.shuffled([ends[2], ends[3]])
    canyon.paint(canyon.stretch(ford - 0.012, ford + 0.012, wider_m=14), Surface.WATER)
    mire = canyon.near(canyon.point(bog, chance.pick((-13, 13))), 17)
    canyon.paint(mire & canyon.floor & (canyon.aside_m > FIRM_M), Surface.MUD)
    return True


def _ice_lake(canyon: Canyon) -> bool:
    if (lake := _lake_in(canyon, 30)) is None:
        return False
    canyon.paint(canyon.stretch(), Surface.SNOW)
    swept = canyon.chance.between(0, 0.6)
    canyon.paint(canyon.stretch(swept, swept + 0.4), Surface.GRAVEL)
    canyon.paint(canyon.near(lake.centre, lake.radius_m + 30), Surface.SNOW)
    canyon.paint(canyon.near(lake.centre, lake.radius_m + 12), Surface.ICE)
    canyon.paint(canyon.near(lake.centre, 20), Surface.WALL)
    return True


def _lagoon(canyon: Canyon) -> bool:
    if (lake := _lake_in(canyon, 22)) is None:
        return False
    chance = canyon.chance
    canyon.paint(canyon.stretch(), chance.pick((Surface.GRAVEL, Surface.PAVEMENT)))
    canyon.paint(canyon.near(lake.centre, lake.radius_m + 22), Surface.GRAVEL)
    canyon.paint(canyon.near(lake.centre, lake.radius_m - 6), Surface.WATER)
    for _ in range(chance.pick((0, 1, 2, 3))):
        island = lake.centre + cmath.rect(chance.between(0, 45), chance.between(0, math.tau))
        ground = chance.pick((Surface.GRAVEL, Surface.GRASS, Surface.WALL))
        canyon.paint(canyon.near(island, chance.between(14, 22)), ground)
    for share in (0.1, 0.5, 0.9):
        pool = canyon.point(share, canyon.chance.pick((-1, 1)) * (canyon.half_m + 2))
        if abs(pool - lake.centre) > lake.radius_m + 60:
            canyon.paint(canyon.near(pool, 20) & canyon.floor, Surface.WATER)
    return True


def _split_canyon(canyon: Canyon) -> bool:
    canyon.paint(canyon.stretch(), Surface.PAVEMENT)
    drifted = canyon.chance.between(0.05, 0.7)
    canyon.paint(canyon.stretch(drifted, drifted + 0.25, wider_m=8), Surface.GRAVEL)
    return _cut_pass(canyon, canyon.chance.pick((Surface.MUD, Surface.WATER)))


def _marsh(canyon: Canyon) -> bool:
    """The firm ground swings from side to side, past bogs that only tracks can take straight."""
    canyon.paint(canyon.stretch(), Surface.GRASS)
    side = canyon.chance.pick((-1, 1))
    for at, share in enumerate(np.linspace(0.1, 0.9, 6).tolist()):
        middle = canyon.point(share, side * (-1) ** at * (canyon.half_m - 3))
        canyon.paint(canyon.near(middle, 27) & canyon.floor, Surface.MUD)
        canyon.paint(canyon.near(middle, 13) & canyon.floor, Surface.WATER)
    return True


def _quarry(canyon: Canyon) -> bool:
    canyon.paint(canyon.stretch(), Surface.GRAVEL)
    top = canyon.chance.between(0.4, 0.6)
    summit = canyon.chance.pick((Surface.GRASS, Surface.PAVEMENT, Surface.GRAVEL))
    canyon.levels[:] = (np.abs(canyon.share - top)[..., None] < [0.35, 0.15]).sum(axis=-1)
    canyon.paint(canyon.stretch(top - 0.1, top + 0.1), summit)
    for share in (top - 0.27, top + 0.27):
        spill = canyon.near(canyon.point(share, canyon.chance.pick((-12, 12))), 10)
        canyon.paint(spill & canyon.floor, canyon.chance.pick((Surface.DEBRIS, Surface.OIL)))
    return True


def _pillars(canyon: Canyon) -> bool:
    canyon.paint(canyon.stretch(), Surface.PAVEMENT)
    first = canyon.chance.between(0.15, 0.35)
    field = canyon.stretch(first, first + 0.5, wider_m=28)
    canyon.paint(field, Surface.GRAVEL)
    for at, share in enumerate(np.linspace(first + 0.08, first + 0.42, 7).tolist()):
        canyon.paint(canyon.near(canyon.point(share, (-1) ** at * 14), 13), Surface.WALL)
    swollen = [canyon.point(share) for share in np.linspace(first + 0.1, first + 0.4, 9)]
    elsewhere = canyon.floor & (np.abs(canyon.share - first - 0.25) > 0.3)
    return not (canyon.near(np.array(swollen), canyon.half_m + 28 + 20) & elsewhere).any()


def _lake_in(canyon: Canyon, shore_m: float) -> Arc | None:
    """The greatest bend, if a lake that fills it and has such a shore meets no other stretch."""
    line = canyon.lap.line
    bend = max(canyon.lap.arcs, key=lambda arc: arc.radius_m * arc.degrees**2)
    near = np.abs(line.points - bend.centre) < bend.radius_m + shore_m + 2 * canyon.half_m
    clear_of_start = abs(bend.centre) > bend.radius_m + 200
    return bend if clear_of_start and (near != np.roll(near, 1)).sum() == 2 else None


def _cut_pass(canyon: Canyon, surface: Surface) -> bool:
    """A short way over slow ground, behind the largest island that the lap offers."""
    line = canyon.lap.line
    passes: list[tuple[int, int, Points]] = []
    for first, last in combinations(np.linspace(0.1, 0.9, 21).tolist(), 2):
        start, end = canyon.point(first), canyon.point(last)
        round_m = (line.station_of(end) - line.station_of(start)) % line.length_m
        saves = PASS_SAVES[0] < round_m / abs(end - start) < PASS_SAVES[1]
        if saves and PASS_M[0] < abs(end - start) < PASS_M[1] and round_m < line.length_m / 3:
            way = np.linspace(start, end, 25, dtype=complex)
            if np.abs(line.points - way[12]).min() > canyon.half_m + LEAST_ROCK_M:
                passes.append((round(round_m), len(passes), way))
    if passes:
        canyon.paint(canyon.near(max(passes)[2], 13) & ~canyon.floor, surface)
    return bool(passes)


def _recipe(always: tuple[c.CornerKind, ...], others: tuple[int, ...], lap_m: Span) -> Recipe:
    kinds = (c.slow, c.slow, c.medium, c.wiggle, c.hairpin, c.double_apex)
    first = (c.slow, c.hairpin, c.double_apex)
    return Recipe(first, always, kinds, others, (290, 340), (25, 120), lap_m)


HEX_MAPS = (
    HexIdea(
        about="Gravel, tarmac and grass by turns, with a ford to splash through.",
        endings=("Stage", "Rally", "Trail"),
        themes=(Theme.PARK, Theme.AUTUMN),
        width_m=(27, 31),
        recipe=_recipe((c.wiggle, c.hairpin), (3, 4), (1350, 1650)),
        paint=_rally_stage,
    ),
    HexIdea(
        about="Through the snow and out on to a frozen lake. Turn early, and wait.",
        endings=("Ice", "Tarn", "Freeze"),
        themes=(Theme.SNOW,),
        width_m=(30, 36),
        night_share=0.25,
        recipe=_recipe((c.bowl,), (3, 4), (1300, 1550)),
        paint=_ice_lake,
    ),
    HexIdea(
        about="The canyon splits: the long way on the road, or the short way through the wet.",
        endings=("Canyon", "Fork", "Gulch"),
        themes=(Theme.DESERT,),
        width_m=(32, 38),
        recipe=_recipe((c.bowl, c.medium), (3, 4), (1700, 2000)),
        paint=_split_canyon,
    ),
    HexIdea(
        about="Round the lagoon by the beach, or straight over it if you float.",
        endings=("Lagoon", "Sands", "Shallows"),
        themes=(Theme.COAST, Theme.COAST, Theme.PARK),
        width_m=(34, 40),
        recipe=_recipe((c.carousel, c.hairpin), (3, 4), (1700, 2100)),
        paint=_lagoon,
    ),
    HexIdea(
        about="Loose hairpins up the terraces, and a fast run down.",
        endings=("Quarry", "Climb", "Diggings"),
        themes=(Theme.DESERT, Theme.CITY, Theme.AUTUMN, Theme.SNOW),
        width_m=(26, 30),
        recipe=_recipe((c.switchbacks, c.medium), (2, 3), (1350, 1650)),
        paint=_quarry,
    ),
    HexIdea(
        about="Wide and wet. Weave between the bogs, or bring tracks and go straight on.",
        endings=("Marsh", "Fen", "Mire"),
        themes=(Theme.AUTUMN,),
        width_m=(46, 52),
        recipe=_recipe((c.medium, c.sweeper), (3, 4), (1500, 1800)),
        paint=_marsh,
    ),
    HexIdea(
        about="The way opens into a field of stone pillars. Pick your own line through.",
        endings=("Stones", "Pillars", "Slalom"),
        themes=(Theme.DESERT, Theme.PARK, Theme.COAST),
        width_m=(30, 34),
        recipe=_recipe((c.sweeper, c.wiggle), (3, 4), (1700, 2000)),
        paint=_pillars,
    ),
)
