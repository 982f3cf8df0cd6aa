"""The Tour, played by the modelled beginner and keyboard player.

python -m benchmarks.tour [--tries N] [EVENT ...]

Each keeps the best of N tries, with braking help where the event gives it. They hold the trigger
down but never press Use, call a pit stop when it is due, and give a puzzle the suggested orders.
Unless events are named, the beginner plays only the first tier. `hairpin tour check` does the same
for the AI.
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
    """The best medal and every score. There is no need to try again after a gold, or by orders."""
    name, kind, tries = case
    played = []
    for number in range(1 if shipped_event(name).kind is EventKind.PUZZLE else tries):
        played.append(attempt(name, kind, number))
        if played[-1].medal is Medal.GOLD:
            break
    return max(each.medal for each in played), [each.score for each in played]


def opens_every_tier(medals):
    points, opened = 0, True
    for tier in TIERS:
        won = [medals[name] for name in tier.events]
        print(f"{tier.title:12} opens at {tier.points:3}: comes with {points:3}, wins {sum(won):2}")
        opened, points = opened and points >= tier.points, points + sum(won)
    return opened


def main(names, tries):
    cases = [(name, Beginner, tries) for name in names or TIERS[0].events]
    cases += [(name, KeyboardPlayer, tries) for name in names or TIER_OF]
    medals = {Beginner: {}, KeyboardPlayer: {}}
    for (name, kind, _), (medal, scores) in zip(cases, on_all_cores(tries_at, cases), strict=True):
        medals[kind][name] = medal
        print(f"{kind.__name__:16}{name:24}{medal.label:8}{scores}", flush=True)
    if names:
        return True
    beginner, keyboard = ([*each.values()] for each in medals.values())
    for who, won in (("beginner", beginner), ("keyboard player", keyboard)):
        counts = (f"{won.count(medal)} {medal.label}" for medal in reversed(Medal) if medal)
        print(f"The {who} has {', '.join(counts)} in {len(won)} events.")
    opened = opens_every_tier(medals[KeyboardPlayer])
    return all(beginner) and opened and min(keyboard) < Medal.GOLD


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("events", nargs="*")
    parser.add_argument("--tries", type=int, default=3)
    asked = parser.parse_args()
    sys.exit(not main(asked.events, asked.tries))
