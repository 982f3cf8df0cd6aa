"""A fight from the chart, driven: two cars, one sector."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import FRect

from game.input.actions import Action, Press
from game.screens.lapchart.news import verdict
from game.screens.lapchart.stints import DrivenStint
from game.ui.page import WIDTH, Page
from game.ui.widgets import Button, Row
from race.lapchart.duel import duel, end_fight, fight_stretch_m, fight_winner
from rules.events import AnyRoll, Contact, Event, Lap, Sector
from rules.lapchart.events import Fought
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, RED, SLATE, TEXT, WHITE
from sprites.wording import called

if TYPE_CHECKING:
    from game.screens.lapchart.pit_wall import PitWallScreen

COUNTDOWN_S = 3.0
VERDICT_S = 2.0
BANNER = FRect(0, 0, 420, 68)
EDGE = 12
YARD_M = 0.9144
HURRIED_TICKS = 6
LONGEST_S = 600


class Duel(DrivenStint):
    """Nothing is rewound. One that is left or saved before its end goes on from there."""

    keeps_laps = False

    def __init__(self, wall: "PitWallScreen", *, by_orders: bool) -> None:
        chart = wall.chart
        race, fight = duel(chart, wall.shell.roster), chart.waiting()
        self._people = [seat for seat, car in enumerate(fight.cars) if car in chart.people]
        for seat in set(self._people) - set(race.seats):
            race.take_wheel(seat)
        self._sector, self._counted = fight.sector, 0
        self._from_m, self._line_m = fight_stretch_m(chart)
        self._names = [entrant.driver for entrant in chart.setup.entrants]
        self._fought: Fought | None = None
        self._won, self._shown_s = False, 0.0
        super().__init__(wall, race, f"Fight on lap {chart.state.lap}")
        self.strict, self.by_orders = True, by_orders
        self.get_ready("Fight", COUNTDOWN_S)

    @property
    def own_cars(self) -> list[int]:
        return self._people

    @property
    def helped(self) -> bool:
        return self.shell.settings.braking_help.applies(self.wall.chart.setup)

    def can_order(self) -> bool:
        return not self._fought

    def can_chart(self) -> bool:
        return False

    def offers(self) -> list[Row]:
        finish = Button(
            "Let the AI finish it", self.hurry, "Back to the pit wall with the verdict."
        )
        return [finish, *super().offers()]

    def save(self) -> None:
        self.hand_in()
        self.wall.save(self.wall.chart)

    def checkpoint(self) -> None:
        """A fight is short, and the chart is saved with its verdict."""

    def hurry(self) -> None:
        race = self.live.race
        race.state.orders.on = False
        for car in self._people:
            race.hand_to_ai(car)
        until_s = race.time_s + LONGEST_S
        while not self._fought and race.time_s < until_s:
            self.live.hurry(HURRIED_TICKS)
            self._judge()
        if not self._fought:
            self._give_verdict()
        self.go_on_by_chart()

    def press(self, press: Press) -> None:
        if not self._fought or Action.PAUSE in press:
            super().press(press)

    def take_in(self, events: Sequence[Event]) -> None:
        """It is no lap, so it sets no times."""
        super().take_in([event for event in events if not isinstance(event, Lap | Sector)])
        self._judge()

    def update(self, dt_s: float) -> None:
        if not self._fought:
            super().update(dt_s)
            return
        self.shell.sound.hush()
        self._shown_s += dt_s
        if self._shown_s > VERDICT_S:
            self.go_on_by_chart()

    def hand_in(self) -> None:
        """The chart had the verdict as soon as there was one."""
        if not self._fought:
            self._count_events()
            self.wall.set_fight_aside(self.live.race)

    def draw(self, page: Page) -> None:
        super().draw(page)
        self._draw_banner(page, BANNER.move_to(midbottom=(WIDTH / 2, page.window.bottom - EDGE)))

    def draw_over_orders(self, page: Page) -> None:
        self._draw_banner(page, BANNER.move_to(midtop=(WIDTH / 2, page.window.top + EDGE)))

    def _draw_moment(self, page: Page) -> None:
        """The banner says it all."""

    def _judge(self) -> None:
        if not self._fought and fight_winner(self.wall.chart, self.live.race) is not None:
            self._give_verdict()

    def _count_events(self) -> None:
        fresh, self._counted = self.live.events[self._counted :], len(self.live.events)
        self.wall.chart.count([event for event in fresh if isinstance(event, AnyRoll | Contact)])

    def _give_verdict(self) -> None:
        chart, race = self.wall.chart, self.live.race
        people = [chart.waiting().cars[car] for car in self._people]
        self._count_events()
        events = end_fight(chart, race)
        self._fought = next(event for event in events if isinstance(event, Fought))
        self._won = self._fought.car in people
        self.wall.take_verdict(events)

    def _draw_banner(self, page: Page, area: FRect) -> None:
        if self._fought:
            page.slab(area, GREEN if self._won else RED)
            words, room = verdict(self._fought, self._names).upper(), area.w - 56
            page.text(words, area.center, 30, NIGHT, anchor="center", bold=True, width=room)
            return
        at_m, inside = self.live.frame.distance_m, area.inflate(-32, 0)
        ahead, behind = (self.setup.entrants[car].driver for car in (-at_m).argsort())
        own_ahead = int(at_m.argmax()) in self._people
        page.panel(area, NIGHT)
        y, room = area.y + 17, inside.w - 130
        page.text(f"{ahead} ahead of {called(behind)}", (inside.x, y), 17, bold=True, width=room)
        lead, ink = self._length(abs(at_m[0] - at_m[1])), GREEN if own_ahead else RED
        page.text(f"by {lead}", (inside.right, y), 17, ink, anchor="midright", bold=True, width=120)
        goal = f"Fight: first to the end of sector {self._sector + 1} wins"
        page.text(goal, (inside.x, y + 22), 14, MUTED, width=room)
        to_go = f"{self._length(max(self._line_m - at_m.max(), 0))} to go"
        page.text(to_go, (inside.right, y + 22), 14, TEXT, anchor="midright", width=120)
        bar = FRect(inside.x, area.bottom - 13, inside.w, 4)
        page.fill(bar, SLATE)
        for car, metres in enumerate(at_m.tolist()):
            share = min(max((metres - self._from_m) / (self._line_m - self._from_m), 0), 1)
            mark = FRect(0, 0, 7, 12).move_to(center=(bar.x + share * bar.w, bar.centery))
            page.fill(mark, ACCENT if car in self._people else WHITE)

    def _length(self, metres: float) -> str:
        return f"{metres:.0f} m" if self.shell.settings.metric else f"{metres / YARD_M:.0f} yd"
