"""Turns what a person typed into a file: a path, or a name that the game knows."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from store.errors import FileError

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*]')
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")


@lru_cache(maxsize=512)
def plain(name: str) -> str:
    """A name without its letter case, spaces or punctuation."""
    return "".join(filter(is_letter, unicodedata.normalize("NFC", name).casefold()))


def is_letter(character: str) -> bool:
    """Digits count, and so do the marks that are the vowels and tones of Hindi or Thai."""
    return character.isalnum() or unicodedata.category(character).startswith("M")


def file_stem(name: str, noun: str) -> str:
    """The name as every system allows it for a file. `noun` leads one that would not do alone."""
    stem = _NOT_IN_FILE_NAMES.sub("-", name).strip(" .")
    return f"{noun} {stem}".strip() if not stem or _DEVICES.match(stem) else stem


def suggest(typed: str, choices: Iterable[str]) -> str:
    """The end of an error message: the near matches, or else every choice."""
    known = {plain(choice): choice for choice in choices}
    near = difflib.get_close_matches(plain(typed), known, cutoff=0.5)
    if near:
        return f"did you mean {' or '.join(known[key] for key in near)}?"
    return f"choose from {', '.join(known.values())}"


def is_slip(typed: str, meant: str) -> bool:
    """Whether one letter added, dropped, changed or swapped with the next makes the word."""
    while typed and typed[0] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return typed != meant and (meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:]))


def first_claims(claims: Iterable[tuple[str, Path]]) -> dict[str, Path]:
    """Of names that are alike but for letter case and punctuation, the first keeps it."""
    first: dict[str, tuple[str, Path]] = {}
    for name, path in claims:
        first.setdefault(plain(name), (name, path))
    return dict(first.values())


def find(typed: str, known: Mapping[str, Path], noun: str) -> Path:
    """The file at a path, or the known one whose name starts so, in any letter case."""
    path, key = Path(typed), plain(typed)
    try:
        if path.is_file():
            return path
    except OSError as error:
        raise FileError(typed, error.strerror or str(error)) from error
    exact = [name for name in known if plain(name) == key]
    matches = exact or [name for name in known if key and plain(name).startswith(key)]
    if len({known[name] for name in matches}) == 1:
        return known[matches[0]]
    if matches:
        raise FileError(typed, f"more than one {noun} starts so: {', '.join(matches)}")
    if path.suffix or len(path.parts) > 1:
        raise FileError(typed, "this is not a file" if path.exists() else "no such file")
    raise FileError(typed, f"no {noun} has this name; {suggest(typed, known)}")
