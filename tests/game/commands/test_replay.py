import json

import pytest
from typer.testing import CliRunner

from game.commands.main import app
from store.errors import FileError
from tests.race.replay.films import RING, full_disk
from tests.race.scenes import write_map


def hairpin(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def sim(tmp_path):
    return "sim", write_map(tmp_path / "ring.tmx", RING).path, "--laps", 1, "--cars", 2, "--json"


def test_a_replay_gives_the_json_of_its_race_after_the_map_is_gone(sim, tmp_path):
    path, csv = tmp_path / "a.hairpin", tmp_path / "a.csv"
    live = json.loads(hairpin(*sim, "--record", path).stdout)
    sim[1].unlink()
    played = hairpin("replay", path, "--json", "--telemetry", csv)
    assert json.loads(played.stdout) == live | {"cut_off": False}
    assert csv.read_text().startswith("time_s,car,x_m")
    assert isinstance(hairpin("replay", path, "--telemetry", path).exception, FileError)
    path.write_bytes(path.read_bytes()[:-200])
    cut = hairpin("replay", path, "--json")
    assert (cut.exit_code, json.loads(cut.stdout)["cut_off"]) == (0, True)
    assert "cut off" in cut.stderr


def test_a_failed_recording_gives_the_result_and_then_the_error(sim, tmp_path):
    with full_disk():
        ran = hairpin(*sim, "--record", tmp_path / "a.hairpin")
    assert json.loads(ran.stdout)["results"][0]["status"] == "finished"
    assert "a.hairpin: cannot write" in str(ran.exception)


def test_a_recording_never_replaces_the_map(sim):
    before = sim[1].read_bytes()
    assert isinstance(hairpin(*sim, "--record", sim[1]).exception, FileError)
    assert sim[1].read_bytes() == before
