import math

import pytest

from rules.combat.arsenal import Arsenal
from rules.damage.effects import impaired
from rules.damage.fresh import fresh
from rules.dice import Dice
from rules.pits import Service, expected_s, possible, serve, speeding, standing_s, stop
from rules.terrain import Tyres
from tests.race.scenes import spec_named

FULL = Service(Tyres.SOFT, brakes=True, fuel_gal=25, ammunition=True, wings=True)


class Throws(Dice):
    def die(self):
        return self.seed


def spent(name="mclaren"):
    spec = spec_named(name)
    condition = fresh(spec)
    condition.fuel_gal, condition.brake_wear = 0.0, 80.0
    condition.front_wear = condition.back_wear = 70.0
    return spec.design, condition


def test_a_full_service_takes_the_supplements_sample_time():
    assert expected_s(FULL, *spent()) == pytest.approx(21.2)


def test_jobs_run_side_by_side_but_brakes_wait_for_the_tyres():
    tyres, fuel = Service(Tyres.HARD), Service(fuel_gal=20)
    assert standing_s(Service(Tyres.HARD, fuel_gal=20)) == standing_s(fuel) > standing_s(tyres)
    assert standing_s(Service(Tyres.HARD, brakes=True)) > standing_s(tyres)


def test_the_roll_and_the_crews_skill_set_the_time():
    def seconds(die, skill):
        return stop(FULL, *spent(), skill, Throws(die), 0.0, 0).seconds

    assert seconds(1, 0) > seconds(3, 0) > seconds(3, 1) == 21.2 > seconds(6, 0) > seconds(6, 30)
    assert seconds(1, -5) == seconds(1, 0)


@pytest.mark.parametrize(("wear", "share"), [(0, 1), (1, 1), (4, 0.5), (100, 0.25)])
def test_a_short_race_has_short_stops(wear, share):
    assert standing_s(FULL, wear) == pytest.approx(21.2 * share)


def test_a_crew_makes_good_all_that_it_is_asked_to():
    design, condition = spent("ferrari")
    arsenal = Arsenal.loaded(design)
    arsenal.guns[0].shots = 0
    for part in ("wing.airdam", "tyre.back-left"):
        condition.parts[part].left, condition.parts[part].off = 0, True
    condition.parts["armour.front"].left = 3
    serve(FULL, design, condition, arsenal)
    assert impaired(spec_named("ferrari"), condition).fast_handling_class == 9
    assert (condition.fuel_gal, condition.tyre_wear, condition.brake_wear) == (25, 0, 0)
    assert arsenal.guns[0].shots == 20
    assert condition.parts["armour.front"].left == 3


@pytest.mark.parametrize(("asked", "given"), [(99, 5), (math.inf, 5), (-3, 0), (math.nan, 0)])
def test_only_what_fits_is_put_in_or_waited_for(asked, given):
    design, condition = spent()
    condition.fuel_gal = 20.0
    job = Service(fuel_gal=asked, wings=True)
    assert possible(job, design, condition) == Service(fuel_gal=given)


def test_speeding_is_fined_by_the_mile_an_hour():
    assert speeding(53, 0.0, 0) is None
    assert [speeding(mph, 0.0, 0).fine for mph in (54, 90)] == [1000, 10_000]
