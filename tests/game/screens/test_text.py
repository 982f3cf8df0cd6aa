import pygame

from game.input.actions import Action
from game.input.bindings import Bindings
from game.input.signals import Pad
from tests.game.screens.text_fit import check, without_pictures  # noqa: F401

LONG_NAMES = (
    Bindings()
    .rebound(Action.STEER_LEFT, 0, pygame.KSCAN_PRINTSCREEN)
    .rebound(Action.STEER_RIGHT, 0, Pad.RIGHT_STICK_RIGHT)
)


def test_no_menu_has_clipped_or_overlapping_text(start, home):
    player = start(bindings=LONG_NAMES)
    check(player)
    race, watch, settings = "RETURN", "ESCAPE DOWN DOWN RETURN", "ESCAPE UP UP UP UP RETURN DOWN"
    for keys in (race, watch, settings, "UP RETURN", "RETURN"):
        player.keys(keys)
        check(player)
    (home / "maps" / "ring.tmx").write_text("not a map")
    player.keys("ESCAPE ESCAPE ESCAPE")
    player.click("RACE")
    player.keys("RETURN")
    check(player)


def test_no_race_screen_has_clipped_or_overlapping_text(start):
    player = start(cars=14, bindings=LONG_NAMES)
    player.pick("ai_race")
    player.keys("RETURN")
    check(player)
    player.keys("ESCAPE UP UP RETURN ESCAPE UP UP RETURN RETURN")
    check(player)
    player.buttons("start")
    check(player)
    player.buttons("A")
    player.shell.change(bindings=Bindings())
    player.drive_to_the_flag()
    check(player)
    player.see_results()
    check(player)
