"""The Death Race on the command line: `sim --mode deathrace`, and its part of `hairpin car`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from ai.levels import Level
from game.commands.race_options import GRAND_PRIX_OPTIONS, map_named
from game.terminal import (
    print_fields,
    print_json,
    print_table,
    print_verdict,
    readable,
    say,
)
from rules.house import load_rules

if TYPE_CHECKING:
    from race.deathrace.hex_track import HexTrack
    from race.deathrace.match import DeathRaceMatch
    from race.deathrace.setup import DeathRaceSetup
    from rules.deathrace.design import Design, Team

UNUSED: tuple[str, ...] = (
    "laps",
    "car_class",
    "tyres",
    "weapons",
    "damage",
    "time",
    *GRAND_PRIX_OPTIONS,
)


def prepare(options: Mapping[str, Any], seed: int) -> tuple["HexTrack", "DeathRaceSetup"]:
    """The match that the race options describe, with the AI in every seat."""
    from maps.catalogue import load_course
    from race.deathrace.hex_track import hex_track_of
    from race.deathrace.setup import DEFAULT_MAP, DEFAULT_TEAMS, MAX_TEAMS, line_up
    from rules.deathrace.catalogue import load_team

    teams = [load_team(name) for name in options["car"] or ()]
    count = options["cars"] or max(DEFAULT_TEAMS, len(teams))
    if count > MAX_TEAMS:
        raise typer.BadParameter(f"a Death Race has 1 to {MAX_TEAMS} teams", param_hint="--cars")
    table = hex_track_of(load_course(map_named(options["map_"], DEFAULT_MAP, options["reverse"])))
    levels, rules = options["ai"] or [Level.PRO], load_rules(options["rules"])
    return table, line_up(teams, levels, seed=seed, count=count, rules=rules)


def ai_game(options: Mapping[str, Any], seed: int) -> "DeathRaceMatch":
    from race.deathrace.match import DeathRaceMatch

    return DeathRaceMatch(*prepare(options, seed))


def print_summaries(summaries: list[dict[str, Any]]) -> None:
    first = summaries[0]
    title = f"Death Race on {first['map']}"
    if len(summaries) > 1:
        rows = []
        for each in summaries:
            score = " to ".join(str(result["victory_points"]) for result in each["results"])
            rows.append(
                (each["seed"], each["winner"] or "a draw", score, each["turns"], each["ending"])
            )
        print_table(title, (">Seed", "Winner", "Points", ">Turns", "Ended by"), rows)
        return
    keys = ("position", "driver", "ai", "laps", "kills", "survivors", "victory_points")
    print_table(
        f"{title}, seed {first['seed']}",
        (">Pos", "Team", "AI", ">Laps", ">Kills", ">Survivors", ">Points"),
        ([result[key] for key in keys] for result in first["results"]),
    )
    say(f"Winner after {first['turns']} turns ({first['ending']}): {first['winner'] or 'nobody'}")


def listed() -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The facts of the vehicles and of the teams, each with what to type for it."""
    from rules.deathrace.catalogue import entry_files, known_entries
    from rules.deathrace.files import read_entry

    read = readable(entry_files(), known_entries(), read_entry)
    entries = [{"car": typed, **_facts(entry)} for typed, entry in read]
    return [e for e in entries if "tons" in e], [e for e in entries if "vehicles" in e]


def print_listed(vehicles: list[dict[str, Any]], teams: list[dict[str, Any]]) -> None:
    keys = ("car", "name", "motive", "tons", "cruise_mp")
    rows = ([*(each[key] for key in keys), _rated(each)] for each in vehicles)
    print_table("Death Race vehicles", ("Car", "Name", "Motive", ">Tons", ">Cruise", ">BV"), rows)
    rows = (
        [each["car"], each["name"], ", ".join(v["name"] for v in each["vehicles"]), _rated(each)]
        for each in teams
    )
    print_table("Death Race teams", ("Car", "Name", "Vehicles", ">BV"), rows)


def check(path: Path, *, as_json: bool) -> bool:
    """Print a vehicle's or a team's sheet. True if it is legal."""
    from rules.deathrace.files import read_entry

    facts = _facts(read_entry(path))
    if as_json:
        print_json({**facts, "file": str(path)})
    else:
        for vehicle in facts.get("vehicles", [facts]):
            _print_sheet(vehicle)
        if "vehicles" in facts:
            say(f"{facts['name']}: battle value {_value(facts)}")
        print_verdict(path, facts["problems"])
    return bool(facts["legal"])


def _facts(entry: "Design | Team") -> dict[str, Any]:
    """A battle value is None where equipment without rules would make it wrong."""
    from rules.deathrace import construction
    from rules.deathrace.design import Team, flank_mp
    from rules.deathrace.files import TEAM_KIND, VEHICLE_KIND
    from rules.deathrace.legality import entry_problems

    found = entry_problems(entry)
    verdict = {"name": entry.name, "legal": not found, "problems": found}
    if isinstance(entry, Team):
        known = not any(each.unmodelled for each in entry.vehicles)
        return verdict | {
            "kind": TEAM_KIND,
            "bv": construction.team_value(entry) if known else None,
            "vehicles": list(map(_facts, entry.vehicles)),
        }
    return verdict | {
        "kind": VEHICLE_KIND,
        "tons": entry.tons,
        "motive": entry.motive,
        "cruise_mp": entry.cruise_mp,
        "flank_mp": flank_mp(entry.cruise_mp),
        "bv": None if entry.unmodelled else construction.battle_value(entry),
        "driving": entry.driving,
        "gunnery": entry.gunnery,
        "crew": construction.crew(entry),
        "armour": entry.armour_points,
        "weapons": [f"{each.name} ({each.mount})" for each in entry.weapons],
        "weights": construction.weights(entry),
    }


def _print_sheet(facts: dict[str, Any]) -> None:
    rows = [*facts["weights"].items(), ("Total", sum(facts["weights"].values()))]
    title = f"{facts['name']} ({facts['tons']} t {facts['motive']})"
    print_table(title, ("Part", ">Tons"), ((part, f"{tons:g}") for part, tons in rows))
    lines = {
        "Movement": f"cruise {facts['cruise_mp']}, flank {facts['flank_mp']}",
        "Armour": ", ".join(f"{place} {points}" for place, points in facts["armour"].items()),
        "Weapons": ", ".join(facts["weapons"]) or "none",
        "Crew": f"{facts['crew']}: driving {facts['driving']}, gunnery {facts['gunnery']}",
        "Battle value": _value(facts),
    }
    print_fields(lines)


def _value(facts: dict[str, Any]) -> object:
    return "unknown" if facts["bv"] is None else facts["bv"]


def _rated(facts: dict[str, Any]) -> object:
    return facts["bv"] if facts["legal"] else "illegal"
