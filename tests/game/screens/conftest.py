import numpy as np
import pytest

from game.profile.settings import VERSION, RaceChoices, Settings
from game.screens.title import DemoRace
from game.seeds import fresh_seed
from store.versioned import save
from tests.game.screens.player import Player
from tests.maps.generated import shape, write_map


@pytest.fixture(autouse=True)
def without_demo_race(monkeypatch, request):
    """The twelve cars behind the title take time and decide nothing, though they use up a seed."""
    if "demo_race" not in request.node.name:
        monkeypatch.setattr(DemoRace, "__init__", lambda *_: fresh_seed() and None)
        monkeypatch.setattr(DemoRace, "update", lambda *_: None)
        monkeypatch.setattr(DemoRace, "draw", lambda *_: None)


@pytest.fixture
def without_effects(monkeypatch):
    """Smoke and skid marks take time, and decide nothing."""
    monkeypatch.setattr("sprites.view.RaceView.update", lambda *_, **__: None)


@pytest.fixture
def write_ring(home):
    """Puts a tiny circuit among the player's own maps."""

    def write(radius_m=85, title="Ring"):
        points = radius_m * np.exp(2j * np.pi * np.arange(10) / 10)
        track = shape("track", "polygon", points, road_width=24.0)
        return write_map(home / "maps" / "ring.tmx", track, title=title, about="Round and round.")

    return write


@pytest.fixture
def start(home, write_ring):
    """Launches the game for someone whose last race was a short one on the ring."""

    def launch(size=(1280, 720), laps=1, cars=3, **settings):
        write_ring()
        choices = RaceChoices(map="ring", laps=laps, cars=cars)
        save(home / "settings.json", Settings(choices=choices, **settings), VERSION)
        return Player(size)

    return launch


@pytest.fixture
def racer(start):
    """On the grid of the ring."""
    player = start()
    player.keys("RETURN RETURN")
    return player
