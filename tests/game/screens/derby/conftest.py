import pytest

from tests.game.screens.tabletop.players import TabletopPlayer
from tests.race.scenes import course_named


@pytest.fixture
def course(home):
    return course_named("edelweiss")


@pytest.fixture
def player(home):
    return TabletopPlayer((1024, 640))
