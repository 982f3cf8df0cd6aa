"""What every derby screen needs to know of a race: its colours, and who plays each animal."""

import copy

from race.derby.race import DerbyRace
from rules.derby.state import State
from sprites.animals.coats import COLOURS
from sprites.palette import MUTED, Colour


def standing_at(race: DerbyRace, state: State) -> DerbyRace:
    """The same derby in a copy of another state, with no past."""
    other = copy.copy(race)
    other.state, other.moves, other.events = copy.deepcopy(state), [], []
    other.play = race.game.play(other.state)
    return other


def racing_colours(race: DerbyRace) -> list[Colour]:
    """Each seat's colour. Of two animals that look alike, the second takes a spare one."""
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
