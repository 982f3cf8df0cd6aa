"""Text in the game's font: measured, fitted, wrapped and rendered."""

from importlib.resources import files

import pygame

from sprites.cache import Cache
from sprites.palette import WHITE, Colour

LONGEST_LINE = 300
"""In characters: more than any window has room for."""
SMALLEST_FIT = 0.75
"""Text that is too wide shrinks to this share of its size before it loses its end."""


def font(size: int, *, bold: bool) -> pygame.Font:
    pygame.font.init()
    name = "Play-Bold.ttf" if bold else "Play-Regular.ttf"
    return pygame.Font(str(files("sprites") / "fonts" / name), size)


def legible(text: str) -> str:
    """One line, with a question mark for each character that cannot be drawn."""
    line = text[:LONGEST_LINE]
    return line if line.isprintable() else "".join(_drawable(c) for c in line)


def _drawable(character: str) -> str:
    return " " if character.isspace() else character if character.isprintable() else "?"


class Lettering:
    def __init__(self) -> None:
        self._fonts: Cache[tuple[int, bool], pygame.Font] = Cache(64)

    def _font(self, size: float, *, bold: bool) -> pygame.Font:
        points = max(round(size), 4)
        return self._fonts.get((points, bold), lambda: font(points, bold=bold))

    def measure(self, text: str, size: float, *, bold: bool) -> tuple[int, int]:
        face = self._font(size, bold=bold)
        return face.size(legible(text))[0], face.get_height()

    def render(
        self, text: str, size: float, width: float | None, *, bold: bool, colour: Colour = WHITE
    ) -> pygame.Surface:
        """No wider than `width`."""
        line = legible(text)
        if width is not None:
            line, size = self._fit(line, size, width, bold=bold)
        face = self._font(size, bold=bold)
        if not face.size(line)[0]:
            return pygame.Surface((1, face.get_height()), pygame.SRCALPHA)
        return face.render(line, True, colour)

    def wrap(self, text: str, size: float, width: float, *, bold: bool) -> list[str]:
        """Break at spaces. A word too long for a line has one to itself."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.measure(f"{lines[-1]} {word}", size, bold=bold)[0] <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def _fit(self, line: str, size: float, width: float, *, bold: bool) -> tuple[str, float]:
        smallest = size * SMALLEST_FIT
        while self.measure(line, size, bold=bold)[0] > width and size - 1 >= smallest:
            size -= 1
        kept = line
        while line and self.measure(line, size, bold=bold)[0] > width:
            kept = kept[:-1].rstrip()
            line = f"{kept}…" if kept else ""
        return line, size
