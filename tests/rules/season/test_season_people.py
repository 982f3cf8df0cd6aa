import pytest

from rules.season import moves as m
from rules.season.entries import car_fault, person_fault
from rules.season.health import weeks_out
from rules.season.market import restock
from rules.season.play import apply, refusal, turn
from rules.season.standings import constructors, drivers
from rules.season.state import Standing
from tests.rules.dice import scripted
from tests.rules.season.careers import damaged, enter_all, race, under_way, winter


@pytest.mark.parametrize(
    ("lost", "below_zero", "weeks", "treated"),
    [(1, 0, 1, 0), (2, 0, 2, 1), (3, 0, 3, 1), (3, 2, 5, 3)],
)
def test_hospital_and_treatment(lost, below_zero, weeks, treated):
    career = winter()
    driver = race(career, condition=damaged(lost=lost, below_zero=below_zero))[0].driver
    money = career.teams[0].money
    assert weeks_out(career, driver) == weeks and person_fault(career, driver)
    while refusal(career, m.Treat(0, driver.id)) is None:
        apply(career, m.Treat(0, driver.id))
    assert weeks_out(career, driver) == treated
    assert money - career.teams[0].money == 15_000 * (weeks - treated)
    assert (person_fault(career, driver) is None) == (treated == 0)


@pytest.mark.parametrize("second_clone", [False, True])
def test_the_first_clone_is_free(second_clone):
    career = winter(gap=5)
    team, killed = career.teams[0], damaged(lost=3, dead=True, confetti=True)
    driver = race(career, condition=killed)[0].driver
    assert weeks_out(career, driver) == 4 and not driver.experience
    if second_clone:
        money = team.money
        apply(career, m.BuyClone(0, driver.id))
        assert money - team.money == 35_000
    race(career, condition=killed)
    assert (driver.id in career.staff) == second_clone
    assert drivers(career)[0] == Standing(1, driver.id, driver.name, 20, 2)


def test_the_market_is_rolled_from_the_table():
    career = under_way()
    career.dice = scripted(1, 1, 1, 2, 6, 5, 1, 6, 4)
    restock(career)
    assert [(p.role, p.talent.driving, p.talent.gunnery, p.value) for p in career.market] == [
        ("driver", 4, 3, 35_000),
        ("driver", 6, 4, 65_000),
        ("gunner", 4, 5, 55_000),
    ]
    assert "market" in refusal(career, m.Recruit(0))


def test_an_auction_goes_round_until_one_bidder_is_left():
    career = under_way(teams=3)
    person, money = career.market[0], [team.money for team in career.teams]
    assert "least" in refusal(career, m.Bid(0, person.id, person.value - 1_000))
    apply(career, m.Bid(0, person.id, person.value))
    assert "steps" in refusal(career, m.Bid(1, person.id, person.value + 1_500))
    assert "has $" in refusal(career, m.Bid(1, person.id, 9_000_000))
    apply(career, m.Bid(1, person.id, person.value + 1_000))
    apply(career, m.Pass(2, until_race=True))
    apply(career, m.Pass(0))
    assert person.team == 1
    assert [team.money for team in career.teams] == [
        money[0], money[1] - person.value - 1_000, money[2]
    ]  # fmt: skip
    apply(career, m.Bid(0, career.market[0].id, career.market[0].value))
    assert career.auction.bidders == [1]


def test_a_borrowed_driver_scores_for_the_borrower_and_goes_home():
    career = under_way()
    star = career.squad(0)[0]
    apply(career, m.Offer(0, 1, "loan", star.id, 10_000))
    assert turn(career)[:2] == ("answer", career.teams[1])
    apply(career, m.Accept(1))
    assert "lent" in refusal(career, m.Enter(0, (m.Entry(career.teams[0].cars[0].id, star.id),)))
    field = race(career, {"place": 3}, {"place": 4}, {"place": 1}, {"place": 2})
    assert field[2].driver is star and star.races_for == 0
    assert drivers(career)[0] == Standing(1, star.id, star.name, 20, 2)
    assert [row.points for row in constructors(career)] == [23, 23]


def test_a_car_sold_to_a_team_can_never_race():
    career = under_way()
    car, money = career.teams[1].cars[0], [team.money for team in career.teams]
    for answer in (m.Decline(1), m.Accept(1)):
        assert [team.money for team in career.teams] == money
        apply(career, m.Offer(0, 1, "car", car.id, 7))
        apply(career, answer)
    assert [team.money for team in career.teams] == [money[0] - 7, money[1] + 7]
    assert car in career.teams[0].cars and "never" in car_fault(career, car)


def test_experience_comes_from_races_and_a_pit_crews_from_its_rolls():
    career = winter(teams=1, rounds=12, wealth="poor")
    for _ in range(10):
        assert all(person.talent.pit == 0 for person in career.squad(0))
        field = race(career, {"crew_rolled": True, "kills": 1}, {"status": "absent"})
    assert field[0].pit_crew.talent.pit == 1
    assert field[0].driver.experience["driving"] == 30
    assert field[0].driver.talent.gunnery == 4
    assert not field[1].driver.experience
    enter_all(career)
    assert turn(career).step == "race"
