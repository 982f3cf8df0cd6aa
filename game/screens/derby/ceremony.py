"""The first three on their steps."""

import math
import random

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.derby.cards import draw_face
from game.screens.derby.game import played_by
from game.screens.results.podium import STEPS
from game.screens.screen import Screen
from game.shell import Shell
from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from race.derby.race import DerbyRace
from sprites.animals.coats import COLOURS
from sprites.derby.bunting import draw_backcloth
from sprites.palette import NIGHT, WHITE, mix

FLOOR = 640
STEP_WIDTH = 250
STEP_GROWTH = 1.35
FACE = 190
CONFETTI = 130
LINGERS_S = 0.6
"""A press meant to skip the last move does not skip this too."""


class Ceremony(Screen):
    def __init__(self, shell: Shell, race: DerbyRace) -> None:
        super().__init__(shell)
        self._race, self._age_s = race, 0.0
        chance = random.Random(race.setup.seed)
        self._confetti = [(chance.random(), chance.random()) for _ in range(CONFETTI)]

    def press(self, press: Press) -> None:
        if press & {Action.CONFIRM, Action.BACK} and self._age_s > LINGERS_S:
            self.back()

    def update(self, dt_s: float) -> None:
        self._age_s += dt_s

    def draw(self, page: Page) -> None:
        race, window = self._race, page.window
        draw_backcloth(page.canvas)
        page.fill((window.x, FLOOR, window.w, window.bottom - FLOOR + 1), NIGHT)
        self._draw_confetti(page)
        headline = f"{race.names[race.state.finishers[0]]} wins!".upper()
        page.text(headline, (WIDTH / 2, 110), 60, anchor="center", bold=True, width=WIDTH - 120)
        for place, (car, step) in enumerate(zip(race.state.finishers, STEPS, strict=False), 1):
            column, height, metal = step
            block = FRect(0, 0, STEP_WIDTH, height * STEP_GROWTH)
            block.midbottom = (WIDTH / 2 + column * (STEP_WIDTH + 6), FLOOR)
            hop = abs(math.sin(self._age_s * 4 + place)) * 30 / place
            draw_face(
                page,
                race,
                car,
                FRect(0, 0, FACE, FACE).move_to(midbottom=block.midtop).move(0, -hop),
            )
            page.fill(block, metal)
            page.fill(block.move_to(height=10), mix(metal, WHITE, 0.5))
            lines = (
                (str(place), 46, 50),
                (race.play.animal(car).name, 90, 26),
                (played_by(race, car), 118, 18),
            )
            for text, down, size in lines:
                at = (block.centerx, block.y + down)
                page.text(text, at, size, NIGHT, anchor="center", bold=True, width=block.w - 16)
        page.spot(window, Hotspot(click=self.back))
        draw_prompts(page, [Prompt("Results", (Action.CONFIRM,), self.back)])

    def _draw_confetti(self, page: Page) -> None:
        window, colours = page.window, [*COLOURS.values(), WHITE]
        for number, (across, phase) in enumerate(self._confetti):
            flutter = math.sin(self._age_s * (3 + number % 4) + number)
            fallen = (phase + self._age_s * (0.1 + 0.02 * (number % 5))) % 1
            x, y = (
                window.x + across * window.w + 10 * flutter,
                window.y + fallen * (FLOOR - window.y),
            )
            page.fill((x, y - 12, 9, 3 + 9 * abs(flutter)), colours[number % len(colours)])
