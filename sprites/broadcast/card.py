"""The driver card: who is on screen, and what they are doing with the controls."""

from race.frames.frame import Frame
from race.setup import Setup
from rules.units import MPS_PER_MPH
from sprites import wording
from sprites.cars.art import portrait
from sprites.hud.pen import Pen
from sprites.overlays.push_gauge import Gauge, GaugeState
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, Colour

CARD_SIZE = (196, 206)
RIGHT = CARD_SIZE[0] - 12
BAR_LEFT, BAR_WIDTH = 74, 110
PORTRAIT = 70


def draw_card(pen: Pen, frame: Frame, setup: Setup, car: int, *, metric: bool) -> None:
    entrant, rules = setup.entrants[car], setup.rules
    pen.backing()
    pen.box(10, 11, (34, 34), ACCENT, 6)
    pen.text(str(frame.place[car]), 27, 28, 22, NIGHT, "center")
    pen.text(entrant.driver, 52, 15, 18, width=RIGHT - 52)
    pen.text(entrant.car.name, 52, 33, 11, MUTED, width=RIGHT - 52)
    if entrant.level and not entrant.bot:
        character = f"{entrant.character} {entrant.level.label}".capitalize()
        pen.text(character, 52, 46, 10, ACCENT, width=RIGHT - 52)
    pen.box(10, 53, (PORTRAIT + 10, 40), SLATE, 6)
    pen.picture(
        ("card", entrant.car, entrant.livery),
        lambda: portrait(entrant.car, entrant.livery, round(PORTRAIT * pen.scale)),
        15 + PORTRAIT / 2,
        73,
    )
    mph = abs(frame.velocity[car]) / MPS_PER_MPH
    pen.text(wording.speed(mph, metric), 152, 73, 30, TEXT, "midright", 58)
    pen.text(wording.speed_unit(metric), 155, 79, 12, MUTED)
    _draw_bar(pen, 104, "THROTTLE", GREEN, 0, frame.throttle[car])
    _draw_bar(pen, 117, "BRAKE", RED, 0, frame.brake[car])
    _draw_bar(pen, 130, "STEERING", TEXT, 0.5, 0.5 + frame.steer[car] / 2)
    y = 143
    if rules.push:
        gauge = Gauge.of(frame, car)
        state, left = gauge.state, gauge.left if gauge.size_s else float(gauge.held)
        ink = MUTED if state is GaugeState.READY else state.colour
        _draw_bar(pen, y, state.label, state.colour, 0, left, ink)
        y += 13
    if rules.slipstream:
        _draw_bar(pen, y, "TOW", TEXT, 0, frame.tow[car])
    for y, label, times in ((174, "LAST", frame.last_lap_s), (191, "BEST", frame.best_lap_s)):
        pen.text(label, 12, y, 10, MUTED)
        pen.text(wording.lap_time(times[car]), RIGHT, y, 14, TEXT, "midright")


def _draw_bar(
    pen: Pen, y: float, label: str, colour: Colour, start: float, end: float, ink: Colour = MUTED
) -> None:
    pen.text(label, 12, y, 10, ink, width=BAR_LEFT - 16)
    pen.box(BAR_LEFT, y - 4, (BAR_WIDTH, 8), SLATE, 3)
    low, high = sorted((start, min(max(end, 0), 1)))
    pen.box(BAR_LEFT + low * BAR_WIDTH, y - 4, ((high - low) * BAR_WIDTH, 8), colour, 3)
