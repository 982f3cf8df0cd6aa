import numpy as np
import pygame
import pytest

from sprites.hud.minimap import Dot, Minimap
from sprites.hud.pen import Pen
from sprites.hud.tower import Tower, TowerRow
from sprites.palette import BLACK
from sprites.track.outline import Highlight
from tests.sprites.scenes import course_named, pixels_of
from tests.sprites.text_checks import assert_text_is_clear, drawn_text, logging_canvas

BLUE, LIME = (0, 0, 255), (0, 255, 0)


@pytest.fixture
def pen():
    canvas = logging_canvas((400, 300))
    canvas.clear(BLACK)
    return Pen(canvas, pygame.Rect(20, 20, 300, 240), 1.0, 1.0)


def test_a_tower_shows_each_row_whole_and_within_its_area(pen):
    tower = Tower(300, top=10, pitch=44)
    rows = [TowerRow(1, "Ibis", "Leader", gained=3), TowerRow(9, "Wren", "+4.2", note="Hurt")]
    tower.draw(pen, rows)
    assert drawn_text(pen.canvas) == ["1", "Ibis", "3", "Leader", "9", "Wren", "Hurt", "+4.2"]
    assert_text_is_clear(pen.canvas)
    second = pygame.Rect(tower.area(1)).move(pen.area.topleft)
    assert all(second.contains(drawn.rect) for drawn in pen.canvas.text_log[4:])


def test_the_last_dot_is_on_top_and_one_off_the_map_keeps_to_its_edge(pen):
    minimap, at = Minimap(course_named()), course_named().road.points[100]
    points = np.array([at, at, 1e6 + 1e6j])
    minimap.draw(pen, points, [Dot(LIME), Dot(BLUE), Dot(LIME)])
    _, shared, far = map(tuple, minimap.pixels(pen, points))
    assert tuple(pixels_of(pen.canvas)[shared]) == BLUE
    assert tuple(pixels_of(pen.canvas)[far]) == LIME
    assert pen.area.collidepoint(far)


def test_a_highlight_colours_only_its_own_stretch(pen):
    road, minimap = course_named().road, Minimap(course_named())
    minimap.highlight = Highlight(100, 300, BLUE)
    minimap.draw(pen, road.points[:0], [])
    places = minimap.pixels(pen, road.points[road.index(np.array([200.0, 500.0]))])
    within, beyond = (pixels_of(pen.canvas)[x, y] for x, y in places)
    assert within[0] < 40 and within[2] > 200
    assert beyond.min() > 200
