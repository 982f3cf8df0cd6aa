"""The animals from the front, head and shoulders."""

from collections.abc import Callable

from sprites.animals import coats as c
from sprites.animals.parts import INK, IVORY, PINK, blob, dark, eye, hide, light, limb, patch, twin
from sprites.palette import WHITE, Colour
from sprites.vector import disc, line, path, placed


def _eyes(x: float, y: float, radius: float) -> str:
    return eye(-x, y, radius, "calm", 0.18 + 0.1j) + eye(x, y, radius, "calm", -0.18 + 0.1j)


def _shoulders(half: float, colour: Colour) -> str:
    """Their lower edge follows the rim of the portrait."""
    low = (100**2 - half**2) ** 0.5
    return hide(
        f"M{-half} {low}Q{-half * 0.7} 20 0 20"
        f"Q{half * 0.7} 20 {half} {low}A100 100 0 0 1 {-half} {low}Z",
        colour,
    )


def bull() -> str:
    return (
        _shoulders(72, dark(c.BULL))
        + twin(
            placed(blob(0, 0, 20, 11, c.BULL) + patch(2, 0, 11, 5, PINK), 58, -12, 14)
            + hide("M28 -52C58 -46 68 -60 64 -88C96 -56 74 -22 36 -28Z", IVORY)
        )
        + hide("M0 -58C62 -58 50 0 40 34H-40C-50 0 -62 -58 0 -58Z", c.BULL)
        + hide("M-26 -52Q-16 -74 0 -66Q18 -76 26 -52L16 -38L10 -46L0 -32L-8 -46L-18 -38Z", c.MANE)
        + _eyes(21, -8, 12)
        + twin(line("M8 -17L36 -28", INK, 7))
        + blob(0, 36, 45, 29, light(c.BULL, 0.6))
        + twin(patch(18, 27, 6, 7, INK))
        + line("M-30 46Q0 62 30 44", INK, 3.5)
        + limb("M-14 31A16 16 0 1 0 14 31", c.GOLD, 4)
    )


def mustang() -> str:
    return (
        hide(
            "M0 -74C60 -80 62 -30 74 -8L60 -10L76 28L60 22L66 62"
            "L0 60L-52 40L-44 20L-56 14C-46 -20 -50 -70 0 -74Z",
            c.MANE,
        )
        + _shoulders(48, dark(c.MUSTANG, 0.18))
        + twin(
            hide("M14 -58Q18 -84 36 -92Q48 -66 36 -46Z", c.MUSTANG)
            + path("M25 -60L34 -78L35 -56Z", PINK)
        )
        + hide("M0 -66C56 -66 42 -4 28 36H-28C-42 -4 -56 -66 0 -66Z", c.MUSTANG)
        + path("M0 -44L9 -26L5 24H-5L-9 -26Z", WHITE)
        + blob(0, 46, 34, 28, light(c.MUSTANG, 0.45))
        + twin(patch(15, 35, 5, 7, INK))
        + hide("M-19 52Q0 57 19 52Q16 67 0 67Q-16 67 -19 52Z", WHITE)
        + line("M0 56V66", INK, 2)
        + _eyes(23, -16, 12)
        + hide("M-14 -70Q8 -88 22 -62Q20 -44 -2 -36L2 -48Q-12 -34 -30 -38Q-16 -50 -14 -70Z", c.MANE)
    )


def troll() -> str:
    return (
        _shoulders(78, dark(c.TROLL))
        + hide("M-28 -46L-38 -78L-16 -66L-8 -94L6 -70L26 -88L24 -64L42 -68L28 -44Z", c.TROLL_HAIR)
        + twin(
            hide("M42 -22L90 -36Q84 8 48 14Z", c.TROLL)
            + path("M54 -14L78 -22Q72 -2 54 3Z", dark(c.TROLL))
        )
        + hide("M0 -58C44 -58 48 -20 56 20C64 78 -64 78 -56 20C-48 -20 -44 -58 0 -58Z", c.TROLL)
        + eye(-20, -18, 15, "calm", -0.2 - 0.15j)
        + eye(21, -16, 10, "calm", 0.25 + 0.2j)
        + line("M-36 -40Q-22 -48 -8 -40M10 -31L34 -29", INK, 5)
        + hide("M-36 32Q0 44 36 30Q26 54 0 54Q-26 54 -36 32Z", c.MANE)
        + twin(hide("M20 49Q22 30 32 16Q40 32 32 42Z", IVORY))
        + blob(0, 10, 19, 18, (206, 160, 110))
        + patch(-6, 3, 5, 4, light((206, 160, 110), 0.5))
        + disc(-42, 8, 4, dark(c.TROLL))
        + disc(36, 0, 3, dark(c.TROLL))
    )


