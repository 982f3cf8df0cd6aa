"""Saving, resuming, rewinding and changing drivers, as a player does them."""

import errno

import pygame
import pytest

from game.profile.saves import saves
from race.cup import CUPS, Cup
from race.map_change import transfer
from race.match.formats import QUICK_RACE, CupRace
from race.replay.library import Library
from race.replay.playback import Replay
from tests.game.screens.on_track import drive, wreck
from tests.game.screens.player import Player, name_of
from tests.game.screens.text_fit import check, without_pictures  # noqa: F401

pytestmark = pytest.mark.usefixtures("without_effects")


def drop(player, path):
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))


def test_a_quick_save_is_resumed_after_a_countdown_and_can_be_deleted(racer):
    drive(racer, 1)
    racer.keys("F5")
    saved = racer.screen.match.race.snapshot()
    racer.shell.quit()

    later = Player()
    later.pick("saves")
    assert "Race, Ring, lap 1" in later.read()
    check(later)
    later.buttons("A")
    later.wait(2)
    assert "GET READY" in later.read()
    assert later.screen.match.race.snapshot() == saved
    later.wait(1)
    assert later.screen.match.race.time_s > 1.4
    later.keys("ESCAPE")
    check(later)
    later.click("LEAVE RACE")
    later.keys("C UP RETURN")
    assert not saves()
    assert "Nothing is saved yet" in later.read()


def test_a_failed_save_is_told_and_the_old_one_loads(racer, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    racer.keys("F5")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        racer.keys("F5")
    assert "The race is not saved" in racer.shell.messages.waiting[-1]
    [old], race = saves(), racer.screen
    drop(racer, old)
    assert racer.screen is not race
    assert racer.screen.match.race.snapshot() == race.match.race.snapshot()


def test_a_broken_save_says_why(start, home):
    player = start()
    (home / "saves").mkdir()
    (home / "saves" / "odd.hairpin-save").write_text("not a save")
    player.pick("saves")
    assert "This cannot be resumed" in player.read()
    player.keys("RETURN")
    assert "odd.hairpin-save" in player.shell.messages.waiting[0]


def test_a_cup_race_is_resumed_into_its_cup_until_the_cup_moves_on(start, monkeypatch):
    monkeypatch.setitem(CUPS, "club", Cup("Club Cup", "Twice round.", ("ring", "ring")))
    player = start()
    player.pick("cup")
    player.buttons("A A")
    drive(player, 0.5)
    player.keys("B F5")
    assert not player.screen.match.race.state.unofficial
    [path] = saves()
    player.shell.quit()

    later = Player()
    drop(later, path)
    standings, race = later.shell.stack[-2:]
    assert (standings.id, race.match.format) == ("cup", CupRace("club"))
    race.finish()
    assert len(later.shell.cups.value.to_resume("club").rounds) == 1
    later.shell.close(standings)
    drop(later, path)
    assert later.screen.match.format == QUICK_RACE


def test_a_watched_car_is_taken_saved_and_handed_back_in_one_recording(start):
    player = start()
    player.pick("ai_race")
    player.keys("RETURN")
    live = player.screen.race.live
    player.wait(0.5 - live.match.race.time_s)
    car = player.screen.race.followed
    player.keys("T F5")
    assert name_of(player.screen) == "DrivingView"
    assert live.match.race.seats == transfer(live.match.race, live.match.race.course).seats == [car]
    player.wait(3)
    assert live.frame.throttle[car] == 0
    player.keys("ESCAPE")
    player.click("LET THE AI DRIVE")
    player.wait(0.5)
    assert name_of(player.screen) == "SpectatorView"
    assert live.frame.throttle[car] > 0
    player.shell.close(player.screen)
    [entry] = Library().entries()
    assert Replay(entry.path).end_s == live.match.race.time_s
    drop(player, *saves())
    assert (name_of(player.screen), player.screen.race.followed) == ("DrivingView", car)


def test_a_lap_that_the_ai_drove_sets_no_record_and_leaves_no_ghost(start, home):
    player = start(laps=2, cars=1)
    player.keys("RETURN RETURN ESCAPE")
    player.click("LET THE AI DRIVE")
    race = player.screen
    while race.race.frame.lap[0] == 1:
        player.wait(1)
    assert not player.shell.records.value.laps
    assert not (home / "ghosts").exists()
    player.click("The AI is driving. Take the wheel")
    assert race.match.race.seats == [0]


def test_a_wreck_is_undone_however_long_the_player_looks_at_it(start):
    player = start(cars=1)
    player.keys("RETURN RETURN")
    wreck(player)
    player.wait(12)
    player.click("Rewind")
    race = player.screen.match.race
    assert not race.frame().out[0]
    assert race.state.unofficial
