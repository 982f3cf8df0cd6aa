"""One car's weapons: their ammunition, and which crew member works which."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from rules.bounded import Amount, Tally
from rules.cars.armament import STANDARD_ROUNDS, RoundKind
from rules.cars.charge import gallons_for, spare_units
from rules.cars.computers import is_set_for
from rules.cars.design import Design, Weapon
from rules.cars.parts import PARTS, WeaponType
from rules.combat.figures import LASERS, TO_HIT, TURN_S
from rules.combat.magazines import next_round, rounds_left, within_reach
from rules.damage.condition import Condition
from rules.damage.pods import refit_pods
from rules.dice import Dice
from rules.house import HouseRules
from rules.skills import STANDARD, Skills

_SLACK_S = 1e-6

Salvo = tuple[int, ...]
"""The weapons that one firing action fires, by their places in the design."""


class Gun(Struct):
    shots: int
    fired_s: float = -math.inf
    target: int = -1
    streak: int = 0
    """How many shots running it has fired at that target."""
    wanted: RoundKind | None = None
    """The kind of round that its crew has chosen. With none, it is on automatic."""
    last_round: RoundKind = STANDARD_ROUNDS
    out_of_turn: tuple[int, ...] = ()
    """The rounds that it has fired ahead of their place in the loading order."""


class Arsenal(Struct):
    guns: list[Gun]
    charge: int
    """Power units in the laser batteries."""
    acted_s: list[float]
    """The time when each crew member last fired."""
    boosters_spent: tuple[Tally, ...] = ()
    """Their places in the design's list of boosters and jets."""
    surges_spent: Tally = 0
    drawn_gal: Amount = 0.0
    """The charge that lasers and pushing have taken from the plant."""

    @staticmethod
    def loaded(design: Design) -> "Arsenal":
        return Arsenal(
            [Gun(weapon.shots) for weapon in design.weapons],
            LASERS.battery * design.accessories.count("laser-battery"),
            [-math.inf] * len(design.crew),
        )

    def restock(self, design: Design) -> None:
        loaded = Arsenal.loaded(design)
        for gun, full in zip(self.guns, loaded.guns, strict=True):
            gun.shots, gun.out_of_turn = full.shots, ()
        self.charge, self.boosters_spent, self.surges_spent = loaded.charge, (), 0


