import pytest

from sprites.track.outline import outline
from tests.sprites.track.pictures import shipped


@pytest.mark.parametrize("size", [(200, 140), (90, 300)])
def test_placed_points_fall_on_the_line_and_fill_the_picture(size):
    course, _ = shipped("bowtie")
    lap = outline(course, size)
    placed = lap.place(course.road.points)
    assert lap.surface.size == size
    assert all(lap.surface.get_at((point.real, point.imag)).a > 200 for point in placed)
    assert lap.surface.get_at((0, 0)).a == 0
    assert placed.real.max() - placed.real.min() > 0.8 * size[0]


def test_a_tiny_outline_still_shows_the_lap():
    course, _ = shipped("meadow")
    assert outline(course, (6, 4)).surface.get_bounding_rect().width > 0
