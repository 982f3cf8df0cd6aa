import csv
from functools import partial

import pygame
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from game.commands import tabletop
from game.commands.main import app
from game.commands.modes import Mode
from game.profile.saves import saves
from game.profile.settings import LARGEST_TEXT
from race.bots.roster import NO_BOTS
from race.lapchart.chart import Chart
from race.lapchart.state import Fight
from race.match.charted import stint
from race.match.commands import Rewind
from race.match.formats import QUICK_RACE
from race.orders.hot_seat import shared_by
from race.pits.planning import with_openings
from race.replay.library import Library
from race.replay.opening import open_replay
from race.timing.lap_estimate import with_scaled_wear
from race.weekend.files import load_weekend, save_weekend
from rules.house import DEFAULT, TABLETOP
from rules.lapchart.events import Fought
from rules.lapchart.fights import Answer
from rules.lapchart.figures import Pace
from rules.terrain import Tyres
from rules.weather import Weather
from tests.game.screens.player import name_of
from tests.race.scenes import course_named, own_race, write_map
from tests.rules.dice import scripted
from tests.sprites.text_checks import assert_text_is_clear

SMALL = [(100, 0), (300, 0), (340, 40), (300, 80), (0, 80), (-40, 40), (0, 0)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("maps") / "small.tmx", SMALL)


@pytest.fixture
def player(start):
    return start()


def setup_of(course, count=3, laps=4):
    return replace(own_race(course, count=count, laps=laps)[0].setup, weapons=False)


def open_pit_wall(player, course, setup=None, standing=Answer.YIELD):
    player.shell.go.lap_chart(Chart(course, setup or setup_of(course)))
    wall = player.screen
    for car in wall.chart.people:
        wall.chart.choices(car).standing = standing
    return wall


def lap(player, row="next"):
    player.pick(row)
    player.screen.session.view.skip()


def run(player, row="to_the_end"):
    wall = player.screen
    player.pick(row)
    while wall.session.autoplay:
        player.wait(0.1)


def attacked(player, wall, rival=None):
    """A fight that waits for the first person, who is ahead."""
    lap(player)
    own = wall.chart.people[0]
    behind = next(car for car in wall.chart.state.order if car != own) if rival is None else rival
    answers = {behind: Answer.ATTACK} if rival is None else {}
    wall.chart.state.fights.append(Fight(own, behind, 0, answers))
    wall.choices.open()
    return own, behind


def pause_and(player, row):
    player.keys("ESCAPE")
    player.pick(row)


def assert_readable(player):
    player.read()
    assert_text_is_clear(player.canvas)


def test_from_the_title_to_a_podium_with_a_replay_of_the_result(player):
    player.pick("tabletop", "lap_chart", "start")
    wall = player.screen
    assert "THE RACE ON PAPER" in player.read()
    run(player)
    player.pick("results")
    assert_readable(player)
    (entry,) = Library().entries()
    assert open_replay(entry.path).summary()["results"] == wall.chart.summary()["results"]
    shown = player.watch(entry.path)
    player.keys("END")
    assert shown.board.chart.over
    assert_readable(player)


@pytest.mark.parametrize("team", [None, "Tern"])
def test_a_fight_with_a_team_mate_says_so(player, course, team):
    setup = setup_of(course)
    setup = replace(setup, rules=replace(setup.rules, lapchart_dogfights=False))
    entrants = tuple(replace(each, team=team) for each in setup.entrants)
    attacked(player, open_pit_wall(player, course, replace(setup, entrants=entrants)))
    assert ("Your team-mate" in " ".join(player.read())) == bool(team)


def test_a_pad_alone_pushes_and_sees_the_dice(player, course):
    wall = open_pit_wall(player, course)
    player.buttons("down down down right right up up up A A")
    (own,) = wall.chart.setup.seats
    assert wall.chart.choices(own).pace is Pace.PUSH
    assert any(text.startswith("Control roll") for text in player.read())


