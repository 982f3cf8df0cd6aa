import os

import pytest

from store.folders import user_folder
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


def test_a_race_in_reverse_at_night_is_saved_resumed_and_replayed_so(start):
    player = start()
    player.pick("quick_race", "reverse", "time", "time", "time", "start")
    player.drive_until(lambda frame, _: frame.time_s > 1)
    first = player.screen.match
    player.keys("F5")
    player.shell.quit()
    later = Player()
    later.pick("continue")
    resumed = later.screen.match
    assert resumed.race.snapshot() == first.race.snapshot()
    replay = later.watch(next(user_folder().rglob("*.hairpin"))).replay
    for each in (resumed, replay):
        assert (each.course.name, each.setup.time) == ("ring:reverse", "night")
        assert (each.course.road.points == first.course.road.points).all()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such names")
@pytest.mark.parametrize("stem", ["take 2: night", "ring:reverse"])
def test_a_colon_in_a_map_s_file_name_is_part_of_that_name(start, home, stem):
    tracks = start().shell.tracks
    path = (home / "maps" / "ring.tmx").rename(home / "maps" / f"{stem}.tmx")
    tracks.refresh()
    name = tracks.name_of(path)
    assert [tracks.load(name + end).reverse for end in ("", ":reverse")] == [False, True]


def test_a_newcomer_meets_the_controls_before_the_lights_go_out(racer):
    assert "CONTROLS" in racer.read() and racer.screen.race.frame.time_s < 0
