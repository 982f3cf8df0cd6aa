"""The racing car from above."""

from rules.cars.spec import Look
from sprites.cars.parts import (
    CARBON,
    DARK_PAINT,
    RUBBER,
    STEEL,
    TAIL_LAMP,
    Layers,
    Paintwork,
    axle,
    helmet,
    panel,
    plate,
    turret,
    tyre,
)
from sprites.palette import BLACK, WHITE, Colour, lightness, mix
from sprites.vector import box, disc, faded, line, mirrored, path, placed

FLOOR = "M-190 -52L-100 -62L-88 -92H30L62 -60L70 0L62 60L30 92H-88L-100 62L-190 52Z"
SIDEPODS = (
    "M-186 -22C-130 -26 -112 -80 -50 -84H14Q38 -82 42 -56L46 -30V30L42 56Q38 82 14 84H-50"
    "C-112 80 -130 26 -186 22Z"
)
WINGS = "M184 -100H220V100H184ZM-222 -78H-184V78H-222Z"
TUB = "M-150 -12L-60 -36H40C100 -32 160 -22 212 -14Q230 0 212 14C160 22 100 32 40 36H-60L-150 12Z"

Axle = tuple[float, float, float]
"""An axle's place along the car, and the length and width of its tyres."""


def open_wheeler(look: Look, paint: Paintwork, steer_degrees: float, *, edged: bool) -> Layers:
    """A pale edge helps a small picture stand off the asphalt."""
    return Layers(
        path(FLOOR, CARBON) + _running_gear(look, steer_degrees),
        _front_wing(look, paint)
        + _bodywork(paint, edged=edged)
        + _cockpit(look, paint)
        + _rear_wing(look, paint)
        + (turret(turret_x(look)) if look.turret else ""),
    )


def distant_open_wheeler(paint: Paintwork, steer_degrees: float) -> Layers:
    """A car that is a few pixels long is drawn bold, with no detail to muddy its colours."""
    hull = "M-196 -36L-84 -84H30L62 -42L206 -26V26L62 42L30 84H-84L-196 36Z"
    wheel = box(-42, -26, 84, 52, RUBBER, 10)
    pale_trim = lightness(paint.trim) > DARK_PAINT
    edge_cm = 28 if lightness(paint.body) > DARK_PAINT else 52
    return Layers(
        line(hull + WINGS, paint.pale, edge_cm)
        + axle(120, 92, wheel, steer_degrees)
        + axle(-132, 92, wheel),
        path(hull + WINGS, paint.body)
        + (path(WINGS, paint.trim) if pale_trim else box(-216, -70, 26, 140, paint.trim))
        + box(-30, -20, 70, 40, RUBBER, 18)
        + disc(0, 0, 14, WHITE),
    )


def tyre_bands(look: Look, colour: Colour, steer_degrees: float, band_cm: float) -> str:
    """The compound's colour, on the outer wall of each tyre."""
    return "".join(
        placed(
            box(2 - length / 2, side * width / 3 - band_cm / 2, length - 4, band_cm, colour, 7),
            at,
            side * (114 - width / 2),
            steer_degrees if at > 0 else 0,
        )
        for at, length, width in _axles(look)
        for side in (-1, 1)
    )


def turret_x(look: Look) -> float:
    return -124 if look.gunner else -92


def axle_spans(look: Look) -> list[tuple[float, float]]:
    """Where each axle's tyres end and begin, from nose to tail."""
    axles = sorted(_axles(look), reverse=True)
    return [(at - length / 2 - 6, at + length / 2 + 6) for at, length, _ in axles]


def _running_gear(look: Look, steer_degrees: float) -> str:
    return "".join(
        mirrored(line(f"M{at - 30} 20L{at} 78L{at + 22} 16", STEEL, 5, 0.85))
        + axle(at, 114 - width / 2, tyre(length, width), steer_degrees if at > 0 else 0)
        for at, length, width in _axles(look)
    )


def _axles(look: Look) -> list[Axle]:
    stretch = 8 if look.long_wheelbase else 0
    front = _end(128 + stretch, -1, look.front_wheels, 42, look.compact_front)
    return front + _end(-140 - stretch, 1, look.rear_wheels, 52, look.compact_rear)


def _end(x: float, inward: int, wheels: int, width: float, compact: bool) -> list[Axle]:
    """One end's wheels. Two pairs are shorter, to fit in the same place."""
    pairs = max(wheels // 2, 1)
    length = (80 if pairs == 1 else 62) * (0.78 if compact else 1)
    width *= 0.85 if compact else 1
    places = (x + inward * (pair * (length + 7) - (pairs - 1) * 14) for pair in range(pairs))
    return [(at, length, width) for at in places]


def _front_wing(look: Look, paint: Paintwork) -> str:
    span = 104 if look.airdam else 86
    wing = f"M184 {-span}H212L226 -20V20L212 {span}H184L188 0Z"
    flap = line(f"M194 28L192 {span - 6}", mix(paint.trim, BLACK, 0.35), 5)
    return panel(wing, paint.trim) + mirrored(flap + line(f"M182 {span}H216", paint.body, 9))


def _bodywork(paint: Paintwork, *, edged: bool) -> str:
    flank = path(
        "M-150 26C-120 40 -104 80 -50 84H14L16 72H-48C-96 68 -112 36 -150 26Z", paint.shade
    )
    flash = path("M-84 44Q-66 60 -40 61H14L16 47H-40Z", paint.trim)
    intake = line("M30 70L36 44", RUBBER, 9)
    return (
        (line(SIDEPODS + TUB, paint.pale, 20) if edged else panel(SIDEPODS + TUB, paint.body))
        + path(SIDEPODS, paint.body)
        + mirrored(flank + flash + intake)
        + path(TUB, paint.shine)
        + path("M66 -11L214 -5V5L66 11Z", paint.trim)
        + path("M-176 -3L-50 -13V13L-176 3Z", paint.trim)
    )


def _cockpit(look: Look, paint: Paintwork) -> str:
    back = -62 if look.gunner else -24
    mirrors = mirrored(box(50, 36, 10, 16, paint.trim, 4))
    crew = helmet(4, mix(paint.trim, WHITE, 0.25)) + (helmet(-38, STEEL) if look.gunner else "")
    screen = line("M40 -18Q56 0 40 18", STEEL, 4)
    return mirrors + box(back, -26, 54 - back, 52, RUBBER, 24) + screen + crew


def _rear_wing(look: Look, paint: Paintwork) -> str:
    span, front = (78, -184) if look.spoiler else (58, -196)
    return (
        box(-230, -9, 20, 18, TAIL_LAMP, 3)
        + plate(-224, front, span, paint.trim)
        + faded(box(-224, -span, 11, 2 * span, BLACK), 0.25)
        + box(-224, -16, front + 224, 32, paint.body)
        + mirrored(line(f"M-225 {span}H{front + 2}", paint.body, 9))
    )
