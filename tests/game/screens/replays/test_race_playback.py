import numpy as np
import pygame
import pytest

from game.screens.replays.charts import ChartsScreen
from game.screens.results.why_log import WhyScreen
from physics.controls import TICK_S
from race.broadcast.analysis import places, speed_trace
from rules.events import Contact
from rules.units import MPS_PER_MPH
from sprites.broadcast.aerial import AerialView
from sprites.broadcast.cameras import Angle
from sprites.broadcast.coverage import LONGEST_WAIT_FRAMES
from sprites.track.backdrop import PREPARED_CHUNKS, Backdrop
from sprites.track.chunks import CHUNK_PX
from sprites.track.painter import TrackPainter
from tests.game.events import axis, button, key
from tests.game.screens.text_fit import check


def drag(player, start, end):
    player.read()
    player.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=1))
    player.send(pygame.Event(pygame.MOUSEMOTION, pos=end))
    player.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=1))


def test_play_speed_reverse_and_step(viewing, filmed):
    viewer = viewing.screen.playback

    def shown_s():
        return viewer.broadcast.frame.time_s - filmed.start_s

    viewing.keys("EQUALS EQUALS")
    viewing.wait(2)
    assert shown_s() == pytest.approx(8)
    viewing.keys("MINUS R")
    viewing.wait(1)
    assert shown_s() == pytest.approx(6)
    viewing.keys("PERIOD PERIOD COMMA")
    viewing.wait(1)
    assert shown_s() == pytest.approx(6 + TICK_S)
    viewing.send(button(pygame.CONTROLLER_BUTTON_RIGHTSHOULDER))
    viewing.wait(1)
    assert shown_s() > 6 + 5 * TICK_S


def test_the_timeline_is_dragged_to_either_end(viewing, filmed):
    viewing.keys("RETURN")
    drag(viewing, (600, 635), (1279, 300))
    assert viewing.screen.playback.broadcast.frame.time_s == pytest.approx(filmed.end_s)
    drag(viewing, (600, 635), (0, 635))
    assert viewing.screen.playback.broadcast.frame.time_s == pytest.approx(filmed.start_s)


def test_the_free_camera_by_mouse_keys_and_pad(viewing):
    camera, size = viewing.screen.playback.broadcast.camera, viewing.canvas.size
    viewing.keys("RETURN")
    held = camera.lens(size).to_world(700 + 150j)
    drag(viewing, (700, 150), (760, 190))
    viewing.read()
    viewing.send(pygame.Event(pygame.MOUSEWHEEL, y=-1))
    assert camera.angle is Angle.FREE
    assert camera.lens(size).to_screen(held) == pytest.approx(760 + 190j)
    before = camera.lens(size)
    viewing.send(key(pygame.KSCAN_S), axis(pygame.CONTROLLER_AXIS_RIGHTY, 1))
    viewing.wait(0.2)
    assert camera.lens(size).centre.imag > before.centre.imag
    assert camera.lens(size).px_per_m < before.px_per_m


def test_the_whole_track_and_any_car(viewing, filmed):
    broadcast = viewing.screen.playback.broadcast
    viewing.click(filmed.setup.entrants[2].driver)
    assert (broadcast.subject.car, broadcast.camera.angle) == (2, Angle.CAR)
    viewing.keys("C C UP")
    lens = broadcast.camera.lens(viewing.canvas.size)
    assert lens.shows(lens.to_screen(filmed.course.road.points)).all()
    assert broadcast.subject.car == 1


def test_highlights_run_from_the_start_to_the_win(viewing):
    viewer, seen = viewing.screen.playback, []
    viewing.keys("H")
    while viewer.view.clips:
        seen.append(viewer.broadcast.clip.event.kind)
        viewing.wait(0.1)
    assert (seen[0], seen[-1]) == ("start", "finish")
    assert len(seen) / 10 < viewer.replay.end_s


def test_escape_and_b_open_the_menu_and_l_the_log(viewing):
    viewing.keys("L")
    assert isinstance(viewing.screen, WhyScreen)
    viewing.keys("ESCAPE ESCAPE")
    assert "LEAVE REPLAY" in viewing.read()
    viewing.buttons("B B")
    assert "LEAVE REPLAY" in viewing.read()


