"""Damage on its way through a car: what one part stops, and the record of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from rules.cars.design import Design
from rules.cars.parts import PARTS
from rules.cars.spec import CarSpec
from rules.damage.condition import Condition, Part
from rules.damage.figures import FIGURES, Handful
from rules.damage.fresh import design_of, wheel_name
from rules.damage.report import DamageReport, DamageStep, Hazard, Shed, Throw
from rules.dice import Dice
from rules.house import TABLETOP, HouseRules
from rules.phrases import Phrase, phrase
from rules.units import nearest

ARMOUR = FIGURES.armour
_SLACK = 1e-9
"""Keeps ten tenths from falling short of one."""

DamageKind = Literal["collision", "bullet", "burst", "laser", "flame", "fire", "scrape"]
"""A flame comes from a weapon, and a fire is the car's own."""
GUNFIRE = ("bullet", "burst", "laser", "flame")


@dataclass(frozen=True)
class Victim:
    """A car that may be damaged. `spec` is the car as it was built, not as it is impaired."""

    spec: CarSpec
    condition: Condition
    dice: Dice
    rules: HouseRules = TABLETOP

    @property
    def design(self) -> Design:
        return design_of(self.spec)


@dataclass
class Blow:
    """Each method that takes damage returns what is left of it.

    Damage travels in the tabletop's points. The multiplier acts on what a part loses for stopping
    it, and the part carries the fraction, so halvings and small hits are not distorted.
    """

    car: Victim
    kind: DamageKind
    report: DamageReport
    thrown: tuple[int, ...] = ()
    """The damage dice, which wear metal armour."""
    overrun: dict[int, int] = field(default_factory=dict)
    """What went through each crew member."""

    @property
    def condition(self) -> Condition:
        return self.car.condition

    def roll(
        self, rule: Phrase, count: int, result: Callable[[int], Phrase], **modifiers: int
    ) -> Throw:
        """`result` names the outcome of a total."""
        dice = self.car.dice.roll(count)
        added = {name.replace("_", " "): value for name, value in modifiers.items() if value}
        throw = Throw(rule, dice, added, result(sum(dice) + sum(added.values())))
        self.report.rolls.append(throw)
        return throw

    def check(
        self, rule: Phrase, count: int, test: Callable[[int], bool], yes: str, no: str, **added: int
    ) -> bool:
        """Roll, and say whether the total passes the test. `yes` and `no` are codes of results."""
        return test(self.roll(rule, count, lambda n: Phrase(yes if test(n) else no), **added).total)

    def tell(self, code: str, *names: str) -> None:
        self.report.news.append(Phrase(code, names))

    def roll_damage(self, rule: Phrase, handful: Handful) -> int:
        count, plus = handful
        if not count:
            return plus
        throw = self.roll(rule, count, lambda n: phrase("result.damage", max(n, 0)), table=plus)
        self.thrown = throw.dice
        return max(throw.total, 0)

    def whole_points(self, cause: str, damage: int) -> int:
        """The whole points in this much scaled damage. The fraction waits for the next time."""
        carries = self.condition.carries
        whole, carries[cause] = _split(carries.get(cause, 0.0) + damage * self.car.rules.damage)
        return whole

    def halve(self, name: str, damage: int) -> int:
        kept = nearest(damage / 2)
        if damage:
            self.report.steps.append(DamageStep(name, halved=damage - kept))
        return kept

    def strike(self, part: Part, damage: int) -> int:
        if not damage or not part.left:
            return damage
        took = min(damage, self.stops(part))
        if self._is_metal(part):
            wears_from = (
                ARMOUR.metal_wears_from_burst if self.kind == "burst" else ARMOUR.metal_wears_from
            )
            lost = self._wear(part, sum(die >= wears_from for die in self.thrown))
        elif took == damage:
            lost = self._wear(part, nearest(took * self._points_each(part)))
        else:
            lost = part.left
        self.take(part, took, lost)
        return damage - took

    def strike_within(self, part: Part, damage: int) -> int:
        """The part's component armour comes first."""
        return self.strike(part, self.strike_shell(part, damage))

    def strike_shell(self, part: Part, damage: int) -> int:
        return self.strike(self.condition.parts[part.shell], damage) if part.shell else damage

    def share(self, parts: Sequence[Part], damage: int) -> int:
        """Parts share evenly, the first getting the odd points. None passes until all are gone."""
        rooms = [self.stops(part) if part.left else 0 for part in parts]
        if damage > sum(rooms):
            for part in parts:
                damage = self.strike(part, damage)
            return damage
        shares = [0] * len(parts)
        while damage:
            open_ = [n for n, room in enumerate(rooms) if shares[n] < room]
            for n, portion in zip(open_, evenly(damage, len(open_)), strict=True):
                given = min(portion, rooms[n] - shares[n])
                shares[n] += given
                damage -= given
        return sum(self.strike(part, given) for part, given in zip(parts, shares, strict=True))

    def stops(self, part: Part) -> int:
        """The most damage that the part can stop."""
        if self._is_metal(part):
            return part.left * (ARMOUR.metal_in_collisions_x if self.kind == "collision" else 1)
        cost = max(self._points_each(part) * self.car.rules.damage, _SLACK)
        return math.floor((part.left - part.carry) / cost + _SLACK)

    def take(self, part: Part, took: int, lost: int) -> None:
        was_stripped = part.stripped
        part.left -= lost
        self.report.steps.append(DamageStep(part.name, took, 0, part.id, lost, part.left))
        if not part.left:
            part.carry = 0.0
            if part.kind == "tyre":
                self._lose_tyre(part)
            elif part.kind == "pod":
                self.destroy(part)
            elif part.kind != "crew":
                self.tell("news.fake" if part.fake else "news.destroyed", part.name)
        elif part.stripped and not was_stripped:
            self.tell("news.stripped", part.name)

    def destroy(self, part: Part) -> None:
        """A part outside the armour is lost without stopping anything. A pod takes its weapons."""
        for each in (part, *self.condition.mounted_on(part.id)):
            each.left, each.carry = 0, 0.0
            self.tell("news.destroyed", each.name)

    def tear_off(self, part: Part) -> None:
        """A wheel or a wing leaves the car."""
        was_whole, part.left, part.off, part.carry = part.left > 0, 0, True, 0.0
        if part.kind == "wing":
            self.report.shed.append(Shed("wing", part.id))
            self.tell("news.torn_off", part.name)
            return
        for guard in self.condition.guards_of(part.id):
            guard.left, guard.off = 0, True
        self.report.shed.append(Shed("wheel", part.id))
        self.tell("news.torn_off", wheel_name(part))
        if was_whole:
            self._tyre_hazard(part)
        lost = self.condition.lost_corners()
        self.report.crashes |= len(lost) == 2 and part.place in lost

    def write_off(self, reason: Phrase) -> None:
        if not self.condition.written_off:
            self.condition.written_off = self.report.written_off = reason

    def ignite(self) -> None:
        if not self.condition.burning:
            self.condition.burning = True
            self.tell("news.on_fire")

    def _lose_tyre(self, tyre: Part) -> None:
        self._tyre_hazard(tyre)
        if self.kind in GUNFIRE and self.kind != "flame":
            self.tear_off(tyre)
        else:
            self.tell("news.destroyed", tyre.name)

    def _tyre_hazard(self, tyre: Part) -> None:
        last = tyre.place in self.condition.bare_corners()
        difficulty = FIGURES.hazards.last_on_corner if last else FIGURES.hazards.first_of_pair
        self.report.hazards.append(Hazard(phrase("cause.tyre_lost", tyre.name), difficulty, last))

    def _wear(self, part: Part, points: int) -> int:
        whole, part.carry = _split(part.carry + points * self.car.rules.damage)
        return min(whole, part.left)

    def _is_metal(self, part: Part) -> bool:
        return PARTS.materials[part.material].stuff == "metal"

    def _points_each(self, part: Part) -> float:
        """What the part loses for each point that it stops."""
        material = PARTS.materials[part.material]
        each = ARMOUR.reflective_x if material.reflective and self.kind == "laser" else 1
        if material.stuff == "rubber" and self.kind == "collision":
            return ARMOUR.rubber_in_collisions_x
        if material.stuff == "rubber" and self.kind in GUNFIRE:
            return each * ARMOUR.rubber_under_fire_x
        return each


def evenly(damage: int, ways: int) -> list[int]:
    each, odd = divmod(damage, ways)
    return [each + (n < odd) for n in range(ways)]


def _split(points: float) -> tuple[int, float]:
    whole = math.floor(points + _SLACK)
    return whole, max(points - whole, 0.0)
