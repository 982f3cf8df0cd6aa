"""The dice draft: the highest roll picks first and starts last."""

from collections.abc import Sequence

from rules.derby.events import DraftRoll, Picked
from rules.derby.play import Play
from rules.dice import Dice


def roll_draft(dice: Dice, seats: int) -> list[DraftRoll]:
    """The draft's rolls, in picking order. Those who tie roll again among themselves."""
    thrown: list[tuple[int, ...]] = [()] * seats
    tied: Sequence[int] = range(seats)
    while tied:
        for seat in tied:
            thrown[seat] += (dice.die(),)
        tied = [seat for seat in tied if thrown.count(thrown[seat]) > 1]
    order = sorted(range(seats), key=thrown.__getitem__, reverse=True)
    return [
        DraftRoll(0, seat, "draft", thrown[seat], {}, f"pick {pick}", pick, seats + 1 - pick)
        for pick, seat in enumerate(order, 1)
    ]


def unpicked(play: Play) -> list[int]:
    taken = {racer.animal for racer in play.state.racers}
    return [animal for animal in range(len(play.roster)) if animal not in taken]


def pick(play: Play, car: int, animal: int) -> None:
    racer = play.racer(car)
    racer.animal, racer.points = animal, play.roster[animal].action_points
    play.tell(Picked(0, car, play.roster[animal].name))
