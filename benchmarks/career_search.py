"""A search for the plan that best wins a poor team its first title. It is handed no design.

Plain cars are improved part by part under random beliefs. The plans then race one another, and the
better half are varied, over and over. The last few meet the AI's teams.
"""

from collections import defaultdict
from random import Random
from statistics import fmean

from msgspec.structs import replace

from ai.season.designer import CHANGES, alternatives, car_of, is_legal, plain_cars
from benchmarks.career_plans import Plan, career_of, first_year, is_affordable, season
from benchmarks.common import on_all_cores
from race.season.prospects import forecaster
from rules.cars.design import FACES
from rules.cars.parts import PARTS
from rules.season.figures import FIGURES, LIMITS
from tests.race.scenes import course_named

POPULATION, GENERATIONS, PASSES = 30, 8, 3
FINALS = ((8, 3), (3, 6))
"""So many plans each have so many more seasons against the AI."""
SETTINGS = {
    "cheap_spare": (False, True),
    "gunnery": (2, 4, 6),
    "pit": (0, 2, 4, 6),
    "sponsor": tuple(FIGURES.sponsors.offers),
    "reserve": (0, 50_000, 150_000, 300_000),
}


def details(car):
    """Changes that the AI's designers do not try."""
    design = car.design
    armour, tank, wheels = design.armour, design.tank, design.wheels
    for face in FACES:
        for step in (-6, 6):
            points = max(getattr(armour, face) + step, 0)
            yield replace(design, armour=replace(armour, **{face: points}))
    for step in (-3, -1, 1, 3):
        yield replace(design, tank=replace(tank, gallons=max(tank.gallons + step, 1)))
    for wing in ("spoiler", "airdam"):
        fitted = getattr(design.wings, wing)
        yield replace(design, wings=replace(design.wings, **{wing: not fitted}))
    yield from (replace(design, wheels=replace(wheels, shocks=each)) for each in PARTS.shocks)
    yield from (replace(design, chassis=each) for each in PARTS.chassis)


def neighbours(design, change, rules):
    drafts = alternatives(design, change, rules)
    return [draft.design for draft in drafts if is_legal(draft.design, rules)]


def newcomer(career, rng):
    rules, forecast = career.options.rules, forecaster(career, course_named)
    care, aggression = rng.uniform(0, 2), rng.uniform(0, 2)
    dollars_a_point = rng.choice((60_000, 150_000, 400_000))
    plan = None
    while not (plan and is_affordable(plan, career)):
        settings = {key: rng.choice(values) for key, values in SETTINGS.items()}
        plan = Plan(rng.choice(plain_cars(rules)).design, **settings)

    def loss(design):
        car = car_of(design, rules)
        times, guns, armour = forecast(car.spec)
        return fmean(times) + aggression * guns + care * armour + car.sheet.cost / dollars_a_point

    for _ in range(PASSES):
        for change in rng.sample([*CHANGES, details], len(CHANGES) + 1):
            designs = (plan.design, *neighbours(plan.design, change, rules))
            plans = (replace(plan, design=design) for design in sorted(designs, key=loss))
            plan = next(each for each in plans if is_affordable(each, career))
    return plan


def offspring(plan, mate, career, rng):
    while True:
        settings = {key: getattr(rng.choice((plan, mate)), key) for key in SETTINGS}
        key = rng.choice(list(SETTINGS))
        settings[key] = rng.choice(SETTINGS[key])
        designs = neighbours(plan.design, rng.choice([*CHANGES, details]), career.options.rules)
        child = Plan(rng.choice([plan.design, *designs]), **settings)
        if is_affordable(child, career):
            return child


def heat(case):
    plans, rules, seed = case
    return [row.points for row in season(career_of(seed, rules, ["poor"] * len(plans)), plans)]


def trial(case):
    return first_year(*case).points


def search(rules, seed):
    """Its seasons have negative seeds, so that the plan can be judged on others."""
    rng, career, size = Random(seed), career_of(-1, rules, []), LIMITS.teams
    plans, form = [newcomer(career, rng) for _ in range(POPULATION)], defaultdict(list)
    for generation in range(GENERATIONS):
        if generation:
            del plans[POPULATION // 2 :]
            plans += [offspring(plan, rng.choice(plans), career, rng) for plan in plans]
        rng.shuffle(plans)
        heats = [plans[at : at + size] for at in range(0, POPULATION, size)]
        cases = [(each, rules, -rng.randrange(1, 10**6)) for each in heats]
        for entered, points in zip(heats, on_all_cores(heat, cases), strict=True):
            for plan, scored in zip(entered, points, strict=True):
                form[plan].append(scored)
        # Rivals get better, so only recent form counts. One season is shaded toward the mean.
        usual = fmean(form[plan][-1] for plan in plans)
        plans.sort(key=lambda plan: -fmean([usual, *form[plan][-3:]]))
    plans, form = list(dict.fromkeys(plans)), defaultdict(list)
    for count, seasons in FINALS:
        seeds = [-rng.randrange(1, 10**6) for _ in range(seasons)]
        cases = [(plan, rules, each) for plan in plans[:count] for each in seeds]
        for (plan, *_), points in zip(cases, on_all_cores(trial, cases), strict=True):
            form[plan].append(points)
        plans = sorted(plans[:count], key=lambda plan: -fmean(form[plan]))
    return plans[0]
