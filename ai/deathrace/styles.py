"""How each level of player weighs things. Every figure is in victory points, or scales some."""

from dataclasses import dataclass

from ai.levels import ALL_LEVELS, Level, by_level


@dataclass(frozen=True)
class PlayingStyle:
    attack: float
    """The weight of the damage that it may do."""
    caution: float
    """The weight of the damage that it may take."""
    prudence: float
    """The weight of what a failed driving roll would cost."""
    blunder: float
    """The spread of its errors in judging a move, in victory points."""
    candidates: int
    """How many of the quickest moves it looks at closely."""
    detour_mp: float
    """The most that it will go out of its way, with an enemy near."""
    cunning: bool
    """It foresees enemy moves, blocks, orders its own vehicles, and divides its fire."""


_WEIGHTS = {
    "attack": by_level(slowest=0.2, rookie=0.4, pro=0.7, ace=0.85),
    "caution": by_level(slowest=0.0, rookie=0.08, pro=0.3, ace=0.4),
    "prudence": by_level(slowest=0.4, rookie=0.4, pro=1.0, ace=1.0),
    "blunder": by_level(slowest=0.3, rookie=0.12, pro=0.03, ace=0.0),
    "detour_mp": by_level(slowest=3, rookie=3, pro=4, ace=8),
}
_CANDIDATES = by_level(slowest=15, rookie=15, pro=20, ace=45)
STYLES = {
    level: PlayingStyle(
        **{name: weights[level] for name, weights in _WEIGHTS.items()},
        candidates=round(_CANDIDATES[level]),
        cunning=level.nearest is Level.ACE,
    )
    for level in ALL_LEVELS
}
