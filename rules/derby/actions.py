"""The actions: when each may be taken, and what it does."""

from msgspec import Struct

from rules.derby.collisions import rock_modifiers, roll_result
from rules.derby.figures import FIGURES, Action
from rules.derby.moves import Act
from rules.derby.play import Play
from rules.derby.speed import hitched_speed
from rules.derby.state import Cloud

BEFORE_MOVING: tuple[Action, ...] = ("fine_control", "gallop", "straight_ahead", "split")
"""These shape the move, so the rules of speed and direction look for them in `Turn.action`."""
REACH_YARDS: dict[Action, int] = {"rock": FIGURES.rock_yards, "hitch": FIGURES.hitch_yards}


class Offer(Struct, frozen=True):
    action: Action
    moves: tuple[Act, ...]
    """One for each target, or just one. None at all if there is a `reason`."""
    reason: str | None = None


def offers(play: Play, car: int) -> list[Offer]:
    """Each of the animal's actions, with why it cannot be taken now if it cannot."""
    return [_offer(play, car, action) for action in dict.fromkeys(play.animal(car).actions)]


def acts(play: Play, car: int) -> list[Act]:
    if play.now.acted or not play.racer(car).points:
        return []
    return [move for offer in offers(play, car) for move in offer.moves]


def act(play: Play, move: Act) -> None:
    """A ditherer who fails keeps the point, but has had this turn's action."""
    now = play.now
    racer, now.acted = play.racer(now.car), True
    if not play.decides(now.car, move.action):
        return
    racer.points -= 1
    now.action = move.action
    play.show(now.car, move.action, move.target)
    match move:
        case Act("rock", int(target)):
            play.then(roll_result(play, target, rock_modifiers(play, target)))
        case Act("hitch", int(target)):
            racer.speed = hitched_speed(play, target)
        case Act("cloud"):
            until = play.turn + FIGURES.cloud_turns
            play.state.clouds.append(Cloud(now.car, racer.spot, racer.degrees, until))
        case Act("bite"):
            racer.biting = True


def _offer(play: Play, car: int, action: Action) -> Offer:
    reason = _hindrance(play, car, action)
    if reason:
        return Offer(action, (), reason)
    if action not in REACH_YARDS:
        return Offer(action, (Act(action),))
    track, here, reach = play.track, play.racer(car).spot, REACH_YARDS[action]
    moves = tuple(
        Act(action, other)
        for other in play.rivals(car)
        if track.yards_between(here, play.racer(other).spot) <= reach
        and track.same_deck(here, play.racer(other).spot)
    )
    return Offer(action, moves, None if moves else f"Nobody within {reach} yards")


def _hindrance(play: Play, car: int, action: Action) -> str | None:
    now, agenda = play.state.now, play.state.agenda
    if not play.racer(car).points:
        return "No action points left"
    if action == "shrug":
        return "Offered when a collision result is rolled"
    if now is None or now.car != car or not agenda or not play.running(car):
        return "Not your turn"
    if play.state.stunned(car):
        return "Stunned"
    if now.acted:
        return "One action a turn"
    if agenda[0].kind not in ("pace", "after"):
        return "Not in the middle of a move"
    if action in BEFORE_MOVING and agenda[0].kind == "after":
        return "Only before moving"
    return None
