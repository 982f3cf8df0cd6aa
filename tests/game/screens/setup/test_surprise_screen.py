import shutil
from datetime import date

import pytest

from game.screens.cups.own_tracks import OwnTracksScreen
from game.screens.setup.surprise_screen import SurpriseScreen
from game.tracks.track_list import TrackList
from maps.catalogue import own_folder
from tests.game.screens.player import Player
from tests.game.screens.routes import at_once


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setattr("concurrent.futures.ThreadPoolExecutor.submit", at_once)
    return Player()


def test_only_a_surprise_that_is_kept_reaches_the_maps_folder(player, home):
    known = player.shell.tracks.names
    player.pick("surprise", "another", "keep", "keep")
    (kept,) = own_folder().glob("*.tmx")
    assert player.shell.tracks.names == [*known, kept.stem]
    player.pick("another", "quick_race")
    tried = player.shell.tracks.path(player.screen.choices.map)
    assert tried.is_relative_to(home / "cache") and tried.stem != kept.stem
    assert [*own_folder().glob("*.tmx")] == [kept]


def test_a_cup_keeps_the_surprise_that_it_names(player, home):
    player.shell.open(SurpriseScreen(player.shell, date(1, 1, 4)))
    player.send()
    calendars = []
    player.shell.open(screen := OwnTracksScreen(player.shell, [], calendars.append))
    screen.offer_map("Wrenley Speedway")
    screen.menu.row.confirm()
    shutil.rmtree(home / "cache")
    assert [*map(TrackList(list).listed_as, calendars[-1])] == ["Wrenley Speedway"]


def test_the_track_of_the_day_comes_from_the_date_and_leads_to_a_time_trial(player):
    player.shell.open(SurpriseScreen(player.shell, date(1, 1, 4)))
    player.pick("time_trial")
    assert player.screen.form.heading == "Time trial"
    assert player.screen.choices.map == "Wrenley Speedway"
