import inspect
import pkgutil
import re
import tomllib
from pathlib import Path

import pytest

from rules.house import DEFAULT, TABLETOP, HouseRules

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
}
RULES_IN_CODE = "docs/developing/rules-in-code.md"


def section(heading):
    return PAGES[RULES_IN_CODE].split(f"\n## {heading}\n")[1].split("\n## ")[0]


def without_code_blocks(text):
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", without_code_blocks(PAGES[page]), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    ("page", "folders"),
    [
        (RULES_IN_CODE, ("", "rules", "tests", "rules/derby", "tests/rules/derby")),
        ("docs/developing/file-formats.md", ("",)),
        ("ARCHITECTURE.md", ("",)),
        ("CONTRIBUTING.md", ("",)),
    ],
)
def test_every_path_and_test_that_the_manual_names_exists(page, folders):
    named = re.findall(r"`([\w/]+(?:\.py|\.toml|/))(?:::(\w+))?`", PAGES[page])
    assert named
    for path, name in named:
        found = [place for folder in folders if (place := ROOT / folder / path).exists()]
        assert found, path
        assert not name or f"def {name}(" in found[0].read_text(encoding="utf-8"), name


@pytest.mark.parametrize(
    ("heading", "folder"), [("The Death Race", "deathrace"), ("The derby", "derby")]
)
def test_every_test_named_for_a_turn_based_game_exists(heading, folder):
    files = (ROOT / "tests" / "rules" / folder).glob("test_*.py")
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    named = re.findall(r"`(test_\w+)(\*?)`", section(heading))
    assert named
    for name, and_others in named:
        assert f"def {name}{'' if and_others else '('}" in source, name


def test_every_python_name_that_the_manual_shows_exists():
    table = PAGES["docs/developing/file-formats.md"].split("## From Python")[1]
    named = re.findall(r"`(?:with )?([\w.]+)[^`]*`", table)
    assert named
    for name in named:
        if "." in name:
            owner = pkgutil.resolve_name(name)
        else:
            assert hasattr(owner, name) or f"self.{name} =" in inspect.getsource(owner), name


def test_every_rule_has_a_test_or_a_reason():
    lines = section("Cars and damage").splitlines()
    rows = [line.split("|")[1:-1] for line in lines if line.startswith("| ")][1:]
    assert rows
    for rule, code, test in rows:
        assert "**" in rule or ("::test_" in test if code.strip() else test.strip()), rule


def test_every_relative_link_and_anchor_resolves_and_the_readme_lists_every_page():
    listed = set()
    for page, text in PAGES.items():
        for path, anchor in re.findall(
            r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", without_code_blocks(text)
        ):
            target = ((ROOT / page).parent / path if path else ROOT / page).resolve()
            assert target.exists(), (page, path)
            linked = target.relative_to(ROOT.resolve()).as_posix()
            assert not anchor or anchor in anchors_of(linked), (page, path, anchor)
            if page == "README.md":
                listed.add(linked)
    assert {page for page in PAGES if page.startswith("docs/")} <= listed


def test_a_players_page_names_no_benchmark_test_or_source_file():
    pages = [page for page in PAGES if page.startswith("docs/playing/")]
    assert pages
    for page in pages:
        assert not re.findall(r"benchmarks|\btest_|\w/\w+\.(?:py|toml)", PAGES[page]), page


def test_the_manual_and_the_game_list_every_difference_between_the_two_sets_of_rules():
    keys = HouseRules.__struct_fields__
    differing = sorted(key for key in keys if getattr(DEFAULT, key) != getattr(TABLETOP, key))
    table = PAGES["docs/playing/rules.md"].split("## Standard and as printed")[1].split("\n## ")[0]
    cells = " ".join(re.findall(r"^\|([^|]*)\|", table, flags=re.MULTILINE))
    assert sorted(re.findall(r"`(\w+)`", cells)) == differing
    listed = tomllib.loads((ROOT / "game/screens/setup/differences.toml").read_text("utf-8"))
    assert sorted(key for each in listed["difference"] for key in each["keys"]) == differing


def test_the_standard_rules_file_explains_every_key():
    written = tomllib.loads((ROOT / "rules/house.toml").read_text(encoding="utf-8"))
    assert set(written) == set(HouseRules.__struct_fields__)
