import pytest

from race.deathrace.hex_track import lay_table
from tests.game.screens.deathrace.gamer import Gamer
from tests.rules.deathrace.boards import ring


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    return lay_table(ring().course(tmp_path_factory.mktemp("ring")))


@pytest.fixture
def gamer(home, table):
    """At their first move against a rookie."""
    player = Gamer().sit(table)
    player.await_go()
    return player
