import json
import re

import pygame
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from game.commands import tabletop
from game.commands.main import app
from game.commands.modes import Mode
from game.commands.tabletop import Players
from race.saves.files import saves_folder
from rules.derby.state import AgendaItem
from tests.race.scenes import course_named

ASKED = dict.fromkeys(("map_", "laps", "cars", "car", "ai", "rules", "reverse"))


def play(player, choices):
    for _ in range(choices):
        player.await_choice()
        player.keys("H RETURN")
    player.await_choice()


def saved(player):
    assert player.screen.save()
    return next(saves_folder().iterdir())


@pytest.mark.parametrize("choices", [0, 2])
def test_a_saved_derby_goes_on_as_if_it_had_never_stopped(player, course, choices):
    play(player.start_derby(course, count=3), choices)
    path, first = saved(player), player.match
    play(player, 3)
    player.shell.go.saved_game(path)
    assert player.match.state != first.state
    play(player, 3)
    assert player.match.state == first.state


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: setattr(state.racers[0], "animal", 9),
        lambda state: setattr(state.racers[0], "animal", None),
        lambda state: setattr(state.racers[0], "speed", 10**8),
        lambda state: setattr(state, "now", None),
        lambda state: state.finishers.append(1),
        lambda state: state.agenda.insert(0, AgendaItem("land")),
        lambda state: state.racers.pop(),
    ],
)
def test_a_damaged_save_is_refused(player, course, spoil):
    spoil(player.start_derby(course, "bull hog").match.state)
    assert "damaged" in player.refusal_of(saved(player))


@pytest.mark.parametrize("yard_m", [None, 0.0, -3.0, 1e-9, 1e5, float("nan")])
def test_a_save_with_an_absurd_yard_is_refused(player, course, yard_m):
    race = player.start_derby(course, "bull hog").match
    race.setup = replace(race.setup, yard_m=yard_m)
    assert re.search("damaged.*yard", player.refusal_of(saved(player)))


def test_a_derby_is_recorded_for_the_viewer_and_the_command_line(player, course, tmp_path):
    play(player.start_derby(course, count=2), 3)
    screen, state = player.screen, player.match.state
    player.shell.close(screen)
    viewer = player.watch(screen.recorder.path)
    assert viewer.board.drafting
    player.wait(15)
    assert viewer.board.state == state
    picture = tmp_path / "derby.png"
    words = ["replay", str(screen.recorder.path), "--json", "--shot", str(picture), "--at", "2"]
    summary = json.loads(CliRunner().invoke(app, words).stdout)
    assert (summary["mode"], summary["seconds"]) == ("derby", state.turn)
    assert [each["number"] - 1 for each in summary["results"]] == state.standings()
    red, green, blue, _ = pygame.transform.average_color(pygame.image.load(picture))
    assert blue > green > red > 140, "the map lies under snow"


def test_race_gives_the_player_the_first_car_named_and_watch_seats_nobody(player, monkeypatch):
    monkeypatch.setattr("game.commands.derby.cached_course", course_named)
    seating = tabletop.GAME_STARTERS[Mode.DERBY]
    race = seating({**ASKED, "car": ["wolf"], "cars": 3}, 1, Players(1, 2), None)(player.shell).game
    assert race.names == ["Maximilian", "Canis Lupos", "Spirit"]
    assert [seat.level for seat in race.setup.seats] == ["rookie", None, "rookie"]
    assert seating(ASKED, 1, Players(1), None)(player.shell).board.drafting
    assert None not in seating(ASKED, 1, Players(), None)(player.shell).game.levels


def test_the_draft_sets_the_grid(home):
    refused = CliRunner().invoke(app, ["race", "--mode", "derby", "--grid", "3"])
    assert refused.exit_code == 2
    assert "the draft sets the grid" in refused.output
