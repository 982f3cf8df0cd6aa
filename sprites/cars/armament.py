"""What a duelling car carries, from above: guns, droppers, rockets, boosters and its ramplate.

A fitting points along +x, and ends at the origin. It is about 110 by 48, which is larger than life,
so that it can be told from its shape and colour on a car 26 pixels long.
"""

from collections.abc import Sequence

from rules.cars.armament import Weapon
from rules.cars.drivetrain import Booster
from rules.cars.weapon_parts import CounterKind
from sprites.cars.parts import CARBON, RUBBER, STEEL, TREAD, Paintwork, panel
from sprites.palette import CYAN, RED, WHITE, Colour, mix
from sprites.vector import box, disc, faded, line, mirrored, path, placed, scaled

FITTING_CM = 52
"""The width that a fitting takes on its face."""
LONGEST = 1.2
"""With room to spare, a fitting grows by this much. From afar it grows wider still."""
GUNMETAL: Colour = (92, 99, 112)
BRIGHT: Colour = (226, 231, 238)
HAZARD: Colour = (255, 206, 32)
BRASS: Colour = (222, 170, 70)
FIRE: Colour = (255, 92, 24)
LOADS: dict[CounterKind, Colour] = {
    "mines": RED,
    "spear-mines": HAZARD,
    "spikes": BRIGHT,
    "oil": (70, 56, 104),
    "flaming-oil": (226, 36, 28),
    "ice": (170, 232, 255),
    "smoke": (196, 200, 206),
    "paint": (255, 70, 190),
    "flame-cloud": HAZARD,
    "smoke-stream": (196, 200, 206),
    "flame-stream": FIRE,
}
"""The colour of the tank that holds each."""


def weapon(fitted: Weapon) -> str:
    figures = fitted.figures
    match figures.family, figures.drops:
        case "gun", _:
            return _gun(figures.spaces, shells=figures.burst)
        case "rocket", _:
            return rocket() if figures.shots == 1 else _launcher()
        case "laser", _:
            return _laser()
        case _, None:
            return _casing(-52, 44, 13, GUNMETAL) + disc(-10, 0, 10, RED)
        case _, "mines" | "spear-mines" as mines:
            return _mine_rack(LOADS[mines])
        case _, "spikes":
            return _spike_hopper()
        case _, load:
            return _tank(LOADS[load])


def bold_weapon(fitted: Weapon) -> str:
    """From afar, outlines would muddy it, so a dropper is a block of its load's colour."""
    match fitted.figures.drops:
        case None:
            return weapon(fitted)
        case "mines" | "spear-mines":
            return (
                box(-128, -27, 126, 54, HAZARD)
                + box(-106, -11, 32, 22, RUBBER)
                + box(-54, -11, 32, 22, RUBBER)
            )
        case load:
            return box(-96, -26, 94, 52, RUBBER, 14) + box(-90, -21, 86, 42, LOADS[load], 10)


def discharger(fitted: Weapon) -> str:
    colour = LOADS[fitted.figures.drops or "smoke"]
    return _casing(-18, 16, 20, colour) + line("M-10 -9v1M-10 8v1", RUBBER, 8)


def booster(fitted: Booster) -> str:
    """A jump jet is its round intake, and any other is a tube with a bell."""
    if fitted.face == "underbody":
        blades = line("M-13 0H13M0 -13V13M-9 -9L9 9M-9 9L9 -9", CYAN, 4)
        return disc(0, 0, 29, RUBBER) + disc(0, 0, 25, BRIGHT) + disc(0, 0, 18, CARBON) + blades
    return (
        path("M-40 -11L-3 -22V22L-40 11Z", GUNMETAL, line=RUBBER, width=6)
        + line("M-5 -17V17", FIRE, 7)
        + panel("M-36 -19H-92Q-122 -14 -128 0Q-122 14 -92 19H-36Z", BRIGHT)
        + box(-92, 8, 56, 11, STEEL)
        + box(-84, -19, 14, 38, RED)
    )


def rocket() -> str:
    fins = path("M-96 -19L-70 0L-96 19Z", RED, line=RUBBER, width=4)
    return fins + _casing(-90, 62, 10, WHITE) + panel("M-30 -10Q-12 -9 -2 0Q-12 9 -30 10Z", RED)


def pod(paint: Paintwork) -> str:
    """It lies about the origin."""
    tips = mirrored(panel("M52 2H66L90 11L66 20H52Z", RED))
    fins = path("M-84 -26H-66L-40 0L-66 26H-84L-76 0Z", RED, line=RUBBER, width=4)
    return (
        fins
        + tips
        + _casing(-70, 128, 21, BRIGHT)
        + box(-10, -21, 34, 42, paint.shade)
        + line("M-60 0H-20M34 0H50", STEEL, 3)
    )


def platform(weapons: Sequence[Weapon]) -> str:
    """It lies about the origin."""
    rack = disc(0, 0, 42, RUBBER) + disc(0, 0, 36, GUNMETAL) + line("M-14 -50V50", RUBBER, 14)
    in_order = sorted(weapons, key=lambda each: each.figures.family)
    return rack + placed(abreast(from_middle([weapon(each) for each in in_order[::-1]]), 116), 54)


