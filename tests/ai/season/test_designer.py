import pytest
from msgspec.structs import replace

from ai.season.designer import Taste, best_within, cheapest, improvements, merit
from ai.season.office import OFFICE
from rules.cars.car import build
from rules.house import DEFAULT
from rules.season.modifying import forbidden
from tests.rules.season.careers import ARROWS, STOCK


@pytest.mark.parametrize("armament", OFFICE.armaments)
def test_every_armament_makes_a_legal_car_within_its_budget(armament):
    draft = best_within(350_000, Taste(armament, 85, 180, "fireproof"), DEFAULT)
    car = build(draft.design)
    assert draft.design.weapons == armament.weapons
    assert not car.problems and car.sheet.cost == draft.cost <= 350_000


def test_more_money_buys_a_better_car_and_too_little_buys_none():
    taste = Taste(OFFICE.armaments[1], 85, 180, "plastic")
    merits = [best_within(budget, taste, DEFAULT).merit for budget in (120_000, 200_000, 350_000)]
    assert merits[0] < merits[1] < merits[2]
    assert best_within(cheapest(DEFAULT).cost - 1, taste, DEFAULT) is None


def test_a_small_tank_counts_against_a_car():
    assert merit(STOCK["ferrari"], DEFAULT) < merit(STOCK["jordan"], DEFAULT)


def test_improvements_are_allowed_and_better():
    thirsty = replace(ARROWS, tank=replace(ARROWS.tank, gallons=15))
    drafts = improvements(thirsty, DEFAULT)
    assert any(draft.design.tank.gallons > 15 for draft in drafts)
    for draft in drafts:
        assert not forbidden(thirsty, draft.design) and not build(draft.design).problems
        assert draft.merit > merit(thirsty, DEFAULT)
