"""Several people at one screen, who give their orders one after another."""

from msgspec.structs import replace

from race.drivers import liveries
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
        car = setup.entrants[first].car
        entrants[slot] = replace(entrants[slot], driver=player_name(number), car=car, level=None)
    paint = liveries([each.car for each in entrants], [each.level is None for each in entrants])
    painted = (replace(each, livery=livery) for each, livery in zip(entrants, paint, strict=True))
    return replace(setup, entrants=tuple(painted))
