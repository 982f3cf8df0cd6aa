"""A race with its format and its seats. Screens and `sim` are its clients.

A seat is a car, and has one controller: a person, the AI or a bot. Commands act between ticks.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from maps.course import Course
from race.bots.roster import NO_BOTS, BotRoster
from race.frames.frame import Frame, PitPhase
from race.lapchart.chart import Chart
from race.lapchart.from_race import to_chart
from race.map_change import transfer
from race.match import commands
from race.match.commands import Command
from race.match.formats import QUICK_RACE, Format
from race.match.record_laps import LapJudge
from race.match.seat_view import SeatView
from race.orders.turns import OrderTurns
from race.race import Race
from race.replay.rewind import Rewinder
from race.saves.realtime import is_sound
from race.seats import Controller
from race.setup import Setup
from race.simulate import run, summary
from race.timing.outcome import Outcome, outcome_of
from race.tour.attempt import Attempt
from rules.events import Event

QUICK_LAPS, QUICK_S = 5, 300.0
"""A single race that is past neither of these is no loss to start again."""


class Match:
    race: Race
    """Only recorders and saves read it. A restart, a rewind or a new map replaces it."""
    turns: OrderTurns | None
    """While the race is played by orders, it answers questions about them."""
    judges: dict[int, LapJudge]
    attempt: Attempt | None
    """In the Tour, it has the score. Its verdict ends the match."""
    _asked: dict[int, commands.Drive]
    _ended_by_orders: bool

    def __init__(
        self, race: Race, format: Format = QUICK_RACE, people: Sequence[int] | None = None
    ) -> None:
        """`people` are the seats that belong to people, if not all those of the set-up."""
        self.format, self.policy = format, format.policy
        self._owners = race.setup.players if people is None else list(people)
        self.events: list[Event] = []
        """All that has happened since the match was made or restarted."""
        self._rewinder: Rewinder | None = None
        self._begin(race)

    @staticmethod
    def start(
        course: Course,
        setup: Setup,
        format: Format = QUICK_RACE,
        roster: BotRoster = NO_BOTS,
        *,
        by_orders: bool = False,
    ) -> "Match":
        match = Match(format.start(course, setup, roster), format)
        if by_orders:
            match.send(0, commands.StopClock())
        return match

    @property
    def course(self) -> Course:
        return self.race.course

    @property
    def setup(self) -> Setup:
        return self.race.setup

    @property
    def tick(self) -> int:
        return self.race.state.tick

    @property
    def time_s(self) -> float:
        return self.race.time_s

    @property
    def turn(self) -> int:
        """The second that is being played, from 1. A puzzle begins with the clock under way."""
        return int(round(self.attempt.judge.elapsed_s, 3) if self.attempt else self.time_s) + 1

    @property
    def over(self) -> bool:
        return self.race.over or self._judged

    @property
    def official(self) -> bool:
        """It has not been rewound, and no car has changed hands."""
        return not self.race.state.unofficial

    @property
    def absent_bots(self) -> list[str]:
        return self.race.bots.absent

    @property
    def people(self) -> list[int]:
        """People's seats, even while the AI stands in; or else that of a guest, if there is one."""
        others = (*self.setup.seats, *self.race.state.orders.borrowed)
        return self._owners or [car for car in self.race.seats if car not in others]

    @property
    def settled(self) -> bool:
        """Every person's race is over or, with nobody in the race, the winner's is."""
        timing = self.race.state.timing
        return self._judged or not any(map(timing.is_racing, self.people or [timing.order.item(0)]))

    @property
    def _judged(self) -> bool:
        return bool(self.attempt and self.attempt.verdict)

    @property
    def people_out(self) -> bool:
        return bool(self.people) and bool(self.race.state.timing.retired[self.people].all())

    @property
    def is_long(self) -> bool:
        """It would be a loss to start it again."""
        slow = self.policy.always_long or self.setup.grand_prix or self.turns is not None
        return bool(self.people) and (slow or self.setup.laps > QUICK_LAPS or self.time_s > QUICK_S)

    @property
    def can_chart(self) -> bool:
        return self.policy.charts and len(self.setup.entrants) > 1 and not self.over

    @property
    def follows_map(self) -> bool:
        """Saving its map's file moves it. A race that is over waits until it is run again."""
        return self.policy.follows_map and not (self.setup.grand_prix or self.over)

    def as_format(self, format: Format) -> "Match":
        """The same race as a part of something else. This match is then done with."""
        if self._rewinder:
            self._rewinder.stop()
        return Match(self.race, format)

    def controller(self, seat: int) -> Controller:
        return self.race.controllers[seat]

    def view(self, seat: int) -> SeatView:
        if seat not in self._views:
            self._views[seat] = SeatView(self.race, seat)
        return self._views[seat]

    def frame(self) -> Frame:
        return self.race.frame()

    def outcome(self) -> Outcome:
        return outcome_of(self.race, self._counts())

    def allows(self, kind: type[Command], seat: int = 0) -> bool:
        if not 0 <= seat < len(self.setup.entrants):
            return False
        policy, people = self.policy, self.people
        racing = self.race.state.timing.is_racing(seat)
        match kind:
            case commands.Rewind:
                under_way = self.time_s > 0 and (self.people_out or not self.settled)
                return policy.rewinds and len(people) == 1 and under_way
            case commands.Restart:
                return policy.may_restart(over=self.over)
            case commands.StopClock:
                wanted = not self.settled if people else policy.hands_over
                return policy.orders and wanted and not self.over
            case commands.TakeWheel:
                guest = policy.guests and not (people or self.setup.seats)
                return racing and (seat in people or guest)
            case commands.HandOver:
                return policy.hands_over and racing and seat in people
            case commands.RunClock if not (policy.real_time or self.settled):
                return False
            case commands.WriteOrder | commands.SealOrder | commands.RunClock:
                return self.turns is not None and (seat in people or not self.turns.people)
        return seat in people

    def send(self, seat: int, command: Command) -> bool:
        """False if the format or the moment does not allow it."""
        if allowed := self.allows(type(command), seat):
            self._obey(seat, command)
        return allowed

    def step(self) -> list[Event]:
        """Run one tick. A person who has sent no `Drive` for it has let go of the controls."""
        race, asked, self._asked = self.race, self._asked, {}
        controls = {}
        for seat, drive in asked.items():
            held = race.braking_help(seat, drive.controls) if drive.braking_help else drive.controls
            controls[seat] = self.format.trim(race, held)
        if self.attempt and self.tick >= 0 and not self.settled:
            self.attempt.slowed |= any(drive.slowed for drive in asked.values())
        events = race.step(controls)
        for seat, judge in self.judges.items():
            judge.watch(slowed=seat in asked and asked[seat].slowed)
        if self.turns:
            self.turns.keep_up()
        self.events += events
        return events

    def play_out(self, progress: Callable[[float], None] | None = None) -> dict[str, Any]:
        """Run to the end with nobody at the controls, and sum it up as `--json` does."""
        return summary(self.race, run(self.race, progress))

    def change_map(self, course: Course) -> None:
        """Before the start or after the flag, the race begins again on the new map."""
        old = self.race
        if old.time_s > 0 and not old.state.timing.flag_out:
            self._replace(transfer(old, course))
        else:
            self._restart(course, old.setup)

    def to_chart(self) -> Chart:
        """People who share one wheel all have their cars back."""
        chart, seats = to_chart(self.race, self._counts()), self.setup.seats
        for car in seats if len(seats) > 1 else ():
            chart.choices(car).by_ai = False
        return chart

    def salvage(self) -> bool:
        """After a crash, go back ten seconds if need be. False if it still could not be saved."""
        if not is_sound(self.race) and self._rewinder:
            unofficial, self.race = self.race.state.unofficial, self._rewinder.rewind()
            self.race.state.unofficial = unofficial
        return is_sound(self.race)

    def _obey(self, seat: int, command: Command) -> None:
        race, turns = self.race, self.turns
        match command:
            case commands.Drive():
                self._asked[seat] = command
            case commands.CallPit(None) if race.state.pits.phase[seat] != PitPhase.STOPPED:
                race.pits.call(seat, race.pits.suggestion(seat))
            case commands.CallPit(service, self_drive) if service:
                race.pits.call(seat, service, self_drive)
            case commands.CancelPit():
                race.pits.cancel(seat)
            case commands.TakeWheel():
                race.take_wheel(seat)
                self._rewinder = self._rewinder or self._new_rewinder()
            case commands.HandOver() | commands.StandIn():
                race.hand_to_ai(seat)
                if not self.people:
                    self._rewinder = self._new_rewinder()
            case commands.Rewind() if self._rewinder:
                self._replace(earlier := self._rewinder.rewind(), self._rewinder)
                self.events[:] = [each for each in self.events if each.time_s <= earlier.time_s]
            case commands.Restart(level):
                self._restart(race.course, race.setup.against(level) if level else race.setup)
            case commands.StopClock():
                self.turns = turns or OrderTurns(race)
            case commands.WriteOrder(order) if turns:
                turns.write(seat, order)
            case commands.SealOrder() if turns:
                turns.seal()
            case commands.RunClock(wheels) if turns:
                turns.let_run(wheels)
                self.turns, self._ended_by_orders = None, not self.allows(commands.StopClock)

    def _restart(self, course: Course, setup: Setup) -> None:
        race = self.format.start(course, setup, self.race.bots.roster)
        for guest in set(self.people) - set(setup.seats):
            race.take_wheel(guest)
        self.events = []
        self._replace(race)

    def _replace(self, race: Race, rewinder: Rewinder | None = None) -> None:
        """A race that was played by orders still is."""
        by_orders = self.turns is not None or self._ended_by_orders
        self._begin(race, rewinder)
        if by_orders:
            self.send(0, commands.StopClock())

    def _begin(self, race: Race, rewinder: Rewinder | None = None) -> None:
        self.race, self.turns = race, OrderTurns(race) if race.state.orders.on else None
        self.attempt = self.format.attempt(race)
        self._views: dict[int, SeatView] = {}
        self._asked, self._ended_by_orders = {}, False
        counted = self._owners if self.policy.sets_records else []
        self.judges = {seat: LapJudge(race, seat) for seat in counted}
        self._rewinder = rewinder or self._new_rewinder()

    def _new_rewinder(self) -> Rewinder | None:
        """Only a race with one person in it is kept for going back, by choice or after a crash."""
        if self._rewinder:
            self._rewinder.stop()
        return Rewinder(self.race) if len(self.people) == 1 else None

    def _counts(self) -> Counter[str]:
        return Counter(event.kind for event in self.events)
