import msgspec
import pytest

from game.sound.pieces import shipped
from tools.music.check import faults
from tools.music.score import SCORES, Score, passage, read_score


def score_of(chords, line):
    band = {"horn": {"program": 60, "level": 0, "range": "A#3 C6"}}
    fields = {"title": "T", "scale": "C D E F G A B", "form": {"tempo": 120, "intro": "a"}}
    sections = {"a": {"chords": chords, "horn": line}}
    return msgspec.convert(fields | {"band": band, "sections": sections}, Score)


@pytest.mark.parametrize(
    ("chords", "line", "notes"),
    [
        ("C | C", "C4:4 r E4:8 | ~:4 G4:12'", [(0, 4, 60), (8, 12, 64), (20, 6, 67)]),
        ("C | F", "1:4 3 5 > | 1", [(0, 4, 60), (4, 4, 64), (8, 4, 67), (12, 4, 64), (16, 16, 65)]),
        ("C", "under 12; E4:8 D4", [(0, 8, 72), (8, 8, 71)]),
        ("C F", "x", [(0, 8, 60), (0, 8, 64), (0, 8, 67), (8, 8, 60), (8, 8, 65), (8, 8, 69)]),
    ],
)
def test_the_notation(chords, line, notes):
    played = passage(score_of(chords, line), "a").notes
    assert [(note.step, note.steps, note.pitch) for note in played] == notes


def test_a_short_bar_a_wrong_note_and_one_out_of_range_are_named():
    with pytest.raises(ValueError, match="a, horn: the bar 'C4:4' has 4 steps"):
        passage(score_of("C", "C4:4"), "a")
    wrong, low = faults(score_of("C", "F4:8 C3"))
    assert "against its chord" in wrong and "out of range" in low


@pytest.mark.parametrize("path", sorted(SCORES.glob("*.toml")), ids=lambda path: path.stem)
def test_each_score_is_sound_and_has_been_rendered(path):
    assert not list(faults(read_score(path)))
    assert shipped(path.stem).is_file()
