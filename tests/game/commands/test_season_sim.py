import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from game.commands.main import app

SMALL = ["season", "sim", "--rounds", "2", "--teams", "2", "--seed", "4"]


def run(*more):
    return CliRunner().invoke(app, [*SMALL, *more])


def test_the_json_has_each_race_and_ledgers_that_add_up():
    year = json.loads(run("--json").stdout)
    assert year == json.loads(run("--json").stdout)
    assert [race["map"] for race in year["rounds"]] == ["meadow", "comet"]
    results = [result for race in year["rounds"] for result in race["results"]]
    for team in year["teams"]:
        scored = [r for r in results if r["team"] == team["name"] and r["status"] == "finished"]
        assert team["points"] == sum((10, 6, 4, 3)[r["position"] - 1] for r in scored)
        assert team["ledger"][0]["kind"] == "funding"
        assert sum(line["amount"] for line in team["ledger"]) == team["money"]


def test_of_several_seasons_the_last_is_at_the_top_level():
    last = json.loads(run("--seasons", "2", "--json").stdout)
    [first] = last["earlier"]
    assert (first["year"], last["year"], len(last["rounds"])) == (2048, 2049, 2)
    opening = {team["name"]: team["ledger"][0]["amount"] for team in last["teams"]}
    assert opening == {team["name"]: team["money"] for team in first["teams"]}


@pytest.mark.parametrize(
    "words", [("--rounds", "31"), ("--teams", "21"), ("--teams", "0"), ("--seasons", "101")]
)
def test_a_limit_is_refused_by_name(words):
    result = run(*words)
    assert result.exit_code == 2 and words[0] in result.output


def test_it_prints_each_round_and_needs_no_pymunk_or_pygame():
    barred = "import sys; sys.modules.update(pymunk=None, pygame=None)"
    code = f"{barred}; from game.commands.main import main; main()"
    done = subprocess.run([sys.executable, "-c", code, *SMALL], capture_output=True, check=True)
    assert b"round  2/2" in done.stdout and b"Constructors, 2048" in done.stdout
