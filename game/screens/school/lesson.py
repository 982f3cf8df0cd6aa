"""One lesson: it waits for the throttle, is driven and judged, and then repeats or moves on."""

from collections.abc import Sequence
from functools import partial

from game.input.actions import Action, Press
from game.screens.race.host import FinishedRace, RaceHost
from game.screens.race.running_match import ViewOptions
from game.screens.race.screen import RaceScreen
from game.screens.school import instructions
from game.screens.school.graduation import GraduationScreen
from game.seeds import fresh_seed
from game.shell import Screen, Shell
from game.ui.page import Page
from game.ui.prompts import Prompt
from game.ui.widgets import Button, Row
from race.examiner import Verdict
from race.match.formats import SchoolLesson
from race.match.match import Match
from race.school.lessons import LESSONS
from race.school.starting_places import MAP, setup_of
from rules.events import Event
from sprites.palette import AMBER

PASSED_S, FAILED_S = 3.0, 1.2
"""The car runs on for this long under the verdict."""
UNREAD_S = 0.5
"""A press this soon was meant for what came before."""


def school_screen(shell: Shell, passed: Sequence[bool] = ()) -> Screen:
    """`passed` says of each earlier lesson whether it was passed or skipped."""
    if len(passed) == len(LESSONS):
        return GraduationScreen(shell, passed)
    host, course = LessonHost(shell, passed), shell.tracks.shipped(MAP)
    match = Match.start(course, setup_of(course, host.lesson, fresh_seed()), host.format)
    return RaceScreen(shell, match, host)


class LessonHost(RaceHost):
    options = ViewOptions(banners=False, always_line=True, top_margin=instructions.HEIGHT)
    waiting: bool
    """The clock is stopped until the throttle is pressed."""
    verdict: Verdict | None

    def __init__(self, shell: Shell, passed: Sequence[bool]) -> None:
        super().__init__(shell, SchoolLesson(len(passed)))
        self._passed, self.lesson = tuple(passed), LESSONS[len(passed)]
        self.advice = ""
        """What the last failure taught."""
        self._begun = False

    def begin(self) -> None:
        race, lesson = self.race, self.lesson
        race.hud.timed, race.world.keeps_gauge = False, Action.PUSH in lesson.controls
        self._examiner = lesson.examiner(race.followed, lesson.from_m, lesson.to_m)
        self.waiting, self.verdict = True, None
        self._shown_s, self._begun = UNREAD_S * self._begun, True
        race.get_ready("", 0.0)

    def wants_braking_help(self) -> bool:
        return self.lesson.braking_help

    def finish(self, race: FinishedRace) -> None:
        race.again()

    def menu_rows(self) -> list[Row]:
        return [Button("Skip lesson", self._move_on).known_as("skip")]

    def press(self, press: Press) -> bool:
        if not self.waiting or press & {Action.PAUSE, Action.RESTART}:
            return False
        if self._shown_s < UNREAD_S:
            return True
        if Action.NEXT_TARGET in press:
            self._move_on()
        elif press & {Action.THROTTLE, Action.CONFIRM}:
            self.waiting = False
        else:
            return False
        return True

    def holds_clock(self, dt_s: float) -> bool:
        self._shown_s += dt_s
        if self.verdict and self.verdict.passed and self._shown_s > PASSED_S:
            self._move_on()
            return True
        if self.verdict and not self.verdict.passed and self._shown_s > FAILED_S:
            self.race.ask(Action.RESTART)
        return self.waiting

    def take_in(self, events: Sequence[Event]) -> Sequence[Event]:
        if not self.verdict and (verdict := self._examiner.watch(self.race.frame, events)):
            self.verdict = verdict
            self._shown_s, self.advice = 0.0, "" if verdict.passed else verdict.words
            self.shell.sound.menu("confirm" if verdict.passed else "back")
        return events

    def draw(self, page: Page) -> None:
        lesson, verdict = self.lesson, self.verdict
        progress = 1.0 if verdict and verdict.passed else self._examiner.progress
        instructions.draw_board(page, len(self._passed), progress, self._prompts())
        if verdict:
            instructions.draw_verdict(page, verdict)
        elif self._examiner.remark:
            instructions.draw_instruction(page, *self._examiner.remark)
        elif self.advice:
            instructions.draw_instruction(page, lesson.instruction, self.advice, AMBER)
        else:
            instructions.draw_instruction(page, lesson.instruction, lesson.why)
        if self.waiting:
            instructions.draw_go(page)

    def _prompts(self) -> list[Prompt]:
        skip = Prompt("Skip", (Action.NEXT_TARGET,), self._move_on)
        retry = Prompt("Retry", (Action.RESTART,), partial(self.race.ask, Action.RESTART))
        menu = Prompt("Menu", (Action.PAUSE,), partial(self.race.ask, Action.PAUSE))
        return [skip if self.waiting else retry, menu]

    def _move_on(self) -> None:
        shell, passed = self.shell, bool(self.verdict and self.verdict.passed)
        shell.close(self.screen)
        shell.free_textures()
        shell.open(school_screen(shell, (*self._passed, passed)))
