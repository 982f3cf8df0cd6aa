"""Simulated rounds against driven: `python -m benchmarks.rounds [DRIVEN [SIMULATED [FOLDER]]]`.

Twelve designs with equal drivers race the first ten rounds of a Standard career in the dry, so many
times each way. Driven races are kept in FOLDER, if one is given, and not driven again.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from msgspec.structs import asdict, replace
from scipy.stats import spearmanr

from benchmarks.varied_designs import DESIGNS
from race.race import Race
from race.season.rounds import simulated
from race.season.terms import terms_of
from race.season.venues import shipped_circuits
from race.simulate import run
from race.timing.incidents import Incidents
from race.timing.outcome import outcome_of
from rules.season.entries import RACE_CARS, starters
from rules.weather import Weather
from tests.race.scenes import course_named
from tests.rules.season.careers import enter_all, winter

NAMES = [design.name for design in DESIGNS]


def career_at(place, seed):
    career = winter(teams=len(DESIGNS) // RACE_CARS, rounds=place + 1, seed=seed)
    enter_all(career)
    career.options = replace(career.options, weather=Weather.DRY)
    career.results = [()] * place
    field = starters(career)
    for starter, design in zip(field, DESIGNS, strict=True):
        starter.car.design = design
        starter.driver.talent = replace(starter.driver.talent, driving=5, gunnery=3)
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
    if kept and kept.exists():
        return json.loads(kept.read_text())
    race = Race(course, simulated(career_at(place, seed), course).grid)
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


def main(driven="8", simulations="30", folder=None):
    correlations, best, alike = [], defaultdict(set), []
    every = defaultdict(list)
    for place, name in enumerate(shipped_circuits()):
        course = course_named(name)
        ways = {
            "simulated": [simulate(place, course, seed) for seed in range(int(simulations))],
            "driven": [drive(place, course, seed, folder) for seed in range(int(driven))],
        }
        places, stops = map(mean_places, ways.values()), list(map(stops_of, ways.values()))
        places = list(places)
        correlations.append(spearmanr(*places).statistic)
        alike += [one == other for one, other in zip(*stops, strict=True)]
        line = f"{name:10}{terms_of(career_at(place, 0), course).kind:10}{correlations[-1]:5.2f}"
        for way, means, its_stops in zip(ways, places, stops, strict=True):
            first = means.index(min(means))
            best[way].add(NAMES[first])
            every[way] += [row for rows in ways[way] for row in rows]
            line += f"  {way}: {NAMES[first]} on {its_stops[first]} stops"
        print(line, flush=True)
    print(f"rank correlation {fmean(correlations):.2f}; the same stops in {fmean(alike):.0%}")
    for way, rows in every.items():
        home = [row["pit_stops"] for row in rows if row["status"] == "finished"]
        shares = ", ".join(f"{n}: {home.count(n) / len(home):.0%}" for n in sorted(set(home)))
        print(f"{way}: {len(best[way])} are best somewhere; {len(home) / len(rows):.0%} finish")
        print(f"  stops {shares}")


if __name__ == "__main__":
    main(*sys.argv[1:])
