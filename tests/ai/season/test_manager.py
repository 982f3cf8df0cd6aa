from collections import Counter
from random import Random

import msgspec
import pytest

from ai.season.designer import unbadged
from rules.house import TABLETOP
from rules.season import moves as m
from rules.season.entries import starters
from rules.season.figures import LIMITS, Talent
from rules.season.ledger import fine, totals
from rules.season.play import apply, turn
from rules.season.staffing import depart, newcomer
from rules.season.state import Career, Options
from rules.season.validation import check
from rules.season.workshop import car_value
from rules.season.years import new_career
from tests.ai.season.managers import advance, choose
from tests.rules.season.careers import random_round, under_way


def against_the_ai(rounds=12):
    """After one race. Team 0 is a person's and to move; team 1 is the AI's, with three drivers."""
    career = under_way(rounds=rounds)
    apply(career, m.HandOver(1, player=False))
    return career, *career.teams


def alone(money):
    career = under_way(teams=1, rounds=12)
    apply(career, m.HandOver(0, player=False))
    career.teams[0].money = money
    return career, career.teams[0]


def drivers(career, team):
    return [person for person in career.employed(team.id) if person.role == "driver"]


def accepts(career, terms, item, price):
    apply(career, m.Offer(0, 1, terms, item.id, price))
    answer = choose(career, career.teams[1])
    apply(career, m.Decline(1))
    return isinstance(answer, m.Accept)


def test_new_teams_reach_the_first_grid_in_cars_of_their_own_and_crowd_out_no_news():
    career = new_career(7, ["ring"], rounds=16)
    assert len(advance(career)) > LIMITS.news
    assert sum(news.text.code == "career.joins" for news in career.news) == 10
    field = starters(career)
    assert len(career.teams) == 10 and len(field) == 20
    assert len({unbadged(s.car.design) for s in field}) >= 6
    assert sum(bool(s.car.design.weapons) for s in field) >= 16


@pytest.mark.parametrize("options", [Options(weapons=False), Options(rules=TABLETOP)], ids=range(2))
def test_new_teams_reach_the_first_grid_under_other_rules(options):
    career = new_career(7, ["ring"], rounds=16, teams=3, options=options)
    advance(career)
    field = starters(career)
    assert len(career.teams) == 3 and len(field) == 6
    assert all(bool(s.car.design.weapons) == options.weapons for s in field)


def test_through_years_of_disasters_the_grid_is_full_and_the_books_add_up():
    career, rng, kinds = new_career(3, ["ring"], rounds=8, teams=3), Random(3), Counter()
    for _ in range(3):
        while (now := turn(career)).step != "review":
            if now.step == "race" and career.winter:
                assert len(starters(career)) == 6
            move = choose(career, now.team) if now.team else random_round(career, rng)
            kinds[type(move)] += 1
            apply(career, move)
        check(career)
        assert all(sum(totals(team).values()) == team.money for team in career.active)
        apply(career, m.NextYear())
    assert {m.Build, m.Bid, m.SellCar, m.SellStaff, m.PaySalary, m.Retire} <= set(kinds)


def test_any_save_goes_on_as_it_would_have():
    career, saves = new_career(5, ["ring"], teams=3), []
    advance(career, lambda now: saves.append(msgspec.json.encode(now)))
    for save in saves[::7]:
        opened = msgspec.json.decode(save, type=Career)
        advance(opened)
        assert opened == career


def test_the_ai_waits_for_a_person():
    career, ours, theirs = against_the_ai()
    assert advance(career) == [] and turn(career).team is ours and not theirs.ready


