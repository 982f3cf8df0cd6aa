"""The paint of each theme. `style.py` explains its figures."""

from dataclasses import replace

from maps.scenery.settings import Rock
from maps.scenery.terrain import Terrain
from maps.theme import Theme
from rules.terrain import Surface
from sprites.surfaces.table import STYLES
from sprites.track import colours
from sprites.track.barriers import BarrierPaint
from sprites.track.colours import Colour, toned
from sprites.track.textures import (
    GRASS_BLADES,
    MOWN,
    ROCK_TOPS,
    Fill,
    Flecks,
    Pattern,
    Stripes,
    blades,
    leaves,
)
from sprites.track.themes.style import Edging, Look

DRY_GRASS: Colour = (160, 166, 86)
FROSTED_GRASS: Colour = (156, 188, 166)
FROSTED_GRAVEL: Colour = (208, 196, 174)
SEA_GRASS: Colour = (122, 176, 98)
LATE_GRASS: Colour = (132, 152, 70)
FLAGSTONE: Colour = (206, 196, 180)
HEDGE: Colour = (104, 104, 48)
PLANKS: Colour = (222, 188, 142)
RUST: Colour = (176, 98, 58)
TEAL: Colour = (36, 158, 164)
GRAVEL = STYLES[Surface.GRAVEL].pattern

