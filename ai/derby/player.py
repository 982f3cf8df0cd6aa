"""Answers whatever a derby asks. The same state always gets the same answer."""

import random
from typing import NamedTuple

from ai.derby import tactics
from ai.derby.drafting import choose_animal
from ai.derby.line_search import LineSearch
from ai.derby.planner import Planner
from ai.levels import Level, by_level
from rules.derby.actions import acts
from rules.derby.figures import Action
from rules.derby.moves import Act, Aim, Answer, EndTurn, Move, Pace, Pick
from rules.derby.play import Play
from rules.derby.speed import change, hitched_speed, limited, paces, rolls_die
from rules.derby.state import AgendaItem

FORESIGHT = by_level(slowest=2, rookie=2, pro=4, ace=12)
"""How many turns each level looks ahead, this one included."""
CAUTION = by_level(slowest=0.5, rookie=0.3, pro=0.06, ace=0.0)
"""The share of turns in which it brakes, if that is safe, without weighing anything else."""
POINT_YARDS = 13.0
"""What an action must gain to be worth a point, while points are scarce."""
YARDS_A_POINT = 110.0
"""With less than this to run for each point in hand, points grow cheap."""
MIDDLE_DIE = 3


class RatedMove(NamedTuple):
    worth: float
    move: Move


class DerbyPlayer:
    def __init__(self, planner: Planner, level: Level) -> None:
        self._planner, self._level = planner, level
        self._last: tuple[tuple[object, ...], LineSearch] | None = None

    def choose(self, play: Play) -> Move:
        match play.state.agenda[0]:
            case AgendaItem("pick", car):
                return Pick(choose_animal(play, self._level, _own_random(play, car)))
            case AgendaItem("pace", car):
                return self._pace_or_act(play, car)
            case AgendaItem("aim", car):
                return self.aim(play, play.racer(car).speed)
            case AgendaItem("after", car):
                return self._after(play, car)
            case AgendaItem("defend", car, other):
                return Answer(tactics.wants_to_defend(play, car, other))
            case AgendaItem("shrug", car, _, total):
                return Answer(tactics.wants_to_shrug(play, car, int(total)))
            case step:
                return Answer(tactics.wants_collision(play, step.car, step.other))

    def aim(self, play: Play, speed: int) -> Aim:
        """The best direction at a speed, before the pace is set or after."""
        now, lines = play.now, self._lines(play)
        if now.left < now.stride:
            return lines.best(speed, now.left).aim
        return (lines.best_split(speed) if now.action == "split" else lines.best(speed)).aim

    def _lines(self, play: Play) -> LineSearch:
        """The search is kept from the pace to the aim, since nothing on the track changes."""
        now = play.now
        key = (id(play.state), play.turn, now.car, now.acted, play.racer(now.car).spot)
        if self._last is None or self._last[0] != key:
            self._last = key, LineSearch(play, self._planner, round(FORESIGHT[self._level]))
        return self._last[1]

    def _pace_or_act(self, play: Play, car: int) -> Move:
        lines, racer = self._lines(play), play.racer(car)
        if not play.now.acted and racer.speed > 2 * play.animal(car).braking:
            slower = _speed(play, racer.speed, Pace(False), None)
            timid = CAUTION[self._level] and _own_random(play, car).random() < CAUTION[self._level]
            if timid and lines.promise(slower) > 0:
                return Pace(False)
        plain = _best_pace(lines, racer.speed, play.now.action)
        options = [plain]
        for move in acts(play, car):
            gain = self._gain(lines, move, plain.worth) - _price(lines)
            options.append(RatedMove(plain.worth + gain, move))
        return _best(options).move

    def _gain(self, lines: LineSearch, move: Act, plain: float) -> float:
        """Clouds and bites wait until after the move, when they stand in more rivals' way."""
        play, racer = lines.play, lines.racer
        match move:
            case Act("hitch", int(target)):
                return _best_pace(lines, hitched_speed(play, target), None).worth - plain
            case Act("rock"):
                return tactics.worth_of(play, play.now.car, move)
            case Act("cloud" | "bite"):
                return 0.0
        return _best_pace(lines, racer.speed, move.action).worth - plain

    def _after(self, play: Play, car: int) -> Move:
        lines, options = self._lines(play), [RatedMove(0.0, EndTurn())]
        for move in acts(play, car):
            worth = tactics.worth_of(play, car, move)
            if move.action == "hitch" and move.target is not None:
                taken = hitched_speed(play, move.target)
                own, new = (
                    lines.outlook(lines.spot, s, lines.later + 1) for s in (lines.speed, taken)
                )
                worth = new - own
            options.append(RatedMove(worth - _price(lines), move))
        return _best(options).move


def _best_pace(lines: LineSearch, speed: int, action: Action | None) -> RatedMove:
    play = lines.play
    speeds = {pace: _speed(play, speed, pace, action) for pace in paces(play, action)}
    if action == "straight_ahead":
        return _best(
            [RatedMove(lines.along(lines.racer.degrees, s).worth, p) for p, s in speeds.items()]
        )
    if action == "split":
        return _best([RatedMove(lines.best_split(new).worth, pace) for pace, new in speeds.items()])
    promises = {pace: lines.promise(new) for pace, new in speeds.items()}
    likely = sorted(speeds, key=promises.__getitem__, reverse=True)[:2]
    return _best([RatedMove(lines.best(speeds[pace]).worth, pace) for pace in likely])


def _speed(play: Play, speed: int, pace: Pace, action: Action | None) -> int:
    die = MIDDLE_DIE * rolls_die(play, pace)
    return limited(play.racer(play.now.car), speed + change(play, pace, action, die))


def _price(lines: LineSearch) -> float:
    return 0.5 + POINT_YARDS * min(lines.to_go / (YARDS_A_POINT * lines.racer.points), 1)


def _best(options: list[RatedMove]) -> RatedMove:
    return max(options, key=lambda option: option.worth)


def _own_random(play: Play, car: int) -> random.Random:
    """Chance that does not touch the race's dice, so that a hint changes nothing."""
    return random.Random((play.state.dice.seed * 100_003 + play.turn) * 7 + car)
