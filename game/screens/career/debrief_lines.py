"""Why a car finished where it did, in words."""

from typing import NamedTuple

from game.screens.career import advice
from race.season.comparison import Loss
from race.season.debrief import Debrief, Gap
from sprites.wording import counted, sentence

LEAST_S = 0.5
MOST_INCIDENTS = 2


class Reason(NamedTuple):
    seconds: float | None
    """What it lost to the car that it is compared with."""
    text: str


def verdict(debrief: Debrief) -> str:
    result, gap = debrief.result, debrief.gap
    if result.status == "running":
        return "Still running when the race ended"
    if result.time is None:
        return f"Out on lap {result.laps + 1}"
    if gap is None:
        return "The only finisher"
    seconds = f"{abs(gap.seconds):.1f} s"
    return f"Won by {seconds}" if result.position == 1 else f"{seconds} behind the winner"


def reasons(debrief: Debrief, *, safety_car: bool) -> list[Reason]:
    """The greatest loss comes first or, for the winner, the greatest gain."""
    result, gap = debrief.result, debrief.gap
    if gap is None:
        told = result.reason or "", ", ".join(_incidents(debrief))
        return [Reason(None, sentence(words)) for words in told if words]
    uneventful = "pace and traffic" if gap.by_hand else "traffic and luck"
    racing = ", ".join(_incidents(debrief)[:MOST_INCIDENTS]) or uneventful
    if gap.racing.seconds < 0:
        racing = "the Safety Car, and luck" if safety_car else "the better race"
    lines = [
        Reason(gap.car.seconds, f"Car: {_car(gap.car)}"),
        Reason(gap.driver.seconds, f"Driver: {'less' if gap.driver.seconds > 0 else 'more'} skill"),
        Reason(gap.stops.seconds, f"Stops: {_stops(debrief, gap)}"),
        Reason(gap.racing.seconds, f"{'Your drive' if gap.by_hand else 'Racing'}: {racing}"),
    ]
    telling = (each for each in lines if abs(each.seconds or 0) > LEAST_S)
    return sorted(telling, key=lambda each: each.seconds or 0, reverse=result.position > 1)


def _car(loss: Loss) -> str:
    if loss.seconds < 0:
        return "quicker on the road"
    return advice.LACKS[loss.want] if loss.want else "slower on the road"


def _stops(debrief: Debrief, gap: Gap) -> str:
    ours, theirs = debrief.result.pit_stops, gap.to.pit_stops
    if ours == theirs:
        return f"{ours} each, but {'slower' if gap.stops.seconds > 0 else 'quicker'}"
    why = f", with {advice.LACKS[gap.stops.want]}" if gap.stops.want else ""
    return f"{ours} against {theirs}{why}"


def _incidents(debrief: Debrief) -> list[str]:
    befell, penalty_s = debrief.incidents, debrief.result.penalty
    counts = (
        (penalty_s, f"a {penalty_s:g} s penalty"),
        (befell.hits_taken, f"{counted(befell.hits_taken, 'hit')} taken"),
        (befell.slips, counted(befell.slips, "slide")),
        (befell.collisions, counted(befell.collisions, "collision")),
        (befell.fights_lost, f"{counted(befell.fights_lost, 'fight')} lost"),
    )
    return [words for count, words in counts if count]
