"""A weekend's time on the track: a run in practice or qualifying, and the race."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from game.input.actions import Action
from game.profile.recordings import NO_OUTPUTS
from game.screens.race.racing import WAYS_ON_Y, Racing
from game.screens.race.showing import NO_RESTART, Showing
from game.screens.race.watching import Watching
from game.screens.weekend.charting import WeekendHost
from game.ui.page import WIDTH, Page
from game.ui.prompts import Prompt, draw_prompt_bar
from game.ui.widgets import Button, Row
from physics.controls import Controls
from race.race import Race
from race.timing.outcome import outcome_of
from race.weekend.weekend import Stage
from rules.events import Event, Lap
from sprites.wording import lap_time, ordinal

if TYPE_CHECKING:
    from game.screens.weekend.paddock import PaddockScreen

END_HINT = "Your best lap so far stands."


class Session(Showing):
    """It is saved with its weekend, and one that is left can be gone back to."""

    strict: bool
    follows_map = autosaves = _reported = False

    def __init__(self, paddock: "PaddockScreen", race: Race) -> None:
        self.paddock, self.strict = paddock, paddock.weekend.strict
        outputs = paddock.outputs if paddock.weekend.stage is Stage.RACE else NO_OUTPUTS
        super().__init__(paddock.shell, race.course, race.setup, outputs, start=race)

    def save(self) -> None:
        self.paddock.save(self.live.race)

    def checkpoint(self) -> None:
        self.paddock.keep(self.live.race)

    def can_chart(self) -> bool:
        return self.paddock.weekend.stage is Stage.RACE and not self.live.race.over

    def go_on_by_chart(self) -> None:
        from game.screens.lapchart.opening import take_over

        take_over(self, WeekendHost(self.paddock))

    def can_restart(self) -> bool:
        return not self.strict or self.paddock.weekend.stage is Stage.PRACTICE

    def restart(self) -> None:
        if self.can_restart():
            super().restart()
        else:
            self.shell.messages.add(NO_RESTART)

    def show_results(self) -> None:
        self._reported = True
        self.report()

    def report(self) -> None:
        """Tell the paddock how it ended."""
        counts = Counter(event.kind for event in self.live.events)
        self.paddock.finish(outcome_of(self.live.race, counts), self.live.replay_path)

    def leave(self) -> None:
        try:
            super().leave()
        finally:
            if not self._reported:
                self.paddock.hold(self.live.race)


class Driven(Session, Racing):
    @property
    def helped(self) -> bool:
        """The rivals of the whole weekend count, even when they are not on the track."""
        return self.shell.settings.braking_help.applies(self.paddock.weekend.setup)

    def drive(self) -> Mapping[int, Controls]:
        """An automatic throttle cannot lift, so it waits for the lights."""
        waits = self.live.race.time_s < 0 and self.cockpits[0].seat.auto_throttle
        return {} if waits else super().drive()


class Watched(Session, Watching):
    """Nobody at the screen has a car in the race."""

    def take_wheel(self, car: int) -> None:
        self.shell.messages.add("Only those who are entered may drive in a Grand Prix.")

    def offers(self) -> list[Row]:
        return Showing.offers(self)


class Run(Driven):
    """One person alone on the track, with the quickest time on the sheet to beat."""

    recorded = keeps_laps = False

    def offers(self) -> list[Row]:
        end = Button("End the session", self.show_results, END_HINT)
        return [end, *(row for row in super().offers() if row.label != "Let the AI drive")]

    def report(self) -> None:
        self.paddock.come_in(self.live.race)

    def take_in(self, events: Sequence[Event]) -> None:
        super().take_in(events)
        self.hud.personal_best_s = min(self._rivals_s(), default=None)
        for lap in (event for event in events if isinstance(event, Lap) and event.best):
            self.shell.messages.add(self._standing(lap.seconds))

    def _rivals_s(self) -> list[float]:
        weekend, own = self.paddock.weekend, self.setup.entrants[0].number
        times = zip(weekend.times, weekend.setup.entrants, strict=True)
        return [lap_s for lap_s, each in times if lap_s and each.number != own]

    def _standing(self, lap_s: float) -> str:
        practice, rivals = self.paddock.weekend.stage is Stage.PRACTICE, self._rivals_s()
        if not (quicker := [s for s in rivals if s <= lap_s]):
            return f"{lap_time(lap_s)} is {'the quickest so far' if practice else 'good for pole'}."
        place = ordinal(len(quicker) + 1)
        return f"{lap_time(lap_s)} is {place}, {lap_s - min(quicker):.3f} s off the quickest."

    def _draw_moment(self, page: Page) -> None:
        """There is nobody to have beaten."""
        if self.live.frame.finished[0] and not self.live.frame.out[0]:
            prompt = Prompt("Back to the paddock", (Action.CONFIRM,), self.hurry)
            draw_prompt_bar(page, [prompt], WIDTH / 2, page.window.top + WAYS_ON_Y)
        else:
            super()._draw_moment(page)


def race_screen(paddock: "PaddockScreen", race: Race, *, by_orders: bool) -> Session:
    """Several people at one screen can only race by orders."""
    people = len(race.setup.seats)
    screen = Driven(paddock, race) if people else Watched(paddock, race)
    screen.by_orders = by_orders or people > 1
    return screen
