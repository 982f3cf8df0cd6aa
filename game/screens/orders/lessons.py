"""What a first race by orders teaches, a lesson to a turn."""

from game.screens.orders.desk import Desk
from game.screens.turns.parts import Lesson
from race.orders.corner import ASTRAY, Verdict
from race.orders.lookout import CLOSE_M
from rules.combat.aim import Hold
from rules.handling.push import PushRule

TURN = Lesson(
    "orders.turn",
    "One second at a time",
    "The clock has stopped. The arrow is where your car will be in one second, on a sound order "
    "that is filled in for you. Choose Go, and every car moves at once.",
)
ARROW = Lesson(
    "orders.arrow",
    "Make the order your own",
    "Drag the arrow's tip anywhere in the pale area. With keys or the stick, up and down set the "
    "speed, and left and right steer as the driver sees it.",
)
RUN = Lesson(
    "orders.run",
    "Skip the straights",
    "Run on takes the suggested orders until something happens: a corner, a rival or a hit.",
)
CORNER = Lesson(
    "orders.corner",
    "The next corner",
    "While the arrow is green, the corner can still be made. The suggestion leaves some speed "
    "in hand: that is where races are won.",
)
PUSH = Lesson(
    "orders.gauge",
    "Push",
    "Push slides the car round a tighter line, and drains the gauge behind it. No dice are rolled "
    "while the gauge lasts. Choose Push again to hold it longer, or not at all.",
)
PRINTED_PUSH = Lesson(
    "orders.push",
    "Push, at a price",
    "Push slides the car round a tighter line. These rules give it no gauge, so it rolls the "
    "dice at once. The panel shows the exact chance of losing control before you commit.",
)
RIVALS = Lesson(
    "orders.rivals",
    "Rivals",
    "A thin arrow shows where a rival is heading now. Its order is secret, so leave it some room.",
)
SHOT = Lesson(
    "orders.shot",
    "A shot",
    "With Fire lit you shoot once in this second. Hard driving spoils the aim, so watch the "
    "chance to hit as you move the arrow.",
)
TROUBLE = Lesson(
    "orders.astray",
    "Getting out of trouble",
    "Reverse backs the car away. Back on the road has the marshals fetch it.",
)


def lessons_for(desk: Desk) -> list[Lesson]:
    """The most pressing first."""
    ahead, order = desk.ahead, desk.order
    verdict = ahead.corner.verdict
    gaps_m = [abs(path[0] - ahead.path[0]) for path in ahead.rivals.values()]
    may_push, rule = order.push or verdict is not Verdict.CLEAR, ahead.gauges[0].rule
    applies = {
        TURN: True,
        ARROW: True,
        TROUBLE: order.reverse or order.recover or verdict in ASTRAY,
        CORNER: verdict is not Verdict.CLEAR,
        SHOT: ahead.shot.hold is Hold.READY,
        RUN: verdict is Verdict.CLEAR,
        RIVALS: min(gaps_m, default=CLOSE_M) < CLOSE_M,
        PUSH: may_push and rule is PushRule.GAUGE,
        PRINTED_PUSH: may_push and rule is PushRule.DICE,
    }
    return [lesson for lesson, now in applies.items() if now]
