"""Laps of a charted race that are taken in real time or by orders, over the pit wall."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from game.profile.recordings import OutputFiles
from game.screens.race.countdown import BOX
from game.screens.race.racing import Racing
from game.screens.race.showing import Showing
from game.screens.race.split import SplitRace
from game.screens.race.watching import Watching
from game.shell import Shell
from game.ui.controls_card import HUD_SIDES, TALL, draw_legend
from game.ui.page import Page
from game.ui.widgets import Row
from race.lapchart.chart import Chart
from race.lapchart.from_race import to_chart
from race.race import Race
from rules.events import Event

if TYPE_CHECKING:
    from game.screens.lapchart.pit_wall import PitWallScreen

GAP = 6
CAR_ROOM = 60


class Stint(Showing):
    """However it ends, the wall is told."""

    strict: bool
    follows_map = autosaves = _handed_back = False

    def __init__(self, wall: "PitWallScreen", race: Race, name: str) -> None:
        """`name` is for its replay."""
        self.wall, self.name, self.strict = wall, name, wall.host.strict
        super().__init__(wall.shell, race.course, race.setup, OutputFiles(label=name), start=race)

    def can_chart(self) -> bool:
        return not self.live.race.over

    def go_on_by_chart(self) -> None:
        self._handed_back = True
        self.shell.close(self)

    def show_results(self) -> None:
        self.go_on_by_chart()
        self.wall.finish()

    def save(self) -> None:
        self.wall.save(self.wall.chart if self.live.race.over else self.live.race)

    def checkpoint(self) -> None:
        self.wall.host.checkpoint(self.live.race)

    def can_restart(self) -> bool:
        return not self.wall.host.strict

    def restart(self) -> None:
        self.wall.ask_to_restart()

    def leave(self) -> None:
        try:
            super().leave()
        finally:
            self.wall.keep_replay(self.live.replay_path, self.name)
            self.hand_in()
        if not self._handed_back:
            self.shell.close(self.wall)

    def hand_in(self) -> None:
        self.wall.take_in(self.live.race, self.live.events, left=not self._handed_back)


class DrivenStint(Stint, Racing):
    def hand_over(self) -> None:
        """A guest in one of the AI's cars has no seat to stay in."""
        super().hand_over()
        if not self.setup.seats:
            self.go_on_by_chart()

    def draw(self, page: Page) -> None:
        """Whoever began on the chart has not yet been shown the controls."""
        super().draw(page)
        if self.countdown.running and self.live.frame.time_s > 1:
            self._draw_controls(page)

    def _draw_controls(self, page: Page) -> None:
        """Beside the countdown, if the HUD leaves room: behind the car, but never over it."""
        left = TALL.move_to(topright=(BOX.left - GAP, BOX.top))
        right = TALL.move_to(topleft=(BOX.right + GAP, BOX.top))
        car_px = self._car_px()
        going_right = self._road_ahead(page).real.mean() > car_px.real
        behind, ahead = (left, right) if going_right else (right, left)
        car = (
            page.window.left + car_px.real / page.scale,
            page.window.top + car_px.imag / page.scale,
        )
        area = ahead if behind.inflate(CAR_ROOM, CAR_ROOM).collidepoint(car) else behind
        if left.x >= page.window.left + HUD_SIDES * page.hud_share:
            draw_legend(page, area, without=self.idle_actions)


class SplitStint(Stint, SplitRace):
    """The party that came to the chart from split screen is still seated."""


class WatchedStint(Stint, Watching):
    def take_wheel(self, car: int) -> None:
        if not self._open_to_guests() or self.live.frame.finished[car]:
            self.shell.messages.add("That car cannot be driven.")
            return
        self.live.race.take_wheel(car)
        self.go_on_by_chart()
        self.wall.drive()

    def offers(self) -> list[Row]:
        return super().offers() if self._open_to_guests() else Showing.offers(self)

    def _open_to_guests(self) -> bool:
        return not (self.wall.host.keeps or self.setup.seats)


def has_wheels(shell: Shell, people: int) -> bool:
    """Whether so many can all drive in real time."""
    return people <= 1 or people == len(shell.party.members)


def stint(wall: "PitWallScreen", race: Race, *, by_orders: bool) -> Stint:
    people, name = len(race.setup.seats), f"From lap {wall.chart.state.lap + 1}"
    wheels = has_wheels(wall.shell, people)
    if all(wall.chart.state.runners[car].out for car in wall.board.own):
        return WatchedStint(wall, race, name)
    screen = (SplitStint if people > 1 and wheels else DrivenStint)(wall, race, name)
    screen.by_orders = by_orders or not wheels
    return screen


def charted(race: Race, events: Sequence[Event]) -> Chart:
    """People who share one wheel all have their cars back."""
    chart = to_chart(race, Counter(event.kind for event in events))
    for car in race.setup.seats if len(race.setup.seats) > 1 else ():
        chart.choices(car).by_ai = False
    return chart
