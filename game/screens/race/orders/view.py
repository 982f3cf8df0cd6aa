"""The view of a race with its clock stopped, in which people give orders."""

from collections.abc import Sequence
from copy import copy
from functools import partial

import pygame

from game.input.actions import DIRECTIONS, Action, Press
from game.input.signals import Control
from game.screens.race.banners import Countdown
from game.screens.race.orders import panel
from game.screens.race.orders.camera import TurnCamera
from game.screens.race.orders.editor import OrderEditor
from game.screens.race.orders.switches import (
    GO,
    NEXT_CAR,
    RUN_ON,
    WHY,
    order_switches,
    use_switches,
)
from game.screens.race.orders.tips import tips_for
from game.screens.race.orders.working import draw_working
from game.screens.race.pit_panel import PitPanel
from game.screens.race.running_match import RunningMatch
from game.screens.race.view import MatchView
from game.screens.tips.box import TipBox
from game.screens.tips.tabletop_settings import TabletopSettings
from game.ui.page import Page
from game.ui.prompts import Prompt, for_control
from physics.controls import TICK_S
from race.broadcast.director import next_in_order
from race.frames.frame import Frame
from race.match import commands
from race.orders.auto_stop import AutoStop
from rules.combat.aim import Hold
from rules.events import Event
from sprites.camera import Lens
from sprites.overlays import order_forecast as art
from sprites.overlays.move_arrow import draw_reach

RUNNING_RATE = 3.0
"""How much faster the cars are shown while the race runs on."""
RUNNING_AGAIN_S = 0.9
UNDER_THE_LIGHTS = 30
UNDER_A_TIP = 184
STAND_IN = "Real time has one wheel, so the AI drives for the others until you stop again."


