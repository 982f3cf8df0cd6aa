import pygame
import pytest

from game.input.actions import Action
from game.input.bindings import Bindings
from game.input.signals import Pad
from tests.sprites.text_checks import assert_text_is_clear

SIZES = [(1024, 640), (1280, 1024), (1920, 1080), (3840, 2160)]
LONG_NAMES = (
    Bindings()
    .rebound(Action.STEER_LEFT, 0, pygame.KSCAN_PRINTSCREEN)
    .rebound(Action.STEER_RIGHT, 0, Pad.RIGHT_STICK_RIGHT)
)


def check(player):
    """At every size, as the window is dragged larger."""
    for size in SIZES:
        player.canvas.window.size = size
        pygame.event.pump()
        assert player.read()
        assert player.canvas.size == size
        assert_text_is_clear(player.canvas)
        assert not any(drawn.text.endswith("…") for drawn in player.canvas.text_log)


@pytest.fixture(autouse=True)
def without_pictures(monkeypatch):
    """Text is laid out as ever, but nothing is painted: 4K in software is slow."""
    monkeypatch.setattr("sprites.view.RaceView.draw", lambda *_, **__: None)
    monkeypatch.setattr("game.ui.cards.overview", lambda *_: pygame.Surface((1, 1)))
    for method in ("draw", "fill", "panel"):
        monkeypatch.setattr(f"sprites.canvas.Canvas.{method}", lambda *_, **__: None)


def test_report_13_no_menu_has_clipped_or_overlapping_text(start, home):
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


def test_report_13_no_race_screen_has_clipped_or_overlapping_text(start):
    player = start(cars=14, bindings=LONG_NAMES)
    player.choose("AI race")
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
