"""A race of AI against AI, following any car."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect, Rect

from game.input.actions import Action, Press
from game.screens.kit.page import Page, Spot
from game.screens.kit.prompts import Prompt, draw_prompts
from game.screens.showing import Showing
from physics.controls import Controls
from sprites.palette import ACCENT, MUTED

CARD = FRect(0, 0, 196, 178)
CARD_FROM_CORNER = (-16, 150)
"""From the window's top right: under the HUD's times."""
CLICK_REACH = 22


class Watching(Showing):
    def drive(self) -> Mapping[int, Controls]:
        return {}

    def press(self, press: Press) -> None:
        if Action.WHY in press:
            self.explain()
        elif press & {Action.LEFT, Action.UP}:
            self.follow_next(-1)
        elif press & {Action.RIGHT, Action.DOWN}:
            self.follow_next(1)
        else:
            super().press(press)

    def draw(self, page: Page) -> None:
        frame = self.live.frame
        self.hud.draw(frame, self.camera, metric=self.shell.settings.metric)
        page.spot(page.window, Spot(wheel=lambda notch: self.follow_next(-notch)))
        lens = self.camera.lens(page.canvas.size)
        for car in (~frame.cleared).nonzero()[0].tolist():
            at = lens.to_screen(complex(frame.position[car]))
            target = page.from_pixels(Rect(at.real, at.imag, 0, 0))
            target.inflate_ip(2 * CLICK_REACH, 2 * CLICK_REACH)
            page.spot(target, Spot(click=partial(self.follow, car)))
        self._draw_card(page, CARD.move_to(topright=page.window.topright).move(CARD_FROM_CORNER))

    def _draw_card(self, page: Page, area: FRect) -> None:
        entrant, (x, y) = self.setup.entrants[self.followed], area.midtop
        page.panel(area, radius=8)
        page.text(entrant.driver, (x, y + 26), 24, ACCENT, anchor="center", bold=True, width=130)
        page.text(entrant.car.name, (x, y + 54), 15, MUTED, anchor="center", width=area.w - 20)
        for step in (-1, 1):
            arrow = FRect(0, 0, 60, 52).move_to(center=(x + step * 78, y + 26))
            page.arrow(arrow.center, step, 15, MUTED)
            page.spot(arrow, Spot(click=partial(self.follow_next, step)))
        prompts = [
            Prompt("Change car", (Action.LEFT, Action.RIGHT), partial(self.follow_next, 1)),
            Prompt("Why?", (Action.WHY,), self.explain),
            Prompt("Results", (Action.CONFIRM,), self.hurry)
            if self.can_hurry()
            else Prompt("Pause", (Action.PAUSE,), self.pause),
        ]
        for row, prompt in enumerate(prompts):
            draw_prompts(page, [prompt], area.x + 14, y + 90 + 32 * row)
