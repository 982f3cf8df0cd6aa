"""The order that the AI would give."""

from copy import copy, deepcopy

import numpy as np

from ai.drivers import AIDrivers
from ai.levels import PACE, Level
from ai.steering import DECISION_TICKS
from race.orders.order import STEPS, THROUGHOUT, Order, Use, mean_of, pedals
from race.orders.pushing import PushGauge
from race.orders.trial_drive import TrialDrive
from race.race import Race
from race.weapons.threats import Threats
from rules.combat.aim import Aim
from rules.combat.usables import BOOSTER, DROPPED, JET

BEST_PACE = PACE[Level.PRO]
"""Beating an ace takes orders of one's own."""
BACKING_BELOW_MPS = 1.5
HARD_LOCK = 0.9


def suggest(race: Race, car: int) -> Order:
    """The AI drives a copy of the whole field for a second, and what it does is written down.

    A person is never advised to Push into the dice.
    """
    state, count = race.state, len(race.setup.entrants)
    ai_drivers, trial = copy(race.ai_drivers), TrialDrive(race, range(count))
    ai_drivers.state = deepcopy(state.driver_state)
    if car in race.seats:
        ai_drivers.state.pace[car] = _pace(race)
    view = race.driver_view()
    threats = Threats(state.targeting, [], state.dice if race.setup.rules.dodging else None)
    using = _using(race, car)
    steering: list[float] = []
    pedalling: list[float] = []
    pushing: list[bool] = []
    reverse = recover = False
    for step in range(STEPS):
        bodies = trial.fleet.state.bodies
        bank = ai_drivers.decide(
            view._replace(
                position=bodies.position,
                velocity=bodies.velocity,
                heading=bodies.heading,
                skids=trial.fleet.state.skids,
                tow=trial.fleet.state.tow,
                motion=trial.fleet.motions(),
                limits=trial.fleet.limits,
                warned_s=threats.warned_s(trial.time_s),
                boosted=[*view.boosted, *trial.fleet.state.thrusts],
            )
        )
        forward_mps = float(trial.forward_mps[car])
        backs = bool(bank.brake[car] > 0 and forward_mps < BACKING_BELOW_MPS)
        if step == 0:
            reverse, recover = backs, bool(bank.recover[car] or state.marshals.missed[car])
        steering.append(steering[0] if step and reverse else float(bank.steer[car]))
        pedal = 0.0 if backs else float(-bank.brake[car] or bank.throttle[car])
        pedalling.append(1.0 if reverse else pedal)
        if car in race.seats:
            wanted = bank.push[car] or _needs_push(ai_drivers, car, forward_mps, steering[-1])
            bank.push[car] = wanted and PushGauge.of(trial.fleet, car).safe_steps > 0
        pushing.append(bool(bank.push[car]))
        bank.steer[car] = steering[-1]
        bank.throttle[car], bank.brake[car] = pedals(pedalling[-1], forward_mps, reverse=reverse)
        if step < STEPS - 1:
            for tick in range(step * DECISION_TICKS, (step + 1) * DECISION_TICKS):
                trial.step(bank)
                trial.boost(car, using, tick)
    return Order(
        mean_of(steering),
        mean_of(pedalling),
        tuple(steering),
        tuple(pedalling),
        push=any(pushing),
        pushing=tuple(pushing) if any(pushing) else THROUGHOUT,
        reverse=reverse,
        recover=recover,
        target=int(state.targeting.chosen[car]),
        aim=Aim(state.targeting.aim[car]),
        use=using.use,
        thing=using.thing,
    )


def _using(race: Race, car: int) -> Order:
    """An order for Use alone. What would harm the car's own engine is never advised."""
    advisers = {DROPPED: race.droppers, BOOSTER: race.boosters, JET: race.boosters}
    for index, thing in enumerate(race.setup.usables(car)):
        adviser = advisers.get(thing.kind)
        if adviser and adviser.is_advised(car, thing, Level.PRO, race.time_s):
            return Order(use=Use.ONCE, thing=index)
    return Order(thing=race.state.using.selected.item(car))


def _needs_push(ai_drivers: AIDrivers, car: int, speed_mps: float, steer: float) -> bool:
    """The car is in a turn, and too fast for grip alone. Not every AI driver would think of it."""
    (lanes, speeds), drivers = ai_drivers.lanes_of(car), ai_drivers.state
    here = lanes.route.index(drivers.station_m[car : car + 1])[0]
    return abs(steer) > HARD_LOCK and bool(speed_mps > speeds.safe_mps[drivers.lane[car], here])


def _pace(race: Race) -> float:
    """That of the rivals, so that the suggestion alone neither wins nor trails."""
    rivals = [PACE[entrant.level] for entrant in race.setup.entrants if entrant.level]
    return min(float(np.median(rivals)), BEST_PACE) if rivals else BEST_PACE
