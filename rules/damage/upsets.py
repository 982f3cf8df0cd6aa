"""What a car does to itself: skids, spins, rolls, vaults, hard braking and driving over things."""

from collections.abc import Sequence
from typing import Literal

from rules.damage.aftermath import settle
from rules.damage.blow import Blow, Victim
from rules.damage.condition import Face, Part
from rules.damage.figures import FIGURES, Handful
from rules.damage.layers import across, enter, wound
from rules.damage.rams import check_confetti, ram_damage, roll_ram
from rules.damage.report import DamageReport, DamageStep, Hazard
from rules.events import Crash
from rules.phrases import phrase
from rules.tables import row_for
from rules.units import nearest

UPSETS = FIGURES.upsets
_NOTHING = (0, 0)


def lose_control(car: Victim, crash: Crash) -> DamageReport:
    """What a crash result does at once. `land` and `roll_onto` follow as it plays out."""
    blow = Blow(car, "scrape", DamageReport(phrase("cause.crash", crash.result)))
    if not car.rules.damage:
        return blow.report
    total, tyres = sum(crash.dice) + sum(crash.modifiers.values()), car.condition.of_kind("tyre")
    if crash.result == "skid":
        _scrape(blow, tyres, (0, row_for(total, UPSETS.skid, 0)))
    elif crash.result == "spin":
        _scrape(blow, tyres, UPSETS.spin)
    elif crash.result == "roll" and total >= UPSETS.fiery_roll_from:
        needs = UPSETS.fiery_roll_needs
        rule = phrase("roll.fire_in_roll", needs)
        if blow.check(rule, 1, lambda die: die >= needs, "result.alight", "result.no_fire"):
            blow.ignite()
    elif crash.result == "vault":
        _vault(blow, tyres)
    return settle(blow)


def land(car: Victim, speed_mph: float) -> DamageReport:
    """The end of a vault that began at this speed."""
    blow = Blow(car, "collision", DamageReport(phrase("cause.landing")))
    if car.rules.damage:
        rolled = roll_ram(car.dice, speed_mph)
        damage, throw = ram_damage(rolled, car.spec.weight_lb)
        blow.thrown, blow.report.dealt = rolled.dice, damage
        blow.report.rolls.append(throw)
        check_confetti(blow, damage)
        across(blow, "underbody", damage)
    return settle(blow)


def touch_down(car: Victim) -> DamageReport:
    """The end of a jump, which may cost each tyre but a solid a point."""
    blow = Blow(car, "scrape", DamageReport(phrase("cause.landing")))
    most = UPSETS.jump_tyres_up_to
    for tyre in car.condition.of_kind("tyre") if car.rules.damage else ():
        if not tyre.left or car.design.wheels.axles[tyre.place.split("-")[0]].tyres == "solid":
            continue
        rule = phrase("roll.jump_tyre", tyre.name, most)
        if blow.check(rule, 1, lambda die: die <= most, "result.damaged", "result.holds"):
            _scrape(blow, [tyre], (0, 1))
    return blow.report


def roll_onto(car: Victim, face: Face, *, off_road: bool = False) -> DamageReport:
    """A rolling car lands on one more face. The right way up, it lands on any tyres that it has."""
    blow = Blow(car, "collision", DamageReport(phrase("cause.crash", "roll")))
    if not car.rules.damage:
        return blow.report
    handful = UPSETS.roll_off_road if off_road else UPSETS.roll
    tyres = [tyre for tyre in car.condition.of_kind("tyre") if tyre.left]
    if face == "underbody" and tyres:
        _scrape(blow, tyres, handful)
    else:
        _drop(blow, face, handful)
    car.condition.beached = len(car.condition.bare_corners()) > 1
    return settle(blow)


def ground(car: Victim, damage: int) -> DamageReport:
    """The underbody strikes the ground, off the road."""
    blow = Blow(car, "collision", DamageReport(phrase("cause.off_road"), damage))
    across(blow, "underbody", damage)
    return settle(blow)


def brake_hard(car: Victim, beyond_safe_mph: float) -> DamageReport:
    """One turn of braking by this much more than the brakes' safe rate. ABS spares the tyres."""
    blow = Blow(car, "scrape", DamageReport(phrase("cause.braking")))
    if car.rules.damage and "abs" not in car.design.accessories:
        row_mph = nearest(beyond_safe_mph / FIGURES.ram.step_mph) * FIGURES.ram.step_mph
        _scrape(blow, car.condition.of_kind("tyre"), row_for(row_mph, UPSETS.braking, _NOTHING))
    return blow.report


def run_over(car: Victim, thing: Literal["debris", "obstacle"]) -> DamageReport:
    """A loose wheel or wing is an obstacle. The hazard stands even when damage is off."""
    cause = phrase("cause.debris" if thing == "debris" else "cause.obstacle")
    blow = Blow(car, "scrape", DamageReport(cause))
    wheels, hazards = car.design.wheels, FIGURES.hazards
    difficulty = hazards.debris if thing == "debris" else hazards.obstacle
    difficulty += hazards.heavy_duty_shocks if wheels.shocks == "heavy-duty" else 0
    if difficulty:
        blow.report.hazards.append(Hazard(cause, difficulty))
    for end, axle in wheels.axles.items() if car.rules.damage else ():
        tyres = [tyre for tyre in car.condition.of_kind("tyre") if end in tyre.place]
        _scrape(blow, tyres, UPSETS.debris, UPSETS.slicks_x if axle.tread_type.racing else 1)
    return blow.report


def _scrape(blow: Blow, tyres: Sequence[Part], handful: Handful, times: int = 1) -> None:
    """Each tyre has its own roll, and what it cannot take is lost."""
    for tyre in (tyre for tyre in tyres if tyre.left):
        rule = phrase("roll.scrape", blow.report.cause, tyre.name)
        damage = blow.roll_damage(rule, handful) * times
        blow.report.dealt += damage
        blow.report.passed += blow.strike(tyre, damage)


def _drop(blow: Blow, face: Face, handful: Handful) -> None:
    blow.report.dealt = blow.roll_damage(phrase("roll.landing", face), handful)
    if "roll-cage" not in blow.car.design.accessories:
        across(blow, face, blow.report.dealt)
    elif spared := enter(blow, face, blow.report.dealt):
        blow.report.steps.append(DamageStep("roll cage", halved=spared))


def _vault(blow: Blow, tyres: list[Part]) -> None:
    _scrape(blow, tyres[:2], UPSETS.vault_tyres)
    for member in range(len(blow.condition.crew)):
        blow.report.dealt += UPSETS.vault_crew
        blow.report.passed += wound(blow, member, UPSETS.vault_crew)
    if (most := nearest(6 * blow.car.rules.damage)) < 6:
        rule = phrase("roll.vault", most)
        if not blow.check(rule, 1, lambda die: die <= most, "result.written_off", "result.spared"):
            return
    blow.write_off(phrase("out.vaulted"))
