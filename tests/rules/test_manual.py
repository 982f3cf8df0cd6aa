import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def test_every_path_and_test_that_the_manual_names_exists():
    named = re.findall(r"`([\w/]+\.(?:py|toml))(?:::(\w+))?`", MANUAL)
    assert named
    for path, name in named:
        places = [ROOT / folder / path for folder in ("", "rules", "tests")]
        found = [place for place in places if place.is_file()]
        assert found, path
        assert not name or f"def {name}(" in found[0].read_text(encoding="utf-8"), name


def test_every_rule_has_a_test_or_a_reason():
    table = MANUAL.split("## Where each rule is")[1].split("\n## ")[0]
    rows = [line.split("|")[1:-1] for line in table.splitlines() if line.startswith("| ")][1:]
    assert rows
    for rule, code, test in rows:
        assert "**" in rule or ("::test_" in test if code.strip() else test.strip()), rule
