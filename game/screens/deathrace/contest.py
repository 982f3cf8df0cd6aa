"""A match in the shape that the shared screens play."""

from collections.abc import Sequence

from game.screens.turns.parts import Outcome
from maps.course import Course
from race.deathrace.match import Match
from race.deathrace.results import Result, classify
from race.deathrace.setup import Setup
from race.replay.format import Head
from race.replay.journal import outline_of
from rules.deathrace.moves import Move
from rules.deathrace.state import State
from rules.deathrace.wording import sentence
from rules.events import Event
from sprites.deathrace.vehicles import TEAM_COLOURS

MODE = "deathrace"


class DeathRaceContest:
    name = "Death Race"

    def __init__(self, match: Match) -> None:
        self.match = match
        course = match.table.course
        outline = outline_of(course.road.points)
        self.head = Head(MODE, course.name, course.title, match.setup.seed, outline=outline)

    @property
    def course(self) -> Course:
        return self.match.table.course

    @property
    def setup(self) -> Setup:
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

    def results(self) -> list[Result]:
        return classify(self.match)

    def outcome(self) -> Outcome:
        state = self.state
        verdict = sentence(self.match.events[-1], state) if self.match.events else None
        return Outcome(
            "A draw" if state.winner is None else f"Victory to {state.teams[state.winner]}",
            f"{self.head.title}, turn {state.turn}. {(verdict or '').partition(':')[0]}.",
            ("Played by", "Survivors", "Laps", "Kills", "Points"),
            [(TEAM_COLOURS[each.number - 1], each.driver, _row(each)) for each in self.results()],
        )


def _row(result: Result) -> tuple[object, ...]:
    return (
        (result.ai or "person").capitalize(),
        f"{result.survivors} of {len(result.vehicles)}",
        f"{result.laps}  (+{result.lap_points})",
        f"{result.kills}  (+{result.kill_points})",
        result.victory_points,
    )