LOOKS = {
    Theme.PARK: Look(
        Pattern(
            colours.GRASS,
            (
                *GRASS_BLADES,
                Flecks(5, 0.28, 0.28, colours.WHITE),
                Flecks(7, 0.28, 0.28, colours.YELLOW),
            ),
            seed=20,
        ),
        MOWN,
        colours.ROCKS[Rock.GRANITE][0],
        BarrierPaint(),
        (
            Edging(toned(colours.GRASS, 0.82), 4.9, 2.6, 0.1),
            Edging((216, 190, 168), 4.9, 2.0, 0.1),
        ),
    ),
    Theme.DESERT: Look(
        Pattern(
            colours.DUNE,
            (
                Flecks(60, 0.22, 0.16, toned(colours.DUNE, 0.82), corners=5),
                Flecks(7, 0.6, 0.42, toned(colours.ROCK, 0.92), corners=5),
            ),
            seed=21,
            stripes=Stripes(3, 8, (1, 1, 1.035, 0.955), sway=0.55),
        ),
        Fill(
            Pattern(
                DRY_GRASS,
                (
                    Flecks(26, 2.6, 1.4, toned(DRY_GRASS, 1.05), corners=9),
                    Flecks(18, 2.0, 1.2, (148, 162, 80), corners=9),
                    *blades(DRY_GRASS, 2.2),
                    Flecks(110, 0.7, 0.14, (206, 196, 118), 1.3, 0.6, 4),
                ),
                seed=22,
            )
        ),
        colours.ROCKS[Rock.SANDSTONE][0],
        BarrierPaint(
            rail=RUST,
            frame=(74, 46, 40),
            tyres=(colours.ORANGE, colours.WHITE),
            concrete=(208, 186, 156),
            stripe=RUST,
        ),
        (
            Edging(toned(colours.DUNE, 1.04), 1.4, 3.4, 0.25),
            Edging(toned(colours.DUNE, 1.09), 0.9, 1.8, 0.2),
        ),
    ),
    Theme.SNOW: Look(
        Pattern(
            colours.SNOW,
            (
                Flecks(12, 5.0, 0.7, (225, 233, 246), -0.4, 0.12, 10),
                Flecks(12, 4.0, 0.6, (246, 249, 254), -0.4, 0.12, 10),
                Flecks(80, 0.2, 0.2, (255, 255, 255), corners=4),
            ),
            seed=23,
        ),
        Fill(
            Pattern(
                FROSTED_GRASS,
                (
                    Flecks(30, 2.4, 1.2, (164, 194, 174), corners=9),
                    Flecks(330, 0.7, 0.15, (124, 166, 130), 1.3, 0.6, 4),
                    Flecks(300, 0.55, 0.14, (198, 218, 208), 1.3, 0.6, 4),
                ),
                seed=24,
            )
        ),
        colours.ROCKS[Rock.SNOWCAP][0],
        BarrierPaint(
            rail=(226, 84, 70),
            frame=(110, 44, 46),
            tyres=(colours.ORANGE, colours.BLUE),
            concrete=(168, 174, 186),
            stripe=colours.RED,
        ),
        (
            Edging(colours.SNOW_SHADE, 2.5, 4.2, 0.55, 0.9),
            Edging((222, 231, 246), 2.5, 4.0, 0.55),
            Edging((255, 255, 255), 2.5, 2.5, 0.55, -0.6),
        ),
        Pattern(
            FROSTED_GRAVEL,
            (
                Flecks(340, 0.28, 0.22, toned(FROSTED_GRAVEL, 0.82), corners=5),
                Flecks(260, 0.3, 0.22, (240, 240, 240), corners=5),
                Flecks(50, 0.4, 0.3, toned(FROSTED_GRAVEL, 0.66)),
            ),
            seed=6,
        ),
    ),
    Theme.CITY: Look(
        Pattern(
            FLAGSTONE, (Flecks(90, 0.2, 0.1, toned(FLAGSTONE, 0.95)),), seed=25, slab_m=(2.0, 2.0)
        ),
        Fill(
            Pattern(toned(colours.GRASS, 1.02), GRASS_BLADES, 26, stripes=Stripes(2, -2, (1, 0.93)))
        ),
        (170, 160, 150),
        BarrierPaint(
            tyres=(colours.YELLOW, colours.WHITE), concrete=(216, 216, 212), stripe=colours.BLACK
        ),
        (
            Edging(toned(colours.SLATE, 0.9), 0.5, 1.4),
            Edging(toned(FLAGSTONE, 1.1), 4.1, 0.4),
        ),
    ),
    Theme.COAST: Look(
        Pattern(
            (146, 182, 104),
            (
                Flecks(14, 3.0, 1.4, (158, 188, 112), corners=9),
                *blades((146, 182, 104), 1.4),
            ),
            seed=27,
        ),
        Fill(Pattern(SEA_GRASS, blades(SEA_GRASS), 28, stripes=Stripes(1, 1, (1, 0.94)))),
        (216, 208, 190),
        BarrierPaint(
            rail=(250, 250, 246), frame=toned(TEAL, 0.7), tyres=(TEAL, colours.WHITE), stripe=TEAL
        ),
        (
            Edging(colours.BEACH, 2.8, 6.5, 0.4),
            Edging(toned(PLANKS, 0.72), 3.0, 3.0),
            Edging(PLANKS, 3.0, 2.6),
            Edging(toned(PLANKS, 0.9), 3.0, 2.6, every=2),
        ),
        replace(GRAVEL, stripes=Stripes(5, -9, (1.03, 1, 0.965), sway=0.3)),
    ),
    Theme.AUTUMN: Look(
        Pattern((146, 146, 72), (*blades((146, 146, 72)), *leaves(50)), seed=29),
        Fill(Pattern(LATE_GRASS, (*blades(LATE_GRASS, 1.3), *leaves(34)), seed=30)),
        colours.ROCKS[Rock.PEAT][0],
        BarrierPaint(
            rail=(232, 222, 200),
            frame=toned(colours.TIMBER, 0.6),
            tyres=(colours.YELLOW, colours.WHITE),
            concrete=(186, 180, 164),
            stripe=toned(colours.GREEN, 0.8),
        ),
        (
            Edging((200, 176, 104), 1.2, 2.6, 0.2),
            Edging((84, 88, 58), 3.2, 2.0, 0.3, 0.6),
            Edging(HEDGE, 3.2, 1.9, 0.3),
            Edging((150, 138, 58), 3.2, 1.0, 0.35, -0.3),
        ),
    ),
}
"""`maps/scenery/settings.py` says what stands where in each."""


def rock_paint(terrain: Terrain) -> tuple[Colour, Pattern]:
    """The colour of a map's cliffs, and the pattern of the land on top of them."""
    if terrain.theme:
        return LOOKS[terrain.theme].cliff, LOOKS[terrain.theme].ground
    return colours.ROCKS[terrain.rock][0], ROCK_TOPS[terrain.rock]