def test_a_mouse_alone_reads_a_rivals_sheet_and_exports_it(player, course, home):
    wall = open_pit_wall(player, course)
    player.click("NEXT LAP")
    player.click("Skip")
    rival = wall.chart.setup.entrants[0].driver
    player.click(rival)
    player.click(f"SHEET: {rival.upper()}")
    assert {"Distance", "Tyre Wear", "Fuel Used", f"{rival}, number 1"} <= set(player.read())
    player.click("Export as CSV")
    (path,) = (home / "sheets").iterdir()
    assert len(list(csv.DictReader(path.open(encoding="utf-8-sig")))) == 3


def test_the_odds_are_those_of_the_printed_table(player, course):
    """Flat out adds 27, which is lost on 26/36 of sevens, 4/6 of eights and any higher throw."""
    wall = open_pit_wall(player, course, replace(setup_of(course), rules=TABLETOP))
    assert wall.choices.advice().table[-1][3:] == ("49%", "2.8%")


def test_the_wall_says_what_bears_on_the_pace_and_playing_on_stops_as_tyres_wear(player, course):
    setup = replace(setup_of(course, laps=20), rules=replace(DEFAULT, wear=1))
    wall = open_pit_wall(player, course, setup)
    (own,), card = wall.chart.people, wall.choices.advice()
    assert card.text.endswith("New tyres make speed safer. Your driver's choice: flat out.")
    assert (card.table[0][-1], card.table[card.chosen][0]) == ("Tyres", "Flat out")
    runner = wall.chart.state.runners[own]
    runner.condition.front_wear, runner.choices.pace = 9.999, Pace.PUSH
    wall.chart.state.dice = scripted(*[1] * 200)
    run(player, "play_on")
    assert (wall.chart.state.lap, wall.session.reason) == (1, "Your tyres are wearing.")
    assert_readable(player)


def test_a_chosen_service_is_done_and_playing_on_stops_for_the_last_lap(player):
    kestrel = course_named("kestrel")
    wall = open_pit_wall(player, kestrel, setup_of(kestrel, laps=6))
    player.pick("service")
    player.keys("LEFT")
    assert_readable(player)
    player.pick("stop")
    run(player, "play_on")
    runner = wall.chart.state.runners[wall.session.view.selected]
    assert (runner.pit_stops, runner.condition.compound) == (1, Tyres.RAIN)
    assert (wall.chart.state.lap, wall.session.reason) == (5, "The last lap.")


def test_people_take_turns_and_fight_each_other_by_orders(player, course):
    wall = open_pit_wall(player, course, shared_by(setup_of(course), 2))
    assert "PLAYER 1 TO CHOOSE" in player.read()
    player.pick("next")
    assert wall.chart.state.lap == 0
    attacked(player, wall, wall.chart.people[1])
    player.pick("defend", "attack")
    assert [row.id for row in wall.menu.rows] == ["orders", "simulate"]
    player.pick("orders")
    player.wait(0.1)
    assert name_of(player.screen) == "OrdersView"
    while name_of(player.screen) == "OrdersView":
        player.keys("RETURN")
    player.wait(2.2)
    assert player.screen is wall
    assert not wall.chart.fight


def test_a_driven_fight_is_judged_and_recorded(player, course):
    wall = open_pit_wall(player, course)
    _, rival = attacked(player, wall)
    player.pick("defend", "drive")
    assert "Fight: first to the end of sector 1 wins" in player.read()
    assert_readable(player)
    player.wait(3.2)
    pause_and(player, "finish")
    assert player.screen is wall
    assert "The fight was driven." in player.read()
    assert wall.chart.state.counts["fight"] >= 1
    (path,) = wall.session.stints
    assert path in [entry.path for entry in Library().entries()]
    assert name_of(player.watch(path)) == "RacePlayback"
    player.wait(0.2)
    assert wall.chart.setup.entrants[rival].driver in " ".join(player.read()).title()


