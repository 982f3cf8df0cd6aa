from functools import partial

import pygame
import pytest
from msgspec.structs import replace

from game.input.shared_keyboard import KeyboardHalf
from game.profile.record_keys import record_keys
from game.profile.records import BestLap, Records
from game.profile.saves import saves
from race.orders.hot_seat import shared_by
from race.weekend.files import load_weekend, save_weekend
from race.weekend.weekend import Stage
from rules.phrases import phrase
from rules.terrain import Tyres
from tests.game.events import key
from tests.game.screens.player import name_of
from tests.race.scenes import ai_race, own_race, write_map
from tests.sprites.text_checks import assert_text_is_clear

pytestmark = pytest.mark.usefixtures("without_effects")

SMALL = [(100, 0), (200, 0), (240, 40), (200, 80), (0, 80), (-40, 40), (0, 0)]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("maps") / "small.tmx", SMALL)


@pytest.fixture
def player(start):
    return start()


def setup_of(course, count=2):
    return own_race(course, count=count, laps=1)[0].setup


def assert_readable(player):
    player.read()
    assert_text_is_clear(player.canvas)


def test_from_the_title_to_a_podium_with_every_part_simulated(player):
    player.pick("grand_prix", "start", "simulate")
    assert "No time" not in player.read()
    player.pick("to_qualifying")
    assert "No time" in player.read()
    player.pick("simulate")
    player.focus_on("tyres")
    player.keys("RIGHT")
    assert_readable(player)
    player.focus_on("play")
    player.keys("LEFT")
    player.pick("start")
    assert {"PTS", "10", "6"} <= set(player.read())
    assert_readable(player)


def test_a_driven_lap_sets_the_grid(player, course):
    paddock = player.open_weekend(course, setup_of(course))
    player.pick("to_qualifying", "qualify")
    race = player.screen.match.race
    assert race.setup.entrants[0].car.tyres is Tyres.SOFT
    race.state.timing.best_s[0, -1] = 5.0
    player.keys("ESCAPE")
    player.pick("end")
    assert player.screen is paddock and paddock.weekend.grid.seats == [0]


def test_a_weekend_saved_in_mid_race_is_continued_to_its_podium(player, course):
    player.open_weekend(course, setup_of(course))
    player.pick("to_qualifying", "skip", "start")
    player.screen.match.race.control.penalise(0, phrase("offence.overtook"), 90.0)
    player.screen.match.race.hand_to_ai(1)
    player.screen.race.live.hurry(400)
    player.keys("ESCAPE")
    player.pick("save", "leave")
    player.keys("ESCAPE")
    player.pick("answer_2", "continue")
    assert player.screen.match.race.time_s > 1 and len(saves()) == 1
    player.screen.race.live.hurry(3000)
    player.screen.race.hurry()
    player.wait(0.1)
    assert {"You win!", "90 s"} <= set(player.read())


def test_people_take_turns_and_the_caller_gets_the_outcome_after_a_break(player, course, tmp_path):
    done, path = [], tmp_path / "round"
    setup = shared_by(setup_of(course, 3), 2)
    terms = {"on_done": lambda *told: done.append(told), "keeper": partial(save_weekend, path=path)}
    player.open_weekend(course, setup, strict=True, **terms)
    player.pick("to_qualifying", "skip")
    player.keys("ESCAPE")
    paddock = player.resume_weekend(load_weekend(path), **terms)
    assert paddock.menu.row.label == "Qualify: Player 2"
    player.pick("simulate", "play", "start")
    player.send()
    assert name_of(player.screen) == "OrdersView"
    player.shell.uncover(paddock)
    player.pick("end", "continue")
    ((outcome, weekend),) = done
    assert weekend.grid.entrants[-1].driver == "Player 1" and len(outcome.results) == 3
    assert name_of(player.screen) == "TitleScreen" and not saves()
    assert load_weekend(path).weekend.stage is Stage.OVER


def test_a_weekend_with_no_people_is_watched(player, course):
    player.open_weekend(course, replace(ai_race(course, count=2).setup, laps=1))
    player.pick("to_qualifying", "start")
    player.screen.race.live.hurry(3000)
    player.screen.race.hurry()
    player.wait(0.1)
    assert name_of(player.screen) == "ResultsScreen"


def test_the_best_lap_shown_for_a_grand_prix_is_one_with_wear(player):
    player.pick("grand_prix")
    course, car = player.shell.tracks.load("ring"), player.screen.car
    laps = {
        record_keys(course, car, wear=wear)[0]: BestLap("Ring", car.name, seconds)
        for wear, seconds in ((False, 11.0), (True, 12.0))
    }
    player.shell.records.update(lambda _: Records(laps))
    assert "0:12.000" in player.read()


def test_each_of_a_party_qualifies_with_the_keys_that_they_joined_with(player, course):
    for half in KeyboardHalf:
        player.shell.seat(half)
    player.open_weekend(course, shared_by(setup_of(course, 3), 2))
    player.pick("to_qualifying", "skip", "qualify")
    player.send(key(pygame.KSCAN_L), key(pygame.KSCAN_W))
    assert name_of(player.screen) == "DrivingView"
    assert player.asked()[0].push and not player.asked()[0].throttle
    assert_readable(player)
