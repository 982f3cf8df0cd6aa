"""The animals from above, each as a function of its pose and its racing colour."""

from collections.abc import Callable

from sprites.animals import coats as c
from sprites.animals.parts import (
    INK,
    IVORY,
    PINK,
    Pose,
    blob,
    dark,
    eye,
    hide,
    hoof,
    legs,
    light,
    limb,
    patch,
    paw,
    puff,
    saddle_cloth,
)
from sprites.palette import RED, WHITE, Colour
from sprites.vector import disc, line, mirrored, path, placed


def _head(shapes: str, x: float, pose: Pose, lunge: float = 12) -> str:
    return placed(shapes, x + lunge * pose.effort + 3 * pose.stride, 0, 16 * pose.sway)


def _tail(shapes: str, x: float, pose: Pose) -> str:
    return placed(shapes, x, 0, 24 * pose.wag)


def bull(pose: Pose, colour: Colour) -> str:
    tail = limb("M0 0Q-16 6 -28 0", c.BULL, 4) + hide("M-24 0Q-32 -12 -48 0Q-32 12 -24 0Z", c.MANE)
    body = hide(
        "M-72 0C-72 -40 -40 -34 -20 -36C10 -50 46 -46 46 0C46 46 10 50 -20 36C-40 34 -72 40 -72 0Z",
        c.BULL,
    )
    hump = patch(12, -3, 20, 25, light(c.BULL, 0.22))
    horn = hide("M4 18C2 48 26 62 54 46C30 48 22 38 22 18Z", IVORY)
    head = (
        mirrored(placed(blob(0, 0, 8, 14, dark(c.BULL)), -5, 30, 25) + horn)
        + blob(18, 0, 28, 25, c.BULL)
        + path("M54 -8A9 9 0 1 1 54 8", None, line=c.GOLD, width=4)
        + blob(43, 0, 14, 20, light(c.BULL, 0.6))
        + mirrored(patch(47, 8, 3, 4, INK) + eye(22, 12, 7.5, pose.mood))
        + hide("M-8 -12Q8 -18 12 -6L7 -3L14 1L7 4L11 9Q2 18 -8 12Q-14 0 -8 -12Z", c.MANE)
        + mirrored(puff(66 + 8 * pose.effort, 20, 10 * pose.effort, WHITE, 0.9))
    )
    feet = legs(pose, (22, -48), 39, dark(c.BULL), hoof())
    return (
        feet
        + _tail(tail, -68, pose)
        + body
        + hump
        + saddle_cloth(-28, 35, colour)
        + _head(head, 40, pose)
    )


def mustang(pose: Pose, colour: Colour) -> str:
    flick = 14 * pose.wag
    tail = hide(
        f"M4 0C-14 -20 -34 {-14 - flick} -58 {flick - 6}L-44 2L-54 {flick + 12}C-30 16 -12 14 4 0Z",
        c.MANE,
    )
    body = hide(
        "M-68 0C-68 -36 -34 -30 -14 -26C10 -32 34 -28 36 0C34 28 10 32 -14 26C-34 30 -68 36 -68 0Z",
        c.MUSTANG,
    )
    spots = "".join(
        disc(x, y, r, IVORY) for x, y, r in ((-52, -12, 5), (-44, 10, 6), (-58, 5, 3), (-40, -6, 3))
    )
    mane = hide(
        f"M36 0Q28 -12 16 -8L8 {-17 + flick / 3}L4 -8L-10 {-15 + flick / 3}"
        f"L-10 -6L-28 {flick / 3}L-10 6L-6 14L4 8L12 15L17 8Q28 12 36 0Z",
        c.MANE,
    )
    head = (
        limb("M-14 0H22", c.MUSTANG, 25)
        + mirrored(hide("M22 10L6 27Q26 28 32 14Z", dark(c.MUSTANG, 0.12)))
        + hide("M18 0C18 -24 46 -22 56 -13C80 -18 80 18 56 13C46 22 18 24 18 0Z", c.MUSTANG)
        + patch(65, 0, 8, 11, dark(c.MUSTANG, 0.4))
        + path("M36 0L44 -4L62 0L44 4Z", WHITE)
        + mirrored(disc(68, 5, 2.4, INK) + eye(42, 13, 7, pose.mood))
        + mane
    )
    streaks = mirrored(
        line(f"M-20 46h{-70 * pose.effort}M20 56h{-50 * pose.effort}", WHITE, 4, pose.effort)
    )
    feet = legs(pose, (18, -46), 29, dark(c.MUSTANG, 0.15), hoof())
    return (
        streaks
        + feet
        + _tail(tail, -64, pose)
        + body
        + spots
        + saddle_cloth(-16, 27, colour)
        + _head(head, 28, pose)
    )


