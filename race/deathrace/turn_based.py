"""A match in the shape of `race.turn_based.TurnBasedGame`."""

from collections.abc import Sequence
from typing import Any

from maps.course import Course
from race.deathrace.match import DeathRaceMatch
from race.deathrace.results import MODE, TeamResult, classify, summary
from race.deathrace.setup import DeathRaceSetup
from race.replay.format import Head
from race.replay.writer import outline_of
from rules.deathrace.moves import Move
from rules.deathrace.state import State
from rules.events import Event


class DeathRaceGame:
    name = "Death Race"

    def __init__(self, match: DeathRaceMatch) -> None:
        self.match = match
        course = match.table.course
        outline = outline_of(course.road.points)
        self.head = Head(MODE, course.name, course.title, match.setup.seed, outline=outline)

    @property
    def course(self) -> Course:
        return self.match.table.course

    @property
    def setup(self) -> DeathRaceSetup:
        return self.match.setup

    @property
    def state(self) -> State:
        return self.match.state

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def over(self) -> bool:
        return self.match.over

    @property
    def person_to_move(self) -> bool:
        return not self.over and self.match.level is None

    @property
    def has_people(self) -> bool:
        return any(each.level is None for each in self.setup.entrants)

    def opening(self) -> Sequence[Event]:
        return list(self.match.events)

    def think(self) -> Move:
        return self.match.think().move

    def play(self, move: Move) -> Sequence[Event]:
        return self.match.play(move)

    def results(self) -> list[TeamResult]:
        return classify(self.match)

    def summary(self) -> dict[str, Any]:
        return summary(self.match)
