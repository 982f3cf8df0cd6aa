"""Who is aiming at whom, for all to see, and which drivers set out to dodge."""

from collections.abc import Sequence

import numpy as np

from ai import trigger
from ai.levels import Level
from race.weapons.targeting import NOBODY, TargetingState
from rules.arrays import Floats, Ints, any_of, constant
from rules.combat.dodging import SWERVED
from rules.combat.firing import ShotPlan
from rules.dice import Dice
from rules.events import Dodge, Event, TakeAim

_DODGES_FROM_S, _DODGES_UNTIL_S = map(constant, trigger.DODGE_S)


class Threats:
    """A car shows one aim at a time. With no `dice`, a swerve is no use, so nobody tries one."""

    def __init__(
        self, targeting: TargetingState, levels: Sequence[Level | None], dice: Dice | None
    ) -> None:
        self._targeting, self._levels, self._dice = targeting, levels, dice

    def is_aiming(self, car: int) -> bool:
        return self._targeting.aiming_at.item(car) != NOBODY

    def begin(self, plan: ShotPlan, until_s: float) -> Event:
        """An AI driver notices, or not, by level. The suggestion for a person always does."""
        targeting, at = self._targeting, plan.at
        targeting.aiming_at[at.car], targeting.aiming_chance[at.car] = at.target, plan.chance
        targeting.aiming_from_s[at.car], targeting.aiming_until_s[at.car] = at.time_s, until_s
        level = self._levels[at.target]
        if self._dice and (level is None or trigger.dodges(level, self._dice)):
            self.alarm(at.target, at.car, at.time_s)
        return TakeAim(at.time_s, at.car, at.target)

    def end(self, car: int) -> None:
        self._targeting.aiming_at[car], self._targeting.aiming_chance[car] = NOBODY, 0.0

    def alarm(self, car: int, firer: int, time_s: float) -> None:
        """The driver will leave the firer's line, unless they are busy with another's."""
        targeting = self._targeting
        busy = time_s - targeting.threat_s.item(car) < trigger.DODGE_S[1]
        if not busy:
            targeting.threat_by[car], targeting.threat_s[car] = firer, time_s

    def dodging(self, time_s: float) -> Ints | None:
        """For each car, the one whose fire it is dodging. None if all is quiet."""
        since_s = time_s - self._targeting.threat_s
        if not any_of(lately := since_s < _DODGES_UNTIL_S):
            return None
        return np.where(lately & (since_s >= _DODGES_FROM_S), self._targeting.threat_by, NOBODY)

    def warned_s(self, time_s: float) -> Floats | None:
        """How long ago each driver last saw an aim. None if a swerve is no use."""
        return time_s - self._targeting.threat_s if self._dice else None


def dodged(plan: ShotPlan) -> list[Event]:
    """For a shot that came to nothing: the credit, if the target's swerve had a good part in it."""
    at = plan.at
    telling = at.modifiers.get(SWERVED, 0) <= trigger.A_DODGE
    return [Dodge(at.time_s, at.target, at.car)] if telling else []