def troll(pose: Pose, colour: Colour) -> str:
    shapes = ""
    for side in (-1, 1):
        x, y = -26 - side * 34 * pose.stride - 24 * pose.sprawl, side * (24 + 14 * pose.sprawl)
        toes = "".join(blob(x + 25, y + dy, 6, 5, dark(c.TROLL, 0.1)) for dy in (-9, 9, 0))
        shapes += toes + blob(x - 4, y, 30, 15, dark(c.TROLL, 0.15))
    for side in (-1, 1):
        throw = pose.effort * (side > 0)
        x, y = (
            36 + side * 24 * pose.stride + 36 * throw,
            side * (62 + 10 * pose.sprawl - 22 * throw),
        )
        shapes += limb(f"M-4 {side * 38}Q{x / 3} {side * 70} {x} {y}", c.TROLL, 19)
        if side > 0:
            rock = hide("M-13 -8L-2 -16L13 -10L16 5L4 15L-12 10Z", c.STONE) + line(
                "M-4 -7L6 -5", WHITE, 3
            )
            shapes += placed(rock, x + 16 + 10 * throw, y - 4, 90 * throw)
        shapes += blob(x, y, 15, 14, c.TROLL) + line(
            f"M{x + 7} {y - 5}h6M{x + 7} {y + 4}h6", INK, 2
        )
    warts = "".join(disc(x, y, 3.5, dark(c.TROLL)) for x, y in ((0, -42), (-9, -37), (-3, 41)))
    head = (
        mirrored(hide("M-4 20L-14 48Q12 44 14 22Z", c.TROLL) + hide("M24 13L44 24L22 24Z", IVORY))
        + blob(6, 0, 28, 27, light(c.TROLL, 0.15))
        + blob(35, 0, 14, 11, (206, 160, 110))
        + mirrored(eye(17, 12, 7.5, pose.mood, 0.25 - 0.3j))
        + hide(
            "M6 0L-2 -8L0 -18L-12 -12L-24 -18L-22 -6L-36 0L-22 6L-24 18L-12 12L0 18L-2 8Z",
            c.TROLL_HAIR,
        )
    )
    torso = blob(-14, 0, 40, 52, c.TROLL) + warts + saddle_cloth(-32, 36, colour)
    return shapes + placed(torso, 0, 0, 8 * pose.stride + 5 * pose.wag) + _head(head, 26, pose, 4)


