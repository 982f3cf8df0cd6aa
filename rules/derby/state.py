"""All that changes in a derby, as plain data that msgspec can save."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.bounded import CarIndex, RacePlace
from rules.derby.figures import Action
from rules.derby.track import Measure, Spot
from rules.dice import Dice
from rules.phrases import Phrase
from store.vetting import Bounds, index_into

MOST_YARDS = 2_000
Yards = Annotated[int, Bounds(-MOST_YARDS, MOST_YARDS)]
_Turn = Annotated[int, Bounds(0, 1_000_000)]

Question = Literal["pick", "pace", "aim", "after", "defend", "ram", "allow", "shrug"]
"""pick: a `Pick`. pace: a `Pace` or an `Act`. aim: an `Aim`. after: an `Act` or `EndTurn`.

The rest take an `Answer`. defend: against `other`? ram: try a collision with `other`?
allow: having won the contest, collide with `other`? shrug: refuse the result `value`?
"""
Chore = Literal["round", "turn", "meet", "pass", "land", "suffer", "charge"]
Status = Literal["running", "finished", "retired", "destroyed"]


class AgendaItem(Struct, frozen=True):
    """Something still to be settled: a question for the seat `car`, or a chore for the rules."""

    kind: Question | Chore
    car: CarIndex = 0
    other: CarIndex = 0
    value: Annotated[float, Bounds(-MOST_YARDS, MOST_YARDS)] = 0


class Racer(Struct, kw_only=True):
    animal: Annotated[int, index_into("animals")] | None
    """An index into the roster; None until it is picked."""
    grid: RacePlace
    spot: Spot
    degrees: Measure
    speed: Yards = 0
    points: Yards = 0
    stunned_until: int = -1
    """The last turn that it misses."""
    halved_turns: int = 0
    damaged: bool = False
    gassed: bool = False
    """It must repeat its speed and direction in its next turn."""
    biting: bool = False
    lap_turns: list[_Turn] = []
    """The turn in which it ended each lap."""
    pit_stops: int = 0
    status: Status = "running"
    reason: Phrase | None = None
    """Why it is out, in one line."""


class Cloud(Struct, frozen=True):
    """A square, turned to `degrees`. It lifts when its maker's turn `until` begins."""

    car: CarIndex
    spot: Spot
    degrees: Measure
    until: int


class Turn(Struct):
    """One racer's turn, so far."""

    car: CarIndex
    origin: Spot
    """Where the present leg began."""
    halved: bool = False
    locked: bool = False
    """A cloud keeps it from changing speed or steering."""
    acted: bool = False
    action: Action | None = None
    """The action that took effect."""
    stride: Yards = 0
    """The yards of the whole move."""
    leg: Yards = 0
    """The yards of the present leg."""
    left: Yards = 0
    """The yards that no leg has yet taken."""


class State(Struct, kw_only=True):
    dice: Dice
    racers: list[Racer]
    agenda: list[AgendaItem]
    """The next step first. It is empty once the derby is over."""
    turn: _Turn = 0
    """Counts from 1; 0 is the draft."""
    now: Turn | None = None
    clouds: list[Cloud] = []
    finishers: list[CarIndex] = []

    def standings(self) -> list[int]:
        """The seats, best first: the finishers, then by distance, then those knocked out."""
        rest = [car for car in range(len(self.racers)) if car not in self.finishers]
        racers = self.racers
        rest.sort(key=lambda car: (racers[car].status == "destroyed", -racers[car].spot.station_m))
        return self.finishers + rest

    def stunned(self, car: int) -> bool:
        return self.racers[car].stunned_until >= self.turn