def ostrich() -> str:
    ruff = "".join(
        blob(x, y, 14, 13, WHITE) for x, y in ((-32, 66), (32, 66), (-17, 74), (17, 74), (0, 78))
    )
    bow = twin(hide("M0 0L26 -16Q36 0 26 16Z", c.BOW)) + blob(0, 0, 7, 8, light(c.BOW))
    return (
        hide("M-66 75Q-40 48 0 52Q40 48 66 75A100 100 0 0 1 -66 75Z", c.PLUMES)
        + limb("M0 0Q-8 40 0 68", c.OSTRICH, 22)
        + ruff
        + limb("M-8 -58L-18 -78M0 -58L-2 -84", WHITE, 5)
        + blob(0, -20, 46, 42, c.OSTRICH)
        + twin(line("M36 -36L52 -44M32 -42L44 -54M25 -46L32 -59", INK, 3.5) + disc(33, -2, 7, PINK))
        + _eyes(20, -28, 18)
        + hide("M-22 10Q0 42 22 10Z", dark(c.BEAK, 0.2))
        + hide("M-30 8Q-12 -12 0 -10Q12 -12 30 8Q0 26 -30 8Z", c.BEAK)
        + twin(disc(6, 0, 2, INK))
        + placed(bow, 26, -68, 24)
    )


def hog() -> str:
    return (
        _shoulders(84, dark(c.HOG, 0.18))
        + hide("M-22 -50L-20 -74L-8 -64L0 -84L8 -64L20 -74L22 -50Z", c.BRISTLES)
        + hide("M0 -58C50 -58 56 -24 68 10C84 84 -84 84 -68 10C-56 -24 -50 -58 0 -58Z", c.HOG)
        + twin(
            hide("M28 -54Q58 -78 80 -46Q74 -26 64 -20Q56 -40 42 -36Z", dark(c.HOG, 0.15))
            + patch(48, 14, 12, 9, PINK)
        )
        + _eyes(24, -18, 11)
        + twin(hide("M12 -20A12 12 0 0 1 36 -20Z", dark(c.HOG, 0.15)))
        + line("M-36 36Q0 56 36 36M-16 58Q0 63 16 58", INK, 3.5)
        + twin(hide("M26 42Q38 32 38 14Q52 34 36 44Z", IVORY))
        + blob(0, 13, 28, 20, PINK)
        + twin(patch(10, 13, 5, 8, INK))
    )


def wolf() -> str:
    pale = light(c.WOLF, 0.75)
    return (
        _shoulders(60, dark(c.WOLF))
        + hide("M-44 44H44Q36 70 0 92Q-36 70 -44 44Z", c.TROLL_HAIR)
        + twin(
            hide("M14 -50L52 -88Q68 -52 52 -20Z", dark(c.WOLF, 0.3))
            + path("M31 -48L49 -69Q55 -50 48 -36Z", PINK)
        )
        + hide(
            "M0 -56Q48 -56 56 -14L76 6L60 10L70 28L48 30Q24 62 0 62"
            "Q-24 62 -48 30L-70 28L-60 10L-76 6L-56 -14Q-48 -56 0 -56Z",
            c.WOLF,
        )
        + twin(path("M-1 -2Q10 0 14 6Q40 -6 56 13L63 25L46 27Q24 59 -1 60Z", pale))
        + path("M-14 -53H14L0 -22Z", dark(c.WOLF, 0.3))
        + _eyes(24, -12, 11)
        + twin(
            line("M12 -21L38 -27", INK, 5.5) + path("M10 42L15 53L20 40Z", WHITE, line=INK, width=2)
        )
        + twin(line("M0 26V35Q14 48 29 33", INK, 3.5))
        + hide("M-13 14Q0 8 13 14Q10 27 0 28Q-10 27 -13 14Z", INK)
        + patch(-4, 15, 4, 2, WHITE)
    )


def goat() -> str:
    return (
        _shoulders(50, dark(c.GOAT, 0.14))
        + twin(
            hide("M8 -50C12 -96 58 -98 72 -62C52 -78 34 -72 30 -44Z", c.HORN)
            + line("M15 -68L32 -60M28 -82L39 -70", INK, 2.5)
            + placed(blob(0, 0, 27, 12, c.GOAT) + patch(2, 0, 17, 5, PINK), 58, -18, 24)
        )
        + hide("M-16 50Q-14 78 2 92Q2 78 16 50Z", c.HORN)
        + hide("M0 -58C56 -58 42 0 28 34C22 68 -22 68 -28 34C-42 0 -56 -58 0 -58Z", c.GOAT)
        + patch(21, -16, 17, 20, c.HORN)
        + _eyes(21, -14, 12)
        + hide("M-10 22H10L0 33Z", PINK)
        + twin(line("M0 33V39Q9 48 17 39", INK, 3))
        + line("M14 44L46 36", dark(c.TROLL), 3.5)
        + "".join(placed(disc(7, 0, 5.5, WHITE), 50, 35, turn) for turn in range(0, 360, 72))
        + disc(50, 35, 4.5, c.GOLD)
    )


def plain() -> str:
    return (
        _shoulders(60, dark(c.PLAIN, 0.2))
        + twin(blob(44, -48, 22, 22, c.PLAIN) + disc(45, -49, 11, PINK))
        + blob(0, 0, 60, 55, c.PLAIN)
        + _eyes(24, -10, 13)
        + blob(0, 25, 25, 20, IVORY)
        + patch(0, 16, 9, 6, INK)
        + twin(line("M0 20V27Q7 36 14 28", INK, 3) + patch(42, 16, 8, 6, PINK))
    )


FACES: dict[str, Callable[[], str]] = {
    face.__name__: face for face in (bull, mustang, troll, ostrich, hog, wolf, goat, plain)
}
