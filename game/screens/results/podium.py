"""The first three on their steps, under confetti."""

import math
import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.sound.pieces import Sting
from game.ui.art import glow
from game.ui.cards import draw_portrait
from game.ui.page import Page
from race.setup import Entrant
from sprites.palette import ACCENT, CYAN, MUTED, NIGHT, RED, SLATE, TEXT, Colour, mix
from sprites.wording import short_name

STEP_WIDTH = 144
STEP_GAP = 4
NAME_LETTERS = 15
STEPS: tuple[tuple[int, int, Colour], ...] = (
    (0, 176, ACCENT),
    (-1, 134, (204, 213, 226)),
    (1, 104, (214, 140, 84)),
)
"""For each place: its column, its height and its metal."""
CAR_LENGTH = 150
ROLL_ON_S = 0.25
CONFETTI = 70
CONFETTI_FALL = 390
CONFETTI_COLOURS = (ACCENT, RED, TEXT, CYAN)


class Winner(NamedTuple):
    name: str
    draw: Callable[[Page, FRect], None]
    """It draws their car, vehicle or animal in an area above their step."""


class Podium:
    def __init__(self, best_first: Sequence[Winner], seed: int) -> None:
        self._winners = best_first
        self._age_s = 0.0
        chance = random.Random(seed)
        self._confetti = [[chance.random() for _ in range(3)] for _ in range(CONFETTI)]

    @staticmethod
    def of_drivers(best_first: Sequence[Entrant], seed: int) -> "Podium":
        portraits = [
            partial(draw_portrait, car=each.car, livery=each.livery) for each in best_first
        ]
        names = [short_name(each.driver, NAME_LETTERS) for each in best_first]
        return Podium([*map(Winner, names, portraits)], seed)

    def sting(self, own: Sequence[bool]) -> Sting:
        """`own` says which of the field, best first, are people. The best of them counts."""
        if True not in own:
            return "podium" if self._winners else "finish"
        best = own.index(True)
        if best >= min(len(self._winners), len(STEPS)):
            return "finish"
        return "podium" if best else "win"

    def update(self, dt_s: float) -> None:
        self._age_s += dt_s

    def draw(self, page: Page, x: float, floor: float) -> None:
        if not self._winners:
            at = (x, floor - CONFETTI_FALL / 2)
            page.text("Nobody finished", at, 30, MUTED, anchor="center", bold=True)
            return
        self._draw_confetti(page, x, floor)
        for place, (winner, step) in enumerate(zip(self._winners, STEPS, strict=False), 1):
            column, height, metal = step
            block = FRect(0, 0, STEP_WIDTH, height)
            block.midbottom = (x + column * (STEP_WIDTH + STEP_GAP), floor)
            still_to_go = CAR_LENGTH * math.exp(-self._age_s / ROLL_ON_S * place)
            car = FRect(block.x, block.y - 12 - CAR_LENGTH + still_to_go / 2, block.w, CAR_LENGTH)
            page.picture("glow", glow, car.inflate(110, 90), metal, 0.45)
            winner.draw(page, car)
            page.fill(block, mix(NIGHT, SLATE, 0.95))
            page.fill(block.move_to(height=7), metal)
            page.text(
                str(place), (block.centerx, block.y + 40), 44, metal, anchor="center", bold=True
            )
            at = (block.centerx, block.y + 82)
            page.text(winner.name, at, 20, anchor="center", bold=True, width=block.w - 12)

    def _draw_confetti(self, page: Page, x: float, floor: float) -> None:
        for number, (across, phase, pace) in enumerate(self._confetti):
            fallen = (phase + self._age_s * (0.12 + 0.12 * pace)) % 1
            flutter = math.sin(self._age_s * (3 + 4 * pace) + number)
            left = x + (across - 0.5) * 2.9 * STEP_WIDTH + 8 * flutter
            colour = CONFETTI_COLOURS[number % len(CONFETTI_COLOURS)]
            scrap = (left, floor - CONFETTI_FALL * (1 - fallen), 6, 2 + 6 * abs(flutter))
            page.fill(scrap, (*colour, round(220 * math.sin(math.pi * fallen))))
