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
from rules.derby.state import Step

ASKED = dict.fromkeys(("map_", "laps", "cars", "car", "ai", "rules"))


def play(jockey, choices):
    for _ in range(choices):
        jockey.await_go()
        jockey.keys("H RETURN")
    jockey.await_go()


def saved(jockey):
    assert jockey.screen.save()
    return next(saves_folder().iterdir())


@pytest.mark.parametrize("choices", [0, 2])
def test_a_saved_derby_goes_on_as_if_it_had_never_stopped(jockey, course, choices):
    play(jockey.sit(course, count=3), choices)
    path, first = saved(jockey), jockey.race
    play(jockey, 3)
    jockey.shell.go.saved_game(path)
    assert jockey.race.state != first.state
    play(jockey, 3)
    assert jockey.race.state == first.state


@pytest.mark.parametrize(
    "spoil",
    [
        lambda state: setattr(state.racers[0], "animal", 9),
        lambda state: setattr(state.racers[0], "animal", None),
        lambda state: setattr(state.racers[0], "speed", 10**8),
        lambda state: setattr(state, "now", None),
        lambda state: state.finishers.append(1),
        lambda state: state.agenda.insert(0, Step("land")),
        lambda state: state.racers.pop(),
    ],
)
def test_a_damaged_save_is_refused(jockey, course, spoil):
    spoil(jockey.sit(course, "bull hog").race.state)
    assert "damaged" in jockey.refusal_of(saved(jockey))


@pytest.mark.parametrize("yard_m", [None, 0.0, -3.0, 1e-9, 1e5, float("nan")])
def test_a_save_with_an_absurd_yard_is_refused(jockey, course, yard_m):
    race = jockey.sit(course, "bull hog").race
    race.setup = replace(race.setup, yard_m=yard_m)
    assert re.search("damaged.*yard", jockey.refusal_of(saved(jockey)))


def test_a_derby_is_recorded_for_the_viewer_and_the_command_line(jockey, course, tmp_path):
    play(jockey.sit(course, count=2), 3)
    screen, state = jockey.screen, jockey.race.state
    jockey.shell.close(screen)
    viewer = jockey.watch(screen.recorder.path)
    assert viewer.board.drafting
    jockey.wait(15)
    assert viewer.board.state == state
    picture = tmp_path / "derby.png"
    words = ["replay", str(screen.recorder.path), "--json", "--shot", str(picture), "--at", "2"]
    summary = json.loads(CliRunner().invoke(app, words).stdout)
    assert (summary["mode"], summary["seconds"]) == ("derby", state.turn)
    assert [each["number"] - 1 for each in summary["results"]] == state.standings()
    red, green, blue, _ = pygame.transform.average_color(pygame.image.load(picture))
    assert green > max(red, blue)


def test_race_gives_the_player_the_first_car_named_and_watch_seats_nobody(jockey, course):
    seating = tabletop.GAME_STARTERS[Mode.DERBY]
    race = seating({**ASKED, "car": ["wolf"], "cars": 3}, 1, Players(1, 2), None)(jockey.shell).game
    assert race.names == ["Maximilian", "Canis Lupos", "Spirit"]
    assert [seat.level for seat in race.setup.seats] == ["rookie", None, "rookie"]
    assert seating(ASKED, 1, Players(1), None)(jockey.shell).board.drafting
    assert None not in seating(ASKED, 1, Players(), None)(jockey.shell).game.levels


def test_the_draft_sets_the_grid(home):
    refused = CliRunner().invoke(app, ["race", "--mode", "derby", "--grid", "3"])
    assert refused.exit_code == 2
    assert "the draft sets the grid" in refused.output
