"""Hiring, paying and parting with people."""

from rules.phrases import phrase, verbatim
from rules.season.figures import FIGURES, LIMITS, Role, Talent, price_of, resale
from rules.season.move_effects import Charge, MoveEffect, employee, need, reopen
from rules.season.moves import HirePitCrew, PaySalary, Recruit, Release, SellStaff
from rules.season.names import person_name
from rules.season.state import Career, Record, Staff, Team


def best_skill(career: Career) -> int:
    """The highest skill that can be hired to order."""
    staff = FIGURES.staff
    return staff.best_recruit if career.options.rules.career_limits else staff.best_skill


def describe(role: Role, talent: Talent) -> str:
    if role == "pit crew":
        return f"pit crew +{talent.pit}"
    return f"{role}, Driver +{talent.driving} Gunner +{talent.gunnery}"


def newcomer(career: Career, role: Role, talent: Talent, team: int | None) -> Staff:
    serial = career.next_serial()
    person = Staff(serial, person_name(career, role, serial), role, talent, team, Record())
    person.clone = role != "pit crew"
    career.staff[serial] = person
    return person


def most_staff(career: Career) -> int:
    return LIMITS.staff if career.options.rules.career_limits else LIMITS.most_staff


def has_room(career: Career, team: Team) -> bool:
    return len(career.employed(team.id)) < most_staff(career)


def need_room(career: Career, team: Team) -> None:
    need(has_room(career, team), f"{team.name} has room for only {most_staff(career)} on its staff")


def recruit(career: Career, team: Team, move: Recruit) -> MoveEffect:
    need(career.winter, "During the season, drivers and gunners come only from the market")
    least = FIGURES.staff.least[move.role]
    levels, best = {}, best_skill(career)
    for skill in ("driving", "gunnery", "gloc"):
        lowest, asked = getattr(least, skill), getattr(move, skill)
        levels[skill] = level = lowest if asked is None else asked
        need(lowest <= level <= best, f"A new {move.role}'s {skill} is from +{lowest} to +{best}")
    return _hire(career, team, move.role, Talent(**levels))


def hire_pit_crew(career: Career, team: Team, move: HirePitCrew) -> MoveEffect:
    best = best_skill(career)
    need(0 <= move.skill <= best, f"A new pit crew's skill is from +0 to +{best}")
    return _hire(career, team, "pit crew", Talent(pit=move.skill))


def _hire(career: Career, team: Team, role: Role, talent: Talent) -> MoveEffect:
    need_room(career, team)
    what = describe(role, talent)

    def carry_out() -> None:
        person = newcomer(career, role, talent, team.id)
        person.refundable = career.winter
        career.tell("staff", team.id, phrase("career.hires", team.name, person.name, what))

    charge = Charge("staff", price_of(role, talent), phrase("ledger.hire", what))
    return MoveEffect(f"A new {what}", carry_out, [charge])


def sell_staff(career: Career, team: Team, move: SellStaff) -> MoveEffect:
    person = employee(career, team, move.person)
    need(person.lent_to is None, f"{person.name} is out on loan")
    need(not person.unpaid, f"{person.name} is out of contract: pay, trade or release them")
    price = person.value if person.refundable else resale(person.value)
    code = "career.cancels_signing" if person.refundable else "career.sells_person"
    text = phrase(code, team.name, person.name)

    def carry_out() -> None:
        depart(career, person)
        career.tell("staff", team.id, text)

    return MoveEffect(str(text), carry_out, [Charge("sale", -price, verbatim(person.name))])


def pay_salary(career: Career, team: Team, move: PaySalary) -> MoveEffect:
    everyone = move.person is None
    asked = career.employed(team.id) if everyone else [employee(career, team, move.person)]
    due = [person for person in asked if person.unpaid]
    need(due, "No salary is due")

    def carry_out() -> None:
        for person in due:
            person.unpaid = False

    charges = [Charge("salary", person.value, verbatim(person.name)) for person in due]
    whose = "the staff" if len(due) > 1 else due[0].name
    return MoveEffect(f"A year's pay for {whose}", carry_out, charges)


def release(career: Career, team: Team, move: Release) -> MoveEffect:
    person = employee(career, team, move.person)
    need(person.unpaid, f"{person.name} is under contract for this year")

    def carry_out() -> None:
        set_free(career, person)
        career.tell("staff", team.id, phrase("career.releases", team.name, person.name))

    return MoveEffect(f"{person.name} goes on the market", carry_out)


def end_loan(career: Career, person: Staff) -> None:
    if person.team is not None and person.lent_to is not None:
        reopen(career.teams[person.team])
        reopen(career.teams[person.lent_to])
    person.lent_to, person.loan_rounds = None, 0


def set_free(career: Career, person: Staff) -> None:
    end_loan(career, person)
    person.team, person.unpaid, person.refundable = None, False, False


def depart(career: Career, person: Staff, *, dead: bool = False) -> None:
    """A person leaves the sport. Only those who were ever entered for a race are remembered."""
    set_free(career, person)
    person.fate = "died" if dead else "left"
    del career.staff[person.id]
    if person.record.entries:
        career.former[person.id] = person
