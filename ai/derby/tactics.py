"""What the actions and collisions that are aimed at rivals are worth, in yards."""

from rules.derby.collisions import outcome_of, result_odds, rock_modifiers
from rules.derby.figures import CollisionOutcome
from rules.derby.moves import Act
from rules.derby.play import Play
from rules.derby.preview import collision_odds
from rules.derby.showdown import passing_odds, showdown_odds
from rules.derby.speed import present_speed

HARM_YARDS: dict[CollisionOutcome, float] = {
    "nothing": 0,
    "slowed": 15,
    "winded": 28,
    "thrown_off": 60,
    "damaged": 200,
    "out": 300,
}
SHRUG_YARDS = 20.0
"""The least harm that is worth a point to refuse."""
CLOUD_YARDS = 14.0
BITE_YARDS = 18.0
PLACE_YARDS = 25.0
"""The worth of keeping a rival behind."""


def worth_of(play: Play, car: int, move: Act) -> float:
    match move:
        case Act("rock", int(target)):
            return _harm(result_odds(rock_modifiers(play, target))) * (
                1 + _ahead(play, target, car)
            )
        case Act("cloud"):
            return CLOUD_YARDS * len(_chasers(play, car, turns=2))
        case Act("bite"):
            chasers = _chasers(play, car, turns=1).items()
            return BITE_YARDS * sum(passing_odds(play, each, car, yards) for each, yards in chasers)
    return 0.0


def wants_collision(play: Play, car: int, other: int) -> bool:
    return _collision_gain(play, car, other) > 0


def wants_to_defend(play: Play, car: int, other: int) -> bool:
    held = 1 - showdown_odds(play, other, car, play.now.stride)
    if not play.rules.derby_collisions:
        return True
    risk = 0.0
    if wants_collision(play, other, car):
        risk = collision_odds(play, other, car).contest * _collision_gain(play, car, other)
    return held * PLACE_YARDS + risk >= 0


def wants_to_shrug(play: Play, car: int, total: int) -> bool:
    return HARM_YARDS[outcome_of(total)] >= SHRUG_YARDS * (play.racer(car).points < 3)


def _collision_gain(play: Play, car: int, other: int) -> float:
    """A rival's loss counts for less than one's own while others stand to gain by both."""
    odds = collision_odds(play, car, other)
    share = 1.0 if len(play.rivals(car)) == 1 else 0.5
    return share * _exposed(play, other, odds.rival) - _exposed(play, car, odds.own)


def _exposed(play: Play, car: int, odds: dict[CollisionOutcome, float]) -> float:
    if "shrug" in play.animal(car).actions and play.racer(car).points:
        return min(_harm(odds), SHRUG_YARDS / 2)
    return _harm(odds)


def _harm(odds: dict[CollisionOutcome, float]) -> float:
    return sum(HARM_YARDS[outcome] * chance for outcome, chance in odds.items())


def _ahead(play: Play, car: int, other: int) -> bool:
    return play.racer(car).spot.station_m > play.racer(other).spot.station_m


def _chasers(play: Play, car: int, turns: int) -> dict[int, int]:
    """The rivals who could come by within so many turns, and how fast."""
    track, station_m, found = play.track, play.racer(car).spot.station_m, {}
    for other in play.rivals(car):
        rival = play.racer(other)
        speed = present_speed(rival) + play.animal(other).acceleration
        behind = (station_m - rival.spot.station_m) % track.lap_m / track.yard_m
        if play.alert(other) and not rival.damaged and behind < speed + (turns - 1) * rival.speed:
            found[other] = speed
    return found
