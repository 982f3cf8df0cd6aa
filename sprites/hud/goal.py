"""The panels of a race for a medal: how it is going, and what the next medal needs."""

from functools import partial
from typing import NamedTuple

from race.medals.targets import Medal
from sprites.hud.ghost_gap import CHASE_SIZE
from sprites.hud.pen import Pen
from sprites.medals import METALS, medal_picture
from sprites.palette import ACCENT, MUTED, SLATE, TEXT, Colour

WIDTH = CHASE_SIZE[0]
SCORE_SIZE = (WIDTH, 72)
GOAL_HEIGHT, NEWS_HEIGHT = 52, 28


class Score(NamedTuple):
    """It shows in place of the car's place and lap."""

    label: str
    value: str
    clock_label: str
    clock: str


class Goal(NamedTuple):
    medal: Medal
    heading: str
    needs: str
    won: bool = False
    news: str = ""
    """One more line, on what matters now."""
    news_colour: Colour = TEXT

    @property
    def size(self) -> tuple[int, int]:
        return WIDTH, GOAL_HEIGHT + NEWS_HEIGHT * bool(self.news)


def draw_score(pen: Pen, score: Score) -> None:
    pen.backing()
    pen.text(score.label.upper(), 14, 16, 12, MUTED, width=136)
    pen.text(score.value, 13, 45, 38, ACCENT, width=138)
    pen.box(158, 14, (1, 44), SLATE, 0)
    pen.text(score.clock_label.upper(), 197, 21, 12, MUTED, "center", width=68)
    pen.text(score.clock, 197, 46, 26, TEXT, "center", width=68)


def draw_goal(pen: Pen, goal: Goal) -> None:
    pen.backing()
    medal, won = goal.medal, goal.won
    pen.picture(
        (medal, "medal", won), partial(medal_picture, medal, 34 * pen.scale, won=won), 29, 26
    )
    pen.text(goal.heading.upper(), 55, 15, 12, METALS[medal], width=WIDTH - 65)
    pen.text(goal.needs, 55, 35, 18, width=WIDTH - 65)
    if goal.news:
        pen.box(12, GOAL_HEIGHT - 1, (WIDTH - 24, 1), SLATE, 0)
        pen.text(goal.news, 14, GOAL_HEIGHT + 13, 15, goal.news_colour, width=WIDTH - 24)
