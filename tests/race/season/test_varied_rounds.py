"""Standard rounds: what each favours, the forecast of it, and the account of its result."""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.screens.career.debrief_lines import Reason, reasons, verdict
from race.lapchart.chart import Chart
from race.lapchart.from_race import to_chart
from race.lapchart.to_race import to_race
from race.season import rounds
from race.season.comparison import Want
from race.season.debrief import debriefs
from race.season.preview import best_entry, previews
from race.season.terms import ORDER
from race.timing.incidents import Incidents
from rules.cars.design import Armour, Tank
from rules.cars.reading import read_design
from rules.phrases import phrase
from rules.season.entries import starters
from rules.weather import Weather
from tests.race.scenes import course_named
from tests.rules.season.careers import STOCK, enter_all, winter

FERRARI = STOCK["ferrari"]
UNARMED = read_design(Path(__file__).parents[2] / "data/faults/car-unarmed.toml")
BIG_TANK = replace(FERRARI, name="Big tank", tank=Tank("racing", 45))
BARE = replace(FERRARI, name="Bare", armour=Armour())
ONE_BARE = BARE, FERRARI, FERRARI, FERRARI
FIELD = FERRARI, BIG_TANK, UNARMED, FERRARI


def career_at(kind, field=FIELD, *, weapons=False, **rules):
    career = winter(rounds=len(ORDER))
    enter_all(career)
    house = replace(career.options.rules, **rules)
    career.options = replace(career.options, weather=Weather.DRY, weapons=weapons, rules=house)
    career.results = [()] * ORDER.index(kind)
    for starter, design in zip(starters(career), field, strict=True):
        starter.car.design = design
        starter.driver.talent = replace(starter.driver.talent, driving=5)
    return career


def previewed(career, circuit="meadow"):
    course = course_named(circuit)
    return [each for team in career.active for each in previews(career, course, team, team.entries)]


@cache
def raced(kind):
    """The career, the weekend, and each car's debrief in the order of entry."""
    career, course = career_at(kind), course_named("meadow")
    weekend = rounds.simulated(career, course)
    told = debriefs(career, course, weekend)
    return career, weekend, [told[starter.driver.id] for starter in starters(career)]


@pytest.mark.parametrize(("kind", "stops"), [("sprint", 0), ("classic", 1), ("abrasive", 2)])
def test_each_kind_of_round_has_its_own_stops_and_they_are_forecast(kind, stops):
    career, _, (ferrari, *_) = raced(kind)
    assert previewed(career)[0].forecast.stops == ferrari.result.pit_stops == stops


def test_a_big_tank_wins_an_economy_run_and_is_dead_weight_in_a_sprint():
    career, _, (small, big, *_) = raced("economy")
    assert (big.result.position, big.result.pit_stops, small.result.pit_stops) == (1, 0, 1)
    assert previewed(career)[1].place == 1
    small, big, *_ = previewed(career_at("sprint"))
    assert small.place < big.place


def test_straights_and_corners_favour_different_cars():
    career = career_at("sprint", (FERRARI, UNARMED) * 2)
    on_straights, in_corners = previewed(career, "comet"), previewed(career, "harbour")
    assert on_straights[0].want is Want.TOP_SPEED and on_straights[1].place == 1
    assert in_corners[0].place == 1


@pytest.mark.parametrize(("short_gal", "stops"), [(0, 0), (3, 1)])
def test_the_range_that_is_advised_saves_the_stop(short_gal, stops):
    advised = previewed(career_at("economy"))[0]
    assert advised.want is Want.RANGE
    gallons = int(advised.range_miles / 2.64) + 1 - short_gal  # The Ferrari's miles a gallon.
    career = career_at("economy", (replace(FERRARI, tank=Tank("racing", gallons)),) * 4)
    results = rounds.simulated(career, course_named("meadow")).outcome.results
    assert min(result.pit_stops for result in results) == stops


@pytest.mark.parametrize(("kind", "first"), [("sprint", FERRARI), ("economy", BIG_TANK)])
def test_the_car_that_suits_the_round_is_entered_first(kind, first):
    career = career_at(kind)
    team = career.teams[0]
    assert team.car(best_entry(career, course_named("meadow"), team).entries[0].car).design == first


def test_no_range_is_advised_where_the_tyres_need_the_stop():
    assert previewed(career_at("abrasive"))[0].range_miles is None


def test_risk_comes_of_thin_armour_and_armed_rivals():
    bare, plated, *_ = previewed(career_at("sprint", ONE_BARE, weapons=True))
    assert bare.forecast.risk > 0.3 > 0.1 > plated.forecast.risk
    assert bare.want is Want.ARMOUR and plated.want is not Want.ARMOUR
    among_unarmed = previewed(career_at("sprint", (BARE, *[UNARMED] * 3), weapons=True))[0]
    no_weapons = previewed(career_at("sprint", ONE_BARE))[0]
    assert among_unarmed.forecast.risk == no_weapons.forecast.risk < 0.02


def test_a_chart_that_goes_by_ratings_is_forecast_by_them():
    career = career_at("sprint", (FERRARI, UNARMED) * 2, circuit_pace=False)
    ferrari, unarmed, *_ = previewed(career, "harbour")
    assert unarmed.place == 1 and ferrari.want is Want.RATING


def test_a_gap_is_split_into_causes_that_add_up_to_it():
    _, _, (small, big, *_) = raced("economy")
    behind_s = small.result.time - big.result.time
    assert small.gap.to is big.result and small.gap.seconds == pytest.approx(behind_s)
    assert small.gap.car.seconds < 0 and 15 < small.gap.stops.seconds < 30
    assert small.want is Want.RANGE and big.want is None
    assert verdict(small) == f"{behind_s:.1f} s behind the winner"
    assert reasons(small, safety_car=False)[0].text == "Stops: 1 against 0, with less range"
    assert verdict(big).startswith("Won by ")


def test_a_retirement_is_put_down_to_the_hits_that_thin_armour_let_in():
    career, course = career_at("sprint", ONE_BARE, weapons=True), course_named("meadow")
    weekend = rounds.simulated(career, course)
    slot, outcome = weekend.starters.index(0), weekend.outcome
    out = {"status": "retired", "time": None, "laps": 2, "reason": phrase("out.no_fuel")}
    results = [replace(r, **out) if r.index == slot else r for r in outcome.results]
    weekend.finish(replace(outcome, results=results, incidents={slot: Incidents(hits_taken=2)}))
    bare = debriefs(career, course, weekend)[starters(career)[0].driver.id]
    assert (verdict(bare), bare.want) == ("Out on lap 3", Want.ARMOUR)
    told = [Reason(None, "The fuel ran out."), Reason(None, "2 hits taken.")]
    assert reasons(bare, safety_car=False) == told


def test_a_car_that_is_still_running_has_no_gap_and_has_not_retired():
    career, weekend, _ = raced("sprint")
    *home, last = weekend.outcome.results
    outcome = replace(weekend.outcome, results=[*home, replace(last, status="running", time=None)])
    *_, told = debriefs(career, course_named("meadow"), replace(weekend, outcome=outcome)).values()
    assert (told.gap, verdict(told)) == (None, "Still running when the race ended")


def test_what_befell_a_car_goes_with_it_from_mode_to_mode():
    chart = Chart(course_named("meadow"), raced("sprint")[1].grid)
    chart.play_lap(fights=False)
    chart.state.incidents = befell = {1: Incidents(pit_s=20.0, hits_taken=3)}
    assert to_chart(to_race(chart)).outcome().incidents == befell
