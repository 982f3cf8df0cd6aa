"""They hold whatever fonts the machine has: pygame's own stands in for the system's."""

from importlib.resources import files

import pygame
import pytest

from sprites.lettering import Lettering
from sprites.typefaces import Typefaces, own_font

FREE_SANS = str(files("pygame") / "freesansbold.ttf")
NAMES = ["鈴木レーシング", "한국", "فريق", "ทีม", "ễ", "क्षत्रिय", "😀"]


def with_fonts(monkeypatch, *paths):
    monkeypatch.setattr("sprites.typefaces.system_fonts", lambda bold: paths)


def ink(text):
    lettering = Lettering()
    picture = lettering.render(text, 24, None, bold=False)
    assert picture.width == lettering.measure(text, 24, bold=False)[0]
    return pygame.mask.from_surface(picture)


@pytest.mark.parametrize("name", NAMES)
def test_every_letter_of_a_name_shows_with_the_fonts_of_this_machine(name):
    assert all(ink(letter).count() for letter in name if letter.isalpha() or len(name) == 1)


def test_with_no_font_each_letter_and_its_marks_are_one_box(monkeypatch):
    with_fonts(monkeypatch)
    boxes = [len(ink(name).connected_components()) for name in NAMES]
    assert boxes == [7, 2, 4, 2, 1, 5, 1]


def test_only_what_is_missing_comes_from_the_first_font_that_has_it(monkeypatch, tmp_path):
    (broken := tmp_path / "broken.ttf").write_text("no font")
    with_fonts(monkeypatch, str(broken), str(tmp_path / "gone.ttf"), FREE_SANS)
    own = own_font(bold=False)
    runs = [(face.path, text) for face, text in Typefaces(bold=False).runs("Team بحث 한")]
    assert runs == [(own, "Team "), (FREE_SANS, "بحث"), (own, " "), (None, "한")]
    assert len(ink("ب").connected_components()) == 2


def test_arabic_words_run_from_the_right(monkeypatch):
    with_fonts(monkeypatch, FREE_SANS)
    runs = Typefaces(bold=False).runs("P1 بحث 12 تحت wins")
    assert [text for _, text in runs] == ["P1 ", "تحت", " ", "12", " ", "بحث", " wins"]
    assert {(face.script, face.right_to_left) for face, _ in runs[1::4]} == {("Arab", True)}


def test_an_accent_typed_apart_joins_its_letter(monkeypatch):
    with_fonts(monkeypatch)
    assert ink("e\u0301").count() == ink("é").count() > ink("e").count()
