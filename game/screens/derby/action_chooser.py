"""A person's actions: one is selected, looked at, and only then paid for."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from pygame import FRect

from game.input.actions import Action
from game.screens.derby import tips
from game.screens.derby.board import DerbyBoard
from game.screens.derby.chooser import DerbyChooser
from game.screens.derby.hud import MINIMAP_HEIGHT, SIDE_WIDTH, draw_points
from game.screens.derby.notes import ChoiceNote, act_notes, act_words
from game.screens.tabletop.layout import above_commands, draw_card
from game.screens.tips.box import Tip
from game.ui.page import Hotspot, Page
from game.ui.prompts import Prompt
from race.derby.race import DerbyRace
from rules.derby.actions import Offer, offers
from rules.derby.figures import describe
from rules.derby.moves import Act, EndTurn, Move
from sprites.overlays.move_arrow import draw_dots
from sprites.palette import CYAN, MUTED, NIGHT, RED, SLATE, TEXT

ROW_PITCH = 42
TIGHT_PITCH = 24
ROOMY_ROWS = 4
"""With more actions than this, a row has no second line."""


class ActionChooser(DerbyChooser):
    """The choice after a move: an action, or the end of the turn. `RunChooser` adds a move."""

    def __init__(self, race: DerbyRace, board: DerbyBoard, play: Callable[[Move], None]) -> None:
        super().__init__(race, board, play)
        self.offers = offers(race.play, self.asked.car)
        self.acts = [move for offer in self.offers for move in offer.moves]
        self.selected: Act | None = None
        board.camera.keep_in_view(board.focus_point)

    def select(self, act: Act | None) -> None:
        self.selected, self.hinted = act, False
        self.board.shell.sound.menu("move")

    def follow(self, advice: Move) -> None:
        self.select(advice if isinstance(advice, Act) else None)

    def main_command(self) -> Prompt:
        label = act_words(self.race, self.selected) if self.selected else "End turn"
        move = self.selected or EndTurn()
        return Prompt(label, (Action.CONFIRM,), partial(self.submit, move), main=True)

    def commands(self) -> Sequence[Prompt]:
        cycle = Prompt("Action", (Action.NEXT_TARGET,), partial(self._select_next, self.acts))
        cancel = Prompt("Cancel", (Action.BACK,), partial(self.select, None))
        own = [cycle] * bool(self.acts) + [cancel] * bool(self.selected)
        return [self.main_command(), *own, self.hint_command()]

    def due_tips(self) -> Sequence[Tip]:
        return [tips.AFTER]

    def draw_under(self) -> None:
        board, lens = self.board, self.board.camera.lens
        if self.selected and self.selected.target is not None:
            target = board.place(self.selected.target)
            board.herd.draw_ring(lens, target, RED, board.effects.time_s)
            draw_dots(board.shell.canvas, lens, np.array([board.focus_point, target]), RED)

    def draw(self, page: Page) -> None:
        title, notes = "Anything else?", [ChoiceNote("You may still take an action.", MUTED)]
        if self.selected:
            title, notes = act_words(self.race, self.selected), act_notes(self.race, self.selected)
        self.draw_notes(page, title, notes, self.draw_actions(page))

    def draw_actions(self, page: Page) -> float:
        """Draw the animal's actions, and return where the next panel may begin."""
        free, car, play = above_commands(page), self.asked.car, self.race.play
        top = free.top + MINIMAP_HEIGHT + 8
        if not self.offers:
            return top
        pitch = ROW_PITCH if len(self.offers) <= ROOMY_ROWS else TIGHT_PITCH
        box = FRect(free.right - SIDE_WIDTH, top, SIDE_WIDTH, 34 + pitch * len(self.offers))
        draw_card(page, box)
        page.text("ACTIONS", (box.x + 12, box.y + 16), 12, MUTED, bold=True)
        points, usual = play.racer(car).points, play.animal(car).action_points
        draw_points(page, box.right - 12, box.y + 16, points, usual)
        for row, offer in enumerate(self.offers):
            self._draw_offer(
                page, FRect(box.x + 6, box.y + 31 + row * pitch, box.w - 12, pitch - 4), offer
            )
        return box.bottom + 8

    def _draw_offer(self, page: Page, row: FRect, offer: Offer) -> None:
        lit, roomy = self.selected in offer.moves, row.h > TIGHT_PITCH
        page.panel(row, CYAN if lit else (*SLATE, 255 if offer.moves else 90), 7)
        if offer.moves:
            page.spot(row, Hotspot(click=partial(self._select_next, offer.moves)))
        ink = NIGHT if lit else TEXT if offer.moves else MUTED
        at = (row.x + 8, row.y + 12 if roomy else row.centery)
        page.text(describe(offer.action).title, at, 15, ink, bold=True, width=row.w - 16)
        if roomy:
            targets = f", {len(offer.moves)} in reach" * (len(offer.moves) > 1)
            note, ink = offer.reason or f"Costs 1 point{targets}", NIGHT if lit else MUTED
            page.text(note, (row.x + 8, row.y + 28), 12, ink, width=row.w - 16)

    def _select_next(self, among: Sequence[Act]) -> None:
        """Select the next action. After the last, none is selected."""
        after = among.index(self.selected) + 1 if self.selected in among else 0
        self.select(among[after] if after < len(among) else None)
