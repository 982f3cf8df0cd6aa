from itertools import combinations
from xml.etree import ElementTree as ET

import numpy as np
import pygame
import pytest

from rules.terrain import Surface
from tools.draw_tilesets import COLUMNS, FOLDER, LAYOUTS, main


def test_the_shipped_tilesets_are_what_the_script_writes(tmp_path):
    main(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in FOLDER.iterdir()}
    for path in tmp_path.glob("*.tsx"):
        assert path.read_text("utf-8") == (FOLDER / path.name).read_text("utf-8")


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_surface_has_variants_and_levels(name):
    tiles = [
        {each.get("name"): each.get("value") for each in tile.iter("property")}
        for tile in ET.parse(FOLDER / f"{name}.tsx").iter("tile")
    ]
    for surface in Surface:
        levels = [tile.get("level", "0") for tile in tiles if tile["surface"] == surface.label]
        assert levels.count("0") >= 4
        assert surface is Surface.WALL or {"1", "2"} <= set(levels)


@pytest.mark.parametrize("name", LAYOUTS)
def test_tiles_fill_their_cells_and_surfaces_differ(name):
    layout, sheet = LAYOUTS[name], pygame.image.load(FOLDER / f"{name}.png")
    width, height = layout.width, layout.height
    assert sheet.size == (width * COLUMNS, height * len(Surface))
    pixels = np.arange(width)[:, None] + 0.5 + 1j * (np.arange(height) + 0.5)
    columns, rows = layout.cells_at(pixels)
    cell = (columns == 0) & (rows == 0)
    tiles = [sheet.subsurface(0, surface * height, width, height) for surface in Surface]
    assert all(pygame.surfarray.array_alpha(tile)[cell].min() == 255 for tile in tiles)
    for one, other in combinations((pygame.surfarray.array3d(t)[cell] for t in tiles), 2):
        assert np.abs(one.astype(int) - other).mean() > 12
