"""Text: measured, fitted, wrapped and rendered. A letter that no font has is drawn as a box."""

import unicodedata

import pygame

from sprites.cache import Cache
from sprites.palette import WHITE, Colour
from sprites.typefaces import JOINERS, Face, Typefaces, is_own, own_font

LONGEST_LINE = 300
"""This is more characters than any window has room for."""
SMALLEST_FIT = 0.75
"""Text that is too wide shrinks to this share of its size before it loses its end."""
BOX = pygame.FRect(0.08, -0.68, 0.5, 0.68)
"""The box is measured from the baseline in shares of the text's size, with equal gaps beside it."""


def font(size: int, *, bold: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(own_font(bold=bold), size)


def _shaping_font(face: Face, size: int) -> pygame.Font:
    shaping = pygame.Font(face.path, size)
    shaping.set_script(face.script)
    shaping.set_direction(pygame.DIRECTION_RTL if face.right_to_left else pygame.DIRECTION_LTR)
    return shaping


def legible(text: str) -> str:
    """One line, with a question mark for each character that is not for printing."""
    line = unicodedata.normalize("NFC", text[:LONGEST_LINE])
    return line if line.isprintable() else "".join(_drawable(c) for c in line)


def _drawable(character: str) -> str:
    printable = character.isprintable() or character in JOINERS
    return " " if character.isspace() else character if printable else "?"


def _points(size: float) -> int:
    return max(round(size), 4)


def _ascent(face: pygame.Font, text: str) -> int:
    """The pixels from the text's top to its baseline, which a tall accent pushes down."""
    return max([face.get_ascent(), *(glyph[3] for glyph in face.metrics(text) if glyph)])


def _width(face: pygame.Font | None, text: str, size: float) -> int:
    return face.size(text)[0] if face else round((BOX.right + BOX.left) * size)


class Lettering:
    def __init__(self) -> None:
        self._fonts: Cache[tuple[int, bool | Face], pygame.Font] = Cache(96)
        self._typefaces = {bold: Typefaces(bold=bold) for bold in (False, True)}

    def _font(self, size: float, *, bold: bool) -> pygame.Font:
        return self._fonts.get((_points(size), bold), lambda: font(_points(size), bold=bold))

    def _runs(self, line: str, size: float, *, bold: bool) -> list[tuple[pygame.Font | None, str]]:
        def opened(face: Face) -> pygame.Font:
            return self._fonts.get(
                (_points(size), face), lambda: _shaping_font(face, _points(size))
            )

        runs = self._typefaces[bold].runs(line)
        return [(opened(face) if face.path else None, text) for face, text in runs]

    def measure(self, text: str, size: float, *, bold: bool = False) -> tuple[int, int]:
        face, line = self._font(size, bold=bold), legible(text)
        if is_own(line):
            return face.size(line)[0], face.get_height()
        runs = self._runs(line, size, bold=bold)
        return sum(_width(*run, size) for run in runs), face.get_height()

    def render(
        self, text: str, size: float, width: float | None, *, bold: bool, colour: Colour = WHITE
    ) -> pygame.Surface:
        """The line is made no wider than `width`."""
        line = legible(text)
        if width is not None:
            line, size = self._fit(line, size, width, bold=bold)
        face = self._font(size, bold=bold)
        if not self.measure(line, size, bold=bold)[0]:
            return pygame.Surface((1, face.get_height()), pygame.SRCALPHA)
        if is_own(line):
            return face.render(line, True, colour)
        return self._render_mixed(line, size, colour, bold=bold)

    def _render_mixed(
        self, line: str, size: float, colour: Colour, *, bold: bool
    ) -> pygame.Surface:
        """Fonts share one baseline. The line grows evenly for any taller than the game's own."""
        width, height = self.measure(line, size, bold=bold)
        spare = round(size)
        surface = pygame.Surface((width, height + 2 * spare), pygame.SRCALPHA)
        x, baseline = 0, spare + self._font(size, bold=bold).get_ascent()
        for face, text in self._runs(line, size, bold=bold):
            if face is None:
                box = pygame.Rect([round(share * size) for share in BOX]).move(x, baseline)
                pygame.draw.rect(surface, colour, box, max(round(size / 16), 1))
            elif face.size(text)[0]:
                surface.blit(face.render(text, True, colour), (x, baseline - _ascent(face, text)))
            x += _width(face, text, size)
        ink = surface.get_bounding_rect()
        cut = min(ink.top, surface.height - ink.bottom, spare) if ink else spare
        return surface.subsurface(surface.get_rect().inflate(0, -2 * cut)).copy()

    def wrap(self, text: str, size: float, width: float, *, bold: bool = False) -> list[str]:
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
