import pytest

from sprites import vector
from sprites.palette import WHITE

SQUARE = "M-9 -9h18v18h-18Z"


@pytest.mark.parametrize(
    ("shapes", "opacity"),
    [
        (vector.box(-9, -9, 18, 18, WHITE), 0.5),
        (vector.path(SQUARE, WHITE), 0.5),
        (vector.path(SQUARE, WHITE, opacity=0.4), 0.2),
        (vector.faded(vector.disc(0, 0, 9, WHITE), 0.5), 0.25),
    ],
)
def test_fading_halves_whatever_opacity_a_shape_had(shapes, opacity):
    picture = vector.render(vector.faded(shapes, 0.5), (20, 20), 1)
    assert picture.get_at((10, 10)).a == pytest.approx(255 * opacity, abs=1.5)
