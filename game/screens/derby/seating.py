"""People and their own animals, added to a derby."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ai.levels import Level
from race.derby.setup import DerbySetup, line_up
from rules.derby.animals import Animal, own_animal_files, read_animal, shipped_animals
from store.errors import FileError

Tell = Callable[[str], object]


def people_names(count: int) -> list[str]:
    return [f"Player {number}" for number in range(1, count + 1)]


def own_animals(tell: Tell) -> list[Animal]:
    """The player is told of a file at fault, and the rest still race."""
    animals = []
    for path in own_animal_files():
        try:
            animals.append(read_animal(path))
        except FileError as error:
            tell(f"{path.name}: {error.cause}.")
    return animals


def with_player(setup: DerbySetup, levels: Sequence[Level], place: int, tell: Tell) -> DerbySetup:
    """If the animals are named, the first is the player's, at `place` on the grid."""
    count, animals = len(setup.seats), []
    if setup.seats[0].animal is not None:
        own, *named = setup.roster
        rivals = named or [each for each in shipped_animals() if each != own]
        animals = [own, *(rivals * count)[: count - 1]]
    setup = line_up(
        seed=setup.seed,
        count=count,
        people=people_names(1),
        levels=levels,
        animals=animals,
        extra_animals=() if animals else own_animals(tell),
        laps=setup.laps,
        rules=setup.rules,
    )
    player, *seats = setup.seats
    seats.insert(place - 1, player)
    return replace(setup, seats=tuple(seats))
