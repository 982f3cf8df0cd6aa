"""A mechanic from above, in centimetres, facing +x. All are larger than life, to be seen."""

from enum import Enum, auto

from rules.cars.spec import Livery
from sprites.cars.parts import GLASS, RUBBER, STEEL, TREAD, panel
from sprites.palette import BLACK, GREEN, RED, WHITE, Colour, mix
from sprites.vector import box, disc, faded, line, mirrored, path, placed

EXTENT_CM = (300, 150)
SHOULDERS = "M-24 -30Q-22 -50 0 -50Q20 -50 22 -30V30Q20 50 0 50Q-22 50 -24 30Z"
HOSE: Colour = (250, 214, 70)


class Tool(Enum):
    NONE = auto()
    GUN = auto()
    WHEEL = auto()
    JACK = auto()
    NOZZLE = auto()
    STOP_BOARD = auto()
    GO_BOARD = auto()


def mechanic(livery: Livery, tool: Tool, band: Colour = WHITE) -> str:
    """`band` is the colour of the tyre that he carries."""
    reach = "M4 40L22 36" if tool is Tool.NONE else "M4 38L34 32L52 12"
    arms = line(reach, mix(livery.body, BLACK, 0.6), 25) + line(reach, livery.body, 17)
    helmet = disc(2, 0, 27, mix(livery.trim, BLACK, 0.6)) + disc(2, 0, 22, livery.trim)
    visor = line("M17 -13Q27 0 17 13", GLASS, 9) + disc(-5, -7, 6, mix(livery.trim, WHITE, 0.6))
    shadow = faded(disc(0, 0, 54, BLACK), 0.22)
    body = mirrored(arms) + panel(SHOULDERS, livery.body)
    return shadow + _held(tool, band) + body + helmet + visor


def wheel_stack(band: Colour) -> str:
    return disc(0, 0, 44, RUBBER) + disc(0, 0, 33, band) + disc(0, 0, 24, TREAD)


def _held(tool: Tool, band: Colour) -> str:
    match tool:
        case Tool.GUN:
            return line("M48 0H84", RUBBER, 24) + line("M52 0H96", STEEL, 12)
        case Tool.WHEEL:
            return placed(wheel_stack(band), 72)
        case Tool.JACK:
            return line("M50 -18V18M50 0H120", STEEL, 12) + box(112, -34, 26, 68, RED, 6)
        case Tool.NOZZLE:
            return line("M20 0H70", RUBBER, 36) + line("M60 0H104", STEEL, 20)
        case Tool.STOP_BOARD:
            board = disc(0, 0, 36, WHITE) + disc(0, 0, 30, RED) + box(-6, -21, 12, 42, WHITE)
            return line("M40 0H90", STEEL, 9) + placed(board, 110)
        case Tool.GO_BOARD:
            arrow = path("M-18 -8L0 20L18 -8Z", WHITE)
            board = disc(0, 0, 36, WHITE) + disc(0, 0, 30, GREEN) + arrow
            return line("M40 0H90", STEEL, 9) + placed(board, 110)
    return ""
