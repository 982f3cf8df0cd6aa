"""The Tour, played by the modelled beginner and keyboard player.

python -m benchmarks.tour [--tries N] [EVENT ...]

Each keeps the best of N tries, with braking help where the event gives it. They hold the trigger
down, call a pit stop when it is due, and give a puzzle the suggested orders. `hairpin tour check`
does the same for the AI.
"""

import argparse
import random
import sys

from msgspec.structs import replace

from benchmarks.common import on_all_cores
from race.medals.targets import Medal
from race.tour.ai_attempts import play, play_by_orders
from race.tour.catalogue import SHIPPED, TIER_OF, TIERS, shipped_event
from race.tour.kinds import EventKind
from race.tour.starting import setup_of, start_event
from tests.race.players import Beginner, KeyboardPlayer
from tests.race.scenes import course_named

PLAYERS = (Beginner, KeyboardPlayer)


def attempt(name, kind, number):
    """The event's dice are always the same, and the player's wobbles differ with the number."""
    event = shipped_event(name)
    course, car = course_named(event.track), event.player
    race = start_event(event, course, setup_of(event, course, SHIPPED / f"{name}.toml"))
    if event.kind is EventKind.PUZZLE:
        return play_by_orders(event, race, {})
    player = kind(race, car, braking_help=event.braking_help)
    player.chance = random.Random(number)
    laps = race.state.timing.station_m[[car]] / course.road.length_m
    player.station = laps * player.route.length_m
    return play(event, race, lambda: {car: replace(player()[car], fire=True)})


def tries_at(case):
    name, tries = case
    played = ([attempt(name, kind, number) for number in range(tries)] for kind in PLAYERS)
    return [(max(each.medal for each in own), [each.score for each in own]) for own in played]


def points_reached(medals):
    """The points from the tiers that open, one after another."""
    points = 0
    for tier in TIERS:
        points += sum(medals[name] for name in tier.events) * (points >= tier.points)
    return points


def main(names, tries):
    beginner, keyboard = {}, {}
    print(f"{'':24}{'beginner':44}keyboard player")
    played = on_all_cores(tries_at, [(name, tries) for name in names])
    for name, both in zip(names, played, strict=True):
        (beginner[name], _), (keyboard[name], _) = both
        print(f"{name:24}" + "".join(f"{medal.label:8}{scores!s:36}" for medal, scores in both))
    if set(names) != set(TIER_OF):
        return True
    first = all(beginner[name] for name in TIERS[0].events)
    points, golds = points_reached(keyboard), [*keyboard.values()].count(Medal.GOLD)
    print(f"The beginner has a medal in {'all' if first else 'NOT all'} of the first tier.")
    print(f"The keyboard player has {points} points, and the last tier needs {TIERS[-1].points};")
    print(f"and has {golds} of the {len(names)} golds.")
    return first and points >= TIERS[-1].points and golds < len(names)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("events", nargs="*")
    parser.add_argument("--tries", type=int, default=3)
    asked = parser.parse_args()
    sys.exit(not main(asked.events or [*TIER_OF], asked.tries))
