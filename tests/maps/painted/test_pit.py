import shutil
from pathlib import Path

import numpy as np
import pytest
import shapely

from game.profile.map_medals import medals_of
from game.profile.record_keys import record_keys
from game.profile.records import records_file
from maps.catalogue import check_map, load_course
from maps.geometry.shapes import line_through
from maps.packing.bundle import pack_map, unpack_map
from maps.packing.stored_course import course_from_bytes, course_to_bytes
from race.deathrace.hex_track import hex_track_of
from race.pits.boxes import box_row
from race.saves.realtime import resume_race
from race.timing.timekeeper import crossed
from rules.pits import Service
from rules.terrain import Surface, Tyres
from tests.maps.canyons import box, squares
from tests.race.control.safety_spell import behind_the_safety_car
from tests.race.scenes import ai_race, course_named, drive, lights_out, place, spec_named

DATA = Path(__file__).parents[2] / "data"
BESIDE_THE_TOP = [220 + 95j, 260 + 80j, 300 + 78j, 400 + 78j, 440 + 80j, 480 + 95j]


def check_is_sound(course):
    """The lane is paved, clear of walls, through every gate beside it, and no shorter."""
    lane, road, gates = course.pit, course.road, course.gates
    stations_m, offsets_m = road.trace(lane.points)
    surfaces = course.ground.surface_at(lane.points, stations_m, offsets_m)
    assert (surfaces[1:-1] == Surface.PAVEMENT).all()
    walls = shapely.MultiLineString([line_through(wall.points) for wall in course.walls])
    assert line_through(lane.points).distance(walls) > 3
    span_m = stations_m[-1] - stations_m[0]
    assert lane.length_m > 0.9 * span_m
    beside = (gates.station_m - stations_m[0] - 10) % road.length_m < span_m - 20
    local = (lane.points[:, None] - gates.left) / (gates.right - gates.left)
    assert beside.any() and crossed(local[:-1], local[1:]).any(axis=0)[beside].all()
    assert len(box_row(course).stations_m) >= 5


@pytest.mark.parametrize("name", ["redrock", "silverwater", "whiteout", "quagmire"])
def test_a_shipped_map_has_a_lane_and_the_records_and_medals_that_it_had(name, home):
    check_is_sound(course := course_named(name))
    home.mkdir()
    shutil.copy(DATA / "maps" / "v1-hex-records.json", home / "records.json")
    records = records_file(pytest.fail).value
    (held,) = (lap.seconds for lap in records.laps.values() if lap.map == name)
    assert records.best_s(*record_keys(course, spec_named("whippet"))) == held
    assert medals_of(course).targets


def test_it_is_the_same_lane_in_reverse():
    check_is_sound(reverse := course_named("redrock:reverse"))
    assert reverse.pit.points[::-1] == pytest.approx(course_named("redrock").pit.points)


def test_a_derived_lane_takes_nothing_from_the_race():
    course, car = course_named("redrock"), spec_named("whippet")
    before = course.as_painted
    assert course.ground.route_for(car).points == pytest.approx(before.ground.route_for(car).points)
    assert (course.grid.points == before.grid.points).all()
    assert hex_track_of(course).course is before and before.pit is None


@pytest.mark.parametrize("ground", ["wall", "grass"])
def test_a_narrow_way_has_a_lane_in_the_rock_or_beside_the_paint(ground, tmp_path):
    painting = box(squares(), properties={"ground": ground}).canyon(9, "pavement")
    check_is_sound(painting.course(tmp_path))


