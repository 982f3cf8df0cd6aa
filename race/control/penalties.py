"""How time penalties change a classification, whether the race was driven or charted."""

from collections.abc import Sequence

from msgspec.structs import replace

from race.timing.results import Result


def with_penalties(results: list[Result], penalty_s: Sequence[float]) -> list[Result]:
    """`results` are as the cars took the flag, and `penalty_s` is in the order of the entrants.

    A finisher drops behind every finisher who would have covered the same distance sooner.
    """
    if not any(penalty_s):
        return results
    results = [_charged(result, penalty_s[result.index]) for result in results]
    places = [place for place, result in enumerate(results) if result.time is not None]
    finishers = [results[place] for place in places]
    for result in [each for each in reversed(finishers) if each.penalty]:
        at = finishers.index(result)
        while at + 1 < len(finishers) and _beats(finishers[at + 1], result):
            finishers[at : at + 2] = finishers[at + 1], result
            at += 1
    for place, result in zip(places, finishers, strict=True):
        results[place] = replace(result, position=place + 1)
    return results


def _charged(result: Result, seconds: float) -> Result:
    time = None if result.time is None else round(result.time + seconds, 3)
    return replace(result, time=time, penalty=seconds)


def _beats(one: Result, other: Result) -> bool:
    return (one.time or 0) * other.laps < (other.time or 0) * one.laps
