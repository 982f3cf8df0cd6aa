"""What a move would do, worked out once for its refusal, its quote and its making."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.phrases import Phrase
from rules.season.state import Career, LedgerKind, Staff, Team, TeamCar


class Refused(ValueError):
    """The rules forbid it. The message is one line for the player."""


class Charge(NamedTuple):
    kind: LedgerKind
    amount: int
    """Negative for income."""
    note: Phrase


class MoveEffect(NamedTuple):
    buys: str
    carry_out: Callable[[], None]
    """It does everything but book the charges."""
    charges: Sequence[Charge] = ()
    pledged: int = 0
    """Money that the move commits, or with a minus brings, beyond its charges."""
    weeks: Sequence[tuple[int, float]] = ()
    """Each time that the work may take, and its chance."""

    @property
    def cost(self) -> int:
        return self.pledged + sum(charge.amount for charge in self.charges)


def need(condition: object, reason: str) -> None:
    if not condition:
        raise Refused(reason)


def forbid(reason: str | None) -> None:
    need(not reason, reason or "")


def own_car(team: Team, car: int | None) -> TeamCar:
    if (found := team.car(car)) is None:
        raise Refused(f"{team.name} has no such car")
    return found


def employee(career: Career, team: Team, person: int | None) -> Staff:
    found = None if person is None else career.staff.get(person)
    if found and found.lent_to == team.id:
        raise Refused(f"{found.name} is only borrowed")
    if found is None or found.team != team.id:
        raise Refused(f"{team.name} employs no such person")
    return found


def member(career: Career, team: Team, person: int) -> Staff:
    """Someone who races for the team."""
    found = career.staff.get(person)
    if found and found.team == team.id and found.lent_to is not None:
        raise Refused(f"{found.name} is lent to {career.teams[found.lent_to].name}")
    if found is None or found.races_for != team.id:
        raise Refused(f"{team.name} has no such person")
    return found


def reopen(team: Team) -> None:
    """Its cars or people have changed, so it enters afresh."""
    team.ready, team.entries, team.spare = False, (), None
