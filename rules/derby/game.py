"""The derby in the shape of `rules.turns.Game`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.derby import actions, collisions, draft, rounds, running
from rules.derby.animals import Animal
from rules.derby.moves import Act, Aim, Answer, EndTurn, Move, Pace, Pick
from rules.derby.play import Play
from rules.derby.speed import paces
from rules.derby.state import AgendaItem, Racer, State
from rules.derby.track import Track
from rules.dice import Dice
from rules.events import Event
from rules.house import HouseRules
from rules.turns import Game

MAX_SEATS = 6


def _allow(play: Play, step: AgendaItem, wanted: bool) -> None:
    if wanted and play.decides(step.car, "ram"):
        collisions.collide(play, step.other, step.car)


_CHORES: dict[str, Callable[[Play, AgendaItem], None]] = {
    "round": rounds.begin_round,
    "turn": rounds.begin_turn,
    "meet": running.meet,
    "pass": running.go_past,
    "land": running.land,
    "suffer": collisions.suffer,
    "charge": collisions.charge,
}
_YES_OR_NO: dict[str, Callable[[Play, AgendaItem, bool], None]] = {
    "defend": running.defend,
    "ram": running.ram,
    "allow": _allow,
    "shrug": collisions.shrug,
}


@dataclass(frozen=True, eq=False)
class Derby(Game[State, Move]):
    track: Track
    roster: tuple[Animal, ...]
    """The animals, with the figures that they race with."""
    laps: int
    rules: HouseRules

    def play(self, state: State) -> Play:
        """The rules and a state together, as previews and the AI take them."""
        return Play(self.track, self.roster, self.laps, self.rules, state)

    def start(self, dice: Dice, animals: Sequence[int | None]) -> tuple[State, list[Event]]:
        """Each seat's animal, or None to draft. If none drafts, the seats are the grid."""
        if not 1 <= len(animals) <= min(MAX_SEATS, len(self.track.grid)):
            raise ValueError(f"a derby has 1 to {MAX_SEATS} racers, not {len(animals)}")
        rolls = draft.roll_draft(dice, len(animals)) if None in animals else []
        places = {roll.car: roll.grid for roll in rolls}
        racers = [self._on_grid(places.get(car, car + 1)) for car in range(len(animals))]
        picks = [AgendaItem("pick", roll.car) for roll in rolls if animals[roll.car] is None]
        play = self.play(State(dice=dice, racers=racers, agenda=[*picks, AgendaItem("round")]))
        play.events += rolls
        for car, animal in enumerate(animals):
            if animal is not None:
                draft.pick(play, car, animal)
        _settle(play)
        return play.state, play.events

    def to_move(self, state: State) -> int | None:
        return state.agenda[0].car if state.agenda else None

    def legal_moves(self, state: State) -> Sequence[Move]:
        """Every direction is legal; those listed are the whole degrees."""
        play = self.play(state)
        if state.agenda and state.agenda[0].kind == "aim":
            return [Aim(degrees, yards) for yards in first_legs(play) for degrees in range(360)]
        return _choices(play)

    def apply(self, state: State, move: Move) -> list[Event]:
        play = self.play(state)
        if not _legal(play, move):
            raise ValueError(f"{move} is not legal now")
        step = state.agenda[0] if isinstance(move, Act) else state.agenda.pop(0)
        match move:
            case Pick(animal):
                draft.pick(play, step.car, animal)
            case Pace():
                rounds.set_off(play, move)
            case Aim():
                running.run(play, move)
            case Act():
                actions.act(play, move)
            case Answer(yes):
                _YES_OR_NO[step.kind](play, step, yes)
        _settle(play)
        return play.events

    def _on_grid(self, place: int) -> Racer:
        spot = self.track.grid[place - 1]
        return Racer(animal=None, grid=place, spot=spot, degrees=self.track.onward(spot.station_m))


def first_legs(play: Play) -> list[int | None]:
    """What `Aim.yards` may be. None runs all that is left."""
    now = play.now
    splits = now.action == "split" and now.left == now.stride
    return [None, *range(1, now.left)] if splits else [None]


def _legal(play: Play, move: Move) -> bool:
    agenda = play.state.agenda
    if agenda and agenda[0].kind == "aim":
        return (
            isinstance(move, Aim) and math.isfinite(move.degrees) and move.yards in first_legs(play)
        )
    if agenda and agenda[0].kind == "pace" and isinstance(move, Pace):
        return move in paces(play, play.now.action)
    return move in _choices(play)


def _choices(play: Play) -> list[Move]:
    match play.state.agenda[:1]:
        case []:
            return []
        case [AgendaItem("pick")]:
            return [Pick(animal) for animal in draft.unpicked(play)]
        case [AgendaItem("pace", car)]:
            return [*paces(play, play.now.action), *actions.acts(play, car)]
        case [AgendaItem("after", car)]:
            return [EndTurn(), *actions.acts(play, car)]
        case _:
            return [Answer(True), Answer(False)]


def _settle(play: Play) -> None:
    """Do the chores, up to the next question that has more than one answer."""
    agenda = play.state.agenda
    while agenda:
        step = agenda[0]
        if step.kind in _CHORES:
            _CHORES[step.kind](play, agenda.pop(0))
        elif step.kind == "after" and not actions.acts(play, step.car):
            del agenda[0]
        else:
            return
