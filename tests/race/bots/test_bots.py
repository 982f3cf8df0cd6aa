import dataclasses
import json
import re
import sys
from math import degrees
from pathlib import Path

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from ai import bot
from ai.levels import Level
from game.commands.bot import EXAMPLE, bot_sources, driver_names, load_roster
from game.commands.main import app
from race.bots.hosting import host_bot
from race.bots.loading import load_bot
from race.bots.roster import BotRoster, BotSource
from race.frames.frame import Flag, Notice, Part, PitPhase
from race.grid.default_cars import default_cars
from race.race import Race
from race.replay.rewind import Rewinder
from race.saves.realtime import save_race
from race.setup import line_up
from race.simulate import run
from rules.combat.aim import Aim
from rules.motion import Motion
from store.errors import FileError
from tests.game.screens.player import Player
from tests.race.scenes import course_named, drive, lights_out, of_kind, place, write_map

MANUAL = (Path(__file__).parents[3] / "docs/making/bots.md").read_text(encoding="utf-8")
STEADY = f"{EXAMPLE}:Steady"
RING = [(0, 0), (80, 20), (110, 90), (50, 150), (-50, 150), (-110, 90), (-80, 20)]


@pytest.fixture(autouse=True)
def own_imports(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.fixture(scope="module")
def ring(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("maps") / "ring.tmx", RING)


@pytest.fixture
def write(tmp_path):
    """A bot whose `drive` has this one line, the file's fourth."""

    def write(line, name="mine.py", head="from ai.bot import *"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"{head}\nclass Mine:\n  def drive(self, view):\n    {line}\n")
        return f"{path}:Mine"

    return write


def race_of(course, *drivers, laps=1, hosted=False, **terms):
    """Unless they are `hosted`, the bots run in the tests' own process, which is quicker."""
    cars, count = default_cars(course)[:1], len(drivers)
    setup = line_up(course, cars, driver_names(drivers), seed=1, count=count, laps=laps, **terms)
    names, load = (
        dict(zip(drivers, driver_names(drivers), strict=True)),
        host_bot if hosted else load_bot,
    )
    roster = BotRoster({names[typed]: load(each) for typed, each in bot_sources(drivers).items()})
    return lights_out(Race(course, setup, roster=roster))


def seen_by(race):
    """What a bot made with `SPY` has been handed."""
    (loaded,) = race.bots.roster.bots.values()
    return loaded.make.args[-1].drive.__globals__["seen"]


SPY = {"line": "seen.append(view); return Controls()", "head": "from ai.bot import *; seen = []"}


def test_the_manual_shows_the_example_and_names_the_whole_interface():
    example = EXAMPLE.read_text()
    assert example in MANUAL and len(example.splitlines()) <= 30
    fields = [bot.View, bot.Car, bot.Limits, bot.RoadPoint, bot.Rival]
    names = {name for each in fields for name in each._fields}
    names |= {f.name for each in (bot.Controls, bot.Stop) for f in dataclasses.fields(each)}
    words = (Flag, Notice, Part, PitPhase, Aim, Motion)
    names |= {each.name.lower() for kind in words for each in kind} - {"none"}
    assert names <= set(re.findall(r"`(\w+)`", MANUAL))


def test_the_example_is_written_out_and_laps_a_circuit_cleanly(tmp_path):
    out = tmp_path / "bot.py"
    assert CliRunner().invoke(app, ["bot", "new", str(out)]).exit_code == 0
    assert isinstance(CliRunner().invoke(app, ["bot", "new", str(out)]).exception, FileError)
    counts = run(race := race_of(course_named("meadow"), f"{out}:Steady", hosted=True))
    (result,) = race.results()
    assert (result.status, result.ai, result.driver) == ("finished", "bot.py:Steady", "Steady")
    assert counts["contact"] == counts["recovery"] == counts["crash"] == 0


def test_a_bot_drives_as_a_person_with_the_same_controls_does(ring, write):
    race = race_of(ring, write("return Controls(steer=0.3, throttle=50)"))
    person = replace(race.setup.entrants[0], level=None, bot=None)
    same = lights_out(Race(ring, replace(race.setup, entrants=(person,))))
    drive(race, 2), drive(same, 2, 0, steer=0.3, throttle=1)
    assert race.frame().position[0] == same.frame().position[0] != ring.grid.points[0]


def test_the_view_is_plain_values_seen_from_the_car(write):
    race = race_of(course_named("meadow"), write(**SPY), Level.PRO, Level.PRO)
    for car, (station_m, offset_m) in enumerate([(20, 0), (60, 4), (900, 0)]):
        place(race, car, station_m, offset_m)
    drive(race, 1 / 60)
    (view,) = seen_by(race)
    (rival,) = view.rivals
    assert (rival.number, rival.x, rival.y) == pytest.approx((2, 40, 4), abs=2)
    assert (view.road[20].distance, view.road[20].x) == pytest.approx((100, 100), abs=2)

    def is_plain(value):
        if isinstance(value, tuple):
            return all(map(is_plain, value))
        return type(value) in (int, float, bool, str, type(None))

    assert is_plain(view._replace(car=view.car._replace(parts=tuple(view.car.parts.items()))))
    with pytest.raises(TypeError):
        view.car.parts["engine"] = 0


def test_it_reads_its_slip_and_its_gauge_in_seconds(stadium, write):
    line = "seen.append(view); return Controls(steer=1, throttle=1, push=True)"
    race = race_of(stadium, write(**SPY | {"line": line}))
    place(race, 0, 100, -8, speed_mps=45)
    drive(race, 0.7)
    first, last = seen_by(race)[0].car, seen_by(race)[-1].car
    assert 1.5 < first.push_left < 2.5 and abs(first.slip) < 1e-9 and first.tow == 0
    assert 0.3 < first.push_left - last.push_left < 0.7
    assert last.skid > 0.9 and 20 < degrees(last.slip) < 30


@pytest.mark.parametrize("fires", [True, False])
def test_its_guns_fire_only_when_it_says(write, fires):
    race = race_of(course_named("meadow"), write(f"return Controls(fire={fires})"), Level.PRO)
    place(race, 0, 850), place(race, 1, 865)
    assert any(shot.car == 0 for shot in of_kind(drive(race, 1.5), "shot")) == fires


def test_it_calls_a_stop_and_the_lane_is_driven_for_it(write):
    head = (
        f"from ai.bot import *; import runpy; steady = runpy.run_path({str(EXAMPLE)!r})['Steady']"
    )
    line = "c = steady().drive(view); c.pit = Stop('rain', fuel=0.1); return c"
    race = race_of(course_named("meadow"), write(line, head=head), laps=3)
    place(race, 0, 1750, speed_mps=30)
    (stop,) = of_kind(drive(race, 22), "pit_stop")
    assert str(stop.result).startswith("rain tyres")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1 / 0", "mine.py: line 4: ZeroDivisionError"),
        ("raise SystemExit(0)", "line 4: SystemExit"),
        ("return self.drive(view)", "RecursionError"),
        ("view.car.fuel = 1", "line 4: AttributeError"),
        ("pass", "returned None"),
        ("return (0, 1)", "returned (0, 1)"),
        ("return Controls(steer=float('nan'))", "steer=nan"),
        ("return Controls(throttle=1e30)", "throttle=1e+30"),
        ("return Controls(brake='hard')", "brake='hard'"),
        ("return Controls(fire='yes')", "fire='yes'"),
        ("return Controls(pit=True)", "pit=True"),
        ("return Controls(pit=Stop('wooden'))", "tyres='wooden'"),
    ],
)
def test_a_bot_that_fails_retires_its_own_car(ring, write, line, words):
    race = race_of(ring, Level.PRO, write(line))
    (out,) = of_kind(drive(race, 0.3), "retirement")
    assert out.car == 1 and words in out.reason.capitalised
    assert [result.status for result in race.results()] == ["running", "retired"]


