"""Whether a saved state can be that of its race."""

from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from ai.lanes import SIDE
from maps.course import Course, Deck
from physics.boosts import Burn
from race.frames.building import reading_of
from race.frames.frame import FASTEST_MPS
from race.lapchart.checks import read_state
from race.race import Race
from race.replay.chunks import Chunk, encode, read_step
from race.replay.format import MOST_STEPS
from race.setup import Setup
from race.state import RaceState
from rules.combat.counters import Counter
from rules.damage.fresh import design_of
from rules.terrain import Surface
from store.vetting import LARGEST, require, vet

TRIAL_TICKS = 61
"""A saved race is tried out for long enough to do all that a race does now and then."""


def check_state(state: RaceState, fresh: RaceState, course: Course, setup: Setup) -> None:
    """A state that is not sound raises ValueError."""
    cars = len(setup.entrants)
    vet(state, sizes={"cars": cars}, endless=True)
    require(fresh.tick <= state.tick <= MOST_STEPS, f"tick cannot be {state.tick}")
    _check_alike(state, fresh, "the state")
    require(sorted(state.timing.order) == list(range(cars)), "the order is not of these cars")
    require(np.isin(state.fleet.surface, list(Surface)).all(), "a surface is unknown")
    require(np.isin(state.fleet.deck, [*Deck, Deck.RAMP]).all(), "a deck is unknown")
    require(np.abs(state.fleet.bodies.velocity).max() <= FASTEST_MPS, "a speed is absurd")
    require(
        state.timing.gates_passed.max() <= len(state.timing.first_through_s), "gates are missing"
    )
    work = state.wear.miles, state.wear.tyre_miles, state.wear.braked_mph2, state.wear.speed_mps
    require((np.array(work) >= 0).all(), "some wear is negative")
    require(min(*state.control.penalty_s, *state.control.fines) >= 0, "a penalty is negative")
    skids, tow = state.fleet.skids, state.fleet.tow
    shares = np.array([skids.gauge, abs(skids.amount), tow])
    require(((shares >= 0) & (shares <= 1)).all(), "a Push gauge, a skid or a tow is absurd")
    require((skids.overdrawn_s >= 0).all(), "Push is overdrawn for less than no time")
    require(setup.rules.slipstream or not tow.any(), "there is a tow, but no slipstream")
    require(_parts_of(state) == _parts_of(fresh), "the parts are not those of these cars")
    _check_drops(state, fresh, setup)
    charges = state.driver_state.charges
    require(np.isin(charges.target, range(-1, cars)).all(), "a charge is at nobody")
    require(np.isin(charges.lane, range(len(SIDE))).all(), "a charge has no lane")
    require(np.isin(state.boosts.burn, list(Burn)).all(), "a boost is unknown")
    if state.charted:
        require(not read_state(course, setup, state.charted).fights, "a fight was left waiting")
    _try_out(state, course, setup)


def _check_drops(state: RaceState, fresh: RaceState, setup: Setup) -> None:
    counters, cars = state.drops.counters, range(len(setup.entrants))
    slots = {len(column) for column in astuple(counters)}
    require(slots == {len(fresh.drops.counters.kind)}, "the counters have the wrong size")
    require(np.isin(counters.kind, list(Counter)).all(), "a counter is unknown")
    require(np.isin(counters.car, cars).all(), "a counter was laid by nobody")
    require(np.isin(state.drops.slicks.surface, list(Surface)).all(), "a slick is unknown")
    things = [max(len(setup.usables(car)), 1) for car in cars]
    selected = state.using.selected
    require(((selected >= 0) & (selected < things)).all(), "a car has no such thing to use")
    for entrant, arsenal in zip(setup.entrants, state.targeting.arsenals, strict=True):
        loads = zip(design_of(entrant.car).weapons, arsenal.guns, strict=True)
        require(all(0 <= gun.shots <= each.shots for each, gun in loads), "a load is absurd")


def _parts_of(state: RaceState) -> list[dict[str, object]]:
    return [
        {key: (part.id, part.kind, part.place, part.material) for key, part in each.parts.items()}
        for each in state.damage.conditions
    ]


def _check_alike(value: Any, fresh: Any, name: str) -> None:
    """Arrays and lists that start with something in them keep their sizes."""
    if isinstance(fresh, Struct) and type(value) is type(fresh):
        for field in fresh.__struct_fields__:
            _check_alike(getattr(value, field), getattr(fresh, field), field)
    elif isinstance(fresh, list) and fresh:
        require(len(value) == len(fresh), f"{name} has the wrong size")
        for each, fresh_one in zip(value, fresh, strict=True):
            _check_alike(each, fresh_one, name)
    elif isinstance(fresh, np.ndarray):
        fits = value.shape == fresh.shape or not fresh.size
        require(fits and value.dtype.kind == fresh.dtype.kind, f"{name} has the wrong size or type")
        as_at_first = (np.isnan(value) & np.isnan(fresh).any()) | np.isin(value, fresh)
        require(((np.abs(value) <= LARGEST) | as_at_first).all(), f"{name} is absurd")


def _try_out(state: RaceState, course: Course, setup: Setup) -> None:
    """Race a copy for a moment. Its frames must pass the checks that a replay's do."""
    try:
        race = Race(course, setup, RaceState.from_bytes(state.to_bytes()))
        steps, first = [read_step(race.state)], reading_of(race.sources())
        for _ in range(TRIAL_TICKS):
            race.step({})
            steps.append(read_step(race.state))
        race.results()
        data = encode(steps, [first, reading_of(race.sources())], race.sources())
        Chunk(data, 0, TRIAL_TICKS, len(setup.entrants))
    except (LookupError, ArithmeticError, AssertionError, AttributeError) as error:
        raise ValueError(f"the race cannot go on from it ({error!r})") from error
