import shutil

import numpy as np
import pytest

from maps.catalogue import FIRST_MAP, SHIPPED, check_map, known_maps, load_course
from store.errors import FileError
from tests.maps.generated import box, shape, stadium, write_map
from tests.maps.shipped import F1_CIRCUITS
from tests.maps.soundness import check_sound
from tests.race.scenes import course_named

NAMES = sorted(path.stem for path in SHIPPED.glob("*.tmx"))
CURL = [-200, 0, 15 - 10j, -20j, -12 - 10j, 20 + 30j, 100 + 200j, -200 + 200j]
CIRCLE = np.exp(2j * np.pi * np.arange(8) / 8)


@pytest.mark.parametrize("name", F1_CIRCUITS)
def test_a_shipped_circuit_is_sound_and_starts_on_a_straight(name):
    assert check_map(name).problems == []
    course = course_named(name)
    check_sound(course)
    road = course.road
    assert course.about
    assert 18 <= (road.left_m + road.right_m).min() <= (road.left_m + road.right_m).max() <= 24
    assert np.abs(road.curvature[road.index(np.arange(-200, 250))]).max() < 1 / 500
    assert np.abs(course.pit.points - road.points[0]).min() < 25


def test_the_maps_ship_with_the_easiest_first_and_a_first_letter_each():
    assert len({name[0] for name in NAMES}) == len(NAMES) == 22
    assert len(F1_CIRCUITS) == 10
    assert sorted(known_maps()) == NAMES
    assert next(iter(known_maps())) == load_course(FIRST_MAP[0].upper()).name == FIRST_MAP


def test_the_airfield_is_2_660_miles():
    assert load_course("kestrel").road.length_m / 1609.344 == pytest.approx(2.660, abs=0.0005)


def test_the_players_maps_are_known_and_hide_no_shipped_one(home):
    write_map(home / "maps" / "Yard.TMX", stadium())
    shutil.copy(home / "maps" / "Yard.TMX", home / "maps" / f"{FIRST_MAP}.tmx")
    assert load_course("yard").title == "Yard"
    assert load_course(FIRST_MAP).path.parent == SHIPPED
    assert known_maps()[f"my-{FIRST_MAP}"].parent == home / "maps"


def pinched(gap_m):
    waist = [150 + 100j, gap_m * 1j, -150 + 100j]
    return shape("track", "polygon", [0, 40, 200, 300 + 60j, *waist, -300 + 60j, -200, -40])


FATAL = [
    ([box("wall", 0, 9 + 9j)], "there is no track"),
    ([shape("track", "polyline", stadium().points)], "object 1: the `track` is an open polyline"),
    ([stadium(), stadium()], "object 2: a second `track`"),
    ([shape("track", "polygon", 15 * CIRCLE)], "object 1: the lap is too short"),
    ([shape("track", "polygon", 5000 * CIRCLE)], "over the limit of 30 km"),
    ([stadium(road_width=900)], "object 1: property `road_width` is '900'"),
    ([stadium(road_width="nan")], "from 6 to 100"),
    ([stadium(runoff=-1)], "`runoff`"),
    ([stadium(reverse="maybe")], "true or false"),
    ([stadium(painted=True)], "no painted cells"),
    ([pinched(5)], "object 1: two stretches overlap without crossing near x"),
    ([shape("track", "polygon", CURL)], "object 1: no bridge fits"),
    ([stadium(), shape("wall", "polyline", [200 - 30j, 200 + 30j])], "object 2: this wall blocks"),
    ([stadium(), box("wall", 100 - 30j, 60 + 60j)], "object 2: this wall blocks"),
    ([stadium(), box("patch", 0, 9 + 9j, surface="gravle")], "did you mean gravel"),
    ([stadium(), box("wall", 80j, 9 + 9j, material="tyers")], "did you mean tyres"),
]
MINOR = [
    ([pinched(16)], "object 1: two stretches overlap"),
    ([stadium(), shape("wall", "polyline", [200 - 30j, 200 + 5j])], "object 2: the way past"),
    ([shape("track", "polygon", 27 * CIRCLE)], "object 1: the grid does not fit"),
    ([stadium(), box("patch", 0, 9 + 9j)], "object 2: a `patch` needs the property `surface`"),
    ([stadium(), shape("width", "point", [0])], "object 2: a `width` point needs"),
    ([stadium(), shape("pit", "polyline", [-99 - 50j, 99 - 50j])], "start and end on the road"),
]


@pytest.mark.parametrize(("shapes", "cause"), FATAL)
def test_an_unraceable_map_is_refused_with_its_cause(tmp_path, shapes, cause):
    path = write_map(tmp_path / "bad.tmx", *shapes)
    assert cause in "\n".join(check_map(path).problems)
    with pytest.raises(FileError, match=r"bad\.tmx") as error:
        load_course(path)
    assert cause in str(error.value)


@pytest.mark.parametrize(("shapes", "cause"), MINOR)
def test_a_lesser_problem_is_reported_and_the_map_still_races(tmp_path, shapes, cause):
    path = write_map(tmp_path / "odd.tmx", *shapes)
    report = check_map(path)
    assert not report.ok
    assert cause in "\n".join(report.problems)
    assert len(load_course(path).grid.points) > 10


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('type="track"', 'name="Track"', "object 1: `track` is its Name"),
        ('type="track"', 'type="trak"', "object 1: there is no track, and this polygon has the"),
        ('name="Track"', 'name="Track" visible="0"', "object 1: the `track` is hidden"),
        (
            '"orthogonal"',
            '"hexagonal" hexsidelength="10" staggeraxis="x" staggerindex="odd"',
            "no painted cells",
        ),
        ("</map>", '<imagelayer id="9"><image source="gone.png"/></imagelayer></map>', "gone.png"),
    ],
)
def test_a_slip_in_tiled_is_one_problem(tmp_path, old, new, cause):
    path = tmp_path / "slip.tmx"
    write_map(path, stadium())
    path.write_text(path.read_text().replace(old, new))
    (problem,) = check_map(str(path)).problems
    assert cause in problem


def test_two_crossings_close_together_share_a_bridge(tmp_path):
    check_sound(load_course(write_map(tmp_path / "a.tmx", pinched(-3))))


def test_every_problem_is_listed_and_hidden_objects_are_not(tmp_path):
    path = tmp_path / "many.tmx"
    shapes = stadium(road_width=0), box("wall", 80j, 9 + 9j), box("patch", 0, 9j + 9, surface="x")
    write_map(path, *shapes, laps=501, ground="lava")
    report = check_map(str(path))
    assert (len(report.problems), report.walls) == (4, 1)
    path.write_text(path.read_text().replace('type="patch"', 'type="patch" visible="0"'))
    assert len(check_map(str(path)).problems) == 3
