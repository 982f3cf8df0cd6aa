"""A race with a person at the wheel."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pygame
from pygame import FRect

from ai.guidance import Guidance
from game.input.actions import Action, Press
from game.input.signals import Device
from game.live import LiveRace
from game.screens.kit.art import SLANT
from game.screens.kit.page import WIDTH, Page
from game.screens.kit.prompts import Prompt, draw_prompt_bar
from game.screens.kit.widgets import Button, Row
from game.screens.legend import WIDE, clearest_place, draw_legend
from game.screens.pause import PAD_LOST
from game.screens.showing import Showing
from physics.controls import TICK_S, Controls
from race.replay.rewind import Rewinder
from rules.arrays import Points
from rules.events import Event, Finish
from sprites.effects.jolts import jolt
from sprites.palette import ACCENT, NIGHT, Colour
from sprites.wording import ordinal

LEGEND_UNTIL_S = 1.0
"""After lights out."""
LEGEND_CLEARS_M = np.arange(-30.0, 150.0, 5.0)
"""The stretch of road, from the car, that the legend keeps away from."""
FLAG = FRect(WIDTH / 2 - 230, 104, 460, 96)
CHEQUER = 24
STUNNED_S = 1.5
"""After a wreck, steering and firing mean nothing for this long, so that they choose nothing."""
WAYS_ON_Y = 116
"""From the top of the window: under the HUD's banner."""
REWOUND_S = 1.2
"""To get ready after a rewind."""
NO_RECORD = "The race then sets no record."


class Racing(Showing):
    background: Colour | None = None
    legend_area = WIDE
    strict = False
    """The result counts for something: there is no rewinding, and no handing over."""
    _guidance: Guidance | None = None
    _out_for_s = 0.0

    @property
    def helped(self) -> bool:
        return self.shell.settings.braking_help.applies(self.setup)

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
        if self._ai_drives():
            rows.append(Button("Take the wheel", self.take_back))
        elif not (self.strict or self.can_hurry()):
            rows.append(Button("Let the AI drive", self.hand_over, NO_RECORD))
        return rows

    def lingers(self) -> bool:
        """Someone who is wrecked may want to rewind."""
        return self._is_out() and self.can_rewind()

    def drive(self) -> Mapping[int, Controls]:
        race, seats = self.live.race, zip(self.own_cars, self.shell.seats, strict=False)
        asked = {car: seat.controls(TICK_S) for car, seat in seats}
        if self.helped:
            return {car: race.braking_help(car, controls) for car, controls in asked.items()}
        return asked

    def press(self, press: Press) -> None:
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
            in_hand = any(seat.pad == event.instance_id for seat in self.shell.seats)
            if in_hand and self.shell.presses.device is Device.PAD:
                self.pause(PAD_LOST)

    def take_in(self, events: Sequence[Event]) -> None:
        """The flag has a banner of its own here, and only a lap that counts is called a best."""
        keeper, slowed = self.keepers[0], self.shell.settings.game_speed < 1
        to_beat_s = keeper.best_s
        if self.live.race.state.unofficial or self.by_orders:
            self._void_laps()
        counted = [each.note(events, slowed=slowed) for each in self.keepers]
        self.hud.personal_best_s = to_beat_s if counted[0] else None
        super().take_in([event for event in events if not isinstance(event, Finish)])
        self.hud.personal_best_s = keeper.best_s
        if self.shell.settings.rumble:
            self._rumble(events)

    def draw_world(self) -> None:
        settings, driving = self.shell.settings, not self.live.frame.finished[self.own_cars[0]]
        aided = driving and (settings.racing_line or settings.corner_cue)
        self._guidance = self.live.race.guidance(self.followed) if aided else None
        line = self._guidance if settings.racing_line else None
        self.view.draw(self.live.frame, self.camera, line)

    def draw(self, page: Page) -> None:
        super().draw(page)
        frame, settings = self.live.frame, self.shell.settings
        cue = self._guidance.cue if self._guidance and settings.corner_cue else None
        recover, fire = (
            None if self._is_out() or self._ai_drives() else self.control_for(action)
            for action in (Action.RECOVER, Action.FIRE)
        )
        self.hud.draw(
            frame, self.camera, cue=cue, metric=settings.metric, recover_key=recover, fire_key=fire
        )
        if self._is_out():
            self._draw_ways_on(page)
        elif self._ai_drives():
            prompt = Prompt("The AI is driving. Take the wheel", (Action.CONFIRM,), self.take_back)
            draw_prompt_bar(page, [prompt], WIDTH / 2, page.window.top + WAYS_ON_Y)
        elif frame.time_s < LEGEND_UNTIL_S:
            if frame.time_s < 0 or self.legend_area is WIDE:
                self.legend_area = clearest_place(page, self._road_ahead(page))
            draw_legend(page, self.legend_area)
        elif frame.finished[self.followed]:
            self._draw_flag(page, int(frame.place[self.followed]))

    def leave(self) -> None:
        super().leave()
        self._rewinder.stop()

    def _run(self, live: LiveRace) -> None:
        super()._run(live)
        self._rewinder = Rewinder(live.race)

    def _is_out(self) -> bool:
        return bool(self.live.frame.out[self.own_cars].all())

    def _ai_drives(self) -> bool:
        return not (self.live.race.seats or self.can_hurry())

    def _rumble(self, events: Sequence[Event]) -> None:
        if self.shell.presses.device is Device.PAD:
            for car, seat in zip(self.own_cars, self.shell.seats, strict=False):
                if strength := jolt(events, self.live.frame, car):
                    self.shell.pads.rumble(seat.pad, strength)

    def _draw_ways_on(self, page: Page) -> None:
        if self._out_for_s < STUNNED_S:
            return
        prompts = [
            *[Prompt("Rewind", (Action.REWIND,), self.rewind)] * self.can_rewind(),
            Prompt("Restart", (Action.RESTART,), self.restart),
            Prompt("Watch on", (Action.LEFT, Action.RIGHT), partial(self.follow_next, -1)),
            Prompt("Why?", (Action.WHY,), self.explain),
            Prompt("Results", (Action.CONFIRM,), self.hurry),
        ]
        draw_prompt_bar(page, prompts, WIDTH / 2, page.window.top + WAYS_ON_Y)

    def _road_ahead(self, page: Page) -> Points:
        """In the window's pixels."""
        road = self.course.road
        stations_m = self.live.frame.distance_m[self.followed] + LEGEND_CLEARS_M
        return self.camera.lens(page.canvas.size).to_screen(road.points[road.index(stations_m)])

    def _draw_flag(self, page: Page, place: int) -> None:
        page.slab(FLAG, ACCENT)
        for row in range(int(FLAG.h / CHEQUER)):
            for column in range(row % 2, 3, 2):
                lean = SLANT * (FLAG.h - (row + 1) * CHEQUER)
                top, width = FLAG.y + row * CHEQUER, CHEQUER * (1 + SLANT)
                for left in (FLAG.left, FLAG.right - 3 * CHEQUER - SLANT * FLAG.h):
                    page.slab((left + lean + column * CHEQUER, top, width, CHEQUER), NIGHT)
        verdict = "YOU WIN" if place == 1 else f"{ordinal(place)} place"
        page.text(verdict, FLAG.center, 52, NIGHT, anchor="center", bold=True, width=FLAG.w - 190)
        prompt = Prompt("Results", (Action.CONFIRM,), self.hurry)
        draw_prompt_bar(page, [prompt], FLAG.centerx, FLAG.bottom + 32)
