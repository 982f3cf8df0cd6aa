"""The instructor's board, across the top of the window: one instruction, and how far it has got."""

from collections.abc import Sequence
from string import Formatter

from pygame import FRect

from game.input.actions import Action
from game.ui.page import WIDTH, Page
from game.ui.prompts import CAP_GAP, Prompt, caps_width, draw_caps, draw_prompts, prompts_width
from race.examiner import Verdict
from race.school.lessons import LESSONS
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, SLATE, Colour

HEIGHT = 100
EDGE = 20
TAB = FRect(EDGE, 14, 200, 66)
WORDS_X, WORDS_WIDTH = TAB.right + 24, 800
INSTRUCTION_Y, INSTRUCTION_TEXT = 34, 28
WHY_Y, WHY_TEXT = 68, 18
BAR_HEIGHT, BAR_GAP = 6, 4
CAPS_LARGER = 1.4
GO = FRect(0, HEIGHT + 20, 380, 60).move_to(centerx=WIDTH / 2)


def draw_board(page: Page, number: int, progress: float, prompts: Sequence[Prompt]) -> None:
    """`number` counts the lessons from 0."""
    window = page.window
    page.fill((window.topleft, (window.w, HEIGHT)), NIGHT)
    tab = TAB.move(0, window.top)
    page.slab(tab, ACCENT)
    count, title = f"LESSON {number + 1} OF {len(LESSONS)}", LESSONS[number].title.upper()
    for words, y, size in ((count, 16, 14), (title, 43, 28)):
        at = tab.centerx, tab.top + y
        page.text(words, at, size, NIGHT, anchor="center", bold=True, grows=False)
    pitch = (window.w + BAR_GAP) / len(LESSONS)
    for each in range(len(LESSONS)):
        bar = FRect(window.x + each * pitch, window.top + HEIGHT - BAR_HEIGHT, 0, BAR_HEIGHT)
        page.fill(bar.move_to(w=pitch - BAR_GAP), SLATE)
        if done := min(max(number + progress - each, 0.0), 1.0):
            page.fill(bar.move_to(w=(pitch - BAR_GAP) * done), ACCENT)
    left = WIDTH - EDGE - max(prompts_width(page, [prompt]) for prompt in prompts)
    for prompt, y in zip(prompts, (INSTRUCTION_Y - 4, WHY_Y - 4), strict=False):
        draw_prompts(page, [prompt], left, window.top + y)


def draw_instruction(page: Page, instruction: str, why: str, colour: Colour = MUTED) -> None:
    _draw_with_caps(page, instruction, WORDS_X, page.window.top + INSTRUCTION_Y)
    page.text(why, (WORDS_X, page.window.top + WHY_Y), WHY_TEXT, colour, width=WORDS_WIDTH)


def draw_verdict(page: Page, verdict: Verdict) -> None:
    title, colour = ("PASSED", GREEN) if verdict.passed else ("TRY AGAIN", AMBER)
    top = page.window.top
    page.text(title, (WORDS_X, top + INSTRUCTION_Y), INSTRUCTION_TEXT, colour, bold=True)
    page.text(verdict.words, (WORDS_X, top + WHY_Y), WHY_TEXT, width=WORDS_WIDTH)


def draw_go(page: Page) -> None:
    area, words = GO.move(0, page.window.top), "Press {throttle} to go"
    page.slab(area.inflate(8, 6), ACCENT)
    page.slab(area, NIGHT)
    width = sum(width for _, width in _pieces(page, words))
    _draw_with_caps(page, words, area.centerx - width / 2, area.centery)


def _pieces(page: Page, sentence: str) -> list[tuple[str | Action, float]]:
    """Its words and its controls, each with the room that it takes."""
    pieces: list[tuple[str | Action, float]] = []
    for words, action, _, _ in Formatter().parse(sentence):
        if words:
            pieces.append((words, page.measure(words, INSTRUCTION_TEXT, bold=True)))
        if action:
            control = page.bindings.controls(Action(action), page.device)[:1]
            pieces.append((Action(action), caps_width(page, control) * CAPS_LARGER + 2 * CAP_GAP))
    return pieces


def _draw_with_caps(page: Page, sentence: str, left: float, y: float) -> None:
    large = Page(page.canvas, page.bindings, page.device, page.scale * CAPS_LARGER)
    large.pad_names = page.pad_names
    for piece, width in _pieces(page, sentence):
        if isinstance(piece, Action):
            at = large.from_pixels(page.pixels((left + CAP_GAP, y, 0, 0)))
            draw_caps(large, page.bindings.controls(piece, page.device)[:1], at.x, at.y)
        else:
            page.text(piece, (left, y), INSTRUCTION_TEXT, bold=True, grows=False)
        left += width
