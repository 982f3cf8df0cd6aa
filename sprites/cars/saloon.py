"""The road car from above, with its light bar."""

from rules.cars.spec import Look
from sprites.cars.parts import (
    COVERED_TURRET_X,
    GLASS,
    LAMP,
    RUBBER,
    TAIL_LAMP,
    Layers,
    Paintwork,
    axle,
    panel,
    plate,
    turret,
    tyre,
)
from sprites.palette import AMBER, WHITE
from sprites.vector import box, line, mirrored, path

SHELL = (
    "M-222 -62Q-220 -96 -170 -99L-40 -95L140 -99Q214 -94 224 -46V46Q214 94 140 99L-40 95"
    "L-170 99Q-220 96 -222 62Z"
)
GLASSHOUSE = "M-150 -58Q-166 0 -150 58L-80 80H62Q112 0 62 -80H-80Z"
ROOF = "M-104 -58Q-112 0 -104 58L24 62Q42 0 24 -62Z"


def saloon(look: Look, paint: Paintwork, steer_degrees: float) -> Layers:
    side = (
        line("M-104 58L-148 62M24 62L62 80M-40 60V80", paint.body, 9)
        + line("M96 68Q160 66 204 44", paint.shade, 5)
        + path("M186 84Q210 74 216 44L200 50Z", LAMP)
        + line("M-217 40Q-217 72 -200 84", TAIL_LAMP, 11)
        + box(52, 92, 16, 20, paint.shade, 5)
    )
    return Layers(
        axle(138, 92, tyre(76, 38), steer_degrees) + axle(-136, 92, tyre(76, 38)),
        panel(SHELL, paint.body)
        + mirrored(box(-220, 7, 442, 19, paint.trim))
        + path(GLASSHOUSE, GLASS)
        + line("M52 -50Q68 -24 68 4", WHITE, 7, 0.3)
        + path(ROOF, paint.shine)
        + mirrored(side + box(-106, 7, 138, 19, paint.trim))
        + (plate(-222, -196, 84, paint.trim) if look.spoiler else "")
        + (turret(COVERED_TURRET_X) if look.turret else "")
        + box(-22, -70, 34, 140, RUBBER, 10)
        + mirrored(box(-17, 16, 24, 49, AMBER, 7))
        + box(-15, -11, 20, 22, WHITE, 4),
    )