def test_a_bot_that_ends_its_process_loses_one_car(ring, write):
    line = "return os._exit(3) if view.car.number == 1 else Controls(throttle=1)"
    mine = write(line, head="from ai.bot import *; import os")
    race = race_of(ring, mine, mine, hosted=True)
    (out,) = of_kind(drive(race, 0.5), "retirement")
    assert out.car == 0
    assert out.reason.capitalised == "The bot failed: mine.py: its process ended with exit code 3"
    assert race.frame().throttle[1] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot fork")
def test_a_bot_s_fork_neither_answers_for_it_nor_hides_its_end(ring, write):
    line = "return os._exit(3) if os.fork() else Controls(throttle=1)"
    race = race_of(ring, write(line, head="from ai.bot import *; import os"), hosted=True)
    (out,) = of_kind(drive(race, 0.1), "retirement")
    assert str(out.reason).endswith("its process ended with exit code 3")


def test_a_bot_sees_and_does_the_same_in_a_process_of_its_own(ring, write):
    line = "return Controls(zlib.crc32(repr(view).encode()) / 2**32, 1, pit=Stop('rain', 0.5))"
    mine = write(line, head="from ai.bot import *; import zlib")
    here, there = (race_of(ring, mine, mine, hosted=hosted) for hosted in (False, True))
    drive(here, 1), drive(there, 1)
    assert here.snapshot() == there.snapshot()


