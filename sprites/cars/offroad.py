"""Off-road vehicles from above: one for each running gear."""

from collections.abc import Callable

from rules.cars.spec import Look
from rules.terrain import Gear
from sprites.cars.parts import (
    CARBON,
    COVERED_TURRET_X,
    GLASS,
    LAMP,
    RUBBER,
    STEEL,
    TAIL_LAMP,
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
from sprites.palette import AMBER, WHITE
from sprites.vector import box, disc, line, mirrored, path, placed, ring


def offroader(gear: Gear, look: Look, paint: Paintwork, steer_degrees: float) -> Layers:
    builders: dict[Gear, Callable[[Paintwork, float], Layers]] = {
        Gear.WHEELED: _truck,
        Gear.TRACKED: _crawler,
        Gear.HOVER: _hovercraft,
        Gear.AMPHIBIOUS: _amphibian,
        Gear.SNOWMOBILE: _snowmobile,
        Gear.DUNE_BUGGY: _buggy,
    }
    running_gear, body = builders[gear](paint, steer_degrees)
    return Layers(running_gear, body + (turret(COVERED_TURRET_X) if look.turret else ""))


def _belt(length: int, width: int) -> str:
    """A track, or a knobbly tyre."""
    cleats = "".join(
        f"M{x} {7 - width / 2}V{width / 2 - 7}"
        for x in range(12 - length // 2, length // 2 - 6, 20)
    )
    return (
        tyre(length, width)
        + box(6 - length / 2, 4 - width / 2, length - 12, width - 8, RUBBER)
        + line(cleats, (92, 96, 106), 7)
    )


def _truck(paint: Paintwork, steer_degrees: float) -> Layers:
    shell = "M-220 -82H170Q218 -80 222 -50V50Q218 80 170 82H-220Z"
    return Layers(
        line("M136 -90V90M-134 -90V90", CARBON, 26)
        + axle(136, 90, _belt(96, 48), steer_degrees)
        + axle(-134, 90, _belt(96, 48)),
        panel(shell, paint.body)
        + box(-206, -66, 136, 132, CARBON, 8)
        + placed(ring(34, TREAD, 22) + disc(0, 0, 15, STEEL), -146)
        + path("M-56 -72H72Q104 0 72 72H-56Z", GLASS)
        + box(-46, -64, 92, 128, paint.shine, 14)
        + box(-46, -20, 92, 40, paint.trim)
        + box(100, -20, 120, 40, paint.trim)
        + mirrored(disc(40, 16, 10, LAMP) + disc(40, 44, 10, LAMP) + box(202, 42, 14, 26, LAMP, 5))
        + line("M226 -56V56", STEEL, 9),
    )


def _crawler(paint: Paintwork, _steer_degrees: float) -> Layers:
    hull = "M-204 -68H150L210 -48V48L150 68H-204Z"
    vents = "".join(f"M{x} -42V42" for x in range(-182, -110, 18))
    return Layers(
        axle(0, 86, _belt(446, 56)),
        panel(hull, paint.body)
        + path("M150 -68L210 -48V48L150 68Z", paint.trim)
        + line(vents, CARBON, 9)
        + path("M-30 -56H100L126 -44V44L100 56H-30Z", GLASS)
        + box(-70, -52, 158, 104, paint.shine, 12)
        + disc(20, 0, 32, paint.shade)
        + disc(20, 0, 24, paint.trim)
        + mirrored(disc(190, 34, 9, LAMP)),
    )


def _hovercraft(paint: Paintwork, steer_degrees: float) -> Layers:
    skirt = "M-180 -110H90C260 -110 260 110 90 110H-180Q-224 110 -224 66V-66Q-224 -110 -180 -110Z"
    deck = "M-176 -86H86C226 -86 226 86 86 86H-176Q-200 86 -200 60V-60Q-200 -86 -176 -86Z"
    blades = line("M-26 0H26M0 -26V26", STEEL, 9)
    fan = disc(0, 0, 42, paint.trim) + disc(0, 0, 33, RUBBER) + placed(blades, degrees=30)
    return Layers(
        panel(skirt, CARBON) + axle(-200, 44, line("M14 0H-30", paint.trim, 13), -steer_degrees),
        panel(deck, paint.body)
        + path("M-90 -14H190V14H-90Z", paint.trim)
        + path("M-50 -46H60C140 -44 140 44 60 46H-50Z", GLASS)
        + box(-60, -42, 110, 84, paint.shine, 18)
        + line("M76 -26Q100 -18 104 2", WHITE, 7, 0.35)
        + axle(-142, 44, fan),
    )


def _amphibian(paint: Paintwork, steer_degrees: float) -> Layers:
    hull = "M-208 -84H60Q180 -80 226 0Q180 80 60 84H-208Z"
    lifebelt = ring(26, WHITE, 16) + line("M-26 0h.1M26 0h.1M0 -26v.1M0 26v.1", TAIL_LAMP, 16)
    return Layers(
        line("M104 -90V90", CARBON, 22)
        + axle(104, 90, _belt(78, 44), steer_degrees)
        + axle(-54, 90, _belt(78, 44))
        + axle(-146, 90, _belt(78, 44))
        + mirrored(line("M-206 36H-222M-224 20V52", AMBER, 9)),
        panel(hull, paint.body)
        + path("M96 -58Q170 -48 202 0Q170 48 96 58Z", paint.trim)
        + box(-190, -64, 250, 128, paint.shade, 16)
        + path("M-50 -60H56Q96 0 56 60H-50Z", GLASS)
        + box(-60, -56, 96, 112, paint.shine, 12)
        + placed(lifebelt, -136),
    )


def _snowmobile(paint: Paintwork, steer_degrees: float) -> Layers:
    ski = panel("M-78 -12H52Q84 -10 90 0Q84 10 52 12H-78Z", paint.trim)
    cowl = "M-10 -70Q110 -84 196 -22Q208 0 196 22Q110 84 -10 70Z"
    return Layers(
        mirrored(line("M90 40L132 94L150 30", STEEL, 8))
        + axle(132, 96, ski, steer_degrees)
        + placed(_belt(250, 124), -102),
        plate(-176, 0, 46, paint.body)
        + box(-150, -26, 160, 52, CARBON, 22)
        + panel(cowl, paint.body)
        + path("M84 -20L198 -8V8L84 20Z", paint.trim)
        + path("M44 -46Q110 0 44 46Q62 0 44 -46Z", GLASS)
        + line("M28 -44L-34 -34V34L28 44", paint.trim, 20)
        + line("M30 -52V52", RUBBER, 9)
        + helmet(-20, paint.shine),
    )


def _buggy(paint: Paintwork, steer_degrees: float) -> Layers:
    tub = "M-130 -58L-20 -72L70 -60L214 -30Q230 0 214 30L70 60L-20 72L-130 58Z"
    cage = "M-70 -54H44V54H-70ZM-70 -54L-196 -30V30L-70 54M44 -54L100 -40M44 54L100 40"
    return Layers(
        mirrored(line("M110 30L156 92L176 24M-110 40L-150 80L-186 30", STEEL, 8))
        + axle(156, 96, _belt(80, 34), steer_degrees)
        + axle(-150, 82, _belt(112, 64)),
        box(-226, -36, 112, 72, STEEL, 10)
        + line("M-196 -24V24M-176 -24V24M-156 -24V24", CARBON, 8)
        + panel(tub, paint.body)
        + path("M76 -18L208 -9V9L76 18Z", paint.trim)
        + box(-66, -48, 122, 96, RUBBER, 14)
        + helmet(-12, WHITE)
        + line(cage, paint.trim, 11)
        + mirrored(disc(56, 22, 11, LAMP)),
    )
