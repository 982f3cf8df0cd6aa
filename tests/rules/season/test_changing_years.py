import pytest
from msgspec.structs import replace

from rules.cars.car import build
from rules.house import DEFAULT, TABLETOP
from rules.season import moves as m
from rules.season.ledger import totals
from rules.season.play import apply, quote, refusal
from rules.season.scrutineering import as_raced, fitted
from rules.season.sponsors import offers
from rules.season.state import Regulations
from rules.season.suggestions import rivals_designs, suggested_entry, suggested_start
from rules.season.validation import check
from rules.season.years import winter_money
from tests.rules.season.careers import STEADY, STOCK, enter_all, equip, race, winter

FERRARI, FORD = build(STOCK["ferrari"]), build(STOCK["ford"])


def told(career):
    return [news.text.code for news in career.news]


def test_a_team_begins_with_the_safe_sponsor_and_may_change_until_the_first_race():
    career = winter(wealth="poor", rules=DEFAULT)
    team = career.teams[0]
    assert team.money == 1_250_000 and not team.contract.fine
    apply(career, m.Sign(0, "ambitious"))
    assert team.money == 1_500_000 and team.contract == offers(career, team)["ambitious"]
    apply(career, m.Sign(0, "safe"))
    assert team.money == 1_250_000
    race(career)
    assert "before the first race" in refusal(career, m.Sign(0, "ambitious"))


def test_a_fee_that_has_been_spent_cannot_be_handed_back():
    career = winter(rules=DEFAULT)
    apply(career, m.Sign(0, "ambitious"))
    career.teams[0].money = 249_000
    assert "$250,000" in refusal(career, m.Sign(0, "safe"))


def test_a_goal_pays_once_when_it_is_met_and_a_missed_one_is_fined_at_the_end():
    career = winter(rounds=4, rules=DEFAULT)
    winners, losers = career.teams
    for team in career.teams:
        apply(career, m.Sign(team.id, "ambitious"))
        equip(career, team)
        apply(career, suggested_entry(career, team))
    paid = []
    for _ in range(4):
        race(career)
        paid.append(totals(winners)["sponsors"] - winners.contract.fee)
    count, bonus = winners.contract.count, winners.contract.bonus
    assert count < 4 and paid == [0] * (count - 1) + [bonus] * (5 - count)
    assert totals(losers)["fine"] == -800_000 and "fine" not in totals(winners)
    assert {"career.meets_goal", "career.misses_goal"} <= set(told(career))
    check(career)


def test_sponsors_ask_more_of_the_champion_and_pay_more_to_the_last():
    career = winter(teams=6, rounds=8, rules=DEFAULT)
    enter_all(career)
    career.teams[-1].money = 300_000
    for _ in range(8):
        race(career)
    first, last = career.teams[0], career.teams[-1]
    last.money, promised = 1, winter_money(career, last)
    apply(career, m.NextYear())
    assert offers(career, first)["bold"].count > offers(career, last)["bold"].count
    assert first.contract.fee == 250_000 and last.money == 1 + promised == 1 + 250_000 + 5 * 80_000
    ambitious = offers(career, last)["ambitious"]
    assert (ambitious.fee, ambitious.fine) == (900_000, 1_200_000) and not last.contract.fine


@pytest.mark.parametrize(
    ("banked", "missed", "extra"), [(350_000, 0, 190_000), (0, 2, 80_000), (900_000, 0, 0)]
)
def test_sponsors_pay_no_extra_for_money_banked_or_rounds_sat_out(banked, missed, extra):
    career = winter(teams=4, rounds=3, rules=DEFAULT)
    last = career.teams[-1]
    enter_all(career)
    last.money = banked
    race(career)
    for car in last.cars if missed else ():
        car.ready_week = 50
    race(career)
    race(career)
    last.money = 100_000
    apply(career, m.NextYear())
    assert last.contract.fee == 250_000 + extra and "career.held_back" in told(career)


