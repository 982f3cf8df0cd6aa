"""Proofread the scores: `python -m tools.music.check`. It lists what a listener would wince at."""

import sys
from collections.abc import Iterator
from itertools import combinations

from tools.music.score import SCORES, Note, Score, passage, read_score

RUBS = (1, 13)
"""Semitones between two notes that clash if both are held."""


def faults(score: Score) -> Iterator[str]:
    """Notes out of an instrument's range, held against their chord, or held against each other."""
    for name in score.sections:
        notes, chords = passage(score, name)
        notes = [note for note in notes if score.band[note.part].range]
        for note in notes:
            where = f"{score.title}, {name}, bar {note.step // score.bar + 1}, {note.part}"
            lowest, highest = score.band[note.part].limits
            if not lowest <= note.pitch <= highest:
                yield f"{where}: note {note.pitch} is out of range"
            under = chords[note.step : note.step + int(note.steps)]
            if sum(_grates(note, chord.tones) for chord in under) >= score.steps_per_beat:
                yield f"{where}: note {note.pitch} is held against its chord"
        held = [note for note in notes if note.steps >= score.steps_per_beat]
        for one, other in combinations(held, 2):
            if (
                abs(one.pitch - other.pitch) in RUBS
                and _overlap(one, other) >= score.steps_per_beat
            ):
                bar = max(one.step, other.step) // score.bar + 1
                yield f"{score.title}, {name}, bar {bar}: {one.part} clashes with {other.part}"


def _grates(note: Note, tones: tuple[int, ...]) -> bool:
    return note.pitch % 12 not in tones and (note.pitch - 1) % 12 in tones


def _overlap(one: Note, other: Note) -> float:
    return min(one.step + one.steps, other.step + other.steps) - max(one.step, other.step)


def main() -> None:
    found = [fault for path in sorted(SCORES.glob("*.toml")) for fault in faults(read_score(path))]
    print("\n".join(dict.fromkeys(found)) or "No faults.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
