"""When a team builds, replaces and modifies its cars."""

from collections.abc import Iterator

from msgspec.structs import replace

from ai.season.designer import Draft, cheapest
from ai.season.engineer import Engineer
from ai.season.finances import investable
from ai.season.temperament import GEAR, spare_cash, temperament
from ai.season.worth import later_rounds, merit_worth, rounds_left, seat_worth
from rules.cars.design import Design
from rules.season import moves
from rules.season.entries import RACE_CARS
from rules.season.figures import FIGURES, resale
from rules.season.moves import Move
from rules.season.play import quote
from rules.season.state import Career, Team, TeamCar
from rules.season.workshop import car_value

FULL_GARAGE = RACE_CARS + 1
USUAL_BUILD_WEEKS, USUAL_MODIFY_WEEKS = 4, 2
URGENT_SHARE = 2 / 3
"""A team with one car spends this share of its money, reserve and all, on a second."""
LEAST_GAIN = 0.05
"""The least gain in merit that is worth the workshop's time."""
Order = moves.Build | moves.Modify


def new_car(engineer: Engineer, budget: float) -> moves.Build:
    """A car for the gap in the garage: one to race, or a spare if that is the better value."""
    career, team, cars = engineer.career, engineer.team, engineer.garage
    rate, use = _rate(career, team, USUAL_BUILD_WEEKS), temperament(career, team).spare_use
    draft = engineer.new_car(budget, rate)
    if len(cars) >= RACE_CARS:
        second = engineer.merit_of(cars[RACE_CARS - 1])

        def profit(draft: Draft) -> float:
            raced, spare = sorted((second, engineer.merit(draft.design)), reverse=True)
            return (raced + use * spare) * rate - draft.cost

        draft = max(draft, engineer.new_car(budget, use * rate), key=profit)
    return moves.Build(team.id, _badged(career, team, draft.design))


def replacements(engineer: Engineer) -> Iterator[Move]:
    """During the season: a race car if it will earn its keep, and a spare if there is the money."""
    career, team, cars = engineer.career, engineer.team, engineer.garage
    cash, rounds = spare_cash(career, team), _rounds_after(career, USUAL_BUILD_WEEKS)
    least = cheapest(career.options.rules).cost
    if not cars:
        yield _hurried(career, team, new_car(engineer, team.money - GEAR))
    elif len(cars) < RACE_CARS and rounds and team.money >= least:
        build = new_car(engineer, max(cash, URGENT_SHARE * team.money))
        earns = seat_worth(career, team) * (rounds + later_rounds(career))
        if earns >= resale(car_value(career, build.design)):
            yield _hurried(career, team, build)
    elif len(cars) == RACE_CARS and rounds and cash >= least:
        yield new_car(engineer, cash)


def upgrades(engineer: Engineer) -> Iterator[Move]:
    """The sale of a car that has been ousted, and the orders that pay."""
    career, team, cars = engineer.career, engineer.team, engineer.garage
    ready = [car for car in cars if car.ready_week <= career.race_week]
    if len(ready) > FULL_GARAGE:
        yield moves.SellCar(team.id, ready[-1].id)
    elif len(ready) == len(cars) >= RACE_CARS:
        yield from orders(engineer, investable(career, team))


def orders(engineer: Engineer, budget: float) -> list[Order]:
    """The modifications and new car that are worth their price, the best for each dollar first."""
    career, team, cars = engineer.career, engineer.team, engineer.garage
    chances: list[tuple[float, Order]] = []
    if budget <= 0 or not rounds_left(career):
        return []
    for car in (each for each in cars[:RACE_CARS] if each.ready_week <= career.week):
        if draft := engineer.modification(car, budget, _rate(career, team, USUAL_MODIFY_WEEKS)):
            chances += _ways_to_modify(engineer, car, draft, budget)
    sale = resale(car_value(career, cars[-1].design)) if len(cars) >= FULL_GARAGE else 0
    if sale and budget > cheapest(career.options.rules).cost:
        rate = _rate(career, team, USUAL_BUILD_WEEKS)
        draft = engineer.new_car(budget, rate)
        second, last = engineer.merit_of(cars[RACE_CARS - 1]), engineer.merit_of(cars[-1])
        if (gain := engineer.merit(draft.design) - second) >= LEAST_GAIN:
            gain += temperament(career, team).spare_use * (second - last)
            build = moves.Build(team.id, _badged(career, team, draft.design))
            chances.append(((gain * rate + sale) / draft.cost, build))
    chances.sort(key=lambda chance: -chance[0])
    return [move for payback, move in chances if payback > 1]


def _ways_to_modify(
    engineer: Engineer, car: TeamCar, draft: Draft, budget: float
) -> Iterator[tuple[float, Order]]:
    """Each hurry, and what a dollar brings back. While the car is in the works, the spare races."""
    career, team = engineer.career, engineer.team
    gain, worth = engineer.merit(draft.design) - engineer.merit_of(car), merit_worth(career, team)
    if gain < LEAST_GAIN or gain * _rate(career, team, 0) < draft.cost:
        return
    spares = [engineer.merit_of(each) for each in engineer.garage[RACE_CARS:]]
    absence = seat_worth(career, team)
    absence = min(absence, (engineer.merit_of(car) - spares[0]) * worth) if spares else absence
    design = _badged(career, team, draft.design)
    for hurry in range(1 if career.winter else FIGURES.workshop.most_hurry + 1):
        terms = quote(career, move := moves.Modify(team.id, car.id, design, hurry))
        if not terms.refusal and terms.cost <= budget:
            raced = sum(chance * _rounds_after(career, weeks) for weeks, chance in terms.weeks)
            earns = gain * worth * (raced + later_rounds(career))
            yield (earns - absence * (rounds_left(career) - raced)) / terms.cost, move


def _badged(career: Career, team: Team, design: Design) -> Design:
    """The design under the team's name and in its colours."""
    name = f"{team.name.split()[0]} {design.engine.cid}/{career.year % 100:02}"
    return replace(design, name=name, livery=team.livery)


def _rate(career: Career, team: Team, weeks: int) -> float:
    """What a point of merit is worth on a car that is so many weeks from racing."""
    return merit_worth(career, team) * (_rounds_after(career, weeks) + later_rounds(career))


def _rounds_after(career: Career, weeks: int) -> int:
    """In winter work takes no time."""
    ready = 0 if career.winter else career.week + weeks
    return sum(each.week >= ready for each in career.calendar[career.round :])


def _hurried(career: Career, team: Team, build: moves.Build) -> moves.Build:
    """The order is hurried as far as the rounds that it saves will repay."""

    def profit(move: moves.Build) -> float:
        terms = quote(career, move)
        rounds = sum(chance * _rounds_after(career, weeks) for weeks, chance in terms.weeks)
        return rounds * seat_worth(career, team) - terms.cost

    hurries = (replace(build, hurry=n + 1) for n in range(FIGURES.workshop.most_hurry))
    return max([build, *(move for move in hurries if not quote(career, move).refusal)], key=profit)
