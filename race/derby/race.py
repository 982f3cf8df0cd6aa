"""One derby: its rules, its state, the moves so far and the AI in its seats."""

import copy
from collections import Counter
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ai.derby.player import DerbyPlayer
from ai.levels import ALL_LEVELS, Level
from maps.course import Course
from race.derby.results import classify
from race.derby.setup import DerbySetup
from race.derby.venue import venue_as_raced, venue_of
from race.turn_based import TabletopMatch
from rules.derby.events import Used
from rules.derby.game import Derby
from rules.derby.moves import Move
from rules.derby.state import AgendaItem, State
from rules.dice import Dice
from rules.events import Event

STAND_IN = Level.PRO


class DerbyRace(TabletopMatch):
    name = "Derby"
    game: Derby
    setup: DerbySetup
    state: State

    def __init__(self, course: Course, setup: DerbySetup) -> None:
        venue = venue_of(course) if setup.yard_m is None else venue_as_raced(course, setup.yard_m)
        self.venue, setup = venue, replace(setup, yard_m=venue.track.yard_m)
        super().__init__("derby", venue.course, setup, setup.laps)
        roster = tuple(animal.under(setup.rules) for animal in setup.roster)
        self.game = Derby(venue.track, roster, setup.laps, setup.rules)
        self.state, self.events = self.game.start(Dice(setup.seed), [s.animal for s in setup.seats])
        self.play = self.game.play(self.state)
        """What `rules.derby.preview` and `rules.derby.actions.offers` take."""
        self.levels, self.moves = [seat.level for seat in setup.seats], []
        self.handed_over: set[int] = set()
        """The seats of hurt people whose turns the AI plays, until their animals are repaired."""

    @cached_property
    def players(self) -> dict[Level, DerbyPlayer]:
        """A replay never asks for them, and so makes no plans."""
        return {level: DerbyPlayer(self.venue.planner, level) for level in ALL_LEVELS}

    @property
    def question(self) -> AgendaItem | None:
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

    @property
    def level(self) -> Level | None:
        return STAND_IN if self.game.to_move(self.state) in self.handed_over else super().level

    @property
    def hurt_people(self) -> list[int]:
        """The seats of those who are still running, and must crawl to the pits."""
        racers, people = self.state.racers, (car for car, ai in enumerate(self.levels) if not ai)
        return [car for car in people if racers[car].damaged and racers[car].status == "running"]

    def played_by(self, car: int) -> str:
        seat = self.setup.seats[car]
        return f"{seat.level.label.capitalize()} AI" if seat.level else seat.driver

    def standing_at(self, state: State) -> "DerbyRace":
        """The same derby in a copy of another state, with no past."""
        other = copy.copy(self)
        other.state, other.moves, other.events = copy.deepcopy(state), [], []
        other.play, other.handed_over = self.game.play(other.state), set()
        return other

    def apply(self, move: Move) -> list[Event]:
        events = super().apply(move)
        self.handed_over.intersection_update(self.hurt_people)
        return events

    def think(self) -> Move:
        """For a person it is a hint: what an ace would answer."""
        return self.players[self.level or Level.ACE].choose(self.play)

    def results(self) -> list[dict[str, Any]]:
        """There are none during the draft."""
        ranked = classify(self.setup, self.play) if self.turn else []
        return [each.as_json() | {"name": self.play.animal(each.index).name} for each in ranked]

    def summary(self) -> dict[str, Any]:
        used = Counter(event.ability for event in self.events if isinstance(event, Used))
        return self._summary(results=self.results()) | {"abilities": dict(used)}
