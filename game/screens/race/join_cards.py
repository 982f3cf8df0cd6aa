"""The cards of the join screen: a free place, and one that is taken."""

from collections.abc import Sequence

from pygame import FRect

from game.car_choices import best_for
from game.input.actions import Action
from game.input.party import PlayerInput
from game.input.signals import Control, Pad
from game.ui import cards
from game.ui.controls_card import draw_seat_controls
from game.ui.page import Page
from game.ui.prompts import Prompt, caps_width, draw_caps, draw_prompts, prompts_width
from rules.cars.spec import CarSpec, Livery
from sprites.palette import ACCENT, MUTED, NIGHT, PLAYERS, SLATE, mix

PADDING = 16
BAND_HEIGHT = 38
CONTROLS_HEIGHT = 244
NAME_Y = 90


def draw_empty_place(
    page: Page, area: FRect, number: int, name: str, keys: Sequence[Control] | None
) -> None:
    """`keys` are those that still join, if this is the next place to be taken."""
    page.panel(area, (*SLATE, 90))
    page.text(f"PLAYER {number + 1}", (area.x + PADDING, area.y + BAND_HEIGHT / 2), 20, MUTED)
    at = (area.centerx, area.y + NAME_Y)
    page.text(name, at, 15, ACCENT, anchor="center", width=area.w - PADDING)
    if keys is None:
        return
    page.text("To join, press", (area.centerx, area.centery - 70), 24, anchor="center", bold=True)
    ways = [([Pad.A], "on a pad"), *([(keys, "on the keyboard")] if keys else [])]
    for row, (controls, where) in enumerate(ways):
        y = area.centery - 16 + 78 * row
        draw_caps(page, controls, area.centerx - caps_width(page, controls) / 2, y)
        page.text(where, (area.centerx, y + 28), 17, MUTED, anchor="center")


def draw_place(
    page: Page,
    area: FRect,
    number: int,
    member: PlayerInput,
    car: CarSpec,
    livery: Livery,
    ready: bool,
    on_offer: Sequence[CarSpec],
    name: str,
) -> None:
    """The page's prompts are the player's own."""
    colour, inside = PLAYERS[number], area.inflate(-2 * PADDING, 0)
    page.panel(area, cards.CARD)
    band = area.move_to(height=BAND_HEIGHT)
    page.panel(band, colour)
    page.text(f"PLAYER {number + 1}", (inside.x, band.centery), 20, NIGHT, bold=True)
    page.text(member.name, (inside.right, band.centery), 16, NIGHT, anchor="midright")
    stage = FRect(area.x + 6, band.bottom + 6, area.w - 12, 96)
    _draw_car(page, stage, car, livery, arrows=len(on_offer) > 1 and not ready)
    at = (stage.centerx, stage.bottom + 37)
    page.text(name or best_for(car, on_offer), at, 15, ACCENT, anchor="center", width=stage.w - 16)
    draw_seat_controls(page, inside.move_to(top=stage.bottom + 52, height=CONTROLS_HEIGHT))
    y, throttle = area.bottom - 70, f"Automatic throttle: {'on' if member.auto_throttle else 'off'}"
    page.fill((inside.x, y - 22, inside.w, 1), SLATE)
    draw_prompts(page, [Prompt(throttle, (Action.UP,))], inside.x, y)
    foot = FRect(area.x + 6, area.bottom - 46, area.w - 12, 40)
    if ready:
        page.panel(foot, colour, 6)
        page.text("READY", foot.center, 22, NIGHT, anchor="center", bold=True)
        return
    page.panel(foot, SLATE, 6)
    prompts = [Prompt("Ready", (Action.CONFIRM,)), Prompt("Leave", (Action.BACK,))]
    draw_prompts(page, prompts, foot.centerx - prompts_width(page, prompts) / 2, foot.centery)


def _draw_car(page: Page, stage: FRect, car: CarSpec, livery: Livery, *, arrows: bool) -> None:
    page.panel(stage, mix(SLATE, MUTED, 0.3), 6)
    cards.draw_portrait(page, stage.inflate(-100, 0), car, livery)
    at = (stage.centerx, stage.bottom + 16)
    page.text(car.name, at, 19, anchor="center", bold=True, width=stage.w - 16)
    for step in (-1, 1) if arrows else ():
        page.arrow((stage.centerx + step * (stage.w / 2 - 18), stage.centery), step, 18, NIGHT)
