"""The one table of how surfaces look, sound and feel. `style.py` explains its figures."""

from rules.terrain import Surface
from sprites.effects.styles import Spray, TyreMark
from sprites.surfaces.style import Clump, Coat, Noise, SurfaceStyle, Throw, WheelEffects
from sprites.track import colours
from sprites.track.colours import toned
from sprites.track.textures import DESERT, GRASS_BLADES, PAVING, Fill, Flecks, Pattern

OCHRE, FROST = (204, 172, 132), (168, 190, 228)
"""The shade on dust and on snow, without which neither would show against its own ground."""
_TUFTS = Clump(toned(colours.GRASS, 1.14), toned(colours.GRASS, 0.76), 11, 0.9, 0.24)
_CLOVER = Clump(toned(colours.GRASS, 0.91), toned(colours.GRASS, 0.88), 7, 1.5, 1.1)
_STONES = Clump(toned(colours.GRAVEL, 0.92), toned(colours.GRAVEL, 0.68), 4, 0.7, 0.5)

STYLES = {
    Surface.GRAVEL: SurfaceStyle(
        Pattern(
            colours.GRAVEL,
            (
                Flecks(330, 0.22, 0.17, toned(colours.GRAVEL, 0.88), corners=5),
                Flecks(200, 0.22, 0.17, toned(colours.GRAVEL, 1.09), corners=5),
                Flecks(40, 0.3, 0.24, toned(colours.GRAVEL, 0.78)),
            ),
            seed=6,
        ),
        WheelEffects(
            TyreMark((134, 106, 68), 0.7, 0.48, 16, ridge=(250, 234, 196)),
            Throw(Spray("cloud", (255, 244, 214), 0.85, (1.7, 6.8), 1.25, 0.4, 2.5, OCHRE), 22, 7),
            Throw(Spray("grit", (92, 76, 58), 1, (0.9, 2.8), 0.5, 0.65, 3), 30, 17),
            Noise(0.055, 0.7, 2100, 0.9, 90, 0.75),
            Noise(0.080, 0.3, 3000, 0.9, 140, 1.0),
            looseness=0.26,
            softness=0.4,
            roughness=0.14,
        ),
        coats=(Coat(0.92, -0.5, 0.8), Coat(1, 0.7, -0.8)),
        wet_haze=Throw(Spray("cloud", (186, 172, 146), 0.45, (1.0, 3.6), 0.55, 0.5, 2), 20, 8),
        open_ground=DESERT,
        litter=(
            _STONES,
            _STONES._replace(colour=colours.ROCK, number=3),
            Clump(toned(colours.GRAVEL, 1.06), toned(colours.GRAVEL, 0.9), 3, 2.8, 0.3, level=True),
        ),
        arrows=(196, 112, 64),
        rutted=True,
    ),
    Surface.GRASS: SurfaceStyle(
        Pattern(colours.GRASS, GRASS_BLADES, seed=4),
        WheelEffects(
            TyreMark((62, 70, 32), 0.7, 0.42, 12),
            Throw(Spray("cloud", (204, 216, 146), 0.35, (1.5, 4.0), 0.6, 0.4, 2), 14, 4),
            Throw(Spray("grit", (48, 88, 34), 1, (1.0, 2.6), 0.5, 0.6, 3), 26, 11),
            Noise(0.045, 1.3, 1500, 1.0, 14, 0.35),
            Noise(0.050, 0.5, 2300, 0.7, 18, 0.45),
            slip_deg=(7, 26),
            looseness=0.08,
            softness=0.3,
            roughness=0.1,
        ),
        coats=(Coat(0.88, -0.5, 0.9), Coat(1, 0.4, 0.6)),
        litter=(
            _TUFTS,
            _TUFTS._replace(number=7),
            _CLOVER,
            Clump(colours.WHITE, toned(colours.GRASS, 0.8), 7, 0.3, 0.3),
            Clump(colours.YELLOW, toned(colours.GRASS, 0.8), 8, 0.3, 0.3),
        ),
        arrows=(214, 232, 190),
        rutted=True,
    ),
    Surface.MUD: SurfaceStyle(
        Pattern(
            colours.MUD,
            (
                Flecks(26, 3.0, 1.2, toned(colours.MUD, 0.86), 0.6, 0.3, 12),
                Flecks(44, 3.2, 0.22, toned(colours.MUD, 1.18), 0.6, 0.15),
                Flecks(90, 0.35, 0.3, toned(colours.MUD, 0.72)),
            ),
            seed=8,
        ),
        WheelEffects(
            TyreMark((46, 28, 14), 0.8, 0.56, 20, ridge=(170, 132, 94)),
            Throw(Spray("cloud", (186, 144, 100), 0.75, (1.3, 3.6), 0.6, 0.55, 2, OCHRE), 20, 10),
            Throw(Spray("clods", (56, 34, 18), 1, (1.3, 2.9), 0.65, 0.6, 3), 34, 15),
            Noise(0.060, 0.9, 380, 0.6, 7, 0.80),
            Noise(0.080, 0.5, 560, 0.6, 11, 1.1),
            looseness=0.26,
            softness=0.5,
            roughness=0.18,
        ),
        coats=(Coat(1.25, -0.7, 0.9), Coat(1, 0.7, -0.9)),
        litter=(
            Clump((128, 110, 90), toned(colours.MUD, 0.72), 4, 3.0, 1.9, level=True),
            Clump(toned(colours.MUD, 1.2), toned(colours.MUD, 0.7), 6, 0.6, 0.5),
            Clump(toned(colours.GRASS, 0.85), toned(colours.MUD, 0.7), 9, 0.9, 0.2),
        ),
        arrows=(206, 178, 132),
        rutted=True,
    ),
    Surface.PAVEMENT: SurfaceStyle(
        Pattern(colours.TARMAC, (Flecks(200, 0.2, 0.12, toned(colours.TARMAC, 0.9)),), seed=2),
        WheelEffects(
            TyreMark((12, 12, 15), 0.6, 0.4, 20),
            Throw(Spray("cloud", (250, 250, 252), 0.5, (1.7, 5.4), 1.0, 0.45, 2.5), 30, 3),
            None,
            Noise(0.014, 1.0, 420, 0.9, 8, 0.05),
            Noise(0.030, 0.2, 620, 0.35, 24, 0.25),
            slip_deg=(10, 26),
            squeal=1.0,
        ),
        coats=(Coat(1.45, -0.3, 0), Coat(0.85, 0.3, 0), Coat(1, 0.7, 0)),
        wet=WheelEffects(
            TyreMark((150, 170, 196), 0.5, 0.4, 2.5),
            Throw(Spray("cloud", (222, 232, 244), 0.45, (1.9, 5.6), 0.75, 0.5, 2), 22, 8, 1.5),
            Throw(Spray("grit", (232, 242, 255), 0.7, (0.9, 2.2), 0.35, 0.7, 2), 12, 14),
            Noise(0.027, 0.5, 2900, 1.1, 9, 0.2),
            Noise(0.045, 0.1, 3900, 0.8, 6, 0.3),
            slip_deg=(8, 24),
            looseness=0.55,
            softness=0.3,
            squeal=0.15,
        ),
        open_ground=PAVING,
        litter=(
            Clump(toned(colours.TARMAC, 0.8), toned(colours.TARMAC, 1.08), 2, 2.6, 0.1),
            Clump(toned(colours.TARMAC, 0.95), toned(colours.TARMAC, 0.95), 3, 1.8, 1.2),
        ),
        arrows=colours.YELLOW,
        ragged=False,
        rutted=True,
    ),
    Surface.SNOW: SurfaceStyle(
        Pattern(
            colours.SNOW,
            (
                Flecks(34, 2.6, 0.3, (223, 231, 243), -0.4, 0.12, 10),
                Flecks(110, 0.2, 0.2, (255, 255, 255), corners=4),
                Flecks(70, 0.14, 0.14, (208, 219, 236), corners=4),
            ),
            seed=9,
        ),
        WheelEffects(
            TyreMark((128, 152, 194), 0.75, 0.52, 20, ridge=(255, 255, 255)),
            Throw(Spray("cloud", (255, 255, 255), 1, (1.5, 5.2), 1.0, 0.45, 2.5, FROST), 22, 13),
            Throw(Spray("grit", (255, 255, 255), 1, (1.0, 3.0), 0.6, 0.6, 3, FROST), 16, 20),
            Noise(0.045, 0.4, 850, 0.5, 45, 0.60),
            Noise(0.065, 0.15, 1150, 0.55, 60, 0.35),
            looseness=0.24,
            softness=0.45,
            roughness=0.07,
        ),
        coats=(Coat(0.88, -0.6, 0.9), Coat(1, 0.2, 0.7)),
        litter=(
            Clump((252, 253, 255), (204, 216, 236), 2, 3.0, 0.7, level=True),
            Clump((252, 253, 255), (196, 208, 230), 5, 0.6, 0.5),
        ),
        arrows=(226, 104, 88),
        rim_tone=0.92,
        rutted=True,
    ),
    Surface.WATER: SurfaceStyle(
        Pattern(
            colours.WATER,
            (
                Flecks(22, 3.0, 0.4, toned(colours.WATER, 0.92), 0.0, 0.0, 8),
                Flecks(26, 1.7, 0.16, (140, 196, 226), 0.0, 0.0, 4),
            ),
            seed=11,
        ),
        WheelEffects(
            TyreMark((232, 246, 255), 0.7, 0.4, 1.8, spread_mps=2.2),
            Throw(Spray("cloud", (240, 250, 255), 0.7, (1.3, 3.8), 0.65, 0.45, 1.5), 24, 4, 6),
            Throw(Spray("grit", (255, 255, 255), 1, (0.9, 2.4), 0.5, 0.6, 2), 20, 7, 9),
            Noise(0.070, 0.3, 1200, 1.4, 5, 0.45),
            Noise(0.060, 0.4, 1700, 1.3, 3, 0.7),
            slip_deg=(3, 16),
            looseness=0.65,
            softness=0.8,
            roughness=0.12,
        ),
        coats=(
            Coat(0.92, -1.5, 0.7, Surface.GRAVEL),
            Coat(1, -0.2, 0.4, Surface.SNOW),
            Coat(1.24, 0.3, 0.6),
            Coat(1.12, 2.2, -1),
            Coat(1, 4.6, 1.2),
        ),
        litter=(Clump((206, 232, 244), toned(colours.WATER, 0.9), 2, 1.8, 0.18, level=True),),
        arrows=(190, 226, 240),
        rim_tone=1.3,
    ),
    Surface.ICE: SurfaceStyle(
        Pattern(
            colours.ICE,
            (
                Flecks(9, 7.0, 1.4, toned(colours.ICE, 1.06), -0.8, 0.0, 4),
                Flecks(34, 4.5, 0.07, colours.SNOW, corners=4),
            ),
            seed=10,
        ),
        WheelEffects(
            TyreMark((255, 255, 255), 0.95, 0.12, 14, ridge=(96, 156, 190)),
            None,
            Throw(Spray("grit", (255, 255, 255), 1, (0.6, 1.9), 0.45, 0.7, 2), 24, 7),
            Noise(0.020, 0.1, 4600, 0.4, 4, 0.20),
            Noise(0.040, 0.0, 5400, 0.3, 35, 0.45),
            slip_deg=(5, 38),
            softness=0.15,
            squeal=0.1,
        ),
        coats=(Coat(0.88, -0.4, 0.5), Coat(1.1, 0.2, 0.5), Coat(1, 2.2, -1.3)),
        litter=(Clump(colours.SNOW, toned(colours.ICE, 0.86), 4, 2.8, 0.1),),
        arrows=(226, 104, 88),
        rim_tone=1.14,
    ),
    Surface.DEBRIS: SurfaceStyle(
        Pattern(
            colours.RUBBLE,
            (
                Flecks(130, 1.0, 0.55, colours.TYRE, corners=3),
                Flecks(100, 0.9, 0.4, colours.STEEL, corners=3),
                Flecks(36, 0.7, 0.4, colours.ORANGE, corners=3),
            ),
            seed=13,
        ),
        WheelEffects(
            TyreMark((168, 162, 152), 0.5, 0.3, 6),
            Throw(Spray("cloud", (186, 180, 172), 0.45, (1.0, 4.0), 0.8, 0.4, 2), 14, 4),
            Throw(Spray("clods", (204, 208, 216), 1, (0.8, 2.0), 0.6, 0.6, 6), 18, 12),
            Noise(0.060, 0.6, 3100, 0.6, 25, 1.00),
            Noise(0.050, 0.4, 3800, 0.5, 40, 1.2),
            slip_deg=(7, 22),
            looseness=0.4,
            softness=0.5,
            squeal=0.6,
            roughness=0.2,
        ),
        coats=(Coat(1, 0, 1.4),),
    ),
    Surface.OIL: SurfaceStyle(
        Pattern(
            colours.OIL,
            (
                Flecks(26, 3.0, 1.1, (48, 38, 68), -0.5, 0.6, 14),
                Flecks(26, 2.4, 0.7, (32, 60, 72), -0.5, 0.6, 14),
                Flecks(40, 2.2, 1.3, colours.OIL, corners=14),
            ),
            seed=12,
        ),
        WheelEffects(
            TyreMark((88, 62, 124), 0.8, 0.46, 16),
            None,
            Throw(Spray("clods", (14, 12, 22), 0.9, (0.7, 1.5), 0.35, 0.6, 2), 20, 7),
            Noise(0.030, 0.2, 2700, 0.4, 11, 0.40),
            Noise(0.030, 0.0, 1900, 0.25, 16, 0.6),
            looseness=0.3,
            softness=0.7,
            squeal=0.3,
        ),
        coats=(Coat(1.9, -0.3, 1.3), Coat(1, 0.3, 1.3)),
        rim_tone=1.9,
    ),
    Surface.WALL: SurfaceStyle(
        Pattern(
            colours.STONE,
            (Flecks(160, 0.8, 0.4, toned(colours.STONE, 1.1), 0, 0),),
            seed=14,
            slab_m=(2.0, 1.0),
        ),
        WheelEffects(
            None,
            None,
            None,
            Noise(0.060, 0.5, 1400, 0.2, 60, 0.50),
            Noise(0.030, 0.5, 1400, 0.2, 60, 0.50),
            roughness=0.2,
        ),
        coats=(),
        rim_tone=0.55,
        ragged=False,
    ),
}
"""On a painted map each row is painted over those above it. The wall's noise is also that of a car
that scrapes along on its side."""


def fill_of(surface: Surface, tone: float = 1.0) -> Fill:
    return Fill(STYLES[surface].pattern, tone)
