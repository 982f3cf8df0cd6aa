import pytest

from tests.game.screens.player import Player

pytestmark = pytest.mark.usefixtures("without_effects")


@pytest.mark.parametrize("place", ["quick_race", "time_trial"])
def test_direction_and_time_are_raced_and_remembered(start, place):
    player = start()
    player.pick(place, "reverse", "time", "time", "time", "start")
    later = Player()
    later.pick(place, "start")
    for match in (player.screen.match, later.screen.match):
        assert (match.course.name, match.setup.time) == ("ring:reverse", "night")
