"""How each level of player weighs things. Every figure is in victory points, or scales some."""

from dataclasses import dataclass

from ai.levels import Level


@dataclass(frozen=True)
class Style:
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


STYLES = {
    Level.ROOKIE: Style(0.4, 0.0, 0.4, blunder=0.12, candidates=15, detour_mp=3, cunning=False),
    Level.PRO: Style(0.7, 0.3, 1.0, blunder=0.03, candidates=20, detour_mp=4, cunning=False),
    Level.ACE: Style(0.85, 0.4, 1.0, blunder=0.0, candidates=45, detour_mp=8, cunning=True),
}
