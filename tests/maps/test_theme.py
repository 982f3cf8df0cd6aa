from pathlib import Path

import pytest

from game.profile.record_keys import record_keys
from maps.catalogue import check_map, load_course
from maps.packing.bundle import pack_map, unpack_map
from maps.packing.stored_course import course_from_bytes, course_to_bytes
from maps.theme import Theme
from race.cup import CUPS
from race.replay.playback import Replay
from tests.maps.generated import stadium, write_map
from tests.race.scenes import ai_race, course_named, drive, lights_out, spec_named


def oval(folder, **properties):
    return write_map(folder / "oval.tmx", stadium(), **properties)


@pytest.mark.parametrize(
    ("properties", "theme"),
    [({}, None), ({"Theme": " City "}, Theme.CITY), ({"biome": "snow"}, Theme.SNOW)],
)
def test_a_map_names_its_theme_and_a_replay_keeps_it(tmp_path, properties, theme):
    course = load_course(oval(tmp_path, **properties))
    assert (course.theme, course.ignored) == (theme, ())
    stored = course_from_bytes(course_to_bytes(course), unpack_map(pack_map(course.document)))
    assert stored.theme is theme


@pytest.mark.parametrize(
    ("properties", "advice"),
    [
        ({"theme": "dessert"}, "did you mean desert?"),
        ({"theme": "jungle"}, "choose from park, desert, snow, city, coast, autumn"),
        ({"theem": "coast"}, "did you mean `theme`?"),
    ],
)
def test_a_wrong_name_gets_the_near_matches_and_the_map_still_races(tmp_path, properties, advice):
    path = oval(tmp_path, **properties)
    (problem,) = check_map(path).problems
    assert problem.endswith(advice)
    assert load_course(path).theme is None


def test_a_theme_changes_neither_the_race_nor_its_records(tmp_path):
    def raced(**properties):
        course = load_course(oval(tmp_path, **properties))
        race = ai_race(course, count=2)
        lights_out(race)
        drive(race, 1)
        return record_keys(course, spec_named("mclaren")), race.frame().position.tolist()

    assert raced() == raced(theme="snow") == raced(theme="city")


def test_a_replay_from_before_themes_has_none():
    assert (
        Replay(Path(__file__).parents[1] / "data" / "replays" / "v3.hairpin").course.theme is None
    )


def test_the_first_cup_visits_three_themes():
    assert len({course_named(name).theme for name in CUPS["club"].maps} - {None}) == 3
