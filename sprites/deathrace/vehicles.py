"""A Death Race vehicle from above, built from its design. Centimetres, with the nose towards +x."""

from dataclasses import dataclass

import pygame

from rules.cars.spec import Livery, Look
from rules.deathrace.design import Design
from rules.deathrace.tables import Weapon
from sprites import vector
from sprites.cars.offroad import offroader
from sprites.cars.parts import CARBON, RUBBER, STEEL, TREAD, Paintwork, panel
from sprites.palette import AMBER, BLACK, CYAN, RED, Colour, mix
from sprites.vector import box, disc, faded, line, placed

LENGTH_CM = 460
EXTENT_CM = (660, 660)
CHARRED = Livery((52, 46, 44), (96, 60, 40))
TEAM_COLOURS: tuple[Colour, ...] = (
    (48, 150, 255),
    (240, 62, 72),
    (64, 210, 110),
    (196, 116, 255),
    (255, 150, 40),
    (236, 240, 246),
    (255, 130, 196),
    (30, 214, 210),
)
"""Each seat has a colour. A design's own paint is its stripe."""
_MOUNTS = {
    "front": (120, 0, 0),
    "rear": (-170, 0, 180),
    "left": (0, -60, -90),
    "right": (0, 60, 90),
}


@dataclass(frozen=True)
class Figure:
    design: Design
    colour: Colour
    degrees: int = 0
    turret_degrees: int = 0
    blade: bool = True
    wrecked: bool = False


def picture(figure: Figure, length_px: float) -> pygame.Surface:
    design = figure.design
    red, green, blue = bytes.fromhex(design.paint.body.removeprefix("#"))
    livery = CHARRED if figure.wrecked else Livery(figure.colour, (red, green, blue))
    paint = Paintwork(livery.body, livery.trim)
    shapes = "".join(offroader((*design.mods, design.motive)[0], Look(livery), paint, 0))
    if design.bulldozer and figure.blade:
        shapes += panel("M222 -118L262 -100Q280 0 262 100L222 118Q240 0 222 -118Z", STEEL)
        shapes += line("M252 -70V-40M258 -15V15M252 40V70", AMBER, 12)
    if design.supercharger:
        shapes += box(60, -22, 56, 44, STEEL, 8) + line("M104 -12V12", RED, 10)
    for place, (x, y, degrees) in _MOUNTS.items():
        shapes += placed(_battery(design, place), x, y, degrees)
    if design.has_turret:
        dome = disc(0, 0, 62, RUBBER) + disc(0, 0, 54, paint.pale) + disc(-8, 0, 26, TREAD)
        shapes += placed(dome + _battery(design, "turret"), -60, 0, figure.turret_degrees)
    if figure.wrecked:
        shapes += faded(disc(40, 10, 90, BLACK) + disc(-110, -20, 70, BLACK), 0.6)
    shadow = faded(placed(box(-218, -104, 436, 208, BLACK, 90), degrees=figure.degrees), 0.3)
    whole = placed(shadow, 20, 20) + placed(shapes, degrees=figure.degrees)
    return vector.render(whole, EXTENT_CM, length_px / LENGTH_CM)


def _battery(design: Design, place: str) -> str:
    guns = [each.weapon for each in design.weapons if each.mount == place][:4]
    return "".join(
        placed(_gun(gun), 0, 42 * (n - (len(guns) - 1) / 2)) for n, gun in enumerate(guns)
    )


def _gun(weapon: Weapon) -> str:
    if weapon.rack > 1:
        return (
            box(10, -20, 84, 40, CARBON, 6) + box(16, -14, 60, 28, STEEL, 4) + disc(92, 0, 13, RED)
        )
    barrel = f"M10 0H{100 + 8 * weapon.damage}"
    core = mix(CYAN, STEEL, 0.3) if weapon.sinks else STEEL
    return line(barrel, RUBBER, 24) + line(barrel, core, 11)
