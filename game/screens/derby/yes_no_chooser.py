"""A yes or a no, perhaps in another's turn: defend, collide, or shrug it off."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.derby import tips
from game.screens.derby.board import DerbyBoard
from game.screens.derby.cards import draw_face, listed_terms
from game.screens.derby.chooser import HINTED, DerbyChooser
from game.screens.derby.notes import ChoiceNote, harm, odds_colour
from game.screens.tabletop.layout import above_commands
from game.screens.tabletop.table import way_of
from game.screens.tips.box import Tip
from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import Prompt
from race.derby.race import DerbyRace
from rules.derby.figures import FIGURES
from rules.derby.moves import Answer, Move
from rules.derby.preview import collision_odds
from rules.derby.showdown import figures, showdown_odds
from rules.derby.wording import question
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT

CARD_WIDTH = 620
PITCH = 20
ANSWERS = {
    "defend": {True: "Defend", False: "Let by"},
    "ram": {False: "Race on", True: "Collide!"},
    "allow": {False: "Race on", True: "Collide!"},
    "shrug": {True: "Shrug it off", False: "Take it"},
}
"""The first answer to each question has the focus, unless a defence is hopeless."""


class YesNoChooser(DerbyChooser):
    def __init__(self, race: DerbyRace, board: DerbyBoard, play: Callable[[Move], None]) -> None:
        super().__init__(race, board, play)
        self.answers = ANSWERS[self.asked.kind]
        hopeless = self.asked.kind == "defend" and not self._holds()
        self.yes = next(iter(self.answers)) and not hopeless
        self._notes = self._weigh()
        board.camera.look_at(board.focus_point)

    def follow(self, advice: Move) -> None:
        self.yes = advice == Answer(True)

    def press(self, press: Press) -> None:
        if way := way_of(press).real:
            self._light(list(self.answers)[way > 0])

    def commands(self) -> Sequence[Prompt]:
        answer = partial(self.submit, Answer(self.yes))
        return [
            Prompt(self.answers[self.yes], (Action.CONFIRM,), answer, main=True),
            self.hint_command(),
        ]

    def due_tips(self) -> Sequence[Tip]:
        return tips.ANSWERING.get(self.asked.kind, ())

    def draw(self, page: Page) -> None:
        race, car = self.race, self.asked.car
        notes = self._notes + [HINTED] * self.hinted
        lines = page.wrap(question(self.asked, race.names), 20, CARD_WIDTH - 150)
        box = FRect(0, 0, CARD_WIDTH, 80 + PITCH * (len(lines) + len(notes)))
        box.midbottom = (WIDTH / 2, above_commands(page).bottom - 4)
        page.panel(box.inflate(6, 6), self.board.runners[car].colour, 19)
        page.panel(box, NIGHT, 16)
        page.spot(box, Hotspot())
        draw_face(page, race, car, FRect(box.x + 14, box.centery - 44, 88, 88))
        left, room = box.x + 116, box.w - 132
        for row, line in enumerate(lines):
            page.text(line, (left, box.y + 24 + PITCH * row), 19, bold=True, width=room)
        for row, note in enumerate(notes, len(lines)):
            page.text(note.text, (left, box.y + 30 + PITCH * row), 15, note.colour, width=room)
        for place, (yes, label) in enumerate(self.answers.items()):
            button = FRect(left + place * (room / 2 + 4), box.bottom - 50, room / 2 - 4, 38)
            page.panel(button, ACCENT if yes == self.yes else SLATE, 19)
            ink = NIGHT if yes == self.yes else TEXT
            page.text(label.upper(), button.center, 18, ink, anchor="center", bold=True)
            page.spot(button, Hotspot(partial(self.submit, Answer(yes)), partial(self._light, yes)))

    def _light(self, yes: bool) -> None:
        if yes != self.yes:
            self.yes, self.hinted = yes, False
            self.board.shell.sound.menu("move")

    def _holds(self) -> float:
        play = self.race.play
        return 1 - showdown_odds(play, self.asked.other, self.asked.car, play.now.stride)

    def _weigh(self) -> list[ChoiceNote]:
        play, car, other = self.race.play, self.asked.car, self.asked.other
        if self.asked.kind == "shrug":
            return [ChoiceNote(f"Action points left: {play.racer(car).points}", MUTED)]
        if self.asked.kind == "defend":
            holds = self._holds()
            working = listed_terms(figures(play, other, car, play.now.stride))
            risk = ". A showdown may end in a collision." * play.rules.derby_collisions
            return [
                ChoiceNote(f"You hold the place: {holds:.0%}{risk}", odds_colour(holds)),
                ChoiceNote(f"The attack needs {FIGURES.overtake_margin}: {working}", MUTED),
            ]
        odds = collision_odds(play, car, other)
        contest = ChoiceNote(
            f"You force it: {odds.contest:.0%}. Otherwise the rival chooses.", MUTED
        )
        risks = [ChoiceNote(f"You: {harm(odds.own)}"), ChoiceNote(f"The rival: {harm(odds.rival)}")]
        return [contest] * (self.asked.kind == "ram") + risks