def ostrich(pose: Pose, colour: Colour) -> str:
    shapes = ""
    for side in (-1, 1):
        x, y = -6 + side * 58 * pose.stride, side * (28 + 30 * pose.sprawl)
        shapes += limb(f"M-24 {side * 14}L{x} {y}l22 {side * 2}M{x} {y}l15 {side * 13}", c.BEAK, 6)
    plume = hide("M0 0C-14 -16 -50 -14 -52 0C-50 14 -14 16 0 0Z", WHITE) + line(
        "M-8 0H-40", PINK, 2.5
    )
    fan = "".join(placed(plume, 0, 0, degrees) for degrees in (-44, 44, -22, 22, 0))
    wing = hide("M4 -6C0 22 -30 30 -62 20L-52 14L-66 6L-52 2L-60 -8Z", WHITE) + hide(
        "M4 -6C2 18 -22 24 -44 14L-38 7L-46 0L-40 -8Z", dark(c.PLUMES, 0.15)
    )
    spread = 8 * abs(pose.stride) + 42 * pose.effort + 30 * pose.sprawl
    reach, lean = 70 + 20 * pose.effort + 5 * pose.stride, 14 * pose.sway
    bow = mirrored(hide("M-15 0L-26 16Q-14 23 -6 15Z", c.BOW)) + blob(-15, 0, 5, 5, c.BOW)
    head = (
        hide("M10 -11Q42 -8 42 0Q42 8 10 11Z", c.BEAK)
        + blob(0, 0, 19, 17, c.OSTRICH)
        + mirrored(line("M6 18l1 8M11 16l5 7", INK, 2.2) + eye(5, 10, 8, pose.mood))
        + bow
    )
    return (
        shapes
        + _tail(fan, -52, pose)
        + blob(-22, 0, 44, 32, c.PLUMES)
        + mirrored(placed(wing, 2, 24, -spread))
        + saddle_cloth(-28, 21, colour)
        + limb(f"M12 0Q42 {-lean} {reach} {lean}", c.OSTRICH, 10)
        + "".join(blob(x, y, 8, 8, WHITE) for x, y in ((11, -11), (11, 11), (17, 0)))
        + placed(head, reach, lean, 20 * pose.sway)
    )


def hog(pose: Pose, colour: Colour) -> str:
    tail = limb("M0 0C-12 -14 -26 -4 -17 4C-8 8 -14 -14 -32 -6", c.HOG, 4)
    gas = puff(-90 - 12 * pose.effort, 0, 21 * pose.effort, c.GAS, 0.9)
    body = blob(-12, 0, 62, 52 + 3 * pose.stride, c.HOG) + patch(
        -16, -8, 46, 34, light(c.HOG, 0.18)
    )
    mud = patch(-52, 17, 12, 10, dark(c.HOG)) + patch(14, -32, 10, 7, dark(c.HOG))
    ridge = hide("M44 0L30 -10L26 -5L14 -11L10 -5L-4 -9V9L10 5L14 11L26 5L30 10Z", c.BRISTLES)
    head = (
        mirrored(hide("M32 14Q50 36 60 20Q48 24 44 10Z", IVORY))
        + blob(12, 0, 29, 31, c.HOG)
        + blob(43, 0, 11, 17, PINK)
        + mirrored(
            patch(46, 6, 3, 4, INK)
            + disc(25, 22, 5, PINK)
            + eye(20, 12, 6.5, "shut" if pose.effort > 0.5 else pose.mood)
            + hide("M-8 16Q-14 38 2 48Q14 34 8 20Z", dark(c.HOG, 0.15))
        )
    )
    feet = legs(pose, (16, -44), 46, dark(c.HOG, 0.15), hoof(c.BRISTLES))
    back = body + mud + ridge + saddle_cloth(-20, 48, colour)
    return gas + feet + _tail(tail, -72, pose) + back + _head(head, 44, pose, 0)


