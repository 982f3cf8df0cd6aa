"""Where everything in a match stands on the screen. Animations move it, and the board draws it."""

import copy

from game.screens.tabletop.camera import TableCamera
from game.shell import Shell
from race.deathrace.match import DeathRaceMatch
from rules.deathrace.state import State
from sprites.deathrace.effects import DeathRaceEffects
from sprites.deathrace.ground import HEX_PX, breadth_m
from sprites.deathrace.marks import HexMarks
from sprites.deathrace.pieces import Pieces


class DeathRaceScene:
    def __init__(self, shell: Shell, match: DeathRaceMatch) -> None:
        """Only the match's table, its seats and where it stands now are read."""
        self.shell, self.table, self.setup = shell, match.table, match.setup
        table, canvas = match.table, shell.canvas
        start = complex(table.centres[match.state.vehicles[0].cell])
        self.camera = TableCamera(canvas, table.centres, HEX_PX / breadth_m(table), start)
        self.marks = HexMarks(canvas, table, lambda: self.camera.lens)
        self.pieces, self.effects = Pieces(table, self.marks), DeathRaceEffects(self.marks)
        self.focus = 0
        """The vehicle that is acting."""
        self.pointed: int | None = None
        self.show(match.state)

    def show(self, state: State) -> None:
        self.state = copy.deepcopy(state)
        self.pieces.set_out(self.state)
        self.resolving = False
        """The orders are all given, and the shots and charges are landing."""

    def centre(self, cell: int) -> complex:
        return complex(self.table.centres[cell])
