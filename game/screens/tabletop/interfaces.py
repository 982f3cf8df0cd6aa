"""What a turn-based game brings to the shared screens."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from game.input.actions import Press
from game.screens.dialogs.tips import Tip
from game.screens.tabletop.camera import TableCamera
from game.screens.tabletop.log import LogLine
from game.ui.page import Page
from game.ui.prompts import Prompt
from race import turn_based
from rules.events import Event
from sprites.palette import Colour


@dataclass(frozen=True)
class EventAnimation:
    """How one event is shown."""

    seconds: float = 0.0
    during: Callable[[float], object] = lambda _: None
    """Takes how far through it is, from 0 to 1. The last call has 1."""
    suspense: float = 0.0
    """How far through it is when the result shows, and so may be logged."""


@dataclass(frozen=True)
class GameOutcome:
    headline: str
    note: str
    columns: Sequence[str]
    rows: Sequence[tuple[Colour, str, Sequence[object]]]
    """Best first: a colour, a name and a figure for each column."""


class ShownGame(turn_based.TurnBasedGame, Protocol):
    """A match that can also say how it went."""

    def outcome(self) -> GameOutcome: ...


class BoardView(Protocol):
    """The picture. It sees only states and events, so it cannot tell a match from a replay."""

    camera: TableCamera

    @property
    def action(self) -> complex:
        """The place most worth looking at, in metres."""

    def show(self, state: Any) -> None:
        """At once, and from a copy: the state will change."""

    def beat(self, event: Event) -> EventAnimation:
        """Begin to show an event, with its sound."""

    def line(self, event: Event) -> LogLine | None: ...

    def update(self, dt_s: float) -> None: ...

    def draw_ground(self) -> None: ...

    def draw_pieces(self) -> None: ...

    def draw_hud(self, page: Page) -> None: ...

    def point(self, at: complex) -> None:
        """The mouse is over this place, in metres."""

    def commands(self) -> Sequence[Prompt]:
        """Those on offer to anyone who looks on, such as a record sheet."""


class MoveChooser(Protocol):
    """One choice by a person. It is made afresh for each, and ends by handing in a move."""

    def point(self, at: complex) -> None: ...

    def click(self, at: complex) -> None: ...

    def press(self, press: Press) -> None:
        """One that no command took."""

    def commands(self) -> Sequence[Prompt]: ...

    def lessons(self) -> Sequence[Tip]:
        """Those that apply now, the most pressing first."""

    def update(self, dt_s: float) -> None: ...

    def draw_under(self) -> None:
        """Between the ground and the pieces."""

    def draw(self, page: Page) -> None: ...
