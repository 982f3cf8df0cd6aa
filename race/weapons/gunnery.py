"""Gunfire in a race. People, AI drivers and gunners all mark, aim and fire through this."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ai import trigger
from ai.levels import Level
from maps.course import Course
from physics.controls import Controls
from physics.fleet import Fleet
from race.damage.damage import Damage
from race.setup import Setup
from race.timing.timekeeper import TimingState
from race.weapons.line_of_fire import LineOfFire
from race.weapons.targeting import NOBODY, TargetingState, TargetLock
from race.weather import sky_of
from rules.arrays import Ints, any_of, constant
from rules.combat.aim import Aim, Hold
from rules.combat.arcs import Pose, arc_of, bearing, seen_from
from rules.combat.arsenal import Armed, Arsenal, Salvo
from rules.combat.firing import ShotPlan, Sighting, best_plan, damage_dice, fire
from rules.combat.to_hit import spot
from rules.damage.fresh import design_of, fresh
from rules.events import Event, WeaponsFree

MARK_M = 150.0
"""A person can mark a car this far off."""
LOOK_EVERY = 5
"""An AI crew looks for a shot at one in this many decisions."""
_DODGES_FROM_S, _DODGES_UNTIL_S = map(constant, trigger.DODGE_S)


class Gunnery:
    def __init__(
        self,
        course: Course,
        setup: Setup,
        fleet: Fleet,
        damage: Damage,
        timing: TimingState,
        targeting: TargetingState,
    ) -> None:
        self.targeting = targeting
        self._fleet, self._damage, self._timing = fleet, damage, timing
        self._lines = LineOfFire(course, fleet, timing)
        self._sky, self._time_of_day = sky_of(course, setup), setup.time
        self._free_after = course.gates.sectors[0]
        self._levels = [entrant.level for entrant in setup.entrants]
        self._restraint, self._grand_prix = setup.restraint(course), setup.grand_prix
        self._characters = [entrant.character for entrant in setup.entrants]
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
        crews = [(car, self._levels[car]) for car in self._cars]
        self._rota = [
            [(n, level) for n, level in crews if level is None or (n + turn) % LOOK_EVERY == 0]
            for turn in range(LOOK_EVERY)
        ]
        """Who looks at each decision in turn."""
        self._duties: dict[int, tuple[int, dict[int, list[Salvo]]]] = {}
        self._poses: list[Pose] = []
        self._solid: list[int] = []
        self._time_s = -np.inf

    def patrol(self, decision: int, time_s: float, *, cold: bool = False) -> list[Event]:
        """Call it at each decision: the crews whose turn it is look for a shot."""
        if not self._cars:
            return []
        if cold:
            self.targeting.free[:] = False
        events = [] if cold else self._free_weapons(time_s)
        for car, level in self._rota[decision % LOOK_EVERY]:
            if level is None or not self._has_eyes_on_the_road(car, level, time_s):
                events += self._look(car, time_s)
        return events

    def take(self, car: int, controls: Controls, time_s: float) -> list[Event]:
        """A person's buttons, at every tick."""
        targeting, down = self.targeting, (controls.next_target, controls.next_aim)
        if car not in self._cars:
            return []
        next_target, next_aim = np.greater(down, targeting.held[car])
        targeting.held[car] = down
        if next_aim:
            targeting.aim[car] = (targeting.aim[car] + 1) % len(Aim)
        if time_s <= 0 or not (next_target or next_aim or controls.fire):
            return []
        if next_target:
            self._survey(time_s)
            self._choose_next(car)
        return self._look(car, time_s, pulled=controls.fire)

    def threats(self, time_s: float) -> Ints | None:
        """For each car, the one whose fire it is dodging. None if all is quiet."""
        since_s = time_s - self.targeting.hit_s
        if not self._cars or not any_of(lately := since_s < _DODGES_UNTIL_S):
            return None
        return np.where(lately & (since_s >= _DODGES_FROM_S), self.targeting.hit_by, NOBODY)

    def _has_eyes_on_the_road(self, car: int, level: Level, time_s: float) -> bool:
        warm = self.targeting.free[car] and self._timing.is_racing(car)
        if not warm and self.targeting.hold.item(car) == Hold.COLD:
            return True
        rested_s = (time_s - min(self._armed[car].arsenal.acted_s)) / self._restraint
        character, marked = self._characters[car], self.targeting.target.item(car) != NOBODY
        return trigger.has_eyes_on_the_road(level, character, rested_s, has_mark=marked)

    def _free_weapons(self, time_s: float) -> list[Event]:
        if all(self.targeting.free.tolist()):
            return []
        free = self._timing.gates_passed > self._free_after
        freed = (free & ~self.targeting.free).nonzero()[0].tolist()
        self.targeting.free |= free
        return [WeaponsFree(time_s, car) for car in freed]

    def _survey(self, time_s: float) -> None:
        if time_s != self._time_s:
            state, bodies = self._fleet.state, self._fleet.state.bodies
            columns = bodies.position.tolist(), bodies.velocity.tolist(), bodies.heading.tolist()
            self._poses = list(map(Pose, *columns))
            self._solid = (~state.ghost).nonzero()[0].tolist()
            self._time_s = time_s

    def _is_live(self, car: int) -> bool:
        """It may fire, and be fired at."""
        racing = self._timing.is_racing(car) and not self._fleet.state.ghost[car]
        return bool(racing and self.targeting.free[car]) and not self._lines.in_pit_lane(car)

    def _near(self, car: int, reach_m: float) -> list[int]:
        poses, here = self._poses, self._poses[car].position
        return [n for n in self._solid if abs(poses[n].position - here) < reach_m and n != car]

    def _look(self, car: int, time_s: float, *, pulled: bool = False) -> list[Event]:
        targeting, armed = self.targeting, self._armed[car]
        duties = self._duties_of(car)
        if hold := self._why_not(car, has_duties=bool(duties)):
            targeting.marks[car] = [TargetLock() for _ in targeting.marks[car]]
            self._show(car, NOBODY, None, hold)
            return []
        self._survey(time_s)
        events: list[Event] = []
        for member, salvos in duties.items():
            driving = member == armed.condition.driver
            level = self._levels[car] or (None if driving else Level.PRO)
            target, plan, hold = self._aim(car, member, salvos, level)
            mark = targeting.marks[car][member]
            if mark.target != target:
                mark.target, mark.since_s = target, time_s
            if plan and not hold and armed.may_act(member, time_s):
                rested_s = time_s - armed.arsenal.acted_s[member] if self._levels[car] else np.inf
                waited_s = time_s - mark.since_s, rested_s / self._restraint
                character = self._characters[car]
                if trigger.pulls_trigger(level, character, plan, *waited_s) if level else pulled:
                    events += self._fire(car, self._refined(plan, salvos, level))
            if not hold and not armed.may_act(member, time_s):
                hold = Hold.RELOADING
            self._show(car, target, plan, hold if driving else Hold.GUNNER)
        return events

    def _duties_of(self, car: int) -> dict[int, list[Salvo]]:
        """They change only when the car loses a part or a weapon runs dry."""
        armed, losses = self._armed[car], self._damage.losses[car]
        if car not in self._duties or self._duties[car][0] != losses:
            self._duties[car] = losses, armed.duties()
            self.targeting.shots[car] = armed.shots()
        return self._duties[car][1]

    def _why_not(self, car: int, *, has_duties: bool) -> Hold:
        armed = self._armed[car]
        if not has_duties:
            works = any(armed.works(weapon) for salvo in armed.salvos for weapon in salvo)
            return Hold.EMPTY if works and not armed.shots() else Hold.WRECKED
        if not self._is_live(car):
            return Hold.COLD
        return Hold.READY if self._fleet.can_fire(car) else Hold.OUT_OF_CONTROL

    def _aim(
        self, car: int, member: int, salvos: Sequence[Salvo], level: Level | None
    ) -> tuple[int, ShotPlan | None, Hold]:
        """The target to mark, the shot at it, and what forbids that shot."""
        targeting, person = self.targeting, self._levels[car] is None
        near = self._near(car, MARK_M if person else trigger.REACH_M)
        aim, chosen = Aim(targeting.aim[car]) if person else Aim.BODY, targeting.chosen.item(car)
        if chosen in near and self._is_live(chosen):
            plan = self._plan(car, member, salvos, chosen, aim)
            if plan and self._lines.clear(car, chosen, self._poses, near):
                return chosen, plan, Hold.READY if plan.chance else Hold.NO_CHANCE
            if level is None:
                return chosen, None, Hold.BLOCKED if plan else Hold.OUT_OF_ARC
        else:
            targeting.chosen[car] = NOBODY
        marked = targeting.marks[car][member].target
        for plan in self._plans(car, member, salvos, near, aim, marked):
            target = plan.at.target
            if self._is_live(target) and self._lines.clear(car, target, self._poses, near):
                return target, plan, Hold.READY if plan.chance else Hold.NO_CHANCE
        return NOBODY, None, Hold.NO_TARGET

    def _plans(
        self, car: int, member: int, salvos: Sequence[Salvo], near: list[int], aim: Aim, marked: int
    ) -> Iterable[ShotPlan]:
        """The best first. An AI crew judges that by eye, and works out one shot at a time."""
        if self._levels[car] is None:
            every = [self._plan(car, member, salvos, n, aim) for n in near]
            return trigger.ranked([plan for plan in every if plan], marked)
        seen = [self._sighted(car, n, aim) for n in self._nearest_in_arc(car, near)]
        easiest = trigger.easiest_first(seen, marked)
        return filter(None, (self._plan_at(car, member, salvos, each) for each in easiest))

    def _nearest_in_arc(self, car: int, near: list[int]) -> list[int]:
        """The few that an AI crew weighs up. It leaves alone a car that others are picking on."""
        poses, armed, marked = self._poses, self._armed[car], self.targeting.target.tolist()
        own, marked[car], found = poses[car], NOBODY, []
        for _, n in sorted([(abs(poses[n].position - own.position), n) for n in near]):
            free = marked.count(n) < trigger.MOST_ON_ONE
            if free and armed.covers(arc_of(seen_from(own, poses[n].position))):
                found.append(n)
                if len(found) == trigger.WEIGHS:
                    break
        return found

    def _sighted(self, car: int, target: int, aim: Aim) -> trigger.PossibleTarget:
        lie, theirs = bearing(self._poses[car], self._poses[target]), self._armed[target]
        return trigger.PossibleTarget(target, lie, spot(theirs.design, theirs.condition, lie, aim))

    def _plan(
        self, car: int, member: int, salvos: Sequence[Salvo], target: int, aim: Aim
    ) -> ShotPlan | None:
        return self._plan_at(car, member, salvos, self._sighted(car, target, aim))

    def _plan_at(
        self, car: int, member: int, salvos: Sequence[Salvo], seen: trigger.PossibleTarget
    ) -> ShotPlan | None:
        if not self._armed[car].covers(seen.lie.arc):
            return None
        stance = self._fleet.stance(car, self._sky.rain_at(self._time_s), self._time_of_day)
        at = Sighting(car, member, seen.target, seen.lie, seen.spot, stance, self._time_s)
        return best_plan(self._armed[car], salvos, at)

    def _refined(self, plan: ShotPlan, salvos: Sequence[Salvo], level: Level | None) -> ShotPlan:
        at = plan.at
        sporting = self._grand_prix and self._levels[at.car]  # A wheel lost at speed wrecks a car.
        if level and not sporting and trigger.goes_for_tyres(level, plan):
            return self._plan(at.car, at.member, salvos, at.target, Aim.TYRES) or plan
        return plan

    def _choose_next(self, car: int) -> None:
        """Mark the next of the cars that a weapon bears on, or else of all within reach."""
        armed, poses, now = self._armed[car], self._poses, int(self.targeting.target[car])
        others = [n for n in self._near(car, MARK_M) if n != now and self._is_live(n)]
        others = [n for n in others if armed.covers(bearing(poses[car], poses[n]).arc)] or others
        self.targeting.chosen[car] = min(others, key=lambda n: (n - now) % len(poses), default=now)

    def _fire(self, car: int, plan: ShotPlan) -> list[Event]:
        targeting, armed, target = self.targeting, self._armed[car], plan.at.target
        events: list[Event] = []
        for shot, weapon in fire(armed, plan, self._damage.dice):
            events.append(shot)
            if shot.result == "hit" and shot.family != "targeting":
                events += self._damage.shoot(shot, plan.at.spot, *damage_dice(armed, weapon))
                if shot.time_s - targeting.hit_s[target] >= trigger.DODGE_S[1]:
                    targeting.hit_by[target], targeting.hit_s[target] = car, shot.time_s
            if shot.family == "laser" or not armed.shots_in(weapon):
                self._duties.pop(car, None)
        targeting.shots[car] = armed.shots()
        return events

    def _show(self, car: int, target: int, plan: ShotPlan | None, hold: Hold) -> None:
        targeting = self.targeting
        targeting.target[car], targeting.hold[car] = target, int(hold)
        targeting.chance[car] = plan.chance if plan else 0.0
        if plan and "turret" in self._armed[car].mounts:
            targeting.turret[car] = plan.at.lie.angle
