import pygame
import pytest

from game.screens.results.screen import ResultsScreen
from game.screens.results.why_log import WhyScreen
from rules.combat.aim import Aim
from rules.events import Contact, PartLost
from tests.game.events import key
from tests.game.screens.on_track import REASON, wreck
from tests.game.screens.text_fit import check, without_pictures  # noqa: F401


def test_the_buttons_reach_the_guns_but_not_the_one_that_closed_a_menu(racer):
    seat = racer.shell.seats[0]
    racer.keys("SPACE TAB")
    asked = seat.controls(0)
    assert asked.fire and asked.next_target and not asked.next_aim
    racer.keys("C")
    racer.wait(0.1)
    assert racer.screen.race.frame.aim[racer.screen.race.followed] == Aim.TYRES
    racer.keys("ESCAPE")
    racer.send(key(pygame.KSCAN_SPACE))
    assert not seat.controls(0).fire


def test_the_log_stops_the_race_and_scrolls_by_key_pad_and_wheel(racer):
    race, own = racer.screen, racer.screen.race.followed
    race.match.events += [PartLost(float(n), own, f"part {n}") for n in range(60)]
    race.match.events.append(Contact(70.0, 0, "front", 1400, 30, 0, 0, material="armco"))
    racer.buttons("down")
    before_s = race.race.frame.time_s
    racer.wait(0.5)
    assert isinstance(racer.screen, WhyScreen) and race.race.frame.time_s == before_s

    def newest():
        return next(text for text in racer.read() if " lost" in text or " hit " in text)

    assert newest() == "You · Part 59 lost"
    racer.keys("DOWN")
    racer.buttons("down")
    racer.point_at("WHY?")
    racer.send(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    assert newest() == "You · Part 50 lost"
    racer.keys("DOWN " * 50)
    assert "You · Part 0 lost" in racer.read()
    racer.click("All cars")
    assert "hit the steel barrier" in newest()
    check(racer)
    racer.keys("L")
    assert racer.screen is race


def test_a_wrecked_player_can_watch_on_restart_or_see_the_results(racer):
    race, own = racer.screen, racer.screen.race.followed
    wreck(racer)
    racer.keys("SPACE LEFT")
    racer.wait(1.6)
    assert race.race.followed == own and not race.match.race.over
    assert {"OUT OF THE RACE", "Watch on", "Restart", "Results"} <= set(racer.read())
    check(racer)
    racer.keys("LEFT")
    assert race.race.followed != own
    racer.keys("BACKSPACE")
    assert race.race.followed == own and not race.race.frame.out.any()
    wreck(racer)
    racer.wait(1.6)
    racer.see_results()
    assert isinstance(racer.screen, ResultsScreen)
    assert {"You did not finish", REASON, "Retired"} <= set(racer.read())


def test_a_race_that_nobody_finishes_has_results(start):
    player = start(cars=1)
    player.keys("RETURN RETURN")
    wreck(player)
    player.wait(3.2)
    assert "Rewind" in player.read()
    player.see_results()
    assert {"RESULTS", "You did not finish"} <= set(player.read())


def test_a_wreck_scores_nothing_in_a_cup(start):
    player = start()
    player.pick("cup")
    player.keys("RETURN RETURN")
    race = player.screen.match.race
    wreck(player)
    player.screen.finish()
    number = race.setup.entrants[race.setup.seats[0]].number
    own = next(
        each
        for each in player.shell.cups.value.to_resume("club").standings()
        if each.number == number
    )
    assert (own.points, own.places) == (0, (None,))


@pytest.mark.parametrize("rumble", [True, False])
def test_a_crash_rumbles_the_pad_if_that_is_wanted(start, rumble):
    player, felt = start(rumble=rumble), []
    player.shell.pads.rumble = lambda pad, strength: felt.append((pad, strength))
    player.buttons("A A")
    own = player.screen.race.followed
    player.screen.view.take_in([Contact(0.0, own, "front", 1400, 30, 0, 0)])
    player.screen.view.take_in([Contact(0.0, 0, "front", 1400, 30, 0, 0)])
    assert felt == [(0, 0.5)] * rumble
