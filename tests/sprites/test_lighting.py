"""Dusk and night."""

import numpy as np
import pygame
import pytest
import shapely

from maps.scenery.landscape import Landscape
from rules.events import Explosion
from rules.terrain import Surface
from rules.weather import TimeOfDay
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.lighting.lamps import masts_of
from sprites.lighting.light_map import Square
from sprites.lighting.moving import MovingLights
from sprites.track.chunks import CHUNK_PX, Chunks
from sprites.track.painter import TrackPainter
from tests.sprites.scenes import course_named, frame_of

_, DUSK, NIGHT = TimeOfDay
GREY = (80, 80, 80)


def lighting(name, time):
    return TrackPainter(course_named(name), time=time).lighting


def test_the_whole_road_is_lit_at_night_and_the_country_is_dark():
    light, road = lighting("meadow", NIGHT), course_named("meadow").road

    def gain(at):
        return light.over(Square(at.real, at.imag, 4, 5.0)).dry[0, 0].mean()

    edges = np.append(road.beside(-road.left_m)[::23], road.beside(road.right_m)[::23])
    assert min(map(gain, edges)) > 0.45
    assert max(map(gain, road.points[::7])) > 1
    assert gain(-5000 + 0j) < 0.33


@pytest.mark.parametrize("time", [DUSK, NIGHT])
def test_neighbouring_chunks_have_the_same_light_where_they_meet(time):
    light, at = lighting("harbour", time), course_named("harbour").road.points[40] - 25 - 25j
    left, top = round(at.real), round(at.imag)
    west, east = (light.over(Square(left + x, top, CHUNK_PX, 4.0)).dry for x in (0, 64))
    assert np.ptp(west) > 0.3
    assert west[-1] == pytest.approx(east[0], abs=0.03)


def test_masts_stand_where_no_car_can_go():
    circuit, canyon = course_named("meadow"), course_named("redrock")
    landscape = Landscape(circuit)
    feet = masts_of(circuit, landscape).feet
    assert len(feet) > 30
    assert not shapely.contains_xy(landscape.land.arena, feet.real, feet.imag).any()
    feet = masts_of(canyon, None).feet
    assert len(feet) > 20
    assert set(canyon.board.surface_of(*canyon.board.cells_at(feet))) == {Surface.WALL}


def test_a_chunk_stays_lit_as_it_wets_and_dries():
    painter = TrackPainter(course_named(), time=NIGHT)
    place = (5.0, -20, -20)
    day, night = (Chunks(painter, 1, light).get(place) for light in (None, painter.lighting))
    dry = pygame.image.tobytes(night.ground.surface, "RGB")
    for level in (32, 0):
        day.soak(level), night.soak(level)
        greens = [pygame.transform.average_color(each.ground.surface)[1] for each in (day, night)]
        assert greens[1] < greens[0] / 2
    assert pygame.image.tobytes(night.ground.surface, "RGB") == dry


def ground_lit_by(events=(), flashes=True, **car):
    """The colours 8 m ahead of a car that faces south, 3 m behind it and 12 m beside it."""
    canvas, frame = Canvas.hidden((640, 360)), frame_of(heading=np.pi / 2, **car)
    lights, lens, canvas.flashes = (
        MovingLights(canvas, NIGHT),
        Lens(0j, 5.0, 0.0, (640, 360)),
        flashes,
    )
    canvas.clear(GREY)
    lights.update(frame, events)
    lights.draw_on_ground(frame, lens, np.array([True]), 0, raised=False)
    picture = canvas.snapshot()
    return [picture.get_at(at)[:3] for at in ((320, 220), (320, 165), (380, 180))]


def test_headlights_shine_ahead_and_brake_lights_behind_until_the_car_is_out():
    ahead, behind, beside = ground_lit_by()
    assert min(ahead) > 110 and beside == GREY
    red, green, _ = ground_lit_by(brake=1.0)[1]
    assert red > behind[0] + 20 and green < 95
    assert ground_lit_by(out=1) == [GREY] * 3


def test_a_piece_of_debris_lies_in_a_pool_of_light():
    assert min(ground_lit_by(debris_position=[12 + 0j], debris_deck=[1])[2]) > 110


def test_an_explosion_lights_the_ground_unless_flashing_is_off():
    blast = [Explosion(10.0, 0)]
    assert ground_lit_by(blast)[2][0] > GREY[0]
    assert ground_lit_by(blast, flashes=False)[2] == GREY
