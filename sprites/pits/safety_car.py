"""The Safety Car, with its lamps."""

import cmath
import math
from functools import cache

from maps.course import Deck
from race.control.safety_car_driver import DESIGN
from race.frames.frame import Frame
from rules.cars.catalogue import load_spec
from rules.cars.spec import CarSpec
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.cars import art
from sprites.cars.car_sprites import SHADOW_OPACITY, SHADOW_REACH_M, art_size_px, drawn_length_px
from sprites.effects.marks_and_particles import draw_glow
from sprites.palette import AMBER, SHADOW_DIRECTION, WHITE, mix

LAMPS_ASIDE = 0.1
"""The lamps are this many car lengths from the middle."""
SWEEPS_PER_S = 1.4
LARGER = 1.1


def draw_safety_car(canvas: Canvas, frame: Frame, lens: Lens, *, raised: bool) -> None:
    if not len(frame.safety_position) or bool(frame.safety_deck[0] & Deck.BRIDGE) != raised:
        return
    centre, length_px = lens.to_screen(complex(frame.safety_position[0])), drawn_length_px(lens)
    angle, art_px = float(frame.safety_heading[0]) + lens.angle, art_size_px(LARGER * length_px)
    zoom, spec = LARGER * length_px / art_px, _spec()
    shadow = canvas.painted(art.shadow, art_px, 0, SHADOW_OPACITY)
    cast = SHADOW_DIRECTION * SHADOW_REACH_M * lens.gain
    canvas.sprite(shadow, centre + cast, zoom=zoom, angle=angle)
    body = canvas.cached(
        ("safety car", art_px), lambda: art.portrait(spec, spec.look.livery, art_px)
    )
    canvas.sprite(body, centre, zoom=zoom, angle=angle)
    if frame.safety_lights[0]:
        sweep = canvas.flashes * math.sin(math.tau * SWEEPS_PER_S * frame.time_s)
        for side in (-1, 1):
            lamp = centre + side * 1j * LAMPS_ASIDE * cmath.rect(length_px, angle)
            strength = 0.5 + 0.5 * side * sweep
            draw_glow(canvas, lamp + 1.5 * (lamp - centre), 1.9 * length_px, AMBER, 0.6 * strength)
            draw_glow(canvas, lamp, 0.4 * length_px, mix(AMBER, WHITE, 0.5), strength)


@cache
def _spec() -> CarSpec:
    return load_spec(DESIGN)
