"""A person's move: point at a hex, pin it, choose the facing, and go."""

from collections.abc import Sequence
from functools import partial

from ai.deathrace.player import MoveAdvice
from game.input.actions import Action, Press
from game.screens.deathrace import preview, tips
from game.screens.deathrace.chooser import VehicleChooser
from game.screens.deathrace.planned_move import Cursor, PlannedMove
from game.screens.dialogs.question import QuestionDialog
from game.screens.tabletop.table import way_of
from game.screens.tips.box import Tip
from game.ui.page import Page
from game.ui.prompts import Prompt
from rules.deathrace.moves import Boost, Drive
from rules.deathrace.odds import Odds
from rules.deathrace.state import Vehicle
from rules.deathrace.wording import roll_terms

ARROW_PICK_HEXES = 0.3


class DriveChooser(VehicleChooser):
    def select(self, vehicle: Vehicle) -> None:
        super().select(vehicle)
        self.route = PlannedMove(self.game, self.state, vehicle)
        self._cursor = Cursor(self.board.table)
        self._boost = self.game.boost_odds(self.state, vehicle.index)
        self.board.camera.frame(self.board.centre(vehicle.cell), self.board.centre(self.route.cell))

    def follow(self, advice: MoveAdvice) -> None:
        super().follow(advice)
        if isinstance(advice.move, Drive):
            self.route.adopt(advice.move)
            self.board.camera.keep_in_view(self.board.centre(self.route.cell))

    def commands(self) -> Sequence[Prompt]:
        route = self.route
        undo = [Prompt("Undo", (Action.BACK,), self._undo)] * bool(route.pinned or route.waypoints)
        if not route.pinned:
            pin = [Prompt("Choose hex", (Action.CONFIRM,), self._pin, main=True)] * bool(route.plan)
            if self._boost:
                label = f"Supercharger {self._boost.chance:.0%}"
                undo.append(Prompt(label, (Action.PUSH,), partial(self._offer_boost, self._boost)))
            return [*pin, *undo, *self.other_vehicle(Action.NEXT_TARGET), self.hint_command()]
        label = "Charge!" if route.charge else "Go" if route.plan and route.plan.legs else "Stay"
        commands = [Prompt(label, (Action.CONFIRM,), self._go, main=True), *undo]
        if len(route.facings) > 1:
            commands.append(Prompt("Left", (Action.LEFT,), partial(self._turn, -1)))
            commands.append(Prompt("Right", (Action.RIGHT,), partial(self._turn, 1)))
        if route.cell in route.charges:
            label = "No charge" if route.charge else "Charge"
            commands.append(Prompt(label, (Action.NEXT_TARGET,), route.toggle_charge))
        else:
            commands.append(Prompt("Waypoint", (Action.PUSH,), route.add_waypoint))
        return [*commands, self.hint_command()]

    def point(self, at: complex) -> None:
        cell = self.board.table.cell_at(at)
        if cell is not None and cell != self.route.cell and not self.route.pinned:
            self.route.point(cell)

    def click(self, at: complex) -> None:
        route, cell = self.route, self.board.table.cell_at(at)
        arrows = preview.facing_arrows(self.board, route) if route.pinned else {}
        reach_m = ARROW_PICK_HEXES * self.board.marks.hex_m
        if near := [facing for facing, place in arrows.items() if abs(place - at) < reach_m]:
            route.face(near[0])
            self.board.shell.sound.menu("move")
        elif route.pinned and cell == route.cell:
            self._go()
        elif not self.picks_vehicle(at) and cell is not None and cell in route.area:
            route.point(cell)
            self._pin()

    def press(self, press: Press) -> None:
        if (way := way_of(press)) and not self.route.pinned:
            self.route.point(self._cursor.step(self.route.cell, way))
            self.board.camera.keep_in_view(self.board.centre(self.route.cell))
            self.board.point(self.board.centre(self.route.cell))

    def due_tips(self) -> Sequence[Tip]:
        return tips.for_driving(self.state, self.vehicle, self.route, self._boost)

    def draw_under(self) -> None:
        preview.draw_area(self.board, self.route)
        self.draw_choosable()
        preview.draw_path(self.board, self.vehicle, self.route)

    def draw(self, page: Page) -> None:
        preview.draw_tags(self.board, self.route)
        self.draw_panel(page, *preview.notes(self.game, self.state, self.vehicle, self.route))

    def _pin(self) -> None:
        self.route.pinned, self.reason = True, ""
        self.board.shell.sound.menu("move")

    def _turn(self, step: int) -> None:
        self.route.turn(step)
        self.board.shell.sound.menu("move")

    def _undo(self) -> None:
        self.route.undo()
        self.reason = ""
        self.board.shell.sound.menu("back")

    def _go(self) -> None:
        if plan := self.route.plan:
            self.play(plan.drive(self.route.charge.target if self.route.charge else None))

    def _offer_boost(self, odds: Odds) -> None:
        shell, index = self.board.shell, self.vehicle.index
        most = self.game.mover(self.state, index, boosted=True).most_mp
        text = (
            f"The roll needs {odds.needs}+ ({odds.chance:.0%}: {roll_terms(odds)}). Pass, and"
            f" you have {most} MP this turn, but risk a skid wherever you steer. Fail, and it"
            f" blows: no more than {self.vehicle.cruise_mp} MP for the rest of the match."
        )
        text += " Under the supercharger you cannot charge." * self.state.rules.charges
        answers = {"Roll for it": partial(self.play, Boost(index))}
        shell.open(QuestionDialog(shell, "Fire up the supercharger?", text, answers))
