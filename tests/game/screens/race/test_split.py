import shutil
from contextlib import nullcontext
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game import launch
from game.input.shared_keyboard import KeyboardHalf
from game.profile.cups import cups_file
from game.profile.recordings import NO_OUTPUTS
from game.profile.settings import LARGEST_TEXT, WearLevel
from game.screens.dialogs.pause import PAD_BACK, PauseMenu
from game.screens.race.join import JoinScreen
from game.screens.results.screen import ResultsScreen
from physics.controls import TICK_S
from race.frames.frame import PitPhase
from race.orders.hot_seat import shared_by
from tests.game.events import axis, button, key, unplug
from tests.game.screens.player import name_of, steering
from tests.game.screens.text_fit import without_pictures  # noqa: F401
from tests.sprites.text_checks import assert_text_is_clear

pytestmark = pytest.mark.usefixtures("without_effects")


def join(player, keys="", pads=()):
    """Each joins, and then each is ready."""
    for _ in range(2):
        player.keys(keys)
        for pad in pads:
            player.buttons("A", pad)
    player.wait(1.3)
    return player.screen


def split(player, keys="", pads=()):
    player.pick("split_screen", "start")
    return join(player, keys, pads)


def lights_out(player):
    while player.screen.match.race.time_s < 0.2:
        player.wait(0.1)


def drive(player, race, pads, done):
    """`pads` has each driven car's pad."""
    for _ in range(1200):
        if done():
            return
        events = [steering(race, car, pad) for car, pad in pads.items()]
        events += [axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1, pad) for pad in pads.values()]
        player.app.advance(events, 6 * TICK_S)
    raise AssertionError("they never got there")


def pad_to(player, id, pad):
    while player.screen.menu.row.id != id:
        player.buttons("down", pad)
    player.buttons("A", pad)


def test_each_pad_changes_its_own_camera(start):
    player = start(cars=2)
    race = split(player, pads=(0, 1))
    player.buttons("left", 1)
    player.wait(0.1)
    assert [cockpit.camera.distance for cockpit in race.view.cockpits] == [
        "standard",
        "far",
    ]
    assert player.shell.settings.camera == "standard"


def test_launch_to_podium_by_pads_alone_and_the_first_home_does_not_end_the_other_s_race(start):
    player = start(cars=2)
    for id in ("more_races", "split_screen", "start"):
        pad_to(player, id, 7)
    race = join(player, pads=(7, 3))
    one, two = race.match.setup.players
    drive(player, race, {one: 7}, lambda: race.race.frame.finished[one])
    player.wait(2)
    player.buttons("A", 7)
    assert player.screen is race and not race.race.frame.finished[two]
    assert {"YOU WIN", "Watch the others"} <= set(player.read())
    player.buttons("right", 7)
    player.wait(0.1)
    assert [cockpit.camera.car for cockpit in race.view.cockpits] == [two, two]
    drive(player, race, {two: 3}, lambda: isinstance(player.screen, ResultsScreen))
    assert {"Player 1 wins", "1st", "2nd"} <= set(player.read())
    assert_text_is_clear(player.canvas)
    player.buttons("A", 3)
    assert player.screen is race and race.match.race.time_s < 0
    assert [cockpit.camera.car for cockpit in race.view.cockpits] == [one, two]


def test_each_source_works_its_own_car_only(start):
    player = start(cars=4)
    race = split(player, "SPACE RETURN", (5, 6))
    player.wait(0.1)
    assert [ear.pan for ear in player.shell.sound.ears] == [-0.5, 0.5, -0.5, 0.5]
    player.send(key(pygame.KSCAN_W), key(pygame.KSCAN_X), key(pygame.KSCAN_LEFT))
    player.send(key(pygame.KSCAN_RETURN), key(pygame.KSCAN_K), key(pygame.KSCAN_I))
    player.send(axis(pygame.CONTROLLER_AXIS_LEFTX, 1, 5), button(pygame.CONTROLLER_BUTTON_A, pad=6))
    player.send(axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1, 9))
    asked = [cockpit.controls.controls(1) for cockpit in race.view.cockpits]
    assert [(c.throttle, c.steer, c.push, c.fire, c.next_target, c.recover) for c in asked] == [
        (1, 0, True, False, False, False),
        (0, -1, False, True, True, True),
        (0, 1, False, False, False, False),
        (0, 0, False, True, False, False),
    ]
    player.keys("L O B BACKSPACE")
    assert player.screen is race


