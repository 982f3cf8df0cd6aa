"""Painted maps: the picture must agree with the ground and the walls that cars meet."""

from itertools import product

import numpy as np
import pygame
import pytest
import shapely

from maps.catalogue import SHIPPED, load_course
from maps.geometry.shapes import as_xy, line_through
from maps.scenery.contours import CellWindow
from maps.scenery.rockface import rockface
from maps.scenery.settings import Rock
from maps.scenery.terrain import Terrain
from maps.scenery.wilderness import Wilderness
from maps.tiled.layout import Box
from rules.terrain import Surface
from sprites.surfaces.table import STYLES
from sprites.track.outline import outline
from sprites.track.overview import overview
from sprites.track.painter import TrackPainter
from tests.maps import canyons
from tests.maps.generated import stadium, write_map
from tests.maps.shipped import WIDE_HEX_MAPS
from tests.sprites.track.pictures import around, colour_at, is_asphalt, is_grass, pixels, shipped

MAGENTA = (255, 0, 255)
TILESETS = (SHIPPED.parent / "tilesets").as_posix()
OWN_TILESET = """<tileset firstgid="500" name="own" tilewidth="84" tileheight="96" tilecount="1"
  columns="1"><image source="own.png" width="84" height="96"/><tile id="0"><properties>
  <property name="surface" value="mud"/></properties></tile></tileset>"""
ON_THE_WAY = (22, 24)
"""A paved cell of Redrock."""


def looks_like(colour):
    """The surface of the nearest hue and brightness, among those that a colour can tell apart."""
    told = set(Surface) - {Surface.WALL, Surface.DEBRIS}
    return min(told, key=lambda each: np.abs(colour - STYLES[each].pattern.base).sum())


def is_magenta(colour):
    return np.abs(colour - MAGENTA).max() < 60


def redrock_with(folder, over="", under=""):
    """The author's own art is all magenta."""
    picture = pygame.Surface((84, 96))
    picture.fill(MAGENTA)
    pygame.image.save(picture, folder / "own.png")
    text = (SHIPPED / "redrock.tmx").read_text("utf-8").replace("../tilesets", TILESETS)
    text = text.replace("<layer ", f"{OWN_TILESET}{under}<layer ").replace(
        "</map>", f"{over}</map>"
    )
    (folder / "own.tmx").write_text(text, "utf-8")
    course = load_course(str(folder / "own.tmx"))
    return course, TrackPainter(course)


def tile_layer(width, height, cell, gid):
    gids = np.zeros((height, width), int)
    gids[cell[::-1]] = gid
    data = f'<data encoding="csv">{",".join(map(str, gids.ravel()))}</data>'
    return f'<layer id="90" name="own" width="{width}" height="{height}">{data}</layer>'


def image_layer(attributes, inside=""):
    image = '<image source="own.png" width="84" height="96"/>'
    return f'<imagelayer id="91" name="own" {attributes}>{image}{inside}</imagelayer>'