@dataclass(frozen=True)
class Armed:
    """A car that may fire."""

    design: Design
    condition: Condition
    arsenal: Arsenal
    rules: HouseRules
    skills: Skills = STANDARD

    @cached_property
    def types(self) -> list[WeaponType]:
        return [PARTS.weapons[weapon.type] for weapon in self.design.weapons]

    @cached_property
    def salvos(self) -> list[Salvo]:
        """Dropped weapons are in none, nor is a targeting laser, which fires for its rockets."""
        links: dict[int, list[int]] = {}
        for n, weapon in enumerate(self.design.weapons):
            if self.types[n].family not in ("targeting", "dropped"):
                for link in weapon.links or (-n,):
                    links.setdefault(link, []).append(n)
        return [tuple(link) for link in links.values()]

    @cached_property
    def mounts(self) -> frozenset[str]:
        return frozenset(self.design.weapons[n].arc for salvo in self.salvos for n in salvo)

    @cached_property
    def computed(self) -> list[frozenset[int]]:
        """The weapons that each crew member's computer is set for."""
        design = self.design
        return [
            frozenset(n for n, each in enumerate(design.weapons) if is_set_for(user, each, design))
            for user in design.crew
        ]

    def covers(self, arc: str) -> bool:
        return arc in self.mounts or "turret" in self.mounts

    def works(self, weapon: int) -> bool:
        return self.condition.works(f"weapon.{weapon}")

    def shots_in(self, weapon: int) -> int:
        if not self.works(weapon):
            return 0
        if self.types[weapon].family != "laser":
            return self.arsenal.guns[weapon].shots
        units = self._battery_units()
        if self.design.electric and self.condition.works("engine"):
            units += spare_units(self.design, self.condition.fuel_gal)
        return units // LASERS.drain[self.design.weapons[weapon].type]

    def kinds_on_offer(self, weapon: int) -> list[str]:
        """The kinds of round that could be fired next, for `Gun.wanted`."""
        fitted, gun = self.design.weapons[weapon], self.arsenal.guns[weapon]
        reach = within_reach(fitted, rounds_left(fitted, gun.shots, gun.out_of_turn))
        return list(dict.fromkeys(fitted.load[n] for n in reach))

    def shots(self) -> int:
        """Lasers share their battery, so only the most frugal counts."""
        lasers, others = [0], 0
        for n, kind in enumerate(self.types):
            if kind.family == "laser":
                lasers.append(self.shots_in(n))
            elif kind.family != "dropped":
                others += self.shots_in(n)
        return max(lasers) + others

    def duties(self) -> dict[int, list[Salvo]]:
        """The loaded salvos of each crew member who has any.

        Gunners take the turret, the sides and the back. With none of those, they take the front,
        and leave the driver one salvo if there are two.
        """
        loaded = [
            kept for salvo in self.salvos if (kept := tuple(n for n in salvo if self.shots_in(n)))
        ]
        crew, driver = self.design.crew, self.condition.driver
        awake = [n for n in range(len(crew)) if self.condition.conscious(n)]
        gunners = [n for n in awake if crew[n].role == "gunner"]
        theirs: list[Salvo] = []
        if gunners:
            theirs = [s for s in loaded if any(self.design.weapons[n].arc != "front" for n in s)]
            theirs = theirs or loaded[1:] or loaded
        duties = {gunner: theirs[n :: len(gunners)] for n, gunner in enumerate(gunners)}
        if driver is not None and driver in awake:
            duties[driver] = [salvo for salvo in loaded if salvo not in theirs]
        return {member: salvos for member, salvos in duties.items() if salvos}

    def guide_for(self, weapon: int) -> int | None:
        """The working targeting laser that the weapon's rockets follow."""
        weapons = self.design.weapons
        if not weapons[weapon].guided:
            return None
        beside = (n for n, each in enumerate(weapons) if each.mount == weapons[weapon].mount)
        return next(
            (n for n in beside if self.types[n].family == "targeting" and self.works(n)), None
        )

    def without_lasers(self, salvos: Sequence[Salvo]) -> list[Salvo]:
        """What can fire through smoke: no laser, and no rocket that waits for one."""
        dark = {n for n, kind in enumerate(self.types) if kind.family != "laser"}
        return [
            tuple(n for n in salvo if n in dark and self.guide_for(n) is None) for salvo in salvos
        ]

    def recharge(self) -> None:
        """Give the plant back what lasers and pushing took. What driving uses needs a pit stop."""
        condition, arsenal = self.condition, self.arsenal
        if arsenal.drawn_gal:
            condition.fuel_gal = min(condition.fuel_gal + arsenal.drawn_gal, self.design.fuel_gal)
            arsenal.drawn_gal = 0.0

    def restock(self) -> bool:
        """All that `spare_cars` gives back each lap. True if that includes pods."""
        self.arsenal.restock(self.design)
        self.recharge()
        return refit_pods(self.condition)

    def may_act(self, member: int, time_s: float) -> bool:
        return time_s - self.arsenal.acted_s[member] > TURN_S - _SLACK_S

    def has_cycled(self, weapon: int, time_s: float) -> bool:
        return time_s - self.arsenal.guns[weapon].fired_s > TURN_S - _SLACK_S

    def sustained(self, weapon: int, target: int, time_s: float) -> int:
        return TO_HIT.sustained[
            min(self._streak(weapon, target, time_s), len(TO_HIT.sustained) - 1)
        ]

    def spend(self, weapon: int, target: int, time_s: float, dice: Dice | None = None) -> None:
        """The dice are for a magazine switch with no preset order. Batteries drain first."""
        gun = self.arsenal.guns[weapon]
        gun.streak = self._streak(weapon, target, time_s) + 1
        gun.fired_s, gun.target = time_s, target
        fitted = self.design.weapons[weapon]
        if gun.shots and (fitted.rounds or fitted.magazines):
            self._chamber(fitted, gun, dice)
        gun.shots = max(gun.shots - 1, 0)
        if drain := LASERS.drain.get(fitted.type):
            from_battery = min(drain, self._battery_units())
            self.arsenal.charge -= from_battery
            if self.design.electric:
                self.condition.fuel_gal -= (drawn_gal := gallons_for(drain - from_battery))
                self.arsenal.drawn_gal += drawn_gal

    def _chamber(self, fitted: Weapon, gun: Gun, dice: Dice | None) -> None:
        left = rounds_left(fitted, gun.shots, gun.out_of_turn)
        fired = next_round(fitted, left, gun.wanted, dice)
        gun.last_round = fitted.load[fired]
        if fired != left[0]:
            gun.out_of_turn += (fired,)

    def _battery_units(self) -> int:
        batteries = range(self.design.accessories.count("laser-battery"))
        holds = LASERS.battery * sum(self.condition.works(f"battery.{n}") for n in batteries)
        return min(self.arsenal.charge, holds)

    def _streak(self, weapon: int, target: int, time_s: float) -> int:
        gun = self.arsenal.guns[weapon]
        running = gun.target == target and time_s - gun.fired_s < 2 * TURN_S - _SLACK_S
        return gun.streak if running else 0
