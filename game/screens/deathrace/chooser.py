"""What choosing a move and choosing shots have in common: the vehicle, the hint and the panel."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from copy import deepcopy

from pygame import FRect

from ai.deathrace.player import MoveAdvice, advise
from ai.levels import Level
from game.background import in_background
from game.input.actions import Action
from game.screens.deathrace.board import DeathRaceBoard
from game.screens.deathrace.hud import MINIMAP_SIZE, SIDE_WIDTH, VEHICLE_HEIGHT
from game.screens.tabletop.interfaces import MoveChooser
from game.screens.tabletop.layout import above_commands
from game.screens.tabletop.notes_panel import PanelRow, draw_notes
from game.ui.page import Page
from game.ui.prompts import Prompt
from race.deathrace.match import DeathRaceMatch
from rules.deathrace.moves import Move
from rules.deathrace.state import Vehicle
from sprites.palette import ACCENT, CYAN, TEXT


class VehicleChooser(MoveChooser):
    def __init__(
        self, match: DeathRaceMatch, board: DeathRaceBoard, play: Callable[[Move], None]
    ) -> None:
        self.game, self.state, self.board, self.play = match.game, match.state, board, play
        self.choosable = match.game.choosable(match.state)
        self.hint: Future[MoveAdvice] | None = None
        self.reason = ""
        self.select(max(self.choosable, key=lambda each: each.checkpoints))

    def select(self, vehicle: Vehicle) -> None:
        self.vehicle, self.hint, self.reason = vehicle, None, ""
        self.board.focus, self.board.pointed = vehicle.index, None

    def follow(self, advice: MoveAdvice) -> None:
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

    def draw_panel(self, page: Page, title: PanelRow, notes: Sequence[PanelRow]) -> None:
        free = above_commands(page)
        room = FRect(0, 0, SIDE_WIDTH, free.h - MINIMAP_SIZE[1] - VEHICLE_HEIGHT - 28)
        hinted = [PanelRow(self.reason, colour=CYAN)] * bool(self.reason)
        room.bottomright = free.bottomright
        draw_notes(page, room, title, [*hinted, *notes], at_foot=True)

    def _ask(self) -> None:
        state, index = deepcopy(self.state), self.vehicle.index
        self.hint = self.hint or in_background(lambda: advise(self.game, state, Level.ACE, index))
