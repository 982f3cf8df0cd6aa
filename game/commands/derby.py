"""The derby on the command line: `sim --mode derby`."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import typer

from ai.levels import Level
from game.commands.race_options import GRAND_PRIX_OPTIONS, cached_course, map_named
from game.terminal import print_table, say
from maps.course import Course
from rules.house import load_rules
from sprites.wording import counted

if TYPE_CHECKING:
    from race.derby.race import DerbyRace
    from race.derby.setup import DerbySetup

UNUSED: tuple[str, ...] = ("car_class", "tyres", "weapons", "damage", "time", *GRAND_PRIX_OPTIONS)


def prepare(options: Mapping[str, Any], seed: int) -> tuple[Course, "DerbySetup"]:
    """The derby that the race options describe, with the AI in every seat."""
    from race.derby.setup import line_up
    from race.derby.venue import DEFAULT_MAP
    from rules.derby.animals import load_animal
    from rules.derby.game import MAX_SEATS

    count = options["cars"] or MAX_SEATS
    if count > MAX_SEATS:
        raise typer.BadParameter(f"a derby has 1 to {MAX_SEATS} animals", param_hint="--cars")
    setup = line_up(
        seed=seed,
        count=count,
        levels=options["ai"] or [Level.PRO],
        animals=[load_animal(name) for name in options["car"] or ()],
        laps=options["laps"],
        rules=load_rules(options["rules"]),
    )
    return cached_course(map_named(options["map_"], DEFAULT_MAP, options["reverse"])), setup


def ai_game(options: Mapping[str, Any], seed: int) -> "DerbyRace":
    from race.derby.race import DerbyRace

    return DerbyRace(*prepare(options, seed))


def print_summaries(summaries: list[dict[str, Any]]) -> None:
    first = summaries[0]
    title = f"Derby on {first['map']}, {counted(first['laps'], 'lap')}"
    if len(summaries) > 1:
        winners = [each["results"][0] for each in summaries]
        rows = (
            (each["seed"], *(best[key] for key in ("name", "car", "ai", "grid")), _turns(best))
            for each, best in zip(summaries, winners, strict=True)
        )
        print_table(title, (">Seed", "First", "Animal", "AI", ">Grid", ">Turns"), rows)
        wins = Counter(best["car"] for best in winners if best["status"] == "finished")
        say("Wins: " + ", ".join(f"{animal} {count}" for animal, count in wins.most_common()))
        return
    keys = ("position", "name", "car", "ai", "grid", "laps")
    print_table(
        f"{title}, seed {first['seed']}",
        (">Pos", "Name", "Animal", "AI", ">Grid", ">Laps", ">Turns"),
        ((*(result[key] for key in keys), _turns(result)) for result in first["results"]),
    )
    for result in first["results"]:
        if result["reason"]:
            say(f"{result['name']}: {result['reason']}")


def _turns(result: Mapping[str, Any]) -> str:
    return str(result["time"] or result["status"])
