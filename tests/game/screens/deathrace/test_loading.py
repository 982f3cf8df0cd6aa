"""Saves, replays and the ways in to a match."""

import json
from inspect import signature

import pygame
import pytest
from typer.testing import CliRunner

from ai.levels import Level
from game.commands import tabletop as seating
from game.commands.main import app
from game.commands.modes import Mode
from game.commands.race_options import prepare
from race.saves.files import saves_folder
from rules.deathrace.state import MatchRules
from rules.house import TABLETOP
from tests.game.screens.tabletop.players import TabletopPlayer
from tests.sprites.text_checks import assert_text_is_clear


@pytest.fixture
def watched(home, table):
    player = TabletopPlayer().start_death_race(table, (Level.ROOKIE, Level.ROOKIE), turns=3)
    player.await_choice()
    return player


def test_closing_the_window_saves_and_the_title_menu_resumes(player):
    player.keys("RETURN RETURN")
    player.await_choice()
    match = player.match
    player.send(pygame.Event(pygame.QUIT))
    later = TabletopPlayer()
    later.keys("RETURN")
    assert later.screen.game.state == match.state
    assert later.await_choice()


def test_a_save_replaces_no_other_and_can_be_dropped(player):
    player.keys("ESCAPE DOWN RETURN RETURN")
    first, _ = saves_folder().iterdir()
    later = TabletopPlayer()
    later.drop(first)
    assert later.screen.game.state == player.match.state


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: state.queue.clear(),
        lambda state: setattr(state, "rules", MatchRules()),
        lambda state: state.queue.insert(0, 9),
        lambda state: state.vehicles[0].armour.pop("front") and state.vehicles.reverse(),
        lambda state: state.vehicles[0].criticals.append("gremlins"),
    ],
)
def test_a_save_that_makes_no_sense_is_refused(player, spoil):
    spoil(player.match.state)
    player.table.save()
    assert "damaged" in player.refusal_of(next(saves_folder().iterdir()))


def test_the_library_plays_the_recording_on_and_back(watched):
    later = TabletopPlayer()
    later.pick("replays")
    later.keys("RETURN")
    screen = later.screen.playback
    while screen.head.playing:
        screen.update(5)
    assert screen.board.state == watched.match.state
    assert screen.animations.lines == watched.table.animations.lines[1:]
    later.keys("COMMA COMMA PERIOD")
    assert screen.move == len(watched.match.moves) - 1
    later.keys("LEFT")
    assert screen.board.state.turn == 2


def test_the_replay_command_gives_the_result_and_a_picture(watched, tmp_path):
    path, shot = str(watched.table.recorder.path), tmp_path / "turn.png"
    done = CliRunner().invoke(app, ["replay", path, "--json", "--shot", str(shot), "--at", "2"])
    told, true = json.loads(done.stdout), json.loads(json.dumps(watched.match.summary()))
    assert all(told[key] == true[key] for key in ("mode", "seed", "seconds", "results"))
    assert pygame.image.load(shot).size == (1280, 720)


def test_the_set_up_screen_seats_three_teams_with_two_people(home):
    player = TabletopPlayer((1024, 640))
    player.pick("tabletop", "death_race")
    player.keys("DOWN DOWN DOWN RIGHT DOWN DOWN DOWN DOWN DOWN DOWN LEFT")
    player.read()
    assert_text_is_clear(player.canvas)
    player.pick("start")
    assert [each.level for each in player.screen.game.setup.entrants] == [None, None, "rookie"]


def test_the_first_car_of_race_is_the_players(home, table):
    asked = {name: option.default for name, option in signature(prepare).parameters.items()}
    asked |= {"map_": str(table.course.path), "car": ["stampede", "cold"], "cars": 3, "seed": 1}
    screen = seating.prepare_game(Mode.DEATHRACE, asked, seating.Players(1, 2), None)(
        TabletopPlayer().shell
    )
    seats = [(each.team.name, each.level) for each in screen.game.setup.entrants]
    assert seats == [("Cold Front", "rookie"), ("Stampede", None), ("Cold Front", "rookie")]


def test_the_rules_chosen_at_set_up_are_those_of_the_match(home):
    player = TabletopPlayer()
    player.pick("tabletop", "death_race")
    player.focus_on("rules")
    player.keys("RIGHT")
    player.pick("start")
    match = player.screen.game
    assert (match.setup.rules, match.state.rules) == (TABLETOP, MatchRules(leeway=False))
    assert match.game.track.deep_water
