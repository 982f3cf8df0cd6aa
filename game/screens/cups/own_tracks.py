"""Choosing the tracks of the player's own cup."""

from collections.abc import Callable, Sequence

from game.input.actions import Action, Press
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.screen import MenuScreen
from game.screens.setup.choice_rows import direction_name
from game.shell import Shell
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.track_tiles import CAPTION_Y, TrackGrid
from game.ui.widgets import draw_tabs
from maps.direction import split_direction, with_direction
from race.cup import MOST_RACES
from sprites.palette import NIGHT
from sprites.wording import counted


class OwnTracksScreen(MenuScreen):
    menu: TrackGrid

    def __init__(
        self, shell: Shell, maps: Sequence[str], put: Callable[[tuple[str, ...]], object]
    ) -> None:
        """`maps` are named as on a calendar. `put` is given them at each change."""
        super().__init__(shell)
        self._put, self._reverse = put, False
        self._chosen = [name for name in map(shell.tracks.listed_as, maps) if name]
        self.offer_map(split_direction(self._chosen[0])[0] if self._chosen else "")

    def offer_map(self, name: str) -> None:
        shell = self.shell
        self.menu = TrackGrid(shell.tracks, shell.sound.menu, name, self._toggle, self._badge)

    def press(self, press: Press) -> None:
        if Action.NEXT_TARGET in press:
            self._face(not self._reverse)
        elif Action.RESTART in press:
            self._keep([])
        else:
            super().press(press)

    def prompts(self, back: str = "Done") -> list[Prompt]:
        move, _, done = super().prompts(back)
        chosen = with_direction(self.menu.row.id, self._reverse) in self._chosen
        return [
            move,
            Prompt("Take out" if chosen else "Add", (Action.CONFIRM,), self.menu.row.confirm),
            Prompt("Direction", (Action.NEXT_TARGET,), lambda: self._face(not self._reverse)),
            Prompt("Clear", (Action.RESTART,), lambda: self._keep([])),
            done,
        ]

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 222))
        page.heading("Your cup")
        self.menu.draw_with_caption(page)
        draw_tabs(page, [direction_name(False), direction_name(True)], self._reverse, self._face)
        so_far = f"{counted(len(self._chosen), 'race')} so far. " * bool(self._chosen)
        order = f"Choose up to {MOST_RACES}, in racing order. Those tagged R run in reverse."
        page.text(so_far + order, (MARGIN, CAPTION_Y + 32), 17, width=WIDTH - 2 * MARGIN)
        draw_prompts(page, self.prompts())

    def _face(self, reverse: int) -> None:
        self._reverse = bool(reverse)
        self.shell.sound.menu("move")

    def _badge(self, name: str) -> str:
        races = enumerate(map(split_direction, self._chosen), 1)
        return ", ".join(f"{race}{'R' * back}" for race, (own, back) in races if own == name)

    def _toggle(self, name: str) -> None:
        track = with_direction(name, self._reverse)
        if track in self._chosen:
            self._keep([each for each in self._chosen if each != track])
        elif len(self._chosen) >= MOST_RACES:
            self.shell.messages.add(f"A cup has up to {MOST_RACES} races.")
        elif self.shell.tracks.is_on_trial(name):
            self._add_surprise(name)
        else:
            self._keep([*self._chosen, track])

    def _add_surprise(self, name: str) -> None:
        """The cup outlasts it, unless it is kept."""
        tracks = self.shell.tracks
        with showing_file_errors(self.shell):
            self.offer_map(name := tracks.keep(tracks.path(name)))
            self.shell.messages.add(f"{name} is now among your tracks.")
            self._toggle(name)

    def _keep(self, chosen: list[str]) -> None:
        tracks = self.shell.tracks
        self._chosen = [name for name in chosen if split_direction(name)[0] in tracks.names]
        self._put(tuple(map(tracks.calendar_name, self._chosen)))
