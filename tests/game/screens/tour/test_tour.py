import errno
import threading

import pygame
import pytest

from game.profile.tour import Best, TourProgress, tour_file
from race.tour.catalogue import own_folder
from tests.game.screens.player import name_of
from tests.game.screens.routes import hasten
from tests.game.screens.text_fit import check
from tests.race.scenes import place

EVENT = """version = 1
title = "Ring Time"
kind = "race"
map = "ring"
laps = 1
medals = { bronze = 90, silver = 60, gold = 1 }
"""


@pytest.fixture
def player(start, monkeypatch):
    hasten(monkeypatch)
    return start()


def test_a_dropped_event_is_played_retried_and_won_beside_a_broken_one(player, tmp_path):
    own_folder().mkdir()
    (own_folder() / "broken.toml").write_text(EVENT.replace('"ring"', '"rong"'))
    (path := tmp_path / "ring-time.toml").write_text(EVENT)
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    player.keys("LEFT")
    assert "broken.toml: map: 'rong' is not known here" in " ".join(player.read())
    player.keys("RIGHT RETURN")
    screen = player.screen
    assert {"BRONZE NEEDS", "Finish in 1:30.000"} <= set(player.read())
    player.keys("BACKSPACE")
    assert screen.match.time_s == pytest.approx(-1.2)
    player.wait(2.4)
    place(screen.match.race, 0, screen.match.course.road.length_m - 2, speed_mps=20)
    player.wait(0.6)
    assert "SILVER MEDAL" in player.read()
    [best] = tour_file(print).value.events.values()
    player.keys("RETURN")
    player.wait(0.5)
    assert f"{best.score - 1:.3f} s short of gold" in player.read()
    check(player)
    player.keys("BACKSPACE")
    assert player.screen is screen and "GOLD NEEDS" in player.read()


def win_a_duel(player):
    """The player takes the flag, with the rival some seconds from it."""
    own_folder().mkdir()
    duel = EVENT.replace('"race"', '"duel"').replace("90, silver = 60", "-9, silver = 0")
    (own_folder() / "duel.toml").write_text(f"{duel}[[rivals]]")
    player.shell.go.tour("duel")
    player.keys("RETURN")
    match = player.screen.match
    player.screen.race.live.hurry(-match.tick)
    for car, to_go_m in enumerate((80, 2)):
        place(match.race, car, match.course.road.length_m - to_go_m, speed_mps=20)
    player.wait(0.3)
    assert match.settled and not match.over


def medals_on_disk():
    return [best.medal for best in tour_file(print).value.events.values()]


@pytest.mark.parametrize("leave", [lambda p: p.keys("BACKSPACE"), lambda p: p.shell.quit()])
def test_a_duel_that_is_won_counts_if_it_is_left_before_the_rival_is_home(player, leave):
    win_a_duel(player)
    leave(player)
    assert medals_on_disk() == [3]


def test_a_medal_won_on_a_full_disk_spoils_no_other_and_is_saved_on_the_way_out(
    player, monkeypatch
):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    player.shell.tour.update(lambda _: TourProgress({"first-race": Best(1, 6)}))
    win_a_duel(player)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        player.keys("BACKSPACE")
    assert "tour.json was not saved: cannot write: No space" in str(player.shell.messages.waiting)
    assert medals_on_disk() == [1]
    player.shell.quit()
    assert medals_on_disk() == [1, 3]


def test_a_tier_waits_for_its_points_and_a_livery_is_worn_in_a_quick_race(player):
    player.shell.tour.update(lambda _: TourProgress({"first-race": Best(3, 1)}))
    player.pick("tour")
    assert player.screen.menu.row.id == "flying-lap"
    check(player)
    player.click("CLUB")
    player.buttons("A")
    assert "opens with 5 more medal points" in player.shell.messages.waiting[0]
    player.keys("C RIGHT RETURN RIGHT RETURN ESCAPE ESCAPE")
    player.pick("quick_race", "start")
    assert name_of(player.screen) == "DrivingView"
    worn = [each.livery.pattern for each in player.screen.match.setup.entrants]
    assert worn == ["plain", "stripes", "plain"]


def test_the_screen_answers_keys_while_a_map_is_being_painted(player, monkeypatch):
    begun, let_go = threading.Event(), threading.Event()

    def slow_overview(*_):
        begun.set()
        let_go.wait(10)
        return pygame.Surface((16, 9))

    monkeypatch.setattr("game.screens.tour.venues.overview", slow_overview)
    player.pick("tour")
    for _ in range(500):
        player.wait(0.1)
        if begun.wait(0.02):
            break
    assert begun.is_set() and {"Meadow Park", "Ferrari F355"} <= set(player.read())
    player.keys("RIGHT")
    assert player.screen.menu.row.id == "flying-lap" and "Comet Speedway" not in player.read()
    let_go.set()


def test_an_event_offers_only_the_keys_that_work(player, tmp_path):
    knockout = EVENT.replace('"race"', '"elimination"').replace("laps = 1", "seconds = 3")
    knockout = knockout.replace("90, silver = 60", "3, silver = 2") + "[[rivals]]\ncount = 3\n"
    (path := tmp_path / "ring-time.toml").write_text(knockout)
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    player.keys("RETURN")
    shown = set(player.read())
    assert "Steer" in shown and not shown & {"Fire", "Next target; aim", "Orders; why?"}
    player.keys("BACKSPACE")
    player.wait(4.8)
    shown = set(player.read())
    assert {"NO MEDAL", "Retry"} <= shown and "Results" not in shown
    player.wait(1.2)
    assert "Results" in player.read()
    player.keys("RETURN")
    player.wait(0.1)
    assert name_of(player.screen) == "ResultsScreen"
