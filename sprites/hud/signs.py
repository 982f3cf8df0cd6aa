"""Small pictures for flags, penalties and the weather. Each is told by its shape alone."""

from enum import Enum, auto

from rules.weather import Rain
from sprites.palette import AMBER, MUTED, NIGHT, RED, TEXT, WHITE, Colour, mix
from sprites.vector import box, disc, line, path, placed

YELLOW: Colour = (255, 222, 40)
BLUE: Colour = (70, 150, 255)
GO: Colour = (60, 210, 110)
SIGN_SIZE = (48, 44)
SKY_SIZE = (32, 30)
CLOTH = "M-15 -16Q-6 -21 2 -15T20 -15V8Q10 14 2 8T-15 7Z"
POLE = "M-17 -18V19"
CLOUD = "M-8 3A5 5 0 0 1 -8 -7A7 7 0 0 1 5 -8A5.5 5.5 0 0 1 8 3Z"


class Sign(Enum):
    YELLOW_FLAG = auto()
    BLUE_FLAG = auto()
    GREEN_FLAG = auto()
    SAFETY_CAR = auto()
    PENALTY = auto()
    RAIN = auto()


def sign_shapes(sign: Sign) -> str:
    match sign:
        case Sign.YELLOW_FLAG:
            return _flag(YELLOW, line("M2 -10V-2", NIGHT, 4) + disc(2, 4, 2.3, NIGHT))
        case Sign.BLUE_FLAG:
            return _flag(BLUE, line("M-7 -10L-1 -4L-7 2M4 -9L10 -3L4 3", WHITE, 3))
        case Sign.GREEN_FLAG:
            return _flag(GO, line("M-6 -4L0 2L11 -8", NIGHT, 3.5))
        case Sign.SAFETY_CAR:
            body = path("M-18 14V1L-14 -2L-10 -11H10L14 -2L18 1V14H11V10H-11V14Z", TEXT)
            lamps = disc(-12, 4, 2.6, NIGHT) + disc(12, 4, 2.6, NIGHT)
            bar = box(-9, -18, 8, 5, AMBER, 2) + box(1, -18, 8, 5, AMBER, 2)
            return body + path("M-10 -2L-8 -8H8L10 -2Z", NIGHT) + lamps + bar
        case Sign.PENALTY:
            face = disc(0, 2, 17, RED) + disc(0, 2, 13, WHITE) + box(-5, -20, 10, 5, RED, 2)
            return face + line("M0 -7V2L6 6", NIGHT, 3)
    return f'<g transform="scale(1.4)">{sky_shapes(Rain.HEAVY)}</g>'


def sky_shapes(rain: Rain) -> str:
    if rain is Rain.NONE:
        rays = "".join(placed(line("M9 0H12", AMBER, 2), degrees=45 * ray) for ray in range(8))
        return disc(0, 0, 6, AMBER) + rays
    cloud = path(CLOUD, mix(TEXT, MUTED, (rain - 1) / 2))
    if rain is Rain.STORM:
        bolt = path("M1 -2L-5 7H-1L-3 14L6 4H1L4 -2Z", YELLOW, line=NIGHT, width=1)
        return line("M-8 6L-10 11M10 6L8 11", BLUE, 2) + cloud + bolt
    drops = "M-2 7L-3 9M4 7L3 9" if rain is Rain.LIGHT else "M-6 6L-9 13M0 6L-3 13M6 6L3 13"
    return cloud + line(drops, BLUE, 2.2)


def _flag(colour: Colour, emblem: str) -> str:
    return path(CLOTH, colour) + emblem + line(POLE, TEXT, 2.5)
