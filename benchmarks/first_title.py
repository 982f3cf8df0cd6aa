"""How often a poor team wins at once: `python -m benchmarks.first_title [former|standard]`.

`former` shows that the search is strong: under the rules of 0.3.0 it should match the unarmed car,
which won there. `standard` judges that car, the search's plan and the suggested car.
"""

import sys
from statistics import fmean

from msgspec.structs import replace

from benchmarks.career_plans import Plan, first_year
from benchmarks.career_search import search
from benchmarks.common import on_all_cores
from benchmarks.varied_designs import UNARMED
from rules.cars.car import build
from rules.house import DEFAULT, HouseRules
from rules.season.suggestions import designs_on_offer

CAREERS, FIRST_SEED, SEARCH_SEED = 40, 1000, 1
FORMER = replace(
    DEFAULT,
    **{
        key: getattr(HouseRules(), key)
        for key in HouseRules.__struct_fields__
        if key.startswith("lapchart_") or key in ("changing_years", "circuit_pace", "round_wear")
    },
)


def one_year(case):
    return first_year(*case)


def judge(label, plan, rules, careers=CAREERS, by_chart=False, wealth="poor"):
    cases = [(plan, rules, FIRST_SEED + n, by_chart, wealth) for n in range(careers)]
    rows = list(on_all_cores(one_year, cases))
    print(
        f"{label}, {wealth}, {'charted' if by_chart else 'simulated'}: "
        f"{sum(row.position == 1 for row in rows)} titles in {careers}, "
        f"{sum(row.position <= 3 for row in rows)} in the top three, "
        f"mean place {fmean(row.position for row in rows):.1f}, "
        f"{fmean(row.points for row in rows):.0f} points",
        flush=True,
    )


def found(rules):
    plan = search(rules, SEARCH_SEED)
    design, car = plan.design, build(plan.design, rules=rules)
    print(
        f"the search finds a ${car.sheet.cost:,} car rated {car.performance.base_rating}: "
        f"{design.engine.cid} cid {design.engine.build}, {design.wheels.count} wheels, "
        f"{design.tank.gallons} gallons, {design.armour.points} points of armour, "
        f"guns {[f'{gun.type} {gun.mount}' for gun in design.weapons]};",
        replace(plan, design=None),
        flush=True,
    )
    return plan


def former():
    judge("the search's plan", found(FORMER), FORMER, CAREERS // 2)
    judge("the unarmed car", Plan(UNARMED), FORMER, CAREERS // 2)


def standard():
    best = found(DEFAULT)
    for label, plan in (("the search's plan", best), ("the unarmed car", Plan(UNARMED))):
        judge(label, plan, DEFAULT)
        judge(label, plan, DEFAULT, by_chart=True)
    judge("the search's plan", best, DEFAULT, CAREERS // 4, wealth="rich")
    judge("the suggested car", Plan(designs_on_offer()["challenger"]), DEFAULT, CAREERS // 4)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (former, standard)}
    for name in sys.argv[1:] or parts:
        parts[name]()
