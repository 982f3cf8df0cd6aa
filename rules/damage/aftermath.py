"""What follows from the parts that a blow has hurt: criticals, leaks, wounds and wreckage."""

from rules.damage.blow import GUNFIRE, Blow
from rules.damage.figures import FIGURES, Critical
from rules.damage.report import DamageReport, Hazard, Shed
from rules.phrases import Phrase, phrase, verbatim
from rules.tables import at_least

ENGINE = FIGURES.engine


def settle(blow: Blow) -> DamageReport:
    """Its dice are thrown in this order: the engine's, the tank's, the crew's."""
    engine, tank = _lost(blow, "engine"), _lost(blow, "tank")
    if engine and not blow.car.design.electric:
        engine_critical(blow, engine)
    if tank:
        _hole_tank(blow)
    if blow.kind in GUNFIRE and (engine or tank or _hurt_flammable(blow)):
        fire = FIGURES.fire
        chance = fire.laser_up_to if blow.kind == "laser" else fire.gunfire_up_to
        blow.condition.spark = max(blow.condition.spark, chance)
    for member in range(len(blow.condition.crew)):
        _injure(blow, member)
    if blow.kind == "collision" or blow.kind in GUNFIRE:
        _drop_wreckage(blow)
    return blow.report


def stop_engine(blow: Blow, reason: Phrase) -> None:
    if not blow.condition.engine_stopped:
        blow.condition.engine_stopped = reason
        blow.report.news.append(reason)


def _lost(blow: Blow, part: str) -> int:
    return sum(step.lost for step in blow.report.steps if step.id == part)


def _hurt_flammable(blow: Blow) -> bool:
    weapons = enumerate(blow.car.design.weapons)
    return any(weapon.figures.flammable and _lost(blow, f"weapon.{n}") for n, weapon in weapons)


def _critical(total: int) -> Critical:
    return at_least(ENGINE.criticals, total)


def engine_critical(blow: Blow, lost: int) -> None:
    condition = blow.condition
    bonus = lost // ENGINE.points_per_bonus
    rule = phrase("roll.engine")
    throw = blow.roll(rule, 2, lambda total: verbatim(_critical(total)), damage=bonus)
    critical = _critical(throw.total)
    condition.criticals.setdefault(critical, 0)
    blow.tell("news.engine", critical)
    if critical == "misfire":
        condition.acceleration_loss_mph += ENGINE.misfire_mph
    elif critical == "fire":
        blow.ignite()
    elif critical == "wrecked":
        blow.write_off(phrase("out.engine_wrecked", blow.report.cause))


def _hole_tank(blow: Blow) -> None:
    condition, tank = blow.condition, blow.car.design.tank
    if not tank or not condition.works("tank"):
        condition.spilt_gal += condition.fuel_gal
        condition.fuel_gal = condition.leaking_gal = 0.0
        return
    each_pct = FIGURES.tank.spill_pct[tank.type]
    throw = blow.roll(phrase("roll.tank"), 1, lambda pips: phrase("result.leak", pips * each_pct))
    spilt_gal = tank.gallons * throw.total * each_pct / 100
    condition.leaking_gal = min(condition.leaking_gal + spilt_gal, condition.fuel_gal)
    blow.tell("news.leak")


def _injure(blow: Blow, member: int) -> None:
    condition, person = blow.condition, blow.condition.crew[member]
    lost = _lost(blow, f"crew.{member}")
    beyond = (
        blow.whole_points(f"crew.{member}", blow.overrun[member]) if member in blow.overrun else 0
    )
    if person.dead or not (lost or beyond):
        return
    person.below_zero += beyond
    if lost and person.role == "driver":
        blow.report.hazards.append(Hazard(phrase("cause.driver_hurt"), FIGURES.hazards.driver_hurt))
    if not condition.works(f"crew.{member}"):
        needs = FIGURES.crew.survival_needs
        person.dead = blow.check(
            phrase("roll.survival", person.role, needs),
            2,
            lambda total: total < needs,
            "result.dies",
            "result.lives",
            below_zero=-person.below_zero,
        )
    alive = "news.wounded" if condition.conscious(member) else "news.unconscious"
    blow.tell("news.killed" if person.dead else alive, person.role)


def _drop_wreckage(blow: Blow) -> None:
    suffered = sum(step.took for step in blow.report.steps) * blow.car.rules.damage
    if suffered >= FIGURES.hazards.drops_obstacle_from:
        blow.report.shed.append(Shed("obstacle"))
    elif suffered >= FIGURES.hazards.drops_debris_from:
        blow.report.shed.append(Shed("debris"))
