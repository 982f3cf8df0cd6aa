"""The log: each event as a sentence, each roll's arithmetic, and a vehicle's troubles."""

from collections import Counter

from rules.deathrace import events as e
from rules.deathrace.odds import Odds
from rules.deathrace.state import Pace, State, Vehicle
from rules.deathrace.tables import PLAY
from rules.events import Event

HOBBLES = {
    "immobile": "cannot move, but can still shoot",
    "left-only": "can only turn left",
    "right-only": "can only turn right",
    "backwards-only": "can only drive backwards",
}
CRITICALS = {
    "driver": "the driver is hurt",
    "commander": "the commander is hurt, and the crew stunned",
    "stunned": "the crew is stunned",
    "crew killed": "the crew is killed",
    "sensors": "the sensors are hit",
    "stabiliser": "the {location} stabiliser is hit",
    "jam": "the {weapon} jams",
    "weapon": "the {weapon} is destroyed",
    "engine": "the engine is hit",
    "fuel": "the fuel tank is hit",
    "ammo": "the ammunition is hit",
    "turret jam": "the turret jams",
    "turret lock": "the turret locks",
    "blown off": "the turret is torn away",
}
LASTING = CRITICALS | {"commander": "the commander is hurt"}
"""What is still true of each critical hit on later turns."""
_DRIVING = {
    "supercharger": ("blows its supercharger", "fires up its supercharger"),
    "skid": ("loses its grip in the turn", "holds the turn"),
    "sideslip": ("drifts wide in the turn", "holds the turn"),
    "mud": ("sticks in the mud", "ploughs through the mud"),
    "water": ("fails to climb out of the water", "climbs out of the water"),
    "dodge": ("fails to dodge", "dodges"),
}
_IMPACTS = {
    "wall": "slams into the wall",
    "wreck": "slams into a wreck",
    "slope": "slams into higher ground",
    "drop": "falls off the ledge",
}
_ENDINGS = {
    "points": f"{PLAY.winning_points} points are reached",
    "last team": "Only one team is left",
    "stalled": "Nothing can move",
    "turn limit": "Time is up",
}


def roll_terms(roll: Odds | e.Check) -> str:
    """A roll's terms, such as "skill 4, own speed +1, medium range +2"."""
    terms = (f"{why} {value:+}" for why, value in roll.modifiers.items())
    return ", ".join([f"skill {roll.skill}", *terms])


def sentence(event: Event, state: State) -> str | None:
    """None for one too small to log, such as a step. The state gives only names and rules."""
    if isinstance(event, e.Initiative):
        order = ", then ".join(state.teams[team] for team in event.teams)
        late = state.rules.late_laps and event.time_s == PLAY.late_turn
        news = f" From now on a lap is worth {PLAY.late_lap_points} points." * late
        return f"Turn {event.time_s:g}.{news} Order of play: {order}."
    if isinstance(event, e.MatchOver):
        won = "it is a draw" if event.winner is None else f"victory to {state.teams[event.winner]}"
        return f"{_ENDINGS[event.ending]}: {won}."
    said = _moving(event) or _fighting(event, state) or _suffering(event, state)
    return said and f"{state.vehicles[getattr(event, 'car', 0)].name} {said}."


def troubles(vehicle: Vehicle) -> tuple[str, ...]:
    """What is wrong with a vehicle, for its record sheet."""
    if not vehicle.alive:
        return ("destroyed",)
    flags = {
        "the crew is stunned": vehicle.stunned or vehicle.stun_turns > 0,
        "the supercharger is blown": vehicle.blown,
        "the blade is lost": vehicle.design.bulldozer and not vehicle.blade,
        "the turret is jammed": vehicle.turret_jammed and not vehicle.turret_locked,
        "skidded this turn": vehicle.skidded,
    }
    lasting = Counter(each for each in vehicle.criticals if each != "turret jam")
    return (
        *([HOBBLES[vehicle.hobble]] if vehicle.hobble else []),
        *(f"{each} motive damage" for each in vehicle.motive_hits),
        *(LASTING[hit] + f" ({n} times)" * (n > 1) for hit, n in lasting.items()),
        *(CRITICALS["stabiliser"].format(location=each) for each in vehicle.stabilisers),
        *(trouble for trouble, holds in flags.items() if holds),
    )


def _rolled(check: e.Check) -> str:
    return f"(rolled {sum(check.dice)}, needed {check.needs})"


def _moving(event: Event) -> str | None:
    match event:
        case e.SetOff(pace=Pace.STILL):
            return "stands still"
        case e.SetOff():
            return f"moves at {event.pace.name.lower()} speed, {event.mp} MP"
        case e.DrivingRoll():
            return f"{_DRIVING[event.rule][event.passed]} {_rolled(event)}"
        case e.Slide(hexes=0):
            return "skids on the spot"
        case e.Slide():
            return f"{event.how}s for {event.hexes} hex{'es' * (event.hexes != 1)}"
        case e.Impact():
            return _IMPACTS[event.into]
        case e.Moved(how="push"):
            return "is shoved one hex on"
        case e.LapDone():
            return f"completes lap {event.lap}, for {event.points} points"
        case e.WreckCleared():
            return "is hauled off the track"
    return None


def _fighting(event: Event, state: State) -> str | None:
    target = state.vehicles[getattr(event, "target", 0)].name
    match event:
        case e.ShotRoll():
            outcome = "hits" if event.passed else "misses"
            return f"{outcome} {target} with its {event.rule} {_rolled(event)}"
        case e.ChargeDeclared():
            return f"charges at {target}"
        case e.ChargeRoll(rule="charge"):
            return f"{'rams' if event.passed else 'misses its charge at'} {target} {_rolled(event)}"
        case e.ChargeRoll():
            return f"slides {'into' if event.passed else 'past'} {target} {_rolled(event)}"
        case e.Unjammed():
            return f"frees its jammed {event.part}"
    return None


def _suffering(event: Event, state: State) -> str | None:
    match event:
        case e.Cluster():
            return f"is struck by {event.result} missiles"
        case e.Hit():
            left = f"{event.armour} armour" if event.armour else f"{event.structure} structure"
            return f"takes {event.damage} damage to the {event.location} ({left} left)"
        case e.MotiveRoll() if event.result != "none":
            slowed = event.result in ("moderate", "heavy")
            return f"takes {event.result} motive damage" + f": cruise {event.cruise_mp}" * slowed
        case e.Mended():
            return f"is patched up by its crew: cruise {event.cruise_mp}"
        case e.Hobbled():
            return HOBBLES[event.hobble]
        case e.CriticalRoll() if event.result != "none":
            what = CRITICALS[event.result].format(location=event.location, weapon=event.weapon)
            return f"takes a critical hit: {what}"
        case e.BladeRoll(result="lost"):
            return "loses its bulldozer blade"
        case e.Destroyed(by=int(by)):
            team = state.teams[state.vehicles[by].team]
            return f"is destroyed: {event.cause}. {event.points} points to {team}"
        case e.Destroyed():
            return f"is destroyed: {event.cause}"
    return None
