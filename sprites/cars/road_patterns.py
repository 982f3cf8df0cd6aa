"""The livery patterns that are cut differently for a road body, whose bonnet and roof are broad."""

from rules.cars.spec import Pattern
from sprites.palette import WHITE
from sprites.vector import box, line, mirrored, path

_FLAMES = (
    "M250 -1V120H120Q40 112 -60 84Q30 92 84 82Q128 76 150 66Q118 52 96 58Q76 62 56 54Q84 52 98 42"
    "Q122 30 168 38Q150 18 124 20Q100 22 70 8Q110 12 132 6L160 -1Z"
    "M10 40Q-30 58 -84 42Q-48 42 -36 30Q-66 28 -96 10Q-54 18 -34 8L-70 -1H10Z"
)
_CLAW = "M{0} 130Q{1} 60 {2} 14Q{3} 66 {4} 130Z"
ROAD_STENCILS: dict[Pattern, str] = {
    "stripes": mirrored(box(-250, 7, 500, 23, WHITE)),
    "chevrons": "".join(line(f"M{x - 70} -110L{x} 0L{x - 70} 110", WHITE, 17) for x in (158, 200)),
    "tiger": mirrored(
        "".join(
            path(_CLAW.format(x + 6, x + 16, x - 40, x - 8, x - 34), WHITE)
            for x in range(-150, 220, 66)
        )
    ),
    "flames": mirrored(path(_FLAMES, WHITE)),
    "bolt": mirrored(path("M226 18L146 44L158 56L40 100L126 54L112 40Z", WHITE))
    + path("M96 0L-28 -34L-20 -8L-170 -20L-26 36L-34 8Z", WHITE),
}
