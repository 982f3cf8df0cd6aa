"""Reads a score into notes. docs/developing/music.md explains the notation."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tools.music import harmony
from tools.music.harmony import Chord, at_or_above, bent

SCORES = Path(__file__).with_name("scores")
DRUMS = {
    "kick": (36, 1.0), "snare": (38, 1.0), "rim": (37, 0.9), "clap": (39, 0.8),
    "hat": (42, 0.95), "open": (46, 0.88), "ride": (51, 0.84), "crash": (49, 0.78),
    "high": (48, 0.9), "mid": (45, 0.92), "low": (41, 0.84), "tambourine": (54, 0.62),
    "shaker": (70, 0.72), "conga": (63, 0.72), "tumba": (64, 0.7), "agogo": (67, 0.62),
    "sleigh": (83, 0.52), "castanets": (85, 0.9),
}  # fmt: skip
"""Each drum's General MIDI key, and how hard it is struck beside the others."""
STROKES = {"X": 1.12, "x": 0.95, "o": 0.6}
MARKS = {"": 1.0, "'": 1.0, "!": 1.14, "?": 0.68}
STACCATO = 0.5
TOKEN = re.compile(r"([A-G][#b]?\d|[13578xa-fr<>~])(?::(\d+))?(['!?]?)")


class Part(msgspec.Struct, forbid_unknown_fields=True):
    program: int
    """A General MIDI instrument, counted from 0, or a drum kit."""
    level: float
    """Its loudness while it plays, in decibels beside the tune's."""
    range: str = ""
    """Its lowest and highest notes. Drums have none."""
    pan: float = 0.0
    reverb: float = 0.2
    echo: float = 0.0
    strum_s: float = 0.0
    early_s: float = 0.0
    """An instrument that is slow to speak starts its notes this much ahead of the beat."""

    @property
    def limits(self) -> list[int]:
        return [harmony.pitch(name) for name in self.range.split()]


class Form(msgspec.Struct, forbid_unknown_fields=True):
    """Sections by name: those that are played once, and those that then go round."""

    tempo: float
    intro: str
    loop: str = ""
    transpose: int = 0


