import pytest
from msgspec.structs import replace

from game.profile.map_medals import medals_of
from game.profile.records import BestLap
from game.profile.settings import GhostChoice
from race.match.formats import TimeTrial
from race.match.record_laps import CountedLap
from race.medals.targets import Medal
from race.replay.library import Library, read_card
from rules.events import Lap
from sprites.wording import lap_time
from tests.game.screens.player import Player
from tests.game.screens.text_fit import check, without_pictures  # noqa: F401

pytestmark = pytest.mark.usefixtures("without_effects")


def test_a_lap_becomes_a_ghost_now_next_time_and_from_its_replay(start):
    player = start()
    player.shell.change(choices=replace(player.shell.settings.choices, ghosts=GhostChoice.OWN))
    player.pick("time_trial")
    check(player)
    player.keys("RETURN")
    assert "No ghost yet" in player.read()
    player.drive_until(lambda frame, car: frame.lap[car] == 2 and frame.lap_time_s[car] > 2)
    frame, ghost = player.screen.race.frame, player.screen.race.hud.chase.ghost
    assert ghost.seconds == frame.last_lap_s[0]
    assert ghost.gap_of(frame, 0) < -1, "a flying lap gains on a standing start"
    assert f"{ghost.gap_of(frame, 0):+.2f}" in player.read()
    check(player)
    player.shell.quit()

    later = Player()
    later.pick("time_trial")
    later.keys("RETURN")
    assert {"Your best", lap_time(ghost.seconds)} <= set(later.read())
    later.shell.close(later.screen)
    [entry] = Library().entries()
    assert not read_card(entry.path).cut_off, "a trial has no flag to reach"
    later.watch(entry.path)
    later.keys("ESCAPE")
    later.click("RACE THIS GHOST")
    assert later.screen.match.format == TimeTrial()
    assert later.screen.race.hud.chase.whose == "You"
    assert later.screen.race.hud.chase.ghost.pose(5).position == pytest.approx(
        ghost.pose(5).position, abs=0.1
    )


def test_an_old_best_has_its_medal_at_once_and_one_press_goes_for_the_next(start):
    player = start()
    medals = medals_of(player.shell.tracks.load("ring"))
    targets, records = medals.wait_for_targets(), player.shell.records
    best = BestLap("Ring", medals.car.name, targets[Medal.BRONZE])
    records.update(lambda old: old.with_lap(medals.keys[0], best))
    player.pick("records")
    player.wait(0.3)
    assert player.screen.standing("ring") == (best.seconds, Medal.BRONZE)
    check(player)
    player.keys("RETURN")
    assert {"SILVER NEEDS", lap_time(targets[Medal.SILVER]), "Silver ghost"} <= set(player.read())
    assert player.screen.race.hud.chase.ghost.seconds == targets[Medal.SILVER]


def test_a_lap_that_counts_wins_its_medal_with_a_banner_and_a_slowed_one_is_warned_of(start):
    player = start()
    player.pick("time_trial", "start")
    screen = player.screen
    silver_s = medals_of(screen.match.course).wait_for_targets()[Medal.SILVER]
    screen.match.judges[0].counted.append(CountedLap(silver_s, None))
    screen.take_in([Lap(silver_s, 0, 1, silver_s, "race")], 0.0)
    player.wait(0.3)
    assert {"SILVER MEDAL", "GOLD NEEDS"} <= set(player.read())
    player.shell.change(game_speed=0.5)
    player.wait(0.1)
    assert "These laps do not count" in player.read()
