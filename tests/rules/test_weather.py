import numpy as np
import pytest

from physics.limits import LimitTable
from rules.cars.catalogue import load_spec
from rules.terrain import Surface, Tyres
from rules.weather import Rain, Sky, Weather, in_the_wet


def on(surface, car, tyres, wetness):
    spec = in_the_wet(load_spec(car, tyres), wetness)
    return LimitTable([spec]).on(np.zeros(1, np.intp), np.array([surface]))


@pytest.mark.parametrize(
    ("surface", "car", "tyres", "wetness", "difficulty"),
    [
        (Surface.PAVEMENT, "mclaren", Tyres.SOFT, 2, 4),
        (Surface.PAVEMENT, "mclaren", Tyres.HARD, 1, 2),
        (Surface.PAVEMENT, "mclaren", Tyres.HARD, 0.25, 0.5),
        (Surface.PAVEMENT, "mclaren", Tyres.RAIN, 2, 2),
        (Surface.PAVEMENT, "mclaren", Tyres.RAIN, 1, 1),
        (Surface.PAVEMENT, "whippet", Tyres.HARD, 2, 2),
        (Surface.PAVEMENT, "dragonfly", Tyres.HARD, 3, 0),
        (Surface.GRASS, "mclaren", Tyres.HARD, 2, 4),
        (Surface.ICE, "mclaren", Tyres.HARD, 2, 6),
    ],
)
def test_the_worse_of_rain_and_surface_sets_all_grip(surface, car, tyres, wetness, difficulty):
    wet, dry = on(surface, car, tyres, wetness), on(Surface.PAVEMENT, car, tyres, 0)
    assert wet.surface_d == difficulty
    for grip in ("fast_grip_mps2", "drive_mps2", "full_brake_mps2"):
        assert getattr(wet, grip) == pytest.approx(getattr(dry, grip) * 0.8**difficulty)


def test_steady_weather_is_wet_from_the_grid_to_the_flag():
    sky = Sky.of(Weather.HEAVY_RAIN, 1, 300)
    assert {(sky.rain_at(s), sky.wetness_at(s)) for s in (-5, 0, 1e4)} == {(Rain.HEAVY, 2)}
    assert sky.forecast(100).next_change is None


@pytest.mark.parametrize("race_s", [30, 150, 5000])
def test_changing_weather_changes_within_the_race_and_smoothly(race_s):
    for seed in range(20):
        sky = Sky.of(Weather.CHANGING, seed, race_s)
        assert sky == Sky.of(Weather.CHANGING, seed, race_s)
        assert sky.changes and all(0 < spell.from_s < race_s for spell in sky.spells[1:])
        wetness = [sky.wetness_at(second) for second in range(-4, race_s + 500, 4)]
        assert np.abs(np.diff(wetness)).max() <= 4 / 20 + 1e-9
        assert wetness[-1] == sky.spells[-1].rain


def test_a_road_dries_more_slowly_than_it_wets():
    sky = Sky.steady(Rain.NONE).then(10, Rain.LIGHT).then(100, Rain.NONE)
    assert [sky.wetness_at(s) for s in (10, 20, 30, 125, 150)] == [0, 0.5, 1, 0.5, 0]


def test_the_forecast_is_honest_and_sharpens():
    errors = []
    for seed in range(20):
        sky = Sky.of(Weather.CHANGING, seed, 600)
        due = sky.next_change
        for to_go_s in (100, 4):
            expected = sky.forecast(due.from_s - to_go_s).next_change
            assert expected.rain is due.rain
            errors.append(abs(expected.from_s / to_go_s - 1))
    assert 0.1 < max(errors) <= 0.25