class Score(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    scale: str
    form: Form
    band: dict[str, Part]
    sections: dict[str, dict[str, Any]]
    phrases: dict[str, str] = {}
    last_lap: Form | None = None
    steps_per_beat: int = 4
    swing: float = 0.0
    """Every second step is late by this share of a step."""

    @property
    def bar(self) -> int:
        return 4 * self.steps_per_beat

    def section(self, name: str) -> dict[str, Any]:
        own = dict(self.sections[name])
        return self.section(own.pop("like")) | own if "like" in own else own

    def bars(self, line: str) -> list[str]:
        """The line's bars, with its phrases written out."""

        def written_out(found: re.Match[str]) -> str:
            return "|".join(self.bars(self.phrases[found[1]]) * int(found[2] or 1))

        return re.sub(r"\$(\w+)(?:\*(\d+))?", written_out, line).split("|")


@dataclass
class Note:
    part: str
    step: int
    steps: float
    pitch: int
    force: float


class Passage(NamedTuple):
    notes: list[Note]
    chords: list[Chord]
    """The chord at each step."""


def read_score(path: Path) -> Score:
    return msgspec.convert(tomllib.loads(path.read_text("utf-8")), Score)


def passage(score: Score, names: str, then: str = "") -> Passage:
    """The named sections, one after another. Their bass leads on to the sections in `then`."""
    chords = [each for name in names.split() for each in _chords(score, name)]
    following = _chords(score, (then or names).split()[0])
    players = {name: _Player(score, name, chords + following) for name in score.band}
    notes, start = [], 0
    for name in names.split():
        section, steps = score.section(name), len(_chords(score, name))
        del section["chords"]
        first, last = section.pop("dynamics", (1.0, 1.0))
        for part, line in section.items():
            try:
                played = players[part].play(line, start, steps) if line else []
            except ValueError as error:
                raise ValueError(f"{score.title}, {name}, {part}: {error}") from error
            for note in played:
                note.force *= first + (last - first) * (note.step - start) / steps
            notes += played
        start += steps
    return Passage(notes, chords)


def _chords(score: Score, section: str) -> list[Chord]:
    bars = [bar.split() for bar in score.bars(score.section(section)["chords"])]
    return [harmony.chord(bar[n * len(bar) // score.bar]) for bar in bars for n in range(score.bar)]


class _Player:
    """One member of the band, who remembers where their hands were."""

    def __init__(self, score: Score, part: str, chords: list[Chord]) -> None:
        self._score, self._part, self._chords = score, part, chords
        self._scale = {harmony.pitch_class(name) for name in score.scale.split()}
        self._limits = score.band[part].limits
        self._voicing: list[int] = []
        self._last = 0

    def play(self, line: str, start: int, steps: int) -> list[Note]:
        """A line that is shorter than its section goes round."""
        manner, _, line = line.rpartition(";")
        bars, bar = self._score.bars(line), self._score.bar
        if steps // bar % len(bars):
            raise ValueError(f"{len(bars)} bars do not fit into {steps // bar}")
        placed = list(zip(range(start, start + steps, bar), cycle(bars)))
        if not self._limits:
            return [note for at, text in placed for note in self._drum(text, at)]
        notes = self._pitched(placed)
        for note in notes:
            for word in manner.split():
                if word == "under":
                    chord = self._chords[note.step + int(note.steps) // 2]
                    note.pitch = harmony.second_voice(note.pitch, chord, bent(self._scale, chord))
                else:
                    note.pitch += int(word)
        return notes

    def _drum(self, bar: str, start: int) -> Iterator[Note]:
        for drum, grid in (row.split(":") for row in bar.split()):
            if self._score.bar % len(grid):
                raise ValueError(f"{grid} does not fit into a bar")
            key, force = DRUMS[drum]
            for step, stroke in zip(range(self._score.bar), cycle(grid)):
                if stroke != ".":
                    yield Note(self._part, start + step, 1, key, force * STROKES[stroke])

    def _pitched(self, bars: list[tuple[int, str]]) -> list[Note]:
        notes: list[Note] = []
        held: list[Note] = []
        for start, bar in bars:
            step, steps = start, self._score.bar
            for token in bar.split():
                if not (found := TOKEN.fullmatch(token)):
                    raise ValueError(f"{token} is not a note")
                symbol, steps, mark = found[1], int(found[2] or steps), found[3]
                if symbol == "~":
                    for note in held:
                        note.steps += steps
                else:
                    held = list(self._sound(symbol, step, steps, MARKS[mark]))
                    notes += held
                for note in held if mark == "'" else ():
                    note.steps *= STACCATO
                step += steps
            if step - start != self._score.bar:
                raise ValueError(f"the bar '{bar.strip()}' has {step - start} steps")
        return notes

    def _sound(self, symbol: str, start: int, steps: int, force: float) -> Iterator[Note]:
        """A held chord moves when the harmony does."""
        end, chords = start + steps, self._chords
        changes = [n for n in range(start + 1, end) if symbol == "x" and chords[n] != chords[n - 1]]
        for step, until in zip([start, *changes], [*changes, end], strict=True):
            for pitch in self._pitches(symbol, chords[step], chords[until]):
                self._last = pitch
                yield Note(self._part, step, until - step, pitch, force)

    def _pitches(self, symbol: str, chord: Chord, coming: Chord) -> list[int]:
        lowest = self._limits[0]
        if symbol == "r":
            return []
        if symbol[0].isupper():
            return [harmony.pitch(symbol)]
        if symbol in "xabcdef":
            notes = self._voicing = harmony.voicing(chord, lowest, self._voicing)
            rising = [*notes, *(note + 12 for note in notes)]
            return notes if symbol == "x" else [rising["abcdef".index(symbol)]]
        bass, target = (at_or_above(lowest + 2, each.bass) for each in (chord, coming))
        if symbol in "<>":
            step = harmony.step_towards(target, self._last, bent(self._scale, chord))
            return [target - 1 if symbol == "<" else step]
        if symbol in "18":
            return [bass + 12 * (symbol == "8")]
        tones = chord.tones[1:4] + chord.tones[:1]
        return [at_or_above(bass + 1, tones["357".index(symbol)])]
