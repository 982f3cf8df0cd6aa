"""A race with a person at the wheel."""

from collections.abc import Mapping, Sequence

import numpy as np
import pygame
from pygame import FRect

from ai.guidance import Guidance
from game.input.actions import Action
from game.input.names import name_of
from game.input.signals import Device
from game.screens.kit.art import SLANT
from game.screens.kit.page import WIDTH, Page
from game.screens.kit.prompts import Prompt, draw_prompt_bar
from game.screens.legend import WIDE, clearest_place, draw_legend
from game.screens.pause import PAD_LOST
from game.screens.showing import Showing
from physics.controls import TICK_S, Controls
from rules.arrays import Points
from rules.events import Event, Finish
from sprites.palette import ACCENT, NIGHT
from sprites.wording import ordinal

LEGEND_UNTIL_S = 1.0
"""After lights out."""
LEGEND_CLEARS_M = np.arange(-30.0, 150.0, 5.0)
"""The stretch of road, from the car, that the legend keeps away from."""
FLAG = FRect(WIDTH / 2 - 230, 104, 460, 96)
CHEQUER = 24


class Racing(Showing):
    legend_area = WIDE
    _guidance: Guidance | None = None

    def drive(self) -> Mapping[int, Controls]:
        race, seats = self.live.race, zip(self.setup.seats, self.shell.seats, strict=True)
        asked = {car: seat.controls(TICK_S) for car, seat in seats}
        if self.shell.settings.braking_help.applies(self.setup):
            return {car: race.braking_help(car, controls) for car, controls in asked.items()}
        return asked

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
        counted = [each.note(events, slowed=slowed) for each in self.keepers]
        self.hud.personal_best_s = to_beat_s if counted[0] else None
        super().take_in([event for event in events if not isinstance(event, Finish)])
        self.hud.personal_best_s = keeper.best_s

    def draw_world(self) -> None:
        settings, driving = self.shell.settings, not self.live.frame.finished[self.followed]
        aided = driving and (settings.racing_line or settings.corner_cue)
        self._guidance = self.live.race.guidance(self.followed) if aided else None
        line = self._guidance if settings.racing_line else None
        self.view.draw(self.live.frame, self.camera, line)

    def draw(self, page: Page) -> None:
        frame, settings = self.live.frame, self.shell.settings
        cue = self._guidance.cue if self._guidance and settings.corner_cue else None
        recover = name_of(page.bindings.controls(Action.RECOVER, page.device)[0])
        self.hud.draw(frame, self.camera, cue=cue, metric=settings.metric, recover_key=recover)
        if frame.time_s < LEGEND_UNTIL_S:
            if frame.time_s < 0:
                self.legend_area = clearest_place(page, self._road_ahead(page))
            draw_legend(page, self.legend_area)
        elif frame.finished[self.followed]:
            self._draw_flag(page, int(frame.place[self.followed]))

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
