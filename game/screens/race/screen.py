"""The one screen of a live race. Its view follows from who is playing, and its host from why."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

import pygame

from game.input.actions import Action, Press
from game.input.signals import Control
from game.profile.recordings import NO_OUTPUTS, OutputFiles
from game.screens.dialogs.pause import PauseMenu
from game.screens.dialogs.question import ask_to_save_first
from game.screens.race.driving import DrivingView
from game.screens.race.host import NO_RESTART, FinishedRace, RaceHost
from game.screens.race.join import JoinScreen
from game.screens.race.orders.view import OrdersView
from game.screens.race.running_match import RunningMatch
from game.screens.race.spectating import SpectatorView
from game.screens.race.split import SplitView
from game.screens.race.view import MatchView
from game.screens.results.race_results import lap_remark
from game.screens.results.why_log import WhyScreen
from game.shell import Screen, Shell
from game.sound.pieces import Music, race_music
from game.tracks.map_reloader import MapReloader
from game.ui.page import Page
from game.ui.prompts import Prompt
from game.ui.widgets import Button, Row
from race.match import commands
from race.match.match import Match
from race.seats import Controller
from race.setup import MOST_PLAYERS
from rules.events import Event

COOL_DOWN_S = 3.0
"""The results come this long after the end of the race."""
SMALL_LOSS_S = 30.0
"""A long race is left without a question if no more of it than this is unsaved."""
CHECKPOINT_S = 10.0
"""Of a race that counts, a kill or a power cut takes back no more than this."""
HURRIED_TICKS = 240
"""Each frame runs this many ticks while the rest of the race is finished at once."""
REWOUND_S = 1.2


def open_race(match: Match, host: RaceHost, outputs: OutputFiles = NO_OUTPUTS) -> None:
    """People who are to drive side by side take their pads and keys first, if they have not."""
    shell, people = host.shell, match.people
    driving = [seat for seat in people if match.controller(seat) is Controller.PERSON]
    split = len(driving) > 1 and len(people) <= MOST_PLAYERS and not match.turns

    def start(_: object = None) -> None:
        shell.open(RaceScreen(shell, match, host, outputs))

    if split and not shell.party.for_people(len(people)):
        entrants = [match.setup.entrants[seat] for seat in people]
        names = [f"{each.driver}, {each.team}" * bool(each.team) for each in entrants]
        cars = [each.car for each in entrants]
        shell.open(JoinScreen(shell, cars, start, entered=True, names=names))
    else:
        start()


class RaceScreen(Screen):
    has_world = True
    view: MatchView

    def __init__(
        self, shell: Shell, match: Match, host: RaceHost, outputs: OutputFiles = NO_OUTPUTS
    ) -> None:
        super().__init__(shell)
        self.match, self.host = match, host
        self.race = RunningMatch(shell, match, outputs, self.ask, self.pause, self.take_in)
        self.race.options, self.race.live.drive = host.options, lambda: self.view.drive()
        host.screen, host.race = self, self.race
        self._reloader = MapReloader(match.course, len(match.setup.entrants), shell.messages)
        self._begin()

    def pause(self, reason: str = "") -> None:
        self.shell.sound.hush()
        restart = self.restart if self.match.allows(commands.Restart) else None
        rows, leave = self._menu_rows(), Button("Leave race", self._ask_to_leave)
        legend = self.view.draw_legend
        self.shell.open(
            PauseMenu(self.shell, rows, leave, restart=restart, legend=legend, reason=reason)
        )

    def save(self) -> bool:
        if not self.match.policy.saves or self.match.over:
            self.shell.messages.add("This race cannot be saved.")
            return False
        if saved := self.host.save(self.match):
            self._saved_s = self.match.time_s
        return saved

    def restart(self, command: commands.Restart | None = None) -> None:
        if not self.match.allows(commands.Restart):
            self.shell.messages.add(NO_RESTART)
        elif not self.host.restart():
            self.shell.uncover(self)
            self.race.stop(again=True)
            self.match.send(self.race.followed, command or commands.Restart())
            self.race.begin()
            self._begin()

    def rewind(self) -> None:
        race = self.race
        if self.match.send(race.followed, commands.Rewind()):
            self.shell.uncover(self)
            if race.recording:
                race.recording.follow_rewind()
            race.jump()
            self._over_s = 0.0
            self._choose_view(afresh=True)
            race.get_ready("Rewound", 0.0 if self.match.turns else REWOUND_S)
        elif self.match.people and not self.match.policy.rewinds:
            self.shell.messages.add("This race cannot be rewound.")

    def explain(self) -> None:
        """The race waits while the log is open."""
        match = self.match
        self.shell.sound.hush()
        self.shell.open(WhyScreen(self.shell, match.setup, match.events, self.race.followed))

    def give_orders(self) -> None:
        if self.match.send(self.race.followed, commands.StopClock()):
            self.shell.uncover(self)
            self._choose_view()

    def handle(self, event: pygame.Event) -> None:
        self.view.handle(event)

    def capture(self, control: Control) -> bool:
        return self.view.capture(control)

    def press(self, press: Press) -> None:
        if not (self.host.press(press) or self.view.press(press)):
            self.ask(*press)
        self._choose_view()

    def update(self, dt_s: float) -> None:
        race, match = self.race, self.match
        self._watch_map(dt_s)
        self._choose_view()
        race.braking_help = self.host.wants_braking_help()
        if self.host.holds_clock(dt_s):
            return
        if race.hurrying:
            race.live.hurry(HURRIED_TICKS)
        elif race.countdown.running:
            race.countdown.update(dt_s)
        else:
            self.view.run_clock(dt_s)
        self.view.update(dt_s)
        self._choose_view()
        if race.recording:
            race.recording.report()
        self._over_s += dt_s * race.speed * (match.over and not self.view.lingers)
        if match.over and (race.hurrying or self._over_s > COOL_DOWN_S):
            self.finish()

    def update_covered(self, dt_s: float) -> None:
        self._watch_map(dt_s)
        self.view.update_covered(dt_s)
        self.host.update_covered(dt_s)

    def music(self) -> Music:
        return race_music(self.match.course, self.match.setup, self.race.frame)

    def finish(self) -> None:
        """Hand the race to its host, as it stands."""
        race, match, shell = self.race, self.match, self.shell
        race.stop()
        self._finished, replay, people = True, race.replay_path, match.people
        shortcuts = [Prompt("Why?", (Action.WHY,), self.explain)]
        if replay:
            shortcuts.append(Prompt("Charts", (Action.AIM,), partial(shell.go.charts, replay)))
        remark = lap_remark(match, race.best_laps((people or [0])[0]))
        ended = (match.course, match.setup, match.outcome(), replay, people, remark)
        self.host.finish(FinishedRace(self, *ended, self.restart, shortcuts))

    def leave(self) -> None:
        """Closing the window loses nothing long."""
        shell, match = self.shell, self.match
        shell.messages.standing = ""
        try:
            self.race.stop()
        finally:
            if not self._finished:
                sound = not shell.crashed or match.salvage()
                wanted = shell.quitting and self._is_worth_saving() and match.time_s > 0
                self.host.hold(match, unsaved=wanted and sound)

    def draw_world(self) -> None:
        with self._under_margin():
            self.view.draw_world()
            self.host.draw_world(self.view.lens())

    def draw(self, page: Page) -> None:
        if self.race.recording:
            self.race.recording.photograph(page.canvas, self.view.car_px())
        with self._under_margin():
            self.view.draw(page)
        self.host.draw(page)

    def _begin(self) -> None:
        self._over_s = self._saved_s = 0.0
        self._finished = False
        self._checked: tuple[float, int] | None = None
        """The period of the race at the last checkpoint, and how many people were home or out."""
        self._choose_view(afresh=True)
        if self.match.time_s > 0 and not self.match.turns:
            self.race.get_ready("Get ready")
        self.host.begin()

    def _choose_view(self, *, afresh: bool = False) -> None:
        race, match = self.race, self.match
        kind: Callable[[RunningMatch], MatchView] = SpectatorView
        if match.people:
            kind = SplitView if race.party else DrivingView
        if afresh or type(self.view) is not (OrdersView if match.turns else kind):
            lens = (kind(race) if afresh else self.view).lens() if match.turns else None
            self.view = OrdersView(race, lens) if lens else kind(race)
            self.background = Screen.background if kind is SpectatorView or lens else None

    def ask(self, *actions: Action) -> None:
        """Do what one of these means: pause, save, rewind, restart, explain or give orders."""
        for action, act in (
            (Action.REWIND, self.rewind),
            (Action.RESTART, self.restart),
            (Action.WHY, self.explain),
            (Action.ORDERS, self.give_orders),
            (Action.SAVE, self.save),
            (Action.PAUSE, self._pause_by_choice),
        ):
            if action in actions:
                act()
                return

    def _pause_by_choice(self) -> None:
        self.shell.sound.menu("confirm")
        self.pause()

    def take_in(self, events: Sequence[Event], dt_s: float) -> None:
        self.view.take_in(self.host.take_in(events))
        frame, people, stands = self.race.frame, self.match.people, self.race.world.painter.stands
        self.shell.sound.race(frame, events, self.match.setup, self.view.ears(), dt_s, stands)
        reached = frame.time_s // CHECKPOINT_S, int(frame.finished[people].sum())
        if people and frame.time_s > 0 and reached != self._checked:
            self._checked = reached
            self.host.checkpoint(self.match)

    def _menu_rows(self) -> list[Row]:
        match, key, rows = self.match, self.shell.control_name, self.host.menu_rows()
        if match.policy.saves:
            hint = f"Go on with it later, from the title screen. {key(Action.SAVE)} saves too."
            rows.append(Button("Save race", self.save, hint).known_as("save"))
        if match.allows(commands.StopClock) and not match.turns:
            also = f" {key(Action.ORDERS)} does it too." if self.race.wheels == 1 else ""
            hint = f"Race in turns of one second.{also}"
            rows.append(Button("Give orders", self.give_orders, hint).known_as("orders"))
        if match.can_chart:
            hint = "To the pit wall, a lap at a time. Take the wheel again between laps."
            chart = Button("Switch to lap chart", self.host.switch_to_chart, hint)
            rows.append(chart.known_as("chart"))
        if match.allows(commands.Rewind):
            hint = f"{key(Action.REWIND)} does it too. The race then sets no record."
            rows.append(Button("Rewind ten seconds", self.rewind, hint).known_as("rewind"))
        return [*rows, *self.view.menu_rows()]

    def _is_worth_saving(self) -> bool:
        match = self.match
        return match.policy.saves and match.policy.autosaves and match.is_long and not match.over

    def _ask_to_leave(self) -> None:
        """It asks unless little would be lost, or the host keeps the race."""
        if self.host.ask_to_leave():
            return
        unsaved = self.match.time_s - self._saved_s > SMALL_LOSS_S and not self.match.settled
        if unsaved and self._is_worth_saving():
            ask_to_save_first(self, "race", self.save)
        else:
            self.shell.close(self)

    def _watch_map(self, dt_s: float) -> None:
        race, match = self.race, self.match
        if match.follows_map and (course := self._reloader.look(dt_s)):
            race.stop(again=True)
            match.change_map(course)
            race.show_course()
            race.begin()
            self._choose_view(afresh=True)
            self.host.begin()
            if isinstance(pause := self.shell.stack[-1], PauseMenu):
                pause.until_focused = True

    def _under_margin(self) -> AbstractContextManager[None]:
        """Under a menu the host draws nothing, and the road fills the window."""
        canvas, on_top = self.shell.canvas, self.shell.stack[-1] is self
        top = round(self.race.options.top_margin * canvas.scale) * on_top
        return canvas.viewport((0, top, canvas.size[0], canvas.size[1] - top))
