import json

from typer.testing import CliRunner

from game.commands.main import app
from race.tour.catalogue import own_folder
from tests.race.scenes import write_map

DASH = """version = 1
title = "Dash"
kind = "time-trial"
map = "square"
laps = 1
medals = { bronze = 90, silver = 60, gold = 1 }
"""


def run(*arguments):
    result = CliRunner().invoke(app, ["tour", *arguments, "--json"])
    return result, json.loads(result.stdout)["events"]


def test_a_broken_event_is_named_and_the_rest_are_listed():
    own_folder().mkdir(parents=True)
    (own_folder() / "torn.toml").write_text("version = ")
    result, events = run("list")
    assert "torn.toml: this is not valid TOML" in result.stderr
    assert {"name": "first-race", "tier": 1, "kind": "race", "map": "meadow"}.items() <= events[
        0
    ].items()


def test_check_fails_for_a_gold_that_the_ai_cannot_earn(home, tmp_path):
    (home / "maps").mkdir(parents=True)
    write_map(home / "maps" / "square.tmx", [(0, 0), (110, 0), (110, 110), (0, 110)])
    (path := tmp_path / "dash.toml").write_text(DASH)
    result, [dash] = run("check", str(path))
    assert (dash["bronze"], dash["silver"], dash["gold"], result.exit_code) == (
        True,
        True,
        False,
        1,
    )
