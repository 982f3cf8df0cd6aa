import pytest

from game.screens.formats.watched import RESULTS_SHOWN_S
from game.screens.results.screen import ResultsScreen
from rules.events import Explosion
from tests.game.screens.player import name_of
from tests.game.screens.text_fit import without_pictures  # noqa: F401

pytestmark = pytest.mark.usefixtures("without_effects")


@pytest.fixture
def watcher(start):
    return watching(start())


def watching(player):
    player.pick("ai_race")
    player.keys("RETURN")
    return player


def run_to_results(player):
    player.keys("EQUALS EQUALS EQUALS")
    for _ in range(200):
        if isinstance(player.screen, ResultsScreen):
            return
        player.wait(0.1)
    raise AssertionError("the results never came")


def test_a_watched_race_pauses_and_runs_up_to_eight_times_as_fast(watcher):
    race = watcher.screen.match.race
    began_s = race.time_s
    watcher.keys("EQUALS EQUALS EQUALS EQUALS")
    watcher.wait(0.5)
    watcher.buttons("A")
    watcher.wait(1)
    assert race.time_s - began_s == pytest.approx(4)


def test_a_big_crash_is_shown_again_while_the_race_waits(start):
    watcher = watching(start(laps=5))
    screen = watcher.screen
    watcher.wait(7)
    crash_s = screen.race.frame.time_s
    screen.view.broadcast.take_in(screen.race.frame, [Explosion(crash_s, 2)], 0)
    watcher.wait(3.5)
    waiting_s = screen.match.race.time_s
    assert {"REPLAY", "EXPLOSION"} <= set(watcher.read())
    assert (screen.view.broadcast.frame.time_s < crash_s, screen.race.followed) == (True, 2)
    watcher.wait(3)
    assert screen.match.race.time_s == waiting_s
    watcher.wait(5)
    assert "REPLAY" not in watcher.read()
    assert screen.view.broadcast.frame.time_s > waiting_s


@pytest.mark.parametrize("tours", [True, False])
def test_another_race_follows_on_another_map_unless_one_was_named(watcher, tours):
    first, depth = watcher.screen, len(watcher.shell.stack)
    first.host.tours = tours
    run_to_results(watcher)
    watcher.wait(RESULTS_SHOWN_S + 0.1)
    second = watcher.screen
    assert name_of(second) == "SpectatorView"
    assert (second.match.course.title != first.match.course.title) == tours
    assert second.match.setup.seed != first.match.setup.seed
    assert (len(second.match.setup.entrants), len(watcher.shell.stack)) == (3, depth)


def test_the_results_offer_the_charts_and_the_replay(watcher):
    live = watcher.screen.race.live
    run_to_results(watcher)
    watcher.keys("C")
    assert "PLACES GAINED" in watcher.read()
    watcher.keys("ESCAPE")
    watcher.click("REPLAY")
    assert watcher.screen.playback.replay.results() == live.match.race.results()


def test_results_that_are_being_read_stay(watcher):
    run_to_results(watcher)
    watcher.keys("DOWN")
    watcher.wait(RESULTS_SHOWN_S + 1)
    assert isinstance(watcher.screen, ResultsScreen)
    assert not watcher.shell.messages.standing
