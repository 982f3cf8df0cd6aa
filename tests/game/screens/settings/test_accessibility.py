import pygame

from game.input.actions import Action
from game.input.shared_keyboard import KeyboardHalf
from game.profile.settings import LARGEST_TEXT
from tests.game.events import key
from tests.game.screens.text_fit import without_pictures  # noqa: F401
from tests.sprites.text_checks import assert_text_is_clear


def widths(player):
    player.read()
    return {drawn.text: drawn.rect.width for drawn in player.canvas.text_log}


def test_large_text_enlarges_menus_and_the_hud_at_once_and_stays_clear(start):
    player = start(size=(1024, 640), cars=14)
    for id, words in (("quick_race", "Rivals"), ("start", "HANDLING")):
        player.shell.change(text_size=1.0)
        player.pick(id)
        normal = widths(player)
        player.shell.change(text_size=LARGEST_TEXT)
        assert widths(player)[words] > 1.1 * normal[words]
        assert_text_is_clear(player.canvas)


def test_large_text_enlarges_the_top_of_the_hud_under_orders(racer):
    racer.wait(6)
    racer.keys("O")
    normal = widths(racer)
    racer.shell.change(text_size=LARGEST_TEXT)
    assert widths(racer)["LAP"] > 1.1 * normal["LAP"]
    assert_text_is_clear(racer.canvas)


def test_the_settings_reach_the_canvas_and_the_throttle(start):
    player = start()
    player.pick("settings", "accessibility", "auto_throttle", "shake", "flashing")
    assert not (player.canvas.shakes or player.canvas.flashes)
    player.keys("ESCAPE ESCAPE")
    player.pick("quick_race", "start")
    race = player.screen
    while race.match.race.time_s < 1:
        player.wait(0.1)
    assert abs(race.race.frame.velocity[race.race.followed]) > 5
    player.send(key(pygame.KSCAN_DOWN))
    player.wait(0.2)
    assert player.asked()[race.race.followed].throttle == 0


def test_a_shared_key_is_rebound_on_its_screen(start):
    player = start()
    player.pick("settings", "shared_keys", "push")
    player.keys("UP")
    assert player.shell.settings.halves.holder(pygame.KSCAN_UP) == (KeyboardHalf.LEFT, Action.PUSH)
    assert any("Throttle on the right had it, and is now on X" in line for line in player.read())
