"""A video being made, with its progress."""

import time
from collections.abc import Generator, Sequence
from copy import copy

from pygame import FRect

from game.export.folder import export_path
from game.export.picture import hidden_view
from game.export.video import film
from game.input.actions import Action
from game.shell import Screen, Shell
from game.ui.cards import CARD
from game.ui.page import HEIGHT, WIDTH, Page
from game.ui.prompts import Prompt, draw_prompts
from race.broadcast.highlights import Clip
from sprites.broadcast.replay_view import ReplayView
from sprites.palette import ACCENT, MUTED, SCRIM, SLATE
from store.errors import FileError

BOX = FRect(0, 0, 660, 220).move_to(center=(WIDTH / 2, HEIGHT / 2))
WORK_S = 0.12
"""The export works this long between one look at the player's controls and the next."""


class VideoExportScreen(Screen):
    def __init__(
        self, shell: Shell, shown: ReplayView, span: tuple[float, float], clips: Sequence[Clip]
    ) -> None:
        """The camera is set as it is in `shown`. `span` is in race time."""
        super().__init__(shell)
        self.path = export_path(shown.replay.path, ".mp4")
        self.share = 0.0
        self._work = self._film(shown, span, clips)

    def update(self, dt_s: float) -> None:
        until_s = time.perf_counter() + WORK_S
        try:
            while time.perf_counter() < until_s:
                self.share = next(self._work)
        except StopIteration:
            self.shell.messages.add(f"Saved as {self.path}")
            self.shell.close(self)
        except FileError as error:
            self.shell.tell(error.brief)
            self.shell.close(self)

    def leave(self) -> None:
        self._work.close()

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, SCRIM)
        page.panel(BOX, CARD, 14)
        inside = BOX.inflate(-80, -64)
        page.text("Making the video", (inside.x, inside.y + 14), 30, bold=True)
        done = f"{self.share:.0%}"
        page.text(done, (inside.right, inside.y + 14), 30, ACCENT, anchor="midright", bold=True)
        page.text(self.path.name, (inside.x, inside.y + 54), 18, MUTED, width=inside.w)
        page.fill((inside.x, inside.y + 86, inside.w, 12), SLATE)
        page.fill((inside.x, inside.y + 86, inside.w * self.share, 12), ACCENT)
        draw_prompts(page, [Prompt("Cancel", (Action.BACK,), self.back)], inside.x, inside.y + 140)

    def _film(
        self, shown: ReplayView, span: tuple[float, float], clips: Sequence[Clip]
    ) -> Generator[float, None, None]:
        view = hidden_view(shown.replay)
        broadcast = view.broadcast
        broadcast.follow(shown.broadcast.subject.car)
        broadcast.camera, broadcast.bare = copy(shown.broadcast.camera), shown.broadcast.bare
        broadcast.graphics.metric = shown.broadcast.graphics.metric
        view.arrive_at(span[0])
        view.head.end_s = span[1]
        view.play_clips(clips)
        yield from film(view, self.path)
