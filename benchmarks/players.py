"""The modelled keyboard player and beginner, through the game's own input code.

    python -m benchmarks.players [alone|first|help] [SEEDS]

`alone`: the keyboard player on every map, without Push, within the gauge, and holding it all lap.
`first`: the beginner's first race, on a circuit and on a hex map, with every default.
`help`: what braking help does for each, in the first race and over all the circuits.
"""

import sys

import numpy as np

from ai.levels import Level
from benchmarks.common import on_all_cores, shipped
from maps.catalogue import FIRST_MAP
from rules.house import DEFAULT
from tests.race.measures import Outing, own_outing
from tests.race.players import Beginner, GreedyPlayer, KeyboardPlayer, PushingPlayer
from tests.race.scenes import ai_race, course_named, own_race

FIRST_RACE = {"count": 12, "weapons": True, "rules": DEFAULT}
UNARMED_RACE = {"count": 12, "rules": DEFAULT}


def outing(case):
    name, seed, model, braking_help, terms = case
    race, car = own_race(course_named(name), seed=seed, **terms)
    return own_outing(model(race, car, braking_help=braking_help))


def outings(names, seeds, model, terms, *, braking_help=False):
    """Each figure is an array over the seeds, which take the maps in turn."""
    cases = [(names[seed % len(names)], seed, model, braking_help, terms) for seed in range(seeds)]
    return Outing(*np.array(list(on_all_cores(outing, cases))).T)


def rookie_s(name):
    race = ai_race(course_named(name), levels=[Level.ROOKIE], laps=3)
    while not race.over:
        race.step({})
    return race.results()[0].time


def alone(seeds):
    for name in shipped("circuit") + shipped("hex"):
        plain, pushing, greedy = (
            outings([name], max(seeds // 10, 1), model, {})
            for model in (KeyboardPlayer, PushingPlayer, GreedyPlayer)
        )
        seconds = plain.seconds.mean()
        on_road = [1 - each.off_road_s.sum() / each.seconds.sum() for each in (plain, pushing)]
        print(
            f"{name:12} on the road {on_road[0]:6.1%}, pushing {on_road[1]:6.1%};"
            f" against a rookie {seconds / rookie_s(name) - 1:+.1%};"
            f" within the gauge {pushing.seconds.mean() / seconds - 1:+.1%};"
            f" held all lap {greedy.seconds.mean() / seconds - 1:+.0%}",
            flush=True,
        )


def first(seeds):
    for name in (FIRST_MAP, shipped("hex")[0]):
        races = outings([name], seeds, Beginner, FIRST_RACE, braking_help=True)
        places = sorted(races.place[races.finished > 0].astype(int).tolist())
        print(f"{name:12} finishes {len(places)} of {seeds}, in places {places}", flush=True)


def braking_help(seeds):
    for title, names in (("the first circuit", [FIRST_MAP]), ("every circuit", shipped("circuit"))):
        for model, terms in (
            (Beginner, UNARMED_RACE),
            (KeyboardPlayer, UNARMED_RACE),
            (KeyboardPlayer, {}),
        ):
            off, on = (outings(names, seeds, model, terms, braking_help=on) for on in (False, True))
            print(
                f"{model.__name__} {'in a race' if terms else 'alone'}, {title}, without and with:"
                f" contacts {off.contacts.mean():.2f}, {on.contacts.mean():.2f};"
                f" off the road {off.off_road_s.mean():.1f}, {on.off_road_s.mean():.1f} s;"
                f" place {off.place.mean():.2f}, {on.place.mean():.2f};"
                f" time {on.seconds.sum() / off.seconds.sum() - 1:+.2%}",
                flush=True,
            )


if __name__ == "__main__":
    shows = {"alone": alone, "first": first, "help": braking_help}
    count = next((int(word) for word in sys.argv[1:] if word.isdigit()), 20)
    for show in [shows[word] for word in sys.argv[1:] if word in shows] or shows.values():
        show(count)
