"""Accelerating and braking, and the limits on speed."""

from rules.derby.dice import throw
from rules.derby.events import Paced
from rules.derby.figures import FIGURES, Action
from rules.derby.moves import Pace
from rules.derby.play import Play
from rules.derby.state import Racer

DOUBLING: tuple[Action, ...] = ("gallop", "straight_ahead")


def limited(racer: Racer, speed: int) -> int:
    if racer.spot.zone == "off":
        speed = min(speed, FIGURES.off_track_speed)
    elif racer.spot.zone == "pit":
        speed = min(speed, FIGURES.pit_speed)
    return max(min(speed, FIGURES.damaged_speed) if racer.damaged else speed, 0)


def halve(speed: int) -> int:
    return (speed + 1) // 2


def stride_at(play: Play, speed: int) -> int:
    """The yards that the racer in play runs at this speed."""
    return halve(speed) if play.now.halved else speed


def present_speed(racer: Racer) -> int:
    """What a rival meets in a showdown, or takes by hitching."""
    return halve(racer.speed) if racer.halved_turns else racer.speed


def hitched_speed(play: Play, target: int) -> int:
    """What the racer in play takes from a rival."""
    return limited(play.racer(play.now.car), present_speed(play.racer(target)))


def paces(play: Play, action: Action | None) -> list[Pace]:
    """The choices of the racer in play, once it has taken this action."""
    animal = play.animal(play.now.car)
    if action == "fine_control":
        slower = [Pace(False, by) for by in range(animal.braking, 0, -1)]
        return slower + [Pace(True, by) for by in range(animal.acceleration + 1)]
    return [Pace(True)] if action in DOUBLING else [Pace(False), Pace(True)]


def rolls_die(play: Play, pace: Pace) -> bool:
    rules = play.rules
    chosen = rules.derby_acceleration_dice if pace.accelerate else rules.derby_braking_dice
    return chosen and pace.by is None


def change(play: Play, pace: Pace, action: Action | None, die: int = 0) -> int:
    animal = play.animal(play.now.car)
    figure = animal.acceleration if pace.accelerate else animal.braking
    amount = figure + die if pace.by is None else pace.by
    return amount * (2 if action in DOUBLING else 1) if pace.accelerate else -amount


def set_pace(play: Play, pace: Pace | None) -> None:
    """With no `pace`, or a failed one, the speed stays."""
    now = play.now
    racer, result, by = play.racer(now.car), "hold", 0
    dice: tuple[int, ...] = ()
    if pace:
        wanted = "accelerate" if pace.accelerate else "brake"
        if play.decides(now.car, wanted):
            dice = (throw(play.state.dice, FIGURES.extra_die),) if rolls_die(play, pace) else ()
            by = change(play, pace, now.action, sum(dice))
            result = wanted if by else result
    racer.speed = limited(racer, racer.speed + by)
    now.stride = now.left = stride_at(play, racer.speed)
    play.tell(Paced(play.turn, now.car, "pace", dice, {}, result, racer.speed, now.stride))
