import pytest

from race.match.formats import TimeTrial
from race.replay.library import Library, read_card
from sprites.wording import lap_time
from tests.game.screens.player import Player
from tests.game.screens.text_fit import check, without_pictures  # noqa: F401

pytestmark = pytest.mark.usefixtures("without_effects")


def test_a_lap_becomes_a_ghost_now_next_time_and_from_its_replay(start):
    player = start()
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
