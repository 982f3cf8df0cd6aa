"""A race's host is its format's part in the window, whether the race is driven or charted."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.input.actions import Press
from game.screens.race.running_match import RunningMatch, ViewOptions
from game.shell import Screen, Shell
from game.ui.page import Page
from game.ui.prompts import Prompt
from game.ui.widgets import Row
from maps.course import Course
from race.match.formats import Format
from race.match.saves import UnderWay
from race.setup import Setup
from race.timing.outcome import Outcome
from rules.events import Event
from sprites.camera import Lens
from sprites.palette import Colour

NO_RESTART = "This counts for the season: it cannot be restarted."


class FinishedRace(NamedTuple):
    screen: Screen
    """It is still open, under whatever follows."""
    course: Course
    setup: Setup
    outcome: Outcome
    replay: Path | None
    people: Sequence[int]
    remark: tuple[str, Colour]
    """What the results say of a lone person's best lap."""
    again: Callable[[], object]
    shortcuts: Sequence[Prompt]


class RaceHost(ABC):
    """It says where the race is saved and what follows it, and may add to the race screen."""

    keeps = False
    """A race that is left waits with its host, so nobody is asked whether to save it."""
    options = ViewOptions()
    screen: Screen
    race: RunningMatch
    """These two are set by a race screen, before it calls `begin`."""

    def __init__(self, shell: Shell, format: Format) -> None:
        self.shell, self.format = shell, format

    @abstractmethod
    def finish(self, race: FinishedRace) -> None: ...

    def save(self, under_way: UnderWay, *, auto: bool = False) -> bool:
        """False if it failed, which the player is told."""

        def write() -> None:
            path = self.shell.saver.add_race(under_way, self.format, auto=auto)
            if not auto:
                self.shell.messages.add(f"Saved as “{path.stem}”.")

        return self.shell.save("The race", write)

    def checkpoint(self, under_way: UnderWay) -> None:
        """The race has moved on. One that counts is saved, so that a kill takes nothing back."""
        return

    def hold(self, under_way: UnderWay, *, unsaved: bool) -> None:
        """The race has been left before its results."""
        if under_way.over:
            self.shell.saver.drop_autosave(under_way.setup.seed)
        elif unsaved:
            self.save(under_way, auto=self.shell.quitting)

    def switch_to_chart(self) -> None:
        """Only a format whose policy `charts` is asked to."""
        raise NotImplementedError

    def restart(self) -> bool:
        """This and the next are True if the host has seen to it, in place of the screen."""
        return False

    def ask_to_leave(self) -> bool:
        return False

    def begin(self) -> None:
        """The race screen calls this and all that follow: this one at each start of the race."""
        return

    def wants_braking_help(self) -> bool:
        return self.shell.settings.braking_help.applies(self.race.match.setup)

    def press(self, press: Press) -> bool:
        return False

    def holds_clock(self, dt_s: float) -> bool:
        """It is called once a frame."""
        return False

    def update_covered(self, dt_s: float) -> None:
        return

    def take_in(self, events: Sequence[Event]) -> Sequence[Event]:
        """It is given each frame's events, and returns those that the player is to see."""
        return events

    def menu_rows(self) -> list[Row]:
        return []

    def draw_world(self, lens: Lens) -> None:
        return

    def draw(self, page: Page) -> None:
        return
