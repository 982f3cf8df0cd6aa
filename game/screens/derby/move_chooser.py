"""A person's move: the arrow's length is the pace, and its direction the way."""

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pygame

from ai.levels import Level
from game.input.actions import Action, Press
from game.screens.derby import tips
from game.screens.derby.action_chooser import ActionChooser
from game.screens.derby.board import DerbyBoard
from game.screens.derby.hud import SIDE_WIDTH
from game.screens.derby.notes import act_notes, ending, move_labels, move_notes, pace_words
from game.screens.derby.planned_run import PlannedRun
from game.screens.tabletop.camera import FRAMED_PX, FRAMING_ZOOMS
from game.screens.tabletop.layout import above_commands
from game.screens.tips.box import Tip
from game.ui.page import Page
from game.ui.prompts import Prompt
from race.derby.race import DerbyRace
from rules.arrays import Points
from rules.derby.actions import BEFORE_MOVING
from rules.derby.moves import Act, Aim, Move, Pace
from rules.derby.speed import rolls_die
from sprites.derby.ground import YARD_PX
from sprites.overlays.move_arrow import draw_arrow, draw_dots, draw_labels
from sprites.palette import ACCENT, RED, WHITE

GRIP_PX = 34
"""A press this near to the arrow, at 720p, takes hold of it. Further off, it pans."""
CLICK_PX = 5
ARC_YARDS = 8
"""The marks of the pace reach this far to each side of the arrow."""
WIDEST_YARDS = FRAMED_PX / YARD_PX / FRAMING_ZOOMS[0]
BEHIND_YARDS = 6
AHEAD_YARDS = 24
"""How much road beyond the longest move the camera frames, if it fits."""


