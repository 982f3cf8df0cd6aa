from itertools import accumulate, pairwise
from pathlib import Path

import pytest

from race.medals.targets import Medal
from race.tour.catalogue import SHIPPED, TIER_OF, TIERS, prizes, shipped_event
from race.tour.kinds import EventKind
from race.tour.reading import read_event
from race.tour.starting import setup_of
from rules.house import DEFAULT
from store.errors import FileError

RACE = """version = 1
title = "Test"
kind = "race"
map = "meadow"
medals = { bronze = 3, silver = 2, gold = 1 }
[[rivals]]
count = 2
"""
KEPT = Path(__file__).with_name("event-1.toml")


def test_an_event_of_format_1_gives_the_race_that_it_names(stadium):
    event = read_event(KEPT)
    setup = setup_of(event, stadium, KEPT)
    star, own, other, _ = setup.entrants
    assert (event.track, setup.laps, setup.seed) == ("meadow:reverse", 4, 7)
    assert (setup.time, setup.weather, setup.weapons) == ("night", "light-rain", True)
    assert (setup.rules.wear, setup.rules.push, setup.rules.damage) == (10, False, DEFAULT.damage)
    assert (own.level, own.car.name, own.car.tyres) == (None, "Arrows A69", "soft")
    assert own.fuel_gal == own.car.design.fuel_gal / 2
    assert (star.driver, star.level, star.character) == ("Thistle", "pro", "bold")
    assert (star.livery.body, star.livery.pattern) == ((32, 64, 255), "chevrons")
    assert (other.level.percent, other.car.kind) == (80, "offroad")


def test_it_reads_the_same_as_people_type_it(tmp_path):
    (clean := tmp_path / "a.toml").write_text(RACE)
    typed = RACE.replace("kind", "Kind").replace("meadow", "MEADOW").replace('"race"', '"Race"')
    (loose := tmp_path / "b.toml").write_text(typed, "utf-8-sig", newline="\r\n")
    assert read_event(loose) == read_event(clean)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("version = 1", "version = 2", "version: event format 2 is newer"),
        ('"race"', '"rase"', "kind: 'rase' is not a known choice; did you mean race?"),
        ('"meadow"', '"../../meadow.tmx"', "map: '../../meadow.tmx' is not known here"),
        (
            "count = 2",
            'count = 2\ncar = "/cars/mine.toml"',
            "rivals[1].car: '/cars/mine.toml' is not",
        ),
        ("count = 2", 'count = 2\nlevel = "bot.py:Bot"', "rivals[1].level: 'bot.py:Bot' is not"),
        ("count = 2", 'count = 2\nname = "Twin"', "rivals[1].count: a rival with a name is one"),
        ("count = 2", "count = 40", "rivals: with you that is 41 cars"),
        ("count = 2", "count = 2\n[rules]\ndamage = 11", "rules.damage: must be a number from 0"),
        ('"Test"', '"\\u001b[2J"', "title: must be 1 to 40 characters"),
        ('"race"', '"duel"', "rivals: a duel has one rival, not 2"),
        ('"race"', '"elimination"', "seconds: this key is missing"),
        ('"race"', '"weather"', "weather: a weather challenge cannot be dry"),
        ('"race"', '"race"\nstops = 1', "stops: an event of the kind race has no such key"),
        ('"race"', '"race"\ngrid = 4', "grid: the grid has places 1 to 3"),
        ("bronze = 3", "bronze = 4", "medals.bronze: must be a whole number from 1 to 3"),
        ("gold = 1", "gold = 3", "medals.gold: must be lower than silver"),
    ],
)
def test_a_fault_is_named_with_its_key(tmp_path, old, new, told):
    (path := tmp_path / "event.toml").write_text(RACE.replace(old, new))
    with pytest.raises(FileError) as raised:
        read_event(path)
    assert raised.value.brief.startswith(f"event.toml: {told}")


def test_an_event_that_could_never_end_well_is_refused(stadium, tmp_path):
    path = tmp_path / "event.toml"
    path.write_text(RACE.replace('"race"', '"puzzle"\nlength_m = 99').replace("= 3", "= 601"))
    with pytest.raises(FileError, match="bronze: must be a number from 1 to 600"):
        read_event(path)
    path.write_text(RACE.replace('"race"', '"pit"\nlaps = 2\nstops = 3'))
    with pytest.raises(FileError, match="stops: there is one stop a lap, so at most 2"):
        setup_of(read_event(path), stadium, path)


def test_the_tour_has_every_kind_and_neighbours_differ_in_kind_and_map():
    assert {path.stem for path in SHIPPED.iterdir()} == set(TIER_OF)
    events = [*map(shipped_event, TIER_OF)]
    assert len(events) >= 48 and {event.kind for event in events} == set(EventKind)
    assert all(one.kind != other.kind and one.map != other.map for one, other in pairwise(events))


def test_each_tier_ends_against_a_rival_of_its_own_and_every_unlock_can_be_reached():
    assert len({prize.name for prize in prizes() if prize.event}) == len(TIERS)
    before = accumulate((len(tier.events) for tier in TIERS), initial=0)
    assert all(tier.points <= Medal.SILVER * n for tier, n in zip(TIERS, before, strict=False))
    assert max(prize.points for prize in prizes()) == Medal.GOLD * len(TIER_OF)


def test_colours_go_on_every_car_that_they_are_written_for(stadium, tmp_path):
    colours = 'colours = { body = "#2040ff", trim = "#ffffff" }\n'
    (path := tmp_path / "event.toml").write_text(RACE + colours)
    *rivals, _ = setup_of(read_event(path), stadium, path).entrants
    assert [each.livery.body for each in rivals] == [(32, 64, 255)] * 2


def test_a_field_of_one_design_keeps_its_many_colours_when_a_livery_is_worn(stadium, tmp_path):
    (path := tmp_path / "event.toml").write_text(f'car = "ramrod"\n{RACE}car = "ramrod"\n')
    setup = setup_of(read_event(path), stadium, path, prizes()[0].livery)
    assert len({each.livery.body for each in setup.entrants}) == 3
