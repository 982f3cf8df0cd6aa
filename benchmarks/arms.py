"""What guns and armour are worth: `python -m benchmarks.arms [DRIVEN [SIMULATED [FOLDER]]]`.

Five kinds of car with equal drivers race each of a Standard career's first ten rounds so many
times, with weapons and without. Driven races are kept in FOLDER, if one is given.
"""

import sys
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean, stdev

from msgspec.structs import replace

from benchmarks.rounds import career_at, driven_rows, rows_of
from benchmarks.varied_designs import FERRARI, PRIVATEER, UNARMED
from race.season.rounds import simulated
from race.season.venues import shipped_circuits
from rules.cars.design import Armour
from rules.season.entries import starters
from tests.race.scenes import course_named

BARE = replace(UNARMED, name="Bare", armour=Armour())
GUNSHIP = replace(
    FERRARI,
    name="Gunship",
    weapons=(replace(FERRARI.weapons[0], type="heavy-machine-gun"),),
    armour=replace(FERRARI.armour, front=35, back=35, left=20, right=20),
)
KINDS = BARE, UNARMED, PRIVATEER, FERRARI, GUNSHIP
FIELD = (*KINDS, *KINDS, PRIVATEER, FERRARI)


def weekend_of(place, course, seed, weapons, field=FIELD):
    career = career_at(place, seed)
    career.options = replace(career.options, weapons=weapons)
    for starter, design in zip(starters(career), field, strict=True):
        starter.car.design = design
    return simulated(career, course)


def simulate(place, course, seed, weapons):
    return rows_of(weekend_of(place, course, seed, weapons).outcome)


def drive(place, course, seed, weapons, folder=None):
    kept = folder and Path(folder) / f"arms-{place}-{seed}-{weapons}.json"
    return driven_rows(course, weekend_of(place, course, seed, weapons), kept)


def figures(races, kind):
    """Its mean place with the standard error, and the shares of races won and of starts lost."""
    starts = [[row for row in rows if row["car"] == kind.name] for rows in races]
    places = [fmean(row["position"] for row in rows) for rows in starts]
    wins = fmean(any(row["position"] == 1 for row in rows) for rows in starts)
    out = fmean(row["status"] != "finished" for rows in starts for row in rows)
    return f"{fmean(places):5.1f} ±{stdev(places) / len(places) ** 0.5:.1f}{wins:5.0%}{out:5.0%}"


def main(driven="2", simulations="20", folder=None):
    rounds = list(enumerate(map(course_named, shipped_circuits())))
    ways = ("simulated", simulate, simulations), ("driven", partial(drive, folder=folder), driven)
    print(f"{'Place, wins, out':28}", *(f"{kind.name:>20}" for kind in KINDS), sep="")
    for weapons, (way, play, count) in product((True, False), ways):
        if races := [play(*each, seed, weapons) for each in rounds for seed in range(int(count))]:
            label = f"{way}, {'weapons' if weapons else 'no weapons'}"
            print(f"{label:28}", *(f"{figures(races, kind):>20}" for kind in KINDS), sep="")


if __name__ == "__main__":
    main(*sys.argv[1:])
