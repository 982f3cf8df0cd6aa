"""What a kind of recording brings to the replay screen: its picture and its steps."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from pygame import FRect

from game.screens.screen import ScreenPart
from game.shell import Shell
from game.sound.pieces import Music
from game.ui.page import Page
from game.ui.prompts import Prompt
from race.broadcast.playhead import Playhead
from race.replay.reader import ReplayReader
from store.errors import FileError


class Playback(ScreenPart):
    has_camera = True
    lanes_height = 0
    """The room that `draw_lanes` needs under the timeline."""

    def __init__(self, shell: Shell, replay: ReplayReader, head: Playhead) -> None:
        self.shell, self.replay, self.head = shell, replay, head

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A part of the file that is damaged stops the replay, and so does a failed export."""
        try:
            yield
        except FileError as error:
            self.head.playing = False
            self.shell.tell(error.brief)

    @property
    def shows_controls(self) -> bool:
        return True

    def music(self) -> Music | None:
        """With none, the music of the screen that opened the replay plays on."""
        return None

    @abstractmethod
    def update(self, dt_s: float) -> None:
        """Catch up with the play head, and play on. It may raise `FileError`."""

    @abstractmethod
    def step(self, way: int) -> None:
        """Pause, and go back (-1) or on (1) by the least that was recorded."""

    @abstractmethod
    def skip(self, way: int) -> None:
        """Go back or on by a few seconds, a turn or a lap."""

    @abstractmethod
    def clock(self) -> tuple[str, str]:
        """Where the replay is, and where it ends, in words."""

    @abstractmethod
    def laps(self) -> Mapping[int, float]:
        """The laps or turns to number on the timeline, each with its place for the play head."""

    @abstractmethod
    def prompts(self) -> Sequence[Prompt]:
        """The controls that only this kind has."""

    @abstractmethod
    def draw(self, page: Page, controls_height: float) -> None:
        """Draw all that lies between the world and the controls at the foot of the window."""

    def draw_lanes(self, page: Page, track: FRect) -> None:
        """Mark what happened, on the timeline's track and under it."""
        return
