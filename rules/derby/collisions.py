"""The contest over a collision, the results 1 to 8, and the charge that can start one."""

from rules.derby.events import Collision, CollisionRoll, Contest, Suffered
from rules.derby.figures import FIGURES, CollisionOutcome
from rules.derby.ground import relocate
from rules.derby.play import Play
from rules.derby.state import AgendaItem
from rules.derby.track import STEP_YARDS, degrees_of
from rules.events import Retirement
from rules.phrases import phrase


def outcome_of(total: int) -> CollisionOutcome:
    return FIGURES.results[_within_table(total) - 1]


def collision_modifiers(play: Play, car: int, other: int) -> dict[str, int]:
    return {"own": play.animal(car).own_collision, "rival": play.animal(other).rival_collision}


def rock_modifiers(play: Play, car: int) -> dict[str, int]:
    return {"own": play.animal(car).own_collision, "rock": FIGURES.rock_modifier}


def result_odds(modifiers: dict[str, int]) -> dict[CollisionOutcome, float]:
    outcomes = [outcome_of(die + sum(modifiers.values())) for die in range(1, 7)]
    return {outcome: outcomes.count(outcome) / 6 for outcome in outcomes}


def contest_odds(play: Play, car: int, other: int) -> float:
    """The chance that `car`, who tries the collision, wins the contest."""
    pushover = _pushover(play, car, other)
    if pushover is not None:
        return float(pushover == other)
    return sum((lower / 6) ** FIGURES.contest_chances for lower in range(6)) / 6


def contest(play: Play, car: int, other: int) -> None:
    """`car` tries a collision. If `other` matches its die, `other` chooses."""
    dice: list[int] = []
    pushover = _pushover(play, car, other)
    if pushover is None:
        dice.append(play.state.dice.die())
        while len(dice) <= FIGURES.contest_chances and max(dice[1:], default=0) < dice[0]:
            dice.append(play.state.dice.die())
        won = max(dice[1:]) < dice[0]
    else:
        play.show(pushover, "pushover")
        won = pushover == other
    play.tell(Contest(play.turn, car, "contest", tuple(dice), {}, "won" if won else "lost", other))
    if won:
        collide(play, car, other)
    else:
        play.then(AgendaItem("allow", other, car))


def collide(play: Play, car: int, other: int) -> None:
    play.tell(Collision(play.turn, car, other))
    pairs = ((car, other), (other, car))
    play.then(*(roll_result(play, a, collision_modifiers(play, a, b)) for a, b in pairs))


def roll_result(play: Play, car: int, modifiers: dict[str, int]) -> AgendaItem:
    """The step that applies it, or that offers to shrug it off."""
    die = play.state.dice.die()
    total = _within_table(die + sum(modifiers.values()))
    outcome = outcome_of(total)
    play.tell(CollisionRoll(play.turn, car, "collision result", (die,), modifiers, outcome, total))
    may_shrug = "shrug" in play.animal(car).actions and play.racer(car).points > 0
    return AgendaItem("shrug" if may_shrug and outcome != "nothing" else "suffer", car, value=total)


def shrug(play: Play, step: AgendaItem, wanted: bool) -> None:
    if wanted and play.decides(step.car, "shrug"):
        play.racer(step.car).points -= 1
        play.show(step.car, "shrug")
    else:
        suffer(play, step)


def suffer(play: Play, step: AgendaItem) -> None:
    racer, outcome = play.racer(step.car), outcome_of(int(step.value))
    if outcome == "nothing":
        return
    play.tell(Suffered(play.turn, step.car, outcome))
    racer.halved_turns = max(racer.halved_turns, FIGURES.halved_turns.get(outcome, 0))
    if outcome == "thrown_off":
        racer.speed = 0
        _throw_off(play, step.car)
    elif outcome == "damaged":
        racer.damaged, racer.speed = True, min(racer.speed, FIGURES.damaged_speed)
    elif outcome == "out":
        racer.status, racer.speed, racer.reason = "destroyed", 0, phrase("out.knocked_out")
        play.tell(Retirement(play.turn, step.car, "destroyed", racer.reason, "collision"))


def charge(play: Play, step: AgendaItem) -> None:
    """Charge straight at whoever passed, as far as the road goes."""
    car, other, track = step.car, step.other, play.track
    start, target = play.racer(car).spot, play.racer(other).spot
    if not (play.alert(car) and play.running(other) and start.zone == "road"):
        return
    play.show(car, "charge", other)
    degrees = degrees_of(target.point - start.point)
    yards = min(track.yards_between(start, target) - FIGURES.body_yards, FIGURES.charge_yards)
    path = track.trace(start, degrees, yards)
    if path.strays_at:
        path = track.trace(start, degrees, path.strays_at - STEP_YARDS)
    relocate(play, car, path.end, degrees, "charge")
    next_to = track.yards_between(path.end, target) <= FIGURES.body_yards + 1e-6
    if next_to and play.running(car) and play.rules.derby_collisions:
        contest(play, car, other)


def _throw_off(play: Play, car: int) -> None:
    """Throw a racer sideways, over the nearer edge that has grass beyond it."""
    track, start = play.track, play.racer(car).spot
    if start.zone == "off":
        return
    edges_m = track.sample_at(start.station_m).road
    paths = [
        track.trace(
            start,
            (track.onward(start.station_m) + turn) % 360,
            abs(edge_m - start.offset_m) / track.yard_m + STEP_YARDS,
        )
        for turn, edge_m in zip((-90, 90), edges_m, strict=True)
    ]
    path = min(paths, key=lambda way: (("off", "road", "pit").index(way.end.zone), way.yards))
    relocate(play, car, path.end, path.degrees, "thrown")


def _pushover(play: Play, car: int, other: int) -> int | None:
    return next((each for each in (car, other) if "pushover" in play.animal(each).traits), None)


def _within_table(total: int) -> int:
    return min(max(total, 1), len(FIGURES.results))
