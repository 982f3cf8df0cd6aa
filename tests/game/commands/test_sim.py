import json
import subprocess
import sys
import time

import pytest

from game.commands.main import main
from race.replay.playback import Replay
from tests.race.scenes import write_map

HAIRPIN = [sys.executable, "-c", "from game.commands.main import main; main()", "sim"]


@pytest.fixture
def sim(monkeypatch, capsys):
    """It runs the whole command in this process, where any other exception fails the test."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hairpin", "sim", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return subprocess.CompletedProcess(sys.argv, stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def ring(tmp_path):
    return write_map(tmp_path / "own.tmx").path


def test_the_same_seed_gives_the_same_race_in_two_processes(sim, tmp_path):
    arguments = "BOW --laps 1 --cars 20 --seed 5 --ai ace --ai rookie --car mcl --car ford --json"
    first = sim(*arguments.split(), "--telemetry", tmp_path / "a")
    command = [*HAIRPIN, *arguments.split(), "--telemetry", tmp_path / "b"]
    assert first.stdout == subprocess.check_output(command, text=True)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    race = json.loads(first.stdout)
    assert (race["mode"], race["map"], race["seed"], race["laps"]) == ("realtime", "bowtie", 5, 1)
    assert race["events"].keys() >= {"overtake", "contact", "crash", "recovery", "control_roll"}
    pole, second_place = sorted(race["results"], key=lambda result: result["grid"])[:2]
    assert (pole["ai"], pole["car"][:7], second_place["ai"]) == ("ace", "McLaren", "rookie")
    assert pole.keys() >= {
        "position",
        "number",
        "driver",
        "status",
        "time",
        "best_lap",
        "pit_stops",
    }


def test_without_a_seed_one_is_picked_and_shown(sim, ring):
    assert "seed " in sim(ring, "--laps", 1, "--cars", 1).stdout


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("medow", 1, "did you mean meadow"),
        ("gone.tmx", 1, "gone.tmx: no such file"),
        ("--car nothing.toml", 1, "nothing.toml: no such file"),
        ("--cars 41", 2, "40"),
        ("--laps 501", 2, "500"),
        ("--telemetry .", 1, "cannot write"),
    ],
)
def test_bad_input_is_named_with_no_traceback(sim, arguments, code, words):
    done = sim(*arguments.split())
    assert (done.returncode, done.stdout) == (code, "")
    assert words in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
def test_telemetry_is_written_on_sigterm(tmp_path, ring):
    path = tmp_path / "out" / "race.csv"
    process = subprocess.Popen(
        [*HAIRPIN, ring, "--cars", "4", "--laps", "500", "--telemetry", path]
    )
    while process.poll() is None and not any(f.stat().st_size for f in path.parent.glob("*")):
        time.sleep(0.05)
    process.terminate()
    process.wait()
    lines = path.read_text().splitlines()
    assert lines[0] == "time_s,car,x_m,y_m,heading_deg,speed_mph,lap,surface"
    assert {line.count(",") for line in lines} == {7}


def test_many_races_take_seeds_upward_and_the_rules_asked_for(sim, ring):
    terms = (ring, "--laps", 1, "--cars", 3, "--rules", "tabletop", "--damage", 0.5, "--json")
    races = json.loads(sim(*terms, "--seed", 7, "--races", 2).stdout)["races"]
    assert [race["seed"] for race in races] == [7, 8]
    assert races[1] == json.loads(sim(*terms, "--seed", 8).stdout)
    assert (races[0]["rules"]["damage"], races[0]["rules"]["aids"]) == (0.5, False)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [("--damage nan", 2), ("--damage -1", 2), ("--races 2 --telemetry a.csv", 2), ("--rules x", 1)],
)
def test_bad_terms_are_refused(sim, arguments, code):
    refused = sim(*arguments.split())
    assert refused.returncode == code
    assert "Traceback" not in refused.stderr


def test_telemetry_never_replaces_the_map(sim, ring):
    before = ring.read_bytes()
    assert "choose another name" in sim(ring, "--telemetry", ring).stderr
    assert ring.read_bytes() == before


@pytest.mark.parametrize("mode", ["lapchart", "derby"])
def test_club_and_numbered_paces_race_in_workers_and_are_named_in_the_results(sim, mode):
    options = f"--mode {mode} --laps 1 --cars 2 --seed 1 --ai Club --ai 73 --races 2 --json"
    for race in json.loads(sim(*options.split()).stdout)["races"]:
        assert {result["ai"] for result in race["results"]} == {"club", "73"}


def test_a_pace_out_of_range_is_wrong_usage(sim):
    run = sim("--ai", 69)
    assert run.returncode == 2 and "70" in run.stderr and "Traceback" not in run.stderr


def test_a_replay_keeps_the_direction_and_the_time_of_day(sim, ring, tmp_path):
    options = "--reverse --time NIGHT --laps 1 --cars 1 --json --record"
    race = json.loads(sim(ring, *options.split(), tmp_path / "a.hairpin").stdout)
    replay = Replay(tmp_path / "a.hairpin")
    for summary in (race, replay.summary()):
        assert (summary["map"], summary["time"]) == ("own:reverse", "night")
    assert replay.frame_at(5).velocity[0].real < 0
