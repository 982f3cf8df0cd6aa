import csv
import json

import pytest
from typer.testing import CliRunner

from game.commands import lapchart
from game.commands.main import app
from game.commands.modes import modes_on


def hairpin(words, *paths):
    return CliRunner().invoke(app, [*words.split(), *map(str, paths)])


def test_sim_gives_the_result_the_sheet_and_a_replay(tmp_path):
    sheet, record = tmp_path / "sheet.csv", tmp_path / "race.hairpin"
    words = "sim comet --mode lapchart --laps 9 --cars 4 --seed 3 --damage 0 --json --sheet"
    race = json.loads(hairpin(words, sheet, "--record", record).stdout)
    assert (race["mode"], race["map"], race["seed"], race["laps"]) == ("lapchart", "comet", 3, 9)
    assert race["events"].keys() >= {"overtake", "contact", "crash", "recovery", "control_roll"}
    assert all(result["pit_stops"] and result["time"] for result in race["results"])
    assert race["seconds"] == max(result["time"] for result in race["results"])
    assert json.loads(hairpin("replay --json", record).stdout) == race | {"cut_off": False}
    rows = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    last = {row["Driver"]: int(row["Position"]) for row in rows if row["Lap"] == "9"}
    assert last == {result["driver"]: result["position"] for result in race["results"]}
    lapchart.print_summaries([race, race])


def test_wear_is_scaled_unless_it_is_given():
    wears = [
        lapchart.prepare({"map_": "comet", "cars": 1} | given, 1)[1].rules.wear
        for given in ({}, {"wear": 0}, {"rules": "tabletop"})
    ]
    assert wears[0] > 1
    assert wears[1:] == [0, 1]


def test_a_hex_map_has_a_chart_with_pit_stops():
    assert "lapchart" in modes_on("hex")
    result = hairpin("sim redrock --mode lapchart --cars 1 --laps 12 --wear 30 --seed 1 --json")
    (car,) = json.loads(result.stdout)["results"]
    assert car["status"] == "finished" and car["pit_stops"]


@pytest.mark.parametrize("words", ["sim --sheet", "sim --mode lapchart --races 2 --sheet"])
def test_a_sheet_is_of_one_chart(tmp_path, words):
    assert hairpin(words, tmp_path / "sheet.csv").exit_code == 2
