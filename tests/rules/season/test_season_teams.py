import pytest
from msgspec.structs import replace

from rules.season import moves as m
from rules.season.entries import starters
from rules.season.ledger import totals
from rules.season.move_effects import Refused
from rules.season.play import apply, quote, refusal, turn
from rules.season.standings import constructors, drivers
from rules.season.state import Standing
from rules.season.suggestions import suggested_entry
from rules.season.years import new_career
from tests.rules.season.careers import ARROWS, STOCK, damaged, equip, race, under_way, winter


def test_arrows_spends_843_320_and_keeps_156_680():
    career = winter(wealth="poor")
    team = career.teams[0]
    for move in [m.Build(0, ARROWS), m.Recruit(0), m.BuyGear(0)] * 3 + [m.HirePitCrew(0)]:
        apply(career, move)
    apply(career, suggested_entry(career, team))
    assert totals(team) == {"funding": 1_000_000, "car": -743_070, "staff": -95_000, "gear": -5_250}
    assert (1_000_000 - team.money, team.money) == (843_320, 156_680)


@pytest.mark.parametrize(
    ("move", "cost"),
    [
        (m.Recruit(0, "driver", 6, 4, 1), 65_000),
        (m.Recruit(0), 25_000),
        (m.Recruit(0, "gunner"), 15_000),
        (m.Recruit(0, "gunner", 3, 5), 45_000),
        (m.HirePitCrew(0, 2), 50_000),
    ],
)
def test_what_people_cost(move, cost):
    career = winter(wealth="average")
    offer = quote(career, move)
    apply(career, move)
    assert (offer.cost, offer.left, career.teams[0].money) == (cost, *[1_300_000 - cost] * 2)


@pytest.mark.parametrize("wealth", ["poor", "average", "rich"])
def test_the_suggested_team_reaches_the_grid_with_money_in_hand(wealth):
    career = winter(teams=1, wealth=wealth)
    equip(career, career.teams[0])
    apply(career, suggested_entry(career, career.teams[0]))
    assert turn(career).step == "race"
    assert len(starters(career)) == 2 and career.teams[0].money > 100_000


def test_the_first_race_needs_three_cars_and_later_ones_one():
    career = winter()
    team = career.teams[0]
    equip(career, team)
    full = suggested_entry(career, team)
    assert "three cars" in refusal(career, replace(full, spare=None))
    assert "first race" in refusal(career, m.SitOut(0))
    race(career)
    assert refusal(career, m.Enter(0, full.entries[:1])) is None
    assert "only once" in refusal(career, m.Enter(0, full.entries[:1] * 2))
    apply(career, m.SellStaff(0, career.pit_crew(0).id))
    assert "pit crew" in refusal(career, full)


def test_a_gunner_drives_only_in_a_shortage_and_gear_is_bought_on_entry():
    career = winter()
    team = career.teams[0]
    for move in [m.Build(0, STOCK["bar"]), m.Recruit(0)] * 3 + [m.HirePitCrew(0)]:
        apply(career, move)
    assert refusal(career, suggested_entry(career, team))
    apply(career, m.Recruit(0, "gunner"))
    apply(career, m.Recruit(0, "gunner"))
    apply(career, m.Build(0, ARROWS))
    assert quote(career, suggested_entry(career, team)).cost == 4 * 1_750
    race(career)
    stand_in = m.Enter(0, (m.Entry(team.cars[-1].id, career.squad(0)[-1].id),))
    assert "shortage" in refusal(career, stand_in)
    for person in career.squad(0)[:3]:
        apply(career, m.SellStaff(0, person.id))
    apply(career, stand_in)
    assert starters(career)[0].skills.driver == 2


def test_a_refused_move_changes_nothing_and_is_still_priced():
    career = winter(wealth="poor")
    for _ in range(2):
        apply(career, m.Build(0, STOCK["mclaren"]))
    before, move = repr(career), m.Build(0, STOCK["mclaren"])
    with pytest.raises(Refused, match=r"costs \$389,690"):
        apply(career, move)
    assert quote(career, move).left == 1_000_000 - 3 * 389_690
    assert "turn" in refusal(career, m.Recruit(1))
    assert refusal(career, move) and not refusal(career, m.Retire(0))
    assert repr(career) == before


def test_a_winter_purchase_can_be_cancelled_and_later_fetches_half():
    career = winter()
    team = career.teams[0]
    apply(career, m.Build(0, ARROWS))
    apply(career, m.SellCar(0, team.cars[0].id))
    assert team.money == 1_750_000
    race(career)
    team.cars[0].design = STOCK["ferrari"]
    assert quote(career, m.SellCar(0, team.cars[0].id)).cost == -355_190 // 2
    assert quote(career, m.SellStaff(0, career.squad(0)[0].id)).cost == -85_000 // 2


