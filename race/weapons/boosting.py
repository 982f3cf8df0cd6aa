"""Boosters, jump jets, capacitors, nitrous oxide and pushing the plant in a race."""

from collections.abc import Callable

from ai import boosting
from ai.drivers import AIDrivers
from ai.levels import Level
from ai.steering import DECISION_S
from physics.boosts import Burn, Hop, Thrust
from physics.controls import TICK_S
from physics.fleet import Fleet
from race.damage.damage import Damage
from race.damage.events import DamageSource
from race.setup import Setup
from race.state import RaceState
from race.weapons.road_hazards import RoadHazards
from rules.cars import boosts
from rules.cars.parts import PARTS
from rules.combat.figures import TURN_S
from rules.combat.usables import BOOSTER, JET, PLANT, SURGE, Usable
from rules.damage import strain
from rules.damage.report import DamageReport
from rules.events import Boost, Event, Jump
from rules.units import INCH_FT, MPS_PER_MPH

PUSHES_FROM = 0.9
"""The plant can be pushed from this share of top speed. It gives and costs nothing below it all."""
_HELD_FOR_S = DECISION_S + TICK_S / 2
"""Pushing lasts this long after the button was last seen down."""


class Boosters:
    """An `Equipment`. A race has one only if a car in it has any of these."""

    def __init__(
        self,
        setup: Setup,
        race: RaceState,
        fleet: Fleet,
        damage: Damage,
        drivers: AIDrivers,
        hazards: RoadHazards | None,
        is_racing: Callable[[int], bool],
    ) -> None:
        """`is_racing` says whether a car is on the road, and free to race."""
        self._setup, self._race, self._fleet, self._damage = setup, race, fleet, damage
        self._drivers, self._hazards, self._is_racing = drivers, hazards, is_racing

    def left(self, car: int, thing: Usable) -> int:
        """A plant can be pushed for as long as it has damage points, so those are given."""
        if thing.kind in (BOOSTER, JET):
            return len(self._unspent(car, thing))
        victim = self._damage.victims[car]
        if thing.kind == PLANT:
            return victim.condition.parts["engine"].left
        spent = self._race.targeting.arsenals[car].surges_spent
        return max(len(thing.parts) - spent, 0) * victim.condition.works("engine")

    def is_ready(self, car: int, thing: Usable) -> bool:
        fleet = self._fleet.state
        if car in fleet.control_checks.crashes or not self._is_racing(car):
            return False
        if thing.kind == JET:
            return car not in fleet.hops
        burning = fleet.thrusts.get(car)
        if burning and burning.burn is not Burn.PLANT:
            return False
        if thing.kind == PLANT:
            top_mps = self._fleet.spec(car).top_speed_mph * MPS_PER_MPH
            return abs(fleet.bodies.velocity.item(car)) >= PUSHES_FROM * top_mps
        return thing.kind != SURGE or not strain.surge_would_wreck(self._damage.victims[car])

    def use(self, car: int, thing: Usable, time_s: float, *, held: bool) -> list[Event]:
        """Each press spends one. The plant alone is pushed for as long as the button is down."""
        if held and thing.kind != PLANT:
            return []
        began = self.ignite(self._fleet, car, car, thing, time_s)
        arsenal, victim = self._race.targeting.arsenals[car], self._damage.victims[car]
        if thing.kind in (BOOSTER, JET):
            arsenal.boosters_spent += (self._unspent(car, thing)[0],)
        elif thing.kind == SURGE:
            arsenal.surges_spent += 1
            if victim.design.electric:
                return [*began, *self._strain(car, strain.trigger_capacitors(victim), time_s)]
        return began

    def ignite(self, fleet: Fleet, row: int, car: int, thing: Usable, time_s: float) -> list[Event]:
        """Set the car going, as `row` of the race's fleet or of a trial's. Nothing is spent."""
        design, weight_lb = self._damage.victims[car].design, fleet.spec(row).weight_lb
        if thing.kind == JET:
            inches = boosts.jump_inches(design.boosters[self._unspent(car, thing)[0]], weight_lb)
            if inches:
                fleet.jump(row, Hop(inches))
            return [Jump(time_s, car, inches * INCH_FT)]
        burn, under_way, difficulty = Burn.named(thing.names[0]), row in fleet.state.thrusts, 0
        if thing.kind == BOOSTER:
            mph = boosts.boost_mph(design.boosters[self._unspent(car, thing)[0]], weight_lb)
            thrust = Thrust(burn, mph * MPS_PER_MPH / TURN_S, time_s + TURN_S)
            fleet.shake(row, difficulty := boosts.boost_difficulty(mph))
        elif thing.kind == SURGE:
            surge = PARTS.surges[burn.label]
            mph, until_s = surge.acceleration_mph, time_s + surge.turns * TURN_S
            thrust = Thrust(burn, mph * MPS_PER_MPH, until_s, surge.top_speed_mph * MPS_PER_MPH)
        else:
            mph = boosts.overspeed_change_mph(design, 0.0, throttle=True)
            thrust = Thrust(burn, mph * MPS_PER_MPH, time_s + _HELD_FOR_S)
        fleet.state.thrusts[row] = thrust
        if thing.kind == PLANT and under_way:
            return []
        return [Boost(time_s, car, burn.label, mph, difficulty)]

    def patrol(self, time_s: float) -> list[Event]:
        """Call it at each decision. Plants that are being pushed pay, and spent thrusts end."""
        thrusts, events = self._fleet.state.thrusts, list[Event]()
        self._race.boosts.burn[:] = Burn.NONE
        for car, thrust in list(thrusts.items()):
            if thrust.burn is Burn.PLANT:
                events += self._push(car, time_s)
            if time_s < thrust.until_s - TICK_S / 2:
                self._race.boosts.burn[car] = thrust.burn
            elif thrusts.pop(car, None) and thrust.burn is Burn.NITROUS_OXIDE:
                events += self._strain(car, strain.end_nitrous(self._damage.victims[car]), time_s)
        return events

    def flat_out(self) -> list[int]:
        """The cars that have a thrust, or are still above their top speed after one."""
        fleet = self._fleet
        beyond = abs(fleet.state.bodies.velocity) > fleet.limits.towed_top_mps
        return [*fleet.state.thrusts, *beyond.nonzero()[0].tolist()]

    def is_wanted(
        self, car: int, thing: Usable, level: Level, time_s: float, *, held: bool
    ) -> bool:
        if thing.kind != PLANT and held:
            return False
        if thing.kind != JET and not (held or boosting.thinks_of_it(car, time_s)):
            return False
        return self.is_advised(car, thing, level, time_s)

    def is_advised(self, car: int, thing: Usable, level: Level, time_s: float) -> bool:
        """Whether a driver who weighed it up now would use the thing."""
        if not (self.left(car, thing) and self.is_ready(car, thing)):
            return False
        fleet, victim = self._fleet, self._damage.victims[car]
        if thing.kind == JET:
            return self._wants_to_jump(car, thing, level, time_s)
        road = self._drivers.road_ahead(car, abs(fleet.state.bodies.velocity.item(car)))
        engine = victim.condition.parts["engine"]
        last_lap = self._race.timing.station_m.item(car) > road.lap_m * (self._setup.laps - 1)
        if thing.kind == BOOSTER:
            booster = victim.design.boosters[self._unspent(car, thing)[0]]
            mph = boosts.boost_mph(booster, fleet.spec(car).weight_lb)
            return boosting.fires_booster(road, mph, fleet.margin(car))
        health = engine.left / engine.full
        wants = boosting.pushes_plant if thing.kind == PLANT else boosting.surges
        return wants(road, health, last_lap=last_lap)

    def _wants_to_jump(self, car: int, thing: Usable, level: Level, time_s: float) -> bool:
        race, bodies = self._race, self._fleet.state.bodies
        jet = self._damage.victims[car].design.boosters[self._unspent(car, thing)[0]]
        flight_s = boosts.jump_s(boosts.jump_inches(jet, self._fleet.spec(car).weight_lb))
        aimed = race.targeting.aiming_at == car
        shot_in_s = float(race.targeting.aiming_until_s.min(where=aimed, initial=1e9)) - time_s
        hazards = self._hazards.seen(time_s) if self._hazards else None
        solid = ~race.fleet.ghost & (race.fleet.deck & race.fleet.deck[car] > 0)
        if not boosting.needs_to_jump(car, level, flight_s, bodies, solid, hazards, shot_in_s):
            return False
        road = self._drivers.road_ahead(car, abs(bodies.velocity.item(car)))
        return boosting.can_land(road, flight_s)

    def _unspent(self, car: int, thing: Usable) -> list[int]:
        spent, condition = (
            self._race.targeting.arsenals[car].boosters_spent,
            self._race.damage.conditions[car],
        )
        return [n for n in thing.parts if n not in spent and condition.works(f"booster.{n}")]

    def _push(self, car: int, time_s: float) -> list[Event]:
        """The first roll comes as the car passes its top speed, and then there is one a turn."""
        rolled_s, victim = self._race.boosts.pushed_s, self._damage.victims[car]
        speed_mph = abs(self._fleet.state.bodies.velocity.item(car)) / MPS_PER_MPH
        top_mph = self._fleet.limits.top_mps.item(car) / MPS_PER_MPH
        if speed_mph <= top_mph or time_s - rolled_s.item(car) < TURN_S - TICK_S / 2:
            return []
        rolled_s[car], had_gal = time_s, victim.condition.fuel_gal
        report = strain.push_plant(victim, speed_mph, top_mph)
        self._race.targeting.arsenals[car].drawn_gal += had_gal - victim.condition.fuel_gal
        return self._strain(car, report, time_s)

    def _strain(self, car: int, report: DamageReport, time_s: float) -> list[Event]:
        return self._damage.apply(car, report, DamageSource(time_s, "strain", "engine"))
