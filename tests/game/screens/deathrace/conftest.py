import pytest

from race.deathrace.hex_track import hex_track_of
from tests.game.screens.tabletop.players import TabletopPlayer
from tests.rules.deathrace.boards import ring


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    return hex_track_of(ring().course(tmp_path_factory.mktemp("ring")))


@pytest.fixture
def player(home, table):
    """At their first move against a rookie."""
    player = TabletopPlayer().start_death_race(table)
    player.await_choice()
    return player
