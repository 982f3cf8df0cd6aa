"""Whether a screen's text fits, at every size of window."""

import pygame
import pytest

from tests.sprites.text_checks import assert_text_is_clear

SIZES = [(1024, 640), (1280, 1024), (1920, 1080), (3840, 2160)]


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
