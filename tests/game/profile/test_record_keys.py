from pathlib import Path

import msgspec
import pytest
from msgspec.structs import asdict, replace

from game.profile.record_keys import record_keys
from game.profile.records import Records
from rules.cars.spec import CarSpec
from rules.terrain import Tyres
from rules.wear import shod
from rules.weather import Weather
from tests.race.scenes import course_named, spec_named


def keys(car, *terms, **more):
    return record_keys(course_named("meadow"), car, *terms, **more)


def with_new_field(part, value):
    """As a later release might have it. The field's default is 0."""
    grown = msgspec.defstruct("Grown", [("novelty", int, 0)], bases=(type(part),), kw_only=True)
    return grown(**asdict(part), novelty=value)


@pytest.mark.parametrize(
    ("car", "weather", "released"),
    [
        ("mclaren", Weather.DRY, "4cb9fe2095dae23bec103852 87403d9681bb6bea0d47d49c"),
        ("mclaren", Weather.STORM, "cbe904443493c9325a385e44"),
        ("ferrari", Weather.DRY, "37f0e62f432dc329e2454ab2 321ab5ec252f7fbab14122bc"),
        ("ferrari", Weather.DRY, "bffbff9e657719b53851bc9d"),
        ("ferrari", Weather.STORM, "c894ba00e3dfd27bb717f8a1 40525e5d0793b8d54eb9ce8f"),
    ],
)
def test_the_records_that_people_hold_are_found(car, weather, released):
    assert set(released.split()) <= set(keys(spec_named(car), weather))


def test_records_set_before_the_shipped_maps_had_themes_are_found():
    held = Path(__file__).parents[1] / "files" / "records-shipped-0.3.0.json"
    records = msgspec.json.decode(held.read_bytes(), type=Records)
    for name, seconds in (("meadow", 40), ("comet", 41), ("bowtie", 42), ("harbour", 49)):
        course = course_named(name)
        assert course.theme
        assert records.best_s(*record_keys(course, spec_named("mclaren"))) == seconds


def test_a_car_read_back_from_a_file_has_the_same_records():
    car = spec_named("ferrari")
    assert keys(msgspec.json.decode(msgspec.json.encode(car), type=CarSpec)) == keys(car)


def test_a_new_field_hides_no_records_but_a_new_part_has_its_own():
    car = spec_named("mclaren")
    design = car.design

    def fitted(count):
        return replace(car, design=replace(design, engine=with_new_field(design.engine, count)))

    assert keys(with_new_field(car, 7)) == keys(car)
    assert keys(replace(car, design=with_new_field(replace(design, version=2), 0))) == keys(car)
    assert keys(fitted(0)) == keys(car)
    assert not set(keys(fitted(1))) & set(keys(car))


def test_wet_and_worn_laps_have_records_of_their_own():
    car = spec_named("mclaren")
    firsts = {keys(car, weather, wear=on)[0] for weather in Weather for on in (False, True)}
    assert len(firsts) == 10
    assert keys(shod(car, Tyres.SOFT), wear=True) == keys(car, wear=True)
