"""The next move of a team that the AI runs."""

from rules.season import moves
from rules.season.choices import suggested_entry, suggested_start
from rules.season.play import refusal, turn
from rules.season.state import Career, Team


def choose(career: Career, team: Team) -> moves.Move:
    """For the team whose turn it is. It is always legal."""
    step = turn(career).step
    if step != "plan":
        return moves.Pass(team.id) if step == "bid" else moves.Decline(team.id)
    start = suggested_start(team)[len(team.ledger) - 1 :] if team.founded == career.year else []
    wishes = [*start[: career.winter], moves.PaySalary(team.id), suggested_entry(career, team)]
    wishes += [moves.SitOut(team.id), moves.Retire(team.id)]
    return next(move for move in wishes if refusal(career, move) is None)
