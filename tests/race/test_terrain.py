import pytest

from tests.race.terrain import expected, measured


@pytest.mark.parametrize("surface", ["snow", "water"])
def test_telemetry_shows_the_speed_and_grip_of_the_table(surface, tmp_path):
    for car, figures in measured(surface, tmp_path).items():
        assert figures == pytest.approx(expected(car, surface), rel=0.02), car.name
