import pytest

from ai.season.designer import (
    CHANGES,
    DESIGN_PARTS,
    alternatives,
    armed,
    cheapest,
    is_legal,
    plain_cars,
)
from rules.cars.car import build
from rules.cars.parts import PARTS
from rules.house import DEFAULT, TABLETOP
from tests.rules.season.careers import STOCK


@pytest.mark.parametrize("armament", DESIGN_PARTS.armaments)
def test_every_armament_fits_the_cheapest_car(armament):
    assert not build(armed(cheapest(DEFAULT).design, armament)).problems


@pytest.mark.parametrize("rules", [DEFAULT, TABLETOP], ids=["standard", "tabletop"])
def test_there_is_a_legal_plain_car_for_every_size_of_engine(rules):
    drafts = plain_cars(rules)
    assert {draft.design.engine.cid for draft in drafts} == set(PARTS.engines)
    assert not any(build(draft.design, rules=rules).problems for draft in drafts)


def test_a_search_prices_and_judges_each_change_as_the_garage_does():
    drafts = [d for change in CHANGES for d in alternatives(STOCK["ferrari"], change, DEFAULT)]
    assert len(drafts) > 10
    for design, cost in drafts:
        car = build(design)
        assert (cost, is_legal(design, DEFAULT)) == (car.sheet.cost, not car.problems)