class OrdersView(MatchView):
    camera: TurnCamera

    def __init__(self, race: RunningMatch, lens: Lens) -> None:
        """The camera begins from what `lens` showed."""
        super().__init__(race)
        assert self.match.turns
        self.turns, race.countdown = self.match.turns, Countdown()
        self.editor: OrderEditor | None = None
        """None while the cars move."""
        self.auto_stop: AutoStop | None = None
        """Set while the race runs on until something happens."""
        self.tip_box = TipBox(TabletopSettings(self.shell))
        self.camera = TurnCamera(lens, car_up=self.shell.settings.car_up)
        self._pit_panels = {seat: PitPanel(race, seat) for seat in self.match.people}
        self._page: Page | None = None
        self._news = ""
        self._frame = race.frame
        race.hud.update(race.frame, [])
        self._next()
        self.camera.glide(self._frame, race.followed, 0)

    def go(self) -> None:
        """Commit the order. While the cars move, skip to the end of their second."""
        self.shell.sound.menu("confirm")
        self._news = ""
        if self.auto_stop:
            self.auto_stop = None
        elif self.editor:
            self.tip_box.dismiss()
            self._seal()
            self._next()
        elif self.match.tick >= 0:
            self._finish_turn()

    def run_on(self) -> None:
        """This order and then the suggested ones. People who share the screen run on together."""
        if self.editor:
            auto_stop = AutoStop(self.turns, self.turns.people or [self.editor.car])
            self.go()
            self.auto_stop = None if self.editor else auto_stop

    def let_run(self) -> None:
        race = self.race
        if len(self.turns.people) > race.wheels:
            self.shell.messages.add(STAND_IN)
        self.match.send(race.followed, commands.RunClock(race.wheels))
        race.world.shakes = True
        if self.match.people and self.match.time_s > 0 and not self.match.settled:
            race.get_ready("Real time", RUNNING_AGAIN_S)

    def handle(self, event: pygame.Event) -> None:
        editor, page = self._shown_editor, self._page
        if editor and event.type == pygame.MOUSEBUTTONDOWN:
            editor.find_reach()
        if editor and page and editor.tip.drag(event, self.camera.lens(page.canvas.size), page):
            editor.follow_tip()
        elif editor and event.type == pygame.MOUSEWHEEL:
            editor.nudge(event.y * 1j)

    def capture(self, control: Control) -> bool:
        if self.shell.settings.bindings.meanings(control) & DIRECTIONS:
            return False
        switches = [*self._race_switches(), *self._order_switches()]
        asked = for_control(switches, control, self.shell.settings.bindings)
        if asked:
            self.shell.sound.menu("move")
            asked.run()
        return asked is not None

    def press(self, press: Press) -> bool:
        if (pit := self._pit_panels.get(self.race.followed)) and pit.press(press):
            return True
        if self.editor and self.editor.tip.press(press):
            self.editor.follow_tip()
        elif Action.CONFIRM in press:
            self.go()
        elif not press & DIRECTIONS:
            self._ask(*press & {Action.PAUSE, Action.SAVE, Action.REWIND, Action.RESTART})
        return True

    def run_clock(self, dt_s: float) -> None:
        if self.turns.moving:
            rate = RUNNING_RATE if self.auto_stop else self.shell.settings.game_speed
            self._move(dt_s * rate, dt_s)
        elif self.editor:
            self.editor.prepare()

    def update(self, dt_s: float) -> None:
        if editor := self._shown_editor:
            editor.tip.update(dt_s)
            self.tip_box.consider(tips_for(editor))
        if not (self.turns.moving or self._can_order):
            self.let_run()
        elif not (editor and editor.tip.dragging):
            followed = self.race.followed
            self.camera.glide(self._frame, followed, dt_s, under_tip=bool(self.tip_box.tip))

    def update_covered(self, dt_s: float) -> None:
        if self.editor:
            self.editor.tip.dragging = False

    def take_in(self, events: Sequence[Event]) -> None:
        self.race.hud.update(self.race.frame, events)

    def draw_world(self) -> None:
        canvas, editor, view = self.shell.canvas, self._shown_editor, self.race.world
        view.shakes = not editor
        view.draw(self._shown(), self.camera)
        if editor and not editor.order.recover:
            lens = self.camera.lens(canvas.size)
            if (outline := editor.outline) is not None:
                draw_reach(canvas, lens, outline)
            art.draw_rivals(canvas, lens, editor.ahead, self.match.setup)
            art.draw_drops(canvas, lens, editor.ahead, self.match.setup)
            art.draw_plan(canvas, lens, editor.ahead)

    def draw(self, page: Page) -> None:
        self._page, editor, metric = page, self._shown_editor, self.shell.settings.metric
        pit = self._pit_panels.get(self.race.followed)
        card = pit.card(page) if pit else None
        self.race.hud.draw(self._shown(), self.camera, by_orders=True, metric=metric, pit=card)
        if not editor:
            strip = panel.draw_strip(page, self._race_switches())
            panel.draw_tab(page, strip, "Running on" if self.auto_stop else "Orders", "")
            return
        area = panel.area_of(page)
        if not editor.order.recover:
            top = page.window.top + (UNDER_A_TIP if self.tip_box.tip else panel.EDGE)
            free = page.pixels((area.x, top, area.w, area.y - top - panel.TAB_HEIGHT - panel.EDGE))
            lens = self.camera.lens(page.canvas.size)
            art.draw_notes(page.canvas, lens, editor.ahead, self.match.setup, free, metric=metric)
        rows = self._order_switches(), self._race_switches()
        panel.draw_panel(page, self._readings(editor), rows, editor.nudge)
        panel.draw_tab(page, area, self._title(editor), self._note(editor))
        if not editor.order.recover:
            panel.draw_gauge_tab(page, area, editor.ahead)
            draw_working(page, self.race.hud, editor.ahead, metric=metric)
        lower = copy(page)
        lower.window = page.window.move(0, UNDER_THE_LIGHTS)
        self.tip_box.draw(lower)

    @property
    def _can_order(self) -> bool:
        return self.match.allows(commands.StopClock)

    @property
    def _shown_editor(self) -> OrderEditor | None:
        return self.editor if self.editor and self.editor.ready else None

    def _shown(self) -> Frame:
        editor = self._shown_editor
        return editor.sighted(self._frame) if editor else self._frame

    def _move(self, race_s: float, dt_s: float) -> None:
        events = self.race.pass_time(min(race_s, self.turns.ticks_left * TICK_S), dt_s)
        self._frame = self.race.frame
        if self.auto_stop:
            self.auto_stop.note(events)
        if self.turns.moving or not self.match.turns:  # A fight's verdict ends the orders.
            return
        if self.auto_stop and self._can_order:
            self._news = self.auto_stop.reason() or ""
            while not (self._news or self.turns.moving):
                self._seal()
        if not self.turns.moving:
            self.auto_stop = None
        self._next()

    def _finish_turn(self) -> None:
        self.auto_stop = None
        self._move(self.turns.ticks_left * TICK_S, TICK_S)

    def _next(self) -> None:
        """Lay out the order that is due, if one is."""
        turns, race, self.editor = self.turns, self.race, None
        if turns.moving or not self._can_order:
            return
        self._frame, due = self.match.frame(), turns.due()
        if due is None and not turns.is_racing(race.followed):
            race.followed = next(filter(turns.is_racing, self._frame.place.argsort().tolist()))
        race.followed = race.followed if due is None else due
        self.editor = OrderEditor(self.match, turns, race.followed)
        self.shell.sound.hush()

    def _seal(self) -> None:
        due = self.turns.due()
        self.match.send(self.race.followed if due is None else due, commands.SealOrder())

    def _follow_next(self) -> None:
        self.race.followed = next_in_order(self._frame, self.race.followed, 1)
        self._next()

    def _ask(self, *actions: Action) -> None:
        """A spectator's car is given back first, so that a save is still a spectator's."""
        if actions and self.turns.state.borrowed:
            self._finish_turn()
        self.race.ask(*actions)

    def _order_switches(self) -> list[Prompt]:
        return order_switches(self.editor) if self.editor else []

    def _race_switches(self) -> list[Prompt]:
        go = "Stop" if self.auto_stop else "Go" if self.editor else "Skip"
        other = Prompt("Why?", (WHY,), partial(self.race.ask, Action.WHY))
        watching = [] if self.turns.people else [Prompt("Next car", (NEXT_CAR,), self._follow_next)]
        return [
            Prompt(go, (GO,), self.go, main=True),
            Prompt("Run on", (RUN_ON,), self.run_on, on=bool(self.auto_stop)),
            *[Prompt("Real time", (Action.ORDERS,), self.let_run)] * self.match.policy.real_time,
            *watching,
            *(use_switches(self.editor) if self.editor else []),
            other,
            Prompt("Menu", (Action.PAUSE,), partial(self._ask, Action.PAUSE)),
        ]

    def _readings(self, editor: OrderEditor) -> list[art.Reading]:
        ahead, metric = editor.ahead, self.shell.settings.metric
        if editor.order.recover:
            return [art.RECOVERY]
        armed = ahead.shot.hold is not Hold.UNARMED
        return [
            art.speed_reading(ahead, abs(self._frame.velocity[editor.car]), metric=metric),
            art.steering_reading(editor.order, ahead),
            art.control_reading(ahead),
            art.corner_reading(ahead, metric=metric),
            *([art.shot_reading(editor.order, ahead, self.match.setup)] if armed else []),
            *(art.incoming_reading(shot, self.match.setup) for shot in ahead.incoming[:1]),
        ]

    def _title(self, editor: OrderEditor) -> str:
        turn, setup = f"Turn {self.match.turn}", self.match.setup
        alone = setup.seats == [editor.car]
        return turn if alone else f"{turn}: {setup.entrants[editor.car].driver}"

    def _note(self, editor: OrderEditor) -> str:
        if editor.changed:
            return "Your own order"
        return self._news or ("Suggested order" if self.turns.people else "The AI's order")
