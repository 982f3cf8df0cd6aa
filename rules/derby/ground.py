"""What the ground does to a racer who crosses it: clouds, laps, the pit lane, grass and walls."""

import cmath
import math
from typing import Literal

from rules.derby.events import Gassed, LeftTrack, Moved, Serviced, Stopped
from rules.derby.figures import FIGURES
from rules.derby.play import Play
from rules.derby.state import Cloud
from rules.derby.track import RunPath, Spot, Track
from rules.events import Finish, Lap


def relocate(
    play: Play, car: int, end: Spot, degrees: float, how: Literal["run", "charge", "thrown"]
) -> None:
    racer = play.racer(car)
    start = racer.spot
    if end == start:
        return
    racer.spot = end
    play.tell(Moved(play.turn, car, start, end, degrees, how))
    if how != "thrown" and not racer.gassed and in_a_cloud(play, car, start, end):
        racer.gassed = True
        play.tell(Gassed(play.turn, car))
    if end.station_m >= (len(racer.lap_turns) + 1) * play.track.lap_m:
        _end_lap(play, car)


def in_a_cloud(play: Play, car: int, start: Spot, end: Spot) -> bool:
    clouds = play.state.clouds
    return any(cloud.car != car and _crosses(play.track, cloud, start, end) for cloud in clouds)


def arrive(play: Play, car: int, path: RunPath) -> None:
    """Bring a racer to the end of a leg, with all that the ground does to it there."""
    racer = play.racer(car)
    relocate(play, car, path.end, path.degrees, "run")
    if not play.running(car):
        return
    racer.speed = speed_after(path, racer.speed)
    if path.pit_at is not None:
        _service(play, car)
    if path.left_at is not None:
        play.tell(LeftTrack(play.turn, car))
    if path.stop:
        play.tell(Stopped(play.turn, car, path.stop, path.end))
    if path.stop == "obstacle":
        racer.stunned_until = play.turn + 1


def speed_after(path: RunPath, speed: int) -> int:
    if path.stop or path.left_at is not None:
        return 0
    return speed if path.pit_at is None else min(speed, FIGURES.pit_speed)


def _service(play: Play, car: int) -> None:
    racer = play.racer(car)
    racer.points = max(racer.points, play.animal(car).action_points)
    racer.pit_stops += 1
    play.tell(Serviced(play.turn, car, racer.points, racer.damaged))
    racer.damaged = False


def _end_lap(play: Play, car: int) -> None:
    racer, finishers = play.racer(car), play.state.finishers
    turns = play.turn - (racer.lap_turns[-1] if racer.lap_turns else 0)
    racer.lap_turns.append(play.turn)
    play.tell(Lap(play.turn, car, len(racer.lap_turns), turns, None))
    if len(racer.lap_turns) == play.laps or finishers:
        racer.status = "finished"
        finishers.append(car)
        finishers.sort(key=lambda each: -len(play.racer(each).lap_turns))
        play.tell(Finish(play.turn, car, finishers.index(car) + 1))
        return
    if not play.track.pit_doors:
        _service(play, car)
    if "stamina" in play.animal(car).traits:
        racer.points += FIGURES.lap_points
        play.show(car, "stamina")


def _crosses(track: Track, cloud: Cloud, start: Spot, end: Spot) -> bool:
    """Clips the move to the square, and looks at the deck where it goes in."""
    half_side = cmath.rect(FIGURES.cloud_yards * track.yard_m / 2, math.radians(cloud.degrees))
    first, span = (
        (start.point - cloud.spot.point) / half_side,
        (end.point - start.point) / half_side,
    )
    enters, leaves = 0.0, 1.0
    for at, by in ((first.real, span.real), (first.imag, span.imag)):
        if by:
            near, far = sorted(((-1 - at) / by, (1 - at) / by))
            enters, leaves = max(enters, near), min(leaves, far)
        elif abs(at) > 1:
            return False
    station_m = start.station_m + (end.station_m - start.station_m) * enters
    return enters <= leaves and track.same_deck(track.spot_at(station_m), cloud.spot)
