"""Orders: how well Enter alone drives, how true the preview is, and what a preview costs."""

import os
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import TypeVar

import pygame
from msgspec.structs import replace

from ai.levels import Level
from maps.course import Course
from physics.controls import TICK_S
from race.match.match import Match
from race.orders.auto_stop import AutoStop
from race.orders.order import LEVEL
from race.orders.turns import OrderTurns
from race.race import Race
from race.simulate import run
from tests.game.events import key
from tests.game.screens.player import Player
from tests.race.scenes import ai_race, course_named, lights_out, own_race, play_turn

MAPS = ("meadow", "redrock")
MOST_TURNS = 200
TIMED_TURNS = 8
UPSETS = ("contact", "crash", "recovery", "damage", "hit", "bog_roll")
T = TypeVar("T")


def lap_by_enter(race: Race, car: int, *, level: bool = False) -> str:
    """With `level`, steering and pedal are held steady for each whole second."""
    turns, errors_m, upsets, stops = OrderTurns(race), [0.0], Counter[str](), 0
    costs: dict[str, list[float]] = {"suggestion": [], "reach": [], "preview": []}

    def timed(name: str, work: Callable[..., T], *values: object) -> T:
        began_s = time.process_time()
        result = work(*values)
        costs[name].append(1000 * (time.process_time() - began_s))
        return result

    play_turn(turns)
    auto_stop = AutoStop(turns, [car])
    while turns.is_racing(car) and race.time_s < MOST_TURNS:
        order, _ = timed("suggestion", turns.suggestion, car)
        order = replace(order, steering=LEVEL, pedalling=LEVEL) if level else order
        turns.write(car, order)
        ahead = timed("preview", turns.forecaster.forecast, car, order)
        timed("reach", turns.forecaster.reach, car, order, ahead.tows)
        stops += bool(auto_stop.reason())
        met = [
            event.kind
            for event in play_turn(turns)
            if event.kind in UPSETS
            and car in (getattr(event, who, None) for who in ("car", "other"))
        ]
        upsets.update(met)
        if not met and turns.is_racing(car):
            errors_m.append(abs(ahead.path[-1] - race.state.fleet.bodies.position[car]))
    took = ", ".join(f"{name} {statistics.median(ms):.1f} ms" for name, ms in costs.items())
    return (
        f"{race.state.timing.done_s[car]:.1f} s, place {race.frame().place[car]}, {dict(upsets)}, "
        f"{stops} stops; preview within {max(errors_m):.1e} m; {took}"
    )


def frames(course: Course) -> str:
    """CPU time of each kind of frame, and of drawing one, among eleven rivals."""
    race, _ = own_race(course, laps=1, count=12, weapons=True)
    player, costs = Player(), defaultdict[str, list[float]](list)
    player.shell.go.race(Match(lights_out(race)))
    player.keys("O")

    def frame(name: str, *events: pygame.Event) -> None:
        began_s = time.process_time()
        player.app.advance(events, TICK_S)
        costs[name].append(1000 * (time.process_time() - began_s))
        began_s = time.process_time()
        player.app.draw()
        costs["drawing"].append(1000 * (time.process_time() - began_s))

    for _ in range(TIMED_TURNS):
        player.keys("RETURN")
        while not player.screen.view.editor:
            frame("moving")
        for name in ("suggestion", "first preview", "reach", "at rest"):
            frame(name)
        for name, code in (("steer", pygame.KSCAN_LEFT), ("Push", pygame.KSCAN_X)):
            frame(name, key(code), key(code, down=False))
        frame("reach after Push")
        player.keys("Z")
    return ", ".join(f"{name} {statistics.median(ms):.1f} ms" for name, ms in costs.items())


def main() -> None:
    for name in MAPS:
        course = course_named(name)
        print(course.title)
        for level in (Level.ROOKIE, Level.PRO):
            race = ai_race(course, levels=[level], laps=1)
            began_s = time.process_time()
            run(race)
            second_ms = 1000 * (time.process_time() - began_s) / race.time_s
            print(
                f"  {level} alone: {race.state.timing.done_s[0]:.1f} s; {second_ms:.1f} ms a second"
            )
        print("  Enter alone:", lap_by_enter(*own_race(course, laps=1)))
        print("  held level:", lap_by_enter(*own_race(course, laps=1), level=True))
        print("  from 7th of 12 rookies:", lap_by_enter(*own_race(course, laps=1, count=12)))
        print("  frames:", frames(course))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HAIRPIN_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main()