def test_each_step_of_development_costs_more_and_half_outlast_the_winter():
    career = winter(rounds=1, rules=DEFAULT)
    champion, prices = career.teams[0], []
    equip(career, champion)
    for _ in range(4):
        prices.append(quote(career, m.Develop(0)).cost)
        apply(career, m.Develop(0))
    assert prices == sorted(set(prices))
    car = as_raced(career, champion, FERRARI.design)
    assert car.spec.top_speed_mph > 215 and car.spec.grip_x > 1 and car.sheet == FERRARI.sheet
    race(career)
    apply(career, m.NextYear())
    assert champion.development == 2 and quote(career, m.Develop(0)).cost > prices[2]


def test_a_restrictor_slows_only_the_engines_over_the_limit():
    limited = Regulations(most_cid=350)
    assert fitted(FORD, limited) == FORD
    car = fitted(FERRARI, limited)
    assert car.performance.power_factors == pytest.approx(FORD.performance.power_factors)
    assert car.spec.top_speed_mph < 215 and car.spec.acceleration_mph < 35
    assert car.spec.weight_lb == 2548 and not car.problems


@pytest.mark.parametrize(
    ("ballast", "pounds", "weights"),
    [
        ("six_wheels", 300, [0, 300]),
        ("extra_light", 250, [250, 0]),
        ("least_weight", 2700, [152, 0]),
    ],
)
def test_ballast_goes_on_the_cars_that_the_regulations_name(ballast, pounds, weights):
    regulations = Regulations(None, ballast, pounds)
    assert [
        fitted(car, regulations).spec.weight_lb - car.spec.weight_lb for car in (FERRARI, FORD)
    ] == weights


def test_regulations_are_announced_a_year_ahead_and_differ_each_year_and_ban_no_car():
    career, years = winter(teams=1, rounds=1, rules=DEFAULT), [Regulations()]
    for _ in range(8):
        assert career.in_force == years[-1]
        years.append(coming := career.regulations[1])
        assert coming.most_cid != years[-2].most_cid and coming.ballast != years[-2].ballast
        race(career)
        apply(career, m.NextYear())
    assert career.teams[0].cars_built == 3 and career.teams[0].record.wins == 8


@pytest.mark.parametrize("rules", [STEADY, TABLETOP])
def test_without_the_rule_the_years_are_the_supplements(rules):
    career = winter(wealth="poor", rules=rules)
    assert career.teams[0].money == 1_000_000 and not career.regulations
    assert refusal(career, m.Develop(0)) and refusal(career, m.Sign(0, "bold"))


def test_as_printed_any_skill_can_be_bought_at_ten_thousand_a_level():
    assert refusal(winter(), m.Recruit(0, "driver", 7))
    career = winter(rules=TABLETOP)
    assert quote(career, m.Recruit(0, "driver", 12)).cost == 25_000 + 8 * 10_000
    apply(career, m.Recruit(0, "driver", 12))
    apply(career, m.HirePitCrew(0, 9))
    check(career)


def test_the_news_tells_of_a_copy_once():
    career = winter()
    race(career)
    career.teams[1].cars[0].design = replace(FERRARI.design, name="Theirs")
    for _ in range(2):
        career.teams[0].money = 1_000_000
        apply(career, m.Build(0, *rivals_designs(career, career.teams[0])))
    assert told(career).count("career.copies") == 1


@pytest.mark.parametrize(("wealth", "steps"), [("poor", 4), ("average", 5), ("rich", 6)])
def test_the_suggested_team_is_developed_and_can_still_change_its_sponsor(wealth, steps):
    career = winter(wealth=wealth, rules=DEFAULT)
    team = career.teams[0]
    for move in (*suggested_start(team, DEFAULT), m.Sign(0, "bold")):
        apply(career, move)
    assert team.development == steps and not refusal(career, suggested_entry(career, team))