def test_the_charts_agree_with_the_race(filmed):
    lines = places(filmed)
    for result in filmed.results():
        assert lines[result.index][0] == (0, result.grid)
        assert lines[result.index][-1] == (2, result.position)
    one, two = (speed_trace(filmed, lap) for lap in filmed.laps[0])
    lap_m, seconds = filmed.course.road.length_m, [lap.seconds for lap in filmed.laps[0]]
    assert two.distance_m[[0, -1]] == pytest.approx([0, lap_m], abs=3)
    assert two.speed_mph.mean() * MPS_PER_MPH * seconds[1] == pytest.approx(lap_m, rel=0.1)
    assert one.behind_s(two)[-1] == pytest.approx(seconds[0] - seconds[1], abs=0.1)


def test_the_laps_to_compare_can_be_chosen(viewing):
    viewing.keys("ESCAPE")
    viewing.click("CHARTS")
    viewing.click("Speed")
    traces = viewing.screen.tabs[-1]
    first, second = traces.chosen
    viewing.keys("DOWN RIGHT DOWN RIGHT")
    assert (traces.chosen[0].car, traces.chosen[0].lap) == (first.car, 3 - first.lap)
    assert traces.chosen[1].car != second.car


def test_no_text_is_clipped(viewing, monkeypatch):
    for method in ("draw", "fill", "panel"):
        monkeypatch.setattr(f"sprites.canvas.Canvas.{method}", lambda *_, **__: None)
    monkeypatch.setattr("game.ui.page.Page.picture", lambda *_, **__: None)
    viewing.keys("RIGHT RIGHT RIGHT RIGHT H")
    check(viewing)
    viewing.buttons("A")
    check(viewing)
    viewing.keys("ESCAPE")
    check(viewing)
    viewing.click("CHARTS")
    for _ in range(3):
        assert isinstance(viewing.screen, ChartsScreen)
        check(viewing)
        viewing.keys("TAB")
    viewing.keys("ESCAPE ESCAPE UP UP RETURN")
    check(viewing)


def test_the_picture_runs_on_while_the_track_of_the_next_shot_is_painted(viewing, monkeypatch):
    painted, aerials, blank = [], [], pygame.Surface((CHUNK_PX, CHUNK_PX), pygame.SRCALPHA)

    def painting(*_):
        yield from [None] * 3
        painted.append(1)
        return blank

    monkeypatch.setattr(TrackPainter, "painting", painting)
    monkeypatch.setattr(AerialView, "draw", lambda *_: aerials.append(len(painted)))
    broadcast = viewing.screen.playback.broadcast
    broadcast.draw_world()
    broadcast.camera.angle, counts = Angle.TRACK, [len(painted)]
    while not aerials:
        broadcast.draw_world()
        counts.append(len(painted))
    assert 3 < len(counts) < LONGEST_WAIT_FRAMES
    assert max(np.diff(counts)) <= PREPARED_CHUNKS + 1


@pytest.mark.parametrize("shake", [True, False])
@pytest.mark.parametrize("live", [True, False], ids=["broadcast", "viewer"])
def test_a_replay_obeys_the_shake_setting_in_its_picture(viewing, filmed, monkeypatch, live, shake):
    """The live broadcast, with its instant replays, shakes if allowed. The viewer never does."""
    viewing.shell.change(shake=shake)
    if live:
        viewing.open_race(filmed.course, filmed.setup)
    broadcast, lenses = (viewing.screen.view if live else viewing.screen.playback).broadcast, []
    monkeypatch.setattr(Backdrop, "look", lambda _, lens, *__, **___: lenses.append(lens))
    monkeypatch.setattr(Backdrop, "prepare", lambda *_: True)
    broadcast.follow(0)
    broadcast.view.update(broadcast.frame, [])
    broadcast.draw_world()
    broadcast.view.update(
        broadcast.frame, [Contact(broadcast.frame.time_s, 0, "front", 1300, 60, 0, 0)]
    )
    broadcast.draw_world()
    assert (lenses[0].centre != lenses[1].centre) == (shake and live)
