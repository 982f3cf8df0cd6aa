"""The race with the clock stopped. The screen below still owns it, records it and ends it."""

from copy import copy
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.input.actions import DIRECTIONS, Action, Press
from game.input.signals import Control
from game.screens.dialogs.tips import TipBox
from game.screens.orders import panel
from game.screens.orders.camera import TurnCamera
from game.screens.orders.editor import OrderEditor
from game.screens.orders.switches import GO, NEXT_CAR, RUN_ON, WHY, order_switches
from game.screens.orders.tips import tips_for
from game.screens.race.pit_panel import PitPanel
from game.screens.screen import Screen
from game.screens.settings.tabletop import TabletopSettings
from game.ui.page import Page
from game.ui.prompts import Prompt, for_control
from physics.controls import TICK_S
from race.frames.frame import Frame
from race.orders.auto_stop import AutoStop
from race.orders.turns import OrderTurns
from rules.combat.aim import Hold
from sprites.overlays import order_forecast as art
from sprites.overlays.move_arrow import draw_reach

if TYPE_CHECKING:
    from game.screens.race.showing import Showing

RUNNING_RATE = 3.0
"""How much faster the cars are shown while the race runs on."""
UNDER_THE_LIGHTS = 30
UNDER_A_LESSON = 184
STAND_IN = "Real time has one wheel, so the AI drives for the others until you stop again."


