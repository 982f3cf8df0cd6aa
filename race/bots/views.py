"""A bot's view: the frame that a person's picture is drawn from, as plain values."""

import cmath
import math
from collections.abc import Iterator
from enum import IntEnum
from types import MappingProxyType
from typing import Protocol

import numpy as np

from ai import bot
from ai.drivers import AIDrivers
from ai.traffic import THROUGH_SMOKE_M
from physics.envelope import envelope
from physics.fleet import Fleet
from race.bots.road import RoadAhead
from race.damage.wear import Wear
from race.frames.frame import Flag, Frame, Notice, Part, PitPhase
from race.pits.pits import Pits
from race.seats import Controller
from race.setup import Setup
from race.state import RaceState
from race.weapons.road_hazards import RoadHazards
from rules.arrays import Points
from rules.combat.aim import Aim
from rules.combat.counters import Counter
from rules.damage.fresh import design_of
from rules.motion import Motion
from rules.terrain import COMPOUNDS, Surface

_PARTS = [part.name.lower() for part in Part]


class BotRace(Protocol):
    """The parts of a `Race` that its bots are given."""

    setup: Setup
    state: RaceState
    controllers: list[Controller]
    fleet: Fleet
    ai_drivers: AIDrivers
    wear: Wear
    pits: Pits
    hazards: RoadHazards | None

    @property
    def time_s(self) -> float: ...

    def frame(self) -> Frame: ...


