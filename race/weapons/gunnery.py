"""Gunfire in a race: when each crew looks, aims and fires, be it a person or the AI."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ai import trigger
from ai.driver_view import DriverView
from ai.levels import Level
from ai.steering import DECISION_S
from maps.course import Course
from physics.bodies import slip_of
from physics.controls import TICK_S, Controls
from physics.fleet import Fleet
from race.damage.damage import Damage
from race.setup import Setup
from race.state import RaceState
from race.weapons.marking import MARK_M, NO_MARK, Gunner, Mark, Marking
from race.weapons.road_hazards import RoadHazards
from race.weapons.sights import Sights
from race.weapons.targeting import NOBODY, TargetingState
from race.weapons.threats import Threats, dodged
from rules.arrays import Floats
from rules.combat.aim import HOPELESS, Aim, Hold
from rules.combat.arsenal import Armed, Arsenal, Salvo
from rules.combat.firing import ShotPlan, damage_dice, fire
from rules.damage.fresh import design_of, fresh
from rules.events import Event, WeaponsFree

LOOK_EVERY = 5
"""An AI crew looks for a shot, or checks its aim on another AI, at one in so many decisions."""
NOTICED = 0.5
"""A person who is this well lined up shows their aim, as the AI does."""
GUNNERS_LEVEL = Level.PRO


class Gunnery:
    def __init__(
        self,
        course: Course,
        setup: Setup,
        race: RaceState,
        fleet: Fleet,
        damage: Damage,
        hazards: RoadHazards | None,
        targeting: TargetingState | None = None,
    ) -> None:
        """It works on the race's own `targeting`, unless it is given another."""
        self.targeting = targeting = targeting or race.targeting
        self._setup, self._fleet, self._damage, self._timing = setup, fleet, damage, race.timing
        self._free_after, self._restraint = course.gates.sectors[0], setup.restraint(course)
        self._levels = [entrant.level for entrant in setup.entrants]
        self._armed: list[Armed] = []
        self.full_load = np.ones(len(self._levels), np.intp)
        self._cars: list[int] = []
        """The cars that have weapons."""
        for car, entrant in enumerate(setup.entrants):
            design = design_of(entrant.car)
            loaded = Arsenal.loaded(design)
            new = Armed(design, fresh(entrant.car), loaded, setup.rules, entrant.skills)
            condition = damage.state.conditions[car]
            self._armed.append(replace(new, condition=condition, arsenal=targeting.arsenals[car]))
            if setup.weapons and new.shots():
                self._cars.append(car)
                self.full_load[car] = new.shots()
                if targeting.hold[car] == Hold.UNARMED:
                    targeting.hold[car], targeting.shots[car] = Hold.COLD, self._armed[car].shots()
        self._duties: dict[int, tuple[int, dict[int, list[Salvo]]]] = {}
        self._sights = Sights(course, setup, race, fleet, self._armed, targeting, hazards)
        self.is_live = self._sights.is_live
        self._any_armed = bool(self._cars or hazards) or (setup.weapons and setup.has_ramplates)
        self._marking = Marking(self._sights, damage, targeting)
        self._threats = Threats(
            targeting, self._levels, damage.dice if setup.rules.dodging else None
        )

    def watch_swerves(self, offset_m: Floats, time_s: float) -> None:
        """Call it at each decision, with how far each car is to the right of its racing line."""
        if self._cars and self._setup.rules.dodging:
            bodies, since_aim_s = self._fleet.state.bodies, time_s - self.targeting.threat_s
            turn = slip_of(bodies.velocity, bodies.heading) / self._fleet.limits.slip
            self.targeting.swerves.watch(offset_m, turn.clip(-1, 1), since_aim_s, DECISION_S)

    def patrol(self, decision: int, time_s: float, *, cold: bool = False) -> list[Event]:
        """Call it at each decision: the crews whose turn it is look, aim or fire."""
        if not self._any_armed:
            return []
        if cold:
            self.targeting.free[:] = False
        events = [] if cold else self._free_weapons(time_s)
        aiming_at, levels = self.targeting.aiming_at.tolist(), self._levels
        for car in self._cars:
            level, in_turn = levels[car], (car + decision) % LOOK_EVERY == 0
            if level is None:
                looks = True
            elif aiming_at[car] != NOBODY:
                looks = in_turn or not levels[aiming_at[car]] or self._is_due(car, time_s)
            else:
                looks = in_turn and self._is_alert(car, level, time_s)
            if looks:
                events += self._look(car, time_s)
        return events

    def take(
        self, car: int, controls: Controls, time_s: float, *, ordered: bool = False
    ) -> list[Event]:
        """A person's buttons, at every tick. A shot that is `ordered` is taken at any odds."""
        targeting, down = self.targeting, (controls.next_target, controls.next_aim)
        if car not in self._cars:
            return []
        next_target, next_aim = np.greater(down, targeting.held[car])
        pressed = controls.fire and (ordered or not targeting.firing.item(car))
        targeting.held[car], targeting.firing[car] = down, controls.fire
        if next_aim:
            targeting.aim[car] = (targeting.aim[car] + 1) % len(Aim)
        pulled = pressed or (controls.fire and self._has_a_shot(car, time_s))
        if time_s <= 0 or not (next_target or next_aim or pulled):
            return []
        if next_target:
            self._sights.survey(time_s)
            self._marking.choose_next(car)
        return self._look(car, time_s, (0.0 if pressed else HOPELESS) if pulled else None)

    def brief(self, view: DriverView, time_s: float) -> DriverView:
        """Add whom each driver is lining up, and whose fire each is dodging."""
        if not self._cars:
            return view
        threat = self._threats.dodging(time_s)
        warned_s = None if threat is None else self._threats.warned_s(time_s)
        quarry = self.targeting.aiming_at if self._setup.rules.dodging else None
        return view._replace(threat=threat, warned_s=warned_s, quarry=quarry)

    @property
    def armed(self) -> Sequence[Armed]:
        return self._armed

    def restock(self, car: int) -> None:
        if self._armed[car].restock():
            self._damage.renew(car)
        if car in self._cars:
            self._duties.pop(car, None)
            self._duties_of(car)

    def _free_weapons(self, time_s: float) -> list[Event]:
        if all(self.targeting.free.tolist()):
            return []
        free = self._timing.gates_passed > self._free_after
        freed = (free & ~self.targeting.free).nonzero()[0].tolist()
        self.targeting.free |= free
        return [WeaponsFree(time_s, car) for car in freed]

    def _is_due(self, car: int, time_s: float) -> bool:
        return time_s > self.targeting.aiming_until_s.item(car) - TICK_S / 2

    def _is_alert(self, car: int, level: Level, time_s: float) -> bool:
        """An AI crew has its eyes on the road while its weapons are cold, and after a shot."""
        warm = self.targeting.free.item(car) and self._timing.is_racing(car)
        if not warm and self.targeting.hold.item(car) == Hold.COLD:
            return False
        return self._is_rested(car, level, time_s - min(self._armed[car].arsenal.acted_s))

    def _is_rested(self, car: int, level: Level, since_shot_s: float) -> bool:
        entrant = self._setup.entrants[car]
        waits = self._restraint * (trigger.DUELLISTS_WAIT if entrant.car.kind == "duel" else 1)
        return trigger.is_rested(level, entrant.character, since_shot_s / waits)

    def _has_a_shot(self, car: int, time_s: float) -> bool:
        """By the last look, a person who holds Fire would fire now."""
        armed = self._armed[car]
        if self.targeting.chance.item(car) < HOPELESS:
            return False
        driver = armed.condition.driver
        return (
            driver is not None and driver in self._duties_of(car) and armed.may_act(driver, time_s)
        )

    def _duties_of(self, car: int) -> dict[int, list[Salvo]]:
        """They change only when the car loses a part, or a weapon runs dry or is restocked."""
        armed, losses = self._armed[car], self._damage.losses[car]
        if car not in self._duties or self._duties[car][0] != losses:
            self._duties[car] = losses, armed.duties()
            self.targeting.shots[car] = armed.shots()
        return self._duties[car][1]

    def _why_not(self, car: int) -> Hold:
        armed = self._armed[car]
        if not self._duties_of(car):
            works = any(armed.works(weapon) for salvo in armed.salvos for weapon in salvo)
            return Hold.EMPTY if works and not armed.shots() else Hold.WRECKED
        if not self._sights.is_live(car):
            return Hold.COLD
        return Hold.READY if self._fleet.can_fire(car) else Hold.OUT_OF_CONTROL

    def _look(self, car: int, time_s: float, fires_from: float | None = None) -> list[Event]:
        """Each of the crew sees to their weapons. A person fires at a chance of `fires_from`."""
        locks, driver = self.targeting.marks[car], self._armed[car].condition.driver
        hold = self._why_not(car)
        duties = {} if hold else self._duties_of(car)
        for member, lock in enumerate(locks):
            if member not in duties:
                lock.release()
        person_alone = self._levels[car] is None and list(duties) == [driver]
        if not person_alone and all(lock.aim is None for lock in locks):
            self._threats.end(car)
        if hold:
            self._show(car, NO_MARK._replace(hold=hold), 0.0)
            return []
        self._sights.survey(time_s)
        events: list[Event] = []
        for member, salvos in duties.items():
            who = Gunner(car, member, salvos, locks[member])
            if self._levels[car] is None and member == driver:
                events += self._serve_person(who, fires_from, warns=person_alone)
            elif who.lock.aim is not None:
                events += self._hold_aim(who, who.lock.aim)
            elif not self._threats.is_aiming(car):
                events += self._take_aim(who)
        return events

    def _serve_person(self, who: Gunner, fires_from: float | None, *, warns: bool) -> list[Event]:
        car, armed, time_s = who.car, self._armed[who.car], self._sights.time_s
        who.lock.aim = None  # The AI may have begun one before the person took the wheel.
        mark, events = self._marking.for_person(who), list[Event]()
        plan = None if mark.hold else mark.plan
        if warns:
            events += self._warn(who, plan)
        if plan and fires_from is not None and plan.chance >= fires_from:
            events += self._fire(plan) if armed.may_act(who.member, time_s) else ()
        if plan and not armed.may_act(who.member, time_s):
            mark = mark._replace(hold=Hold.RELOADING)
        self._show(car, mark, who.lock.lined_up)
        return events

    def _warn(self, who: Gunner, plan: ShotPlan | None) -> list[Event]:
        """A person's aim shows for as long as they are lined up."""
        targeting, car = self.targeting, who.car
        shown = plan is not None and plan.at.target == targeting.aiming_at.item(car)
        if not plan or who.lock.lined_up < (NOTICED / 2 if shown else NOTICED):
            self._threats.end(car)
        elif not shown:
            return [self._threats.begin(plan, plan.at.time_s + trigger.AIMS_S[Level.ACE])]
        else:
            targeting.aiming_chance[car] = plan.chance
        return []

    def _take_aim(self, who: Gunner) -> list[Event]:
        """An AI crew that is ready for a shot looks for one that is worth lining up."""
        car, level, time_s = who.car, self._levels[who.car], self._sights.time_s
        since_s = time_s - self._armed[car].arsenal.acted_s[who.member]
        if level and not self._is_rested(car, level, since_s):
            return []
        hoped = self._marking.for_ai(who) if level else self._marking.for_gunner(who)
        character, as_level = self._setup.entrants[car].character, level or GUNNERS_LEVEL
        if not hoped or not trigger.is_worth_it(as_level, character, hoped):
            who.lock.release()
            self._show_crews(who, Mark.of(hoped) if hoped else NO_MARK)
            return []
        aim = Aim.BODY if level else Aim(self.targeting.aim.item(car))
        sporting = self._setup.grand_prix  # A wheel lost at speed wrecks a car.
        if level and not sporting and trigger.goes_for_tyres(level, hoped):
            aim = Aim.TYRES
        mark = self._marking.take_up(who, hoped.at.target, aim)
        self._show_crews(who, mark)
        who.lock.aim = aim
        return [self._threats.begin(mark.plan or hoped, time_s + trigger.AIMS_S[as_level])]

    def _hold_aim(self, who: Gunner, aim: Aim) -> list[Event]:
        """A crew that has shown its aim fires when that is due, whatever the odds have become."""
        car, lock, sights, armed = who.car, who.lock, self._sights, self._armed[who.car]
        due = self._is_due(car, sights.time_s) and armed.may_act(who.member, sights.time_s)
        mark = NO_MARK
        if sights.is_live(lock.target):
            mark = self._marking.follow(
                who, lock.target, aim, sights.near(car, MARK_M) if due else None
            )
        self._show_crews(who, mark)
        if (plan := mark.plan) and not due:
            self.targeting.aiming_chance[car] = plan.chance
            return []
        self._threats.end(car)
        lock.aim = None
        events = self._fire(plan) if plan else []
        if self._levels[car]:
            armed.arsenal.acted_s[who.member] = sights.time_s
            lock.release()
            self._show_crews(who, NO_MARK)
        return events

    def _fire(self, plan: ShotPlan) -> list[Event]:
        at, armed, events, struck = plan.at, self._armed[plan.at.car], list[Event](), False
        for shot, weapon in fire(armed, plan, self._damage.dice):
            events.append(shot)
            if shot.result == "hit" and shot.family != "targeting":
                events += self._damage.shoot(shot, at.spot, *damage_dice(armed, weapon))
                struck = True
            if shot.family == "laser" or not armed.shots_in(weapon):
                self._duties.pop(at.car, None)
        self.targeting.shots[at.car] = armed.shots()
        if struck:
            self._threats.alarm(at.target, at.car, at.time_s)
        return events if struck else events + dodged(plan)

    def _show_crews(self, who: Gunner, mark: Mark) -> None:
        """A gunner's mark is shown as the car's, unless a person has weapons of their own."""
        driver = self._armed[who.car].condition.driver
        if who.member == driver:
            self._show(who.car, mark, who.lock.lined_up)
        elif self._levels[who.car] or driver not in self._duties_of(who.car):
            self._show(who.car, mark._replace(hold=Hold.GUNNER), who.lock.lined_up)

    def _show(self, car: int, mark: Mark, lined_up: float) -> None:
        targeting, plan = self.targeting, mark.plan
        targeting.target[car], targeting.hold[car] = mark.target, int(mark.hold)
        targeting.chance[car], targeting.lined_up[car] = plan.chance if plan else 0.0, lined_up
        if plan and "turret" in self._armed[car].mounts:
            targeting.turret[car] = plan.at.lie.angle
