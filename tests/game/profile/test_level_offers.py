import pytest

from ai.levels import Level
from game.profile.level_offers import RecentResults, after_race
from game.profile.settings import BrakingHelpSetting
from race.grid.default_cars import default_cars
from race.setup import Seat, line_up
from race.timing.results import entered
from tests.race.scenes import course_named

TIMES = {
    "W": (100, 104, 105, 106, 107, 108),
    "w": (100, 101, 105, 106, 107, 108),
    "m": (120, 100, 101, 121, 122, 123),
    "l": (104, 100, 101, 102, 103, 103),
    "L": (110, 100, 101, 102, 103, 104),
    "X": (None, 100, 101, 102, 103, 104),
}
"""The person's first. A win, easy or narrow; mid-field; a loss, narrow or heavy; a wreck."""


def offers(races, levels=("rookie",), form=None, count=6, people=1):
    """By the race's number, and the form at the end."""
    course, form, made = course_named("meadow"), form or RecentResults(), {}
    cars = default_cars(course)
    seats = [Seat(cars[0], 1)] * people
    setup = line_up(course, cars, levels, seed=1, count=count, seats=seats)
    for number, race in enumerate(races, 1):
        order = sorted(enumerate(TIMES[race][:count]), key=lambda each: each[1] or 999)
        terms = {"status": "finished", "laps": 3, "best_lap": None}
        results = [
            entered(setup, car, (), position=place, time=time, **terms)
            for place, (car, time) in enumerate(order, 1)
        ]
        form, offer = after_race(form, setup, results)
        made |= {number: offer.level} if offer else {}
    return made, form


@pytest.mark.parametrize(
    ("level", "races", "offered"),
    [
        ("rookie", "WWW", "club"),
        ("club", "WWW", "pro"),
        ("pro", "WWW", "ace"),
        ("ace", "LXL", "pro"),
        ("rookie", "LLL", "80"),
        ("84", "WWW", "club"),
        ("80", "WWW", "rookie"),
    ],
)
def test_three_one_sided_races_running_bring_an_offer(level, races, offered):
    assert offers(races, [level])[0] == {3: offered}


@pytest.mark.parametrize("races", ["wwww", "llll", "mmmm", "WWwWW", "WWLWLL"])
def test_close_or_mixed_results_bring_none(races):
    assert not offers(races)[0]


def test_there_is_nothing_past_the_ends():
    assert not offers("WWWW", ["ace"])[0] and not offers("LLLL", ["70"])[0]


def test_an_offer_that_is_ignored_is_made_once_more_and_then_never():
    assert offers("W" * 40)[0] == {3: "club", 9: "club"}


def test_someone_between_two_levels_is_offered_a_pace_between_and_then_left_alone():
    _, form = offers("WWW")
    made, form = offers("LLL", ["club"], form)
    assert made == {3: "89"}
    assert not offers("WWW", ["89"], form)[0]


def test_duels_mixed_fields_bots_and_split_screen_do_not_count():
    for terms in ({"count": 2}, {"levels": ["pro", "ace"]}, {"levels": ["a.py:B"]}, {"people": 2}):
        assert offers("WWW", **terms) == ({}, RecentResults())


def test_braking_help_against_rookies_covers_the_slow_paces():
    levels = map(Level, ("70", "85", "rookie", "88", "89", "club", "ace"))
    assert [BrakingHelpSetting.ROOKIES.against([level]) for level in levels] == [True] * 4 + [
        False
    ] * 3
