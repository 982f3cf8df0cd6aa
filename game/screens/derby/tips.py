"""What a first derby teaches, and when."""

from game.screens.derby.planned_run import PlannedRun
from game.screens.tips.box import Tip
from rules.derby.figures import FIGURES

ARROW = Tip(
    "derby arrow",
    "Drag the arrow",
    "You run in a straight line. The far dots accelerate and the near ones brake. Drag the arrow,"
    " or use up, down, left and right. Then Go, or click its tip.",
)
SPEED = Tip(
    "derby speed",
    "Speed carries over",
    "Every turn you must accelerate or brake, so look ahead. Green has room to spare, amber must"
    " brake next turn, and red ends badly. Hint shows what an ace would do.",
)
TOO_FAST = Tip(
    "derby corner",
    "Mind the corner",
    "From there, even braking every turn will not keep you on the road. Brake now, or end the move"
    " on the outside of the bend.",
)
GRASS = Tip(
    "derby grass",
    "Stay on the road",
    f"Leave the track and you lose all your speed, and crawl back at {FIGURES.off_track_speed}. Hit"
    " an obstacle and you miss your next turn too.",
)
PIT = Tip(
    "derby pit",
    "The pit lane",
    f"Entering it restores your action points and heals you, but its limit is {FIGURES.pit_speed}.",
)
HURT = Tip(
    "derby hurt",
    "Your animal is hurt",
    f"It is held to {FIGURES.damaged_speed} until the pits. If you would rather not crawl there"
    " yourself, open the menu and let the AI limp in.",
)
SHOWDOWN = Tip(
    "derby showdown",
    "Overtaking",
    "A rival may defend. Your overtake and speed must then beat its defence and speed, or you stop"
    " just behind. The arrow shows your odds.",
)
ACTIONS = Tip(
    "derby actions",
    "Your animal's actions",
    "One a turn, for one of the blue action points. Select one on the right, or with Action, to see"
    " what it would do. You pay only when you confirm.",
)
SPLIT = Tip(
    "derby split",
    "Two legs",
    "Set the first leg's length and direction. You aim the rest from its end.",
)
DICE = Tip("derby dice", "The speed is set", "Now aim for the distance that you really have.")
AFTER = Tip(
    "derby after", "After the move", "Some actions work now too. Take one, or end the turn."
)
_COLLISION = Tip(
    "derby collision",
    "Collisions",
    "After a showdown either of you may try one. Both then roll for harm, and heavy animals come"
    " off best.",
)
_DEFEND = Tip(
    "derby defend",
    "Someone wants past",
    "Defend, and a showdown decides it, perhaps with a collision. Letting the rival by is safe.",
)
ANSWERING: dict[str, tuple[Tip, ...]] = {
    "defend": (_DEFEND,),
    "ram": (_COLLISION,),
    "allow": (_COLLISION,),
}


def for_move(plan: PlannedRun, *, can_act: bool) -> list[Tip]:
    path, now = plan.forecast.path, plan.race.play.now
    applies = {
        ARROW: not plan.paced,
        HURT: plan.racer.damaged,
        SPLIT: plan.paced and len(plan.lengths) > 1,
        DICE: plan.paced and now.action != "split",
        GRASS: path.left_at is not None or path.stop is not None,
        TOO_FAST: plan.too_fast,
        SPEED: plan.racer.speed > 0,
        SHOWDOWN: bool(plan.forecast.duels),
        PIT: path.pit_at is not None,
        ACTIONS: can_act,
    }
    return [tip for tip, now_due in applies.items() if now_due]
