"""The view of one person at the wheel, with the whole window to themselves."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from game.input.actions import Action, Press
from game.input.signals import Control, Device
from game.screens.dialogs.pause import PAD_LOST
from game.screens.race.banners import BOX, FLAG, draw_flag
from game.screens.race.cockpit import STUNNED_S, Cockpit
from game.screens.race.running_match import RunningMatch
from game.screens.race.view import MatchView
from game.ui import controls_card
from game.ui.controls_card import TALL, WIDE, draw_legend, draw_reminders, reminders_shape
from game.ui.page import WIDTH, Page
from game.ui.prompts import Prompt, draw_prompt_bar
from game.ui.widgets import Button, Row
from race.match import commands
from race.seats import Controller
from rules.arrays import Points

LEGEND_UNTIL_S = 1.0
"""The legend of the controls stays for this long after lights out."""
LEGEND_CLEARS_M = np.arange(-30.0, 150.0, 5.0)
"""The stretch of road, from the car, that the legend keeps away from."""
PROMPTS_Y = 116
"""Prompts stand this far from the top of the window, under the HUD's banner."""
GAP, CAR_ROOM = 6, 60


class DrivingView(MatchView):
    """Of several people who take turns to give orders, one drives, and the AI does for the rest."""

    def __init__(self, race: RunningMatch) -> None:
        super().__init__(race)
        people, controller = self.match.people, self.match.controller
        seat = race.followed = max(people, key=lambda each: controller(each) is Controller.PERSON)
        for other in set(people) - {seat} if not self.match.turns else ():
            self.match.send(other, commands.StandIn())
        self.cockpit = Cockpit(race, seat, race.options.driver or self.shell.seats[0], race.hud)
        self.cockpits = [self.cockpit]
        self.camera, self.legend_area = self.cockpit.camera, WIDE

    @property
    def _stunned(self) -> bool:
        return self.match.people_out and self.cockpit.done_s < STUNNED_S

    @property
    def _ai_drives(self) -> bool:
        return not (self.cockpit.driving or self.race.frame.finished[self.cockpit.seat])

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.WINDOWFOCUSLOST and not self.match.settled:
            self.race.pause("")
        elif event.type == pygame.CONTROLLERDEVICEREMOVED and not self.match.settled:
            in_hand = self.cockpit.controls.pad == event.instance_id
            if in_hand and self.shell.presses.device is Device.PAD:
                self.race.pause(PAD_LOST)

    def capture(self, control: Control) -> bool:
        """Half a keyboard has meanings of its own."""
        driver = self.race.options.driver
        press = driver.meanings(control) if driver and driver.half else frozenset()
        if press and not self.press(press):
            self.race.ask(*press)
        return bool(press)

    def press(self, press: Press) -> bool:
        if self.cockpit.press(press):
            return True
        if press & {Action.REWIND, Action.RESTART, Action.WHY, Action.PAUSE}:
            return Action.CONFIRM in press and self._confirm()
        if self.match.people_out and press & {Action.LEFT, Action.RIGHT} and not self._stunned:
            self.cockpit.watch_next(-1 if Action.LEFT in press else 1)
            return True
        return self._stunned or (Action.CONFIRM in press and self._confirm())

    def update(self, dt_s: float) -> None:
        """Someone who is wrecked may want to rewind, so the results wait."""
        self.cockpit.update(dt_s)
        self.race.followed = self.cockpit.watched
        self.lingers = self.match.people_out and self.match.allows(commands.Rewind)
        if self._stunned:
            self.shell.presses.stop_repeating()

    def update_covered(self, dt_s: float) -> None:
        self.cockpit.aim()

    def menu_rows(self) -> list[Row]:
        return wheel_rows(self.race, self.cockpit.seat)

    def draw_world(self) -> None:
        self.cockpit.draw_world()

    def draw(self, page: Page) -> None:
        race, page = self.race, self._own(page)
        race.countdown.draw(page, page.window.top + self.car_px().imag / page.scale)
        self.cockpit.draw(page)
        if race.options.banners:
            self._draw_banner(page)
        if race.options.controls_in_countdown and race.countdown.running and race.frame.time_s > 1:
            self._draw_beside_countdown(page)

    def draw_legend(self, page: Page) -> None:
        super().draw_legend(self._own(page))

    def _own(self, page: Page) -> Page:
        if driver := self.race.options.driver:
            return page.seen_by(driver.bindings, driver.device, self.shell.pads.names(driver.pad))
        return page

    def _confirm(self) -> bool:
        if self.match.settled:
            self.race.hurry()
        elif self._ai_drives:
            self.race.take_wheel(self.cockpit.seat)
        else:
            return False
        return True

    def _draw_banner(self, page: Page) -> None:
        """What the start, the flag, a wreck or the AI's turn at the wheel calls for."""
        race, frame, seat = self.race, self.race.frame, self.cockpit.seat
        prompts, y = [], page.window.top + PROMPTS_Y * page.hud_share
        results = Prompt(race.options.finish_label, (Action.CONFIRM,), race.hurry)
        if self.match.people_out:
            prompts = [] if self._stunned else [*self._after_a_wreck(), results]
        elif self._ai_drives:
            prompts = [
                Prompt("The AI is driving. Take the wheel", (Action.CONFIRM,), self._confirm)
            ]
        elif frame.time_s < LEGEND_UNTIL_S and not race.countdown.running:
            self._draw_grid_legend(page)
        elif frame.finished[seat]:
            prompts, flag = [results], FLAG.move_to(top=FLAG.top * page.hud_share)
            if len(frame.place) > 1:
                draw_flag(page, int(frame.place[seat]), flag)
                y = flag.bottom + 32
        if prompts:
            draw_prompt_bar(page, prompts, WIDTH / 2, y)

    def _after_a_wreck(self) -> list[Prompt]:
        def asking(label: str, action: Action) -> Prompt:
            return Prompt(label, (action,), partial(self.race.ask, action))

        return [
            *[asking("Rewind", Action.REWIND)] * self.match.allows(commands.Rewind),
            *[asking("Restart", Action.RESTART)] * self.match.allows(commands.Restart),
            Prompt("Watch on", (Action.LEFT, Action.RIGHT), step=self.cockpit.watch_next),
            asking("Why?", Action.WHY),
        ]

    def _draw_grid_legend(self, page: Page) -> None:
        frame, without, seat = self.race.frame, self.race.idle_actions, self.cockpit.seat
        known = self.cockpit.knows_controls
        if frame.time_s < 0 or self.legend_area is WIDE:
            shapes = [reminders_shape(page, without)] if known else [WIDE, TALL]
            in_view = np.append(self._road_ahead(), self.lens().to_screen(frame.position))
            self.legend_area = controls_card.clearest_place(page, in_view, shapes)
        if not (frame.notice[seat] or frame.penalty_s[seat]):
            (draw_reminders if known else draw_legend)(page, self.legend_area, without=without)

    def _draw_beside_countdown(self, page: Page) -> None:
        """The controls, if the HUD leaves room: behind the car, but never over it."""
        left = TALL.move_to(topright=(BOX.left - GAP, BOX.top))
        right = TALL.move_to(topleft=(BOX.right + GAP, BOX.top))
        car_px = self.car_px()
        going_right = self._road_ahead().real.mean() > car_px.real
        behind, ahead = (left, right) if going_right else (right, left)
        car = complex(*page.window.topleft) + car_px / page.scale
        hidden = behind.inflate(CAR_ROOM, CAR_ROOM).collidepoint(car.real, car.imag)
        if hidden:
            behind.centerx = car.real + (TALL.w + CAR_ROOM) / 2 * (-1 if going_right else 1)
        if left.x >= page.window.left + controls_card.HUD_SIDES * page.hud_share:
            area = behind if page.window.contains(behind) else ahead
            draw_legend(page, area, without=self.race.idle_actions)

    def _road_ahead(self) -> Points:
        """Where the road ahead lies, in the window's pixels."""
        road = self.match.course.road
        stations_m = self.race.frame.distance_m[self.cockpit.seat] + LEGEND_CLEARS_M
        return self.lens().to_screen(road.points[road.index(stations_m)])


def wheel_rows(race: RunningMatch, seat: int) -> list[Row]:
    """The pause menu's row that gives this car to the AI, or takes it from the AI."""
    match = race.match

    def row(id: str, label: str, hint: str, act: Callable[[], object]) -> list[Row]:
        def resume_and_act() -> None:
            race.shell.close(race.shell.stack[-1])
            act()

        return [Button(label, resume_and_act, hint).known_as(id)]

    if match.controller(seat) is Controller.PERSON:
        act = partial(match.send, seat, commands.HandOver())
        rows = row("hand_over", "Let the AI drive", "The race then sets no record.", act)
        return rows * match.allows(commands.HandOver, seat)
    guest = f"Drive {match.setup.entrants[seat].driver}'s car, for no record."
    hint, take = guest * (seat not in match.people), partial(race.take_wheel, seat)
    return row("take_wheel", "Take the wheel", hint, take) * match.allows(commands.TakeWheel, seat)
