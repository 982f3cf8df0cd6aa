"""Several people at one screen, who give their orders one after another."""

from msgspec.structs import replace

from race.grid.names_and_liveries import liveries
from race.setup import Setup, player_name

MOST_PEOPLE = 6


def shared_by(setup: Setup, people: int) -> Setup:
    """Others join the one person, in the same car, in place of the nearest rivals on the grid."""
    if people == 1:
        return setup
    (first,), entrants = setup.seats, list(setup.entrants)
    if not 1 <= people <= len(entrants):
        raise ValueError(f"{people} people need {people} cars, and the race has {len(entrants)}")
    start = min(first, len(entrants) - people)
    for number, slot in enumerate(range(start, start + people), 1):
        own = {"number": entrants[slot].number, "team": entrants[slot].team}
        entrants[slot] = replace(setup.entrants[first], driver=player_name(number), **own)
    paint = liveries([each.car for each in entrants], [each.level is None for each in entrants])
    painted = (replace(each, livery=livery) for each, livery in zip(entrants, paint, strict=True))
    return replace(setup, entrants=tuple(painted))
