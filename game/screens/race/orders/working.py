"""The cards beside an order that show how its difficulty and its shot add up, a line to a term."""

from typing import NamedTuple

from pygame import FRect

from game.screens.race.orders.panel import EDGE, GAP, PADDING, TAB_HEIGHT, area_of
from game.ui.page import Page
from race.orders.aiming import AimedRoll
from race.orders.forecast import Forecast
from rules.combat.to_hit import lowest_hit
from rules.units import MPS_PER_MPH
from sprites.hud.display import Hud
from sprites.overlays.order_forecast import control_reading
from sprites.overlays.target_marks import HAS_CHANCE
from sprites.palette import CYAN, MUTED, SLATE, TEXT, Colour, mix
from sprites.wording import capitalised, speed, speed_unit

CARD_WIDTH, PITCH, SIZE = 196, 18, 13
STEPS_DOWN = 24


class Line(NamedTuple):
    name: str
    figure: str


class Working(NamedTuple):
    title: str
    terms: list[Line]
    results: list[Line]
    colour: Colour

    @property
    def height(self) -> float:
        return PITCH * (1 + len(self.terms) + len(self.results)) + 2 * PADDING + GAP


def difficulty_working(ahead: Forecast, *, metric: bool) -> Working:
    hardest = ahead.difficulty
    parts = {
        "Turning": hardest.turning,
        "Slippery ground": hardest.ground,
        "Accelerating": hardest.accelerating,
        "Braking": hardest.braking,
        "Reversing": hardest.reversing,
        "Hazard": hardest.hazard,
        "Push, on the dice": hardest.overdrawn,
    }
    shown = {name: round(d, 1) for name, d in parts.items() if round(d, 1)}
    pace = f"{speed(hardest.speed_mps / MPS_PER_MPH, metric)} {speed_unit(metric)}"
    results = [
        Line("In all", f"{sum(shown.values()):.1f}"),
        Line(f"Limit at {pace}", f"{hardest.safe:.1f}"),
    ]
    terms = [Line(name, f"{d:.1f}") for name, d in shown.items()]
    return Working("Difficulty", terms, results, control_reading(ahead).colour)


def shot_working(roll: AimedRoll) -> Working:
    terms = [Line(capitalised(name), f"{x:+d}") for name, x in roll.modifiers.items() if x]
    weapon = Line(capitalised(roll.weapon.replace("-", " ")), f"{roll.needs}+")
    dice = Line("Two dice need", f"{lowest_hit(roll.needs, sum(roll.modifiers.values()))}+")
    title = "To guide the rockets" if roll.guides else "To hit"
    return Working(title, [weapon, *terms], [dice], CYAN)


def draw_working(page: Page, hud: Hud, ahead: Forecast, *, metric: bool) -> None:
    cards = {"difficulty": difficulty_working(ahead, metric=metric)}
    if ahead.shot.roll and ahead.shot.hold in HAS_CHANCE:
        cards["to hit"] = shot_working(ahead.shot.roll)
    for name, card in cards.items():
        boxes = _places(page, card.height)
        places = [page.pixels(box) for box in boxes]
        if place := hud.find_room(name, places):
            _draw_card(page, boxes[places.index(place)], card)


def _places(page: Page, height: float) -> list[FRect]:
    """Down each side of the window, and then over each end of the panel."""
    inside, panel = page.window.inflate(-2 * EDGE, -2 * EDGE), area_of(page)
    card = FRect(0, 0, CARD_WIDTH, height)
    lowest = panel.top - TAB_HEIGHT - 2 * GAP
    tops = [min(inside.top + step * PITCH, lowest - height) for step in range(STEPS_DOWN)]
    return [
        *(card.move_to(topright=(inside.right, top)) for top in tops),
        *(card.move_to(topleft=(inside.left, top)) for top in tops),
        card.move_to(bottomright=(panel.right, lowest)),
        card.move_to(bottomleft=(panel.left, lowest)),
    ]


def _draw_card(page: Page, box: FRect, card: Working) -> None:
    page.panel(box)
    inside = box.inflate(-3 * PADDING, -2 * PADDING)
    line = inside.move_to(height=PITCH)
    page.text(card.title.upper(), line.midleft, 12, MUTED, bold=True, width=line.w, grows=False)
    for term in card.terms:
        line = line.move(0, PITCH)
        _draw_line(page, line, term, mix(MUTED, TEXT, 0.5))
    page.fill((line.x, line.bottom + GAP / 2, line.w, 1), mix(SLATE, MUTED, 0.3))
    for number, result in enumerate(card.results, 1):
        ink = card.colour if number == 1 else TEXT
        _draw_line(page, line.move(0, GAP + number * PITCH), result, ink)


def _draw_line(page: Page, box: FRect, line: Line, ink: Colour) -> None:
    page.text(line.name, box.midleft, SIZE, ink, width=box.w - 34, grows=False)
    page.text(line.figure, box.midright, SIZE, ink, anchor="midright", bold=True, grows=False)
