from datetime import date, timedelta
from itertools import pairwise

import pytest

from maps.catalogue import check_map, find_document, load_course
from maps.generator.generate import IDEAS, kind_for, seed_of_day
from rules.terrain import Surface
from tests.maps.trials import write_generated
from tests.race.scenes import spec_named


@pytest.mark.parametrize(
    ("kind", "seed"), [*(("circuit", seed) for seed in (1, 3, 6, 10)), ("hex", 4), ("hex", 505)]
)
def test_an_idea_gives_a_sound_map_of_few_points(kind, seed, tmp_path):
    report = check_map(path := write_generated(kind, seed, tmp_path))
    assert (report.ok, report.kind, report.pit, report.grid) == (True, kind, True, 40)
    assert report.bridges == IDEAS[kind][seed % len(IDEAS[kind])].recipe.crosses
    assert len(find_document(path).objects[0].points) < 60


@pytest.mark.parametrize(
    ("kind", "seed", "title", "length_m"),
    [("circuit", 3, "Applehurst Eight", 2496), ("hex", 0, "Thistlefield Stage", 1568)],
)
def test_a_seed_gives_the_map_that_it_always_has(kind, seed, title, length_m, tmp_path):
    report = check_map(write_generated(kind, seed, tmp_path))
    assert (report.title, round(report.length_m)) == (title, length_m)


def test_a_rally_stage_has_a_firm_way_past_its_mire(tmp_path):
    course = load_course(write_generated("hex", 42, tmp_path))
    line = course.ground.route_for(spec_named("whippet")).points
    assert course.board.counts()["mud"]
    assert Surface.MUD not in course.ground.surface_at(line, *course.road.trace(line))


def test_another_seed_gives_another_lap_on_the_same_idea(tmp_path):
    paths = [write_generated("circuit", seed, tmp_path) for seed in (0, len(IDEAS["circuit"]))]
    one, other = (find_document(path).objects[0].points for path in paths)
    assert len(one) != len(other) or abs(one - other).max() > 100


def test_five_weeks_have_every_idea_and_none_two_days_running():
    seeds = [seed_of_day(date(2027, 1, 1) + timedelta(days)) for days in range(35)]
    ideas = [(kind := kind_for(seed), seed % len(IDEAS[kind])) for seed in seeds]
    assert len(set(ideas)) == sum(map(len, IDEAS.values()))
    assert all(one != other for one, other in pairwise(ideas))
