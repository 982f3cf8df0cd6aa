"""However the game ends, what was under way is there to continue."""

import os
import signal
import time
from contextlib import nullcontext

import numpy as np
import pygame
import pytest

from game import launch
from game.app import App
from game.profile.saves import saves
from game.screens.title import TitleScreen
from race.saves.realtime import resume_race
from race.weekend.weekend import Stage
from store.errors import Terminated
from tests.game.screens.on_track import drive
from tests.game.screens.player import Player
from tests.game.screens.text_fit import check, without_pictures  # noqa: F401
from tests.store.test_files import full_disk

pytestmark = pytest.mark.usefixtures("without_effects")


@pytest.fixture
def boxes(monkeypatch):
    """The texts of the system's message boxes. The first button is pressed in each."""
    shown = []
    monkeypatch.setattr(
        pygame.display, "message_box", lambda _, text, *a, **k: shown.append(text) or 0
    )
    return shown


@pytest.fixture
def grand_prix(start):
    player = start()
    player.pick("grand_prix", "start", "to_qualifying", "simulate")
    player.pick("start")
    drive(player, 0.5)
    return player


def run_until(player, ending):
    """The real loop and all that is around it. `ending` happens at the start of the next tick."""
    live = player.screen.race.live
    controls = live.drive
    live.drive = lambda: (ending() and {}) or controls()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(launch, "open_window", lambda: player.canvas)
        patch.setattr(launch, "Sound", lambda: open(os.devnull))  # noqa: PTH123, SIM115
        patch.setattr(launch, "Shell", lambda *_: player.shell)
        patch.setattr(launch.gc, "freeze", lambda: None)
        with launch._shell() as shell:
            shell.stack.pop()
            App(shell).run()


def close_window():
    pygame.event.post(pygame.Event(pygame.QUIT))


def continued():
    player = Player()
    assert player.screen.menu.row.label == "Continue"
    player.keys("RETURN")
    return player


@pytest.mark.parametrize(
    ("ending", "raised"),
    [
        (close_window, None),
        (lambda: signal.raise_signal(signal.SIGTERM), Terminated),
        (lambda: signal.raise_signal(signal.SIGINT), KeyboardInterrupt),
        (lambda: 1 / 0, SystemExit),
    ],
    ids=["window", "SIGTERM", "Ctrl-C", "crash"],
)
def test_a_grand_prix_goes_on_from_where_it_was_ended(grand_prix, boxes, ending, raised):
    race = grand_prix.screen.match.race
    with pytest.raises(raised) if raised else nullcontext():
        run_until(grand_prix, ending)
    assert grand_prix.shell.crashed == bool(boxes) == (raised is SystemExit)
    later = continued()
    assert later.screen.match.race.snapshot() == race.snapshot()
    assert later.screen.host.open_weekend.weekend.stage is Stage.RACE


def test_a_signal_breaks_off_a_frame_that_is_stuck(grand_prix, monkeypatch):
    monkeypatch.setattr("game.crashes_and_signals.FRAME_PATIENCE_S", 0.01)
    with pytest.raises(Terminated):
        run_until(grand_prix, lambda: signal.raise_signal(signal.SIGTERM) or time.sleep(30))
    assert grand_prix.shell.crashed and len(saves()) == 1


def test_a_crash_is_logged_and_a_race_that_it_spoilt_is_saved_from_before(grand_prix, boxes, home):
    def spoil():
        grand_prix.screen.match.race.state.fleet.bodies.velocity[:] = np.nan
        raise RuntimeError("the wheels came off")

    with pytest.raises(SystemExit) as ended:
        run_until(grand_prix, spoil)
    [log], [box] = (home / "logs").iterdir(), boxes
    assert ended.value.code == 1 and str(log) in box and "The weekend is saved" in box
    assert "in spoil" in log.read_text() and "the wheels came off" in log.read_text()
    race = continued().screen.match.race
    assert race.time_s < 0.5 and not race.state.unofficial


def test_a_last_save_that_fails_can_be_tried_again(grand_prix, monkeypatch):
    def make_room(title, text, *_, **__):
        assert "The weekend is not saved: cannot write: No space" in text and not saves()
        monkeypatch.setattr(os, "fsync", lambda _: None)
        return 0

    monkeypatch.setattr(os, "fsync", full_disk)
    monkeypatch.setattr(pygame.display, "message_box", make_room)
    run_until(grand_prix, close_window)
    assert len(saves()) == 1


def test_an_autosave_makes_way_for_the_next_and_goes_with_the_podium(start):
    player = start()
    player.pick("grand_prix", "start", "to_qualifying")
    player.shell.quit()
    title = Player()
    assert "Grand Prix, Ring, qualifying" in title.read()
    check(title)
    player = continued()
    player.pick("skip")
    player.shell.quit()
    assert [path.stem for path in saves()] == ["Autosave, Grand Prix, Ring, race"]
    player = continued()
    player.focus_on("play")
    player.keys("LEFT")
    player.pick("start", "continue")
    player.send()
    assert isinstance(player.screen, TitleScreen) and player.screen.menu.row.label == "Race"
    assert not saves()


def test_two_games_that_continue_one_race_each_keep_their_own(start):
    player = start(laps=20)
    player.keys("RETURN RETURN")
    drive(player, 0.2)
    player.shell.quit()
    games = continued(), continued()
    for game, ticks in zip(games, (10, 20), strict=True):
        game.screen.race.live.hurry(ticks)
    clocks = {game.screen.match.race.time_s for game in games}
    for game in games:
        game.shell.quit()
    assert {resume_race(path).time_s for path in saves()} == clocks


def test_a_quick_race_is_not_saved(racer):
    drive(racer, 0.2)
    racer.shell.quit()
    assert not saves() and "CONTINUE" not in Player().read()


def test_leaving_a_long_race_asks_unless_it_has_just_been_saved(start, monkeypatch):
    monkeypatch.setattr("game.screens.race.screen.SMALL_LOSS_S", 0.2)
    player = start(laps=20)
    player.keys("RETURN RETURN")
    drive(player, 0.5)
    time_s = player.screen.match.race.time_s
    player.keys("ESCAPE")
    player.pick("leave")
    check(player)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        player.pick("answer_1")
    player.pick("leave", "answer_1")
    assert [resume_race(path).time_s for path in saves()] == [time_s]

    later = continued()
    later.keys("F5 ESCAPE")
    later.pick("leave")
    assert isinstance(later.screen, TitleScreen)


def test_continue_spells_a_title_with_its_vowel_marks(start, write_ring):
    player = start(laps=20)
    write_ring(title="भारत สนามแข่ง")
    player.keys("RETURN RETURN")
    drive(player, 0.2)
    player.shell.quit()
    assert "Race, भारत สนามแข่ง, lap 1" in Player().read()
