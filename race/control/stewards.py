"""Offences behind the Safety Car. A place that is given back in time costs nothing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from race.control.state import SAFETY_CAR, OwedPlace
from race.frames.frame import Notice
from race.state import RaceState
from rules.arrays import Flags, Floats
from rules.events import Contact, Event, Overtake
from rules.phrases import Phrase, phrase
from rules.units import CAR_LENGTH_M

GRACE_S = 3.0
"""A pass that was under way when the Safety Car was called may be finished."""
GIVE_BACK_S = 10.0
PLACE_PENALTY_S = 5.0
CONTACT_PENALTY_S = 10.0
AILING_MPS = 11.0
"""A car that is slower than this may be passed."""
TRAILING_M = 150.0


class Offence(NamedTuple):
    car: int
    what: Phrase
    seconds: float


def note_passes(race: RaceState, events: Sequence[Event], sound: Flags, within_s: float) -> None:
    """`sound` cars are on the road and under control."""
    control = race.control
    owing = {debt.car for debt in control.debts}
    for event in events:
        if not isinstance(event, Overtake) or event.time_s < (control.changed_s or 0) + GRACE_S:
            continue
        keeping_up = abs(race.fleet.bodies.velocity[event.other]) > AILING_MPS
        if sound[event.car] and sound[event.other] and keeping_up and event.other not in owing:
            control.debts.append(OwedPlace(event.car, event.other, event.time_s + within_s))


def watch_safety_car(race: RaceState, behind_m: Floats, on_road: Flags, due_s: float) -> None:
    """`behind_m` is negative for those who are just ahead of it. They owe the place by `due_s`."""
    control = race.control
    ahead = behind_m < -CAR_LENGTH_M
    for car in (control.trailing & ahead & on_road).nonzero()[0].tolist():
        control.debts.append(OwedPlace(car, SAFETY_CAR, due_s))
    close = (behind_m > 0) & (behind_m < TRAILING_M)
    control.trailing = on_road & (close | (control.trailing & ~ahead & (behind_m <= 0)))


def judge(race: RaceState, time_s: float, lap_s: float) -> Iterator[Offence]:
    """Passing the Safety Car costs what it could gain: one of its laps, `lap_s`."""
    control, place = race.control, race.timing.order.argsort()
    for debt in control.debts.copy():
        if debt.to == SAFETY_CAR:
            paid = control.trailing[debt.car] or not control.safety.lights[0]
        else:
            paid = place[debt.to] < place[debt.car] or race.timing.retired[debt.to]
            paid |= race.pits.in_lane[debt.to]
        due = time_s > debt.due_s or not race.timing.is_racing(debt.car)
        if paid or due:
            control.debts.remove(debt)
        if due and not paid and debt.to == SAFETY_CAR:
            yield Offence(debt.car, phrase("offence.passed_safety_car"), float(round(lap_s)))
        elif due and not paid:
            yield Offence(debt.car, phrase("offence.overtook"), PLACE_PENALTY_S)
    race.marshals.told[:] = Notice.NONE
    for debt in control.debts:
        told = Notice.PASSED_SAFETY_CAR if debt.to == SAFETY_CAR else Notice.GIVE_BACK
        race.marshals.told[debt.car] = max(race.marshals.told[debt.car], told)


def strikes(race: RaceState, events: Sequence[Event]) -> Iterator[Offence]:
    """One for each collision with the Safety Car among a tick's events."""
    struck_by = race.control.safety.struck_by
    for event in events:
        if isinstance(event, Contact) and event.other is None and event.car in struck_by:
            yield Offence(event.car, phrase("offence.hit_safety_car"), CONTACT_PENALTY_S)
    struck_by.clear()
