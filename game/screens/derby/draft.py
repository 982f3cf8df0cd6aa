"""The draft: the cards on offer, everyone's die, and a person's pick."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.derby import cards
from game.screens.derby.cards import racing_colours
from game.screens.tabletop.interfaces import MoveChooser
from game.screens.tabletop.layout import above_commands
from game.screens.tabletop.table import way_of
from game.shell import Shell
from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import Prompt
from race.derby.race import DerbyRace
from race.derby.setup import DerbySetup
from rules.derby.draft import roll_draft, unpicked
from rules.derby.moves import Move, Pick
from rules.dice import Dice
from sprites.animals.coats import COLOURS
from sprites.derby.bunting import SKY
from sprites.derby.dice import draw_die
from sprites.palette import ACCENT, MUTED, PANEL, SLATE, TEXT, WHITE

IN_SIGHT = 6
SEAT = FRect(0, 0, 150, 92)
RULE = "The highest roll picks first, and starts last."
LIFT = 8


class DraftTable:
    def __init__(self, setup: DerbySetup) -> None:
        self.chooser: AnimalChooser | None = None
        self._rolls = roll_draft(Dice(setup.seed), len(setup.seats))
        self._rolled = 0.0
        """How many dice have settled."""
        self._first = 0

    def roll(self, pick: int, share: float) -> None:
        self._rolled = pick - 1 + share

    def settle(self) -> None:
        self._rolled = len(self._rolls)

    def draw(self, page: Page, race: DerbyRace) -> None:
        waiting = [roll.car for roll in self._rolls if race.state.racers[roll.car].animal is None]
        due = waiting[0] if waiting and self._rolled == len(self._rolls) else None
        title = "The draft" if waiting else "To the grid!"
        if due is not None:
            title = (
                f"{race.setup.seats[due].driver}{', pick an animal' if self.chooser else ' picks'}"
            )
        page.text(title.upper(), (WIDTH / 2, 58), 30, anchor="center", bold=True, width=900)
        self._draw_cards(page, race)
        free = above_commands(page)
        last = SEAT.move_to(right=WIDTH - 20, bottom=min(free.bottom, 662))
        page.text(RULE, (last.right, last.y - 15), 17, anchor="midright", bold=True)
        for roll in self._rolls:
            box = last.move((roll.pick - len(self._rolls)) * (SEAT.w + 6), 0)
            self._draw_seat(page, race, box, roll.pick, lit=roll.car == due)

    def _draw_cards(self, page: Page, race: DerbyRace) -> None:
        roster, chooser, colours = race.game.roster, self.chooser, racing_colours(race)
        if chooser:
            self._first = min(max(self._first, chooser.focus + 1 - IN_SIGHT), chooser.focus)
        shown = range(len(roster))[self._first : self._first + IN_SIGHT]
        owners = {racer.animal: car for car, racer in enumerate(race.state.racers)}
        for place, index in enumerate(shown):
            box, lit = cards.card_place(place, len(shown)), chooser and chooser.focus == index
            if chooser and index not in owners:
                page.spot(box, Hotspot(partial(chooser.pick, index), partial(chooser.light, index)))
            if lit:
                box = box.move(0, -LIFT)
                page.panel(box.inflate(12, 12), ACCENT, 20)
            cards.draw_animal(page, box, roster[index], COLOURS[roster[index].look])
            if (car := owners.get(index)) is not None:
                page.panel(box, (*SKY, 130), 14)
                cards.draw_ribbon(page, box, race.setup.seats[car].driver, colours[car])
        for step, x, beyond in ((-1, 70, shown[0] - 1), (1, WIDTH - 70, shown[-1] + 1)):
            if chooser and beyond in range(len(roster)):
                page.text("More", (x, 58), 18, anchor="center", bold=True)
                page.arrow((x + 36 * step, 58), step, 18, WHITE)
                page.spot((x - 50, 38, 100, 40), Hotspot(click=partial(chooser.light, beyond)))

    def _draw_seat(self, page: Page, race: DerbyRace, box: FRect, pick: int, *, lit: bool) -> None:
        roll, settled = self._rolls[pick - 1], self._rolled - pick + 1
        seat = race.setup.seats[roll.car]
        if lit:
            page.panel(box.inflate(6, 6), ACCENT, 13)
        page.panel(box, (*PANEL[:3], 255))
        ink = TEXT if seat.level else ACCENT
        page.text(seat.driver, (box.x + 10, box.y + 17), 16, ink, bold=True, width=box.w - 20)
        if settled > 0:
            die = page.pixels((box.x + 10, box.y + 36, 42, 42))
            draw_die(page.canvas, die, roll.dice[0], SLATE if seat.level else ACCENT, 6, settled)
        if settled < 1:
            return
        grid = "Pole" if roll.grid == 1 else f"Grid {roll.grid}"
        picked = race.state.racers[roll.car].animal is not None
        page.text(grid, (box.x + 60, box.y + 47), 14, bold=True, width=42 if picked else 80)
        again = f"then {' '.join(map(str, roll.dice[1:]))}" if roll.dice[1:] else ""
        page.text(again, (box.x + 60, box.y + 68), 12, MUTED, width=42 if picked else 80)
        if picked:
            cards.draw_face(page, race, roll.car, FRect(box.right - 47, box.y + 35, 44, 44))


class AnimalChooser(MoveChooser):
    def __init__(
        self, shell: Shell, race: DerbyRace, table: DraftTable, play: Callable[[Move], None]
    ) -> None:
        self._shell, self._table, self._play = shell, table, play
        self._free = unpicked(race.play)
        self.focus, table.chooser = self._free[0], self

    def light(self, animal: int) -> None:
        if animal != self.focus:
            self.focus = animal
            self._shell.sound.menu("move")

    def pick(self, animal: int) -> None:
        if self._table.chooser is self:
            self._table.chooser = None
            self._play(Pick(animal))

    def press(self, press: Press) -> None:
        if step := round(way_of(press).real):
            onward = [each for each in self._free[::step] if (each - self.focus) * step > 0]
            self.light((onward or self._free[::step])[0])

    def commands(self) -> Sequence[Prompt]:
        pick = Prompt("Pick", (Action.CONFIRM,), partial(self.pick, self.focus), main=True)
        steps = (("Left", Action.LEFT), ("Right", Action.RIGHT))
        moves = [
            Prompt(label, (way,), partial(self.press, frozenset({way}))) for label, way in steps
        ]
        return [pick] * (self.focus in self._free) + moves