@pytest.mark.parametrize(
    ("name", "px_per_m"), list(zip(WIDE_HEX_MAPS, [7.3, 2, 10, 5], strict=True))
)
def test_four_chunks_make_the_same_picture_as_one(name, px_per_m):
    course, painter = shipped(name)
    side = 130
    for point in course.road.beside(course.road.right_m - 8)[:: len(course.road) // 5]:
        left, top = point.real - side / px_per_m, point.imag - side / px_per_m
        joined = pygame.Surface((2 * side, 2 * side))
        for x, y in product((0, side), repeat=2):
            chunk = painter.paint(left + x / px_per_m, top + y / px_per_m, side, px_per_m)
            joined.blit(chunk, (x, y))
        whole = painter.paint(left, top, 2 * side, px_per_m)
        assert (np.abs(pixels(joined) - pixels(whole)).max(axis=2) > 12).mean() < 0.004


@pytest.mark.parametrize("name", WIDE_HEX_MAPS)
def test_the_ground_looks_like_what_it_is(name):
    course, painter = shipped(name)
    picture, board = pixels(painter.paint(0, 0, 740, 1.0)), course.board
    centres = board.centres(*board.where(board.surfaces < Surface.DEBRIS))
    seen = [looks_like(picture[int(at.real), int(at.imag)]) for at in centres]
    assert np.mean(board.floor_at(centres) == seen) > 0.9


@pytest.mark.parametrize("layout", [canyons.hexes("x"), canyons.hexes("y"), canyons.squares()])
def test_a_soft_edge_keeps_within_two_metres_of_the_cells(layout, tmp_path):
    window = CellWindow(canyons.box(layout).canyon().course(tmp_path).board, Box(2, 3, 9, 9))
    group = np.random.default_rng(1).random(81) < 0.5
    cells = shapely.union_all(shapely.polygons(as_xy(window.corners[group])), grid_size=1e-3)
    contour = window.contour(group, 6)
    assert shapely.distance(cells.boundary, shapely.points(as_xy(contour.points))).max() < 2
    assert shapely.contains_xy(cells, *as_xy(contour.inset(3.5)).T).mean() > 0.95


@pytest.mark.parametrize("name", WIDE_HEX_MAPS)
def test_cliffs_stand_on_the_walls_and_trees_behind_them(name):
    course, _ = shipped(name)
    terrain = Terrain(course)
    walls = shapely.MultiLineString([line_through(wall.points) for wall in course.walls])
    face = rockface(course.cliffs, terrain)
    assert shapely.distance(walls, shapely.points(as_xy(face.foot))).max() < 0.7
    assert (terrain.cells_at(face.brow[face.tall]).surfaces == Surface.WALL).mean() > 0.95
    trunks = np.array(
        [tree.centre for tree in Wilderness(course, terrain).trees_in((0, 0, 700, 460))]
    )
    assert len(trunks) > 200
    assert (terrain.cells_at(trunks).surfaces == Surface.WALL).all()


def test_wall_tiles_name_the_rock_or_else_the_ground_does(tmp_path):
    assert {Terrain(shipped(name)[0]).rock for name in WIDE_HEX_MAPS} == set(Rock)
    assert Terrain(canyons.box().canyon(surface="snow").course(tmp_path)).rock is Rock.SNOWCAP


def test_the_gantry_hangs_over_the_start_and_nowhere_else():
    course, painter = shipped("redrock")
    start, far = course.road.points[[0, len(course.road) // 2]] - (16 + 16j)
    assert painter.paint_bridge(start.real, start.imag, 128, 4.0)
    assert painter.paint_bridge(far.real, far.imag, 128, 4.0) is None


def test_the_authors_tile_is_drawn_as_it_is_unless_ours_hides_it(tmp_path):
    layer = tile_layer(36, 27, ON_THE_WAY, 500)
    course, painter = redrock_with(tmp_path, over=layer)
    middle = complex(course.board.centres(*ON_THE_WAY)) + 4j
    assert is_magenta(colour_at(painter, middle))
    assert looks_like(colour_at(painter, middle + 20)) is Surface.PAVEMENT
    _, painter = redrock_with(tmp_path, under=layer)
    assert looks_like(colour_at(painter, middle)) is Surface.PAVEMENT


def test_a_tile_with_no_picture_shows_its_surface(tmp_path):
    course = canyons.box().canyon(surface="ice").course(tmp_path)
    assert looks_like(colour_at(TrackPainter(course), 594 + 300j)) is Surface.ICE


def test_a_tile_object_stands_over_the_landscape(tmp_path):
    item = '<object id="90" gid="500" x="840" y="1680" width="84" height="42" rotation="90"/>'
    _, painter = redrock_with(tmp_path, over=f'<objectgroup id="92">{item}</objectgroup>')
    assert is_magenta(colour_at(painter, 205 + 415j))
    assert not is_magenta(colour_at(painter, 215 + 395j))


def test_an_image_layer_keeps_its_place_in_the_order_and_a_guide_is_not_drawn(tmp_path):
    placed, way, beyond = 'offsetx="840" offsety="1680"', 210 + 417j, -100 - 100j
    assert is_magenta(colour_at(redrock_with(tmp_path, over=image_layer(placed))[1], way))
    guide = image_layer(placed, canyons.tags(hairpin_guide="true"))
    assert not is_magenta(colour_at(redrock_with(tmp_path, over=guide)[1], way))
    _, painter = redrock_with(tmp_path, under=image_layer('repeatx="1" repeaty="1"'))
    assert is_magenta(colour_at(painter, beyond))
    assert looks_like(colour_at(painter, way)) is Surface.PAVEMENT


@pytest.mark.parametrize("surface", [Surface.OIL, Surface.ICE, Surface.GRASS])
def test_a_hazard_painted_on_a_drawn_road_shows(surface, tmp_path):
    name = write_map(tmp_path / "oval.tmx", stadium())
    board, road = (plain := load_course(name)).board, plain.road
    points = road.points[(road.points.real > 20) & (road.points.imag > 20)]
    cell = tuple(int(each[len(points) // 2]) for each in board.cells_at(points))
    art = f'<tileset firstgid="1" source="{TILESETS}/square.tsx"/>'
    art += tile_layer(board.cells.width, board.cells.height, cell, 1 + 8 * surface)
    text = plain.path.read_text("utf-8").replace("<objectgroup", f"{art}<objectgroup", 1)
    plain.path.write_text(text, "utf-8")
    colour = colour_at(TrackPainter(load_course(name)), complex(board.centres(*cell)))
    assert is_asphalt(colour) if surface is Surface.GRASS else looks_like(colour) is surface


def test_the_minimap_shows_both_ways_round_a_mesa_and_the_terrain():
    lap = outline(shipped("redrock")[0], (360, 264))
    road, mesa, wadi, lake = (
        lap.surface.get_at((int(at.real), int(at.imag)))
        for at in lap.place(np.array([45 + 200j, 92 + 200j, 135 + 170j, 590 + 165j]))
    )
    assert mesa.a == 0
    seen = [looks_like(np.array(colour[:3])) for colour in (road, wadi, lake)]
    assert seen == [Surface.PAVEMENT, Surface.MUD, Surface.WATER]


def test_from_far_away_cells_are_spots_of_their_colour():
    course, painter = shipped("silverwater")
    assert is_grass(around(painter, 110 + 75j, 2, 0.2).mean(axis=(0, 1)))
    assert looks_like(around(painter, 560 + 175j, 2, 0.2)[1, 1]) is Surface.WATER
    assert pixels(overview(course, (120, 80))).std() > 15
