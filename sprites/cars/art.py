"""Pictures of a car, nose to the right: from above, from the side, from below, and its shadow."""

import math

import pygame
from msgspec.structs import replace

from rules.cars.design import Design
from rules.cars.spec import CarSpec, Livery
from rules.units import CAR_LENGTH_M
from sprites.cars import armament, bolt_ons, duellist
from sprites.cars.offroad import offroader
from sprites.cars.open_wheeler import (
    FLOOR,
    distant_open_wheeler,
    open_wheeler,
    turret_x,
    tyre_bands,
)
from sprites.cars.parts import (
    CARBON,
    COVERED_TURRET_X,
    GLASS,
    RUBBER,
    STEEL,
    TREAD,
    Layers,
    Paintwork,
    axle,
    helmet,
    panel,
    plate,
    turret,
    tyre,
)
from sprites.cars.patterns import patterned
from sprites.cars.road_bodies import BODIES
from sprites.cars.road_patterns import ROAD_STENCILS
from sprites.cars.saloon import SHELL, saloon
from sprites.palette import BLACK, Colour
from sprites.vector import box, disc, faded, line, path, placed, render

LENGTH_CM = CAR_LENGTH_M * 100
EXTENT_CM = (484, 262)
"""The car, its edge lines and its turned wheels."""
LAYER_EXTENT_CM = (496, 276)
"""A layer is larger, with room for full lock, and for the body to lean."""
FLANK_EXTENT_CM = (484, 124)
DETAILED_PX = 36
BOLD_PX = 48
EDGED_PX = 90
SHADOW_EXTENT_CM = (500, 270)
SHADOW_BLUR_CM = 14
BAND_CM, BAND_PX = 16, 2.0
"""The width of the band on a tyre, whichever is more."""
PLANK: Colour = (176, 138, 88)
WHOLE: frozenset[str] = frozenset()
"""What an undamaged car has lost."""


def portrait(spec: CarSpec, livery: Livery, length_px: float) -> pygame.Surface:
    """The car from above. The picture is a little larger than the car."""
    scale = length_px / LENGTH_CM
    if not (design := duelling_design(spec)):
        picture = patterned(
            lambda paint: "".join(_layers(spec, paint, length_px, 0)), livery, EXTENT_CM, scale
        )
        return _with_bolt_ons(picture, spec, length_px, WHOLE, EXTENT_CM)
    wheels = duellist.running_gear(design, 0, WHOLE, bold=length_px < BOLD_PX)
    picture = render(wheels, EXTENT_CM, scale)
    picture.blit(_duelling_body(design, livery, length_px, WHOLE, EXTENT_CM))
    if spec.look.turret:
        on_roof = placed(_duelling_turret(design, livery, length_px), duellist.turret_x(design))
        picture.blit(render(on_roof, EXTENT_CM, scale))
    return picture


def duelling_design(spec: CarSpec) -> Design | None:
    """The design that a duelling car is drawn from. One on another class's body has none."""
    design = spec.design
    return design if spec.kind == "duel" and design and design.body in BODIES else None


def length_share(spec: CarSpec) -> float:
    """How much of a car's length its picture fills."""
    if design := duelling_design(spec):
        body = BODIES[design.body]
        return min((body.nose - body.tail + 30) / LENGTH_CM, 1)
    return 1


def hull(spec: CarSpec, livery: Livery, length_px: float) -> pygame.Surface:
    """The portrait without the turret, which turns on its own."""
    return portrait(_unarmed(spec), livery, length_px)


def running_gear(
    spec: CarSpec,
    livery: Livery,
    length_px: float,
    steer_degrees: float,
    band: Colour | None,
    lost: frozenset[str] = WHOLE,
) -> pygame.Surface:
    """The lower layer of the hull. `band` marks racing tyres."""
    if design := duelling_design(spec):
        shapes = duellist.running_gear(design, steer_degrees, lost, bold=length_px < BOLD_PX)
    else:
        shapes = _layers(spec, livery, length_px, steer_degrees).running_gear
    if band and spec.kind == "f1":
        band_cm = max(BAND_CM, BAND_PX * LENGTH_CM / length_px)
        shapes += tyre_bands(spec.look, band, steer_degrees, band_cm)
    return render(shapes, LAYER_EXTENT_CM, length_px / LENGTH_CM)


def bodywork(
    spec: CarSpec, livery: Livery, length_px: float, lost: frozenset[str] = WHOLE
) -> pygame.Surface:
    """The upper layer of the hull."""
    if design := duelling_design(spec):
        return _duelling_body(design, livery, length_px, lost, LAYER_EXTENT_CM)
    picture = patterned(
        lambda paint: _layers(_unarmed(spec), paint, length_px, 0).body,
        livery,
        LAYER_EXTENT_CM,
        length_px / LENGTH_CM,
    )
    return _with_bolt_ons(picture, spec, length_px, lost, LAYER_EXTENT_CM)


def shows_losses(spec: CarSpec) -> bool:
    """Whether its picture is painted again without what it has lost."""
    return bool(duelling_design(spec)) or bolt_ons.has_any(spec.design)


def _with_bolt_ons(
    picture: pygame.Surface,
    spec: CarSpec,
    length_px: float,
    lost: frozenset[str],
    extent: tuple[int, int],
) -> pygame.Surface:
    if spec.design and bolt_ons.has_any(spec.design):
        roof_x = turret_place(spec) * LENGTH_CM
        if shapes := bolt_ons.shapes(spec.design, roof_x, lost, bold=length_px < BOLD_PX):
            picture.blit(render(shapes, extent, length_px / LENGTH_CM))
    return picture


