"""The interface's colours, and the one direction of light."""

import cmath

Colour = tuple[int, int, int]
Paint = Colour | tuple[int, int, int, int]
"""A colour, perhaps with an opacity from 0 to 255."""

NIGHT: Colour = (13, 17, 25)
SLATE: Colour = (44, 52, 68)
MUTED: Colour = (156, 167, 186)
TEXT: Colour = (244, 246, 250)
WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
ACCENT: Colour = (255, 204, 48)
"""The player, and whatever has the focus."""
GREEN: Colour = (70, 220, 130)
AMBER: Colour = (255, 176, 40)
RED: Colour = (248, 66, 62)
PURPLE: Colour = (200, 128, 255)
"""The best time in the race."""
CYAN: Colour = (84, 214, 255)
"""The colour of Push."""

PLAYERS: tuple[Colour, ...] = (ACCENT, (96, 176, 255), (255, 122, 144), (232, 238, 244))
"""The players' colours in split screen. Each is always shown with the player's number."""

PANEL: Paint = (*NIGHT, 226)
"""This lies behind text."""
SCRIM: Paint = (*NIGHT, 150)
"""This lies over a race that a menu covers."""

SHADOW_DIRECTION = cmath.rect(1, cmath.pi / 4)
"""The light comes from the upper left."""


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def lightness(colour: Colour) -> float:
    """Lightness runs from 0 to 1, as the eye sees it."""
    return (0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]) / 255


def ink_on(colour: Colour) -> Colour:
    """The colour of text that can be read on this one."""
    return NIGHT if lightness(colour) > 0.55 else WHITE
