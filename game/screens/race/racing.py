"""A race with a person at the wheel."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pygame

from game.input.actions import Action, Press
from game.input.signals import Device
from game.live_race import LiveRace
from game.screens.race.cockpit import Cockpit, Overlay
from game.screens.race.finish_banner import FLAG, draw_flag
from game.screens.race.pause import PAD_LOST
from game.screens.race.showing import Showing
from game.ui.controls_card import (
    TALL,
    WIDE,
    clearest_place,
    draw_legend,
    draw_reminders,
    reminders_shape,
)
from game.ui.page import WIDTH, Page
from game.ui.prompts import Prompt, draw_prompt_bar
from game.ui.widgets import Button, Row
from physics.controls import Controls
from race.replay.rewind import Rewinder
from race.saves.realtime import is_sound
from rules.arrays import Points
from rules.events import Event
from sprites.palette import Colour

LEGEND_UNTIL_S = 1.0
"""After lights out."""
LEGEND_CLEARS_M = np.arange(-30.0, 150.0, 5.0)
"""The stretch of road, from the car, that the legend keeps away from."""
STUNNED_S = 1.5
"""After a wreck, steering and firing mean nothing for this long, so that they choose nothing."""
WAYS_ON_Y = 116
"""From the top of the window: under the HUD's banner."""
REWOUND_S = 1.2
"""To get ready after a rewind."""
CHECKPOINT_S = 10.0
"""Of a race that counts, a kill or a power cut takes back no more than this."""
NO_RECORD = "The race then sets no record."