def turret(weapons: Sequence[Weapon], paint: Paintwork, *, bold: bool) -> str:
    """It turns about the origin. A gun that fires shells reaches past the nose."""
    if all(each.figures.burst and each.figures.family == "gun" for each in weapons):
        barrels = placed(abreast([_long_barrel(bold=bold)] * len(weapons), 76), 258)
    else:
        barrels = placed(scaled(abreast([weapon(each) for each in weapons], 76), 1.3, 1.1), 166)
    dome = "M-54 -26L-30 -46H22L48 -22V22L22 46H-30L-54 26Z"
    if bold:
        return disc(0, 0, 62, RUBBER) + barrels + disc(0, 0, 48, paint.trim)
    return (
        faded(disc(0, 0, 60, RUBBER), 0.45)
        + barrels
        + path(dome, mix(paint.trim, RUBBER, 0.3), line=RUBBER, width=10)
        + scaled(path(dome, paint.trim), 0.74, 0.74)
        + disc(-12, -8, 17, RUBBER)
        + disc(-12, -8, 12, GUNMETAL)
        + box(14, 12, 18, 12, CYAN, 3)
    )


def ramplate(*, bold: bool) -> str:
    """A plough with warning bars. Its point is at the origin."""
    blade = "M-2 0L-40 116H-84L-62 0L-84 -116H-40Z"
    if bold:
        return path(blade, HAZARD, line=HAZARD, width=14) + line(
            "M-96 112L-76 0L-96 -112", RUBBER, 16
        )
    bars = "".join(
        path(f"M{-62 - y * 0.19} {y}l{48 - y * 0.14} -16l-7 22l{y * 0.14 - 45} 16Z", RUBBER)
        for y in (20, 62)
    )
    edge = line("M-42 114L-5 0L-42 -114", BRIGHT, 11)
    return path(blade, HAZARD, line=RUBBER, width=8) + mirrored(bars) + edge


def abreast(fittings: Sequence[str], room_cm: float, largest: float = 1) -> str:
    """Side by side, and smaller if they must be to fit."""
    size = min(room_cm / (FITTING_CM * max(len(fittings), 1)), largest)
    first = (1 - len(fittings)) / 2
    row = "".join(placed(each, 0, (first + n) * FITTING_CM) for n, each in enumerate(fittings))
    return scaled(row, max(min(size, LONGEST), 0.8), size)


def from_middle(fittings: Sequence[str]) -> list[str]:
    """The first in the middle of the row, and the rest to each side in turn."""
    return [*fittings[1::2][::-1], *fittings[::2]]


def _casing(left: float, length: float, half_width: float, colour: Colour) -> str:
    edge = box(left - 4, -half_width - 4, length + 8, 2 * half_width + 8, RUBBER, 9)
    return edge + box(left, -half_width, length, 2 * half_width, colour, 6)


def _barrel(y: float, width: float) -> str:
    return line(f"M-70 {y}H-8", RUBBER, width + 7) + line(f"M-70 {y}H-8", BRIGHT, width)


def _long_barrel(*, bold: bool) -> str:
    if bold:
        return box(-240, -28, 240, 56, RUBBER) + box(-240, -17, 240, 34, WHITE)
    tube = (
        box(-240, -14, 226, 28, RUBBER)
        + box(-240, -9, 226, 18, WHITE)
        + box(-240, 3, 226, 6, STEEL)
    )
    brake = _casing(-32, 26, 15, BRIGHT) + line("M-24 -9V9M-14 -9V9", RUBBER, 4)
    return tube + _casing(-224, 48, 16, GUNMETAL) + _casing(-124, 20, 12, GUNMETAL) + brake


def _gun(spaces: float, *, shells: bool) -> str:
    if shells:
        barrels = _barrel(0, 9 + spaces) + _casing(-17, 12, 10, GUNMETAL)
    else:
        barrels = "".join(_barrel(y, 5) for y in ((-12, 0, 12) if spaces > 1 else (-7, 7)))
        barrels += box(-30, -17, 9, 34, RUBBER, 3)
    breech = _casing(-106, 42, 16, GUNMETAL) + line("M-96 -8V8M-86 -8V8M-76 -8V8", BRASS, 5)
    return barrels + breech


def _launcher() -> str:
    tips = mirrored(panel("M-32 3H-22L-4 11L-22 19H-32Z", RED))
    return tips + _casing(-104, 72, 20, GUNMETAL) + mirrored(line("M-94 10H-42", BRIGHT, 10))


def _laser() -> str:
    return (
        faded(disc(-16, 0, 20, CYAN), 0.45)
        + _casing(-76, 58, 9, CYAN)
        + line("M-72 0H-18", WHITE, 5)
        + line("M-58 -14V14M-44 -14V14M-30 -14V14", CARBON, 6)
        + _casing(-106, 34, 16, BRIGHT)
        + disc(-14, 0, 9, WHITE)
    )


def _mine_rack(cap: Colour) -> str:
    mine = disc(0, 0, 18, RUBBER) + disc(0, 0, 14, GUNMETAL) + disc(0, 0, 9, cap)
    bars = line("M-14 -16l8 8M-14 -2l8 8M-14 12l5 5", RUBBER, 5)
    return (
        _casing(-120, 116, 22, HAZARD) + bars + "".join(placed(mine, x) for x in (-38, -69, -100))
    )


def _spike_hopper() -> str:
    teeth = path("M-36 -24L-2 -22L-24 -9L2 0L-24 9L-2 22L-36 24Z", BRIGHT, line=RUBBER, width=4)
    return teeth + _casing(-66, 32, 20, GUNMETAL) + line("M-58 -9l16 18M-58 9l16 -18", BRIGHT, 4)


def _tank(colour: Colour) -> str:
    return (
        path("M-36 -6L-4 -16V16L-36 6Z", STEEL, line=RUBBER, width=6)
        + box(-112, -24, 84, 48, RUBBER, 22)
        + box(-108, -20, 76, 40, colour, 18)
        + line("M-94 -9H-46", WHITE, 6, 0.5)
        + line("M-86 -20V20M-54 -20V20", TREAD, 5)
    )
