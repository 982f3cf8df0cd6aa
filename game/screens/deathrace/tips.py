"""What a first match teaches, and when."""

from game.screens.deathrace.planned_move import PlannedMove
from game.screens.tips.box import Tip
from rules.deathrace.gunnery import UNSURE
from rules.deathrace.odds import Odds
from rules.deathrace.state import AimedShot, State, Vehicle
from rules.deathrace.tables import PLAY

GOAL = Tip(
    "deathrace: race, or fight",
    "Race, or fight",
    f"A lap scores {PLAY.lap_points} points and a kill 1 for every {PLAY.tons_a_point} tons. The"
    f" first team to {PLAY.winning_points} wins. Follow the arrows on the ground: point at a green"
    " hex with the mouse, the arrow keys or the stick, and choose it.",
)
FACING = Tip(
    "deathrace: face the way on",
    "Face the way on",
    "A hex costs 1 movement point (MP), and so does each turn of one side. Pick an arrow to set"
    " where your nose ends up, then Go. Nothing is rolled until then, so Undo is free.",
)
RISK = Tip(
    "deathrace: safe and risky hexes",
    "Safe and risky hexes",
    "Plain green hexes need no dice. Striped ones need a roll, and crossed ones a bad one: turning"
    " on pavement or ice can cause a skid, and mud can stop you. Point at one for its odds.",
)
ROLLS = Tip(
    "deathrace: two dice",
    "Two dice",
    "A roll passes if two dice make its number or more: 7+ is 58%. Each roll is marked on the path,"
    " and the panel shows its sum. The longer the run before a turn, the harder it is to hold.",
)
ORDER = Tip(
    "deathrace: taking turns",
    "Taking turns",
    "Teams move one vehicle at a time, in an order rolled each turn, and then all shoot. Moving"
    " last lets you aim at a rival that has stopped. Unsure? Hint shows what an ace would do.",
)
SPEED = Tip(
    "deathrace: speed is armour",
    "Speed is armour",
    "The more hexes you cover, the harder you are to hit. Going past your cruise MP is flank speed,"
    " which spoils your own aim a little. Pale edges are ledges, which cost"
    f" {PLAY.climb_mp} more MP.",
)
CHARGE = Tip(
    "deathrace: charge",
    "Charge",
    "A ringed rival has already moved, so you can ram it: choose its hex. The heavier you are and"
    " the longer your run-up, the more it hurts. You take some damage too. Rivals can do the same:"
    " the panel warns you in red.",
)
MEET = Tip(
    "deathrace: meet the charge",
    "Meet the charge",
    "A rival is charging you, and your guns fire first, at point-blank range. Wreck it or stop it"
    " dead, and the charge never lands. It needs a straight run, so stop just round a bend.",
)
BOOST = Tip(
    "deathrace: supercharger",
    "Supercharger",
    "This vehicle can roll for double its cruise MP. If the roll fails, it is held to cruise speed"
    " for good. It pays on a long straight, since every turn then risks a skid.",
)
DAMAGE = Tip(
    "deathrace: damage",
    "Damage",
    "The diagram at the right is the armour on each side. When a side's armour and the structure"
    " under it are gone, the vehicle is a wreck. Turn a weak side away; Sheet shows everything.",
)
REPAIRS = Tip(
    "deathrace: running repairs",
    "Running repairs",
    "This vehicle has been slowed. Its crew wins back 1 cruise MP at the end of each turn, until it"
    f" is within {PLAY.lasting_loss_mp} of its best. Keep it out of trouble until then.",
)
LATE = Tip(
    "deathrace: the closing laps",
    "The closing laps",
    f"From turn {PLAY.late_turn} a lap is worth {PLAY.late_lap_points} points. Race for the line!",
)
FIRE = Tip(
    "deathrace: open fire",
    "Open fire",
    "Each weapon that bears is aimed at the best target, with its chance to hit. Close, slow"
    " targets are the easiest. All shots land together, once every vehicle has its orders.",
)
NO_SURE_SHOTS = Tip(
    "deathrace: no sure shots",
    "No sure shots",
    f"Unless the target is immobile, your heaviest gun needs at least {PLAY.modifiers.surest_shot},"
    f" and each gun after it {PLAY.modifiers.further_gun} more again.",
)
SPLIT = Tip(
    "deathrace: several targets",
    "Several targets",
    "Click a rival, or use Next target, to aim every gun at it. To split your fire, click a weapon"
    " in the panel, or pick it with up and down and its target with left and right.",
)


def for_driving(
    state: State, vehicle: Vehicle, route: PlannedMove, boost: Odds | None
) -> list[Tip]:
    if route.pinned:
        return [FACING, *[ROLLS] * bool(route.plan and route.plan.chance < 1)]
    due = {
        GOAL: True,
        CHARGE: bool(route.charges),
        RISK: min(route.area.values()) < 1,
        BOOST: boost is not None,
        DAMAGE: vehicle.armour != vehicle.design.armour_points,
        REPAIRS: state.mending(vehicle),
        LATE: state.late,
        ORDER: True,
        SPEED: state.turn > 1,
    }
    return [tip for tip, applies in due.items() if applies]


def for_firing(vehicle: Vehicle, targets: dict[int, list[AimedShot]]) -> list[Tip]:
    held_back = (UNSURE in aim.odds.modifiers for aims in targets.values() for aim in aims)
    due = {
        MEET: vehicle.meeting in targets,
        FIRE: True,
        NO_SURE_SHOTS: any(held_back),
        SPLIT: len(targets) > 1,
    }
    return [tip for tip, applies in due.items() if applies]
