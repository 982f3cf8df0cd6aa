"""Which car a crew member marks, and the shot that they have at it."""

from collections.abc import Sequence
from typing import NamedTuple

from ai import trigger
from race.damage.damage import Damage
from race.weapons.sights import Sights
from race.weapons.targeting import NOBODY, TargetingState, TargetLock
from rules.combat.aim import Aim, Hold
from rules.combat.arsenal import Salvo
from rules.combat.firing import ShotPlan

MARK_M = 150.0
"""A person can mark a car this far off."""


class Gunner(NamedTuple):
    """A crew member who has loaded weapons to work, be they the driver or not."""

    car: int
    member: int
    salvos: Sequence[Salvo]
    lock: TargetLock


class Mark(NamedTuple):
    target: int
    plan: ShotPlan | None
    hold: Hold
    """What forbids the shot."""

    @staticmethod
    def of(plan: ShotPlan) -> "Mark":
        return Mark(plan.at.target, plan, Hold.READY if plan.chance else Hold.NO_CHANCE)


NO_MARK = Mark(NOBODY, None, Hold.NO_TARGET)


class Marking:
    def __init__(self, sights: Sights, damage: Damage, targeting: TargetingState) -> None:
        self._sights, self._damage, self._targeting = sights, damage, targeting

    def for_person(self, who: Gunner) -> Mark:
        """The car that they have chosen, or else the best shot that they could line up now."""
        sights, targeting, car = self._sights, self._targeting, who.car
        near, aim = sights.near(car, MARK_M), Aim(targeting.aim.item(car))
        if (chosen := self._chosen(car, near)) != NOBODY:
            return self.follow(who, chosen, aim, near)
        if best := self._best(who, near, near, aim):
            return self.follow(who, best.at.target, aim, None)
        who.lock.release()
        return NO_MARK

    def for_gunner(self, who: Gunner) -> ShotPlan | None:
        """The shot that a person's gunner could line up: at the person's choice, if it is open."""
        near = self._sights.near(who.car, MARK_M)
        aim, chosen = Aim(self._targeting.aim.item(who.car)), self._chosen(who.car, near)
        wanted = self._best(who, [chosen], near, aim) if chosen != NOBODY else None
        return wanted or self._best(who, near, near, aim)

    def for_ai(self, who: Gunner) -> ShotPlan | None:
        """The shot that an AI crew could line up. It leaves alone a car that has trouble enough."""
        sights, car, aimed_at = self._sights, who.car, self._targeting.aiming_at.tolist()
        near, fair = sights.near(car, trigger.REACH_M), list[int]()
        for other in near:
            spared = self._damage.is_protected(other, sights.time_s)
            spared = spared or aimed_at.count(other) >= trigger.MOST_ON_ONE
            if not spared and sights.bears_on(car, other) and not sights.is_hidden(car, other):
                fair.append(other)
                if len(fair) == trigger.WEIGHS:
                    break
        return self._best(who, fair, near, Aim.BODY, trigger.HOPES_TO_LINE_UP)

    def take_up(self, who: Gunner, target: int, aim: Aim) -> Mark:
        """A crew's aim outlasts lining up, so its odds show from the first as they stand to be."""
        who.lock.target, who.lock.looked_s = target, 0.0
        return self.follow(who, target, aim, None)

    def follow(self, who: Gunner, target: int, aim: Aim, near: Sequence[int] | None) -> Mark:
        """Keep the sights on one car. With nothing `near`, the line of fire is taken as clear."""
        sights, (car, member, salvos, lock) = self._sights, who
        seen = sights.sighted(car, target, aim)
        lock.follow(seen, sights.time_s)
        if not (plan := sights.plan(car, member, salvos, seen, lock.lined_up)):
            return Mark(target, None, Hold.OUT_OF_ARC)
        if near is not None and not sights.clear(car, target, near):
            return Mark(target, None, Hold.BLOCKED)
        return Mark.of(plan)

    def choose_next(self, car: int) -> None:
        """Choose the next of the cars that a weapon bears on, or else of all within reach."""
        sights, targeting = self._sights, self._targeting
        now, count = targeting.target.item(car), len(targeting.target)
        others = [n for n in sights.near(car, MARK_M) if n != now and sights.is_live(n)]
        others = [n for n in others if sights.bears_on(car, n)] or others
        targeting.chosen[car] = min(others, key=lambda n: (n - now) % count, default=now)

    def _chosen(self, car: int, near: Sequence[int]) -> int:
        """A choice lapses when its car is out of reach, or may not be fired at."""
        chosen = self._targeting.chosen.item(car)
        if chosen not in near or not self._sights.is_live(chosen):
            self._targeting.chosen[car] = chosen = NOBODY
        return chosen

    def _best(
        self, who: Gunner, targets: Sequence[int], near: Sequence[int], aim: Aim, hopes: float = 0.0
    ) -> ShotPlan | None:
        """A crew judges by eye which target is easiest, and works out one shot at a time.

        One that can steer `hopes` to line a car ahead up at least so well.
        """
        sights, (car, member, salvos, lock) = self._sights, who
        in_view = [sights.sighted(car, target, aim) for target in targets]
        for seen in trigger.easiest_first(in_view, lock.target):
            hoped = max(seen.in_line, hopes if seen.lie.arc == "front" else 0.0)
            plan = sights.plan(car, member, salvos, seen, hoped)
            if plan and sights.is_live(seen.target) and sights.clear(car, seen.target, near):
                return plan
        return None
