import shutil

import pytest

from ai.levels import Level
from race.replay.playback import Replay
from race.replay.recorder import recorded
from tests.race.replay.films import RING
from tests.race.scenes import ai_race, write_map


@pytest.fixture(scope="session")
def filmed(tmp_path_factory):
    """Two laps of three cars, the slowest on pole."""
    folder = tmp_path_factory.mktemp("filmed")
    levels = (Level.ROOKIE, Level.ACE, Level.ACE)
    race = ai_race(write_map(folder / "ring.tmx", RING), count=3, laps=2, levels=levels)
    with recorded(race, folder / "Ring.hairpin"):
        while not race.over:
            race.step({})
    return Replay(folder / "Ring.hairpin")


@pytest.fixture
def shelved(filmed, home):
    """A copy among the player's recent replays."""
    (home / "replays" / "recent").mkdir(parents=True)
    return shutil.copy(filmed.path, home / "replays" / "recent" / "Ring.hairpin")


@pytest.fixture(autouse=True)
def without_scenery(monkeypatch, request):
    """Painting the track takes most of the time, and has tests of its own."""
    if "picture" not in request.node.name:
        monkeypatch.setattr("sprites.view.RaceView.draw", lambda *_, **__: None)
        monkeypatch.setattr("sprites.track.backdrop.Backdrop.look", lambda *_: None)
        monkeypatch.setattr("sprites.track.backdrop.Backdrop.prepare", lambda *_: True)
    for method in ("draw_world", "update_covered"):
        monkeypatch.setattr(f"game.screens.title.TitleScreen.{method}", lambda *_: None)
    monkeypatch.setattr("game.screens.title.TitleScreen.update", lambda *_: None)


@pytest.fixture
def viewing(start, shelved):
    player = start()
    player.pick("replays")
    player.keys("RETURN")
    return player
