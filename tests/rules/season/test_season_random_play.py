from collections import Counter
from random import Random

import msgspec

from rules.season import moves
from rules.season.entries import starters
from rules.season.play import refusal, turn
from rules.season.validation import check
from rules.season.years import new_career
from tests.rules.season.careers import random_play


def holds(career):
    deals = Counter()
    for team in career.teams:
        assert sum(line.amount for line in team.ledger) == team.money >= 0
        for line in team.ledger:
            deals[line.deal] += line.amount if line.deal else 0
    assert not any(deals.values())
    places = [person.id for team in career.teams for person in career.squad(team.id)]
    places += [person.id for person in career.market] + list(career.former)
    places += [car.id for team in career.teams for car in team.cars]
    assert len(set(places)) == len(places)
    now = turn(career)
    if now.step == "race":
        seats = [p.id for each in starters(career) for p in (each.driver, each.gunner) if p]
        assert seats and len(set(seats)) == len(seats)
        if career.winter:
            assert len(starters(career)) == 2 * career.grid_teams
    elif now.step == "review":
        assert refusal(career, moves.NextYear()) is None
    else:
        way = {"plan": moves.Retire, "bid": moves.Pass, "answer": moves.Decline}[now.step]
        assert refusal(career, way(now.team.id)) is None


def test_random_legal_play_keeps_the_books_and_always_has_a_way_on():
    made, years = set(), 0
    for seed in range(5):
        career = new_career(seed, ["a", "b"], [moves.Founder("rich")], rounds=5, teams=3)
        for move in random_play(career, Random(seed), 400):
            made.add(type(move))
            holds(career)
            if career.serial % 3 == 0:
                check(career)
        years += len(career.history)
    every = set(moves.TeamMove.__subclasses__()) - {moves.Rename, moves.Repaint, moves.HandOver}
    assert every <= made and years >= 10


def test_the_same_seed_and_moves_give_the_same_career():
    careers = [new_career(7, ["a"], rounds=3, teams=2) for _ in range(2)]
    for career in careers:
        list(random_play(career, Random(1), 80))
    assert msgspec.json.encode(careers[0]) == msgspec.json.encode(careers[1])
