"""A showdown: the attacker's overtake figure against the defender's defence."""

from itertools import product

from rules.derby.dice import throw
from rules.derby.events import Showdown
from rules.derby.figures import FIGURES
from rules.derby.play import Play
from rules.derby.speed import present_speed


def figures(play: Play, car: int, other: int, stride: int) -> dict[str, int]:
    """The figures that add up to a showdown's margin, before any dice."""
    return {
        "overtake": play.animal(car).overtake,
        "speed": stride - present_speed(play.racer(other)),
        "defence": -play.animal(other).defence,
    }


def showdown_odds(play: Play, car: int, other: int, stride: int) -> float:
    """The chance that `car` wins a showdown, once it is fought."""
    spare = sum(figures(play, car, other, stride).values()) - FIGURES.overtake_margin
    faces = range(FIGURES.extra_die if play.rules.derby_showdown_dice else 1)
    return sum(spare + own >= rival for own, rival in product(faces, faces)) / len(faces) ** 2


def passing_odds(play: Play, car: int, other: int, stride: int) -> float:
    """The chance to get past a rival who means to defend, with bites and slow wits counted."""
    if play.racer(other).biting:
        return 0.0
    defended = play.resolve(other)
    return play.resolve(car) * (1 - defended + defended * showdown_odds(play, car, other, stride))


def fight(play: Play, car: int, other: int) -> bool:
    modifiers = figures(play, car, other, play.now.stride)
    margin = sum(modifiers.values())
    dice: tuple[int, ...] = ()
    if play.rules.derby_showdown_dice:
        dice = tuple(throw(play.state.dice, FIGURES.extra_die) for _ in (car, other))
        margin += dice[0] - dice[1]
    through = margin >= FIGURES.overtake_margin
    result = "through" if through else "stuck"
    play.tell(Showdown(play.turn, car, "showdown", dice, modifiers, result, other, margin))
    return through
