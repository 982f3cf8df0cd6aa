"""The damage diagram. A part drains as it is hurt, and is crossed out when it is gone."""

import math
from functools import lru_cache, partial

import numpy as np
import pygame

from race.frames.frame import Frame, Part
from rules.arrays import Floats
from rules.cars.spec import Kind
from sprites import vector
from sprites.hud.pen import Pen
from sprites.palette import AMBER, GREEN, MUTED, NIGHT, PANEL, RED, SLATE, TEXT, WHITE, Colour, mix

DAMAGE_SIZE = (196, 156)
FLASH_S = 0.9
FLASHES = 3
LEVELS = 10
ABSENT = -1
KEPT_GAUGES = 256
GAUGE_MARGIN = 10
MIDDLE = 54
LIST_LEFT, LIST_WIDTH = 110, 76
LIST_TOP, LIST_PITCH = 6, 20.5

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def _across(top: float, width: float, height: float) -> Box:
    return MIDDLE - width / 2, top, width, height


def _pair(left: Part, right: Part, out: float, top: float, size: complex) -> dict[Part, Box]:
    """`out` is from the car's middle line to the part's inner edge."""
    return {
        left: (MIDDLE - out - size.real, top, size.real, size.imag),
        right: (MIDDLE + out, top, size.real, size.imag),
    }


PLAN: dict[Part, Box] = {
    Part.AIRDAM: _across(9, 72, 8),
    Part.FRONT_ARMOUR: _across(21, 38, 9),
    Part.FRONT_WEAPONS: _across(35, 10, 20),
    Part.TURRET_WEAPONS: _across(80, 16, 16),
    Part.BACK_WEAPONS: _across(102, 10, 20),
    Part.BACK_ARMOUR: _across(126, 38, 9),
    Part.SPOILER: _across(139, 60, 8),
    **_pair(Part.FRONT_LEFT_TYRE, Part.FRONT_RIGHT_TYRE, 29, 23, 14 + 26j),
    **_pair(Part.MIDDLE_LEFT_TYRE, Part.MIDDLE_RIGHT_TYRE, 35, 67, 10 + 22j),
    **_pair(Part.BACK_LEFT_TYRE, Part.BACK_RIGHT_TYRE, 29, 107, 14 + 26j),
    **_pair(Part.LEFT_ARMOUR, Part.RIGHT_ARMOUR, 22, 54, 9 + 48j),
    **_pair(Part.LEFT_WEAPONS, Part.RIGHT_WEAPONS, 9, 57, 10 + 20j),
}
"""The parts that have a place on a car seen from above, nose up."""
ROAD_PLAN: dict[Part, Box] = PLAN | {
    Part.AIRDAM: _across(6, 56, 6),
    Part.FRONT_ARMOUR: _across(16, 46, 9),
    Part.FRONT_WEAPONS: _across(32, 10, 16),
    Part.TURRET_WEAPONS: _across(80, 16, 16),
    Part.BACK_WEAPONS: _across(111, 10, 16),
    Part.BACK_ARMOUR: _across(131, 46, 9),
    Part.SPOILER: _across(144, 56, 6),
    **_pair(Part.FRONT_LEFT_TYRE, Part.FRONT_RIGHT_TYRE, 29, 26, 12 + 24j),
    **_pair(Part.MIDDLE_LEFT_TYRE, Part.MIDDLE_RIGHT_TYRE, 38, 78, 10 + 22j),
    **_pair(Part.BACK_LEFT_TYRE, Part.BACK_RIGHT_TYRE, 29, 106, 12 + 24j),
    **_pair(Part.LEFT_ARMOUR, Part.RIGHT_ARMOUR, 26, 54, 9 + 48j),
    **_pair(Part.LEFT_WEAPONS, Part.RIGHT_WEAPONS, 12, 74, 10 + 20j),
}
"""The same on a road body, whose armour is its outline."""
WEAPONS = [part for part in PLAN if part.name.endswith("WEAPONS")]
LISTED = {
    Part.DRIVER: "DRIVER",
    Part.GUNNER: "GUNNER",
    Part.ENGINE: "ENGINE",
    Part.TANK: "TANK",
    Part.SUSPENSION: "SUSPENSION",
    Part.TOP_ARMOUR: "TOP",
    Part.UNDERBODY_ARMOUR: "UNDERBODY",
}
_BODY = "M42 32H66L74 56V100L68 124H40L34 100V56Z"
_ROAD_BODY = "M34 20H74Q86 22 86 40V124Q86 136 74 136H34Q22 136 22 124V40Q22 22 34 20Z"
_WINDOWS = "M32 56Q54 47 76 56L71 69Q54 65 37 69ZM37 99H71L74 107H34Z"


def level(share: float) -> int:
    """Only an untouched part is full, and only a lost one is empty."""
    if math.isnan(share):
        return ABSENT
    return LEVELS if share >= 1 else min(math.ceil(share * LEVELS), LEVELS - 1)


def draw_damage(pen: Pen, frame: Frame, car: int, hit_s: Floats, kind: Kind = "f1") -> None:
    """`hit_s` is when each part was last hurt."""
    road_body = kind == "duel"
    levels = _levels(frame.parts[car].astype(float).tobytes())
    pen.steady(_draw_parts, levels, road_body)
    ages = (frame.time_s - hit_s) / FLASH_S
    hurt = (ages < 1).nonzero()[0].tolist()
    lit = [n for n in hurt if ages.item(n) * FLASHES % 1 < 0.6 or not pen.canvas.flashes]
    if lit:
        pen.steady(_draw_flashes, tuple(lit), levels, road_body)


