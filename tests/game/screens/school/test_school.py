import numpy as np
import pygame
import pytest

from game.input.actions import Action
from game.input.signals import Device
from game.screens.race.screen import RaceScreen
from game.screens.school.graduation import GraduationScreen
from game.screens.school.lesson import school_screen
from game.screens.setup.race_setup import RaceSetupScreen
from race.school.lessons import LESSONS
from rules.terrain import Surface
from tests.game.screens.player import Player
from tests.game.screens.school.pupil import Pupil
from tests.sprites.text_checks import assert_text_is_clear

pytestmark = pytest.mark.usefixtures("without_effects")
TAG = "NEW HERE? 3 MINUTES"


def at_lesson(number, size=(1280, 720)):
    player = Player(size)
    player.shell.open(school_screen(player.shell, [True] * number))
    return player


@pytest.mark.parametrize("device", Device)
def test_a_beginner_passes_every_lesson_in_a_few_minutes_and_then_races(device):
    player, gaps_m = Player(), []

    def note_the_gap_to_the_target():
        if isinstance(player.screen, RaceScreen) and player.screen.host.lesson.target_ahead_m > 0:
            gaps_m.extend(-np.diff(player.screen.race.frame.distance_m))

    player.pick("school")
    (pupil := Pupil(player, device)).attend(note_the_gap_to_the_target)
    assert 5 < min(gaps_m) < 25, "the throttle never takes a pupil past the target"
    assert ("Guns", False) not in pupil.attempts
    assert [title for title, passed in pupil.attempts if passed] == [e.title for e in LESSONS]
    assert 20 < pupil.seconds / len(LESSONS) < 28
    assert player.shell.presses.device is device
    assert not player.shell.records.value.laps
    for screen in (RaceSetupScreen, RaceScreen):
        player.buttons("A") if device is Device.PAD else player.keys("RETURN")
        assert type(player.screen) is screen


@pytest.mark.parametrize(
    ("number", "forgotten", "advice"),
    [(1, Action.BRAKE, "Brake sooner"), (2, Action.PUSH, "Push"), (-1, Action.PIT, "pit entry")],
)
def test_a_lesson_is_failed_without_its_control_and_waits_with_advice(number, forgotten, advice):
    player = at_lesson(number % len(LESSONS))
    (pupil := Pupil(player, Device.KEYBOARD, [forgotten])).attempt()
    room = player.screen
    assert pupil.attempts == [(LESSONS[number].title, False)]
    assert room.host.waiting and advice in room.host.advice
    assert room.race.frame.distance_m[room.race.followed] == LESSONS[number].from_m


def test_a_pupil_who_never_brakes_does_not_slide_off_the_outside_of_the_push_lesson():
    player, offsets_m = at_lesson(2), []
    timing = player.screen.match.race.state.timing
    pupil = Pupil(player, Device.KEYBOARD, [Action.BRAKE])
    pupil.attempt(lambda: offsets_m.append(timing.offset_m.item()))
    assert pupil.attempts == [("Push", True)]
    assert min(offsets_m) > -player.screen.match.course.road.left_m.min()


def test_it_waits_for_the_throttle_and_retries_at_a_press():
    player = at_lesson(0)
    room, start = player.screen, player.screen.match.race.snapshot()
    player.wait(3)
    assert room.match.race.snapshot() == start
    pupil = Pupil(player, Device.KEYBOARD)
    pupil.hold({Action.THROTTLE})
    player.wait(1)
    assert room.race.frame.distance_m[0] > LESSONS[0].from_m + 3
    pupil.hold({Action.RESTART})
    assert room.host.waiting and room.race.frame.distance_m[0] == LESSONS[0].from_m


def test_lessons_are_skipped_and_the_title_then_stops_pointing_at_the_school():
    player = Player((1024, 640))
    assert TAG in player.read()
    player.pick("school")
    player.keys("ESCAPE")
    player.pick("skip")
    for _ in LESSONS[1:]:
        player.wait(0.6)
        player.keys("TAB")
    assert isinstance(player.screen, GraduationScreen)
    assert f"You passed 0 of the {len(LESSONS)} lessons." in player.read()
    assert_text_is_clear(player.canvas)
    player.pick("main_menu")
    assert TAG not in player.read()


def test_prompts_name_the_present_binding_on_the_device_in_hand():
    player = at_lesson(2, (1024, 640))
    bindings = player.shell.settings.bindings
    player.shell.change(bindings=bindings.rebound(Action.PUSH, 0, pygame.KSCAN_Z), text_size=1.3)
    assert "Z" in player.read()
    assert_text_is_clear(player.canvas)
    player.buttons("left")
    assert "RB" in player.read()


@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_the_throttle_alone_keeps_to_the_road_for_the_first_80_metres(number):
    player = at_lesson(number)
    live, car = player.screen.race.live, player.screen.race.followed
    player.wait(0.6)
    Pupil(player, Device.KEYBOARD).hold({Action.THROTTLE})
    while live.frame.distance_m[car] < LESSONS[number].from_m + 80:
        assert live.frame.surface[car] == Surface.PAVEMENT and live.match.race.time_s < 7
        player.wait(0.1)
