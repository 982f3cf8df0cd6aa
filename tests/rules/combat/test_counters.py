import numpy as np
import pytest

from rules.cars.design import Weapon
from rules.combat.counter_damage import harm
from rules.combat.counters import Counter, CounterRules, clean_again_s
from rules.combat.usables import usables
from rules.damage.blow import Victim
from rules.damage.fresh import fresh
from rules.house import DEFAULT, TABLETOP
from rules.units import INCH_M
from tests.race.weapons.layers import layer
from tests.rules.dice import scripted

PRINTED = CounterRules.of(TABLETOP)


@pytest.mark.parametrize(
    ("kind", "mount", "inches"),
    [
        (Counter.MINES, "back", -0.75),
        (Counter.OIL, "back", -1),
        (Counter.OIL, "underbody", 0),
        (Counter.SMOKE, "left", -1j),
        (Counter.SPIKES, "right", 1j),
        (Counter.SPIKES, "back-right", -0.75 + 0.5j),
        (Counter.SMOKE_STREAM, "back", -3),
    ],
)
def test_a_counter_lies_behind_beneath_or_half_an_inch_to_the_side(kind, mount, inches):
    assert PRINTED.place_m(kind, mount) / INCH_M == pytest.approx(inches)


def test_counters_last_as_printed_and_none_for_good_under_the_house_rule():
    kinds = [Counter.SPIKES, Counter.SMOKE, Counter.FLAMING_OIL, Counter.PAINT, Counter.FLAME_CLOUD]
    gone_s = PRINTED.gone_s(np.array(kinds), np.full(len(kinds), 10.4))
    assert gone_s == pytest.approx([np.inf, 70.4, 15.6, 12, 11.4])
    assert clean_again_s(10.4) == 14
    assert CounterRules.of(DEFAULT).lasts_s[1:].max() < 30


@pytest.mark.parametrize(("inches", "modifier"), [(0, 0), (0.1, -1), (0.5, -1), (1, -2), (1.1, -3)])
def test_a_shot_loses_one_for_each_half_inch_of_smoke_or_part(inches, modifier):
    assert PRINTED.obscured(inches * INCH_M) == modifier


@pytest.mark.parametrize(
    ("kind", "per_die", "dice", "totals", "heat"),
    [
        (Counter.MINES, 0, [1] * 6, [2, 1, 1, 1, 1], 0),
        (Counter.SPEAR_MINES, 0, [1, 1, 4, 4, 4, 4], [5, 1, 1, 1, 1], 0),
        (Counter.SPIKES, 1, [1] * 4, [2] * 4, 0),
        (Counter.FLAMING_OIL, 0, [3] * 5, [1] * 5, 3),
        (Counter.FLAME_CLOUD, 0, [2] * 8, [1] * 8, 3),
    ],
)
def test_each_counter_throws_its_dice(kind, per_die, dice, totals, heat):
    spec = layer()
    car = Victim(spec, fresh(spec), scripted(*dice, *[1] * 30))
    report = harm(car, kind, per_die)
    thrown = [roll.total for roll in report.rolls if roll.rule.code == "roll.scrape"]
    assert (thrown, car.condition.heat) == (totals, heat)


def test_linked_weapons_are_one_thing_to_use_and_guns_are_none():
    gun, oil = Weapon("machine-gun", "front", link=1), Weapon("oil-jet", "left", link=1)
    design = layer(gun, oil, Weapon("spikedropper", "back", link=1), "gas-streamer").design
    things = usables(design, weapons=True)
    assert [thing.names for thing in things] == [("oil", "spikes"), ("smoke-stream",)]
    assert usables(design, weapons=False) == ()