def test_it_does_not_give_its_people_or_its_cars_away():
    career, _, theirs = against_the_ai()
    star, _, reserve = drivers(career, theirs)
    assert not accepts(career, "transfer", star, star.value)
    assert not accepts(career, "transfer", reserve, reserve.value // 2)
    assert accepts(career, "transfer", reserve, reserve.value)
    spare = theirs.cars[-1]
    assert not accepts(career, "car", spare, car_value(career, spare.design))


def test_it_lends_only_a_reserve_and_only_for_a_fee():
    career, _, theirs = against_the_ai()
    star, _, reserve = drivers(career, theirs)
    assert not accepts(career, "loan", star, 50_000)
    assert not accepts(career, "loan", reserve, 0)
    assert accepts(career, "loan", reserve, 5_000)


def test_it_pays_less_than_resale_for_what_it_does_not_need():
    career, ours, _ = against_the_ai()
    car, reserve = ours.cars[0], drivers(career, ours)[-1]
    value = car_value(career, car.design)
    assert not accepts(career, "car", car, value // 2)
    assert accepts(career, "car", car, value // 3)
    assert not accepts(career, "transfer", reserve, reserve.value // 2)
    assert not accepts(career, "loan", reserve, 1_000)
    assert not accepts(career, "transfer", career.pit_crew(0), career.pit_crew(0).value)


def test_in_need_it_pays_no_more_than_the_market_asks():
    career, ours, theirs = against_the_ai()
    for person in drivers(career, theirs)[1:]:
        depart(career, person)
    offered = drivers(career, ours)[-1]
    equal = newcomer(career, "driver", offered.talent, None)
    assert accepts(career, "transfer", offered, equal.value)
    assert not accepts(career, "transfer", offered, equal.value + 1_000)


def test_with_its_seats_full_it_gives_a_dealer_no_profit():
    career, ours, theirs = against_the_ai(rounds=30)
    for person in drivers(career, theirs):
        person.talent = Talent(4, 2, 1)
    star = drivers(career, ours)[0]
    assert accepts(career, "transfer", star, star.value)
    assert not accepts(career, "transfer", star, star.value + 1_000)


def test_it_bids_for_a_driver_whom_it_needs_but_not_without_end():
    career, ours, theirs = against_the_ai()
    for person in (*drivers(career, theirs), *career.market):
        depart(career, person)
    star, bids = newcomer(career, "driver", Talent(6, 4, 1), None), []
    apply(career, m.Bid(0, star.id, star.value))
    while career.auction:
        advance(career)
        if career.auction:
            bids.append(career.auction.price)
            apply(career, m.Bid(0, star.id, bids[-1] + 1_000))
    assert star.team == ours.id and 65_000 < max(bids) <= 1.5 * 65_000


def test_it_borrows_or_buys_a_rivals_reserve_when_the_market_is_bare():
    career, ours, theirs = against_the_ai()
    for person in (*drivers(career, ours)[1:], *career.market):
        depart(career, person)
    reserve = drivers(career, theirs)[-1]
    apply(career, m.HandOver(0, player=False))
    advance(career)
    assert reserve.races_for == ours.id and totals(ours)["deal"] == -totals(theirs)["deal"] < 0


def test_it_treats_and_clones_a_winning_driver():
    career, team = alone(500_000)
    star, second, reserve = drivers(career, team)
    depart(career, reserve)
    star.fit_week, star.treatable_weeks, second.clone = career.race_week + 1, 1, False
    advance(career)
    assert star.fit_week == career.week and second.clone


def test_it_modifies_a_car_that_would_repay_it():
    career, team = alone(400_000)
    for car in team.cars:
        untuned = msgspec.structs.replace(car.design.engine, mods=())
        car.design = msgspec.structs.replace(car.design, engine=untuned)
    for person in career.market:
        depart(career, person)
    advance(career)
    assert totals(team)["modification"] < 0 and len(team.entries) == 2


def test_it_sells_to_pay_a_fine_and_races_on():
    career, team = alone(0)
    fine(career, team, 100_000)
    advance(career)
    assert not team.owed and team.entries


@pytest.mark.parametrize(("money", "fate"), [(0, "bust"), (150_000, None)])
def test_with_no_car_it_orders_one_or_goes_bust(money, fate):
    career, team = alone(money)
    team.cars.clear()
    advance(career)
    assert team.fate == fate and bool(team.cars) == (fate is None)


def test_a_team_that_cannot_field_three_cars_in_winter_makes_way():
    career = under_way(teams=1, rounds=1)
    team = career.teams[0]
    apply(career, m.HandOver(0, player=False))
    team.money, team.cars = 0, team.cars[:1]
    apply(career, m.NextYear())
    advance(career)
    assert team.fate and [each.team.id for each in starters(career)] == [1, 1]