def test_a_bot_that_never_moves_does_not_hold_up_the_end(ring, write):
    race = race_of(ring, write("return Controls()"))
    race.state.tick = 59 * 60
    assert of_kind(drive(race, 6), "spare") and not race.over
    race.state.tick += 70 * 60
    drive(race, 2)
    assert race.over


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "no such file"),
        ("x = 1\nclass Mine(:", "line 2: SyntaxError"),
        ("\nimport nowhere", "line 2: ModuleNotFoundError"),
        ("import sys\nsys.exit()", "line 2: SystemExit"),
        ("class Other: pass", "no class Mine; it has Other"),
        ("\nclass Mine: pass", "line 2: Mine needs a method drive"),
        ("class Mine:\n def drive(self): pass", "must take (self, view)"),
        ("class Mine:\n def __init__(s, a): pass\n def drive(s, v): pass", "no arguments"),
    ],
)
def test_a_faulty_file_is_named_with_its_line(tmp_path, text, words):
    path = tmp_path / "mine.py"
    if text:
        path.write_text(text)
    with pytest.raises(FileError) as caught:
        load_bot(BotSource(path, "Mine"))
    assert str(caught.value).startswith(str(path)) and words in str(caught.value)


def test_a_file_may_have_any_name_and_import_its_neighbours(ring, write, tmp_path):
    (tmp_path / "bot_tuning.py").write_text("GO = 1")
    (tmp_path / "rules.py").write_text("TURN = 0.5")
    head = "from ai.bot import *; import bot_tuning; from . import rules"
    line = "return Controls(rules.TURN, bot_tuning.GO)"
    race = race_of(ring, write(line, "race.py", head), write(line, "ai.py", head))
    drive(race, 0.1)
    assert (race.frame().steer.tolist(), race.frame().throttle.tolist()) == ([0.5] * 2, [1] * 2)
    with pytest.raises(FileError, match=r"line 1: .*from \. import rules"):
        load_roster([write(line, head="import rules")])


def test_names_tell_bots_apart_and_a_drive_letter_is_no_class():
    (source,) = bot_sources([r"C:\bots\mine.py:Fast", Level.ACE]).values()
    assert source == (Path(r"C:\bots\mine.py"), "Fast")
    typed = ["old/a.py:Bot", "new/a.py:Bot", "new/b.py:Bot"]
    assert driver_names(typed) == [*typed[:2], "b.py:Bot"]


def test_json_names_the_bot_and_holds_none_of_its_prints(ring, write, tmp_path, monkeypatch, capfd):
    line = "print('here'); os.system('echo child'); os.write(1, b'raw'); os.chdir('..'); 1 / 0"
    noisy = write(line, head="import os; print('loading')")
    monkeypatch.chdir(tmp_path)
    options = ["--laps", "1", "--cars", "2", "--ai", "ACE", "--ai", noisy, "--json"]
    with pytest.raises(SystemExit) as done:
        app(["sim", str(ring.path), *options, "--telemetry", "laps.csv"])
    out, err = capfd.readouterr()
    results = [(each["ai"], each["status"]) for each in json.loads(out)["results"]]
    assert results == [("ace", "finished"), ("mine.py:Mine", "retired")]
    assert all(words in err for words in ("loading", "here", "child", "raw", "Mine retires"))
    assert done.value.code == 0 and (tmp_path / "laps.csv").is_file()


@pytest.mark.parametrize(
    ("command", "typed", "words"),
    [
        ("sim", "wizard", "FILE.py:Class"),
        ("sim", r"C:\bots\mine.py", "colon"),
        ("sim --mode lapchart", STEADY, "pedals"),
        ("sim --mode deathrace", STEADY, "pedals"),
        ("watch --mode derby", STEADY, "pedals"),
    ],
)
def test_wrong_usage_is_explained(command, typed, words):
    done = CliRunner().invoke(app, [*command.split(), "--ai", typed])
    assert done.exit_code == 2 and words in done.stderr


def test_a_rewind_keeps_the_bot_and_a_resumed_save_runs_none(ring, write, tmp_path):
    race = race_of(ring, write(**SPY))
    race = Rewinder(race).rewind()
    drive(race, 0.2)
    save_race(race, save := tmp_path / "a.hairpin-save")
    assert len(seen_by(race)) == 2
    player = Player()
    player.shell.enter(race.bots.roster)
    player.shell.go.saved_game(save)
    assert "the game's AI has its car" in player.shell.messages.waiting[0]
    drive(resumed := player.screen.match.race, 1)
    assert len(seen_by(race)) == 2 and abs(resumed.frame().velocity[0]) > 5
    assert resumed.results()[0].ai == "pro"
