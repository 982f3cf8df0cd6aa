"""What a turn-based game brings to the shared screens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from game.input.actions import Press
from game.screens.tabletop.camera import TableCamera
from game.screens.tabletop.log import LogLine
from game.screens.tips.box import Tip
from game.ui.page import Page
from game.ui.prompts import Prompt
from rules.events import Event


@dataclass(frozen=True)
class EventAnimation:
    seconds: float = 0.0
    during: Callable[[float], object] = lambda _: None
    """It is called with the share that has been shown, from 0 to 1. The last call has 1."""
    suspense: float = 0.0
    """The result shows, and so may be logged, once this share has been shown."""


class BoardView(Protocol):
    """The picture. It sees only states and events, so it cannot tell a match from a replay."""

    camera: TableCamera

    @property
    def focus_point(self) -> complex:
        """The place most worth looking at, in metres."""

    @property
    def log_rows(self) -> int:
        """How many rows of the log there is room for."""

    def show(self, state: Any) -> None:
        """Show a state at once. The board keeps a copy, since the state will change."""

    def animate(self, event: Event) -> EventAnimation:
        """Begin to show an event, with its sound."""

    def log_line(self, event: Event) -> LogLine | None: ...

    def update(self, dt_s: float) -> None: ...

    def draw_ground(self) -> None: ...

    def draw_pieces(self) -> None: ...

    def draw_hud(self, page: Page) -> None: ...

    def point(self, at: complex) -> None:
        """The mouse is over this place, in metres."""

    def commands(self) -> Sequence[Prompt]:
        """The commands that even an onlooker has, such as opening a record sheet."""


class MoveChooser(ABC):
    """One choice by a person. It is made afresh for each choice, and ends by playing a move."""

    @abstractmethod
    def commands(self) -> Sequence[Prompt]: ...

    def due_tips(self) -> Sequence[Tip]:
        """The tips that apply now, the most pressing first."""
        return ()

    def point(self, at: complex) -> None:
        return

    def click(self, at: complex) -> None:
        return

    def press(self, press: Press) -> None:
        """It hears the presses that no command took."""
        return

    def update(self, dt_s: float) -> None:
        return

    def draw_under(self) -> None:
        """Draw what lies between the ground and the pieces."""
        return

    def draw(self, page: Page) -> None:
        return
