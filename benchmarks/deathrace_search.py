"""Is there one best Death Race team? Challengers meet our teams, with a pro playing each side.

python -m benchmarks.deathrace_search TEAM [MATCHES] [LEVEL] [RIVALS_LEVEL]
python -m benchmarks.deathrace_search search [GENERATIONS] [FILE_TO_WRITE]

A TEAM is `rammers`, `found` (the search's last answer), an archetype or a file.
The search starts from archetypes, mutates the best, and weeds them out by successive halving.
It is never shown the rammers, and it never plays the seeds on which a team is then tried.
"""

import random
import sys
from collections import Counter
from pathlib import Path
from statistics import fmean

from msgspec.structs import replace

from ai.levels import Level
from benchmarks.common import shipped
from benchmarks.deathrace import play
from race.deathrace.setup import line_up
from rules.deathrace.catalogue import load_team, shipped_teams
from rules.deathrace.construction import battle_value, most_armour, team_value
from rules.deathrace.design import LOCATIONS, Ammo, Armour, Design, Mount, Team
from rules.deathrace.files import entry_text
from rules.deathrace.legality import LIMITS, problems, team_problems
from rules.deathrace.tables import PARTS
from rules.terrain import Gear

HEATS = ((24, 4), (12, 8), (6, 16), (3, 32))
"""How many teams are left in each heat of a generation, and the matches that each has by then."""
FINAL_MATCHES = 64
TRIAL_SEED = 64_000
KEPT = {
    "rammers": Path(__file__).parents[1] / "tests/data/faults/team-rammers.toml",
    "found": Path(__file__).with_name("deathrace_found.toml"),
}
MAPS, RIVALS = shipped("hex"), shipped_teams()
WEAPONS = [name for name, weapon in PARTS.weapons.items() if not weapon.banned]


def vehicle(tons, motive, cruise_mp, driving, *turret, **more):
    return Design(
        name="Found",
        tons=tons,
        motive=motive,
        cruise_mp=cruise_mp,
        engine="xl-fusion",
        plating="heavy-ferro-fibrous",
        driving=driving,
        gunnery=LIMITS.skill_points - driving,
        weapons=tuple(Mount(name, "turret") for name in turret),
        armour=Armour(5, 5, 5, 5),
        **more,
    )


ARCHETYPES = {
    "runners": [vehicle(10, Gear.HOVER, 10, 2)] * 4,
    "sprinters": [vehicle(14, Gear.HOVER, 10, 1, supercharger=True)] * 4,
    "road racers": [vehicle(14, Gear.WHEELED, 10, 1, supercharger=True)] * 4,
    "gun platforms": [vehicle(24, Gear.TRACKED, 4, 6, "medium pulse laser", "SRM 4")] * 3,
    "monster": [vehicle(30, Gear.TRACKED, 8, 5, "medium laser", "medium laser")],
    "snipers": [vehicle(24, Gear.TRACKED, 5, 6, "large laser")] * 2,
    "swarm": [vehicle(9, Gear.HOVER, 10, 4, "SRM 2")] * 4,
    "brawlers": [vehicle(19, Gear.TRACKED, 10, 4, "small pulse laser", "small laser")] * 4,
    "marksmen": [vehicle(14, Gear.TRACKED, 10, 6, *["small pulse laser"] * 3)] * 4,
    "heavy guns": [vehicle(14, Gear.TRACKED, 10, 5, "medium pulse laser")] * 4,
    "bulldozers": [vehicle(24, Gear.TRACKED, 10, 1, bulldozer=True)] * 4,
    "fast bulldozers": [vehicle(24, Gear.TRACKED, 10, 1, bulldozer=True, supercharger=True)] * 4,
    "sprinters and blades": [
        vehicle(14, Gear.HOVER, 10, 1, supercharger=True),
        vehicle(24, Gear.TRACKED, 10, 1, bulldozer=True),
    ]
    * 2,
    "escort": [vehicle(14, Gear.HOVER, 10, 2), vehicle(14, Gear.HOVER, 10, 5, "medium laser")] * 2,
}


