from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely

from maps.catalogue import load_course
from maps.geometry.shapes import as_points
from maps.scenery.kinds import HEAPS, SIZES_M, PropKind, Species
from maps.scenery.landscape import Landscape
from maps.scenery.props import footprints
from maps.scenery.settings import SETTINGS
from maps.scenery.terrain import Terrain
from maps.scenery.wilderness import Wilderness
from maps.theme import Theme
from rules.terrain import Surface
from sprites.surfaces.table import STYLES
from sprites.track.painter import TrackPainter
from sprites.track.scenery import prop_painters
from sprites.track.themes.looks import LOOKS
from sprites.track.trees import LEAVES
from tests.maps.generated import box, stadium, write_map
from tests.race.scenes import course_named
from tests.sprites.track.pictures import around, colour_at, is_asphalt, shipped


@pytest.fixture(scope="module")
def oval(tmp_path_factory):
    """A circuit in any theme, with a patch of mud on its road."""
    folder = tmp_path_factory.mktemp("themes")
    road = load_course(write_map(folder / "plain.tmx", stadium())).road
    start = stadium().points[0] + road.points[len(road) // 2 + 8] - road.points[0]
    mud = box("patch", start - 4 - 4j, 8 + 8j, surface="mud")
    course = load_course(write_map(folder / "oval.tmx", stadium(), mud))
    return cache(lambda theme: replace(course, theme=theme))


def nearest_surface(colour):
    return min(
        STYLES, key=lambda each: np.abs(np.subtract(STYLES[each].pattern.base, colour)).sum()
    )


def test_every_theme_prop_and_tree_has_its_row():
    assert set(SETTINGS) == set(LOOKS) == set(Theme)
    assert set(prop_painters(None, None)) == set(PropKind) == set(SIZES_M)
    assert set(LEAVES) == set(Species)


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
def test_run_off_looks_like_what_it_is(look):
    red, green, blue = look.turf.pattern.base
    assert green > max(red, blue)
    assert not look.trap or nearest_surface(look.trap.base) is Surface.GRAVEL


def test_each_theme_has_its_own_land_and_the_same_road_and_hazards(oval):
    road, mud = oval(None).road, complex(*oval(None).patches[0].shape.centroid.coords[0])
    far_side, lands = len(road) // 2, []
    for theme in Theme:
        painter = TrackPainter(oval(theme))
        assert is_asphalt(colour_at(painter, road.points[far_side]))
        assert nearest_surface(colour_at(painter, mud)) is Surface.MUD
        lands.append(around(painter, road.beside(-60.0)[far_side], 128, 2.0))
    assert all(np.abs(one - other).mean() > 15 for one, other in combinations(lands, 2))


def test_a_city_has_houses_along_its_road_and_streets_that_run_out_from_it(oval):
    landscape = Landscape(oval(Theme.CITY))
    road = oval(None).road
    middle = road.points[len(road) // 2]
    view = shapely.Point(middle.real, middle.imag).buffer(70).bounds
    houses = [prop for prop in landscape.props_in(view) if prop.kind is PropKind.TOWNHOUSE]
    assert shapely.dwithin(landscape.land.arena, footprints(houses), 8).sum() >= 6
    streets = [ends for each in landscape.countryside.parcels.within(view) for ends in each.streets]
    ways = [(end - start) / road.directions[len(road) // 2] for start, end in streets]
    assert sum(abs(way.imag) > 20 and abs(way.real) < 2 for way in ways) >= 4


def test_the_sea_is_in_sight_of_the_road_but_out_of_reach():
    land = Landscape(course_named("tangle")).land
    assert land.shore.dry.contains(land.arena.buffer(10))
    posts = shapely.points(shapely.get_coordinates(land.arena.exterior.segmentize(10)))
    assert shapely.dwithin(land.shore.dry.boundary, posts, 30).mean() > 0.5


@pytest.mark.parametrize("theme", [Theme.SNOW, Theme.COAST])
def test_grass_that_no_barrier_closes_off_is_never_painted_as_snow_or_sea(tmp_path, theme):
    path = write_map(tmp_path / "open.tmx", stadium(barriers=False), theme=theme.value)
    course = load_course(path)
    point = course.road.beside(-130.0)[len(course.road) // 2]
    ground = np.median(around(TrackPainter(course), point, 64, 2.0), axis=(0, 1))
    assert ground[1] > max(ground[0], ground[2]) + 12
    props = Landscape(course).props_in(shapely.Point(point.real, point.imag).buffer(90).bounds)
    assert not {prop.kind for prop in props} & set(HEAPS)


def test_on_a_hex_map_a_theme_builds_on_the_rock_alone():
    course = replace(course_named("silverwater"), theme=Theme.CITY)
    terrain, start = Terrain(course), course.road.points[0]
    view = shapely.Point(start.real, start.imag).buffer(110).bounds
    props = Wilderness(course, terrain).props_in(view)
    assert len(props) > 20
    assert (terrain.cells_at(as_points(footprints(props))).surfaces == Surface.WALL).all()
    _, plain = shipped("silverwater")
    assert (around(TrackPainter(course), start, 64) == around(plain, start, 64)).all()
