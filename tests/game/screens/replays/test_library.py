import shutil

import pygame
import pytest

from game.screens.replays import library
from game.screens.replays.screen import ReplayScreen
from tests.game.screens.player import name_of


@pytest.fixture
def browsing(start, shelved):
    player = start()
    player.pick("replays")
    return player


def test_keep_rename_copy_and_delete(browsing, shelved, home):
    original, kept = shelved.read_bytes(), home / "replays"
    browsing.buttons("right A")
    assert (kept / "Ring.hairpin").exists()
    assert "KEPT" in browsing.read()
    browsing.click("RENAME")
    browsing.send(pygame.Event(pygame.TEXTINPUT, text="My: best"))
    browsing.keys("RETURN")
    assert [path.name for path in kept.glob("*.hairpin")] == ["My- best.hairpin"]
    browsing.click("SAVE A COPY FOR A FRIEND")
    copy = home / "exports" / "My- best.hairpin"
    assert copy.read_bytes() == original
    assert str(copy) in browsing.shell.messages.waiting[-1]
    browsing.click("DELETE")
    browsing.keys("RETURN")
    assert list(kept.glob("*.hairpin"))
    browsing.keys("RETURN UP RETURN")
    assert not list(kept.rglob("*.hairpin"))
    assert "No replays yet" in browsing.read()


def test_only_the_replays_in_view_are_read(start, shelved, monkeypatch):
    for number in range(300):
        shutil.copy(shelved, shelved.with_stem(str(number)))
    read, read_card = [], library.read_card
    monkeypatch.setattr(library, "read_card", lambda path: read.append(path) or read_card(path))
    player = start()
    player.pick("replays")
    assert "301 in all, 0 kept. Past 200 MB, the oldest of the rest are deleted." in player.read()
    player.keys("UP")
    assert "Ring" in player.read()
    assert len(read) == 2 * 8, "the first page and the last"


def test_a_cut_off_replay_says_so_and_plays(start, shelved):
    shelved.write_bytes(shelved.read_bytes()[:-900])
    player = start()
    player.pick("replays")
    assert "CUT OFF" in player.read()
    player.keys("RETURN")
    assert isinstance(player.screen, ReplayScreen)
    assert "cut off" in player.shell.messages.waiting[0]


def test_a_broken_replay_says_so(start, shelved):
    shelved.write_text("hello")
    player = start()
    player.pick("replays")
    assert "BROKEN" in player.read()
    player.keys("RETURN")
    assert isinstance(player.screen, library.LibraryScreen)
    assert "not a Hairpin replay" in player.shell.messages.waiting[0]


def test_a_dropped_replay_plays_over_a_paused_race_and_offers_its_track(racer, filmed):
    racer.send(pygame.Event(pygame.DROPFILE, file=str(filmed.path)))
    assert [name_of(screen) for screen in racer.shell.stack[-2:]] == [
        "PauseMenu",
        "ReplayScreen",
    ]
    racer.keys("ESCAPE")
    racer.click("RACE THIS TRACK")
    assert racer.screen.match.setup.seats
    assert racer.screen.match.course.road.length_m == filmed.course.road.length_m
