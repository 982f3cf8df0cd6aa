"""The only place where a team's money changes."""

from rules.phrases import Phrase, phrase
from rules.season.state import Career, LedgerEntry, LedgerKind, Team


def book(
    career: Career, team: Team, kind: LedgerKind, amount: int, note: Phrase, deal: int | None = None
) -> None:
    """Income is positive, and goes first to any fine."""
    team.money += amount
    team.ledger.append(LedgerEntry(career.week, kind, amount, note, deal))
    _pay_fines(career, team)


def fine(career: Career, team: Team, amount: int, news: Phrase | None = None) -> None:
    team.owed += amount
    career.tell("money", team.id, news or phrase("career.fined", team.name, amount))
    _pay_fines(career, team)


def _pay_fines(career: Career, team: Team) -> None:
    if paid := min(team.owed, team.money):
        team.owed -= paid
        book(career, team, "fine", -paid, phrase("ledger.fine"))


def totals(team: Team) -> dict[LedgerKind, int]:
    """This year's ledger by kind."""
    sums: dict[LedgerKind, int] = {}
    for line in team.ledger:
        sums[line.kind] = sums.get(line.kind, 0) + line.amount
    return sums


def close_books(team: Team, year: int) -> None:
    """The year is kept as its totals, and the next opens with the balance."""
    if team.fate is None or team.last_year == year:
        team.accounts[year] = totals(team)
        team.ledger = [LedgerEntry(0, "funding", team.money, phrase("ledger.brought_forward"))]
