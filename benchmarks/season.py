"""The AI's seasons: `python -m benchmarks.season [balance|decade [COUNT]|speed|kill]`."""

import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from copy import deepcopy
from functools import partial
from pathlib import Path
from statistics import fmean

from benchmarks.common import on_all_cores
from race.season import files
from race.season.simulation import advance, play_rounds
from race.season.venues import shipped_circuits
from rules.season.entries import starters
from rules.season.figures import MONEY
from rules.season.moves import NextYear
from rules.season.play import apply
from rules.season.standings import constructors
from rules.season.years import new_career
from tests.race.scenes import course_named

ROUNDS, YEARS, KILLS = 16, 10, 20


def career_of(seed, rounds=ROUNDS):
    return new_career(seed, shipped_circuits(), rounds=rounds)


def one_season(seed):
    career = career_of(seed)
    last = list(play_rounds(career, load=course_named))[-1]
    raced = {result["team"] for result in last["results"]}
    return [
        {
            "wealth": (team := career.teams[row.id]).wealth,
            "points": row.points,
            "top three": row.position <= 3,
            "champion": row.position == 1,
            "last round": team.name in raced,
            "bust": team.fate is not None,
            "write-offs": team.record.write_offs,
            "deaths": team.record.deaths,
            "ledger": Counter(line.kind for line in team.ledger),
            "adds up": sum(line.amount for line in team.ledger) == team.money,
        }
        for row in constructors(career)
    ]


def balance(seasons="100"):
    years = list(on_all_cores(one_season, range(int(seasons))))
    teams = [team for year in years for team in year]
    for wealth in (*MONEY.funding, None):
        own = [team for team in teams if wealth in (None, team["wealth"])]
        shares = ("top three", "champion", "last round", "bust")
        print(
            f"{wealth or 'all':8}{len(own):5} teams:",
            *(
                f"{key} {fmean(t[key] for t in own):.1f},"
                for key in ("points", "write-offs", "deaths")
            ),
            ", ".join(f"{key} {fmean(team[key] for team in own):.1%}" for key in shares),
        )
    poor = sum(any(t["top three"] and t["wealth"] == "poor" for t in year) for year in years)
    fewest = min(sum(team["last round"] for team in year) for year in years)
    print(f"a poor team is in the top three in {poor} of {len(years)} seasons")
    print(f"{sum(t['bust'] for t in teams)} teams go bust; at least {fewest} race the last round")
    print(f"{sum(not team['adds up'] for team in teams)} ledgers do not add up")
    print("ledger lines:", dict(sum((team["ledger"] for team in teams), Counter())))


def ten_years(seed):
    career, engines, grids, richest = career_of(seed), Counter(), [], 0
    modifying, in_season, copies = [], [], set()

    def watch(now):
        nonlocal richest
        richest = max(richest, *(team.money for team in now.teams))
        copies.update(news for news in now.news[-4:] if news.text.code == "career.copies")

    for year in range(YEARS):
        if year:
            apply(career, NextYear())
        advance(career, watch, course_named)
        teams = career.active
        while career.phase == "racing":
            field = starters(career)
            engines.update(starter.car.design.engine.cid for starter in field)
            grids.append(len(field))
            next(play_rounds(career, watch, course_named))
            advance(career, watch, course_named)
        weeks = [[line.week for line in t.ledger if line.kind == "modification"] for t in teams]
        modifying.append(sum(map(bool, weeks)))
        in_season.append(sum(map(any, weeks)))
    [(cid, starts)] = engines.most_common(1)
    return (
        f"seed {seed}: {len({year.teams[0].id for year in career.history})} champions; "
        f"{cid} cid in {starts / engines.total():.0%} of starts; "
        f"{min(modifying)} to {max(modifying)} teams modify a car in a year "
        f"(mean {fmean(modifying):.1f}, and {fmean(in_season):.1f} in mid-season); "
        f"the most money is ${richest:,}; {len(copies)} copies; "
        f"{sum(team.fate is not None for team in career.teams)} teams go bust; "
        f"at least {min(grids)} cars are entered"
    )


def decade(careers="10", first_seed="200"):
    seeds = range(int(first_seed), int(first_seed) + int(careers))
    for line in on_all_cores(ten_years, seeds):
        print(line, flush=True)


def speed():
    """From a cold start, in an empty user folder, beside a command that only starts up."""
    hairpin = [sys.executable, "-c", "from game.commands.main import main; main()"]
    for words in (["car", "list"], *(["season", "sim", "--seed", seed] for seed in "123")):
        with tempfile.TemporaryDirectory() as home:
            began, before = time.perf_counter(), os.times()
            env = os.environ | {"HAIRPIN_HOME": home}
            subprocess.run([*hairpin, *words], env=env, check=True, capture_output=True)
            cpu_s = sum(os.times()[2:4]) - sum(before[2:4])
            print(f"{' '.join(words)}: {time.perf_counter() - began:.1f} s, {cpu_s:.1f} s of CPU")


def play_until_killed(slot, saved, under_way):
    def save(career):
        files.save(slot, career)
        saved.value += 1
        under_way.set()

    career = files.load(slot).career
    rest_of_year = partial(play_rounds, career, save, course_named)
    while True:
        list(rest_of_year())
        apply(career, NextYear())
        save(career)


def kill():
    """Each must open as an unbroken run stood at the step last saved, or the one being saved."""
    steps, career, chance = [], career_of(1, 4), random.Random(1)
    rest_of_year = partial(
        play_rounds, career, lambda now: steps.append(deepcopy(now)), course_named
    )
    with tempfile.TemporaryDirectory() as folder:
        slot = files.CareerSlot("killed", Path(folder) / "killed.json")
        files.save(slot, career)
        done = right = 0
        for _ in range(KILLS):
            saved, under_way = multiprocessing.RawValue("q", done), multiprocessing.Event()
            process = multiprocessing.Process(
                target=play_until_killed, args=(slot, saved, under_way)
            )
            process.start()
            under_way.wait(60)
            time.sleep(chance.uniform(0.0, 0.15))
            process.kill()
            process.join()
            while len(steps) <= saved.value:
                list(rest_of_year())
                apply(career, NextYear())
                steps.append(deepcopy(career))
            opened, done = files.load(slot), saved.value
            done += opened.career == steps[done]
            right += opened.career == steps[done - 1] and not opened.message
    print(f"{right} of {KILLS} kills, over {done} steps, open at the last finished step")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (balance, decade, speed, kill)}
    for name in sys.argv[1:2] or parts:
        parts[name](*sys.argv[2:])