def test_back_and_forth_with_a_save_in_each_state(player, course):
    player.open_race(course, setup_of(course))
    player.screen.race.live.hurry(500)
    pause_and(player, "chart")
    wall = player.screen
    wall.chart.choices(wall.session.view.selected).standing = Answer.YIELD
    lap(player)
    player.keys("F5")
    (on_the_chart,) = saves()
    player.pick("wheel", "orders")
    player.wait(0.1)
    player.keys("RETURN RETURN F5")
    (by_orders,) = set(saves()) - {on_the_chart}
    pause_and(player, "chart")
    assert player.screen is wall
    assert len(wall.session.stints) == 2
    run(player)
    assert (
        open_replay(wall.session.replay_path).summary()["results"]
        == wall.chart.summary()["results"]
    )
    player.shell.go.saved_game(on_the_chart)
    assert player.screen.chart.state.lap == 1
    player.shell.go.saved_game(by_orders)
    player.wait(0.1)
    assert name_of(player.screen) == "OrdersView"
    pause_and(player, "chart")
    assert [row.lap for row in player.screen.session.view.rows] == [1]


def test_a_race_that_ends_at_the_wheel_has_its_result_on_the_chart(player, course):
    wall = open_pit_wall(player, course, setup_of(course, count=2, laps=2))
    lap(player)
    player.pick("wheel", "real_time")
    pause_and(player, "hand_over")
    race = player.screen.match.race
    player.screen.race.hurry()
    while not race.over:
        player.wait(0.1)
    names = [row.name for row in player.screen.report.table.rows]
    assert names == [result.driver for result in race.results()]
    assert (
        open_replay(wall.session.replay_path).summary()["results"][0]["time"]
        == race.results()[0].time
    )


def test_closing_the_window_in_a_fight_saves_the_fight(player, course):
    wall = open_pit_wall(player, course)
    attacked(player, wall)
    player.pick("defend", "drive")
    player.wait(3.5)
    left_s = player.screen.match.race.time_s
    player.send(pygame.Event(pygame.QUIT))
    (path,) = saves()
    player.shell.go.saved_game(path)
    assert [row.id for row in player.screen.menu.rows] == ["drive", "orders"]
    player.pick("drive")
    assert player.screen.match.race.time_s == left_s


def test_a_storm_is_warned_of_and_may_leave_nobody_running(player, course):
    stormy = replace(setup_of(course, laps=200), weather=Weather.STORM)
    stormy = replace(stormy, rules=replace(stormy.rules, spare_cars=False))
    wall = open_pit_wall(player, course, with_openings(course, stormy))
    assert "Pushing: 17% spin off" in player.read()
    assert "only normal pace is safe" in wall.choices.advice().text
    for car in range(len(stormy.entrants)):
        wall.chart.choices(car).by_ai, wall.chart.choices(car).pace = False, Pace.FLAT_OUT
    assert_readable(player)
    run(player)
    player.pick("results")
    assert "Nobody finished" in player.read()
    assert_readable(player)


def test_a_seasons_round_is_kept_in_either_mode_and_ends_as_any_other(player, course, tmp_path):
    done, path = [], tmp_path / "round.hairpin-save"
    keeper = partial(save_weekend, path=path)
    terms = {"on_done": lambda outcome, _: done.append(outcome), "keeper": keeper}
    player.open_weekend(course, setup_of(course), strict=True, **terms)
    player.pick("to_qualifying", "skip", "start")
    pause_and(player, "chart")
    player.screen.chart.choices(player.screen.session.view.selected).standing = Answer.YIELD
    lap(player)
    pause_and(player, "leave")
    player.keys("ESCAPE")
    player.resume_weekend(load_weekend(path), **terms)
    assert player.screen.chart.state.lap == 1
    player.pick("wheel", "real_time")
    assert not player.screen.match.allows(Rewind)
    pause_and(player, "leave")
    player.keys("ESCAPE")
    player.resume_weekend(load_weekend(path), **terms)
    assert player.screen.match.race.time_s > 0
    pause_and(player, "chart")
    run(player)
    player.pick("results", "continue")
    assert [len(outcome.results) for outcome in done] == [3]


