"""A Grand Prix weekend in the window: practice, qualifying, the race and the podium."""

from game.screens.weekend.opening import open_weekend, resume_weekend

__all__ = ["open_weekend", "resume_weekend"]
