"""One lesson: it waits for the throttle, is driven and judged, and then repeats or moves on."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

from msgspec.structs import replace

from game.input.actions import Action, Press
from game.screens.race.racing import Racing
from game.screens.school import instructions
from game.screens.school.graduation import GraduationScreen
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui.page import Page
from game.ui.prompts import Prompt
from game.ui.widgets import Button, Row
from physics.controls import Controls
from race.race import Race
from race.school.examiners import Verdict
from race.school.lessons import LESSONS
from race.school.starting_places import MAP, held_back, setup_of, staged
from rules.events import Event
from sprites.palette import AMBER

PASSED_S, FAILED_S = 3.0, 1.2
"""The car runs on for this long under the verdict."""
UNREAD_S = 0.5
"""A press this soon was meant for what came before."""


class Classroom(Racing):
    recorded = can_save = keeps_laps = False
    strict = True
    waiting: bool
    """For the throttle, with the clock stopped."""
    verdict: Verdict | None

    def __init__(self, shell: Shell, passed: Sequence[bool] = ()) -> None:
        """`passed` says of each earlier lesson whether it was passed or skipped."""
        self._passed, self.lesson = tuple(passed), LESSONS[len(passed)]
        self.advice = ""
        """From the last failure."""
        course = shell.tracks.shipped(MAP)
        super().__init__(shell, course, setup_of(course, self.lesson, fresh_seed()))
        self.hud.timed, self.view.keeps_gauge = False, Action.PUSH in self.lesson.controls
        self._wait(0.0)

    @property
    def helped(self) -> bool:
        return self.lesson.braking_help

    def new_race(self) -> Race:
        return staged(self.course, self.lesson, replace(self.setup, seed=fresh_seed()))

    def drive(self) -> Mapping[int, Controls]:
        race, asked = self.live.race, super().drive()
        return {car: held_back(race, self.lesson, controls) for car, controls in asked.items()}

    def restart(self) -> None:
        super().restart()
        self._wait(UNREAD_S)

    def skip(self) -> None:
        self._move_on(passed=bool(self.verdict and self.verdict.passed))

    def can_order(self) -> bool:
        return False

    def offers(self) -> list[Row]:
        return [Button("Skip lesson", self.skip)]

    def press(self, press: Press) -> None:
        if not self.waiting or press & {Action.PAUSE, Action.RESTART}:
            super().press(press)
        elif self._shown_s < UNREAD_S:
            return
        elif Action.NEXT_TARGET in press:
            self.skip()
        elif press & {Action.THROTTLE, Action.CONFIRM}:
            self.waiting = False
        else:
            self.cockpits[0].press(press)

    def update(self, dt_s: float) -> None:
        self._shown_s += dt_s
        if self.waiting:
            return
        self.pass_time(dt_s * self.shell.settings.game_speed, dt_s)
        if self.verdict and self.verdict.passed and self._shown_s > PASSED_S:
            self._move_on(passed=True)
        elif self.verdict and not self.verdict.passed and self._shown_s > FAILED_S:
            self.restart()

    def take_in(self, events: Sequence[Event]) -> None:
        super().take_in(events)
        if not self.verdict and (verdict := self._examiner.watch(self.live.frame, events)):
            self.verdict = verdict
            self._shown_s, self.advice = 0.0, "" if verdict.passed else verdict.words
            self.shell.sound.menu("confirm" if verdict.passed else "back")

    def draw_world(self) -> None:
        """The lessons speak of the racing line, so it shows whatever the settings say."""
        with self._under_the_board():
            if self.shell.settings.racing_line:
                super().draw_world()
            else:
                self.view.draw(self.live.frame, self.camera, self.live.race.guidance(self.followed))

    def draw(self, page: Page) -> None:
        with self._under_the_board():
            self.cockpits[0].draw(page)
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

    def _wait(self, shown_s: float) -> None:
        lesson = self.lesson
        self._examiner = lesson.examiner(self.followed, lesson.from_m, lesson.to_m)
        self.waiting, self.verdict, self._shown_s = True, None, shown_s
        self.get_ready("", 0.0)

    def _prompts(self) -> list[Prompt]:
        skip = Prompt("Skip", (Action.NEXT_TARGET,), self.skip)
        retry = Prompt("Retry", (Action.RESTART,), self.restart)
        return [skip if self.waiting else retry, Prompt("Menu", (Action.PAUSE,), self.pause)]

    def _under_the_board(self) -> AbstractContextManager[None]:
        """Under a menu there is no board, and the road fills the window."""
        canvas = self.shell.canvas
        top = round(instructions.HEIGHT * canvas.scale) if self.shell.stack[-1] is self else 0
        return canvas.viewport((0, top, canvas.size[0], canvas.size[1] - top))

    def _move_on(self, *, passed: bool) -> None:
        shell, record = self.shell, (*self._passed, passed)
        shell.close(self)
        shell.free_textures()
        shell.open((Classroom if len(record) < len(LESSONS) else GraduationScreen)(shell, record))