def test_watch_records_a_race_that_is_quit_early(player, course, tmp_path):
    out, picture = tmp_path / "race.hairpin", tmp_path / "lap.png"
    asked = {"map_": str(course.path), "laps": 5, "cars": 2, "ai": None, "car": None, "rules": None}
    player.shell.open(
        tabletop.GAME_STARTERS[Mode.LAPCHART](asked, 1, tabletop.Players(), out)(player.shell)
    )
    lap(player)
    player.shell.quit()
    assert open_replay(out).summary()["turns"] == 1
    assert not saves()
    assert CliRunner().invoke(app, ["replay", str(out), "--shot", str(picture)]).exit_code == 0
    assert picture.exists()


@pytest.mark.parametrize(("size", "text_size"), [((1024, 640), LARGEST_TEXT), ((3840, 2160), 1.0)])
def test_forty_long_names_are_clear(start, size, text_size):
    kestrel = course_named("kestrel")
    setup = replace(setup_of(kestrel, 40, 500), weather=Weather.LIGHT_RAIN)
    named = (
        replace(each, driver=f"Wolfeschlegelstein Wm {each.number}") for each in setup.entrants
    )
    player = start(size, text_size=text_size)
    wall = open_pit_wall(
        player, kestrel, with_scaled_wear(kestrel, replace(setup, entrants=tuple(named)))
    )
    assert_readable(player)
    attacked(player, wall)
    for keys in ("TAB", "C", "ESCAPE ESCAPE"):
        player.keys(keys)
        assert_readable(player)


def test_a_fight_by_orders_is_run_on_to_its_verdict(player, course, monkeypatch):
    monkeypatch.setattr("race.orders.auto_stop.AutoStop.reason", lambda _: None)
    wall = open_pit_wall(player, course)
    attacked(player, wall)
    player.pick("defend", "orders")
    player.screen.view.run_on()
    while player.screen is not wall:
        player.wait(0.1)
    assert any(isinstance(event, Fought) and event.driven for event in wall.session.view.log)


def test_closing_the_window_just_after_switching_to_the_chart_saves_the_race(player, course):
    player.open_race(course, setup_of(course, laps=9))
    player.screen.race.live.hurry(500)
    pause_and(player, "chart")
    driven = player.screen.chart.state.driven
    player.send(pygame.Event(pygame.QUIT))
    (path,) = saves()
    player.shell.go.saved_game(path)
    assert player.screen.chart.state.driven == driven > 0


def race_that_counts(player, course):
    player.open_weekend(course, setup_of(course), strict=True, keeper=lambda *_: None)
    player.pick("to_qualifying", "skip", "start")
    return player.screen.match


def test_a_lap_that_the_ai_drives_from_the_grid_is_nobody_s_record(player, course):
    wall = open_pit_wall(player, course)
    wall.session.order(wall.chart.people[0], by_ai=True)
    assert not stint(wall.chart, QUICK_RACE, NO_BOTS).official


def test_in_a_race_that_counts_the_ai_cannot_be_given_the_car(player, course):
    race_that_counts(player, course)
    pause_and(player, "chart")
    player.keys("ESCAPE")
    ids = [row.id for row in player.screen.menu.rows]
    assert "save" in ids and "orders_from" not in ids


def test_a_jump_start_is_not_undone_by_way_of_the_chart(player, course):
    match = race_that_counts(player, course)
    (own,) = match.people
    match.race.state.control.penalty_s[own] = 5
    pause_and(player, "chart")
    player.pick("wheel", "real_time")
    assert player.screen.match.frame().penalty_s[own] == 5


def test_a_stalled_car_gets_no_flying_start_by_way_of_the_chart(player, course):
    match = race_that_counts(player, course)
    while match.time_s < 4:
        match.step()
    pause_and(player, "chart")
    wall = player.screen
    wall.session.order(match.people[0], standing=Answer.YIELD)
    player.pick("wheel")
    assert "finish the lap" in player.shell.messages.waiting[-1]
    lap(player)
    player.pick("wheel", "real_time")
    assert name_of(player.screen) == "DrivingView"
