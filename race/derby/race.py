"""One derby: its rules, its state, the moves so far and the AI in its seats."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from ai.derby.player import DerbyPlayer
from ai.levels import ALL_LEVELS, Level
from maps.course import Course
from race.derby.setup import DerbySetup
from race.derby.venue import venue_as_raced, venue_of
from rules.derby.game import Derby
from rules.derby.moves import Aim, Move
from rules.derby.state import Step
from rules.dice import Dice
from rules.events import Event


class DerbyRace:
    def __init__(self, course: Course, setup: DerbySetup, moves: Iterable[Move] = ()) -> None:
        """`moves` are played at once, which loads a save or winds a replay to any point."""
        venue = venue_of(course) if setup.yard_m is None else venue_as_raced(course, setup.yard_m)
        self.venue, self.course = venue, venue.course
        self.setup = replace(setup, yard_m=venue.track.yard_m)
        roster = tuple(animal.under(setup.rules) for animal in setup.roster)
        self.game = Derby(venue.track, roster, setup.laps, setup.rules)
        self.state, self.events = self.game.start(Dice(setup.seed), [s.animal for s in setup.seats])
        self.play = self.game.play(self.state)
        """What `rules.derby.preview` and `rules.derby.actions.offers` take."""
        self.moves: list[Move] = []
        for move in moves:
            self.apply(move)

    @cached_property
    def players(self) -> dict[Level, DerbyPlayer]:
        """A replay never asks for them, and so makes no plans."""
        return {level: DerbyPlayer(self.venue.planner, level) for level in ALL_LEVELS}

    @property
    def question(self) -> Step | None:
        """What must be chosen now, and by which seat. None once the derby is over."""
        return self.state.agenda[0] if self.state.agenda else None

    @property
    def names(self) -> list[str]:
        """Each seat's animal's name, with its driver's where that alone would not tell."""
        picked = [racer.animal for racer in self.state.racers]
        names = []
        for seat, animal in zip(self.setup.seats, picked, strict=True):
            name = seat.driver if animal is None else self.game.roster[animal].name
            shared = animal is not None and picked.count(animal) > 1
            names.append(f"{name} ({seat.driver})" if shared else name)
        return names

    def apply(self, move: Move) -> list[Event]:
        """An illegal move raises ValueError and changes nothing."""
        events = self.game.apply(self.state, move)
        self.moves.append(move)
        self.events += events
        return events

    def step(self) -> list[Event] | None:
        """One choice by the AI. None if a person must choose, or the derby is over."""
        asked = self.question
        level = self.setup.seats[asked.car].level if asked else None
        return None if level is None else self.apply(self.players[level].choose(self.play))

    def run(self) -> None:
        """Until a person must choose, or the derby is over."""
        while self.step() is not None:
            pass

    def hint(self) -> Move:
        """What an ace would answer now."""
        return self.players[Level.ACE].choose(self.play)

    def hint_aim(self, speed: int) -> Aim:
        """Where an ace would point at this speed, whether or not the pace is set yet."""
        return self.players[Level.ACE].aim(self.play, speed)