@pytest.mark.parametrize(
    ("joining", "views"),
    [
        (["RETURN", "SPACE"], [KeyboardHalf.LEFT, KeyboardHalf.RIGHT]),
        (["RETURN", 5], [5, KeyboardHalf.RIGHT]),
        ([5, "SPACE"], [KeyboardHalf.LEFT, 5]),
        ([5, "SPACE", "RETURN"], [5, KeyboardHalf.RIGHT, KeyboardHalf.LEFT]),
        (["RETURN", 5, 6, "SPACE"], [5, KeyboardHalf.RIGHT, KeyboardHalf.LEFT, 6]),
    ],
)
def test_each_half_of_the_keyboard_has_its_own_side_whoever_joined_first(start, joining, views):
    player = start(cars=4)
    player.pick("split_screen", "start")
    for who in joining * 2:
        player.keys(who) if isinstance(who, str) else player.buttons("A", who)
    player.wait(1.3)
    race, party = player.screen, list(player.shell.party.members)
    for _ in range(2):
        assert [
            cockpit.controls.half or cockpit.controls.pad for cockpit in race.view.cockpits
        ] == views
        cars = {cockpit.controls: cockpit.camera.car for cockpit in race.view.cockpits}
        assert [cars[member] for member in party] == race.match.setup.players
        player.keys("ESCAPE BACKSPACE")
        assert player.screen is race and player.shell.party.members == party


def test_a_pit_key_calls_in_its_own_car(start):
    player = start()
    player.shell.change(
        choices=replace(player.shell.settings.choices, laps=3, map="", wear=list(WearLevel)[-1])
    )
    race = split(player, "SPACE RETURN")
    lights_out(player)
    player.keys("P")
    player.wait(0.2)
    assert race.race.frame.pit[race.match.setup.players].tolist() == [
        PitPhase.NONE,
        PitPhase.CALLED,
    ]


def test_each_picks_a_car_and_a_throttle_and_one_alone_cannot_start(start):
    player = start(cars=1)
    player.pick("split_screen", "start")
    assert isinstance(join(player, "RETURN"), JoinScreen)
    player.keys("SPACE A W SPACE")
    player.wait(1.3)
    race = player.screen
    first, second = (race.match.setup.entrants[car] for car in race.match.setup.players)
    assert (first.driver, second.driver) == ("Player 1", "Player 2")
    assert first.car == second.car and first.livery != second.livery
    assert player.asked()[race.match.setup.players[1]].throttle == 0
    lights_out(player)
    assert [player.asked()[car].throttle for car in race.match.setup.players] == [0, 1]


def test_unplugging_pauses_and_the_pad_comes_back_to_the_same_seat(start):
    player = start()
    race = split(player, pads=(1, 2, 3))
    lights_out(player)
    player.send(unplug(2))
    assert isinstance(player.screen, PauseMenu) and "Player 2" in player.screen.reason
    player.buttons("down up", 3)
    assert [cockpit.controls.pad for cockpit in race.view.cockpits] == [1, None, 3]
    player.buttons("down up", 8)
    assert [cockpit.controls.pad for cockpit in race.view.cockpits] == [1, 8, 3]
    assert player.screen.reason == PAD_BACK
    player.buttons("A", 8)
    assert race.race.countdown.running and not race.match.race.state.unofficial


def test_the_ai_stands_in_for_a_pad_that_stays_unplugged(start):
    player = start()
    race = split(player, pads=(1, 2))
    player.send(unplug(1))
    player.buttons("A", 2)
    assert race.match.race.seats == race.match.setup.players[1:]
    player.buttons("up", 4)
    assert race.match.race.seats == race.match.setup.players


