"""The end of each turn: fire, a failing engine and a leaking tank."""

from rules.cars.parts import PARTS
from rules.damage.aftermath import settle, stop_engine
from rules.damage.blow import Blow, Victim
from rules.damage.condition import OPPOSITE, Condition, Part
from rules.damage.figures import FIGURES
from rules.damage.layers import bare_face, strain_suspension, wound
from rules.damage.report import DamageReport, Shed
from rules.phrases import phrase
from rules.units import INCH_M

BLAST_M = FIGURES.fire.blast_inches * INCH_M
ENGINE = FIGURES.engine
_DELAYED = frozenset(("failing", "oil leak", "fuel line cut"))


def smoulders(condition: Condition) -> bool:
    """Whether `end_turn` has anything to do."""
    ailing = not condition.engine_stopped and not _DELAYED.isdisjoint(condition.criticals)
    hot = condition.burning or condition.heat or condition.spark
    return not condition.confetti and bool(hot or condition.leaking_gal or ailing)


def end_turn(car: Victim) -> DamageReport:
    """Call it once a second."""
    blow, condition = Blow(car, "fire", DamageReport(phrase("cause.fire"))), car.condition
    if not smoulders(condition) or not car.rules.damage:
        return blow.report
    _catch_fire(blow)
    if condition.burning and _extinguishes(blow, "roll.put_out_fire"):
        condition.burning = False
        blow.tell("news.fire_out")
    if condition.burning:
        _burn(blow)
        _risk_explosion(blow)
    if not condition.engine_stopped:
        _worsen_engine(blow)
    leaked_gal = min(condition.leaking_gal, FIGURES.tank.leak_gal_per_turn)
    condition.leaking_gal -= leaked_gal
    condition.spilt_gal += min(leaked_gal, condition.fuel_gal)
    condition.fuel_gal = max(condition.fuel_gal - leaked_gal, 0.0)
    return settle(blow)


def _chance(blow: Blow, rule: str, count: int, most: int, outcome: str) -> bool:
    """Whether the dice come to `most` or less. `rule` and `outcome` are codes."""
    return blow.check(phrase(rule, most), count, lambda n: n <= most, outcome, "result.no")


def _extinguishes(blow: Blow, rule: str) -> bool:
    if (fitted := blow.car.design.extinguisher) is None:
        return False
    return _chance(blow, rule, 1, PARTS.extinguishers[fitted].works_up_to, "result.works")


def _catch_fire(blow: Blow) -> None:
    condition = blow.condition
    heat, spark, condition.heat, condition.spark = condition.heat, condition.spark, 0, 0
    if condition.burning:
        return
    if heat and blow.car.rules.extinguisher_cools and _extinguishes(blow, "roll.put_out_heat"):
        heat = 0
    if (spark and _chance(blow, "roll.fire_from_hit", 1, spark, "result.alight")) or (
        heat and _chance(blow, "roll.fire_from_lasers", 2, heat, "result.alight")
    ):
        blow.ignite()


def _scorch(blow: Blow, part: Part) -> None:
    if part.left and PARTS.materials[part.material].stuff != "metal":
        blow.report.dealt += 1
        blow.report.passed += blow.strike(part, 1)


def _shelled(condition: Condition, part: Part) -> bool:
    return part.shell is not None and condition.works(part.shell)


def _burn(blow: Blow) -> None:
    """Fire does a point to everything. A face loses it from its innermost layer."""
    condition = blow.condition
    condition.burnt_turns += 1
    exposed = [part for part in condition.parts.values() if not _shelled(condition, part)]
    for face in OPPOSITE:
        if layers := [layer for layer in condition.of_kind("armour", face) if layer.left]:
            before = layers[-1].left
            _scorch(blow, layers[-1])
            if layers[-1].left < before:
                strain_suspension(blow, face)
            if not condition.armoured(face):
                bare_face(blow, face)
    for part in exposed:
        if part.kind == "crew":
            _burn_member(blow, int(part.id.removeprefix("crew.")))
        elif part.kind not in ("armour", "wing", "gear", "discharger") and not _is_fireproof_tyre(
            part
        ):
            _scorch(blow, part)


def _is_fireproof_tyre(part: Part) -> bool:
    return part.kind == "tyre" and PARTS.materials[part.material].fireproof


def _burn_member(blow: Blow, member: int) -> None:
    past_suit = blow.condition.burnt_turns - FIGURES.crew.suit_turns
    gets_through = past_suit > 0 and past_suit % FIGURES.crew.suit_then_every == 0
    if gets_through or not PARTS.kits[blow.car.design.crew[member].kit].suit:
        blow.report.dealt += 1
        blow.report.passed += wound(blow, member, 1)


def _is_volatile(car: Victim) -> bool:
    """Component armour keeps the fire from volatile weapons, and from a gas engine and its tank."""
    condition, parts = car.condition, car.condition.parts
    weapons = [
        parts[f"weapon.{n}"] for n, each in enumerate(car.design.weapons) if each.figures.volatile
    ]
    volatile = [part for part in (*weapons, *condition.of_kind("booster")) if part.left]
    if not car.design.electric:
        if car.rules.armour_by_compartment:
            return True
        volatile += [parts["engine"], parts["tank"]]
    return not all(_shelled(condition, part) for part in volatile)


def _risk_explosion(blow: Blow) -> None:
    """With damage scaled down, the roll is made as seldom as the fire takes a whole point."""
    condition = blow.condition
    if not (_is_volatile(blow.car) and blow.whole_points("fire", 1)):
        return
    if _chance(blow, "roll.explosion", 1, 1, "result.explodes"):
        blow.write_off(phrase("out.exploded"))
        blow.report.exploded = condition.confetti = True
        blow.report.shed.append(Shed("debris"))
        condition.burning = False
        for person, body in zip(condition.crew, condition.of_kind("crew"), strict=True):
            person.dead, body.left = True, 0


def _worsen_engine(blow: Blow) -> None:
    condition, turns = blow.condition, blow.condition.criticals
    for critical in turns:
        turns[critical] += 1
    if "failing" in turns:
        condition.top_speed_loss_mph += ENGINE.failing_mph * blow.car.rules.damage
        if condition.top_speed_loss_mph >= blow.car.spec.top_speed_mph:
            stop_engine(blow, phrase("out.engine_failed"))
    if turns.get("fuel line cut", 0) >= ENGINE.fuel_line_turns:
        stop_engine(blow, phrase("out.fuel_line_cut"))
    oil_gone = turns.get("oil leak", 0) > ENGINE.oil_turns
    if oil_gone and _chance(blow, "roll.oil_leak", 1, 1, "result.seizes"):
        stop_engine(blow, phrase("out.engine_seized"))
