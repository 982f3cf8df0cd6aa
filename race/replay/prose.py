"""Reads older replays, saves and careers, which hold sentences where phrases are now.

Those formats are frozen, so their keys and their sentences can be matched here as they stand.
"""

import re
from typing import Any, TypeVar

import msgspec

from rules.phrases import Phrase, phrase, verbatim

T = TypeVar("T")
_REASONS = ("reason", "offence", "written_off", "engine_stopped")
_BY_EVENT = {
    "damage": ("rule",),
    "hit": ("rule",),
    "damage_roll": ("rule", "result"),
    "pit_stop": ("result",),
    "destroyed": ("cause",),
}
_STEP = re.compile(r"(.+) (?:(\d+)|halves it)")
_PIT_STOP = re.compile(r"pit stop of (\d+\.\d) s -(\d+) \((.*)\)")
_HIRE = re.compile(r"(.+) signs (.+?) \((.*)\)")


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    """Decode MessagePack of any format."""
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.ValidationError:
        upgraded = msgspec.msgpack.encode(with_phrases(msgspec.msgpack.decode(data)))
        return msgspec.msgpack.decode(upgraded, type=kind)


def with_phrases(plain: Any) -> Any:
    """Untyped data with each sentence quoted in a phrase. Newer data comes back as it is."""
    if isinstance(plain, list):
        return [with_phrases(each) if isinstance(each, list | dict) else each for each in plain]
    if not isinstance(plain, dict):
        return plain
    # An outcome's summary is the words that `--json` gives.
    new = {key: each if key == "summary" else with_phrases(each) for key, each in plain.items()}
    keys = _BY_EVENT.get(str(plain.get("kind")), ())
    match plain:
        case {"kind": "hit", "location": _}:  # The Death Race's hits never held prose.
            keys = ()
        case {"steps": _, "result": str(result)}:
            went, *news = result.split("; ")
            steps = filter(None, map(_STEP.fullmatch, went.split(", ")))
            new["steps"] = [(step[1], int(step[2] or 0)) for step in steps]
            new["result"] = phrase("result.damage", plain.get("points", 0))
            new["news"] = [verbatim(each) for each in news]
        case {"notes": list(notes)}:
            new["notes"] = [_note(each) if isinstance(each, str) else each for each in notes]
        case {"sheet": list(rows)}:
            new["sheet"] = list(map(_sheet_row, rows))
    for key in (*_REASONS, *keys):
        if isinstance(words := new.get(key), str):
            new[key] = verbatim(words[:1].lower() + words[1:]) if words else []
    return new


def career_with_phrases(plain: Any) -> Any:
    """The same for the news and the ledgers of a career."""
    match plain:
        case {"topic": _, "text": str(text)}:
            hire = _HIRE.fullmatch(text)
            return plain | {
                "text": phrase("career.hires", *hire.groups()) if hire else verbatim(text)
            }
        case {"amount": _, "note": str(note)}:
            return plain | {"note": verbatim(note)}
        case dict():
            return {key: career_with_phrases(each) for key, each in plain.items()}
    return list(map(career_with_phrases, plain)) if isinstance(plain, list) else plain


def _sheet_row(row: Any) -> Any:
    match row:
        case [*figures, str(notes)]:
            return [*figures, [_note(each) for each in notes.split("; ") if each]]
    return row


def _note(words: str) -> Phrase:
    """Stops are marked on the graph of positions, so they get their own code back."""
    if stop := _PIT_STOP.fullmatch(words):
        return phrase("sheet.pit_stop", float(stop[1]), int(stop[2]), stop[3])
    return verbatim(words)