def test_each_pad_rumbles_for_its_own_car(start, monkeypatch):
    player, felt = start(cars=2), set()
    race = split(player, pads=(1, 2))
    monkeypatch.setattr(player.shell.pads, "rumble", lambda pad, _: felt.add(pad))
    lights_out(player)
    player.send(axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 1, 1))
    player.wait(4)
    assert felt == {1} and player.screen is race


def test_a_save_resumes_through_the_join_screen_and_orders_give_every_wheel_back(start):
    player = start()
    race = split(player, "SPACE RETURN")
    lights_out(player)
    player.keys("F5 ESCAPE")
    player.pick("orders")
    player.keys("O")
    assert player.screen is race and race.match.race.seats == race.match.setup.seats
    assert not race.match.race.state.unofficial
    player = start()
    player.pick("saves")
    player.wait(0.2)
    player.keys("RETURN")
    resumed = join(player, "RETURN", (4,))
    assert name_of(resumed) == "SplitView" and resumed.match.setup == race.match.setup
    assert resumed.match.race.time_s >= 0


def test_a_shared_cup_keeps_its_seats_and_leaves_a_version_1_cup_alone(start, home):
    player = start()
    shutil.copy(Path(__file__).parents[2] / "files" / "cups-1.json", home / "cups.json")
    alone = cups_file(pytest.fail).value
    player = start()
    player.pick("shared_cup", "start")
    standings = join(player, pads=(1, 2))
    assert standings.id == "cup"
    player.buttons("A", 1)
    race = player.screen
    by_number = sorted(race.match.race.results(), key=lambda each: each.number)
    player.shell.close(race)
    race.host._score([replace(each, status="finished") for each in by_number])
    cups = cups_file(pytest.fail).value
    assert (cups.unfinished, cups.best) == (alone.unfinished, alone.best)
    player = start()
    player.pick("shared_cup", "resume")
    join(player, "SPACE", (2,))
    player.buttons("A", 2)
    race = player.screen
    assert name_of(race) == "SplitView" and race.match.setup.players == race.match.setup.seats[::-1]
    assert [race.match.setup.entrants[each.seat].driver for each in race.view.cockpits] == [
        "Player 1",
        "Player 2",
    ]
    player.shell.close(race)
    for _ in range(2):
        race.host._score([replace(each, status="finished") for each in by_number])
    assert {"Final standings", "5th", "6th"} <= set(player.read())
    assert cups_file(pytest.fail).value == alone


@pytest.mark.parametrize(("people", "screen"), [(2, "SplitView"), (3, "JoinScreen")])
def test_the_command_hands_out_the_keyboard_or_waits_for_pads(racer, people, screen, monkeypatch):
    solo = racer.screen.match
    monkeypatch.setattr(launch, "_shell", lambda: nullcontext(racer.shell))
    monkeypatch.setattr(launch.App, "run", lambda _: None)
    launch.show_race(solo.course, shared_by(solo.setup, people), NO_OUTPUTS)
    assert name_of(racer.screen) == screen
    assert [member.half for member in racer.shell.party.members] == list(KeyboardHalf)


@pytest.mark.parametrize("pads", [(), (1,), (1, 2)])
def test_no_text_is_clipped_or_overlaps_at_the_largest_size(start, pads):
    def check():
        for size in ((1024, 640), (3840, 2160)):
            player.canvas.window.size = size
            pygame.event.pump()
            player.read()
            assert_text_is_clear(player.canvas)
            assert not any(drawn.text.endswith("…") for drawn in player.canvas.text_log)

    player = start(cars=12, text_size=LARGEST_TEXT)
    player.pick("split_screen", "start")
    player.keys("SPACE RETURN")
    for pad in pads:
        player.buttons("A", pad)
    check()
    join(player, "SPACE RETURN", pads)
    check()
    player.keys("ESCAPE")
    check()