def wolf(pose: Pose, colour: Colour) -> str:
    tail = hide("M4 0C-10 -20 -40 -20 -60 0C-40 20 -10 20 4 0Z", c.WOLF) + hide(
        "M-60 0Q-50 -10 -40 -12L-44 -5L-37 0L-44 5L-40 12Q-50 10 -60 0Z", WHITE
    )
    body = hide(
        "M-62 0C-62 -30 -34 -26 -16 -23C8 -32 34 -30 36 0C34 30 8 32 -16 23C-34 26 -62 30 -62 0Z",
        c.WOLF,
    )
    ruff = hide(
        "M24 -22L0 -36L2 -26L-14 -27L-8 -16L-22 -10L-14 0L-22 10L-8 16L-14 27L2 26L0 36L24 22Z",
        light(c.WOLF, 0.65),
    )
    jaw = hide("M0 -8H32Q38 0 32 8H0Z", RED) + path(
        "M16 8l4 8l4 -8l4 8l4 -8Z", WHITE, line=INK, width=1.5
    )
    head = (
        ruff
        + (mirrored(placed(jaw, 28, 0, 24 * pose.effort)) if pose.effort else "")
        + (limb(f"M50 6l8 {10 + 4 * pose.wag}", PINK, 6) if pose.stride or pose.sprawl else "")
        + hide("M-4 0C-4 -30 30 -28 38 -11L60 -8Q68 0 60 8L38 11C30 28 -4 30 -4 0Z", c.WOLF)
        + path("M36 -8L59 -6Q65 0 59 6L36 8L26 0Z", light(c.WOLF, 0.75))
        + patch(63, 0, 6, 7, INK)
        + mirrored(
            hide("M16 15L-10 33L-4 8Z", dark(c.WOLF, 0.35))
            + path("M8 16L-4 25L-1 13Z", PINK)
            + eye(25, 12, 6.5, pose.mood)
        )
    )
    feet = legs(pose, (16, -42), 28, dark(c.WOLF, 0.15), paw(light(c.WOLF, 0.7)))
    back = body + patch(-26, 0, 30, 12, dark(c.WOLF, 0.3)) + saddle_cloth(-16, 25, colour)
    return feet + _tail(tail, -56, pose) + back + _head(head, 36, pose)


def goat(pose: Pose, colour: Colour) -> str:
    tail = hide("M2 -8Q-16 -10 -24 0Q-16 10 2 8Z", c.GOAT)
    body = hide(
        "M-64 0C-66 -26 -50 -30 -44 -28L-42 -34L-30 -30H0L4 -35L14 -29"
        "Q40 -24 40 0Q40 24 14 29L4 35L0 30H-30L-42 34L-44 28C-50 30 -66 26 -64 0Z",
        c.GOAT,
    )
    horn = hide("M14 4C-6 0 -30 10 -34 32C-20 18 -2 16 14 15Z", c.HORN) + line(
        "M0 5v9M-11 8l3 8", INK, 1.8
    )
    head = (
        hide("M48 -7L72 0L48 7Z", c.HORN)
        + mirrored(placed(blob(0, 0, 7, 16, c.GOAT) + patch(0, 2, 3, 9, PINK), 12, 30, -12))
        + hide("M0 0C0 -26 30 -24 40 -13C62 -14 62 14 40 13C30 24 0 26 0 0Z", c.GOAT)
        + patch(51, 0, 4, 6, PINK)
        + mirrored(eye(28, 12, 7, pose.mood) + horn)
    )
    feet = legs(pose, (18, -44), 31, dark(c.GOAT, 0.12), hoof(c.MANE))
    back = body + patch(-48, 9, 10, 11, c.HORN) + saddle_cloth(-16, 30, colour)
    return feet + _tail(tail, -62, pose) + back + _head(head, 38, pose, 22)


def plain(pose: Pose, colour: Colour) -> str:
    """A stand-in for an animal of the player's own."""
    head = (
        mirrored(blob(0, 25, 13, 13, c.PLAIN) + disc(0, 27, 6, PINK))
        + blob(16, 0, 29, 28, c.PLAIN)
        + blob(39, 0, 11, 13, IVORY)
        + patch(46, 0, 4, 6, INK)
        + mirrored(eye(21, 12, 8, pose.mood))
    )
    feet = legs(pose, (14, -40), 34, dark(c.PLAIN, 0.15), paw(IVORY))
    back = blob(-12, 0, 52, 36, c.PLAIN) + saddle_cloth(-16, 34, colour)
    return feet + _tail(blob(-8, 0, 14, 14, IVORY), -62, pose) + back + _head(head, 36, pose)


BODIES: dict[str, Callable[[Pose, Colour], str]] = {
    body.__name__: body for body in (bull, mustang, troll, ostrich, hog, wolf, goat, plain)
}
