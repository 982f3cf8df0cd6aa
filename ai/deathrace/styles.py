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
    cunning: bool
    """It foresees enemy moves, blocks, orders its own vehicles, and divides its fire."""


STYLES = {
    Level.ROOKIE: Style(0.3, 0.0, 0.4, blunder=0.09, candidates=20, cunning=False),
    Level.PRO: Style(0.5, 0.3, 1.0, blunder=0.04, candidates=30, cunning=False),
    Level.ACE: Style(0.7, 0.5, 1.0, blunder=0.0, candidates=70, cunning=True),
}
