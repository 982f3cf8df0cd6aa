"""Which font draws each character: the game's own, or else one of the system's."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import pygame
import pygame.freetype

FAVOURITES = (
    *("segoeui", "yugothic", "microsoftyahei", "malgungothic", "leelawadeeui", "nirmalaui"),
    *("helveticaneue", "hiraginosansgb", "applesdgothicneo", "geezapro", "thonburi"),
    *("notosans", "notosanscjkjp", "notosansarabic", "notosansthai", "dejavusans"),
)
"""The plain faces of Windows, macOS and Linux, which are tried before all the others."""
STAND_INS = ("lastresort", "adobeblank")
"""These claim every character, and draw none."""
JOINERS = "\u200c\u200d"
RIGHT_TO_LEFT = ("R", "AL")
SCRIPTS = {
    **{"ARABIC": "Arab", "HEBREW": "Hebr", "SYRIAC": "Syrc", "THAANA": "Thaa", "THAI": "Thai"},
    **{"LAO": "Laoo", "KHMER": "Khmr", "MYANMAR": "Mymr", "TIBETAN": "Tibt", "TAMIL": "Taml"},
    **{"DEVANAGARI": "Deva", "BENGALI": "Beng", "GURMUKHI": "Guru", "GUJARATI": "Gujr"},
    **{"ORIYA": "Orya", "TELUGU": "Telu", "KANNADA": "Knda", "MALAYALAM": "Mlym"},
    **{"SINHALA": "Sinh"},
}
"""The scripts whose letters join or change places: how their names begin, and their ISO codes."""
OTHER_SCRIPT = "Zyyy"


class Face(NamedTuple):
    path: str | None
    """None where no font has the character."""
    script: str = OTHER_SCRIPT
    right_to_left: bool = False


def own_font(*, bold: bool) -> str:
    return str(files("sprites") / "fonts" / ("Play-Bold.ttf" if bold else "Play-Regular.ttf"))


def is_own(line: str) -> bool:
    """Whether the game's font has it all."""
    return line.isascii() or all(map(_is_own, line))


class Typefaces:
    def __init__(self, *, bold: bool) -> None:
        self._bold = bold
        self._faces: dict[str, Face] = {}

    def runs(self, line: str) -> list[tuple[Face, str]]:
        """The line in pieces of one face each, from left to right. A box stands for one letter."""
        letters = list(_letters(line))
        self._look_up({*letters, *(letter[0] for letter in letters)} - self._faces.keys())
        pieces: list[tuple[Face, str]] = []
        for letter in letters:
            drawn = letter if self._faces[letter].path else letter[0]
            if (face := self._faces[drawn]).path and pieces and pieces[-1][0] == face:
                drawn = pieces.pop()[1] + drawn
            pieces.append((face, drawn))
        return _in_reading_order(pieces)

    def _look_up(self, letters: set[str]) -> None:
        """All at once, as there may be hundreds of fonts to open."""
        own = Face(own_font(bold=self._bold))
        self._faces |= {letter: own if is_own(letter) else Face(None) for letter in letters}
        wanted = {letter for letter in letters if not is_own(letter)}
        for path in system_fonts(bold=self._bold) if wanted else ():
            for letter in _among(path, wanted):
                script = SCRIPTS.get(
                    unicodedata.name(letter[0], "").partition(" ")[0], OTHER_SCRIPT
                )
                backwards = unicodedata.bidirectional(letter[0]) in RIGHT_TO_LEFT
                self._faces[letter] = Face(path, script, backwards)
                wanted.remove(letter)
            if not wanted:
                return


@cache
def system_fonts(*, bold: bool) -> tuple[str, ...]:
    """Their paths, best first."""
    installed = [name for name in pygame.font.get_fonts() if name not in STAND_INS]
    others = sorted(installed, key=lambda name: ("sans" not in name, "mono" in name, name))
    names = [*(name for name in FAVOURITES if name in installed), *others]
    return tuple(dict.fromkeys(filter(None, (pygame.font.match_font(n, bold) for n in names))))


def _letters(line: str) -> Iterator[str]:
    """Each with the marks that belong to it."""
    letter = ""
    for character in line:
        if letter and character not in JOINERS and unicodedata.category(character)[0] != "M":
            yield letter
            letter = ""
        letter += character
    if letter:
        yield letter


@cache
def _is_own(character: str) -> bool:
    return bool(_among(own_font(bold=False), {character}))


def _among(path: str, letters: set[str]) -> list[str]:
    """The letters that a font has: none if it cannot be opened or is of fixed sizes."""
    pygame.freetype.init()
    with suppress(OSError, pygame.error):
        font = pygame.freetype.Font(path, 16, ucs4=True)
        if font.scalable:
            return [each for each in letters if all(font.get_metrics(each.strip(JOINERS) or each))]
    return []


def _in_reading_order(pieces: list[tuple[Face, str]]) -> list[tuple[Face, str]]:
    """Pieces that read from the right change places, with the spaces and figures between them."""
    start = None
    ordered: list[tuple[Face, str]] = []
    between: list[tuple[Face, str]] = []
    for face, text in pieces:
        if face.right_to_left:
            start = len(ordered) if start is None else start
            ordered[start:start] = [(face, text), *between[::-1]]
            between = []
        elif start is not None and not any(map(str.isalpha, text)):
            between += [(face, word) for word in re.findall(r" |[^ ]+", text)]
        else:
            ordered += [*between, (face, text)]
            start, between = None, []
    return ordered + between
