"""Draws up legal F1 cars to a budget, and finds the changes that would improve one."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.cars.car import build
from rules.cars.design import (
    VERSION,
    Armour,
    CrewMember,
    Design,
    Engine,
    Tank,
    Weapon,
    Wheels,
    Wings,
)
from rules.cars.parts import PARTS
from rules.cars.performance import performance
from rules.cars.sheet import itemise
from rules.cars.sheet_power import GALLONS_PER_SPACE
from rules.house import HouseRules
from rules.lapchart.figures import FIGURES
from rules.season.modifying import bill, design_fault, forbidden
from rules.tables import load_table

NEAR_MERIT = 3.0
"""A layout this far behind a cheaper one may still suit some team's weapons best."""
FAVOURITE_MERIT = 2.0
DRAFTS = 16
SMALL_TANK = Tank("racing", 5)


class Tuning(Struct, frozen=True):
    build: str
    mods: tuple[str, ...] = ()


class Armament(Struct, frozen=True):
    odds: int = 0
    crew: tuple[CrewMember, ...] = (CrewMember("driver"),)
    weapons: tuple[Weapon, ...] = ()
    accessories: tuple[str, ...] = ()


class _DesignTable(Struct, frozen=True):
    engines: tuple[Tuning, ...]
    bodies: tuple[tuple[str, str], ...]
    """Each is a body and its aerodynamics."""
    faces: dict[str, int]
    wheels: tuple[Wheels, ...]
    armaments: tuple[Armament, ...]


DESIGN_PARTS = load_table(__file__, "design_parts.toml", _DesignTable)


class DesignPreferences(NamedTuple):
    armament: Armament
    armour_points: int
    range_miles: int
    material: str
    wheels: Wheels | None = None
    """The wheels that the team likes best."""

    def liking(self, draft: "Draft") -> float:
        return draft.merit + FAVOURITE_MERIT * (draft.design.wheels == self.wheels)


PLAIN = DesignPreferences(DESIGN_PARTS.armaments[0], 80, round(PARTS.f1.min_range_miles), "plastic")


class Layout(NamedTuple):
    body: tuple[str, str]
    engine: Engine
    wheels: Wheels


class Draft(NamedTuple):
    design: Design
    cost: int
    """The price of building it, or of making the modification."""
    merit: float


def merit(design: Design, rules: HouseRules) -> float:
    """Its pace, in points of final rating."""
    return build(design, rules=rules).performance.base_rating / FIGURES.rating.divisor


def cheapest(rules: HouseRules) -> Draft:
    """The least that gets one driver to the grid."""
    return _shortlist(rules)[0][1]


@lru_cache(maxsize=256)
def best_within(budget: int, preferences: DesignPreferences, rules: HouseRules) -> Draft | None:
    """The best car to the team's preferences if that can be afforded, or else a plain one."""
    plain = [pair for pair in _shortlist(rules) if pair[1].cost <= budget]
    plain.sort(key=lambda pair: -preferences.liking(pair[1]))
    drafts = (_draft(layout, preferences, rules) for layout, _ in plain[:DRAFTS])
    choice = [draft for draft in drafts if draft and draft.cost <= budget]
    choice = choice or [draft for _, draft in plain]
    return max(choice, key=lambda draft: (preferences.liking(draft), -draft.cost), default=None)


@lru_cache(maxsize=512)
def improvements(design: Design, rules: HouseRules) -> tuple[Draft, ...]:
    """The allowed modifications that make it better, with what each costs."""
    now = merit(design, rules)
    return tuple(
        Draft(new, sum(cost for _, cost in bill(design, new)), merit(new, rules))
        for new in dict.fromkeys(_changes(design))
        if not forbidden(design, new) and not design_fault(new, rules) and merit(new, rules) > now
    )


def _changes(design: Design) -> Iterator[Design]:
    for tuning in DESIGN_PARTS.engines:
        yield replace(design, engine=Engine(design.engine.cid, tuning.build, tuning.mods))
    for wheels in DESIGN_PARTS.wheels:
        front = replace(design.wheels.front, brakes=wheels.front.brakes)
        back = replace(design.wheels.back, brakes=wheels.back.brakes)
        yield replace(design, wheels=replace(design.wheels, front=front, back=back))


@lru_cache(maxsize=4)
def _shortlist(rules: HouseRules) -> list[tuple[Layout, Draft]]:
    """The layouts that are good for their price, each as a plain car, cheapest first."""
    engines = [
        Engine(cid, t.build, t.mods) for cid, t in product(PARTS.engines, DESIGN_PARTS.engines)
    ]
    layouts = [
        Layout(*parts) for parts in product(DESIGN_PARTS.bodies, engines, DESIGN_PARTS.wheels)
    ]
    legal = [(layout, draft) for layout in layouts if (draft := _draft(layout, PLAIN, rules))]
    kept, best = [], -math.inf
    for layout, draft in sorted(legal, key=lambda pair: pair[1].cost):
        best = max(best, draft.merit)
        if draft.merit >= best - NEAR_MERIT:
            kept.append((layout, draft))
    return kept


@lru_cache(maxsize=2048)
def _draft(layout: Layout, preferences: DesignPreferences, rules: HouseRules) -> Draft | None:
    faces = {
        face: preferences.armour_points * pct // 100 for face, pct in DESIGN_PARTS.faces.items()
    }
    dry = Design(
        version=VERSION,
        name=f"{layout.engine.cid} cid",
        body=layout.body[0],
        chassis="light",
        aerodynamics=layout.body[1],
        extinguisher="racing",
        accessories=preferences.armament.accessories,
        engine=layout.engine,
        tank=SMALL_TANK,
        wheels=layout.wheels,
        crew=preferences.armament.crew,
        weapons=preferences.armament.weapons,
        wings=Wings(spoiler=True, airdam=True, material=preferences.material),
        armour=Armour(preferences.material, **faces),
    )
    design = _fuelled(dry, preferences.range_miles, rules)
    if design_fault(design, rules):
        return None
    return Draft(design, build(design, rules=rules).sheet.cost, merit(design, rules))


def _fuelled(design: Design, miles: int, rules: HouseRules) -> Design:
    """The design with a tank for so many miles, or the largest that there is room for."""
    sheet = itemise(replace(design, tank=SMALL_TANK), rules)
    room = SMALL_TANK.gallons + GALLONS_PER_SPACE * max(int(sheet.max_spaces - sheet.spaces), 0)
    wanted = math.ceil(miles / performance(design, sheet.weight_lb).top_speed_mpg)
    return replace(design, tank=replace(SMALL_TANK, gallons=min(wanted, room)))
