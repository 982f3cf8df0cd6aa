"""What a move buys, what it costs and what it leaves."""

from pygame import FRect

from game.ui.cards import CARD
from game.ui.page import Page
from rules.phrases import verbatim
from rules.season.figures import dollars
from rules.season.move_effects import Charge
from rules.season.play import Quote
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, mix
from sprites.wording import sentence

MOST_ITEMS = 4
SUMS_WIDTH = 190


def draw_bill(page: Page, area: FRect, quote: Quote) -> None:
    page.panel(area, mix(CARD, RED, 0.1) if quote.refusal else mix(CARD, SLATE, 0.5))
    inside = area.inflate(-36, -24)
    if not quote.buys:
        page.text("NOT POSSIBLE", (inside.x, inside.y + 12), 14, RED, bold=True)
        below = (inside.x, inside.y + 30, inside.w, inside.h - 30)
        page.paragraph(sentence(quote.refusal or ""), below, 18, TEXT)
        return
    words = inside.move_to(width=inside.w - SUMS_WIDTH - 24)
    items = _shortened(quote.items) if len(quote.items) > 1 else ()
    room, size = (words.move_to(height=46), 16) if items else (words, 20)
    page.paragraph(quote.buys, room, size, TEXT)
    for row, (_, amount, note) in enumerate(items):
        y = words.y + 60 + 21 * row
        page.text(note.brief.capitalised, (words.x, y), 15, MUTED, width=words.w - 84)
        page.text(dollars(abs(amount)), (words.right, y), 15, anchor="midright", width=78)
    _draw_sums(page, inside.move_to(width=SUMS_WIDTH, right=inside.right), quote)


def _shortened(items: tuple[Charge, ...]) -> tuple[Charge, ...]:
    if len(items) <= MOST_ITEMS:
        return items
    shown, rest = items[: MOST_ITEMS - 1], items[MOST_ITEMS - 1 :]
    others = Charge(rest[0].kind, sum(each.amount for each in rest), verbatim(f"{len(rest)} more"))
    return *shown, others


def _draw_sums(page: Page, area: FRect, quote: Quote) -> None:
    income, short = quote.cost < 0, quote.left < 0
    sums = (
        ("BRINGS" if income else "COSTS", abs(quote.cost), GREEN if income else ACCENT),
        ("SHORT BY" if short else "LEAVES", abs(quote.left), RED if short else TEXT),
    )
    for row, (label, amount, colour) in enumerate(sums):
        y = area.y + 10 + 56 * row
        page.text(label, (area.right, y), 13, MUTED, anchor="midright", bold=True)
        at = (area.right, y + 26)
        page.text(dollars(amount), at, 26, colour, anchor="midright", bold=True, width=area.w)
    kept = max(quote.left + min(quote.cost, 0), 0)
    bar = area.move_to(height=8, bottom=area.bottom)
    page.fill(bar, RED if short else GREEN if income else ACCENT if quote.cost else NIGHT)
    page.fill(bar.move_to(width=bar.w * kept / max(kept + abs(quote.cost), 1)), MUTED)
