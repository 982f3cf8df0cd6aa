"""A leg of a move, from rival to rival until it lands or is stopped."""

from typing import NamedTuple

from rules.derby.collisions import contest
from rules.derby.events import Bitten, Yielded
from rules.derby.figures import FIGURES
from rules.derby.ground import arrive, relocate
from rules.derby.moves import Aim
from rules.derby.play import Play
from rules.derby.showdown import fight
from rules.derby.state import AgendaItem
from rules.derby.track import STEP_YARDS, RunPath, Spot
from rules.events import Overtake


class Meeting(NamedTuple):
    yards: float
    """The distance along the path, to where it draws ahead of `other`."""
    other: int
    contested: bool
    """Both are on the road, and `other` is fit to defend."""


def meetings(play: Play, car: int, path: RunPath) -> list[Meeting]:
    """The rivals that a path goes past, nearest first."""
    found, start_m, lap_m = [], path.start.station_m, play.track.lap_m
    on_road = (path.strays_at or path.yards + 1) if path.start.zone == "road" else 0
    finish_m = play.laps * lap_m
    for other in play.rivals(car):
        spot = play.racer(other).spot
        level_m = start_m + (spot.station_m - start_m) % lap_m
        if level_m < min(path.end.station_m, finish_m):
            steps = next(step for step, at_m in enumerate(path.stations_m, 1) if at_m > level_m)
            yards = min(steps * STEP_YARDS, path.yards)
            contested = yards < on_road and spot.zone == "road" and play.alert(other)
            found.append((level_m, Meeting(yards, other, contested)))
    return [meeting for _, meeting in sorted(found)]


def stuck_at(play: Play, start: Spot, degrees: float, meeting_yards: float) -> Spot:
    """The spot just behind the rival that is met after `meeting_yards`."""
    return play.track.trace(start, degrees, meeting_yards - FIGURES.body_yards).end


def run(play: Play, aim: Aim) -> None:
    now = play.now
    racer = play.racer(now.car)
    now.origin, now.leg, racer.degrees = racer.spot, aim.yards or now.left, aim.degrees % 360
    now.left -= now.leg
    path = play.track.trace(now.origin, racer.degrees, now.leg)
    met = meetings(play, now.car, path)
    if not met:
        _finish_leg(play, path)
        return
    steps = [AgendaItem("meet" if m.contested else "pass", now.car, m.other, m.yards) for m in met]
    play.then(*steps, AgendaItem("land", now.car))


def meet(play: Play, step: AgendaItem) -> None:
    car, other, racer = step.car, step.other, play.racer(step.car)
    if _knocked_aside(play):
        return
    behind = stuck_at(play, play.now.origin, racer.degrees, step.value)
    relocate(play, car, behind, racer.degrees, "run")
    if _knocked_aside(play):
        return
    if not play.decides(car, "overtake"):
        _halt(play)
    elif play.racer(other).biting:
        play.tell(Bitten(play.turn, car, other))
        _halt(play)
    else:
        play.then(AgendaItem("defend", other, car))


def defend(play: Play, step: AgendaItem, wanted: bool) -> None:
    """Only a showdown brings the two close enough for a collision."""
    car, other = step.other, step.car
    if not (wanted and play.decides(other, "defend")):
        play.tell(Yielded(play.turn, other, car))
        play.then(AgendaItem("pass", car, other))
        return
    if fight(play, car, other):
        play.then(AgendaItem("pass", car, other))
    else:
        _halt(play)
    if play.rules.derby_collisions:
        play.then(AgendaItem("ram", car, other))


def ram(play: Play, step: AgendaItem, wanted: bool) -> None:
    """The attacker has the first chance, and the defender the second."""
    if wanted and play.decides(step.car, "ram"):
        contest(play, step.car, step.other)
    elif step.car == play.now.car:
        play.then(AgendaItem("ram", step.other, step.car))


def go_past(play: Play, step: AgendaItem) -> None:
    if _knocked_aside(play) or not play.running(step.other):
        return
    car, other, state = step.car, step.other, play.state
    order = state.standings()
    play.tell(Overtake(play.turn, car, other, min(order.index(car), order.index(other)) + 1))
    if "charge" in play.animal(other).traits:
        after = next(at for at, waiting in enumerate(state.agenda) if waiting.kind == "after")
        state.agenda.insert(after, AgendaItem("charge", other, car))


def land(play: Play, step: AgendaItem) -> None:
    if not _knocked_aside(play):
        _finish_leg(
            play, play.track.trace(play.now.origin, play.racer(step.car).degrees, play.now.leg)
        )


def _finish_leg(play: Play, path: RunPath) -> None:
    now = play.now
    arrive(play, now.car, path)
    if now.left and play.running(now.car) and play.racer(now.car).speed and path.pit_at is None:
        play.then(AgendaItem("aim", now.car))


def _knocked_aside(play: Play) -> bool:
    """A racer who is out, or has lost all its speed, runs no further."""
    return not (play.running(play.now.car) and play.racer(play.now.car).speed)


def _halt(play: Play) -> None:
    agenda = play.state.agenda
    agenda[:] = [step for step in agenda if step.kind not in ("meet", "pass", "land")]
