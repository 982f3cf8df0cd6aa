"""What a driver and a spectator can both do to a live race: pause, save, order, see results."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ai.levels import Level
from game.input.actions import Action, Press
from game.input.names import name_of
from game.profile.level_offers import after_race
from game.profile.saves import is_quick
from game.screens.dialogs.question import QuestionDialog
from game.screens.orders.ordering import Ordering
from game.screens.race.countdown import Countdown
from game.screens.race.pause import PauseScreen
from game.screens.race.staging import Staging
from game.screens.results.old import ResultsScreen
from game.screens.results.why_log import WhyScreen
from game.ui.controls_card import BESIDE_THE_MENU, TALL, draw_legend
from game.ui.page import Page
from game.ui.widgets import Button, Row
from race.broadcast.director import next_in_order
from race.race import Race
from race.saves.realtime import is_sound

COOL_DOWN_S = 3.0
"""From the end of the race to the results."""
SMALL_LOSS_S = 30.0
"""A long race is left without a question if no more of it than this is unsaved."""
HURRIED_TICKS = 240
"""For each frame, while the rest of the race is finished at once."""
RUNNING_AGAIN_S = 0.9
NO_RESTART = "This counts for the season: it cannot be restarted."


class Showing(Staging):
    occasion = "Race"
    """What its saves are called."""
    can_save = True
    autosaves = True
    """A long race is saved when the game ends. It is off where a screen below sees to that."""
    by_orders = False
    """The race is played in turns, on a screen over this one."""
    _saved: tuple[Race, float] | None = None
    """The race that was last saved, and its time then."""

    @property
    def wheels(self) -> int:
        """How many people can drive at once."""
        return 1

    @property
    def idle_actions(self) -> list[Action]:
        """No list of controls offers these."""
        works = {Action.RESTART: self.can_restart(), Action.PUSH: self.setup.rules.push}
        return [action for action, does in works.items() if not does]

    def save(self) -> None:
        if not self.can_save or self.live.race.over:
            self.shell.messages.add("This race cannot be saved.")
            return
        say = self.shell.messages.add
        self.shell.save("The race", lambda: say(f"Saved as “{self.write_save().stem}”."))

    def write_save(self, *, auto: bool = False) -> Path:
        """A failure is a `FileError`."""
        race = self.live.race
        path = self.shell.saver.add_race(race, self.followed, self.occasion, auto=auto)
        self._saved = race, race.time_s
        return path

    def checkpoint(self) -> None:
        """Save the race without a word, if it is a part of something that saves every step."""

    def is_long(self) -> bool:
        """Whether it would be a loss to start it again."""
        return bool(self.own_cars) and not is_quick(self.live.race)

    def leave(self) -> None:
        """Closing the window loses nothing long."""
        shell, race = self.shell, self.live.race
        wanted = shell.quitting and self.can_save and self.autosaves and self.is_long()
        if wanted and race.time_s > 0 and not race.over and (not shell.crashed or is_sound(race)):
            shell.save("The race", lambda: self.write_save(auto=True))
        super().leave()

    def offers(self) -> list[Row]:
        """The pause menu's rows that depend on the race."""
        key = self.control_for(Action.SAVE)
        hint = f"Go on with it later, from the title screen. {key} saves too."
        rows: list[Row] = [Button("Save race", self.save, hint)] if self.can_save else []
        if self.can_order() and not self.by_orders:
            also = f" {self.control_for(Action.ORDERS)} does it too." if self.wheels == 1 else ""
            hint = f"Race in turns of one second.{also}"
            rows.append(Button("Give orders", self.give_orders, hint))
        if self.can_chart():
            hint = "To the pit wall, a lap at a time. Take the wheel again at any lap."
            rows.append(Button("Go on by chart", self.go_on_by_chart, hint))
        return rows

    def can_restart(self) -> bool:
        return True

    def can_chart(self) -> bool:
        a_race = self.can_save and len(self.setup.entrants) > 1
        return a_race and self.course.kind == "circuit" and not self.live.race.over

    def go_on_by_chart(self) -> None:
        from game.screens.lapchart.hosts import SingleRace
        from game.screens.lapchart.opening import take_over

        take_over(self, SingleRace(self.shell))

    def draw_over_orders(self, page: Page) -> None:
        """What must be seen even while the race is played in turns."""

    def can_order(self) -> bool:
        return not (self.live.race.over or (self.own_cars and self.can_hurry()))

    def give_orders(self) -> None:
        if self.can_order():
            self.shell.uncover(self)
            self.by_orders, self.countdown = True, Countdown()
            self.shell.open(Ordering(self))

    def leave_orders(self) -> None:
        self.by_orders = False
        if self.own_cars and self.live.race.time_s > 0:
            self._void_laps()
            self.get_ready("Real time", RUNNING_AGAIN_S)

    def control_for(self, action: Action) -> str:
        shell = self.shell
        control = shell.settings.bindings.controls(action, shell.presses.device)[0]
        return name_of(control, shell.pad_names)

    def again(self) -> None:
        """What the results offer first."""
        self.restart()

    def pause(self, reason: str = "") -> None:
        self.shell.sound.hush()
        restart = self.restart if self.can_restart() else None
        offers = self.offers()
        self.shell.open(
            PauseScreen(self, restart, self.ask_to_leave, reason, offers, self.draw_legend)
        )

    def ask_to_leave(self) -> None:
        """Unless little would be lost, or a screen below keeps the race."""
        shell, race = self.shell, self.live.race
        close: Callable[[], None] = partial(shell.close, self)
        saved_s = self._saved[1] if self._saved and self._saved[0] is race else 0.0
        unsaved = race.time_s - saved_s > SMALL_LOSS_S and not self.can_hurry()
        if not (unsaved and self.can_save and self.autosaves and self.is_long()):
            close()
            return

        def save_and_leave() -> None:
            if shell.save("The race", self.write_save):
                close()

        answers = {"Save and leave": save_and_leave, "Leave without saving": close}
        text = "A saved race waits under Continue, on the title screen."
        shell.open(QuestionDialog(shell, "Leave this race?", text, answers, "Stay"))

    def draw_legend(self, page: Page) -> None:
        """Beside the pause menu."""
        if self.own_cars:
            draw_legend(page, TALL.move_to(topright=BESIDE_THE_MENU), without=self.idle_actions)

    def explain(self) -> None:
        """The race waits while the log is open."""
        self.shell.sound.hush()
        self.shell.open(WhyScreen(self.shell, self.setup, self.live.events, self.followed))

    def follow(self, car: int) -> None:
        self.followed = car
        self.shell.sound.menu("move")

    def follow_next(self, step: int) -> None:
        self.follow(next_in_order(self.live.frame, self.followed, step))

    def press(self, press: Press) -> None:
        if Action.RESTART in press:
            self.restart()
        elif Action.WHY in press:
            self.explain()
        elif Action.ORDERS in press:
            self.give_orders()
        elif Action.SAVE in press:
            self.save()
        elif Action.CONFIRM in press and self.can_hurry():
            self.hurry()
        elif Action.PAUSE in press:
            self.shell.sound.menu("confirm")
            self.pause()

    def can_hurry(self) -> bool:
        """Once every person's race is over or, with none in the race, the winner's is."""
        frame, seats = self.live.frame, self.own_cars
        return bool(frame.finished[seats].all() if seats else frame.finished[frame.place.argmin()])

    def hurry(self) -> None:
        self._hurrying = True

    def update(self, dt_s: float) -> None:
        self._watch_map(dt_s)
        race = self.live.race
        if (self.by_orders or race.state.orders.on) and self.can_order():
            self.give_orders()
        elif self._hurrying:
            self.live.hurry(HURRIED_TICKS)
        elif self.countdown.running:
            self.countdown.update(dt_s)
        else:
            self.pass_time(dt_s * self.shell.settings.game_speed, dt_s)
        if self.live.recording:
            self.live.recording.report()
        self._over_s += dt_s * (race.over and not self.lingers())
        if race.over and (self._hurrying or self._over_s > COOL_DOWN_S):
            self._stop()
            if self.autosaves:
                self.shell.saver.drop_autosave(race.setup.seed)
            self.show_results()

    def lingers(self) -> bool:
        """Whether the results wait to be asked for."""
        return False

    def show_results(self) -> None:
        race, replay = self.live.race, self.live.replay_path
        results = ResultsScreen(self, race, self.keepers, self.again, self.explain, replay)
        self.shell.open(results)
        if not race.state.unofficial:
            form, offer = after_race(self.shell.settings.form, self.setup, results.results)
            if form != self.shell.settings.form:
                self.shell.change(form=form)
            if offer:
                results.make_offer(offer, partial(self._race_against, offer.level))

    def _race_against(self, level: Level) -> None:
        """The same race again, at a level that becomes the player's choice."""
        shell, old, self.setup = self.shell, self.setup, self.setup.against(level)
        shell.change(choices=replace(shell.settings.choices, level=level))
        helps = shell.settings.braking_help.applies
        if helps(old) and not helps(self.setup):
            shell.messages.add(f"No braking help against {level.plural}. Settings can keep it on.")
        self.restart()

    def _run_on(self) -> None:
        self._hurrying, self._over_s = False, 0.0
        super()._run_on()
