"""A lap in reverse, and a map's time of day."""

import numpy as np
import pytest

from game.profile.record_keys import record_keys
from maps.catalogue import check_map, load_course
from maps.course import Deck
from maps.direction import split_direction, with_direction
from maps.packing.bundle import pack_map, unpack_map
from maps.packing.stored_course import course_from_bytes, course_to_bytes
from maps.scenery.kinds import PropKind
from maps.scenery.landscape import Landscape
from race.derby.venue import resized
from race.season.venues import on_calendar
from tests.maps.generated import shape, stadium, write_map
from tests.maps.soundness import check_sound
from tests.race.scenes import ai_race, course_named, spec_named


def both_ways(name):
    return course_named(name), course_named(f"{name}:reverse")


def test_the_ending_goes_on_a_name_or_a_path_once():
    assert split_direction("C:\\maps\\a.tmx:Reverse") == ("C:\\maps\\a.tmx", True)
    assert split_direction("my-reverse") == ("my-reverse", False)
    assert with_direction("a:reverse", True) == with_direction("a:reverse", False) == "a:reverse"
    assert check_map("MEAD:reverse").title == "Meadow Park (reverse)"
    assert on_calendar("meadow:reverse").name == "meadow:reverse"


def test_a_circuit_in_reverse_is_sound_and_keeps_its_bridge_and_gravel():
    forward, reverse = both_ways("bowtie")
    check_sound(reverse)
    assert reverse.road.points[0] == forward.road.points[0]
    assert reverse.road.directions[0] == pytest.approx(-forward.road.directions[0])
    aloft = [set(each.road.points[each.decks == Deck.BRIDGE]) for each in (forward, reverse)]
    assert aloft[0] == aloft[1] != set()
    assert [each.shape for each in reverse.runoff] == [each.shape for each in forward.runoff]
    assert ((reverse.grid.points[0] - forward.road.points[0]) / forward.road.directions[0]).real > 0


def test_a_drawn_pit_lane_is_entered_from_its_other_end_past_a_nose_of_tyres(tmp_path):
    lane = shape("pit", "polyline", [-200, -150 + 20j, -100 + 20j, 100 + 20j, 150 + 20j, 200])
    course = load_course(write_map(tmp_path / "oval.tmx", stadium(), lane) + ":reverse")
    assert course.pit.points[[0, -1]] - course.road.points[0] == pytest.approx([200, -200])
    nose, wall = course.walls[-2:]
    assert nose.material == "tyres" and nose.points[0].real > wall.points.real.max()


def test_the_scenery_stays_but_the_braking_boards_move():
    forward, reverse = (Landscape(course).props for course in both_ways("meadow"))

    def places(props, kind):
        return {np.round(prop.centre) for prop in props if prop.kind is kind}

    for kind in (PropKind.GARAGE, PropKind.STAND, PropKind.POND, PropKind.CAMP):
        assert places(forward, kind) == places(reverse, kind) != set()
    boards = places(reverse, PropKind.BOARD)
    assert boards and boards.isdisjoint(places(forward, PropKind.BOARD))


@pytest.mark.parametrize("name", ["meadow", "redrock"])
def test_a_stored_lap_in_reverse_stays_so_and_has_its_own_records(name):
    (forward, reverse), car = both_ways(name), spec_named("mclaren")
    stored = course_from_bytes(course_to_bytes(reverse), unpack_map(pack_map(reverse.document)))
    line = stored.ground.route_for(car)
    assert stored.reverse and (line.directions[0] / forward.road.directions[0]).real < -0.8
    assert record_keys(stored, car) == record_keys(reverse, car) != record_keys(forward, car)


def test_a_derby_s_resized_circuit_keeps_its_direction():
    reverse = course_named("meadow:reverse")
    smaller = resized(reverse, 0.9)
    assert smaller.name == reverse.name
    assert smaller.road.directions[0] == pytest.approx(reverse.road.directions[0], abs=0.05)


@pytest.mark.parametrize(
    ("properties", "time", "ignored"),
    [
        ({"Time": " Night "}, "night", 0),
        ({"time_of_day": "dusk"}, "dusk", 0),
        ({"time": 90}, "day", 1),
    ],
)
def test_a_map_gives_its_races_their_time_of_day(tmp_path, properties, time, ignored):
    course = load_course(write_map(tmp_path / "oval.tmx", stadium(), **properties))
    assert (ai_race(course).setup.time, len(course.ignored)) == (time, ignored)
