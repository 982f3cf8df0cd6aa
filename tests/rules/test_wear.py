import pytest
from msgspec.structs import replace

from rules.cars.catalogue import load_spec
from rules.damage.effects import ability, impaired
from rules.damage.fresh import fresh
from rules.phrases import phrase
from rules.terrain import Tyres
from rules.wear import LapUse, easy_fuel_share, shod, use, use_of

MCLAREN = load_spec("mclaren")


def after(spec, fuel_gal=0.0, tyres=0.0, brakes=0.0):
    condition = fresh(spec)
    use(condition, spec.design, LapUse(fuel_gal, tyres, brakes))
    return impaired(spec, condition)


def test_a_new_car_is_as_it_was_built():
    for name in ("mclaren", "ford", "dragonfly", "safety"):
        assert after(spec := load_spec(name)) == spec


def test_the_mclaren_runs_dry_after_66_miles():
    assert use_of(MCLAREN, 66, 0, 0).fuel_gal == pytest.approx(25)
    condition = fresh(MCLAREN)
    use(condition, MCLAREN.design, use_of(MCLAREN, 66.1, 0, 0))
    assert (condition.fuel_gal, ability(condition).out) == (0, phrase("out.no_fuel"))


def test_cruising_takes_a_fifth_of_the_fuel():
    """210 mph is 84 above cruising speed, which costs 80% of the mpg."""
    assert easy_fuel_share(MCLAREN) == pytest.approx(0.2)


def test_a_light_car_is_quicker():
    light = after(MCLAREN, fuel_gal=24)
    assert light.weight_lb == 2718 - 24 * 6
    assert (light.top_speed_mph, light.grip_x) == (212.5, pytest.approx(1.02))


@pytest.mark.parametrize(
    ("tyres", "percent", "handling_class"),
    [
        (Tyres.HARD, 0, 7),
        (Tyres.RAIN, 0, 7),
        (Tyres.SOFT, 20, 8),
        (Tyres.SOFTER, 14.9, 8),
        (Tyres.SOFTER, 15, 9),
        (Tyres.SOFTER, 39.9, 9),
        (Tyres.SOFTER, 40, 8),
        (Tyres.SOFT, 60, 7),
        (Tyres.SOFT, 80, 6),
        (Tyres.SOFT, 250, 4),
    ],
)
def test_handling_goes_by_compound_and_wear(tyres, percent, handling_class):
    car = after(shod(MCLAREN, tyres), tyres=percent)
    assert (car.handling_class, car.fast_handling_class) == (handling_class, handling_class + 1)


def test_compact_tyres_wear_faster_and_the_window_needs_all_four():
    jordan = load_spec("jordan", Tyres.SOFTER)
    condition = fresh(jordan)
    use(condition, jordan.design, LapUse(0, 18, 0))
    assert (condition.front_wear, condition.back_wear) == pytest.approx((18, 12))
    assert impaired(jordan, condition).handling_class == 8
    assert after(jordan, tyres=24).handling_class == 9
    usual = use_of(shod(MCLAREN, Tyres.SOFTER), 1, 1, 0)
    assert use_of(jordan, 1, 1, 0).tyre_percent == pytest.approx(usual.tyre_percent * 1.5)


def test_a_damaged_tyre_wears_its_axle_sooner():
    condition = fresh(MCLAREN)
    condition.parts["tyre.back-left"].left = 5
    use(condition, MCLAREN.design, LapUse(0, 10, 0))
    assert (condition.front_wear, condition.back_wear) == (10, 15)


def test_harder_tyres_last_longer_and_rain_tyres_need_rain():
    def percent(tyres, wetness=0):
        return use_of(shod(MCLAREN, tyres), 1, 1, 0, wetness).tyre_percent

    assert percent(Tyres.HARD) < percent(Tyres.SOFT) < percent(Tyres.SOFTER) < percent(Tyres.RAIN)
    assert percent(Tyres.RAIN, 2) < percent(Tyres.RAIN, 0.5) < percent(Tyres.RAIN)


def test_brakes_fade_in_steps_and_hard_ones_last():
    fades = [after(MCLAREN, brakes=percent).safe_braking_mph for percent in (69, 70, 85, 100)]
    assert fades == [25, 20, 15, 10]
    wheels = MCLAREN.design.wheels
    axle = replace(wheels.front, brakes="hard-heavy-duty-racing")
    design = replace(MCLAREN.design, wheels=replace(wheels, front=axle, back=axle))
    hard, usual = (use_of(car, 1, 1, 1e5) for car in (replace(MCLAREN, design=design), MCLAREN))
    assert hard.brake_percent == pytest.approx(usual.brake_percent / 2)


def test_a_worn_out_car_can_still_be_driven_and_keeps_its_own_tyres():
    hover = load_spec("dragonfly")
    spent = after(hover, tyres=100, brakes=100)
    assert (spent.handling_class, spent.safe_braking_mph) == (1, 5)
    assert shod(hover, Tyres.SOFT) == hover
