"""Pitches, chords, and the choices that an accompanist makes from a chord's name."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
QUALITIES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "sus4": (0, 5, 7),
    "6": (0, 4, 7, 9),
    "7": (0, 4, 7, 10),
    "7sus4": (0, 5, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "m7b5": (0, 3, 6, 10),
    "9": (0, 4, 7, 10, 14),
}
"""Semitones above the root: the third, the fifth, the seventh and the ninth, in that order."""
VOICES = 4


class Chord(NamedTuple):
    """All are pitch classes, with C as 0."""

    tones: tuple[int, ...]
    bass: int


def pitch_class(name: str) -> int:
    return (LETTERS[name[0]] + name[1:].count("#") - name[1:].count("b")) % 12


def pitch(name: str) -> int:
    """The MIDI number of a name such as F#4. Middle C is C4."""
    return 12 * (int(name[-1]) + 1) + pitch_class(name[:-1])


def chord(name: str) -> Chord:
    found = re.fullmatch(r"([A-G][#b]?)(\w*)(?:/([A-G][#b]?))?", name)
    if not found or found[2] not in QUALITIES:
        raise ValueError(f"{name} is not a chord")
    root = pitch_class(found[1])
    tones = tuple((root + step) % 12 for step in QUALITIES[found[2]])
    return Chord(tones, pitch_class(found[3] or found[1]))


def at_or_above(lowest: int, tone: int) -> int:
    return lowest + (tone - lowest) % 12


def voicing(chord: Chord, lowest: int, before: Sequence[int]) -> list[int]:
    """The close position that the voices reach by moving least, and with no semitone in it."""
    tones = chord.tones[-VOICES:]
    positions = [
        sorted(at_or_above(at_or_above(lowest, bottom), tone) for tone in tones) for bottom in tones
    ]
    if len(tones) == VOICES:  # The bass has the root, so a crowded chord can do without it.
        positions += [[n for n in each if n % 12 != chord.tones[0]] for each in positions]

    def cost(notes: list[int]) -> float:
        motion = sum(min(abs(note - old) for old in before or [lowest]) for note in notes)
        rubs = sum(high - low == 1 for low, high in pairwise(notes))
        rubs += chord.tones[0] in [(note + 1) % 12 for note in notes] and len(notes) == VOICES
        return motion + 12 * rubs + 3 * (len(tones) - len(notes)) + 0.3 * (notes[0] - lowest)

    return min(positions, key=cost)


def bent(scale: Collection[int], chord: Chord) -> set[int]:
    """The scale under a chord from outside it: a major third raises a note, and the rest lower."""
    major_third = (chord.tones[0] + 4) % 12
    strangers = (tone for tone in chord.tones if tone not in scale)
    replaced = {(tone + (-1 if tone == major_third else 1)) % 12 for tone in strangers}
    return set(scale) - replaced | set(chord.tones)


def step_towards(target: int, start: int, scale: Collection[int]) -> int:
    """The note of the scale next to the target that is nearest the start, without repeating it."""
    neighbours = [
        next(n for n in range(target + way, target + 4 * way, way) if n % 12 in scale)
        for way in (-1, 1)
    ]
    return min((n for n in neighbours if n != start), key=lambda note: abs(note - start))


def second_voice(note: int, chord: Chord, scale: Collection[int]) -> int:
    """A third or so below: within the chord if the tune is, and else within the scale."""
    allowed = chord.tones if note % 12 in chord.tones else scale
    return next(note - gap for gap in (3, 4, 5, 8, 9, 7, 12) if (note - gap) % 12 in allowed)