class Racing(Showing):
    background: Colour | None = None
    legend_area = WIDE
    strict = False
    """The result counts for something: there is no rewinding, and no handing over."""
    keeps_laps = True
    """A good lap is a personal best."""
    _out_for_s = 0.0
    _checked: tuple[float, int] | None = None
    """The period of the race at the last checkpoint, and how many people were home or out."""

    @property
    def helped(self) -> bool:
        return self.shell.settings.braking_help.applies(self.setup)

    def overlays(self, cockpit: Cockpit) -> list[Overlay]:
        """What lies over a seat's view. They are made afresh for each start."""
        return []

    def can_chart(self) -> bool:
        return not self.strict and super().can_chart()

    def can_rewind(self) -> bool:
        """One person, once under way and until they take the flag."""
        racing = self._is_out() or not self.can_hurry()
        return not self.strict and len(self.own_cars) == 1 and self.live.race.time_s > 0 and racing

    def rewind(self) -> None:
        self.shell.uncover(self)
        self.live.go_back(self._rewinder.rewind())
        self._run_on()
        self.get_ready("Rewound", REWOUND_S)

    def hand_over(self) -> None:
        self.shell.uncover(self)
        self.live.race.hand_to_ai(self.own_cars[0])

    def take_back(self) -> None:
        self.shell.uncover(self)
        self.live.race.take_wheel(self.own_cars[0])
        self.get_ready("Your car")

    def offers(self) -> list[Row]:
        rows = super().offers()
        if self.can_rewind():
            hint = f"{self.control_for(Action.REWIND)} does it too. {NO_RECORD}"
            rows.append(Button("Rewind ten seconds", self.rewind, hint))
        if self._ai_drives() and self.wheels == 1:
            rows.append(Button("Take the wheel", self.take_back))
        elif not (self.strict or self.can_hurry()) and self.wheels == 1:
            rows.append(Button("Let the AI drive", self.hand_over, NO_RECORD))
        return rows

    def lingers(self) -> bool:
        """Someone who is wrecked may want to rewind."""
        return self._is_out() and self.can_rewind()

    def drive(self) -> Mapping[int, Controls]:
        return {cockpit.car: cockpit.controls() for cockpit in self.cockpits}

    def press(self, press: Press) -> None:
        if self.cockpits[0].press(press):
            return
        if Action.REWIND in press and self.can_rewind():
            self.rewind()
        elif Action.REWIND in press and self.strict:
            self.shell.messages.add("This race cannot be rewound.")
        elif Action.CONFIRM in press and self._ai_drives():
            self.take_back()
        elif not self._is_out() or press & {Action.RESTART, Action.WHY, Action.PAUSE}:
            super().press(press)
        elif self._out_for_s < STUNNED_S:
            return
        elif press & {Action.LEFT, Action.RIGHT}:
            self.follow_next(-1 if Action.LEFT in press else 1)
        else:
            super().press(press)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        if not self._is_out():
            self._out_for_s = 0.0
        elif self._out_for_s < STUNNED_S:
            self._out_for_s += dt_s
            self.shell.presses.stop_repeating()

    def handle(self, event: pygame.Event) -> None:
        if self.can_hurry():
            return
        if event.type == pygame.WINDOWFOCUSLOST:
            self.pause()
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            in_hand = self.cockpits[0].seat.pad == event.instance_id
            if in_hand and self.shell.presses.device is Device.PAD:
                self.pause(PAD_LOST)

    def take_in(self, events: Sequence[Event]) -> None:
        if self.live.race.state.unofficial or self.by_orders:
            self._void_laps()
        for cockpit in self.cockpits:
            cockpit.take_in(events)
        frame = self.live.frame
        reached = frame.time_s // CHECKPOINT_S, int(frame.finished[self.own_cars].sum())
        if self.strict and frame.time_s > 0 and reached != self._checked:
            self._checked = reached
            self.checkpoint()

    def draw_world(self) -> None:
        self.cockpits[0].draw_world()

    def draw(self, page: Page) -> None:
        super().draw(page)
        self.cockpits[0].draw(page)
        self._draw_moment(page)

    def _draw_moment(self, page: Page) -> None:
        """What the start, the flag, a wreck or the AI's turn at the wheel calls for."""
        frame = self.live.frame
        if self._is_out():
            self._draw_ways_on(page)
        elif self._ai_drives():
            prompt = Prompt("The AI is driving. Take the wheel", (Action.CONFIRM,), self.take_back)
            draw_prompt_bar(page, [prompt], WIDTH / 2, page.window.top + WAYS_ON_Y * page.hud_share)
        elif frame.time_s < LEGEND_UNTIL_S:
            self._draw_grid_legend(page)
        elif frame.finished[self.followed]:
            flag = FLAG.move_to(top=FLAG.top * page.hud_share)
            draw_flag(page, int(frame.place[self.followed]), flag)
            prompt = Prompt("Results", (Action.CONFIRM,), self.hurry)
            draw_prompt_bar(page, [prompt], flag.centerx, flag.bottom + 32)

    def _draw_grid_legend(self, page: Page) -> None:
        frame, without = self.live.frame, self.idle_actions
        known = self.cockpits[0].knows_controls
        if frame.time_s < 0 or self.legend_area is WIDE:
            shapes = [reminders_shape(page, without)] if known else [WIDE, TALL]
            cars = self.camera.lens(page.canvas.size).to_screen(frame.position)
            self.legend_area = clearest_place(page, np.append(self._road_ahead(page), cars), shapes)
        if not (frame.notice[self.followed] or frame.penalty_s[self.followed]):
            (draw_reminders if known else draw_legend)(page, self.legend_area, without=without)

    def leave(self) -> None:
        """What is saved of a race that a crash has spoilt is from ten seconds before."""
        live = self.live
        if self.shell.crashed and len(self.own_cars) == 1 and not is_sound(live.race):
            unofficial, live.race = live.race.state.unofficial, self._rewinder.rewind()
            live.race.state.unofficial = unofficial
        super().leave()
        self._rewinder.stop()

    def _run(self, live: LiveRace) -> None:
        super()._run(live)
        self._rewinder = Rewinder(live.race)
        if len(self.own_cars) > 1:
            self._rewinder.stop()
        self.cockpits = self._seat_people()
        for cockpit in self.cockpits:
            cockpit.overlays = self.overlays(cockpit)

    def _seat_people(self) -> Sequence[Cockpit]:
        return [Cockpit(self, self.keepers[0], self.shell.seats[0], self.camera, self.hud)]

    def _is_out(self) -> bool:
        return bool(self.live.frame.out[self.own_cars].all())

    def _ai_drives(self) -> bool:
        return not (self.live.race.seats or self.can_hurry())

    def _draw_ways_on(self, page: Page) -> None:
        if self._out_for_s < STUNNED_S:
            return
        prompts = [
            *[Prompt("Rewind", (Action.REWIND,), self.rewind)] * self.can_rewind(),
            *[Prompt("Restart", (Action.RESTART,), self.restart)] * self.can_restart(),
            Prompt("Watch on", (Action.LEFT, Action.RIGHT), partial(self.follow_next, -1)),
            Prompt("Why?", (Action.WHY,), self.explain),
            Prompt("Results", (Action.CONFIRM,), self.hurry),
        ]
        draw_prompt_bar(page, prompts, WIDTH / 2, page.window.top + WAYS_ON_Y * page.hud_share)

    def _road_ahead(self, page: Page) -> Points:
        """In the window's pixels."""
        road = self.course.road
        stations_m = self.live.frame.distance_m[self.followed] + LEGEND_CLEARS_M
        return self.camera.lens(page.canvas.size).to_screen(road.points[road.index(stations_m)])
