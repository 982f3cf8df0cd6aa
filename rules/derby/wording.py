"""A derby's events and questions as sentences. `names` are the racers', by seat."""

from collections.abc import Sequence

from rules.derby import events as ev
from rules.derby.collisions import outcome_of
from rules.derby.figures import FIGURES, CollisionOutcome, describe
from rules.derby.state import AgendaItem
from rules.events import Event, Finish, Lap, Overtake, Retirement, Roll

OUTCOMES: dict[CollisionOutcome, str] = {
    "nothing": "unharmed",
    "slowed": "at half speed for a turn",
    "winded": "at half speed for two turns",
    "thrown_off": "thrown off the track",
    "damaged": f"hurt, and held to {FIGURES.damaged_speed} until the pits",
    "out": "knocked out",
}
_HINDRANCES = {
    None: "{} to move.",
    "stunned": "{} is stunned, and misses the turn.",
    "gassed": "{} is choking, and cannot change speed or direction.",
    "halved": "{} to move, at half speed.",
}
_PACES = {"accelerate": "accelerates to", "brake": "brakes to", "hold": "stays at"}
_MOVES = {"run": "runs", "charge": "charges", "thrown": "tumbles off the road"}
_ABILITIES = {
    "charge": "{0} sees red and goes after {1}.",
    "dither": "{0} forgets what the plan was.",
    "pushover": "{0} is a pushover, and loses the contest.",
    "stamina": f"{{0}} gains {FIGURES.lap_points} action points for the lap.",
    "rock": "{0} throws a rock at {1}.",
    "hitch": "{0} grabs {1} and takes the same speed.",
    "shrug": "{0} does not care, and shrugs it off.",
}
_SENTENCES: dict[type[Event], str] = {
    ev.Picked: "{0} races as {event.animal}.",
    ev.Stopped: "The marshals stop {0} from cutting the course.",
    ev.LeftTrack: "{0} leaves the track and loses all speed.",
    ev.Yielded: "{0} lets {1} by.",
    ev.Collision: "{0} and {1} collide.",
    ev.Bitten: "{1} bites {0}, who stays behind.",
    ev.Gassed: "{0} runs into the cloud.",
    ev.CloudLifted: "The cloud that {0} left lifts.",
    Overtake: "{0} passes {1}.",
    Lap: "{0} ends lap {event.lap} in {event.seconds:.0f} turns.",
    Retirement: "{0} is out: {event.reason}.",
}
_QUESTIONS = {
    "pick": "{0}: pick an animal.",
    "pace": "{0}: accelerate or brake?",
    "aim": "{0}: which way?",
    "after": "{0}: take an action, or end the turn?",
    "defend": "{0}: defend against {1}?",
    "ram": "{0}: try a collision with {1}?",
    "allow": "{0} won the contest: collide with {1} anyway?",
    "shrug": "{0}: spend a point, rather than be {2}?",
}


def question(step: AgendaItem, names: Sequence[str]) -> str:
    outcome = OUTCOMES[outcome_of(int(step.value))]
    return _QUESTIONS[step.kind].format(names[step.car], names[step.other], outcome)


def sentence(event: Event, names: Sequence[str]) -> str:
    if isinstance(event, Roll):
        return f"{names[event.car]} {_rolled(event, names)}."
    match event:
        case ev.TurnBegan(car=car, hindrance=hindrance):
            return _HINDRANCES[hindrance].format(names[car])
        case ev.Moved(car=car, how=how):
            return f"{names[car]} {_MOVES[how]}."
        case ev.Stopped(car=car, by="obstacle"):
            return f"{names[car]} hits an obstacle and is stunned."
        case ev.Serviced(car=car, points=points, repaired=repaired):
            care = "is patched up" if repaired else "takes a breather"
            return f"{names[car]} {care}, and has {points} action points."
        case ev.Suffered(car=car, outcome=outcome):
            return f"{names[car]} is {OUTCOMES[outcome]}."
        case ev.Used(car=car, ability=ability, other=target):
            usual = f"{{0}} uses {describe(ability).title}."
            return _ABILITIES.get(ability, usual).format(names[car], names[target or 0])
        case Finish(car=car, place=place):
            return f"{names[car]} wins!" if place == 1 else f"{names[car]} takes place {place}."
    racers = (names[getattr(event, role, 0)] for role in ("car", "other"))
    return _SENTENCES[type(event)].format(*racers, event=event)


def _rolled(roll: Roll, names: Sequence[str]) -> str:
    dice = " then ".join(map(str, roll.dice))
    terms = [f"{name} {value:+d}" for name, value in roll.modifiers.items() if value]
    match roll:
        case ev.DraftRoll(pick=pick, grid=grid):
            return f"rolls {dice}: pick {pick}, and place {grid} on the grid"
        case ev.Paced(result=result, speed=speed, stride=stride):
            halved = f", and runs {stride}" if stride != speed else ""
            return f"{f'rolls {dice} and ' if dice else ''}{_PACES[result]} {speed}{halved}"
        case ev.Showdown(other=other, margin=margin):
            terms += [f"dice {roll.dice[0]} against {roll.dice[1]}"] if dice else []
            how = "beats" if roll.result == "through" else "is stuck behind"
            return f"{how} {names[other]}: {', '.join(terms) or 'nothing'} makes {margin}"
        case ev.Contest(other=other):
            answers = " and ".join(map(str, roll.dice[1:]))
            thrown = f", {roll.dice[0]} against {answers}" if dice else ""
            return f"tries a collision with {names[other]}: contest {roll.result}{thrown}"
        case ev.CollisionRoll(total=total):
            sums = f" ({', '.join(terms)})" if terms else ""
            return f"rolls {dice}{sums} for result {total}: {OUTCOMES[outcome_of(total)]}"
        case ev.WitsRoll(needs=needs):
            return f"rolls {dice} for wits, needing {needs}: {roll.result}"
    raise ValueError(f"{roll.kind} is not a derby event")
