"""What choosing a move and choosing shots have in common: the vehicle, the hint and the panel."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from copy import deepcopy
from dataclasses import dataclass

from pygame import FRect

from ai.deathrace.player import Advice, advise
from ai.levels import Level
from game.background import in_background
from game.input.actions import Action
from game.screens.deathrace.board import DeathRaceBoard
from game.screens.deathrace.hud import MINIMAP_SIZE, SIDE_WIDTH, VEHICLE_HEIGHT
from game.screens.tabletop.commands import above_commands, draw_card
from game.ui.page import Hotspot, Page
from game.ui.prompts import Prompt
from race.deathrace.match import DeathRaceMatch
from rules.deathrace.moves import Move
from rules.deathrace.state import Vehicle
from sprites.palette import ACCENT, CYAN, MUTED, SLATE, TEXT, Colour

PITCH = 19
TEXT_SIZE = 13
HEADING = 38


@dataclass(frozen=True)
class PanelRow:
    """A row of the panel. One with no figure may take several lines."""

    text: str
    figure: str = ""
    colour: Colour = MUTED
    lit: bool = False
    click: Callable[[], object] | None = None


class VehicleChooser:
    def __init__(
        self, match: DeathRaceMatch, board: DeathRaceBoard, play: Callable[[Move], None]
    ) -> None:
        self.game, self.state, self.board, self.play = match.game, match.state, board, play
        self.choosable = match.game.choosable(match.state)
        self.hint: Future[Advice] | None = None
        self.reason = ""
        self.select(max(self.choosable, key=lambda each: each.checkpoints))

    def select(self, vehicle: Vehicle) -> None:
        self.vehicle, self.hint, self.reason = vehicle, None, ""
        self.board.focus, self.board.pointed = vehicle.index, None

    def follow(self, advice: Advice) -> None:
        """Set the hinted order up, for the player to confirm or change."""
        self.reason = advice.reason

    def update(self, dt_s: float) -> None:
        if self.hint and self.hint.done():
            hint, self.hint = self.hint, None
            self.follow(hint.result())

    def hint_command(self) -> Prompt:
        return Prompt("Thinking…" if self.hint else "Hint", (Action.AIM,), self._ask)

    def other_vehicle(self, trigger: Action) -> list[Prompt]:
        after = self.choosable[(self.choosable.index(self.vehicle) + 1) % len(self.choosable)]
        others = after is not self.vehicle
        return [Prompt("Next vehicle", (trigger,), lambda: self.select(after))] * others

    def picks_vehicle(self, at: complex) -> bool:
        """Select another of the team's vehicles, if one is there."""
        piece = self.board.piece_at(at)
        others = (each for each in self.choosable if each is not self.vehicle)
        picked = next((each for each in others if piece and each.index == piece.index), None)
        if picked:
            self.select(picked)
        return picked is not None

    def draw_choosable(self) -> None:
        for each in self.choosable:
            look = (ACCENT, self.board.pulse) if each is self.vehicle else (TEXT, 0.6)
            self.board.marks.outline(self.board.centre(each.cell), *look)

    def draw_panel(
        self, page: Page, title: str, figure: PanelRow, notes: Sequence[PanelRow]
    ) -> None:
        free, width = above_commands(page), SIDE_WIDTH - 28
        rows: list[tuple[str, PanelRow]] = []
        for note in (*([PanelRow(self.reason, colour=CYAN)] if self.reason else ()), *notes):
            lines = [note.text] if note.figure else page.wrap(note.text, TEXT_SIZE, width)
            rows += [(line, note) for line in lines]
        room = free.h - MINIMAP_SIZE[1] - VEHICLE_HEIGHT - 28 - HEADING - 10
        rows = rows[: int(room // PITCH)]
        box = FRect(0, 0, SIDE_WIDTH, HEADING + PITCH * len(rows) + 10)
        box.bottomright = free.bottomright
        draw_card(page, box)
        left, right = box.x + 14, box.right - 14
        shown = page.text(
            figure.text, (right, box.y + 20), 17, figure.colour, anchor="midright", bold=True
        )
        page.text(title, (left, box.y + 20), 17, bold=True, width=shown.left - left - 8)
        for row, (line, note) in enumerate(rows):
            strip = FRect(box.x + 6, box.y + HEADING + row * PITCH, box.w - 12, PITCH)
            if note.lit:
                page.panel(strip, SLATE, 4)
            page.spot(strip, Hotspot(click=note.click))
            y, ink = strip.centery, TEXT if note.figure else note.colour
            shown = page.text(
                note.figure, (right, y), TEXT_SIZE, note.colour, anchor="midright", bold=True
            )
            page.text(
                line,
                (left, y),
                TEXT_SIZE,
                ink,
                width=shown.left - left + (-6 if note.figure else 6),
            )

    def _ask(self) -> None:
        state, index = deepcopy(self.state), self.vehicle.index
        self.hint = self.hint or in_background(lambda: advise(self.game, state, Level.ACE, index))
