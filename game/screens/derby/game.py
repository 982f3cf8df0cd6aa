"""A derby in the shape that the shared screens play."""

import copy

from game.screens.tabletop.interfaces import GameOutcome
from race.derby.race import DerbyRace
from race.derby.results import classify
from race.derby.turn_based import DerbyGame
from race.timing.results import Result
from rules.derby.state import State
from sprites.animals.coats import COLOURS
from sprites.palette import MUTED, Colour
from sprites.wording import counted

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
    return f"{seat.level.label.capitalize()} AI" if seat.level else seat.driver


class ShownDerby(DerbyGame):
    def outcome(self) -> GameOutcome:
        race, results = self.race, classify(self.race)
        names, colours = race.names, racing_colours(race)
        return GameOutcome(
            f"{names[results[0].index]} wins!" if self.state.finishers else "Nobody finished",
            f"{self.head.title}, {counted(self.setup.laps, 'lap')}.",
            ("Played by", "Grid", "Best lap", "Turns"),
            [(colours[each.index], names[each.index], self._row(each)) for each in results],
        )

    def _row(self, result: Result) -> tuple[object, ...]:
        turns = UNFINISHED.get(result.status, result.time)
        down = self.setup.laps - result.laps
        if result.status == "finished" and down:
            turns = f"+{counted(down, 'lap')}"
        return played_by(self.race, result.index), result.grid, result.best_lap or "-", turns