@lru_cache(8)
def _levels(shares: bytes) -> tuple[int, ...]:
    return tuple(map(level, np.frombuffer(shares).tolist()))


def _draw_flashes(
    pen: Pen, parts: tuple[int, ...], levels: tuple[int, ...], road_body: bool
) -> None:
    boxes = _boxes(levels, road_body)
    for part in map(Part, parts):
        if part in boxes:
            left, top, width, height = boxes[part]
            frame_art, centre = partial(_flash, width, height), (left + width / 2, top + height / 2)
            pen.art(("flash", width, height), frame_art, *centre, (width + 8, height + 8))


def _draw_parts(pen: Pen, levels: tuple[int, ...], road_body: bool) -> None:
    boxes = _boxes(levels, road_body)
    middle = (DAMAGE_SIZE[0] / 2, DAMAGE_SIZE[1] / 2)
    diagram = partial(_diagram, boxes, levels, road_body, pen.scale)
    pen.picture(("damage", levels, road_body), diagram, *middle)
    for part, label in LISTED.items():
        if part in boxes:
            ink = MUTED if levels[part] == LEVELS else TEXT
            pen.text(label, LIST_LEFT, boxes[part][1] - 6, 10, ink, width=LIST_WIDTH)


def _boxes(levels: tuple[int, ...], road_body: bool) -> dict[Part, Box]:
    listed = [part for part in LISTED if levels[part] != ABSENT]
    pitch = LIST_PITCH * len(LISTED) / max(len(listed), len(LISTED) - 1)
    bars: dict[Part, Box] = {
        part: (LIST_LEFT, LIST_TOP + 13 + row * pitch, LIST_WIDTH, 6)
        for row, part in enumerate(listed)
    }
    plan = ROAD_PLAN if road_body else PLAN
    return {part: box for part, box in plan.items() if levels[part] != ABSENT} | bars


def _diagram(
    boxes: dict[Part, Box], levels: tuple[int, ...], road_body: bool, scale: float
) -> pygame.Surface:
    """It is put together from pieces, as to render it whole at each hit would drop a frame."""
    diagram = _chassis(road_body, scale).copy()
    for part, box in boxes.items():
        gauge, at = _gauge_picture(box, levels[part], part in WEAPONS, scale)
        diagram.blit(gauge, gauge.get_rect(center=diagram.get_rect().move(at).center))
    return diagram


@lru_cache(4)
def _chassis(road_body: bool, scale: float) -> pygame.Surface:
    if road_body:
        body = vector.path(_ROAD_BODY, SLATE) + vector.path(_WINDOWS, NIGHT)
    else:
        body = vector.path(_BODY, mix(NIGHT, SLATE, 0.7)) + vector.disc(MIDDLE, 68, 5, SLATE)
    backing = vector.faded(vector.box(0, 0, *DAMAGE_SIZE, NIGHT, 9), PANEL[-1] / 255)
    centred = vector.placed(backing + body, -DAMAGE_SIZE[0] / 2, -DAMAGE_SIZE[1] / 2)
    return vector.render(centred, DAMAGE_SIZE, scale)


@lru_cache(KEPT_GAUGES)
def _gauge_picture(
    box: Box, left_level: int, barrelled: bool, scale: float
) -> tuple[pygame.Surface, tuple[int, int]]:
    """The picture, and the pixels from the diagram's middle to its own."""
    left, top, width, height = box
    middle_x, middle_y = DAMAGE_SIZE[0] / 2, DAMAGE_SIZE[1] / 2
    x = round((left + width / 2 - middle_x) * scale)
    y = round((top + height / 2 - middle_y) * scale)
    shapes = _gauge(box, left_level, barrelled)
    centred = vector.placed(shapes, -middle_x - x / scale, -middle_y - y / scale)
    return vector.render(centred, (width + GAUGE_MARGIN, height + GAUGE_MARGIN), scale), (x, y)


def _gauge(box: Box, left_level: int, barrelled: bool) -> str:
    left, top, width, height = box
    x, y, share = left + width / 2, top + height / 2, left_level / LEVELS
    colour = _colour(share)
    shapes = vector.line(f"M{x} {top}v-3", colour, 3) if barrelled else ""
    shapes += vector.box(left - 1, top - 1, width + 2, height + 2, mix(colour, NIGHT, 0.4), 3)
    shapes += vector.box(left, top, width, height, NIGHT, 2)
    if not left_level:
        cross = f"M{x - 5} {y - 5}l10 10m0 -10l-10 10"
        return shapes + vector.line(cross, NIGHT, 5) + vector.line(cross, WHITE, 2)
    if width > height:
        return shapes + vector.box(left, top, width * share, height, colour, 2)
    return shapes + vector.box(left, top + height * (1 - share), width, height * share, colour, 2)


def _flash(width: float, height: float) -> str:
    """What is left of the part shows through."""
    outline = f"M{-width / 2 - 1} {-height / 2 - 1}h{width + 2}v{height + 2}h{-width - 2}Z"
    return vector.path(outline, WHITE, opacity=0.4) + vector.line(outline, WHITE, 2.6)


def _colour(share: float) -> Colour:
    return mix(GREEN, SLATE, 0.25) if share >= 1 else AMBER if share > 0.4 else RED
