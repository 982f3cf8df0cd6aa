"""A damage report as events, which say by what rule and dice each thing happened."""

from typing import NamedTuple

from msgspec.structs import asdict, astuple

from rules.cars.sheet import words
from rules.combat.to_hit import Spot
from rules.damage import gunfire
from rules.damage.blow import Victim
from rules.damage.condition import Condition
from rules.damage.report import DamageReport, Throw
from rules.events import (
    Cause,
    Damage,
    DamageRoll,
    Event,
    Explosion,
    Hit,
    PartLost,
    Retirement,
    Shot,
)
from rules.phrases import Phrase, phrase


class DamageSource(NamedTuple):
    """Where damage came from."""

    time_s: float
    cause: Cause
    face: str
    by: int | None = None
    weapon: str | None = None
    throw: Throw | None = None
    """The damage dice, if the report does not have them."""
    force: float = 1.0
    """How hard a weapon unsettles the car, from 0 to 1."""


def shot_lands(
    car: Victim, shot: Shot, spot: Spot, count: int, added: dict[str, int]
) -> tuple[DamageReport, DamageSource]:
    """Throw a hit's damage dice, and do the damage."""
    dice, rule = car.dice.roll(count), phrase("roll.weapon", words(shot.weapon))
    throw = Throw(rule, dice, added, phrase("result.damage", max(sum((*dice, *added.values())), 0)))
    hit = gunfire.WeaponHit(shot.weapon, throw.total, throw.dice)
    if spot.tyre:
        report = gunfire.shoot_tyre(car, spot.tyre, spot.face, hit)
    elif spot.pod:
        report = gunfire.shoot_pod(car, spot.pod, hit)
    else:
        report = gunfire.shoot(car, spot.face, hit)
    face = "tyres" if spot.tyre else spot.face
    return report, DamageSource(shot.time_s, "gunfire", face, shot.car, shot.weapon, throw)


def account(car: int, report: DamageReport, source: DamageSource) -> list[Event]:
    time_s, rolls, throw = source.time_s, report.rolls, source.throw
    in_all = phrase("result.damage", report.dealt)
    if throw is None and rolls and report.dealt and rolls[0].result == in_all:
        throw, *rolls = rolls
    events: list[Event] = []
    if throw or report.dealt:
        throw = throw or Throw(report.cause, (), {"in all": report.dealt}, in_all)
        events.append(_damage(car, report, source, throw))
    events += [DamageRoll(time_s, car, *astuple(roll)) for roll in rolls]
    lost = [step.part for step in report.steps if step.lost and not step.left]
    torn = [str(news.figures[0]) for news in report.news if news.code == "news.torn_off"]
    events += [PartLost(time_s, car, part) for part in (*lost, *torn)]
    return [*events, Explosion(time_s, car)] if report.exploded else events


def put_out(
    time_s: float, car: int, condition: Condition, why: Phrase, blame: tuple[Cause, int | None]
) -> Retirement:
    return Retirement(time_s, car, "destroyed" if condition.written_off else "retired", why, *blame)


def _damage(car: int, report: DamageReport, source: DamageSource, throw: Throw) -> Damage:
    damage = Damage(
        source.time_s,
        car,
        throw.rule,
        throw.dice,
        throw.modifiers,
        throw.result,
        source.cause,
        source.face,
        max(throw.total, 0),
        tuple((step.part, step.took) for step in report.steps if step.took or step.halved),
        source.by,
        tuple(report.news),
    )
    return damage if source.weapon is None else Hit(**asdict(damage), weapon=source.weapon)
