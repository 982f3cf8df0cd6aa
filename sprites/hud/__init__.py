"""The head-up display."""

from sprites.hud.display import Hud

__all__ = ["Hud"]
