"""A derby in the shape of `race.turn_based.TurnBasedGame`."""

from collections.abc import Sequence
from typing import Any

from ai.derby.player import DerbyPlayer
from ai.levels import ALL_LEVELS, Level
from maps.course import Course
from race.derby.race import DerbyRace
from race.derby.results import MODE, summary
from race.derby.setup import DerbySetup
from race.replay.format import Head
from race.replay.writer import outline_of
from rules.derby.moves import Move
from rules.derby.state import State
from rules.events import Event

STAND_IN = Level.PRO


class DerbyGame:
    name = "Derby"

    def __init__(self, race: DerbyRace) -> None:
        self.race = race
        course, setup = race.course, race.setup
        outline = outline_of(course.road.points)
        self.head = Head(MODE, course.name, course.title, setup.seed, setup.laps, outline)
        self._players = {level: DerbyPlayer(race.venue.planner, level) for level in ALL_LEVELS}
        self.handed_over: set[int] = set()
        """The seats of hurt people whose turns the AI plays, until their animals are repaired."""

    @property
    def course(self) -> Course:
        return self.race.course

    @property
    def setup(self) -> DerbySetup:
        return self.race.setup

    @property
    def state(self) -> State:
        return self.race.state

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def over(self) -> bool:
        return self.race.question is None

    @property
    def person_to_move(self) -> bool:
        return not self.over and self._level is None

    @property
    def has_people(self) -> bool:
        return any(seat.level is None for seat in self.setup.seats)

    @property
    def hurt_people(self) -> list[int]:
        """The seats of those who are still running, and must crawl to the pits."""
        racers = self.state.racers
        people = (car for car, seat in enumerate(self.setup.seats) if seat.level is None)
        return [car for car in people if racers[car].damaged and racers[car].status == "running"]

    @property
    def _level(self) -> Level | None:
        car = self.state.agenda[0].car
        return STAND_IN if car in self.handed_over else self.setup.seats[car].level

    def opening(self) -> Sequence[Event]:
        return list(self.race.events)

    def think(self) -> Move:
        return self._players[self._level or Level.ACE].choose(self.race.play)

    def play(self, move: Move) -> Sequence[Event]:
        events = self.race.apply(move)
        self.handed_over.intersection_update(self.hurt_people)
        return events

    def results(self) -> Sequence[object]:
        """There are none during the draft."""
        return list(summary(self.race)["results"]) if self.turn else []

    def summary(self) -> dict[str, Any]:
        return summary(self.race)
