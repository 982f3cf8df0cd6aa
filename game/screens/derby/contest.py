"""A derby in the shape that the shared screens play."""

import copy
from collections.abc import Sequence

from ai.derby.player import Player
from ai.levels import Level
from game.screens.turns.parts import Outcome
from maps.course import Course
from race.derby.race import DerbyRace
from race.derby.results import classify, summary
from race.derby.setup import DerbySetup
from race.derby.venue import venue_of
from race.replay.format import Head
from race.replay.journal import outline_of
from race.results import Result
from rules.derby.moves import Move
from rules.derby.state import State
from rules.events import Event
from sprites.animals.coats import COLOURS
from sprites.palette import MUTED, Colour

MODE = "derby"
UNFINISHED = {"destroyed": "Knocked out", "retired": "Timed out"}


def standing_at(race: DerbyRace, state: State) -> DerbyRace:
    """The same derby in a copy of another state, with no past."""
    other = copy.copy(race)
    other.state, other.moves, other.events = copy.deepcopy(state), [], []
    other.play = race.game.play(other.state)
    return other


def racing_colours(race: DerbyRace) -> list[Colour]:
    """By seat. Of two who look alike, the second takes a colour that nobody has."""
    looks = [
        None if r.animal is None else race.game.roster[r.animal].look for r in race.state.racers
    ]
    spare = (colour for look, colour in reversed(COLOURS.items()) if look not in looks)
    return [
        MUTED if look is None else next(spare) if look in looks[:seat] else COLOURS[look]
        for seat, look in enumerate(looks)
    ]


def played_by(race: DerbyRace, car: int) -> str:
    seat = race.setup.seats[car]
    return f"{seat.level.capitalize()} AI" if seat.level else seat.driver


class DerbyContest:
    name = "Derby"

    def __init__(self, race: DerbyRace) -> None:
        self.race = race
        course, setup = race.course, race.setup
        outline = outline_of(course.road.points)
        self.head = Head(MODE, course.name, course.title, setup.seed, setup.laps, outline)
        self._players = {level: Player(venue_of(course).planner, level) for level in Level}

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
    def _level(self) -> Level | None:
        return self.setup.seats[self.state.agenda[0].car].level

    def opening(self) -> Sequence[Event]:
        return list(self.race.events)

    def think(self) -> Move:
        return self._players[self._level or Level.ACE].choose(self.race.play)

    def play(self, move: Move) -> Sequence[Event]:
        return self.race.apply(move)

    def results(self) -> Sequence[object]:
        """There are none during the draft."""
        return list(summary(self.race)["results"]) if self.turn else []

    def outcome(self) -> Outcome:
        race, results = self.race, classify(self.race)
        names, colours = race.names, racing_colours(race)
        return Outcome(
            f"{names[results[0].index]} wins!" if self.state.finishers else "Nobody finished",
            f"{self.head.title}, {self.setup.laps} lap{'s' * (self.setup.laps > 1)}.",
            ("Played by", "Grid", "Best lap", "Turns"),
            [(colours[each.index], names[each.index], self._row(each)) for each in results],
        )

    def _row(self, result: Result) -> tuple[object, ...]:
        turns = UNFINISHED.get(result.status, result.time)
        down = self.setup.laps - result.laps
        if result.status == "finished" and down:
            turns = f"+{down} lap{'s' * (down > 1)}"
        return played_by(self.race, result.index), result.grid, result.best_lap or "-", turns