class RunChooser(ActionChooser):
    def __init__(
        self,
        race: DerbyRace,
        board: DerbyBoard,
        play: Callable[[Move], None],
        degrees: float | None,
    ) -> None:
        """`degrees` is the direction that was meant before the dice set the speed."""
        super().__init__(race, board, play)
        self.plan = PlannedRun(race, None, degrees)
        self._page: Page | None = None
        self._pressed_px: complex | None = None
        """Where the tip was pressed, until the mouse moves."""
        self._frame()

    @property
    def moving(self) -> bool:
        """False while an action is selected that has nothing to do with the move."""
        return not self.selected or self.selected.action in BEFORE_MOVING

    def select(self, act: Act | None) -> None:
        super().select(act)
        degrees = self.plan.tip.setting.real if self.plan.steered else None
        self.plan = PlannedRun(self.race, act.action if act and self.moving else None, degrees)
        self._frame()

    def follow(self, advice: Move) -> None:
        super().follow(advice)
        plan = self.plan
        if not self.moving:
            return
        move = plan.race.think() if isinstance(advice, Act) else advice
        if isinstance(move, Aim):
            plan.choose((move.yards or len(plan.lengths)) - 1)
            plan.steer(move.degrees)
        elif isinstance(move, Pace):
            plan.choose([each.pace for each in plan.lengths].index(move))
            ace = plan.race.players[Level.ACE]
            plan.steer(ace.aim(plan.race.play, plan.length.speed).degrees)

    def main_command(self) -> Prompt:
        if not self.moving:
            return super().main_command()
        return Prompt("Go", (Action.CONFIRM,), self._go, main=True)

    def commands(self) -> Sequence[Prompt]:
        main, *rest = super().commands()
        if not self.moving or len(self.plan.lengths) == 1:
            return [main, *rest]
        more, less = ("Longer", "Shorter") if self.plan.paced else ("Faster", "Slower")
        up = Prompt(more, (Action.UP,), partial(self._lengthen, 1))
        return [main, up, Prompt(less, (Action.DOWN,), partial(self._lengthen, -1)), *rest]

    def press(self, press: Press) -> None:
        if self.moving and self.plan.tip.press(press & {Action.LEFT, Action.RIGHT}):
            self.plan.steered, self.hinted = True, False
            self.board.camera.keep_in_view(self.plan.forecast.path.end.point)

    def click(self, at: complex) -> None:
        if self.moving:
            self.plan.tip.move_to(at)
            self._snap()

    def grab(self, event: pygame.Event) -> bool:
        """True if the arrow took the event. A click on its tip, with no drag, is Go."""
        tip, lens, canvas = self.plan.tip, self.board.camera.lens, self.board.shell.canvas
        if not (self._page and self.moving and hasattr(event, "pos")):
            return False
        pixel = complex(*event.pos) * canvas.size[0] / canvas.window.size[0]
        if event.type == pygame.MOUSEBUTTONDOWN and self._near(pixel):
            before, tip_px = tip.setting, lens.to_screen(self.plan.forecast.path.end.point)
            held = tip.drag(event, lens, self._page)
            on_tip = held and abs(pixel - tip_px) < GRIP_PX * canvas.scale / 2
            self._pressed_px, tip.setting = pixel if on_tip else None, before
            return held
        if not tip.dragging:
            return False
        still = self._pressed_px and abs(pixel - self._pressed_px) < CLICK_PX * canvas.scale
        if event.type == pygame.MOUSEBUTTONUP:
            tip.dragging = False
        if not still:
            self._pressed_px = None
            self.click(lens.to_world(pixel))
        elif not tip.dragging:
            self._go()
        return True

    def due_tips(self) -> Sequence[Tip]:
        return tips.for_move(self.plan, can_act=bool(self.acts))

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self.plan.tip.update(dt_s)

    def draw_under(self) -> None:
        super().draw_under()
        if not self.moving:
            return
        plan, canvas, lens = self.plan, self.board.shell.canvas, self.board.camera.lens
        path, colour = plan.forecast.path, ending(plan).colour
        for yards in {plan.lengths[0].yards, plan.length.yards, plan.lengths[-1].yards}:
            half = min(ARC_YARDS / max(yards, 1), math.pi)
            angles = math.radians(plan.degrees) + np.linspace(-half, half, 40)
            arc = path.start.point + yards * plan.track.yard_m * np.exp(1j * angles)
            draw_dots(canvas, lens, arc, ACCENT if yards == plan.length.yards else WHITE)
        if plan.corner and plan.corner.verdict != "clear":
            draw_dots(canvas, lens, np.array(plan.corner.stops), colour)
        if path.yards < plan.length.yards and plan.steerable:
            draw_dots(canvas, lens, np.array([path.end.point, plan.tip.point]), RED)

    def draw(self, page: Page) -> None:
        self._page = page
        if not self.moving:
            super().draw(page)
            return
        plan, lens = self.plan, self.board.camera.lens
        line = np.array([plan.forecast.path.start.point, plan.forecast.path.end.point])
        draw_arrow(page.canvas, lens, self._clear_of_nose(line), ending(plan).colour, weight=1.25)
        within = page.pixels(above_commands(page).inflate(-2 * SIDE_WIDTH - 12, 0))
        draw_labels(page.canvas, lens, move_labels(plan), line, within)
        notes = act_notes(self.race, self.selected) if self.selected else []
        top = self.draw_actions(page)
        self.draw_notes(page, pace_words(plan.length), [*notes, *move_notes(plan)], top)

    def _clear_of_nose(self, line: Points) -> Points:
        lens, span = self.board.camera.lens, line[1] - line[0]
        nose_m = min(self.board.herd.length_px(lens) / 2 / lens.px_per_m, abs(span) / 2)
        return np.array([line[0] + span / (abs(span) or 1) * nose_m, line[1]])

    def _near(self, pixel: complex) -> bool:
        lens, path = self.board.camera.lens, self.plan.forecast.path
        shaft = np.linspace(lens.to_screen(path.start.point), lens.to_screen(path.end.point), 40)
        return bool(np.abs(shaft - pixel).min() < GRIP_PX * self.board.shell.canvas.scale)

    def _snap(self) -> None:
        before, self.hinted = self.plan.index, False
        self.plan.snap()
        if self.plan.index != before:
            self.board.shell.sound.menu("move")

    def _lengthen(self, step: int) -> None:
        self.plan.choose(self.plan.index + step)
        self.hinted = False
        self.board.shell.sound.menu("move")

    def _frame(self) -> None:
        track, spot = self.plan.track, self.plan.racer.spot
        yards = np.linspace(-BEHIND_YARDS, self.plan.lengths[-1].yards + AHEAD_YARDS, 12)
        road = [track.spot_at(spot.station_m + each * track.yard_m).point for each in yards]
        points, widest = np.array([spot.point, self.plan.tip.point]), WIDEST_YARDS * track.yard_m
        for point in road:
            more = np.append(points, point)
            if np.ptp(more.real) < widest.real and np.ptp(more.imag) < widest.imag:
                points = more
        xs, ys = points.real, points.imag
        self.board.camera.frame(complex(xs.min(), ys.min()), complex(xs.max(), ys.max()))

    def _go(self) -> None:
        """Play the action, pace and direction at once, unless dice or a split intervene."""
        if not self.ready:
            return
        plan, play, pace = self.plan, self.race.play, self.plan.length.pace
        now, self._done = play.now, True
        if self.selected:
            self._play(self.selected)
            if now.action != self.selected.action:
                return
        if pace:
            unsure = rolls_die(play, pace) or now.action == "split"
            self._play(pace)
            aiming = self.race.question and self.race.question.kind == "aim" and play.now is now
            if unsure or not aiming or now.stride != plan.length.yards:
                return
        self._play(plan.aim)
