import shutil
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.input.actions import Action
from game.input.shared_keyboard import KeyboardHalf
from game.input.signals import Device, Pad
from game.profile.cups import cups_file
from game.profile.records import records_file
from game.profile.settings import BrakingHelpSetting, DamageLevel, Settings, settings_file
from tests.game.screens.player import Player

FILES = Path(__file__).with_name("files")


def test_version_1_files_are_read(home):
    home.mkdir()
    for name in ("settings", "records"):
        shutil.copy(FILES / f"{name}-1.json", home / f"{name}.json")
    settings = settings_file(pytest.fail).value
    assert (settings.metric, settings.braking_help) == (True, BrakingHelpSetting.NEVER)
    assert (settings.game_speed, settings.choices.laps) == (0.75, 5)
    assert settings.bindings.controls(Action.PUSH, Device.KEYBOARD) == (pygame.KSCAN_LSHIFT,)
    assert settings.bindings.controls(Action.THROTTLE, Device.PAD) == (Pad.A,)
    assert records_file(pytest.fail).value.best_s("0123456789abcdef01234567") == 31.25


def test_a_version_1_file_gains_the_new_controls_but_none_that_it_uses(home):
    home.mkdir()
    shutil.copy(FILES / "settings-1.json", home / "settings.json")
    bindings = settings_file(pytest.fail).value.bindings
    assert bindings.controls(Action.FIRE, Device.KEYBOARD) == (pygame.KSCAN_SPACE,)
    assert bindings.controls(Action.NEXT_TARGET, Device.PAD) == (Pad.Y,)
    assert bindings.controls(Action.WHY, Device.KEYBOARD) == (pygame.KSCAN_L,)
    assert bindings.controls(Action.REWIND, Device.PAD) == (Pad.LEFT_SHOULDER,)
    assert bindings.controls(Action.FIRE, Device.PAD) == (Pad.LEFT_CLICK,)
    assert Action.FIRE not in bindings.meanings(Pad.A)


def test_version_2_files_are_read(home):
    home.mkdir()
    shutil.copy(FILES / "settings-2.json", home / "settings.json")
    settings = settings_file(pytest.fail).value
    assert not (settings.shake or settings.rumble or settings.choices.weapons)
    assert settings.choices.damage is DamageLevel.TABLETOP
    assert (settings.choices.house_rules.damage, settings.choices.house_rules.aids) == (1, True)
    assert settings.bindings.controls(Action.FIRE, Device.KEYBOARD) == (pygame.KSCAN_LCTRL,)


def test_version_3_files_are_read(home):
    home.mkdir()
    shutil.copy(FILES / "settings-3.json", home / "settings.json")
    shutil.copy(FILES / "cups-2.json", home / "cups.json")
    settings = settings_file(pytest.fail).value
    assert (settings.text_size, settings.flashing, settings.auto_throttle) == (1.3, False, True)
    assert settings.halves.holder(pygame.KSCAN_M) == (KeyboardHalf.RIGHT, Action.PUSH)
    cups = cups_file(pytest.fail).value
    assert cups.to_resume("club") is None
    assert cups.to_resume("club", shared=True).guests == ("Arrows A69",)


def test_version_4_files_are_read(home):
    home.mkdir()
    shutil.copy(FILES / "settings-4.json", home / "settings.json")
    settings = settings_file(pytest.fail).value
    assert (settings.camera, settings.starts) == ("close", 2)
    assert settings.bindings.keys == {Action.CAMERA: (pygame.KSCAN_H,)}
    [layout] = settings.layouts.values()
    assert [layout[Pad.RIGHT_TRIGGER].travel(at) for at in (1, 0, -1)] == [0, 0.5, 1]


def test_version_5_files_are_read(home):
    home.mkdir()
    shutil.copy(FILES / "settings-5.json", home / "settings.json")
    settings = settings_file(pytest.fail).value
    assert settings.bindings.controls(Action.USE, Device.KEYBOARD) == (pygame.KSCAN_H,)
    assert settings.halves.holder(pygame.KSCAN_G) == (KeyboardHalf.LEFT, Action.NEXT_USE)


@pytest.mark.parametrize(
    "field",
    [
        '"dead_zone": 1',
        '"game_speed": 0',
        '"text_size": 40',
        '"halves": {"left": {"push": -1}}',
        '"master_volume": NaN',
        '"metric": "yes"',
        '"choices": {"laps": -3}',
        '"bindings": {"keys": {"push": [99999]}}',
    ],
)
def test_an_absurd_setting_loses_only_itself(home, field):
    home.mkdir()
    (home / "settings.json").write_text(f'{{"version": 1, "car_up": true, {field}}}')
    told = []
    assert settings_file(told.append).value == Settings(car_up=True)
    assert "damaged" in told[0]
    assert field in (home / "settings.damaged-1.json").read_text()


def test_two_games_keep_each_other_s_controls_choices_and_maps():
    games = Player().shell, Player().shell
    changes = (
        (Action.PUSH, pygame.KSCAN_J, {"laps": 7}, "/a.tmx"),
        (Action.FIRE, pygame.KSCAN_U, {"cars": 5}, "/b.tmx"),
    )
    for shell, (action, key, chosen, path) in zip(games, changes, strict=True):
        bindings = shell.settings.bindings.rebound(action, 0, key)
        choices = replace(shell.settings.choices, **chosen)
        shell.change(bindings=bindings, choices=choices, dropped_maps=(path,))
    settings = settings_file(pytest.fail).value
    assert settings.bindings.keys == {action: (key,) for action, key, *_ in changes}
    assert (settings.choices.laps, settings.choices.cars) == (7, 5)
    assert settings.dropped_maps == ("/a.tmx", "/b.tmx")