def plated(design, points):
    """The design with about so much armour, shared out as it is now."""
    shares = {place: had or design.armour.front + 1 for place, had in design.armour_points.items()}
    whole = sum(shares.values())
    return replace(design, armour=Armour(**{p: points * n // whole for p, n in shares.items()}))


def fitted(name, designs):
    """The team with its ammunition, and all the armour that it may carry. None if illegal."""
    loaded = [_loaded(each) for each in designs]
    team = Team(name=name, vehicles=tuple(plated(each, 0) for each in loaded))
    if team_problems(team):
        return None
    spare, vehicles = LIMITS.team_bv - team_value(team), list(team.vehicles)
    for done, index in enumerate(sorted(range(len(loaded)), key=lambda n: loaded[n].tons)):
        bare = battle_value(vehicles[index])
        most = bare + spare // (len(loaded) - done)
        options = (plated(loaded[index], n) for n in range(most_armour(loaded[index]), -1, -1))
        vehicles[index] = next(d for d in options if battle_value(d) <= most and not problems(d))
        spare -= battle_value(vehicles[index]) - bare
    return replace(team, vehicles=tuple(vehicles))


def _loaded(design):
    fed = {each.name: each.weapon for each in design.weapons if each.weapon.shots}
    ammo = tuple(Ammo(name, 0.5 if weapon.half_tons else 1) for name, weapon in fed.items())
    turret = any(each.mount == "turret" for each in design.weapons)
    armour = replace(design.armour, turret=design.armour.turret if turret else None)
    return replace(design, ammo=ammo, armour=armour)


def changed(design, chance):
    """The design with one thing altered, legally or not."""
    driving, kept = chance.randint(1, 6), list(design.weapons)
    if kept:
        kept.pop(chance.randrange(len(kept)))
    gun = Mount(chance.choice(WEAPONS), chance.choice(("turret", "turret", "front", "rear")))
    side = chance.choice(LOCATIONS[:-1])
    thicker = round(getattr(design.armour, side) * chance.choice((0.6, 1.5)))
    changes = [
        {"tons": chance.randint(4, LIMITS.tons)},
        {"tons": chance.choice((9, 14, 19, 24, LIMITS.tons))},
        {"motive": chance.choice(list(PARTS.motives)), "mods": (), "bulldozer": False},
        {"cruise_mp": design.cruise_mp + chance.choice((-2, -1, 1, 2))},
        {"engine": chance.choice(list(PARTS.engines))},
        {"driving": driving, "gunnery": LIMITS.skill_points - driving},
        {"driving": design.driving - 1, "gunnery": design.gunnery + 1},
        {"driving": design.driving + 1, "gunnery": design.gunnery - 1},
        {"weapons": (*design.weapons, gun)},
        {"weapons": (*kept, gun)},
        {"weapons": tuple(kept)},
        {"armour": replace(design.armour, **{side: thicker})},
        {"supercharger": not design.supercharger},
        {"bulldozer": not design.bulldozer},
        {"mods": () if design.mods else (chance.choice(list(PARTS.mods)),)},
    ]
    return replace(design, **chance.choice(changes))


def mutant(parents, chance):
    """A legal team that is a change or two away from one of the parents."""
    while True:
        parent = chance.choice(parents)
        designs = list(parent.vehicles)
        for _ in range(chance.randint(1, 3)):
            index, kind = chance.randrange(len(designs)), chance.random()
            if kind < 0.5:
                same = chance.random()
                designs = [changed(each, random.Random(same)) for each in designs]
            elif kind < 0.7:
                designs[index] = changed(designs[index], chance)
            elif kind < 0.85:
                designs[index] = chance.choice(chance.choice(parents).vehicles)
            elif kind < 0.95:
                designs = [designs[index]] * chance.randint(2, LIMITS.team_size)
            else:
                designs = chance.choices(designs, k=chance.randint(1, LIMITS.team_size))
        team = fitted(parent.name, designs)
        if team and team not in parents:
            return team


def challenge(team, seed, levels=(Level.PRO,)):
    """A match, and the challenger's seat. The seeds go round every rival, seat and map."""
    lap, rival = divmod(seed, len(RIVALS))
    seat, name = (lap + rival) % 2, MAPS[(seed + lap // 2) % len(MAPS)]
    order = slice(None, None, 1 - 2 * seat)
    return play(name, line_up([team, RIVALS[rival]][order], levels[order], seed=seed)), seat


def score(team, seed):
    """Half for the win, and half for the share of the points, which is less a matter of luck."""
    match, seat = challenge(team, seed)
    ours, theirs = match.state.points(seat), match.state.points(1 - seat)
    return ((match.state.winner == seat) + (ours + 1) / (ours + theirs + 2)) / 2


def search(generations, seed=0):
    """Each generation has new matches, so that a team cannot live on its early luck."""
    chance = random.Random(seed)
    parents, tally = [fitted(name, designs) for name, designs in ARCHETYPES.items()], {}

    def ranked(teams, first, count, played):
        for team in teams:
            seeds = range(first + played, first + count)
            tally.setdefault(team, []).extend(score(team, each) for each in seeds)
        return sorted(teams, key=lambda team: -fmean(tally[team]))

    for generation in range(1, generations + 1):
        teams, played = list(parents), 0
        while len(teams) < HEATS[0][0]:
            teams = list(dict.fromkeys([*teams, mutant(parents, chance)]))
        for left, count in HEATS:
            teams = ranked(teams[:left], 1000 * generation, count, played) + teams[left:]
            played = count
        parents = teams[: HEATS[-1][0] + 1]
        for team in parents:
            print(f"{generation}: {fmean(tally[team]):.2f} {described(team)}", flush=True)
    return ranked(parents[: HEATS[-1][0]], 1000 * generations, FINAL_MATCHES, played)[0]


def trial(team, count, levels=(Level.PRO,)):
    wins, played, charges, kills = Counter(), Counter(), Counter(), 0
    for seed in range(TRIAL_SEED, TRIAL_SEED + count):
        match, seat = challenge(team, seed, levels)
        state, rival = match.state, match.setup.entrants[1 - seat].team.name
        played[rival] += 1
        wins[rival] += state.winner == seat
        kills += state.kill_points[seat]
        landed = (e for e in match.events if e.kind == "contact")
        charges.update(state.vehicles[e.car].team == seat for e in landed)
    print(described(team))
    print(f"wins {wins.total()} of {count}:", {n: f"{wins[n]} of {played[n]}" for n in played})
    print(
        f"a match: {kills / count:.1f} points for kills, {charges[True] / count:.1f} rams made,"
        f" {charges[False] / count:.1f} suffered"
    )


def described(team):
    def one(d):
        extras = [*d.mods, *["supercharger"] * d.supercharger, *["blade"] * d.bulldozer]
        guns = [f"{each.mount} {each.name}" for each in d.weapons]
        armour = "/".join(map(str, d.armour_points.values()))
        build = f"{d.tons} t {d.motive}, cruise {d.cruise_mp}, driving {d.driving}, {armour}"
        return ", ".join([build, *extras, *guns])

    lines = list(map(one, team.vehicles))
    return f"from {team.name}: " + "; ".join(
        f"{lines.count(line)} x {line}" for line in dict.fromkeys(lines)
    )


if __name__ == "__main__":
    what, *more = sys.argv[1:] or ["rammers"]
    if what == "search":
        best = search(int(more[0]) if more else 3)
        for path in more[1:]:
            Path(path).write_text(entry_text(best))
        trial(best, 100)
    else:
        built = fitted(what, ARCHETYPES[what]) if what in ARCHETYPES else None
        team = built or load_team(str(KEPT.get(what, what)))
        trial(team, int(more[0]) if more else 100, [*map(Level, more[1:])] or [Level.PRO])
