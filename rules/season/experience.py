"""Skill points, and the levels that they bring."""

from msgspec.structs import replace

from rules.phrases import phrase
from rules.points import points_for
from rules.season.figures import FIGURES, Skill
from rules.season.state import Career, Staff

EXPERIENCE = FIGURES.experience


def to_advance(person: Staff, skill: Skill) -> int | None:
    """The points that the next level takes in all. None at the top."""
    level: int = getattr(person.talent, skill)
    return EXPERIENCE.to_advance[level] if level < len(EXPERIENCE.to_advance) else None


def driving_points(place: int | None) -> int:
    scoring = EXPERIENCE.scoring if points_for(place) else 0
    return EXPERIENCE.race + scoring + (EXPERIENCE.win if place == 1 else 0)


def gunnery_points(kills: int) -> int:
    return EXPERIENCE.race + kills * EXPERIENCE.kill


def learn(career: Career, person: Staff, skill: Skill, points: int) -> None:
    points += person.experience.get(skill, 0)
    while (needed := to_advance(person, skill)) is not None and points >= needed:
        points -= needed
        level = getattr(person.talent, skill) + 1
        person.talent = replace(person.talent, **{skill: level})
        text = phrase("career.skill_rises", person.name, skill, level)
        career.tell("staff", person.races_for, text)
    person.experience[skill] = 0 if needed is None else points
