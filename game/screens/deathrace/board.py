"""The table as everyone sees it: the landscape, the pieces and the panels round them."""

import math
from collections.abc import Sequence

from game.screens.deathrace import hud
from game.screens.deathrace.animation import DeathRaceAnimator
from game.screens.deathrace.scene import DeathRaceScene
from game.screens.deathrace.sheet import VehicleSheetScreen
from game.screens.tabletop.interfaces import EventAnimation
from game.screens.tabletop.log import TAIL_ROWS, LogLine
from game.screens.tabletop.table import DETAILS
from game.shell import Shell
from game.ui.page import Page
from game.ui.prompts import Prompt
from race.deathrace.match import DeathRaceMatch
from rules.deathrace.events import Check
from rules.deathrace.state import Vehicle
from rules.deathrace.wording import roll_terms, sentence
from rules.events import Event
from sprites.deathrace.ground import HexGround
from sprites.deathrace.vehicles import TEAM_COLOURS
from sprites.hud.minimap import Minimap

SMOKE_EVERY_S = 0.22
PICK_HEXES = 0.36
"""How near to a piece the mouse must be to mean it, and not its hex."""


class DeathRaceBoard(DeathRaceScene):
    log_rows = TAIL_ROWS

    def __init__(self, shell: Shell, match: DeathRaceMatch, *, replayed: bool = False) -> None:
        super().__init__(shell, match)
        self._replayed, table, canvas = replayed, match.table, shell.canvas
        self._ground, self._minimap = HexGround(canvas, table), Minimap(table.course, arrows=True)
        self._animator = DeathRaceAnimator(self)
        self._smoke_due_s = 0.0

    @property
    def focus_point(self) -> complex:
        state = self.state
        team = state.queue[0] if state.queue else state.winner or 0
        return self.pieces.poses[(state.members(team) or state.vehicles)[0].index].at

    @property
    def pulse(self) -> float:
        return 0.8 + 0.2 * math.sin(5 * self.effects.time_s) * self.shell.canvas.flashes

    def piece_at(self, at: complex) -> Vehicle | None:
        gaps = {
            v.index: abs(self.pieces.poses[v.index].at - at)
            for v in self.state.vehicles
            if not v.cleared
        }
        near = [index for index, gap in gaps.items() if gap < PICK_HEXES * self.marks.hex_m]
        return self.state.vehicles[min(near, key=gaps.__getitem__)] if near else None

    def point(self, at: complex) -> None:
        piece = self.piece_at(at)
        self.pointed = piece.index if piece else None

    def animate(self, event: Event) -> EventAnimation:
        return self._animator.animate(event)

    def log_line(self, event: Event) -> LogLine | None:
        if (text := sentence(event, self.state)) is None:
            return None
        car = getattr(event, "car", None)
        colour = None if car is None else TEAM_COLOURS[self.state.vehicles[car].team]
        return LogLine(text, colour, roll_terms(event) if isinstance(event, Check) else "")

    def commands(self) -> Sequence[Prompt]:
        return [Prompt("Sheet", (DETAILS,), self._open_sheet)]

    def update(self, dt_s: float) -> None:
        self.effects.update(dt_s)
        if self.effects.time_s > self._smoke_due_s:
            self._smoke_due_s = self.effects.time_s + SMOKE_EVERY_S
            for vehicle in self.state.vehicles:
                if not (vehicle.mobile or vehicle.cleared):
                    self.effects.smoke(self.pieces.poses[vehicle.index].at)

    def draw_ground(self) -> None:
        self.marks.look()
        self._ground.draw(self.marks.lens)
        self.effects.draw_under()

    def draw_pieces(self) -> None:
        self.pieces.draw(self.state)
        self.effects.draw_over()

    def draw_hud(self, page: Page) -> None:
        hud.draw_scores(page, self.state)
        resolving = self.resolving
        hud.draw_banner(page, self.state, self.setup, resolving=resolving, replayed=self._replayed)
        hud.draw_minimap(page, self._minimap, self.state, self.pieces, self.camera)
        hud.draw_vehicle(page, self.state, self._shown)

    @property
    def _shown(self) -> int:
        return self.focus if self.pointed is None else self.pointed

    def _open_sheet(self) -> None:
        self.shell.open(VehicleSheetScreen(self.shell, self.state, self._shown))
