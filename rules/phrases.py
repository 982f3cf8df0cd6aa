"""What events and stored state say: a code and its figures. The words are in phrases.toml."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from rules.tables import load_table
from store.vetting import LONGEST_TEXT, require

LIST = "plain.list"
"""The code of a phrase that is its figures, with commas between them."""
_DEEPEST = 8


class Phrase(Struct, frozen=True, array_like=True, gc=False):
    """Code compares phrases or their codes. Only what shows one asks for its words, with `str`."""

    code: str
    """A table of phrases.toml and a key in it, such as "out.no_fuel"."""
    figures: "tuple[int | float | str | Phrase, ...]" = ()
    """Numbers, the names of parts and people, and other phrases."""

    def __str__(self) -> str:
        return self._words(_DEEPEST)

    @property
    def capitalised(self) -> str:
        words = str(self)
        return words[:1].upper() + words[1:]

    @property
    def brief(self) -> "Phrase":
        """The phrase in fewer words, if the table has such."""
        code = f"{self.code}_brief"
        return Phrase(code, self.figures) if code in templates() else self

    def mentions(self, name: str) -> bool:
        return any(f.mentions(name) if isinstance(f, Phrase) else f == name for f in self.figures)

    def renamed(self, names: Mapping[Any, str]) -> "Phrase":
        """The phrase with these names in place of their keys, however deep they lie."""
        new = (f.renamed(names) if isinstance(f, Phrase) else names.get(f, f) for f in self.figures)
        return Phrase(self.code, tuple(new))

    def check_stored(self) -> None:
        """One from a file raises ValueError if it could not be shown."""
        try:
            require(len(str(self)) <= LONGEST_TEXT, "a phrase is too long")
        except LookupError as error:
            raise ValueError(f"there are no words for {self.code!r} and its figures") from error

    def _words(self, depth: int) -> str:
        require(depth, "a phrase is nested too deeply")
        figures = [f._words(depth - 1) if isinstance(f, Phrase) else f for f in self.figures]
        if self.code == LIST:
            return ", ".join(map(str, figures))
        return templates()[self.code].format(*figures)


def phrase(code: str, *figures: int | float | str | Phrase) -> Phrase:
    return Phrase(code, figures)


def verbatim(name: str) -> Phrase:
    """A phrase that is just a name, or a sentence from a file that is older than phrases."""
    return Phrase("plain.text", (name,))


@cache
def templates() -> dict[str, str]:
    """The words for each code."""
    tables = load_table(__file__, "phrases.toml", dict[str, dict[str, str]])
    return {f"{name}.{key}": words for name, rows in tables.items() for key, words in rows.items()}
