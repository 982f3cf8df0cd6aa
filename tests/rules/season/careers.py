"""Small careers, made-up races and a random player."""

from msgspec.structs import replace

from rules.cars.car import build
from rules.damage.fresh import fresh
from rules.house import DEFAULT
from rules.season import moves
from rules.season.entries import starters
from rules.season.moves import FinishRound, Founder, Run
from rules.season.play import apply, refusal, turn
from rules.season.state import Options, Round
from rules.season.suggestions import candidates, stock_designs, suggested_entry, suggested_start
from rules.season.years import new_career

STOCK = stock_designs()
ARROWS = STOCK["arrows"]
STEADY = replace(DEFAULT, changing_years=False)
"""The supplement's own money, with no sponsors' goals, development or regulations."""
RARE = (moves.Treat, moves.Release, moves.BuyClone)


def winter(teams=2, rounds=4, wealth="rich", gap=1, seed=1, rules=STEADY):
    founders, options = [Founder(wealth)] * teams, Options(rules=rules)
    career = new_career(seed, ["ring"], founders, rounds=rounds, teams=teams, options=options)
    career.calendar = tuple(Round("ring", 1 + gap * n) for n in range(rounds))
    return career


def equip(career, team):
    for move in suggested_start(team, STEADY):
        apply(career, move)


def enter_all(career):
    while (now := turn(career)).step == "plan":
        if career.winter and not now.team.cars:
            equip(career, now.team)
        if refusal(career, moves.PaySalary(now.team.id)) is None:
            apply(career, moves.PaySalary(now.team.id))
        entry = suggested_entry(career, now.team)
        apply(career, moves.SitOut(now.team.id) if refusal(career, entry) else entry)


def race(career, *changes, **first):
    """The cars finish in the order of entry, but for the changes to the first few."""
    enter_all(career)
    field = starters(career)
    runs = [Run(n, "finished", n + 1) for n in range(len(field))]
    for n, change in enumerate(changes or [first]):
        runs[n] = replace(runs[n], **change)
    apply(career, FinishRound(tuple(runs)))
    return field


def under_way(**settings):
    career = winter(**settings)
    race(career)
    return career


def damaged(design=ARROWS, lost=0, below_zero=0, dead=False, seat=0, **fields):
    condition = fresh(build(design, rules=Options().rules).spec)
    condition.parts[f"crew.{seat}"].left -= lost
    condition.crew[seat].below_zero, condition.crew[seat].dead = below_zero, dead
    return replace(condition, **fields)


def random_round(career, rng):
    field, runs, spares = starters(career), [], set()
    for place, n in enumerate(rng.sample(range(len(field)), len(field)), 1):
        starter, run = field[n], Run(n, "finished", place, crew_rolled=rng.random() < 0.5)
        design = starter.car.design
        if rng.random() < 0.1:
            wreck = damaged(design, written_off="a crash")
            run = Run(n, "absent", qualifying=wreck)
            if starter.spare and starter.team.id not in spares:
                spares.add(starter.team.id)
                run = Run(n, "finished", place, qualifying=wreck, in_spare=True)
        elif rng.random() < 0.25:
            lost, seat = rng.randint(0, 3), rng.randrange(len(design.crew))
            dead, cause = lost == 3 and rng.random() < 0.7, rng.choice([None, "a crash"])
            run = Run(n, "retired", place, damaged(design, lost, 0, dead, seat, written_off=cause))
        runs.append(replace(run, fine=rng.choice([0] * 12 + [5_000, 600_000])))
    return FinishRound(tuple(runs))


def random_move(career, rng):
    """Every kind is about as likely, but for those that would end the play too soon."""
    now = turn(career)
    if now.step == "race":
        return random_round(career, rng)
    team = now.team
    if now.step == "plan" and career.winter and len(team.ledger) <= 2 and not team.cars:
        return (
            suggested_start(team, STEADY) if team.founded == career.year else moves.Retire(team.id)
        )
    if now.step == "plan" and career.winter and len(team.cars) < 3 and team.money < 250_000:
        return moves.Retire(team.id)
    if now.step == "plan" and rng.random() < 0.7:
        care = [kind(team.id, p.id) for p in career.squad(team.id) for kind in RARE]
        if (legal := [move for move in care if not refusal(career, move)]) and rng.random() < 0.3:
            return rng.choice(legal)
        third = [moves.Build(team.id, ARROWS)] * (career.winter and len(team.cars) < 3)
        for move in (moves.PaySalary(team.id), suggested_entry(career, team), *third):
            if refusal(career, move) is None:
                return move
    kinds = {}
    for move in candidates(career):
        kinds.setdefault(type(move), []).append(move)
    order = rng.sample(list(kinds), len(kinds))
    order.sort(key=lambda kind: kind is moves.Retire and rng.random() < 0.9)
    for kind in order:
        for move in rng.sample(kinds[kind], len(kinds[kind])):
            if refusal(career, move) is None:
                return move
    raise AssertionError(f"no way on: {now.text}")


def random_play(career, rng, steps):
    """Yields each move once it is made."""
    for _ in range(steps):
        chosen = random_move(career, rng)
        for move in chosen if isinstance(chosen, list) else [chosen]:
            apply(career, move)
            yield move
