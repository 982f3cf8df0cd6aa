import pygame
import pytest

from tests.game.screens.career.career_player import CareerPlayer, saved_career


@pytest.fixture(autouse=True)
def without_pictures(monkeypatch):
    """Text is laid out as ever, but nothing is painted, and no race runs behind the title."""
    monkeypatch.setattr("game.screens.title.TitleScreen.update", lambda *_: None)
    monkeypatch.setattr("game.screens.title.TitleScreen.update_covered", lambda *_: None)
    monkeypatch.setattr("game.screens.title.TitleScreen.draw_world", lambda *_: None)
    monkeypatch.setattr("sprites.view.RaceView.draw", lambda *_, **__: None)
    monkeypatch.setattr("game.ui.cards.overview", lambda *_: pygame.Surface((1, 1)))
    monkeypatch.setattr("game.ui.page.Page.picture", lambda page, _, __, area, *a, **k: None)
    for method in ("draw", "fill", "panel"):
        monkeypatch.setattr(f"sprites.canvas.Canvas.{method}", lambda *_, **__: None)


@pytest.fixture
def player():
    """At headquarters, with the suggested team bought."""
    saved_career()
    player = CareerPlayer()
    player.pick("career", "Test", "suggested_team")
    return player
