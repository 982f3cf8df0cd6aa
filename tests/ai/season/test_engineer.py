"""Managers who search designs, learn, copy and overreach."""

from msgspec.structs import replace

from ai.season.designer import cheapest, unbadged
from ai.season.engineer import LEARNING_ROUNDS, Engineer
from ai.season.finances import sponsorships
from rules.cars.car import build
from rules.house import DEFAULT
from rules.season import moves as m
from rules.season.ledger import totals
from rules.season.modifying import forbidden
from rules.season.play import apply
from rules.season.state import Regulations
from rules.season.suggestions import suggested_entry
from tests.ai.season.managers import advance, forecast_of
from tests.rules.season.careers import ARROWS, STOCK, equip, race, winter

KEEN = 300_000
"""Dollars for a point of merit."""


def engineer_of(career, team=0):
    return Engineer(career, career.teams[team], forecast_of(career))


def test_more_money_buys_a_better_legal_car():
    engineer, budgets = engineer_of(winter(rules=DEFAULT)), (120_000, 200_000, 350_000)
    drafts = [engineer.new_car(budget, KEEN) for budget in budgets]
    assert all(draft.cost <= budget for draft, budget in zip(drafts, budgets, strict=True))
    assert not any(build(draft.design).problems for draft in drafts)
    first, second, third = (engineer.merit(draft.design) for draft in drafts)
    assert first < second < third
    assert engineer.new_car(0, KEEN) == cheapest(DEFAULT)


def test_a_limit_on_engines_brings_a_smaller_one_by_a_modification_that_is_allowed():
    career = winter(rules=DEFAULT)
    apply(career, m.Build(0, STOCK["ferrari"]))
    career.regulations = Regulations(most_cid=250), Regulations()
    design = engineer_of(career).modification(career.teams[0].cars[0], 200_000, KEEN).design
    assert design.engine.cid < STOCK["ferrari"].engine.cid
    assert not forbidden(STOCK["ferrari"], design) and not build(design).problems


def test_hunches_fade_with_racing_and_the_leaders_car_is_admired():
    career = winter(rounds=12, rules=DEFAULT)
    plain = cheapest(DEFAULT).design
    other = replace(plain, engine=replace(plain.engine, mods=("tubular-headers",), cid=250))

    def disagreement():
        one, two = (e.merit(other) - e.merit(plain) for e in map(engineer_of, [career] * 2, (0, 1)))
        return abs(one - two)

    assert disagreement() > 0.01
    for _ in range(LEARNING_ROUNDS):
        race(career)
    assert disagreement() < 1e-9
    unproven = engineer_of(career, 1).merit(unbadged(ARROWS))
    for car in career.teams[0].cars:
        car.design = ARROWS
    assert engineer_of(career, 1).merit(unbadged(ARROWS)) > unproven


def test_a_beaten_team_changes_its_cars_in_mid_season_and_it_is_in_the_news():
    career = winter(rounds=16, gap=3, rules=DEFAULT)
    race(career)
    team = career.teams[1]
    for car in team.cars:
        car.design = ARROWS
    for each in career.teams:
        apply(career, m.HandOver(each.id, player=False))
    advance(career)
    told = {news.text.code for news in career.news if news.team == team.id and news.week}
    assert {"career.work", "career.hurried_work"} & told and "career.develops" in told
    assert totals(team)["development"] < 0


def test_a_team_short_of_money_promises_too_much_and_goes_bust():
    career = winter(teams=2, rounds=1, rules=DEFAULT)
    team = career.teams[1]
    [move] = sponsorships(career, team, needs=team.money + 1)
    assert move == m.Sign(1, "ambitious")
    equip(career, career.teams[0])
    apply(career, suggested_entry(career, career.teams[0]))
    apply(career, move)
    equip(career, team)
    team.money = 0
    for car in team.cars:
        car.design = cheapest(DEFAULT).design
    race(career)
    apply(career, m.NextYear())
    for each in career.teams:
        apply(career, m.HandOver(each.id, player=False))
    advance(career)
    assert team.fate == "bust" and len(career.active) == 2
    assert {"career.misses_goal", "career.bust"} <= {news.text.code for news in career.news}
