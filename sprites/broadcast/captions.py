"""The words over a broadcast: the caption, the replay badge and the names over the cars."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from maps.course import Course
from race.broadcast.director import are_fighting
from race.frames.frame import Frame
from race.setup import PLAYER_NAME, Setup
from rules import events
from rules.units import CAR_LENGTH_M
from rules.weather import Rain
from sprites import wording
from sprites.broadcast.tower import gap_words
from sprites.camera import Lens
from sprites.canvas import Canvas
from sprites.hud.layout import Layout
from sprites.hud.pen import Pen
from sprites.hud.signs import BLUE
from sprites.palette import ACCENT, AMBER, CYAN, GREEN, NIGHT, PURPLE, RED, TEXT, Colour
from sprites.wording import lap_time, ordinal

HEIGHT = 38
TAG_SIZE, WORDS_SIZE = 15, 19
WIDEST_WORDS = 520
NAME_HEIGHT, NAME_SIZE = 20, 13
WIDEST_NAME = 110


@dataclass(frozen=True)
class Caption:
    tag: str
    words: str
    colour: Colour = ACCENT


def caption_of(event: events.Event, setup: Setup) -> Caption | None:
    def name(car: int) -> str:
        return setup.entrants[car].driver

    def does(car: int, words: str, you_do: str) -> str:
        return f"{name(car)} {you_do if name(car) == PLAYER_NAME else words}"

    match event:
        case events.Start():
            return Caption("START", "Lights out", GREEN)
        case events.Finish(place=1):
            return Caption("WINNER", name(event.car))
        case events.Overtake():
            place = "the lead" if event.place == 1 else ordinal(event.place)
            takes, other = does(event.car, "takes", "take"), wording.called(name(event.other))
            return Caption("PASS", f"{takes} {place} from {other}", GREEN)
        case events.Lap(best="race") if event.lap > 1:
            return Caption("FASTEST LAP", f"{name(event.car)}  {lap_time(event.seconds)}", PURPLE)
        case events.Wrecked():
            by = "" if event.by is None else f", by {wording.called(name(event.by))}"
            return Caption("WRECKED", f"{name(event.car)}{by}: {event.reason}", RED)
        case events.Spare():
            return Caption("SPARE CAR", f"{does(event.car, 'is', 'are')} back in the race", CYAN)
        case events.Retirement():
            return Caption("OUT", f"{name(event.car)}: {event.reason.capitalised}", RED)
        case events.Explosion():
            return Caption("EXPLOSION", name(event.car), RED)
        case events.Crash():
            return Caption(event.result.upper(), name(event.car), AMBER)
        case events.RunOver(result="hit"):
            whose = "" if event.by == event.car else f", caught by {wording.called(name(event.by))}"
            return Caption(wording.counter_name(event.rule).upper(), name(event.car) + whose, AMBER)
        case events.Ram():
            return Caption(
                "RAM", f"{does(event.car, 'hits', 'hit')} {wording.called(name(event.other))}", RED
            )
        case events.Jump():
            return Caption("JUMP", name(event.car), GREEN)
        case events.Contact():
            other = "the wall" if event.other is None else name(event.other)
            return Caption("CONTACT", f"{name(event.car)} and {other}", AMBER)
        case events.PitStop():
            return Caption(
                f"PIT STOP {event.seconds:.1f} s", f"{name(event.car)}: {event.result}", TEXT
            )
        case events.Penalty():
            tag = f"PENALTY {wording.punishment(event)}"
            return Caption(tag, f"{name(event.car)}: {event.offence.capitalised}", RED)
        case events.RainChange():
            return Caption("WEATHER", wording.RAIN_NEWS[Rain(event.rain)], BLUE)
        case events.SafetyCar(phase="out"):
            return Caption("SAFETY CAR", "It is out, and the field must queue", AMBER)
        case events.SafetyCar():
            tag, ink = ("GREEN FLAG", GREEN) if event.phase == "in" else ("SAFETY CAR", AMBER)
            return Caption(tag, wording.SAFETY_CAR_NEWS[event.phase], ink)
    return None


def fight_caption(
    frame: Frame, course: Course, setup: Setup, car: int, rival: int
) -> Caption | None:
    """A caption for two cars that are together in the tower, with the gap that it shows."""
    if frame.time_s <= 0 or not are_fighting(frame, car, rival):
        return None
    ahead, behind = sorted((car, rival), key=lambda each: frame.place[each])
    gap, place = gap_words(frame, course, behind, ahead), int(frame.place[ahead])
    names = f"{setup.entrants[ahead].driver}  {gap}  {setup.entrants[behind].driver}"
    return Caption(f"BATTLE FOR {'THE LEAD' if place == 1 else ordinal(place).upper()}", names)


def draw_caption(canvas: Canvas, caption: Caption, up: float) -> None:
    """The caption goes in the middle, this far from the bottom."""
    layout = Layout(canvas)
    tag = _width(canvas, caption.tag, TAG_SIZE, WIDEST_NAME * 2) + 24
    words = _width(canvas, caption.words, WORDS_SIZE, WIDEST_WORDS) + 30
    pen = layout.pen(layout.edge((tag + words, HEIGHT), "midbottom", -up))
    pen.backing()
    pen.box(0, 0, (tag, HEIGHT), caption.colour, 9)
    pen.text(caption.tag, tag / 2, HEIGHT / 2, TAG_SIZE, NIGHT, "center", tag - 16)
    pen.text(caption.words, tag + 14, HEIGHT / 2, WORDS_SIZE, width=words - 22)


def draw_badge(canvas: Canvas, words: str, share: float) -> None:
    """It says that this is not the race as it runs, and how much of the clip has gone."""
    layout, width = Layout(canvas), _width(canvas, words, WORDS_SIZE, WIDEST_WORDS) + 48
    pen = layout.pen(layout.edge((width, HEIGHT + 4), "midtop", 24))
    pen.backing()
    pen.box(13, 13, (12, 12), RED, 6)
    pen.text(words, 33, HEIGHT / 2, WORDS_SIZE)
    pen.box(10, HEIGHT - 4, ((width - 20) * min(max(share, 0), 1), 3), RED, 1)


def draw_names(
    canvas: Canvas, frame: Frame, setup: Setup, lens: Lens, cars: Sequence[int], free: pygame.Rect
) -> None:
    """Each name goes over or under its car, in the `free` area and clear. The first is lit."""
    scale, pixels = canvas.hud_scale, lens.to_screen(frame.position)
    reach = CAR_LENGTH_M * lens.px_per_m
    body = pygame.Rect(0, 0, 0.7 * reach, 0.7 * reach)
    taken = [body.move_to(center=(at.real, at.imag)) for at in pixels[~frame.cleared].tolist()]
    for car in cars:
        words = f"{frame.place[car]}  {setup.entrants[car].driver}"
        width = _width(canvas, words, NAME_SIZE, WIDEST_NAME) + 20
        area = pygame.Rect(0, 0, width * scale, NAME_HEIGHT * scale)
        for side in (-1, 1):
            area.center = (pixels[car].real, pixels[car].imag + side * (reach / 2 + 18 * scale))
            if free.contains(area) and area.collidelist(taken) < 0:
                taken.append(area)
                pen = Pen(canvas, area, scale, 1.0)
                pen.box(0, 0, (width, NAME_HEIGHT), ACCENT if car == cars[0] else (*NIGHT, 200), 5)
                pen.box(4, 4, (4, NAME_HEIGHT - 8), setup.entrants[car].livery.body, 1)
                ink = NIGHT if car == cars[0] else TEXT
                pen.text(words, 13, NAME_HEIGHT / 2, NAME_SIZE, ink, width=width - 16)
                break


def _width(canvas: Canvas, words: str, size: float, most: int) -> int:
    pixels = canvas.measure(words, round(size * canvas.hud_scale), bold=True)[0]
    return min(round(pixels / canvas.hud_scale), most)
