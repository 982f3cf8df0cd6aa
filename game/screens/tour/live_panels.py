"""What the HUD says of an attempt as it goes: the score, the clock, and the medal to go for."""

import math

from game.screens.tour import wording
from race.frames.frame import Frame
from race.medals.targets import Medal
from race.tour.attempt import Attempt
from race.tour.judges import Puzzle
from race.tour.kinds import KNOCKOUT, Measure
from sprites.hud.goal import Goal, Score
from sprites.palette import AMBER, TEXT
from sprites.wording import lap_time, ordinal


def score_panel(attempt: Attempt, frame: Frame, laps: int) -> Score:
    judge, car = attempt.judge, attempt.event.player
    label, value = _score(attempt, frame)
    if judge.left_s is not None:
        return Score(label, value, "Seconds", str(math.ceil(judge.left_s)))
    if isinstance(judge, Puzzle):
        return Score(label, value, "Metres", f"{judge.to_go_m:.0f}")
    return Score(label, value, "Lap", f"{frame.lap[car]}/{laps}")


def goal_panel(attempt: Attempt, held: Medal, best: float | None) -> Goal:
    """The medal is the next beyond both the one that is held and the one that is within reach."""
    event, judge = attempt.event, attempt.judge
    targets, measure = event.targets, event.measure
    if medal := targets.after(max(held, targets.earned(judge.score))):
        goal = Goal(medal, f"{medal.label} needs", wording.needs(measure, targets[medal]))
    elif held is Medal.GOLD and best is not None:
        goal = Goal(Medal.GOLD, "Your best", wording.score_of(measure, best), won=True)
    else:
        goal = Goal(
            Medal.GOLD, "On for gold", wording.needs(measure, targets[Medal.GOLD]), won=True
        )
    if attempt.verdict:
        return goal
    if attempt.slowed and not judge.urgent:
        return goal._replace(news=wording.SLOWED, news_colour=AMBER)
    return goal._replace(news=judge.news, news_colour=AMBER if judge.urgent else TEXT)


def _score(attempt: Attempt, frame: Frame) -> tuple[str, str]:
    """Its label, and its figure."""
    event, score = attempt.event, attempt.judge.score
    match event.measure:
        case Measure.PLACE:
            running = len(frame.place) - int((frame.out.astype(bool) & frame.finished).sum())
            place = int(score or frame.place.item(event.player))
            return f"Place, of {max(running, place)}", ordinal(place)
        case Measure.LAP:
            return "Best lap", lap_time(score)
        case Measure.TIME:
            return "Time", f"{score or attempt.judge.elapsed_s:.2f}"
        case Measure.CARS:
            return "Cars passed", f"{score or 0:.0f}"
        case Measure.POINTS:
            return "Points", f"{score or 0:,.0f}"
        case Measure.LASTED:
            return "Survived", f"{score or 0:.1f}"
    return "Your lead", "KO" if score == KNOCKOUT else f"{score or 0:+.1f}"
