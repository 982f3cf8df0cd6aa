import re
from pathlib import Path

import pytest

from rules.phrases import LIST, Phrase, phrase, templates
from store.vetting import vet

ROOT = Path(__file__).parents[2]


def test_a_phrase_is_worded_with_its_figures_and_the_phrases_among_them():
    reason = phrase("out.pierced", phrase("cause.crash", "roll"), "top", "underbody")
    assert reason.capitalised == "A roll went through the car from top to underbody"
    assert str(phrase(LIST, phrase("pit.brakes"), phrase("pit.fuel", 3))) == "brakes, 3.0 gallons"


def test_a_name_with_braces_stays_text():
    assert str(phrase("sheet.beat", "{0.__class__}")) == "beat {0.__class__}"


def test_every_code_in_the_source_has_words_and_all_words_are_used():
    tables = "|".join({code.partition(".")[0] for code in templates()})
    files = [path for top in ("rules", "race", "game") for path in (ROOT / top).rglob("*.py")]
    texts = (path.read_text(encoding="utf-8") for path in files)
    code = re.compile(rf'"((?:{tables})\.(?!toml)\w+)"')
    used = {each for text in texts if "rules.phrases" in text for each in code.findall(text)}
    assert used == {code.removesuffix("_brief") for code in templates()}


def nested(depth):
    return phrase("plain.text", nested(depth - 1) if depth else "")


@pytest.mark.parametrize(
    "stored",
    [
        Phrase("out.unheard_of"),
        Phrase("offence.speeding"),
        phrase("pit.fuel", "plenty"),
        phrase(LIST, "a" * 900, "b" * 900),
        nested(50),
    ],
    ids=["no such code", "a figure missing", "text for a number", "too long", "too deep"],
)
def test_a_stored_phrase_that_cannot_be_shown_is_refused(stored):
    with pytest.raises(ValueError):
        vet([stored])
