from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pygame
import pytest

from maps.catalogue import load_course
from maps.course import Deck
from rules.terrain import Surface
from sprites.track.painter import TrackPainter
from tests.maps.generated import box, shape, stadium, write_map
from tests.maps.shipped import F1_CIRCUITS
from tests.sprites.track.pictures import around, colour_at, is_asphalt, is_grass, pixels, shipped

MAGENTA = (255, 0, 255)


def bridge_middle(course):
    raised = np.flatnonzero(course.decks == Deck.BRIDGE)
    return course.road.points[raised[len(raised) // 2]]


@pytest.mark.parametrize("name", ["meadow", "harbour", "frostvale"])
@pytest.mark.parametrize("px_per_m", [3.0, 7.3, 24.0])
def test_four_chunks_make_the_same_picture_as_one(name, px_per_m):
    course, painter = shipped(name)
    side = 130
    for point in course.road.beside(course.road.right_m + 12)[:: len(course.road) // 3]:
        left, top = point.real - side / px_per_m, point.imag - side / px_per_m
        joined = pygame.Surface((2 * side, 2 * side))
        for x, y in product((0, side), repeat=2):
            chunk = painter.paint(left + x / px_per_m, top + y / px_per_m, side, px_per_m)
            joined.blit(chunk, (x, y))
        whole = painter.paint(left, top, 2 * side, px_per_m)
        differs = np.abs(pixels(joined) - pixels(whole)).max(axis=2) > 12
        assert differs.mean() < 0.004
        assert differs[side - 1 : side + 1].mean() < 0.03
        assert differs[:, side - 1 : side + 1].mean() < 0.03


@pytest.mark.parametrize("name", F1_CIRCUITS)
def test_the_road_is_asphalt_all_the_way_round(name):
    course, painter = shipped(name)
    road = course.road
    samples = np.arange(20, len(road) - 140, len(road) // 25)
    points = road.points[samples]
    surfaces = course.ground.surface_at(points, samples * road.step_m, np.zeros(len(samples)))
    paved = points[(surfaces == Surface.PAVEMENT) & (course.decks[samples] != Deck.BRIDGE)]
    assert len(paved) > 15
    assert all(is_asphalt(colour_at(painter, point)) for point in paved)


def test_the_painted_edge_is_where_the_grip_ends(tmp_path):
    course = load_course(write_map(tmp_path / "oval.tmx", stadium(road_width=20.0)))
    painter, road, far_side = TrackPainter(course), course.road, len(course.road) // 2
    for side in (1, -1):
        assert is_asphalt(colour_at(painter, road.beside(side * 9.2)[far_side]))
        assert around(painter, road.beside(side * 9.8)[far_side]).max() > 200
        assert is_grass(colour_at(painter, road.beside(side * 11.0)[far_side]))


def test_the_finish_line_is_chequered():
    course, painter = shipped("meadow")
    greys = around(painter, course.road.points[0], 16).mean(axis=2)
    assert (greys > 190).mean() > 0.3
    assert (greys < 45).mean() > 0.3


def test_a_painter_always_paints_the_same_picture():
    course, painter = shipped("harbour")
    point = course.road.points[300]
    again = TrackPainter(load_course("harbour"))
    assert (around(painter, point, 256, 3.0) == around(again, point, 256, 3.0)).all()


def test_a_bridge_hides_the_road_below_and_nothing_else():
    course, painter = shipped("bowtie")
    corner = bridge_middle(course) - (64 + 64j)
    bridge = painter.paint_bridge(corner.real, corner.imag, 256, 2.0)
    for deck, alpha in ((Deck.BRIDGE, 255), (Deck.RAMP, 0)):
        samples = np.flatnonzero(course.decks == deck)
        point = (course.road.points[samples[len(samples) // 4]] - corner) * 2
        assert bridge.get_at((point.real, point.imag)).a == pytest.approx(alpha, abs=2)
    start = course.road.points[0]
    assert painter.paint_bridge(start.real, start.imag, 256, 8.0) is None


def test_every_surface_has_a_colour_and_a_pattern_of_its_own(tmp_path):
    patches = [
        box("patch", -300 + 40 * surface + 300j, 30 + 30j, surface=surface.label)
        for surface in Surface
    ]
    course = load_course(write_map(tmp_path / "all.tmx", stadium(), *patches))
    painter = TrackPainter(replace(course, painted=True))
    swatches = [
        around(painter, complex(*patch.shape.centroid.coords[0]), 128) for patch in course.patches
    ]
    assert len(swatches) >= len(Surface) - 1
    for swatch in swatches:
        assert np.abs(np.diff(swatch.mean(axis=2))).max() > 6
    for one, other in combinations(swatches, 2):
        assert np.abs(one - other).mean() > 12


def test_a_painted_course_has_no_derived_road_but_shows_every_wall(tmp_path):
    wall = shape("wall", "polyline", [-50 + 80j, 50 + 80j], material="concrete")
    course = load_course(write_map(tmp_path / "oval.tmx", stadium(), wall))
    painter = TrackPainter(replace(course, painted=True))
    assert is_grass(colour_at(painter, course.road.points[len(course.road) // 2]))
    for each in course.walls:
        assert not is_grass(colour_at(painter, each.points[:2].mean()))
    assert not is_grass(colour_at(painter, course.road.points[0]))


def test_the_authors_tiles_lie_under_the_road_and_keep_the_scenery_off(tmp_path):
    tile = pygame.Surface((20, 20))
    tile.fill(MAGENTA)
    pygame.image.save(tile, tmp_path / "tile.png")
    path = Path(write_map(tmp_path / "oval.tmx", stadium()))
    cells = load_course(str(path)).document.cells
    art = f"""
      <tileset firstgid="1" name="t" tilewidth="20" tileheight="20" tilecount="1" columns="1">
        <image source="tile.png" width="20" height="20"/></tileset>
      <layer id="90" name="Ground" width="{cells.width}" height="{cells.height}">
        <data encoding="csv">{",".join("1" * cells.width * cells.height)}</data></layer>"""
    text = path.read_text(encoding="utf-8").replace("<objectgroup", f"{art}<objectgroup", 1)
    path.write_text(text, encoding="utf-8")
    course = load_course(str(path))
    painter = TrackPainter(course)
    infield = around(painter, course.road.points.mean() + 250, 128, 2.0)
    assert np.abs(infield - MAGENTA).max() < 40
    assert is_asphalt(colour_at(painter, course.road.points[len(course.road) // 2]))


@pytest.mark.parametrize("ground", Surface)
def test_any_ground_can_be_painted(tmp_path, ground):
    course = load_course(write_map(tmp_path / "oval.tmx", stadium(), ground=ground.label))
    painter, point = TrackPainter(course), course.road.points[len(course.road) // 2]
    assert around(painter, point, 256, 2.0).std() > 10
    assert is_asphalt(colour_at(painter, point))