class Ordering(Screen):
    has_world = True

    def __init__(self, below: "Showing") -> None:
        super().__init__(below.shell)
        self.below = below
        self.turns = OrderTurns(below.live.race)
        self.desk: OrderEditor | None = None
        """None while the cars move."""
        self.lookout: AutoStop | None = None
        """Set while the race runs on until something happens."""
        self.coach = TipBox(TabletopSettings(self.shell))
        lens = below.camera.lens(self.shell.canvas.size)
        self.camera = TurnCamera(lens, car_up=self.shell.settings.car_up)
        self._pit_panels = {car: PitPanel(self.shell, below.live, car) for car in below.own_cars}
        self._page: Page | None = None
        self._news = ""
        self._frame = below.live.frame
        self._next()
        self.camera.glide(self._frame, below.followed, 0)

    def go(self) -> None:
        """Commit the order. While the cars move, skip to the end of their second."""
        self.shell.sound.menu("confirm")
        self._news = ""
        if self.lookout:
            self.lookout = None
        elif self.desk:
            self.coach.dismiss()
            self.turns.seal()
            self._next()
        elif self.turns.race.state.tick >= 0:
            self._finish_turn()

    def run_on(self) -> None:
        """This order and then the suggested ones. People who share the screen run on together."""
        if self.desk:
            lookout = AutoStop(self.turns, self.turns.people or [self.desk.car])
            self.go()
            self.lookout = None if self.desk else lookout

    def let_run(self) -> None:
        if len(self.turns.people) > self.below.wheels:
            self.shell.messages.add(STAND_IN)
        self.turns.let_run(self.below.wheels)
        self.shell.close(self)
        self.below.leave_orders()

    def handle(self, event: pygame.Event) -> None:
        desk, page = self._shown_desk, self._page
        if desk and event.type == pygame.MOUSEBUTTONDOWN:
            desk.find_reach()
        if desk and page and desk.tip.drag(event, self.camera.lens(page.canvas.size), page):
            desk.follow_tip()
        elif desk and event.type == pygame.MOUSEWHEEL:
            desk.nudge(event.y * 1j)

    def capture(self, control: Control) -> bool:
        if self.shell.settings.bindings.meanings(control) & DIRECTIONS:
            return False
        switches = [*self._race_switches(), *self._order_switches()]
        asked = for_control(switches, control, self.shell.settings.bindings)
        if asked:
            self.shell.sound.menu("move")
            asked.run()
        return asked is not None

    def press(self, press: Press) -> None:
        if (pit := self._pit_panels.get(self.below.followed)) and pit.press(press):
            return
        if self.desk and self.desk.tip.press(press):
            self.desk.follow_tip()
        elif Action.CONFIRM in press:
            self.go()
        elif press & {Action.PAUSE, Action.SAVE, Action.REWIND, Action.RESTART} and (
            not press & DIRECTIONS
        ):
            self._pass_down(press)

    def update(self, dt_s: float) -> None:
        below = self.below
        below.update_covered(dt_s)
        if below.live.race is not self.turns.race:
            self.shell.close(self)
            return
        if self.turns.moving:
            rate = RUNNING_RATE if self.lookout else self.shell.settings.game_speed
            self._move(dt_s * rate, dt_s)
        elif self.desk:
            self.desk.prepare()
        if desk := self._shown_desk:
            desk.tip.update(dt_s)
            self.coach.consider(tips_for(desk))
        if not (self.turns.moving or below.can_order()):
            self.turns.let_run(below.wheels)
            self.shell.close(self)
        elif not (desk and desk.tip.dragging):
            self.camera.glide(self._frame, below.followed, dt_s, lesson=bool(self.coach.lesson))

    def update_covered(self, dt_s: float) -> None:
        if self.desk:
            self.desk.tip.dragging = False

    def leave(self) -> None:
        self.below.view.shakes = True

    def draw_world(self) -> None:
        canvas, desk, view = self.shell.canvas, self._shown_desk, self.below.view
        view.shakes = not desk
        view.draw(self._shown(), self.camera)
        if desk and not desk.order.recover:
            lens = self.camera.lens(canvas.size)
            if (outline := desk.outline) is not None:
                draw_reach(canvas, lens, outline)
            art.draw_rivals(canvas, lens, desk.ahead, self.below.setup)
            art.draw_plan(canvas, lens, desk.ahead)

    def draw(self, page: Page) -> None:
        self._page, desk, metric = page, self._shown_desk, self.shell.settings.metric
        if recording := self.below.live.recording:
            car_m = complex(self._frame.position[self.below.followed])
            recording.photograph(page.canvas, self.camera.lens(page.canvas.size).to_screen(car_m))
            recording.report()
        pit = self._pit_panels.get(self.below.followed)
        card = pit.card(page) if pit else None
        self.below.hud.draw(self._shown(), self.camera, by_orders=True, metric=metric, pit=card)
        self.below.draw_over_orders(page)
        if not desk:
            strip = panel.draw_strip(page, self._race_switches())
            panel.draw_tab(page, strip, "Running on" if self.lookout else "Orders", "")
            return
        area = panel.area_of(page)
        if not desk.order.recover:
            top = page.window.top + (UNDER_A_LESSON if self.coach.lesson else panel.EDGE)
            free = page.pixels((area.x, top, area.w, area.y - top - panel.TAB_HEIGHT - panel.EDGE))
            lens = self.camera.lens(page.canvas.size)
            art.draw_notes(page.canvas, lens, desk.ahead, self.below.setup, free, metric=metric)
        rows = self._order_switches(), self._race_switches()
        panel.draw_panel(page, self._readings(desk), rows, desk.nudge)
        panel.draw_tab(page, area, self._title(desk), self._note(desk))
        if not desk.order.recover:
            panel.draw_gauge_tab(page, area, desk.ahead)
        lower = copy(page)
        lower.window = page.window.move(0, UNDER_THE_LIGHTS)
        self.coach.draw(lower)

    @property
    def _shown_desk(self) -> OrderEditor | None:
        return self.desk if self.desk and self.desk.ready else None

    def _shown(self) -> Frame:
        desk = self._shown_desk
        return desk.sighted(self._frame) if desk else self._frame

    def _move(self, race_s: float, dt_s: float) -> None:
        events = self.below.pass_time(min(race_s, self.turns.ticks_left * TICK_S), dt_s)
        self._frame = self.below.live.frame
        self.turns.keep_up()
        if self.lookout:
            self.lookout.note(events)
        if self.turns.moving:
            return
        if self.lookout and self.below.can_order():
            self._news = self.lookout.reason() or ""
            while not (self._news or self.turns.moving):
                self.turns.seal()
        if not self.turns.moving:
            self.lookout = None
        self._next()

    def _finish_turn(self) -> None:
        self.lookout = None
        self._move(self.turns.ticks_left * TICK_S, TICK_S)

    def _next(self) -> None:
        """Lay out the order that is due, if one is."""
        turns, below, self.desk = self.turns, self.below, None
        if turns.moving or not below.can_order():
            return
        due = turns.due()
        if due is None and not turns.is_racing(below.followed):
            below.followed = next(filter(turns.is_racing, turns.race.state.timing.order.tolist()))
        below.followed = below.followed if due is None else due
        self.desk = OrderEditor(turns, below.followed)
        self._frame = turns.race.frame()
        self.shell.sound.hush()

    def _follow_next(self) -> None:
        self.below.follow_next(1)
        self._next()

    def _pass_down(self, press: Press) -> None:
        """A spectator's car is given back first, so that a save is still a spectator's."""
        if self.turns.book.borrowed:
            self._finish_turn()
        if Action.PAUSE in press:
            self.below.pause()
        else:
            self.below.press(press - {Action.CONFIRM})

    def _order_switches(self) -> list[Prompt]:
        return order_switches(self.desk) if self.desk else []

    def _race_switches(self) -> list[Prompt]:
        go = "Stop" if self.lookout else "Go" if self.desk else "Skip"
        other = Prompt("Why?", (WHY,), self.below.explain)
        watching = [] if self.turns.people else [Prompt("Next car", (NEXT_CAR,), self._follow_next)]
        return [
            Prompt(go, (GO,), self.go, main=True),
            Prompt("Run on", (RUN_ON,), self.run_on, on=bool(self.lookout)),
            Prompt("Real time", (Action.ORDERS,), self.let_run),
            *watching,
            other,
            Prompt("Menu", (Action.PAUSE,), partial(self._pass_down, frozenset({Action.PAUSE}))),
        ]

    def _readings(self, desk: OrderEditor) -> list[art.Reading]:
        ahead, metric = desk.ahead, self.shell.settings.metric
        if desk.order.recover:
            return [art.RECOVERY]
        armed = ahead.shot.hold is not Hold.UNARMED
        return [
            art.speed_reading(ahead, abs(self._frame.velocity[desk.car]), metric=metric),
            art.steering_reading(desk.order, ahead),
            art.control_reading(ahead),
            art.corner_reading(ahead, metric=metric),
            *([art.shot_reading(desk.order, ahead, self.below.setup)] if armed else []),
        ]

    def _title(self, desk: OrderEditor) -> str:
        turn, setup = f"Turn {int(self.turns.race.time_s) + 1}", self.below.setup
        alone = setup.seats == [desk.car]
        return turn if alone else f"{turn}: {setup.entrants[desk.car].driver}"

    def _note(self, desk: OrderEditor) -> str:
        if desk.changed:
            return "Your own order"
        return self._news or ("Suggested order" if self.turns.people else "The AI's order")
