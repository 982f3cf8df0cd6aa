"""When a team builds, replaces and modifies its cars."""

from collections.abc import Iterator

from msgspec.structs import replace

from ai.season.designer import Draft, best_within, cheapest, improvements, merit
from ai.season.temperament import GEAR, spare_cash, temperament
from ai.season.worth import garage, merit_worth, rounds_left, seat_worth
from rules.season import moves
from rules.season.entries import RACE_CARS
from rules.season.figures import FIGURES, resale
from rules.season.moves import Move
from rules.season.play import quote
from rules.season.state import Career, Team
from rules.season.workshop import car_value

FULL_GARAGE = RACE_CARS + 1
USUAL_BUILD_WEEKS, USUAL_MODIFY_WEEKS = 4, 2
LATER_ROUNDS = 8
"""A car serves next year too, which is reckoned as so many more rounds."""
URGENT_SHARE = 2 / 3
"""A team with one car spends this share of its money, reserve and all, on a second."""
BUDGET_STEP = 5_000
LEAST_GAIN = 0.5
"""The least gain in merit that is worth the workshop's time."""


def draft_for(career: Career, team: Team, budget: float) -> Draft:
    """The cheapest car there is, if the budget buys none."""
    preferences, rules = temperament(career, team).preferences, career.options.rules
    return best_within(int(budget // BUDGET_STEP) * BUDGET_STEP, preferences, rules) or cheapest(
        rules
    )


def order(career: Career, team: Team, draft: Draft) -> moves.Build:
    """The car is built under the team's name and in its colours."""
    name = f"{team.name.split()[0]} {draft.design.engine.cid}/{career.year % 100:02}"
    return moves.Build(team.id, replace(draft.design, name=name, livery=team.livery))


def replacements(career: Career, team: Team) -> Iterator[Move]:
    """During the season: a race car if it will earn its keep, and a spare if money is easy."""
    cars, cash = garage(career, team), spare_cash(career, team)
    rounds = _rounds_after(career, USUAL_BUILD_WEEKS)
    if not cars:
        draft = draft_for(career, team, team.money - GEAR)
        yield _hurried(career, team, order(career, team, draft))
    elif len(cars) < RACE_CARS and rounds:
        draft = draft_for(career, team, max(cash, URGENT_SHARE * team.money))
        if seat_worth(career, team) * (rounds + LATER_ROUNDS) >= resale(draft.cost):
            yield _hurried(career, team, order(career, team, draft))
    elif len(cars) == RACE_CARS and rounds:
        draft = draft_for(career, team, cash)
        if draft.cost <= cash and draft.merit >= merit(cars[-1].design, career.options.rules):
            yield order(career, team, draft)


def upgrades(career: Career, team: Team) -> Iterator[Move]:
    """The modification or new car that gains most over its cost, and the sale of what it ousts."""
    cars, rules, cash = garage(career, team), career.options.rules, spare_cash(career, team)
    ready = [car for car in cars if car.ready_week <= career.week]
    if len(ready) > FULL_GARAGE:
        yield moves.SellCar(team.id, ready[-1].id)
    if len(ready) < len(cars) or len(cars) < FULL_GARAGE or cash <= 0:
        return
    chances: list[tuple[float, Move]] = []
    for car in cars[:RACE_CARS]:
        for draft in improvements(car.design, rules):
            worth = _worth(career, team, draft.merit - merit(car.design, rules), USUAL_MODIFY_WEEKS)
            if draft.cost <= cash:
                chances.append((worth - draft.cost, moves.Modify(team.id, car.id, draft.design)))
    if (draft := draft_for(career, team, cash)).cost <= cash:
        gain = draft.merit - merit(cars[RACE_CARS - 1].design, rules)
        cost = draft.cost - resale(car_value(career, cars[-1].design))
        worth = _worth(career, team, gain, USUAL_BUILD_WEEKS)
        chances.append((worth - max(cost, 0), order(career, team, draft)))
    chances.sort(key=lambda chance: -chance[0])
    yield from (move for profit, move in chances if profit > 0)


def _worth(career: Career, team: Team, gain: float, weeks: int) -> float:
    rounds = rounds_left(career) if career.winter else _rounds_after(career, weeks)
    if gain < LEAST_GAIN or not rounds:
        return 0.0
    return gain * merit_worth(career, team) * (rounds + LATER_ROUNDS)


def _rounds_after(career: Career, weeks: int) -> int:
    return sum(each.week >= career.week + weeks for each in career.calendar[career.round :])


def _hurried(career: Career, team: Team, build: moves.Build) -> moves.Build:
    """The order is hurried as far as the rounds that it saves will repay."""

    def profit(move: moves.Build) -> float:
        terms = quote(career, move)
        rounds = sum(chance * _rounds_after(career, weeks) for weeks, chance in terms.weeks)
        return rounds * seat_worth(career, team) - terms.cost

    hurries = (replace(build, hurry=n + 1) for n in range(FIGURES.workshop.most_hurry))
    return max([build, *(move for move in hurries if not quote(career, move).refusal)], key=profit)
