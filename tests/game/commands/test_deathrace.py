import json
import sys
from pathlib import Path

import pytest

from game.commands.main import main
from tests.rules.deathrace.boards import ring

BLK = Path(__file__).parents[2] / "data" / "deathrace" / "skimmer.blk"


@pytest.fixture
def hairpin(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hairpin", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return run


def test_sim_gives_a_result_for_each_team(hairpin, tmp_path):
    path = ring().write(tmp_path / "ring.tmx")
    options = ("--mode", "deathrace", "--seed", 2, "--car", BLK, "--car", "stamp", "--ai", "rookie")
    code, out, _ = hairpin("sim", path, *options, "--json")
    match = json.loads(out)
    assert (code, match["mode"], match["seed"]) == (0, "deathrace", 2)
    assert {result["car"] for result in match["results"]} == {"Skimmer Mk 2", "Stampede"}
    assert match["results"][0]["victory_points"] > 0 < match["events"]["shot"]


@pytest.mark.parametrize("mode", ["deathrace", "derby"])
def test_a_recorded_sim_replays_to_the_same_result(hairpin, tmp_path, mode):
    record = tmp_path / "match.hairpin"
    track = ["--laps", 1] if mode == "derby" else [ring().write(tmp_path / "ring.tmx")]
    options = ("--mode", mode, "--cars", 2, "--seed", 1, "--ai", "rookie", "--json")
    match = json.loads(hairpin("sim", *track, *options, "--record", record)[1])
    assert json.loads(hairpin("replay", record, "--json")[1]) == match | {"cut_off": False}


def test_a_recording_never_replaces_a_vehicle(hairpin, tmp_path):
    mine = tmp_path / "mine.blk"
    mine.write_bytes(BLK.read_bytes())
    path = ring().write(tmp_path / "ring.tmx")
    code, _, err = hairpin("sim", path, "--mode", "deathrace", "--car", mine, "--record", mine)
    assert (code, "another name" in err, mine.read_bytes()) == (1, True, BLK.read_bytes())


@pytest.mark.parametrize(
    ("arguments", "code", "why"),
    [
        (["meadow"], 1, "hex map"),
        (["--cars", 9], 2, "1 to 8"),
        (["--car", "mclaren"], 1, "no Death"),
    ],
)
def test_sim_refusals(hairpin, arguments, code, why):
    stopped, _, err = hairpin("sim", "--mode", "deathrace", *arguments)
    assert (stopped, why in err) == (code, True)


def test_check_a_blk_a_vehicle_and_a_team(hairpin, tmp_path):
    facts = json.loads(hairpin("car", "check", BLK, "--json")[1])
    keys = ("legal", "tons", "motive", "cruise_mp", "bv")
    assert [facts[key] for key in keys] == [True, 25, "hover", 8, 433]
    assert "is legal" in hairpin("car", "check", "coy")[1]
    assert "Coyote" in hairpin("car", "check", "dust devils")[1]
    (tmp_path / "odd.blk").write_text(BLK.read_text().replace("Medium Laser", "Gauss Rifle"))
    code, out, _ = hairpin("car", "check", tmp_path / "odd.blk")
    assert (code, "no rules for Gauss Rifle" in out) == (1, True)


def test_the_lists_show_the_death_race(hairpin):
    listed = json.loads(hairpin("car", "list", "--json")[1])
    assert sum(car["kind"] == "deathrace" for car in listed["cars"]) == 10
    assert "Cold Front" in hairpin("car", "list")[1]
    for each in json.loads(hairpin("map", "list", "--json")[1])["maps"]:
        assert ("deathrace" in each["modes"]) == (each["kind"] == "hex")
