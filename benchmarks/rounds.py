"""A career's rounds: `python -m benchmarks.rounds [agreement|forecast|speed] [ARGUMENTS]`."""

import json
import sys
import time
from collections import Counter, defaultdict
from itertools import chain, pairwise
from pathlib import Path
from statistics import fmean, median

from msgspec.structs import asdict, replace
from scipy.stats import spearmanr

from benchmarks.varied_designs import DESIGNS
from race.race import Race
from race.season.forecast import forecast as forecast_of
from race.season.preview import previews
from race.season.rounds import result_of, simulated, weather_of
from race.season.simulation import advance
from race.season.terms import terms_of
from race.season.venues import shipped_circuits, venue
from race.simulate import run
from race.timing.incidents import Incidents
from race.timing.outcome import outcome_of
from rules.cars.car import build
from rules.house import DEFAULT, TABLETOP
from rules.season.entries import RACE_CARS, starters
from rules.season.modifying import design_fault
from rules.season.play import apply
from rules.season.state import Options
from rules.season.years import new_career
from rules.weather import Weather
from tests.race.scenes import course_named
from tests.rules.season.careers import enter_all, winter

NAMES = [design.name for design in DESIGNS]
DRIVING, ROUNDS = 5, 16
SEEDS = range(100, 1000)
"""The model was tuned on lower ones."""
RISK_BANDS = 0.03, 0.1, 1.0


