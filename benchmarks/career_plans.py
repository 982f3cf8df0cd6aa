"""A person's plan for a career's first year, and the season that it leads to."""

from msgspec import Struct

from ai.season import bargaining, upkeep
from ai.season.designer import cheapest
from ai.season.manager import choose
from ai.season.temperament import GEAR
from ai.season.worth import Staffing, rounds_left
from race.lapchart.chart import Chart
from race.pits.planning import with_openings
from race.season.prospects import forecaster
from race.season.rounds import result_of, setup_of, simulated
from race.season.venues import shipped_circuits
from race.weekend.weekend import Weekend
from rules.cars.design import Design
from rules.season import moves
from rules.season.development import step_price
from rules.season.entries import RACE_CARS, starters
from rules.season.figures import FIGURES, MONEY, Ambition, Talent, price_of
from rules.season.play import apply, refusal, turn
from rules.season.standings import constructors
from rules.season.state import Options
from rules.season.suggestions import suggested_entry
from rules.season.workshop import car_value
from rules.season.years import new_career
from tests.race.scenes import course_named

ROUNDS, DRIVING = 16, 6
LAST_ORDER = 4
"""No wreck is replaced with fewer rounds left than this."""


class Plan(Struct, frozen=True):
    """Two cars of one design, and two +6 drivers. What is left over goes on development."""

    design: Design
    cheap_spare: bool = False
    gunnery: int = 2
    pit: int = 0
    sponsor: Ambition = "safe"
    reserve: int = 50_000


def career_of(seed, rules, wealths):
    founders, options = [moves.Founder(wealth) for wealth in wealths], Options(rules=rules)
    return new_career(seed, shipped_circuits(), founders, rounds=ROUNDS, options=options)


def spare_of(plan, rules):
    return cheapest(rules).design if plan.cheap_spare else plan.design


def is_affordable(plan, career):
    """By a poor team."""
    rules = career.options.rules
    cars = RACE_CARS * car_value(career, plan.design) + car_value(career, spare_of(plan, rules))
    people = RACE_CARS * price_of("driver", Talent(DRIVING, plan.gunnery, 1))
    people += price_of("pit crew", Talent(pit=plan.pit))
    fee = FIGURES.sponsors.offers[plan.sponsor].fee * rules.changing_years
    return len(plan.design.crew) == 1 and cars + people + GEAR <= MONEY.funding["poor"] + fee


def wishes(career, team, plan):
    """Its people are looked after as the AI's are."""
    good = sum(car.design == plan.design for car in team.cars)
    if career.winter:
        yield moves.Sign(team.id, plan.sponsor)
        if len(team.cars) <= RACE_CARS:
            spare = spare_of(plan, career.options.rules)
            yield moves.Build(team.id, plan.design if good < RACE_CARS else spare)
        if len(career.employed(team.id)) < RACE_CARS:
            yield moves.Recruit(team.id, "driver", DRIVING, plan.gunnery)
        if not career.pit_crew(team.id):
            yield moves.HirePitCrew(team.id, plan.pit)
    else:
        roster = Staffing(career, team)
        yield from upkeep.treatments(career, team, roster)
        if roster.short:
            yield from bargaining.signings(career, team, roster)
    wrecked = good < RACE_CARS and rounds_left(career) >= LAST_ORDER
    if wrecked:
        hurries = range(FIGURES.workshop.most_hurry, -1, -1)
        yield from (moves.Build(team.id, plan.design, hurry) for hurry in hurries)
    elif team.money - step_price(career, team) >= plan.reserve + GEAR:
        yield moves.Develop(team.id)
    yield suggested_entry(career, team, lambda car: car.design == plan.design)


def season(career, plans, by_chart=False):
    """The first teams follow the plans. The first of all may play its rounds on the lap chart."""
    while (now := turn(career)).step != "review":
        if now.step == "race":
            course = course_named(career.calendar[career.round].circuit)
            weekend = (charted if by_chart else simulated)(career, course)
            apply(career, result_of(weekend))
            continue
        team, planned = now.team, now.team.id < len(plans) and now.step == "plan"
        wanted = wishes(career, team, plans[team.id]) if planned else ()
        move = next((each for each in wanted if not refusal(career, each)), None)
        apply(career, move or choose(career, team, forecaster(career, course_named)))
    table = {row.id: row for row in constructors(career)}
    return [table[team] for team in range(len(plans))]


def charted(career, course):
    """Qualifying is simulated, the drivers choose the pace, and a keen AI answers each fight."""
    ours = [each.number for each in starters(career) if each.team.id == 0]
    weekend = Weekend.new(course, with_openings(course, setup_of(career, course, ours)))
    weekend.end_practice()
    for car in list(weekend.waiting):
        weekend.simulate(course, car)
    chart = Chart(course, weekend.grid)
    for car in chart.people:
        chart.choices(car).pace = None
    while not chart.over:
        chart.settle() if chart.fight else chart.play_lap()
    weekend.finish(chart.outcome())
    return weekend


def first_year(plan, rules, seed, by_chart=False, wealth="poor"):
    """The plan's place in the championship, against nine of the AI's teams."""
    return season(career_of(seed, rules, [wealth]), [plan], by_chart)[0]
