from itertools import permutations

import pytest
from msgspec.structs import replace

from rules.cars.design import Axle, Weapon
from rules.season import moves as m
from rules.season.entries import car_fault
from rules.season.modifying import bill, forbidden
from rules.season.play import apply, quote, refusal
from tests.rules.dice import scripted
from tests.rules.season.careers import ARROWS, STOCK, under_way

FERRARI = STOCK["ferrari"]
THICKER = replace(FERRARI, armour=replace(FERRARI.armour, front=FERRARI.armour.front + 5))


def test_a_modification_costs_the_parts_added_and_a_tenth_of_the_body():
    assert [cost for _, cost in bill(FERRARI, THICKER)] == [5 * 160, 12_000]
    assert [cost for _, cost in bill(THICKER, FERRARI)] == [12_000]
    armed = replace(ARROWS, weapons=(ARROWS.weapons[0], Weapon("machine-gun", "back")))
    assert [cost for _, cost in bill(ARROWS, armed)] == [1_000 + 20 * 25, 12_000]
    plain = replace(FERRARI, engine=replace(FERRARI.engine, mods=()))
    assert [cost for _, cost in bill(plain, FERRARI)] == [189_540 - 11_700 * 6, 12_000]


def test_sloping_a_car_buys_all_its_armour_again():
    costs = [cost for _, cost in bill(FERRARI, replace(FERRARI, sloped=True))]
    assert costs == [FERRARI.armour.points * 176, 12_000]


def test_a_car_never_leaves_its_layout_of_wheels_but_may_change_its_tyres():
    def car(front, back, tyres="puncture-resistant"):
        ends = [Axle(tyres, count, tread) for count, tread in (front, back)]
        return replace(ARROWS, wheels=replace(ARROWS.wheels, front=ends[0], back=ends[1]))

    full, pair, quad = (2, "slick"), (2, "compact-slick"), (4, "compact-slick")
    layouts = [(full, full), (pair, full), (quad, full), (full, quad), (pair, quad)]
    for old, new in permutations(layouts, 2):
        assert "wheel" in forbidden(car(*old), car(*new)).lower()
    for layout in layouts:
        assert forbidden(car(*layout), car(*layout, tyres="heavy-duty")) is None


def test_forbidden_modifications():
    def axles(design, **changes):
        ends = {end: replace(getattr(design.wheels, end), **to) for end, to in changes.items()}
        return replace(design, wheels=replace(design.wheels, **ends))

    six = axles(ARROWS, front={"count": 4, "tread": "compact-slick"})
    assert "gunner" in forbidden(ARROWS, replace(ARROWS, crew=STOCK["bar"].crew))
    assert "engine" in forbidden(ARROWS, replace(ARROWS, engine=FERRARI.engine))
    assert "compact" in forbidden(ARROWS, axles(ARROWS, front={"tread": "compact-slick"}))
    assert "given six" in forbidden(ARROWS, six)
    assert "moved" in forbidden(six, axles(ARROWS, back={"count": 4, "tread": "compact-slick"}))
    assert forbidden(FERRARI, replace(FERRARI, engine=ARROWS.engine)) is None


def test_only_legal_f1_designs():
    career = under_way()
    assert "extinguisher" in refusal(career, m.Build(0, replace(ARROWS, extinguisher=None)))
    assert "F1" in refusal(career, m.Build(0, replace(ARROWS, kind="road")))


@pytest.mark.parametrize(
    ("dice", "hurry", "modify", "build"),
    [
        ((1, 1), 0, 4, 8),
        ((2, 3), 0, 3, 6),
        ((2, 3), 1, 2, 4),
        ((5, 5), 0, 2, 4),
        ((5, 6), 0, 1, 3),
        ((5, 5), 5, 1, 3),
        ((5, 6), 5, 1, 2),
        ((6, 6), 5, 1, 1),
    ],
)
def test_the_time_tables_and_the_money_that_hurries_them(dice, hurry, modify, build):
    career = under_way(teams=1, gap=2)
    team = career.teams[0]
    team.cars[0].design = FERRARI
    career.dice, money = scripted(*dice, *dice), team.money
    apply(career, m.Modify(0, team.cars[0].id, THICKER, hurry))
    apply(career, m.Build(0, ARROWS, hurry))
    assert money - team.money == pytest.approx((12_800 + 247_690) * (1 + 0.05 * hurry), abs=1)
    assert [team.cars[n].ready_week - career.week for n in (0, -1)] == [modify, build]
    in_time = [car_fault(career, team.cars[n]) is None for n in (0, -1)]
    assert in_time == [modify <= 2, build <= 2]


def test_a_quote_gives_the_chance_of_making_the_next_race():
    career = under_way(gap=2)
    assert quote(career, m.Build(0, ARROWS, 5)).in_time == pytest.approx(3 / 36)
    assert refusal(career, m.Build(0, ARROWS, 6))