@pytest.mark.parametrize("reach_m", [12, 45], ids=["through rock", "within the way"])
def test_a_drawn_lane_is_followed_whichever_way_it_was_drawn(reach_m, tmp_path):
    course = box().canyon(reach_m).draw("pit", "polyline", BESIDE_THE_TOP[::-1]).course(tmp_path)
    check_is_sound(course)
    assert not course.ignored
    assert course.pit.points[[0, -1]] == pytest.approx(np.array(BESIDE_THE_TOP)[[0, -1]])
    assert np.abs(course.grid.points[:, None] - course.pit.points[10:-10]).min() > 6


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ([450 + 110j, 520 + 180j, 590 + 250j], "without cutting a corner"),
        ([220 + 20j, 350 + 20j, 480 + 95j], "must start and end on the way"),
        ([220 + 100j, 350 + 102j, 480 + 100j], "from the middle of the way"),
    ],
)
def test_a_lane_that_will_not_do_is_named_and_another_is_derived(line, cause, tmp_path):
    path = box().canyon(25).draw("pit", "polyline", line).write(tmp_path / "a.tmx")
    (problem,) = check_map(str(path)).problems
    assert cause in problem and load_course(str(path)).pit


def test_no_lane_is_paved_past_slow_ground(tmp_path):
    course = box().canyon(25, "mud").draw("pit", "polyline", BESIDE_THE_TOP).course(tmp_path)
    assert course.pit is None and "short cut" in course.ignored[0]


def test_a_save_from_before_there_were_lanes_goes_on_without_one():
    race = resume_race(DATA / "maps" / "v3-hex.hairpin-save")
    today = load_course(race.course.source)
    assert race.course.pit is None and today.pit
    assert record_keys(race.course, spec_named("whippet")) == record_keys(
        today, spec_named("whippet")
    )
    assert not race.control.call_out()


def test_a_stored_course_keeps_its_lane_and_its_records():
    course, car = course_named("redrock"), spec_named("whippet")
    stored = course_from_bytes(course_to_bytes(course), unpack_map(pack_map(course.document)))
    assert (stored.pit.points == course.pit.points).all()
    assert record_keys(stored, car) == record_keys(course, car)


def test_a_car_stops_in_the_cutting_and_its_lap_counts():
    race = lights_out(ai_race(course_named("redrock"), laps=5, cars=["whippet"]))
    place(race, 0, race.pits.way.road_from_m % race.course.road.length_m - 30, speed_mps=25)
    race.pits.call(0, Service(tyres=Tyres.SOFT))
    kinds = {event.kind for event in drive(race, 22)}
    assert {"pit_entry", "pit_stop", "lap"} <= kinds and not kinds & {"contact", "short_cut"}


def test_the_safety_car_gathers_a_fast_car_and_a_slow_one_over_snow_and_ice():
    cars = ["whippet", "mammoth"]
    race = ai_race(course_named("icebowl"), cars=cars, count=2, laps=9, grand_prix=True)
    spell = behind_the_safety_car(race, 0.0)
    assert spell.phases == ["ending", "in"] and spell.led_the_leader and spell.laps_right
    assert spell.queue_m < 90 and race.state.timing.order.tolist() == [0, 1]
    assert not any(spell.events[kind] for kind in ("contact", "penalty", "recovery"))


def test_behind_the_safety_car_a_slow_car_on_loose_ground_may_not_be_passed():
    cars = ["mammoth", "whippet"]
    race = ai_race(course := course_named("quagmire"), cars=cars, count=2, laps=9, grand_prix=True)
    race.state.tick = 0
    for car in (0, 1):
        place(race, car, 120 - 15 * car, speed_mps=15)
    race.control.call_out()
    drive(race, 0.2)
    assert course.board.floor_at(race.state.fleet.bodies.position)[0] == Surface.GRASS
    assert race.control.queue_mps(1) < 17


@pytest.mark.parametrize(
    ("name", "car", "seconds"),
    [("icebowl", "phantom", 30), ("needles", "dragonfly", 26), ("whiteout", "mammoth", 16)],
    ids=["snow at the exit", "a hovercraft", "a line outside the way in"],
)
def test_a_car_that_pits_touches_nothing(name, car, seconds):
    race = lights_out(ai_race(course := course_named(name), laps=5, cars=[car]))
    place(race, 0, race.pits.way.road_from_m % course.road.length_m - 90, speed_mps=20)
    race.pits.call(0, Service(tyres=Tyres.SOFT))
    kinds = {event.kind for event in drive(race, seconds)}
    assert "pit_entry" in kinds and not kinds & {"contact", "crash", "penalty"}
