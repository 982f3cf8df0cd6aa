"""What damage does to a car's picture: scuffs, holes, missing wheels and wings, and soot."""

import random
from typing import NamedTuple

import numpy as np
import pygame

from race.frames.fittings import fittings_in
from race.frames.frame import Frame, Out, Part
from rules.cars.armament import SIDES
from rules.cars.spec import CarSpec
from sprites.cars.art import duelling_design
from sprites.cars.open_wheeler import axle_spans
from sprites.cars.parts import RUBBER, STEEL
from sprites.palette import Colour
from sprites.vector import disc, faded, line, render

WORST_WEAR = 3
MARKS_PER_WEAR = 2
SOOT: Colour = (70, 68, 68)
"""A burnt car's paint is multiplied by this."""
DULLED: Colour = (168, 164, 162)
ASH: Colour = (30, 29, 30)
FACES = {
    Part.FRONT_ARMOUR: (70, -24, 140, 48),
    Part.BACK_ARMOUR: (-215, -50, 90, 100),
    Part.LEFT_ARMOUR: (-100, -80, 140, 36),
    Part.RIGHT_ARMOUR: (-100, 44, 140, 36),
    Part.TOP_ARMOUR: (-130, -34, 100, 68),
}
"""Where each face takes its marks: left, top, width and height in centimetres."""
LEFT_TYRES = (Part.FRONT_LEFT_TYRE, Part.MIDDLE_LEFT_TYRE, Part.BACK_LEFT_TYRE)
RIGHT_TYRES = (Part.FRONT_RIGHT_TYRE, Part.MIDDLE_RIGHT_TYRE, Part.BACK_RIGHT_TYRE)
COVERED_AXLES = [(86.0, 186.0), (-190.0, -86.0)]
OUTSIDE_CM = 140
_WEAPONS = (Part.FRONT_WEAPONS, Part.BACK_WEAPONS, Part.LEFT_WEAPONS, Part.RIGHT_WEAPONS)
_IDS = {
    **{part: (f"weapons.{side}",) for part, side in zip(_WEAPONS, SIDES, strict=True)},
    **{part: (f"armour.{face}",) for part, face in zip(FACES, (*SIDES, "top"), strict=True)},
    Part.AIRDAM: ("wing.airdam",),
    Part.SPOILER: ("wing.spoiler",),
    Part.FRONT_LEFT_TYRE: ("wheel.front-left",),
    Part.FRONT_RIGHT_TYRE: ("wheel.front-right",),
    Part.MIDDLE_LEFT_TYRE: ("wheel.front-left.2", "wheel.back-left.2"),
    Part.MIDDLE_RIGHT_TYRE: ("wheel.front-right.2", "wheel.back-right.2"),
    Part.BACK_LEFT_TYRE: ("wheel.back-left",),
    Part.BACK_RIGHT_TYRE: ("wheel.back-right",),
}

Box = tuple[float, float, float, float]


class Scars(NamedTuple):
    wear: tuple[int, ...] = (0,) * len(FACES)
    """The wear of each of `FACES`, up to `WORST_WEAR`."""
    shed: frozenset[Part] = frozenset()
    tint: Colour | None = None
    fittings_lost: int = 0
    disarmed: frozenset[Part] = frozenset()
    """The sides whose weapons are all destroyed."""

    @property
    def lost(self) -> frozenset[str]:
        """What a duelling car is drawn without.

        These are the ids of parts in its `Condition`, and also such as `wheel.back-left` for a
        wheel that is off and `weapons.back` for all of one side's.
        """
        bare = (face for face, wear in zip(FACES, self.wear, strict=True) if wear == WORST_WEAR)
        ids = (each for part in (*bare, *self.shed, *self.disarmed) for each in _IDS.get(part, ()))
        return fittings_in(self.fittings_lost).union(ids)

    @staticmethod
    def of(frame: Frame, car: int) -> "Scars":
        shares = frame.parts[car].tolist()
        wear = tuple(_wear(shares[face]) for face in FACES)
        shed = frozenset(map(Part, frame.shed[car].nonzero()[0].tolist()))
        out = frame.out[car]
        burnt = out == Out.EXPLODED or (out and frame.burning[car])
        tint = SOOT if burnt else DULLED if out == Out.WRITTEN_OFF else None
        disarmed = frozenset(side for side in _WEAPONS if shares[side] <= 0)
        return Scars(wear, shed, tint, frame.fittings_lost.item(car), disarmed)


UNSCARRED = Scars()


def scarred(whole: pygame.Surface, spec: CarSpec, scars: Scars, px_per_cm: float) -> pygame.Surface:
    picture = whole.copy()
    if marks := "".join(map(_marks, FACES, scars.wear)):
        extent = (whole.width / px_per_cm, whole.height / px_per_cm)
        overlay = render(marks, extent, px_per_cm)
        picture.blit(overlay, overlay.get_rect(center=picture.get_rect().center))
        pygame.surfarray.pixels_alpha(picture)[:] = pygame.surfarray.array_alpha(whole)
    for part in () if duelling_design(spec) else scars.shed:
        for gap in _gaps(spec, part):
            left, top, width, height = (np.array(gap) * px_per_cm).tolist()
            hole = pygame.Rect(0, 0, round(width), round(height))
            hole.topleft = round(whole.width / 2 + left), round(whole.height / 2 + top)
            picture.fill((0, 0, 0, 0), hole.clip(picture.get_rect()))
    if scars.tint:
        picture.fill(scars.tint, special_flags=pygame.BLEND_RGB_MULT)
        picture.fill(ASH, special_flags=pygame.BLEND_RGB_MAX)
    return picture


def _wear(share: float) -> int:
    """A face that the car never had, whose share is NaN, has none."""
    return WORST_WEAR if share <= 0 else 2 if share < 0.5 else 1 if share < 1 else 0


def _marks(face: Part, wear: int) -> str:
    """More wear adds to the same marks."""
    chance, (left, top, width, height) = random.Random(int(face)), FACES[face]
    shapes = ""
    for mark in range(wear * MARKS_PER_WEAR):
        x, y = left + chance.random() * width, top + chance.random() * height
        size = 6 + 1.6 * mark
        shapes += faded(disc(x, y, 2.4 * size, RUBBER), 0.3)
        shapes += line(f"M{x - 26} {y}l52 {chance.uniform(-12, 12)}", STEEL, 4, 0.8)
        shapes += disc(x, y, size + 3, STEEL) + disc(x, y, size, RUBBER)
    return shapes


def _gaps(spec: CarSpec, part: Part) -> list[Box]:
    """What is cut from the picture when a part has come off."""
    open_wheeled = spec.kind == "f1"
    if part in (Part.AIRDAM, Part.SPOILER):
        left = 178 if part is Part.AIRDAM else -250
        halves: list[Box] = [(left, top, 70, OUTSIDE_CM - 20) for top in (-OUTSIDE_CM, 20)]
        return halves if open_wheeled else []
    side = LEFT_TYRES if part in LEFT_TYRES else RIGHT_TYRES
    if part not in side:
        return []
    spans = axle_spans(spec.look) if open_wheeled else COVERED_AXLES
    inside = 60 if open_wheeled else 72
    top = -OUTSIDE_CM if side is LEFT_TYRES else inside
    lost = (spans[:1], spans[1:-1], spans[-1:])[side.index(part)]
    return [(back, top, front - back, OUTSIDE_CM - inside) for back, front in lost]