def _duelling_body(
    design: Design, livery: Livery, length_px: float, lost: frozenset[str], extent: tuple[int, int]
) -> pygame.Surface:
    scale, bold = length_px / LENGTH_CM, length_px < BOLD_PX

    def shell(paint: Livery) -> str:
        return duellist.painted_shell(design, Paintwork(paint.body, paint.trim), bold=bold)

    picture = patterned(shell, livery, extent, scale, ROAD_STENCILS)
    fittings = duellist.fittings(design, Paintwork(livery.body, livery.trim), lost, bold=bold)
    picture.blit(render(fittings, extent, scale))
    return picture


def _layers(spec: CarSpec, livery: Livery, length_px: float, steer_degrees: float) -> Layers:
    paint = Paintwork(livery.body, livery.trim)
    match spec.kind:
        case "f1" if length_px < DETAILED_PX:
            return distant_open_wheeler(paint, steer_degrees)
        case "f1":
            return open_wheeler(spec.look, paint, steer_degrees, edged=length_px < EDGED_PX)
        case "road" | "duel":
            return saloon(spec.look, paint, steer_degrees)
        case "offroad":
            return offroader(spec.running_gear, spec.look, paint, steer_degrees)


def _unarmed(spec: CarSpec) -> CarSpec:
    return replace(spec, look=replace(spec.look, turret=False))


def turret_top(spec: CarSpec, livery: Livery, length_px: float) -> pygame.Surface:
    """On a distant car a small one is larger than life, or it would not be seen to turn."""
    if design := duelling_design(spec):
        return render(
            _duelling_turret(design, livery, length_px), (540, 130), length_px / LENGTH_CM
        )
    return render(turret(0), (140, 70), max(length_px, DETAILED_PX) / LENGTH_CM)


def _duelling_turret(design: Design, livery: Livery, length_px: float) -> str:
    paint = Paintwork(livery.body, livery.trim)
    return armament.turret(design.weapons_on("turret"), paint, bold=length_px < BOLD_PX)


def turret_place(spec: CarSpec) -> float:
    """The turret's place, in car lengths ahead of the centre."""
    if design := duelling_design(spec):
        return duellist.turret_x(design) / LENGTH_CM
    return (turret_x(spec.look) if spec.kind == "f1" else COVERED_TURRET_X) / LENGTH_CM


def underside(spec: CarSpec, livery: Livery, length_px: float) -> pygame.Surface:
    if design := duelling_design(spec):
        shapes = duellist.floor(design, Paintwork(livery.body, livery.trim))
        return render(shapes, EXTENT_CM, length_px / LENGTH_CM)
    if spec.kind == "f1":
        nose = path("M60 -32L220 -14V14L60 32Z", livery.body)
        wings = plate(186, 220, 96, livery.trim) + plate(-224, -190, 72, livery.trim)
        floor = wings + nose + panel(FLOOR, TREAD) + box(-170, -16, 250, 32, PLANK, 6)
    else:
        exhaust = line("M150 20H-90L-120 44H-220", STEEL, 12)
        floor = panel(SHELL, livery.body) + box(-204, -80, 408, 160, TREAD, 30) + exhaust
    axles = line("M130 -90V90M-140 -90V90", STEEL, 9)
    wheels = axle(130, 92, tyre(80, 44)) + axle(-140, 90, tyre(80, 48))
    return render(floor + axles + wheels, EXTENT_CM, length_px / LENGTH_CM)


def right_flank(spec: CarSpec, livery: Livery, length_px: float) -> pygame.Surface:
    """The car from the side, with the wheels towards the bottom of the picture."""
    if design := duelling_design(spec):
        shapes = duellist.flank(design, Paintwork(livery.body, livery.trim))
        return render(shapes, FLANK_EXTENT_CM, length_px / LENGTH_CM)
    if spec.kind == "f1":
        body = (
            helmet(6, livery.trim)
            + panel("M-196 36V4L-40 -50H-20L-16 4H40L70 -6L224 26V36Z", livery.body)
            + panel("M-226 -46H-182L-190 -6H-226Z", livery.trim)
            + line("M-90 18H40M186 38H222", livery.trim, 13)
        )
    else:
        body = (
            panel("M-222 36V-10L-160 -16L-104 -54H26L84 -14L222 2V36Z", livery.body)
            + path("M-130 -16L-96 -44H22L62 -16Z", GLASS)
            + line("M-210 8H210", livery.trim, 12)
        )
    wheel = disc(0, 0, 40, RUBBER) + disc(0, 0, 21, STEEL) + disc(0, 0, 8, CARBON)
    wheels = placed(wheel, 130, 18) + placed(wheel, -140, 18)
    return render(body + wheels, FLANK_EXTENT_CM, length_px / LENGTH_CM)


def left_flank(spec: CarSpec, livery: Livery, length_px: float) -> pygame.Surface:
    return pygame.transform.flip(right_flank(spec, livery, length_px), False, True)


def shadow(length_px: float, degrees: float = 0, opacity: float = 1) -> pygame.Surface:
    scale = length_px / LENGTH_CM
    shape = placed(faded(box(-214, -100, 428, 200, BLACK, 60), opacity), degrees=degrees)
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    long, wide = SHADOW_EXTENT_CM
    sharp = render(shape, (long * cos + wide * sin, long * sin + wide * cos), scale)
    return pygame.transform.box_blur(sharp, max(round(SHADOW_BLUR_CM * scale), 1))
