"""Lets the AI's teams take their turns."""

from collections.abc import Callable

from ai.season.manager import choose
from rules.season.play import apply, turn
from rules.season.state import Career, News


def advance(career: Career, save: Callable[[Career], object] | None = None) -> list[News]:
    """Until a person must choose, a round is to be raced or the season is over.

    The AI keeps nothing outside the career, so any save goes on as it would have.
    """
    news: list[News] = []
    while (team := turn(career).team) and not team.player:
        news += apply(career, choose(career, team))
        if save:
            save(career)
    return news