class Viewpoint:
    def __init__(self, race: BotRace, car: int) -> None:
        self._race, self._car = race, car
        self._numbers = [entrant.number for entrant in race.setup.entrants]
        self._road = RoadAhead(race.ai_drivers.lanes_of(car)[0])
        self.tank_gal = design_of(race.setup.entrants[car].car).fuel_gal

    def view(self, frame: Frame) -> bot.View:
        race, car = self._race, self._car
        here, back = frame.position.item(car), self._back()
        station_m = race.state.driver_state.station_m.item(car)
        debris = self._seen(frame, frame.debris_position).tolist()
        return bot.View(
            time=frame.time_s,
            lap=frame.lap.item(car),
            laps=race.setup.laps,
            place=frame.place.item(car),
            flag=_word(Flag(frame.flag[car])),
            wetness=float(frame.wetness),
            car=self._own(frame),
            road=self._road.ahead(station_m, here, back, race.wear.specs[car]),
            rivals=tuple(sorted(self._rivals(frame), key=lambda r: math.hypot(r.x, r.y))),
            debris=tuple((at.real, at.imag) for at in debris if abs(at) < bot.SIGHT_M),
            counters=tuple(sorted(self._counters(frame), key=lambda c: math.hypot(c.x, c.y))),
        )

    def _counters(self, frame: Frame) -> Iterator[bot.Counter]:
        if not self._race.hazards:
            return
        counters, seen = self._race.hazards.counters, self._seen(frame, frame.counter_position)
        here = (frame.counter_kind > 0) & (frame.counter_deck & frame.deck[self._car] > 0)
        for slot in (here & (abs(seen) < bot.SIGHT_M)).nonzero()[0].tolist():
            kind, at = Counter(frame.counter_kind[slot]), seen.item(slot)
            direction = cmath.phase(cmath.rect(1, frame.counter_heading[slot]) * self._back())
            size, ready = (
                2 * counters.rules.half_m.item(kind),
                counters.is_ready(slot, frame.time_s),
            )
            yield bot.Counter(kind.label, at.real, at.imag, direction, size.real, size.imag, ready)

    def _back(self) -> complex:
        """Turns the map's directions into the car's."""
        return cmath.rect(1, -self._race.state.fleet.bodies.heading.item(self._car))

    def _seen(self, frame: Frame, points: Points) -> Points:
        seen: Points = (points - frame.position[self._car]) * self._back()
        return seen

    def _own(self, frame: Frame) -> bot.Car:
        car, things = self._car, self._race.setup.usables(self._car)
        moving, target = frame.velocity.item(car) * self._back(), frame.target.item(car)
        parts = zip(_PARTS, frame.parts[car].tolist(), strict=True)
        rammers = (frame.charging_at == car).nonzero()[0].tolist()
        return bot.Car(
            number=self._numbers[car],
            speed=moving.real,
            slide=moving.imag,
            limits=self._limits(abs(moving.real)),
            handling_left=frame.handling_left.item(car),
            motion=Motion(frame.motion[car]).name.lower(),
            surface=Surface(frame.surface[car]).label,
            notice=_word(Notice(frame.notice[car])),
            parts=MappingProxyType({name: left for name, left in parts if not math.isnan(left)}),
            fuel=frame.fuel.item(car),
            tyres=COMPOUNDS[frame.compound[car]].value,
            tyre_wear=frame.tyre_wear.item(car),
            brake_wear=frame.brake_wear.item(car),
            shots=frame.shots.item(car),
            target=self._numbers[target] if target >= 0 else None,
            aim=Aim(frame.aim[car]).name.lower(),
            chance=frame.chance.item(car),
            pit=_word(PitPhase(frame.pit[car])),
            pit_advice=None if frame.pit[car] else self._advice(),
            slip=frame.slip.item(car),
            skid=frame.skid.item(car),
            push_left=frame.push_left.item(car) * frame.push_size_s.item(car),
            tow=frame.tow.item(car),
            using="+".join(things[frame.use_selected[car]].names) if things else None,
            uses_left=frame.use_left.item(car),
            painted=frame.painted_s.item(car) > frame.time_s,
            lined_up=frame.lined_up.item(car),
            danger=max(frame.aiming_chance[frame.aiming_at == car].tolist(), default=None),
            wrecked=frame.awaits_spare(car),
            charged_by=self._numbers[rammers[0]] if rammers else None,
        )

    def _limits(self, speed_mps: float) -> bot.Limits:
        limits = self._race.fleet.limits
        has = envelope(limits, np.array([speed_mps]))
        pedals = limits.drive_mps2, limits.full_brake_mps2, limits.top_mps
        return bot.Limits(*(f.item(self._car) for f in (has.grip_mps2, has.full_turn, *pedals)))

    def _advice(self) -> bot.Stop | None:
        if not (service := self._race.pits.advice(self._car)):
            return None
        tyres = service.tyres.value if service.tyres else None
        fuel = min(float(service.fuel_gal) / self.tank_gal, 1.0) if service.fuel_gal else 0.0
        return bot.Stop(
            tyres, fuel, *map(bool, (service.brakes, service.ammunition, service.wings))
        )

    def _rivals(self, frame: Frame) -> list[bot.Rival]:
        deck, safety = frame.deck[self._car], self._race.state.control.safety.velocity.item(0)
        solid = ~frame.ghost & (frame.deck & deck > 0)
        sight_m = np.full(len(solid), bot.SIGHT_M)
        if self._race.hazards and (hidden := self._race.hazards.hidden()) is not None:
            sight_m[hidden] = THROUGH_SMOKE_M
        rivals = [
            self._rival(
                (self._numbers[n], frame.place.item(n)),
                at,
                frame.heading.item(n),
                frame.velocity.item(n),
                (solid.item(n), not (frame.finished[n] or frame.out[n])),
            )
            for n, at in enumerate(self._seen(frame, frame.position).tolist())
            if abs(at) < sight_m[n] and n != self._car and not frame.cleared[n]
        ]
        for at in self._seen(frame, frame.safety_position).tolist():
            if abs(at) < bot.SIGHT_M:
                state = bool(frame.safety_deck[0] & deck), False
                rivals.append(self._rival((0, 0), at, frame.safety_heading.item(0), safety, state))
        return rivals

    def _rival(
        self,
        who: tuple[int, int],
        at: complex,
        heading: float,
        velocity: complex,
        state: tuple[bool, bool],
    ) -> bot.Rival:
        nose = cmath.rect(1, heading)
        direction, speed = cmath.phase(nose * self._back()), (velocity / nose).real
        return bot.Rival(*who, at.real, at.imag, direction, speed, *state)


def _word(state: IntEnum) -> str | None:
    return state.name.lower() if state else None