def test_points_and_titles_pay():
    career = under_way(teams=4, rounds=1)
    prizes = [totals(team).get("prize", 0) for team in career.teams]
    assert prizes == [16 * 15_000 + 250_000, 7 * 15_000 + 150_000, 3 * 15_000 + 50_000, 0]
    champion = career.person(career.history[0].drivers[0].id)
    assert (champion.record.titles, champion.record.wins, champion.record.points) == (1, 1, 10)


def test_a_fine_comes_first_and_forces_a_sale():
    career = under_way()
    team = career.teams[0]
    team.cars[0].design = STOCK["ferrari"]
    race(career, fine=team.money + 16 * 15_000 + 1_000)
    assert (team.money, team.owed) == (0, 1_000)
    for move in (m.BuyGear(0), m.SitOut(0), suggested_entry(career, team)):
        assert "fine" in refusal(career, move)
    apply(career, m.SellCar(0, team.cars[0].id))
    assert (team.money, team.owed) == (355_190 // 2 - 1_000, 0)


def test_a_bust_champion_keeps_its_points_and_loses_the_prize():
    career = under_way(rounds=3)
    team, people = career.teams[0], career.squad(0)
    race(career, fine=9_000_000)
    apply(career, m.Retire(0))
    assert team.fate == "bust" and all(person in career.market for person in people)
    race(career)
    assert constructors(career)[0] == Standing(1, 0, team.name, 32, 2)
    assert totals(team)["prize"] == 32 * 15_000
    apply(career, m.NextYear())
    assert [(each.id, each.wealth) for each in career.active] == [(1, "rich"), (2, "poor")]


def test_a_team_with_nothing_left_to_sell_goes_bust():
    career = under_way()
    race(career, fine=9_000_000)
    team = career.teams[0]
    sales = [m.SellCar(0, car.id) for car in team.cars]
    for move in sales + [m.SellStaff(0, person.id) for person in career.squad(0)]:
        assert team.fate is None
        apply(career, move)
    assert team.fate == "bust"


def test_ties_go_to_the_better_finishes_and_then_the_earlier():
    career = winter(rounds=2)
    field = race(career)
    race(career, {"place": 2}, {"place": 1}, {"status": "retired"}, {"status": "retired"})
    assert [(row.id, row.points) for row in drivers(career)[:2]] == [
        (field[0].driver.id, 16),
        (field[1].driver.id, 16),
    ]
    career = winter(rounds=2)
    field = race(career, {"place": 2}, {"place": 3}, {"place": 4}, {"place": 1})
    race(career, {"place": 3}, {"place": 1}, {"place": 2}, {"status": "retired"})
    assert [(row.points, row.wins) for row in drivers(career)[1:3]] == [(10, 1), (10, 0)]
    assert [row.position for row in constructors(winter())] == [1, 1]


@pytest.mark.parametrize(("left", "opening"), [(0, 0), (1, 500_000), (510_000, 510_000)])
def test_sponsors_top_up_and_salaries_fall_due(left, opening):
    career = winter(teams=4, rounds=1)
    equip(career, career.teams[0])
    spent = 1_750_000 - career.teams[0].money
    race(career, *[{}] * 7, {"fine": 1_750_000 - spent - left})
    apply(career, m.NextYear())
    team = career.teams[3]
    assert team.money == opening == sum(line.amount for line in team.ledger)
    assert sum(team.accounts[2048].values()) == left
    assert quote(career, m.PaySalary(3)).cost == 2 * 85_000 + 25_000 + 110_000


def test_the_unpaid_are_released_to_the_market():
    career = under_way(rounds=1)
    apply(career, m.NextYear())
    reserve = career.squad(0)[2]
    assert "Pay or release" in refusal(career, suggested_entry(career, career.teams[0]))
    apply(career, m.Release(0, reserve.id))
    apply(career, m.PaySalary(0))
    assert reserve in career.market
    assert refusal(career, suggested_entry(career, career.teams[0])) is None


def test_a_wreck_in_qualifying_costs_the_car_and_the_spare_may_go_too():
    career = winter()
    wreck = damaged(written_off="a crash")
    race(career, {"qualifying": wreck, "in_spare": True, "condition": wreck},
         {"condition": damaged(suspension_loss=2)})  # fmt: skip
    assert [len(team.cars) for team in career.teams] == [1, 3]
    with pytest.raises(Refused, match="share a place"):
        race(career, place=2)


@pytest.mark.parametrize("name", ["", "  ", "x" * 25, "a\x1b[31m", "a\u202eb"])
def test_a_name_is_short_plain_text(name):
    assert "name" in refusal(winter(), m.Rename(0, "team", name))


def test_a_new_career_has_its_own_names_and_gaps_of_one_to_three_weeks():
    career = new_career(3, ["a", "b"], [m.Founder(name="Équipe  [b]7")], rounds=16)
    weeks = [each.week for each in career.calendar]
    assert {weeks[n + 1] - weeks[n] for n in range(15)} == {1, 2, 3}
    assert career.teams[0].name == "Équipe [b]7" and career.players == career.teams[:1]
    assert len({team.name for team in career.teams}) == 10
    assert len({team.livery for team in career.teams}) == 10
