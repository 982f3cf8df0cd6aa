"""A chart's saves, replays and sheet."""

import csv
import io
from pathlib import Path

import pytest
from msgspec.structs import replace

from race.lapchart.chart import Chart
from race.lapchart.duel import duel, set_aside
from race.lapchart.files import ChartReplay, resume_chart, save_chart
from race.lapchart.from_race import to_chart
from race.lapchart.sheet import sheet_csv
from race.lapchart.state import ChartState, Fight
from race.lapchart.to_race import to_race
from race.lapchart.turn_based import ChartGame, Driven, PlayLap
from race.replay.opening import open_replay
from race.saves.turns import SavedGame
from race.turn_based import GameRecorder
from rules.lapchart.fights import Answer
from store.errors import FileError
from tests.race.lapchart.charts import chart_of, spread
from tests.race.scenes import drive

KEPT = Path(__file__).parents[2] / "data" / "replays"
BOTH_ATTACK = dict.fromkeys((0, 1), Answer.ATTACK)


def waiting():
    chart = spread(chart_of(("ferrari", "bar"), map_="comet", people=[0], wear=8), 5, 4)
    chart.play_lap()
    return chart


def record_a_change_of_mode(path):
    game = ChartGame(chart_of(("ferrari", "bar"), map_="comet", laps=3, wear=8))
    recording = GameRecorder(game, path)
    recording.apply(PlayLap())
    drive(race := to_race(game.chart), 1)
    recording.apply(Driven(to_chart(race)))
    while not game.over:
        recording.apply(game.think())
    return game


def test_a_save_in_the_middle_of_a_fight_goes_on_as_the_chart_would_have(tmp_path):
    chart = waiting()
    save_chart(chart, tmp_path / "save")
    resumed = resume_chart(SavedGame(tmp_path / "save"))
    assert resumed.fight == chart.fight is not None
    chart.run(), resumed.run()
    assert resumed.state == chart.state


def half_fought():
    chart = waiting()
    chart.answer(0, Answer.ATTACK)
    drive(race := duel(chart), 1)
    set_aside(chart, race)
    return chart, race


def test_a_save_in_a_driven_fight_goes_on_from_that_moment(tmp_path):
    chart, race = half_fought()
    save_chart(chart, tmp_path / "save")
    assert duel(resume_chart(SavedGame(tmp_path / "save"))).snapshot() == race.snapshot()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: state.order.append(0),
        lambda state: state.runners.pop(),
        lambda state: setattr(state, "lap", 99),
        lambda state: setattr(state, "clock_s", float("inf")),
        lambda state: setattr(state, "fights", [Fight(0, 7, 0, {})]),
        lambda state: setattr(state, "fights", [Fight(0, 1, 0, BOTH_ATTACK, (b"", b"\x01"))]),
        lambda state: setattr(state.runners[0].condition, "front_wear", float("nan")),
        lambda state: state.runners[0].arsenal.guns.append(state.runners[0].arsenal.guns[0]),
    ],
)
def test_a_save_that_cannot_be_is_refused(tmp_path, spoil):
    chart = waiting()
    spoil(chart.state)
    save_chart(chart, tmp_path / "save")
    with pytest.raises(FileError, match="damaged"):
        resume_chart(SavedGame(tmp_path / "save"))


def test_a_replay_goes_on_across_a_change_of_mode(tmp_path):
    game = record_a_change_of_mode(tmp_path / "race.hairpin")
    replay = open_replay(tmp_path / "race.hairpin")
    assert replay.summary() == game.summary() | {"cut_off": False}
    steps = ChartReplay(replay)
    assert steps.chart_at(replay.last).state == game.chart.state
    assert steps.chart_at(2).state.driven > 0
    assert steps.chart_at(2).state.sheet == game.chart.state.sheet[:2]
    assert "finish" in [event.kind for event in steps.events_at(replay.last)]


def test_a_replay_holds_each_row_of_the_sheet_once(tmp_path):
    record_a_change_of_mode(tmp_path / "race.hairpin")
    replay = open_replay(tmp_path / "race.hairpin")
    assert sum(len(replay.state(n, ChartState).sheet) for n in range(replay.last + 1)) == 2 * 3


def test_the_kept_files_open():
    replay = open_replay(KEPT / "v2-lapchart.hairpin")
    steps = ChartReplay(replay)
    results = steps.chart_at(replay.last).summary()["results"]
    assert [r["driver"] for r in results] == [r["driver"] for r in replay.summary()["results"]]
    assert all(steps.events_at(move) is not None for move in range(1, replay.last + 1))
    assert [row.lap for row in steps.chart_at(replay.last).state.sheet] == [1, 1, 2, 2, 3, 3]
    chart = resume_chart(SavedGame(KEPT / "v2-lapchart.hairpin-save"))
    assert (chart.state.lap, chart.fight.unanswered) == (1, [0])
    chart.run()
    assert chart.results()[0].laps == 5
    chart = resume_chart(SavedGame(KEPT / "v2-lapchart-fight.hairpin-save"))
    assert duel(chart).time_s == pytest.approx(chart.fights.time_s(chart.fight) + 1, abs=0.5)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "\uff1d1"])
def test_names_stay_text_in_the_sheet(name):
    chart = chart_of(wear=1)
    (entrant,) = chart.setup.entrants
    entrant = replace(entrant, driver=name, car=replace(entrant.car, name=name))
    chart = Chart(chart.course, replace(chart.setup, entrants=(entrant,)))
    chart.play_lap()
    (row,) = csv.DictReader(io.StringIO(sheet_csv(chart), newline=""))
    assert row["Driver"] == row["Car"] == f"'{name}"
    printed = "Base Rating", "Final Rating", "Fuel per Lap", "Lap", "Distance", "Fuel Used"
    assert [row[column] for column in printed] == ["239", "52", "0.9", "1", "988", "0.9"]
