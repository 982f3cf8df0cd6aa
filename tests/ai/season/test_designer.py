import pytest

from ai.season.designer import (
    DESIGN_PARTS,
    DesignPreferences,
    best_within,
    cheapest,
    improvements,
    merit,
)
from rules.cars.car import build
from rules.house import DEFAULT
from rules.season.modifying import forbidden
from tests.rules.season.careers import ARROWS, STOCK


@pytest.mark.parametrize("armament", DESIGN_PARTS.armaments)
def test_every_armament_makes_a_legal_car_within_its_budget(armament):
    draft = best_within(350_000, DesignPreferences(armament, 85, 180, "fireproof"), DEFAULT)
    car = build(draft.design)
    assert draft.design.weapons == armament.weapons
    assert not car.problems and car.sheet.cost == draft.cost <= 350_000


def test_more_money_buys_a_better_car_and_too_little_buys_none():
    preferences = DesignPreferences(DESIGN_PARTS.armaments[1], 85, 180, "plastic")
    merits = [
        best_within(budget, preferences, DEFAULT).merit for budget in (120_000, 200_000, 350_000)
    ]
    assert merits[0] < merits[1] < merits[2]
    assert best_within(cheapest(DEFAULT).cost - 1, preferences, DEFAULT) is None


def test_merit_is_the_rating_before_the_drivers_skill():
    assert [round(merit(STOCK[name], DEFAULT)) + 4 for name in ("ferrari", "jordan")] == [53, 49]


def test_improvements_are_allowed_and_better():
    drafts = improvements(ARROWS, DEFAULT)
    assert drafts
    for draft in drafts:
        assert not forbidden(ARROWS, draft.design) and not build(draft.design).problems
        assert draft.merit > merit(ARROWS, DEFAULT)
