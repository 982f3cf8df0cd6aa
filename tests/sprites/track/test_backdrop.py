import numpy as np
import pygame
import pytest

from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.track.backdrop import Backdrop
from sprites.track.chunks import STAGES, Chunks
from tests.sprites.scenes import frame_of, pixels_of

HD = (1280, 720)
WAVE_M = 20


def waves(metres):
    return 128 + 100 * np.sin(metres * 2 * np.pi / WAVE_M)


class Blank:
    def __init__(self):
        self.painted = []

    def paint(self, left_m, top_m, size_px, px_per_m):
        self.painted.append((left_m, top_m, px_per_m))
        return pygame.Surface((size_px, size_px))

    def paint_bridge(self, left_m, top_m, size_px, px_per_m):
        return None


class Waves(Blank):
    """Red tells x and green tells y."""

    def paint(self, left_m, top_m, size_px, px_per_m):
        across = (np.arange(size_px) + 0.5) / px_per_m
        colours = np.full((size_px, size_px, 3), 255, np.uint8)
        colours[..., 0], colours[..., 1] = waves(left_m + across)[:, None], waves(top_m + across)
        return pygame.surfarray.make_surface(colours)


@pytest.mark.parametrize(
    ("zoom", "angle"), [(3.1, 0), (5, 0), (6.3, 0), (9.7, 0), (4.4, 2.2), (10.1, -0.7)]
)
def test_every_pixel_shows_its_own_place_with_no_seam(zoom, angle):
    canvas = Canvas.hidden(HD)
    backdrop, lens = Backdrop(canvas, Waves()), Lens(-37.31 + 1203.77j, zoom, angle, HD)
    canvas.clear((0, 0, 0))
    backdrop.look(lens, 0j)
    backdrop.draw_ground(lens)
    pixels = pixels_of(canvas)
    world = lens.to_world(np.arange(1280)[:, None] + 1j * np.arange(720) + 0.5 + 0.5j)
    levels_per_px = 100 * 2 * np.pi / WAVE_M / zoom
    allowed = levels_per_px * (2.5 if angle else 0.6) + 3
    assert pixels[..., 2].min() > 250
    assert np.abs(pixels[..., 0] - waves(world.real)).max() < allowed
    assert np.abs(pixels[..., 1] - waves(world.imag)).max() < allowed


def test_a_launch_and_a_stop_paint_one_chunk_a_frame_at_most():
    painter, camera = Blank(), Camera()
    backdrop = Backdrop(Canvas.hidden(HD), painter)
    position, counts = 0j, []
    speeds = np.interp(np.arange(20 * 60) / 60, [0, 2, 12, 13, 16, 20], [0, 0, 96, 96, 15, 15])
    for tick, speed in enumerate(speeds):
        velocity = speed * np.exp(1j * tick / 300)
        position += velocity / 60
        camera.follow(frame_of(1, tick / 60, position=position, velocity=velocity), 0)
        backdrop.look(camera.lens(HD), velocity)
        counts.append(len(painter.painted))
    assert np.diff(counts).max() == 1
    assert painter.painted[-1][2] == painter.painted[0][2], "it is back at the fine scale"


class Staged(Blank):
    stages, pauses = 0, STAGES - 2

    def painting(self, *square):
        for _ in range(self.pauses):
            self.stages += 1
            yield
        self.stages += 1
        return self.paint(*square)


def test_two_views_at_speed_paint_each_chunk_once_and_never_a_whole_one_in_a_frame():
    painter, counts = Staged(), []
    first = Backdrop(Canvas.hidden(HD), painter)
    views = [first, first.twin()]
    for tick in range(300):
        for seat, view in enumerate(views):
            lens = Lens(80 * tick / 60 - 30 * seat + 9j, 4, 0, (640, 720))
            view.look(lens, 80 + 0j, busy=tick % 2 != seat)
        counts.append(painter.stages)
    assert 0 < np.diff(counts[30:]).max() < STAGES - 1
    assert len(set(painter.painted)) == len(painter.painted) > 50


def test_a_half_painted_chunk_is_finished_when_it_is_wanted():
    chunks, place = Chunks(painter := Staged(), 4), (5.0, 0, 0)
    chunks.work_on([place], 2)
    assert chunks.missing([place])
    chunks.get(place)
    assert not chunks.missing([place]) and painter.stages == STAGES - 1


def test_the_pace_of_painting_allows_for_chunks_that_take_more_stages():
    chunks = Chunks(painter := Staged(), 20)
    painter.pauses = 2 * STAGES
    chunks.work_on([(5.0, column, 0) for column in range(20)], 1000)
    assert chunks.usual_stages == pytest.approx(2 * STAGES + 2, abs=0.1)


def test_chunks_are_kept_while_near_and_dropped_when_far_behind():
    painter = Blank()
    backdrop = Backdrop(Canvas.hidden(HD), painter)

    def paintings_of_origin_after(*places):
        for place in places:
            backdrop.look(Lens(place, 4, 0, HD), 0j)
        return painter.painted.count((0, 0, 5))

    assert paintings_of_origin_after(0j, 1000, 0j) == 1
    assert paintings_of_origin_after(*range(1000, 12_000, 1000), 0j) == 2
