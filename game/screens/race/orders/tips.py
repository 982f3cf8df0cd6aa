"""What a first race by orders teaches, a tip to a turn."""

from game.screens.race.orders.editor import OrderEditor
from game.screens.tips.box import Tip
from race.orders.auto_stop import CLOSE_M
from race.orders.corner import ASTRAY, CornerVerdict
from rules.combat.aim import Hold
from rules.handling.push import PushRule

TURN = Tip(
    "orders.turn",
    "One second at a time",
    "The clock has stopped. The arrow is where your car will be in one second, on a sound order "
    "that is filled in for you. Choose Go, and every car moves at once.",
)
ARROW = Tip(
    "orders.arrow",
    "Make the order your own",
    "Drag the arrow's tip anywhere in the pale area. With keys or the stick, up and down set the "
    "speed, and left and right steer as the driver sees it.",
)
RUN = Tip(
    "orders.run",
    "Skip the straights",
    "Run on takes the suggested orders until something happens: a corner, a rival or a hit.",
)
CORNER = Tip(
    "orders.corner",
    "The next corner",
    "While the arrow is green, the corner can still be made. The suggestion leaves some speed "
    "in hand: that is where races are won.",
)
PUSH = Tip(
    "orders.gauge",
    "Push",
    "Push slides the car round a tighter line, and drains the gauge behind it. No dice are rolled "
    "while the gauge lasts. Choose Push again to hold it longer, or not at all.",
)
PRINTED_PUSH = Tip(
    "orders.push",
    "Push, at a price",
    "Push slides the car round a tighter line. These rules give it no gauge, so it rolls the "
    "dice at once. The panel shows the exact chance of losing control before you commit.",
)
RIVALS = Tip(
    "orders.rivals",
    "Rivals",
    "A thin arrow shows where a rival is heading now. Its order is secret, so leave it some room.",
)
SHOT = Tip(
    "orders.shot",
    "A shot",
    "With Fire lit you shoot once in this second. Hard driving spoils the aim, so watch the "
    "chance to hit as you move the arrow.",
)
TROUBLE = Tip(
    "orders.astray",
    "Getting out of trouble",
    "Reverse backs the car away. Back on the road has the marshals fetch it.",
)


def tips_for(editor: OrderEditor) -> list[Tip]:
    """The most pressing first."""
    ahead, order = editor.ahead, editor.order
    verdict = ahead.corner.verdict
    gaps_m = [abs(path[0] - ahead.path[0]) for path in ahead.rivals.values()]
    may_push, rule = order.push or verdict is not CornerVerdict.CLEAR, ahead.gauges[0].rule
    applies = {
        TURN: True,
        ARROW: True,
        TROUBLE: order.reverse or order.recover or verdict in ASTRAY,
        CORNER: verdict is not CornerVerdict.CLEAR,
        SHOT: ahead.shot.hold is Hold.READY,
        RUN: verdict is CornerVerdict.CLEAR,
        RIVALS: min(gaps_m, default=CLOSE_M) < CLOSE_M,
        PUSH: may_push and rule is PushRule.GAUGE,
        PRINTED_PUSH: may_push and rule is PushRule.DICE,
    }
    return [tip for tip, now in applies.items() if now]
