import pytest

from ai import lapchart
from ai.levels import Level
from rules.damage.fresh import fresh
from rules.dice import Dice
from rules.lapchart.fights import Answer
from tests.race.scenes import spec_named


@pytest.mark.parametrize("laps", [6, 70])
def test_a_driver_looks_for_as_many_fights_in_a_long_race_as_in_a_short(laps):
    dice = Dice(1)
    share = sum(lapchart.is_eager(laps, dice) for _ in range(4000)) / 4000
    assert share * laps == pytest.approx(lapchart.EAGER_LAPS, rel=0.2)


def test_an_unarmed_car_is_attacked_three_times_as_readily():
    dice = Dice(1)
    armed, prey = (sum(lapchart.is_eager(12, dice, prey=p) for _ in range(2000)) for p in (0, 1))
    assert prey / armed == pytest.approx(3, rel=0.15)


def test_a_sound_car_fights_and_a_stripped_one_yields():
    car = fresh(spec_named("mclaren"))
    assert lapchart.answer_behind(Level.PRO, car, 0.5) is Answer.ATTACK
    assert lapchart.answer_behind(Level.PRO, car, 0.1) is Answer.DEFEND
    assert lapchart.answer_ahead(car) is Answer.DEFEND
    car.parts["armour.back"].left = 0
    assert lapchart.answer_ahead(car) is Answer.YIELD
