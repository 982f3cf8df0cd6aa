"""Modelled people who are a match for pros on the road, so that fighting alone decides their place.

The keyboard player is too slow for that. These borrow a pro's line and pedals, and make their own
choices in a fight, late, from what the screen shows.
"""

from collections import deque

import numpy as np

from ai.levels import Level, pace_of
from ai.steering import DECISION_S, DECISION_TICKS
from physics.controls import Controls
from race.weapons.targeting import NOBODY
from rules.combat.aim import HOPELESS
from rules.combat.dodging import is_square
from rules.combat.figures import UNSETTLED

LATE = 2
"""Decisions, at ten a second."""
LINES_UP_WITHIN_M = 50
BUSY_S = 1.3
"""For so long after a ring shows, they dodge that one and no other."""


class Unaware:
    """Holds Fire from start to flag, and takes no notice of sights or warnings."""

    def __init__(self, race, car, **_aids):
        self.race, self.car, self.controls = race, car, Controls()
        self.seen = deque(maxlen=LATE + 1)
        skill = race.setup.entrants[car].skills.driver
        race.state.driver_state.pace[car] = pace_of(Level.PRO, skill)
        self.drive, race.ai_drivers.decide = race.ai_drivers.decide, self.decide

    def __call__(self):
        if self.race.state.tick % DECISION_TICKS == 0:
            self.seen.append(self.race.frame())
        return {self.car: self.controls}

    def decide(self, view):
        """The pro at their wheel knows only as much of the fight as they tell it."""
        car, frame, count = self.car, self.seen[0], len(view.position)
        threat, warned_s = self.dodge(frame)
        own = {"threat": threat, "warned_s": warned_s, "quarry": self.quarry(frame)}
        for name, value in own.items():
            known = getattr(view, name)
            blank = np.full(count, np.inf if name == "warned_s" else NOBODY)
            own[name] = blank if known is None else known.copy()
            own[name][car] = value
        bank = self.drive(view._replace(**own))
        hands = (getattr(bank, name).item(car) for name in bank.__struct_fields__[:5])
        self.controls = Controls(*hands, fire=self.fires(frame))
        return bank

    def dodge(self, frame):
        """Whose line to keep off, and how long ago that ring showed."""
        return NOBODY, np.inf

    def quarry(self, frame):
        return NOBODY

    def fires(self, frame):
        return True


class Peaceful(Unaware):
    """Swerves when a red ring shows, and never fires."""

    firer, shown_s = NOBODY, -np.inf

    def dodge(self, frame):
        now_s = self.race.time_s
        if now_s - self.shown_s > BUSY_S and (firer := self.aiming(frame)) != NOBODY:
            self.firer = firer
            self.shown_s = max(frame.aiming_from_s[firer], frame.time_s - DECISION_S)
        return self.firer if now_s - self.shown_s < BUSY_S else NOBODY, now_s - self.shown_s

    def aiming(self, frame):
        """Someone whose odds, beside the ring, are not already long."""
        firers = ((frame.aiming_at == self.car) & (frame.aiming_chance > HOPELESS)).nonzero()[0]
        return firers[0] if len(firers) else NOBODY

    def fires(self, frame):
        return False


class Fighter(Peaceful):
    """Also lines up on a marked car that is close, fires on green, and pulls out after a hit."""

    def quarry(self, frame):
        target = frame.target[self.car]
        protected = frame.time_s - frame.unsettled_s[target] < UNSETTLED.protected_s - 1
        near = abs(frame.position[target] - frame.position[self.car]) < LINES_UP_WITHIN_M
        return target if near and not protected else NOBODY

    def dodge(self, frame):
        keeps_off, warned_s = super().dodge(frame)
        target = frame.target[self.car]
        slowed = frame.time_s - frame.unsettled_s[target] < UNSETTLED.lasts_s
        return target if slowed and keeps_off == NOBODY else keeps_off, warned_s

    def fires(self, frame):
        return bool(is_square(frame.lined_up[self.car]) and frame.chance[self.car] >= HOPELESS)


class Weaver(Fighter):
    """Swerves all the time, warning or no warning."""

    def aiming(self, frame):
        return self.car if frame.time_s > 8 else NOBODY
