import json

import pytest
from typer.testing import CliRunner

from game.commands.map import app
from store.errors import FileError
from tests.maps.generated import stadium, write_map


def run(*words):
    return CliRunner().invoke(app, [str(word) for word in words])


@pytest.fixture
def survey(tmp_path):
    path = tmp_path / "square.csv"
    path.write_text("x,y\n0,0\n300,0\n300,300\n0,300\n")
    return path


def test_list_survives_a_broken_map_of_the_players(home):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "broken.tmx").write_text("<map")
    result = run("list", "--json")
    first = json.loads(result.stdout)["maps"][0]
    assert (first["name"], first["kind"]) == ("meadow", "circuit")
    assert "realtime" in first["modes"]
    assert "broken.tmx" in result.stderr
    assert "Meadow Park" in run("list").stdout


def test_check_gives_the_facts():
    result = run("check", "MEA", "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 0
    assert report.pop("length_m") > 1000
    assert 170 < report.pop("pit_length_m") < 420
    medals = report.pop("medals")
    assert 40 > medals["bronze"] > medals["silver"] > medals["gold"] > medals["ace"] > 20
    assert report == {
        "medal_car": "Ferrari F355",
        "ok": True,
        "kind": "circuit",
        "title": "Meadow Park",
        "surfaces": {},
        "walls": 0,
        "pit": True,
        "grid": 40,
        "bridges": 0,
        "problems": [],
    }


def test_a_seed_writes_a_generated_map_and_names_its_bridge(tmp_path):
    result = run("new", "Circuit", tmp_path / "a.tmx", "--seed", "3")
    assert result.exit_code == 0 and "grid: 40 places; bridges: 1" in result.stdout
    assert (tmp_path / "hairpin.tiled-project").exists()
    assert run("new", "meadow", tmp_path / "b.tmx", "--seed", "3").exit_code == 2


def test_a_failed_check_exits_with_1(tmp_path):
    result = run("check", write_map(tmp_path / "a.tmx", stadium(road_width=1)))
    assert result.exit_code == 1
    assert "object 1" in result.stdout


def test_import_overwrites_only_when_forced(survey, tmp_path):
    out = tmp_path / "out.tmx"
    out.write_text("mine")
    assert isinstance(run("import", survey, out).exception, FileError)
    assert out.read_text() == "mine"
    assert run("import", survey, out, "--force").exit_code == 0
    assert run("check", out).exit_code == 0


@pytest.mark.parametrize(
    "words",
    [("a.tmx", "--width", "nan"), ("a.tmx", "--width=-3"), ("a.tmx", "--length=40000"), ("a.csv",)],
)
def test_wrong_usage_writes_nothing(survey, tmp_path, words):
    assert run("import", survey, tmp_path / words[0], *words[1:]).exit_code == 2
    assert not (tmp_path / words[0]).exists()
