"""The AI's tries at an event, which show whether its medals can be earned."""

from collections.abc import Callable, Iterator, Mapping

from msgspec.structs import replace

from ai.characters import Character
from ai.levels import Level
from maps.course import Course
from physics.controls import TICKS_PER_S, Controls
from race.examiner import Verdict
from race.medals.targets import Medal
from race.orders.order import THROUGHOUT, Order
from race.orders.turns import OrderTurns
from race.race import Race
from race.setup import Setup
from race.tour.attempt import Attempt
from race.tour.event import TourEvent
from race.tour.judge import Judge
from race.tour.judges import PitChallenge
from race.tour.kinds import EventKind
from race.tour.starting import start_event
from rules.terrain import COMPOUNDS

CRAWL_MPS = 5.0
"""A try is given up once it has taken as long as the whole distance would at this speed."""
_DRIVERS = (Character.BOLD, Character.CAREFUL, Character.TRIGGER_HAPPY)
Change = Callable[[Order], Order]
_CHANGES: tuple[Change, ...] = (
    lambda order: replace(order, pedal=1.0),
    lambda order: replace(order, pedal=min(order.pedal + 0.3, 1.0)),
    lambda order: replace(order, push=not order.push, pushing=THROUGHOUT),
    lambda order: replace(order, steer=min(order.steer + 0.2, 1.0)),
    lambda order: replace(order, steer=max(order.steer - 0.2, -1.0)),
)
"""What is tried on a suggested order. A person can do each of them."""


def best_by_ai(event: TourEvent, course: Course, setup: Setup) -> Attempt:
    """Like a person it tries again, a few times, unless it has the gold."""
    tries = _by_orders if event.kind is EventKind.PUZZLE else _at_the_wheel
    best = None
    for attempt in tries(event, course, setup):
        best = attempt if best is None or _is_better(attempt, best) else best
        if best.medal is Medal.GOLD:
            break
    assert best
    return best


def play(event: TourEvent, race: Race, drive: Callable[[], Mapping[int, Controls]]) -> Attempt:
    """Run an event in real time to its verdict. Whoever drives, stops are called when due."""
    attempt, most_s = Attempt(event, race), race.setup.laps * race.course.road.length_m / CRAWL_MPS
    while not attempt.verdict:
        race.step(drive())
        if race.time_s > 0 and race.state.tick % TICKS_PER_S == 0:
            _call_any_stop(race, attempt.judge)
        if race.time_s > most_s:
            attempt.verdict = Verdict(False, "It never finished")
    return attempt


def play_by_orders(event: TourEvent, race: Race, changes: Mapping[int, Change]) -> Attempt:
    """The suggested orders, but for these changes by the number of the turn, from 0."""
    attempt, turns, car = Attempt(event, race), OrderTurns(race), event.player
    while not attempt.verdict:
        if not turns.moving:
            if change := changes.get(round(attempt.judge.elapsed_s)):
                turns.write(car, change(turns.order(car)))
            turns.seal()
        race.step({})
        turns.keep_up()
    return attempt


def _at_the_wheel(event: TourEvent, course: Course, setup: Setup) -> Iterator[Attempt]:
    for character in _DRIVERS:
        entrants = [*setup.entrants]
        entrants[event.player] = replace(
            entrants[event.player], level=Level.ACE, character=character
        )
        yield play(
            event, start_event(event, course, replace(setup, entrants=tuple(entrants))), dict
        )


def _by_orders(event: TourEvent, course: Course, setup: Setup) -> Iterator[Attempt]:
    """One change at a time is tried in each turn, and kept if it helps."""
    kept: dict[int, Change] = {}
    yield (best := play_by_orders(event, start_event(event, course, setup), kept))
    for change in _CHANGES:
        for turn in reversed(range(int(best.judge.elapsed_s) + 1)):
            tried = kept | {turn: _both(kept[turn], change) if turn in kept else change}
            attempt = play_by_orders(event, start_event(event, course, setup), tried)
            if _is_better(attempt, best):
                kept, best = tried, attempt
                yield best


def _both(first: Change, second: Change) -> Change:
    return lambda order: second(first(order))


def _is_better(attempt: Attempt, other: Attempt) -> bool:
    if attempt.score is None:
        return False
    return other.score is None or attempt.event.targets.beats(attempt.score, other.score)


def _call_any_stop(race: Race, judge: Judge) -> None:
    """A person heeds the crew, as the AI does unasked. A stop that is owed waits to the last."""
    car, pits = judge.car, race.pits
    if race.state.pits.phase[car] or pits.refusal(car):
        return
    if isinstance(judge, PitChallenge) and judge.urgent:
        service, compound = pits.suggestion(car), COMPOUNDS[race.wear.gauges.compound[car]]
        pits.call(car, service if service.fuel_gal else replace(service, tyres=compound))
    elif car in race.seats and (advised := pits.advice(car)):
        pits.call(car, advised)
