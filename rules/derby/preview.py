"""What a choice would lead to, for a screen to show. Nothing here changes the state."""

from msgspec import Struct

from rules.derby.collisions import collision_modifiers, contest_odds, result_odds
from rules.derby.figures import FIGURES, CollisionOutcome
from rules.derby.ground import in_a_cloud, speed_after
from rules.derby.moves import Pace
from rules.derby.play import Play
from rules.derby.running import meetings, stuck_at
from rules.derby.showdown import figures, passing_odds
from rules.derby.speed import change, limited, paces, rolls_die, stride_at
from rules.derby.track import RunPath, Spot


class SpeedOption(Struct, frozen=True):
    pace: Pace | None
    """The pace is None if the speed is set already."""
    speeds: dict[int, float]
    """Each speed that may come of it, with its chance. Without dice there is one."""
    speed: int
    """The likeliest speed, or the middle one."""
    yards: int
    """The yards run at that speed."""


class OvertakeOdds(Struct, frozen=True):
    other: int
    stuck: Spot
    """Where the move ends if it fails."""
    figures: dict[str, int]
    chance: float
    """The chance of getting past, if `other` means to defend."""


class RunPreview(Struct, frozen=True):
    path: RunPath
    """Where it ends, and where it leaves the track, enters the pit lane or is stopped."""
    speed: int
    """The speed after the move."""
    duels: tuple[OvertakeOdds, ...]
    gassed: bool
    finishes: bool


class CollisionOdds(Struct, frozen=True):
    contest: float
    """The chance of winning it, for the one who tries the collision."""
    own: dict[CollisionOutcome, float]
    rival: dict[CollisionOutcome, float]


def speed_options(play: Play) -> list[SpeedOption]:
    """The speeds for the racer who is asked its pace, slowest first."""
    return [_speed_option(play, pace) for pace in paces(play, play.now.action)]


def preview(
    play: Play,
    degrees: float,
    speed: int | None = None,
    *,
    yards: int | None = None,
    start: Spot | None = None,
) -> RunPreview:
    """A move of the racer in play. Before its pace is set, give the `speed` to try.

    For one leg of a split move, give its `yards`, and for the second its `start` too.
    """
    car = play.now.car
    racer = play.racer(car)
    stride = play.now.stride if speed is None else stride_at(play, speed)
    leg = yards or (play.now.left if speed is None else stride)
    path = play.track.trace(start or racer.spot, degrees % 360, leg)
    duels = tuple(
        OvertakeOdds(
            met.other,
            stuck_at(play, path.start, path.degrees, met.yards),
            figures(play, car, met.other, stride),
            passing_odds(play, car, met.other, stride),
        )
        for met in meetings(play, car, path)
        if met.contested
    )
    return RunPreview(
        path,
        speed_after(path, racer.speed if speed is None else speed),
        duels,
        bool(path.yards) and in_a_cloud(play, car, path.start, path.end),
        path.end.station_m >= finish_m(play, car),
    )


def finish_m(play: Play, car: int) -> float:
    """The station at which this racer's race ends."""
    laps = len(play.racer(car).lap_turns) + 1 if play.state.finishers else play.laps
    return laps * play.track.lap_m


def collision_odds(play: Play, car: int, other: int) -> CollisionOdds:
    return CollisionOdds(
        contest_odds(play, car, other),
        result_odds(collision_modifiers(play, car, other)),
        result_odds(collision_modifiers(play, other, car)),
    )


def _speed_option(play: Play, pace: Pace) -> SpeedOption:
    racer, resolve = play.racer(play.now.car), play.resolve(play.now.car)
    faces = range(1, FIGURES.extra_die + 1) if rolls_die(play, pace) else range(1)
    rolled = [limited(racer, racer.speed + change(play, pace, play.now.action, f)) for f in faces]
    speeds = {speed: resolve * rolled.count(speed) / len(rolled) for speed in rolled}
    if resolve < 1:
        held = limited(racer, racer.speed)
        speeds[held] = speeds.get(held, 0) + 1 - resolve
    middle = rolled[len(rolled) // 2]
    return SpeedOption(pace, speeds, middle, stride_at(play, middle))
