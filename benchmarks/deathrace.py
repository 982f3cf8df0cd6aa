"""Death Race matches: how they end, the AI's strength, its speed and the odds shown.

python -m benchmarks.deathrace matches|strength|speed [MATCHES] [MAP ...]
"""

import random
import statistics
import sys
import time
from collections import Counter, defaultdict
from functools import cache

from ai.deathrace.player import advise
from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from maps.catalogue import load_course
from race.deathrace.hex_track import hex_track_of
from race.deathrace.match import DeathRaceMatch
from race.deathrace.setup import DEFAULT_MAP, line_up
from rules.deathrace.catalogue import shipped_teams
from rules.deathrace.events import Check
from rules.deathrace.odds import odds

PAIRINGS = [("ace", "rookie"), ("ace", "random"), ("ace", "pro"), ("pro", "rookie")]


@cache
def table(name):
    return hex_track_of(load_course(name))


def play(name, setup):
    """A seat with no level picks among the legal moves at random. An illegal move would raise."""
    match, chance = DeathRaceMatch(table(name), setup), random.Random(setup.seed)
    match.run()
    while not match.over:
        match.apply(chance.choice(match.game.legal_moves(match.state)))
        match.run()
    return match


def one_match(case):
    name, seed = case
    match = play(name, line_up(seed=seed))
    rolls = Counter((e.needs, e.passed) for e in match.events if isinstance(e, Check))
    return name, match.state, Counter(event.kind for event in match.events), rolls


def matches(maps, count):
    by_map, events, rolls = defaultdict(list), Counter(), Counter()
    cases = [(maps[seed % len(maps)], seed) for seed in range(count)]
    for name, state, counts, checks in on_all_cores(one_match, cases):
        by_map[name].append(state)
        events += counts
        rolls += checks
    by_map["all"] = [state for states in by_map.values() for state in states]
    for name, states in by_map.items():
        laps = sum(sum(state.lap_points) for state in states)
        kills = sum(sum(state.kill_points) for state in states)
        print(
            f"{name + ' (default)' * (name == DEFAULT_MAP):22}{len(states):4} matches,"
            f" median {statistics.median(state.turn for state in states):g} turns,"
            f" nine in ten within {sorted(s.turn for s in states)[len(states) * 9 // 10]},"
            f" kills {kills / (laps + kills):.0%} of points,",
            dict(Counter(state.ending for state in states)),
        )
    won = Counter(s.teams[s.winner] for s in by_map["all"] if s.winner is not None)
    played = Counter(team for state in by_map["all"] for team in state.teams)
    print("wins:", {team: f"{won[team] / n:.0%}" for team, n in played.items()})
    print("events a match:", {kind: round(n / count, 1) for kind, n in events.items()})
    for needs in range(3, 13):
        if made := rolls[needs, True] + rolls[needs, False]:
            shown = odds("", needs, {}).chance
            print(f"needs {needs}: shown {shown:.1%}, {rolls[needs, True] / made:.1%} of {made}")


def one_duel(case):
    """Each pair of teams and each map is played from both seats."""
    name, number, players = case
    seed, seat = divmod(number, 2)
    levels = [None if player == "random" else Level(player) for player in players]
    teams = random.Random(seed).sample(shipped_teams(), 2)
    return play(name, line_up(teams, levels[:: 1 - 2 * seat], seed=seed)).state.winner == seat


def strength(maps, count):
    for players in PAIRINGS:
        cases = [(maps[number // 2 % len(maps)], number, players) for number in range(count)]
        wins = sum(on_all_cores(one_duel, cases))
        print(
            f"{players[0]} beats {players[1]} in {wins} of {count}: {wins / count:.0%}", flush=True
        )


def speed(maps, count):
    spent = defaultdict(list)

    def timed(label, work, *arguments):
        began = time.process_time()
        result = work(*arguments)
        spent[label].append(1000 * (time.process_time() - began))
        return result

    for seed in range(count):
        course = load_course(maps[seed % len(maps)])
        laid = timed("laying the table", hex_track_of, course)
        match = DeathRaceMatch(laid, line_up(levels=[Level.ACE], seed=seed))
        while not match.over:
            timed("baseline: sorting 10,000 numbers", sorted, range(10_000, 0, -1))
            advice = timed("an ace's decision", advise, match.game, match.state, Level.ACE)
            if advice.plan:
                reach = timed("reachable area", match.game.reach, match.state, advice.move.vehicle)
                timed("path preview", reach.to, advice.plan.end.cell)
            match.apply(advice.move)
    for label, times in spent.items():
        print(f"{label}: median {statistics.median(times):.2f} ms, worst {max(times):.1f} ms")


if __name__ == "__main__":
    what = sys.argv[1] if len(sys.argv) > 1 else "matches"
    work, usual = {"matches": (matches, 500), "strength": (strength, 100), "speed": (speed, 8)}[
        what
    ]
    work(sys.argv[3:] or shipped("hex"), int(sys.argv[2]) if len(sys.argv) > 2 else usual)
