"""The card on which a roll or a showdown is played out."""

from dataclasses import dataclass

from pygame import FRect

from game.screens.derby.cards import draw_face, listed_terms, racing_colours
from game.screens.tabletop.layout import above_commands
from game.ui.page import WIDTH, Page
from race.derby.race import DerbyRace
from rules.derby import events as ev
from rules.derby.collisions import outcome_of
from rules.derby.figures import FIGURES
from rules.derby.wording import OUTCOMES
from rules.events import Roll
from sprites.derby.dice import draw_die
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, RED, TEXT, Colour

SIZE = (560, 92)
ABOVE_TIMELINE = 60
DIE = 42
MOST_DICE = 3


@dataclass
class DiceTray:
    roll: Roll
    title: str
    working: str
    verdict: str
    colour: Colour
    sides: int = 6
    other: int | None = None
    settled: float = 0.0


def tray_for(roll: Roll) -> DiceTray:
    working, extra = listed_terms(roll.modifiers), FIGURES.extra_die
    match roll:
        case ev.Showdown(other=other, margin=margin, result=result):
            verdict, colour = ("Through!", GREEN) if result == "through" else ("Stuck behind", RED)
            return DiceTray(
                roll, "Showdown", f"{working}: makes {margin}", verdict, colour, extra, other
            )
        case ev.Contest(other=other, result=result):
            verdict, colour = ("They collide!", RED) if result == "won" else ("Fended off", GREEN)
            working = "The rival has two rolls to match" if roll.dice else "A pushover always loses"
            return DiceTray(roll, "Collision?", working, verdict, colour, 6, other)
        case ev.CollisionRoll(total=total):
            outcome, working = outcome_of(total), f"{working or 'No modifiers'}: result {total}"
            colour = GREEN if outcome == "nothing" else RED
            return DiceTray(
                roll, "Collision result", working, OUTCOMES[outcome].capitalize(), colour
            )
        case ev.WitsRoll(needs=needs):
            sides = FIGURES.dither_die
            return DiceTray(
                roll, "Slow wits", f"It needs {needs}", "Er... what was it?", AMBER, sides
            )
        case ev.Paced(speed=speed):
            return DiceTray(
                roll, roll.result, "The die adds to the change", f"Speed {speed}", TEXT, extra
            )
    return DiceTray(roll, roll.rule, working, roll.result, TEXT)


def draw_tray(page: Page, race: DerbyRace, tray: DiceTray) -> None:
    box = FRect((0, 0), SIZE)
    box.midbottom = (WIDTH / 2, above_commands(page).bottom - ABOVE_TIMELINE)
    car, colours = tray.roll.car, racing_colours(race)
    page.panel(box.inflate(6, 6), colours[car], 19)
    page.panel(box, NIGHT, 16)
    draw_face(page, race, car, FRect(box.x + 10, box.y + 10, 72, 72))
    right = box.right - 14
    if tray.other is not None:
        draw_face(page, race, tray.other, FRect(box.right - 82, box.y + 10, 72, 72))
        right -= 78
    for index, face in reversed(list(enumerate(tray.roll.dice[:MOST_DICE]))):
        owner = tray.other if index and tray.other is not None else car
        area = page.pixels((right - DIE, box.centery - DIE / 2, DIE, DIE))
        draw_die(page.canvas, area, face, colours[owner], tray.sides, tray.settled)
        right -= DIE + 8
    left = box.x + 96
    page.text(tray.title.upper(), (left, box.y + 18), 14, ACCENT, bold=True, width=right - left)
    page.text(tray.working, (left, box.y + 39), 15, MUTED, width=right - left)
    if tray.settled == 1:
        page.text(tray.verdict, (left, box.y + 67), 25, tray.colour, bold=True, width=right - left)
