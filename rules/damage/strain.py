"""What it costs an engine or a plant to go beyond its figures."""

import math

from rules.cars.charge import gallons_for, steps_over
from rules.cars.parts import PARTS
from rules.damage.aftermath import engine_critical
from rules.damage.blow import Blow, Victim
from rules.damage.report import DamageReport
from rules.phrases import phrase

PUSHING = PARTS.electric.pushing


def push_plant(car: Victim, speed_mph: float, top_speed_mph: float) -> DamageReport:
    """One turn of driving a plant above its top speed: it uses charge, and may be damaged."""
    blow = Blow(car, "scrape", DamageReport(phrase("cause.pushing")))
    steps, needs = steps_over(speed_mph, top_speed_mph), PUSHING.harms_from
    car.condition.fuel_gal = max(car.condition.fuel_gal - gallons_for(steps), 0.0)
    rule, results = phrase("roll.pushing", needs), ("result.damaged", "result.holds")
    if car.rules.damage and blow.check(rule, 1, lambda n: n >= needs, *results, speed=steps):
        _harm_plant(blow, PUSHING.damage)
    return blow.report


def trigger_capacitors(car: Victim) -> DamageReport:
    """The loss goes by the plant's damage points in the table, whatever has been added to them."""
    blow = Blow(car, "scrape", DamageReport(phrase("cause.capacitors")))
    if car.rules.damage:
        _harm_plant(blow, _capacitors_cost(car))
    return blow.report


def surge_would_wreck(car: Victim) -> bool:
    """Its capacitors would take the plant's last point."""
    loses = math.ceil(_capacitors_cost(car) * car.rules.damage)
    return car.design.electric and loses >= car.condition.parts["engine"].left


def end_nitrous(car: Victim) -> DamageReport:
    """A tank of nitrous oxide has run out, and may have harmed the engine."""
    blow = Blow(car, "scrape", DamageReport(phrase("cause.nitrous")))
    needs = PARTS.surges["nitrous-oxide"].critical_from
    rule, results = phrase("roll.nitrous", needs), ("result.damaged", "result.holds")
    if car.rules.damage and blow.check(rule, 1, lambda die: die >= needs, *results):
        engine_critical(blow, 0)
    return blow.report


def _capacitors_cost(car: Victim) -> int:
    return int(car.design.engine.size.dp * PARTS.surges["capacitors"].plant_dp_pct // 100)


def _harm_plant(blow: Blow, damage: int) -> None:
    """It comes from within, so component armour is no help."""
    blow.report.dealt = damage
    blow.report.passed = blow.strike(blow.condition.parts["engine"], damage)