def career_at(place, seed):
    career = winter(teams=len(DESIGNS) // RACE_CARS, rounds=place + 1, seed=seed)
    enter_all(career)
    career.options = replace(career.options, weather=Weather.DRY)
    career.results = [()] * place
    field = starters(career)
    for starter, design in zip(field, DESIGNS, strict=True):
        starter.car.design = design
        starter.driver.talent = replace(starter.driver.talent, driving=DRIVING, gunnery=3)
        starter.pit_crew.talent = replace(starter.pit_crew.talent, pit=2)
    return career


def rows_of(outcome):
    return [
        result.as_json()
        | {"written_off": bool(outcome.conditions[result.index].written_off)}
        | asdict(outcome.incidents.get(result.index, Incidents()))
        for result in outcome.results
    ]


def simulate(place, course, seed):
    return rows_of(simulated(career_at(place, seed), course).outcome)


def drive(place, course, seed, folder=None):
    kept = folder and Path(folder) / f"{place}-{seed}.json"
    return driven_rows(course, simulated(career_at(place, seed), course), kept)


def driven_rows(course, weekend, kept=None):
    """The weekend's race in real time, or else what the file `kept` has of it."""
    if kept and kept.exists():
        return json.loads(kept.read_text())
    race = Race(course, weekend.grid)
    rows = rows_of(outcome_of(race, run(race)))
    if kept:
        kept.write_text(json.dumps(rows))
    return rows


def mean_places(races):
    """Each design's mean place, with a car that is out counted where it is classified."""
    places = defaultdict(list)
    for row in (row for rows in races for row in rows):
        places[row["car"]].append(row["position"])
    return [fmean(places[name]) for name in NAMES]


def stops_of(races):
    """Each design's most usual number of stops."""
    home = [row for rows in races for row in rows if row["status"] == "finished"]
    counts = [Counter(row["pit_stops"] for row in home if row["car"] == name) for name in NAMES]
    return [max(each, key=each.get, default=None) for each in counts]


def agreement(driven="6", simulations="30", folder=None):
    """Twelve designs with equal drivers race a Standard career's first ten rounds, in the dry.

    Driven races are kept in `folder`, if one is given, and not driven again.
    """
    assert not any(design_fault(design, DEFAULT) for design in DESIGNS)
    correlations, best, alike = [], defaultdict(set), []
    every, foreseen = defaultdict(list), []
    for place, name in enumerate(shipped_circuits()):
        course = course_named(name)
        ways = {
            "simulated": [simulate(place, course, seed) for seed in SEEDS[: int(simulations)]],
            "driven": [drive(place, course, seed, folder) for seed in SEEDS[: int(driven)]],
        }
        places, stops = ([*map(figure, ways.values())] for figure in (mean_places, stops_of))
        career = career_at(place, 0)
        terms = terms_of(career, course)
        specs = (build(design, rules=career.options.rules).spec for design in DESIGNS)
        expected = {spec.name: forecast_of(course, terms, spec, DRIVING) for spec in specs}
        foreseen.append(spearmanr(places[1], [expected[name].total_s for name in NAMES]).statistic)
        correlations.append(spearmanr(*places).statistic)
        alike += [one == other for one, other in zip(*stops, strict=True)]
        line = f"{name:10}{terms.kind:10}{correlations[-1]:5.2f}"
        for way, means, its_stops in zip(ways, places, stops, strict=True):
            first = means.index(min(means))
            best[way].add(NAMES[first])
            every[way] += [
                row | {"planned": expected[row["car"]].stops} for rows in ways[way] for row in rows
            ]
            line += f"  {way}: {NAMES[first]} on {its_stops[first]} stops"
        print(line, flush=True)
    print(f"rank correlation {fmean(correlations):.2f}; the same stops in {fmean(alike):.0%}")
    print(f"the forecast's rank correlation with driven races is {fmean(foreseen):.2f}")
    for way, rows in every.items():
        home = [row for row in rows if row["status"] == "finished"]
        print(f"{way}: {len(best[way])} are best somewhere; {len(home) / len(rows):.0%} finish")
        planned = fmean(row["pit_stops"] == row["planned"] for row in home)
        print(f"  stops {shares([row['pit_stops'] for row in home])}; {planned:.0%} as forecast")
        means = zip(NAMES, mean_places([rows]), strict=True)
        print("  mean places:", ", ".join(f"{name} {place:.1f}" for name, place in means))


def shares(stops):
    return ", ".join(f"{n}: {stops.count(n) / len(stops):.0%}" for n in sorted(set(stops)))


def career_of(seed, rules=DEFAULT):
    return new_career(seed, shipped_circuits(), rounds=ROUNDS, options=Options(rules=rules))


def previewed_season(seed, rules):
    """Each start of an AI season: race day's preview, the result, and whether it was dry."""
    career, starts = career_of(seed, rules), []
    advance(career)
    while career.phase == "racing":
        course, dry = venue(career, course_named).course, weather_of(career) is Weather.DRY
        seen = [p for team in career.active for p in previews(career, course, team, team.entries)]
        weekend = simulated(career, course)
        starts += [(seen[weekend.starters[r.index]], r, dry) for r in weekend.outcome.results]
        apply(career, result_of(weekend))
        advance(career)
    return starts


def forecast(seasons="10", rules="standard"):
    """The forecast against the results of the AI's first seasons, and the stops made in them."""
    house = TABLETOP if rules == "tabletop" else DEFAULT
    years = [previewed_season(seed, house) for seed in SEEDS[: int(seasons)]]
    starts = [start for year in years for start in year]
    stops = [[result.pit_stops for _, result, _ in year if result.time] for year in years]
    commonest = max(max(Counter(year).values()) / len(year) for year in stops)
    print(f"stops {shares([*chain(*stops)])}; in a season, at most {commonest:.0%} alike")
    print("winners' stops", shares([r.pit_stops for _, r, _ in starts if r.position == 1]))
    home = [(seen, result) for seen, result, _ in starts if result.time]
    dry = [(seen, result) for seen, result, dry in starts if result.time and dry]
    missed = [abs(seen.place - result.position) for seen, result in home]
    print(f"{len(starts)} starts; {fmean(n <= 3 for n in missed):.0%} finish within three places")
    print(f"dry: {fmean(s.forecast.stops == r.pit_stops for s, r in dry):.0%} stop as forecast")
    errors = [r.time / s.forecast.total_s - 1 for s, r in dry if r.position == 1]
    print(f"dry: the median winner takes {median(errors):+.1%} longer")
    for low, high in pairwise((0, *RISK_BANDS)):
        if band := [
            (s.forecast.risk, not r.time) for s, r, _ in starts if low < s.forecast.risk <= high
        ]:
            risk, out = map(fmean, zip(*band, strict=True))
            print(f"{len(band)} starts with a risk of {risk:.1%}: {out:.1%} retire")


def speed(seasons="3"):
    """The CPU time of a round alone, with the circuits loaded."""
    spent = []
    for seed in SEEDS[: int(seasons) + 1]:
        career = career_of(seed)
        advance(career)
        while career.phase == "racing":
            course, began = venue(career, course_named).course, time.process_time()
            weekend = simulated(career, course)
            spent += [time.process_time() - began] * (seed != SEEDS[0])
            apply(career, result_of(weekend))
            advance(career)
    print(f"{1000 * fmean(spent):.0f} ms a round")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (agreement, forecast, speed)}
    for name in sys.argv[1:2] or parts:
        parts[name](*sys.argv[2:])
