"""Events in plain words: the rule, the dice, the modifiers, the result and where the damage went.

It needs only the drivers' names and the events, and draws nothing.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.combat.figures import UNSETTLED
from rules.combat.usables import PLANT
from rules.events import (
    AnyRoll,
    BogRoll,
    Boost,
    Charge,
    Contact,
    ControlRoll,
    Crash,
    Damage,
    Dodge,
    Drop,
    Ejection,
    Event,
    Explosion,
    Hit,
    Jump,
    PartLost,
    Penalty,
    PitStop,
    RainChange,
    Ram,
    Retirement,
    RunOver,
    SafetyCar,
    Shot,
    Spare,
    TouchDown,
    Unsettled,
    Wrecked,
)
from rules.weather import Rain
from sprites import wording
from sprites.wording import capitalised, loss, percent, sentence

DUELLING = (Boost, Jump, TouchDown, Ejection, Charge, Ram)
EXPLAINED = (
    AnyRoll,
    Contact,
    PartLost,
    Explosion,
    Retirement,
    Penalty,
    RainChange,
    SafetyCar,
    Drop,
    *DUELLING,
    Spare,
    Dodge,
    Unsettled,
)
WALLS = {"concrete": "a concrete wall", "armco": "the steel barrier", "tyres": "a tyre wall"}
CRASHES = {
    "skid": "a skid",
    "fishtail": "a fishtail",
    "spin": "a spin",
    "roll": "the car rolls",
    "vault": "the car vaults",
}
RAIN_RULE = "The wetter the track, the less grip it gives. Rain tyres lose the least."
COUNTER_RULES = {
    "oil": "Oil takes away grip, and adds to the difficulty of every turn.",
    "ice": "Ice takes away most of the grip, and adds to the difficulty of every turn.",
    "paint": "A car with paint on it shoots worse, for a few seconds.",
}
SPARE_RULE = "It has the wreck's fuel, wear and rounds, and nothing can touch it at first."
DODGE_RULE = "A sharp swerve spoils a shot, unless the car has been weaving all along."
UNSETTLED_RULE = f"A lined-up hit slows a car most. None can again for {UNSETTLED.protected_s:g} s."
NATURAL_MISS = 2


@dataclass(frozen=True)
class Account:
    """What is told of one event."""

    headline: str
    details: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()


@dataclass
class Incident:
    """What happened at one moment to cars that had to do with each other.

    One with no cars concerns them all.
    """

    time_s: float
    cars: set[int] = field(default_factory=set)
    events: list[Event] = field(default_factory=list)


def incidents(events: Iterable[Event]) -> list[Incident]:
    """The incidents, oldest first. Events that need no explaining are left out."""
    found: list[Incident] = []
    moment = 0
    for event in events:
        if not isinstance(event, EXPLAINED):
            continue
        if not found or found[-1].time_s != event.time_s:
            moment = len(found)
        cars = _cars(event)
        incident = next((each for each in reversed(found[moment:]) if each.cars & cars), None)
        if incident is None:
            found.append(incident := Incident(event.time_s))
        incident.cars |= cars
        incident.events.append(event)
    return found


def account(event: Event, names: Sequence[str]) -> Account:
    """`event` is one of an incident's, and `names` are the drivers', in grid order."""
    match event:
        case Shot():
            return _shot(event, names)
        case Damage():
            return _damage(event, names)
        case ControlRoll():
            return _control(event, names[event.car])
        case PitStop():
            headline = f"{names[event.car]} · Pit stop: {event.seconds:.1f} s"
            rolled = _working(event, "The crew's roll sets the time: the higher, the quicker.")
            return Account(headline, (sentence(event.result), *rolled), event.dice)
        case Penalty():
            headline = f"{names[event.car]} · Penalty: {wording.punishment(event)}"
            return Account(headline, (sentence(event.offence),))
        case RainChange():
            return Account(wording.RAIN_NEWS[Rain(event.rain)], (RAIN_RULE,))
        case SafetyCar():
            return Account(
                "Green flag" if event.phase == "in" else "Safety Car",
                (sentence(wording.SAFETY_CAR_NEWS[event.phase]),),
            )
        case Drop():
            weapon = f"From the {event.mount} {event.weapon}. It needs no roll.".replace("-", " ")
            laid = wording.counter_name(event.counter)
            return Account(f"{names[event.car]} dropped {laid}", (weapon,))
        case RunOver():
            return _run_over(event, names)
        case Boost():
            return _boost(event, names[event.car])
        case Jump():
            rule = "In the air it has no steering or pedals, and meets nothing but walls."
            return Account(f"{names[event.car]} jumped {event.height_ft:g} ft high", (rule,))
        case TouchDown():
            rule = (
                f"After {event.flown_ft:.0f} ft in the air, that is a D{event.difficulty} hazard."
            )
            return Account(f"{names[event.car]} landed", (rule,))
        case Ejection():
            return Account(f"{names[event.car]} threw off the pods", ("Their drag goes too.",))
        case Charge():
            target, rule = wording.called(names[event.target]), "A swerve shakes a charge off."
            return Account(f"{names[event.car]} charged at {target}", (rule,))
        case Ram():
            target = wording.called(names[event.other])
            rule = "A ramplate deals double, and takes half."
            return Account(f"{names[event.car]} rammed {target}", (rule,))
        case AnyRoll():
            return _roll(event, names[event.car])
        case Contact():
            return _contact(event, names)
        case PartLost():
            return Account(f"{names[event.car]} · {loss(event.part)}")
        case Explosion():
            return Account(f"{names[event.car]} · The car explodes")
        case Retirement():
            blame = () if event.by is None else (f"The damage was done by {names[event.by]}.",)
            fate = "Wrecked" if isinstance(event, Wrecked) else "Out of the race"
            return Account(f"{names[event.car]} · {fate}", (sentence(event.reason), *blame))
        case Spare():
            return Account(f"{names[event.car]} · The spare car joins", (SPARE_RULE,))
        case Dodge():
            return Account(
                f"{names[event.car]} dodged {wording.called(names[event.by])}", (DODGE_RULE,)
            )
        case Unsettled():
            return Account(
                f"{names[event.car]} · Unsettled, with {percent(event.force)} force",
                (UNSETTLED_RULE,),
            )
    raise ValueError(f"a {event.kind} event has no account")


def _cars(event: Event) -> set[int]:
    named = (getattr(event, role, None) for role in ("car", "other", "target", "by"))
    return {car for car in named if car is not None}


def _shot(shot: Shot, names: Sequence[str]) -> Account:
    mark = names[shot.target] + ("" if shot.aim == "body" else f" ({shot.aim})")
    verdict = "hit" if shot.result == "hit" else "missed"
    weapon = shot.weapon.replace("-", " ")
    details = [
        f"The {weapon} ({shot.mount}) hits on {shot.needs} or more."
        f" Chance: {percent(shot.chance)}.",
        *_working(shot),
    ]
    if sum(shot.dice) == NATURAL_MISS:
        details.append("Two ones always miss.")
    return Account(f"{names[shot.car]} fired at {mark} and {verdict}", tuple(details), shot.dice)


def _boost(boost: Boost, name: str) -> Account:
    change = f"{boost.mph:+g} mph a second"
    if boost.part == PLANT:
        return Account(f"{name} pushed the plant", (f"{change} above top speed, at a risk to it.",))
    detail = (
        f"{change} for a second: a D{boost.difficulty} hazard."
        if boost.difficulty
        else f"{change}, with the throttle."
    )
    return Account(f"{name} used the {boost.part.replace('-', ' ')}", (detail,))


def _run_over(met: RunOver, names: Sequence[str]) -> Account:
    what, layer = wording.counter_name(met.rule), wording.called(names[met.by])
    verb = "ran into" if met.result == "hit" else "got past"
    details = [f"Dropped by {layer}.", *filter(None, [COUNTER_RULES.get(met.rule)])]
    if met.up_to:
        details[1:1] = _working(met, f"This close, they hit on {met.up_to} or less.")
    return Account(f"{names[met.car]} {verb} {what}", tuple(details), met.dice)


def _damage(damage: Damage, names: Sequence[str]) -> Account:
    source = damage.weapon.replace("-", " ") if isinstance(damage, Hit) else damage.cause
    headline = f"{names[damage.car]} took {damage.points} damage to the {damage.face} ({source})"
    thrown = _working(damage, sentence(damage.rule)) if damage.dice else [sentence(damage.rule)]
    steps = [f"{part} {took or 'halves it'}" for part, took in damage.steps]
    went = sentence(", ".join(steps) or "no damage")
    if any(took for _, took in damage.steps):
        went = f"Where it went: {', then '.join(steps)}."
    return Account(headline, (*thrown, " ".join([went, *map(sentence, damage.news)])), damage.dice)


def _control(roll: ControlRoll, name: str) -> Account:
    status = f"Handling status {roll.status}"
    table = f"At {roll.speed_mph:.0f} mph the {roll.rule}"
    if roll.needs is None:
        thrown = f"{table} allows no roll at that status."
    else:
        thrown = f"{table} needs {roll.needs} or more. Rolled {sum(roll.dice)}."
    pushed = " Push was held with no gauge to spend." * ("push" in roll.modifiers)
    details = *_terms(roll.modifiers), f"{status}.{pushed}", thrown
    return Account(f"{name} {roll.result} control", details, roll.dice)


def _roll(roll: AnyRoll, name: str) -> Account:
    details = _working(roll) if roll.dice else []
    if isinstance(roll, BogRoll):
        details.insert(0, f"Getting through takes {roll.needs} or more.")
    result = CRASHES.get(roll.result, roll.result) if isinstance(roll, Crash) else roll.result
    return Account(f"{name} · {capitalised(str(roll.rule))}: {result}", tuple(details), roll.dice)


def _contact(contact: Contact, names: Sequence[str]) -> Account:
    name, speed = names[contact.car], f"closing at {contact.closing_mph:.0f} mph"
    own = f"{name}: {contact.side}, {contact.weight_lb:,.0f} lb."
    if contact.other is None:
        wall = WALLS.get(contact.material or "", "an obstacle")
        return Account(f"{name} hit {wall}, {speed}", (own,))
    other = names[contact.other]
    theirs = f"{other}: {contact.other_side}, {contact.other_weight_lb or 0:,.0f} lb."
    return Account(f"{name} and {other} collided, {speed}", (f"{own} {theirs}",))


def _working(roll: AnyRoll, rule: str = "") -> list[str]:
    """The rule and the dice, a line for each modifier, and the total."""
    rolled = f"{rule} Rolled {' + '.join(map(str, roll.dice))}".lstrip()
    total = sum(roll.dice) + sum(roll.modifiers.values())
    if terms := _terms(roll.modifiers):
        return [rolled, *terms, f"Total {total}."]
    return [f"{rolled} = {total}." if len(roll.dice) > 1 else f"{rolled}."]


def _terms(modifiers: Mapping[str, int]) -> list[str]:
    return [f"{value:+d} {name.replace('_', ' ')}" for name, value in modifiers.items() if value]
