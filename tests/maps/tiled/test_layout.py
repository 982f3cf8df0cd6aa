import numpy as np
import pytest
import shapely

from maps.tiled.layout import Box, HexLayout, SquareLayout
from tests.maps.tiled.scenes import STAGGERS

SIZES = [(64, 56, 32), (40, 90, 10), (32, 32, 0), (33, 29, 15), (32, 32, 32)]
LAYOUTS = [SquareLayout(32, 20)]
LAYOUTS += [HexLayout(*size, *stagger) for size in SIZES for stagger in STAGGERS]
COLUMNS, ROWS = np.meshgrid(np.arange(-3, 4), np.arange(-3, 4))


@pytest.mark.parametrize(
    ("axis", "index", "boxes", "size"),
    [
        ("x", "odd", [0, 24 + 16j, 32j, 24 + 48j], (56, 80)),
        ("x", "even", [16j, 24, 48j, 24 + 32j], (56, 80)),
        ("y", "odd", [0, 32, 16 + 24j, 48 + 24j], (80, 56)),
        ("y", "even", [16, 48, 24j, 32 + 24j], (80, 56)),
    ],
)
def test_hexes_lie_where_tiled_puts_them(axis, index, boxes, size):
    layout = HexLayout(32, 32, 16, axis, index)
    assert layout.boxes([0, 1, 0, 1], [0, 0, 1, 1]).tolist() == boxes
    assert layout.pixels(Box(0, 0, 2, 2)) == (0, 0, *size)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_pixel_is_in_the_cell_whose_outline_holds_it(layout):
    x, y = np.random.default_rng(1).uniform(-300, 300, (2, 500))
    corners = layout.corners(*layout.cells_at(x + 1j * y))
    outlines = shapely.polygons(np.stack([corners.real, corners.imag], axis=-1))
    assert shapely.contains_xy(outlines, x, y).all()
    assert shapely.is_ccw(shapely.get_exterior_ring(outlines)).all()  # Clockwise with y downward.
    assert np.array_equal(layout.cells_at(layout.centres(COLUMNS, ROWS)), (COLUMNS, ROWS))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_neighbour_k_shares_corners_k_and_k_plus_one(layout):
    corners = layout.corners(COLUMNS, ROWS)
    theirs = layout.corners(*layout.neighbours(COLUMNS, ROWS))
    for own in (corners, np.roll(corners, -1, axis=-1)):
        assert (theirs == own[..., None]).any(axis=-1).all()
    assert len(set(zip(*layout.neighbours(1, 1), strict=True)) - {(1, 1)}) == corners.shape[-1]


def test_odd_sizes_are_noticed():
    assert HexLayout(29, 32, 16, "y", "odd").uneven
    assert not HexLayout(28, 32, 16, "y", "odd").uneven
