"""What a round's outcome does to the teams: points, money, wrecks, wounds and experience."""

from random import Random

from rules.damage.condition import Condition
from rules.phrases import phrase
from rules.points import points_for
from rules.season.entries import Starter, starters
from rules.season.experience import EXPERIENCE, driving_points, gunnery_points, learn
from rules.season.figures import MONEY
from rules.season.health import injury_to, suffer
from rules.season.ledger import book, fine
from rules.season.market import restock
from rules.season.move_effects import MoveEffect, need, reopen
from rules.season.moves import FinishRound, Run
from rules.season.sponsors import note_effort, pay_bonus
from rules.season.staffing import end_loan
from rules.season.state import Career, Placing, Record, Team, TeamCar
from rules.season.years import end_season

PODIUM = 3
SEEDS = 1_000_000


def race_seed(career: Career) -> int:
    """The next round's seed is the same however often it is asked for."""
    return Random(f"{career.dice.seed}/race/{career.year}/{career.round}").randrange(SEEDS)


def start_round(career: Career) -> None:
    career.phase, career.week = "racing", career.race_week
    for team in career.active:
        for car in team.cars:
            car.refundable = False
    for person in career.staff.values():
        person.refundable = False


def finish_round(career: Career, move: FinishRound) -> MoveEffect:
    field = starters(career)
    _check(field, move.runs)
    runs = sorted(move.runs, key=lambda run: (run.place or len(field) + 1, run.starter))
    return MoveEffect(
        f"The result of round {career.round + 1}",
        lambda: _settle(career, [(field[run.starter], run) for run in runs]),
    )


def _check(field: list[Starter], runs: tuple[Run, ...]) -> None:
    each_once = sorted(run.starter for run in runs) == list(range(len(field)))
    need(each_once, "The result must list each entered car once")
    for order in ([run.place for run in runs], [run.grid for run in runs]):
        given = [place for place in order if place is not None]
        need(len(set(given)) == len(given), "Two cars cannot share a place")
        need(all(1 <= place <= len(field) for place in given), "A place is outside the field")
    need(all(run.place for run in runs if run.status == "finished"), "A finisher needs a place")
    need(all(min(run.fine, run.kills) >= 0 for run in runs), "A fine or a count is negative")
    in_spares = [field[run.starter] for run in runs if run.in_spare]
    need(all(starter.spare for starter in in_spares), "That crew has no spare to take")
    need(len({each.team.id for each in in_spares}) == len(in_spares), "A team has one spare")


def _place(run: Run) -> int | None:
    return run.place if run.status == "finished" else None


def _settle(career: Career, runs: list[tuple[Starter, Run]]) -> None:
    for team in career.active:
        note_effort(career, team)
    career.results.append(
        tuple(Placing(s.team.id, s.driver.id, _place(run), run.status, run.grid) for s, run in runs)
    )
    for starter, run in runs:
        if _place(run) == 1:
            text = phrase("career.wins", starter.driver.name, career.round, starter.team.name)
            career.tell("race", starter.team.id, text)
        _settle_cars(career, starter, run)
        _settle_crew(career, starter, run)
    for team in career.active:
        _settle_team(career, team, [(s, run) for s, run in runs if s.team is team])
    for person in career.staff.values():
        if person.lent_to is not None:
            person.loan_rounds -= 1
            if not person.loan_rounds:
                end_loan(career, person)
                career.tell("deal", person.team, phrase("career.back_from_loan", person.name))
    career.phase = "planning"
    if career.round == len(career.calendar):
        end_season(career)
    restock(career)


def _raced(starter: Starter, run: Run) -> TeamCar:
    return starter.spare if run.in_spare and starter.spare else starter.car


def _wrecked(condition: Condition | None) -> bool:
    return bool(condition and (condition.written_off or condition.confetti))


def _settle_cars(career: Career, starter: Starter, run: Run) -> None:
    """Any car that is not written off is repaired for nothing."""
    if _wrecked(run.qualifying):
        _write_off(career, starter, starter.car, run.qualifying)
    if _wrecked(run.condition):
        _write_off(career, starter, _raced(starter, run), run.condition)


def _write_off(career: Career, starter: Starter, car: TeamCar, wreck: Condition | None) -> None:
    team = starter.team
    if team.car(car.id):
        team.cars.remove(car)
        team.record.write_offs += 1
        starter.driver.record.write_offs += 1
        cause = [wreck.written_off] if wreck and wreck.written_off else []
        code = "career.written_off_by" if cause else "career.written_off"
        career.tell("car", team.id, phrase(code, team.name, car.name, *cause))


def _settle_crew(career: Career, starter: Starter, run: Run) -> None:
    gunner = starter.gunner if _raced(starter, run).two_seater else None
    started = run.status != "absent"
    starter.team.record.entries += 1
    if started:
        _count(starter.team.record, run)
    for seat, person in (("driver", starter.driver), ("gunner", starter.gunner)):
        if person is None:
            continue
        person.record.entries += 1
        injury = max(injury_to(seat, run.qualifying), injury_to(seat, run.condition))
        if started and (seat == "driver" or gunner):
            _count(person.record, run, scores=seat == "driver")
            if not injury.unreadable:
                if seat == "driver":
                    learn(career, person, "driving", driving_points(_place(run)))
                if gunner in (None, person) and career.options.weapons:
                    learn(career, person, "gunnery", gunnery_points(run.kills))
        suffer(career, starter.team, person, injury)


def _count(record: Record, run: Run, *, scores: bool = True) -> None:
    place = _place(run)
    record.starts += 1
    record.wins += place == 1
    record.podiums += place is not None and place <= PODIUM
    record.kills += run.kills
    if scores:
        record.poles += run.grid == 1
        record.fastest_laps += run.fastest_lap
        record.points += points_for(place)


def _settle_team(career: Career, team: Team, runs: list[tuple[Starter, Run]]) -> None:
    if points := sum(points_for(_place(run)) for _, run in runs):
        note = phrase("ledger.points" if points > 1 else "ledger.point", career.round, points)
        book(career, team, "prize", points * MONEY.per_point, note)
    pay_bonus(career, team)
    if fines := sum(run.fine for _, run in runs):
        fine(career, team, fines)
    if runs:
        crew = runs[0][0].pit_crew
        crew.record.entries += 1
        crew.record.starts += any(run.status != "absent" for _, run in runs)
        if any(run.crew_rolled for _, run in runs):
            learn(career, crew, "pit", EXPERIENCE.pit_roll)
    reopen(team)
    team.bidding, team.offers_made = True, 0
