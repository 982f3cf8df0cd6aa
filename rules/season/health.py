"""Wounds, hospital, death and clones."""

from typing import NamedTuple

from rules.damage.condition import Condition
from rules.phrases import phrase, verbatim
from rules.season.figures import FIGURES, weeks
from rules.season.move_effects import Charge, MoveEffect, employee, member, need
from rules.season.moves import BuyClone, Treat
from rules.season.staffing import depart
from rules.season.state import Career, Staff, Team

HEALTH = FIGURES.health


class Injury(NamedTuple):
    """The greater of two is the worse."""

    dead: bool = False
    unreadable: bool = False
    """No body was left for a clone to learn this race from."""
    below_zero: int = 0
    lost: int = 0


def injury_to(role: str, condition: Condition | None) -> Injury:
    """The race has already rolled for survival."""
    for seat, person in enumerate(condition.crew if condition else ()):
        if condition and person.role == role:
            body = condition.parts[f"crew.{seat}"]
            unreadable = person.dead and (condition.confetti or condition.burning)
            return Injury(person.dead, unreadable, person.below_zero, body.full - body.left)
    return Injury()


def weeks_out(career: Career, person: Staff) -> int:
    """They miss any race up to and including that many weeks from now."""
    return max(0, person.fit_week - career.week - 1)


def suffer(career: Career, team: Team, person: Staff, injury: Injury) -> None:
    if injury.dead:
        _die(career, team, person)
    elif stay := injury.lost + injury.below_zero:
        person.fit_week = career.week + stay + 1
        shortest = 0 if stay == 1 else max(1, injury.below_zero)
        person.treatable_weeks = min(stay - shortest, HEALTH.most_treated_weeks)
        career.tell("health", team.id, phrase("career.in_hospital", person.name, weeks(stay)))


def _die(career: Career, team: Team, person: Staff) -> None:
    person.record.deaths += 1
    team.record.deaths += 1
    if person.clone:
        person.clone, person.treatable_weeks = False, 0
        person.fit_week = career.week + HEALTH.clone_weeks + 1
        text = phrase("career.cloned", person.name, weeks(HEALTH.clone_weeks))
    else:
        depart(career, person, dead=True)
        text = phrase("career.killed", person.name)
    career.tell("health", team.id, text)


def treat(career: Career, team: Team, move: Treat) -> MoveEffect:
    person = member(career, team, move.person)
    stay = weeks_out(career, person)
    need(stay, f"{person.name} is fit")
    need(person.treatable_weeks, f"Nothing more can hurry {person.name}'s recovery")

    def carry_out() -> None:
        person.fit_week -= 1
        person.treatable_weeks -= 1
        career.tell("health", team.id, phrase("career.treated", person.name))

    outlook = "fit for" if person.fit_week - 1 <= career.race_week else "still out of"
    buys = f"{person.name} is back a week sooner, and {outlook} the next race"
    charge = Charge("treatment", HEALTH.treatment, verbatim(person.name))
    return MoveEffect(buys, carry_out, [charge])


def buy_clone(career: Career, team: Team, move: BuyClone) -> MoveEffect:
    person = employee(career, team, move.person)
    need(person.role != "pit crew", "Only drivers and gunners have clones")
    need(not person.clone, f"{person.name} already has a clone")

    def carry_out() -> None:
        person.clone = True

    charge = Charge("clone", HEALTH.clone, verbatim(person.name))
    return MoveEffect(f"A clone, should {person.name} be killed", carry_out, [charge])
