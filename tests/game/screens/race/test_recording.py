"""Races in the window record themselves."""

import errno
import os
from io import BytesIO

import pygame
import pytest
from pygame._sdl2.sdl2 import error as renderer_error

from game.profile.recordings import PICTURE_SIZE, OutputFiles
from race.replay.library import Library, read_card
from race.replay.playback import Replay
from tests.game.screens.on_track import drive
from tests.store.test_files import full_disk

pytestmark = pytest.mark.usefixtures("without_effects")


def test_a_race_that_is_left_is_in_the_library_with_a_picture(racer, monkeypatch):
    monkeypatch.setattr("game.profile.recordings.PICTURE_AFTER_S", 0.5)
    shown, live = racer.screen.race, racer.screen.race.live
    drive(racer, 1)
    racer.read()
    racer.shell.quit()
    [entry] = Library().entries()
    card = read_card(entry.path)
    assert entry.path == shown.replay_path
    assert card.cut_off
    assert pygame.image.load(BytesIO(card.picture), "a.png").size == PICTURE_SIZE
    assert Replay(entry.path).events() == live.match.events


@pytest.mark.parametrize(
    ("failing", "error"),
    [
        ("sprites.canvas.Canvas.snapshot", renderer_error),
        ("sprites.canvas.Canvas.snapshot", MemoryError),
        ("pygame.image.save", pygame.error),
    ],
)
def test_a_picture_that_fails_is_tried_once_and_costs_only_itself(
    racer, monkeypatch, failing, error
):
    def fail(*_):
        tries.append(error)
        raise error("refused")

    tries, live = [], racer.screen.race.live
    monkeypatch.setattr("game.profile.recordings.PICTURE_AFTER_S", 0.5)
    monkeypatch.setattr(failing, fail)
    drive(racer, 1)
    assert racer.read() == racer.read() and racer.canvas.size == (1280, 720)
    racer.shell.quit()
    [entry] = Library().entries()
    assert len(tries) == 1 and not read_card(entry.path).picture
    assert Replay(entry.path).events() == live.match.events


def test_the_title_and_a_race_left_on_the_grid_leave_no_replay(racer):
    racer.wait(1)
    racer.keys("BACKSPACE")
    racer.shell.quit()
    assert Library().entries() == []


def test_a_full_disk_is_told_once_and_the_race_goes_on(racer, monkeypatch, capsys):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("store.growing._write_all", full)
    drive(racer, 1)
    assert racer.screen.match.race.time_s > 0.9
    assert racer.screen.race.replay_path is None
    racer.shell.quit()
    assert capsys.readouterr().err.count("The recording has stopped") == 1


def test_the_files_asked_for_leave_out_what_was_rewound(racer, tmp_path):
    old, outputs = racer.screen, OutputFiles(tmp_path / "laps.csv", tmp_path / "mine.hairpin")
    race = racer.open_race(old.match.course, old.match.setup, outputs)
    drive(racer, 11)
    racer.keys("B")
    racer.wait(1.8)
    racer.shell.quit()
    replay = Replay(outputs.replay)
    assert 1 < replay.end_s == race.match.race.time_s < 2
    assert replay.events() == race.match.events
    times = [line.split(",")[0] for line in outputs.telemetry.read_text().splitlines()[1::3]]
    assert times == [f"{row / 10:.1f}" for row in range(race.match.race.state.tick // 6 + 1)]
    [copy] = Library().entries()
    assert copy.path.read_bytes() == outputs.replay.read_bytes()


def test_a_race_that_is_left_spares_the_files_that_were_there(racer, tmp_path, capsys):
    outputs, old = OutputFiles(tmp_path / "a.csv", tmp_path / "a.hairpin"), racer.screen
    outputs.telemetry.write_text("old"), outputs.replay.write_text("old")
    race = racer.open_race(old.match.course, old.match.setup, outputs)
    for _ in range(2):
        drive(racer, 0.2)
        race.restart()
    drive(racer, 0.5)
    racer.shell.quit()
    names = {path.name for path in tmp_path.glob("a.*")}
    assert names == {"a.csv", "a.hairpin", "a.new.csv", "a.new.hairpin"}
    assert outputs.telemetry.read_text() == outputs.replay.read_text() == "old"
    stub, said = Replay(tmp_path / "a.new.hairpin"), capsys.readouterr().err
    assert (stub.cut_off, stub.end_s) == (True, race.match.race.time_s)
    assert said.count("a.new.hairpin") == said.count("a.new.csv") == 1


def test_the_player_is_told_before_recordings_are_pruned_and_when_they_are(racer, monkeypatch):
    monkeypatch.setattr("game.profile.recordings.RECENT_LIMIT_MB", 1)
    told = racer.shell.messages.waiting
    for name, kilobytes, words in (("a", 800, "will be deleted"), ("b", 300, "are being deleted")):
        (path := Library().new_path(name)).write_bytes(bytes(1000 * kilobytes))
        os.utime(path, (ord(name),) * 2)
        racer.keys("BACKSPACE")
        assert words in told.pop()
        racer.keys("BACKSPACE")
        assert not told
    assert [entry.name for entry in Library().entries()][1:] == ["b"]


@pytest.mark.parametrize("refused", ["race.timing.telemetry.rows", "store.files.temporary_beside"])
def test_a_full_disk_ends_the_telemetry_but_not_the_race(racer, tmp_path, monkeypatch, refused):
    old, out = racer.screen, tmp_path / "laps.csv"
    monkeypatch.setattr(refused, full_disk)
    race = racer.open_race(old.match.course, old.match.setup, OutputFiles(out))
    drive(racer, 0.5)
    assert racer.screen is race and race.match.race.time_s > 0.4
    assert "telemetry is not written: cannot write: No space" in racer.shell.messages.waiting[0]
    racer.shell.quit()
    assert not out.exists()
