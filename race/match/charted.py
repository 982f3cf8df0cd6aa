"""The matches in which a charted race is driven: a stint with the whole field, or one fight."""

from race.bots.roster import BotRoster
from race.lapchart import duel
from race.lapchart.chart import Chart
from race.lapchart.to_race import to_race
from race.match import commands
from race.match.formats import ChartStint, Format
from race.match.match import Match
from rules.events import AnyRoll, Contact, Event

JUDGED_EVERY_TICKS = 6
LONGEST_FIGHT_S = 600


def can_take_wheel(chart: Chart, whole: Format) -> bool:
    """A stint begins at racing speed, so where nothing is taken back the chart must end its lap."""
    return whole.policy.rewinds or not chart.state.driven


def stint(chart: Chart, whole: Format, roster: BotRoster) -> Match:
    """People whose cars are all out can only watch."""
    all_out = all(chart.state.runners[car].out for car in chart.setup.seats)
    return Match(to_race(chart, roster), ChartStint(whole), [] if all_out else None)


class DrivenFight:
    """The fight that waits on a chart. One that is set aside goes on from where it was."""

    def __init__(self, chart: Chart, whole: Format, roster: BotRoster) -> None:
        self._chart, self._counted = chart, 0
        race, cars = duel.duel(chart, roster), chart.waiting().cars
        people = [seat for seat, car in enumerate(cars) if car in chart.people]
        people.sort(key=lambda seat: race.setup.entrants[seat].number)
        for seat in people:
            race.take_wheel(seat)
        self.match = Match(race, ChartStint(whole, fight=True), people)

    @property
    def decided(self) -> bool:
        return duel.fight_winner(self._chart, self.match.race) is not None

    def watch(self) -> None:
        """Call it every few ticks, so that the chart learns of any crash."""
        duel.note_crashes(self._chart, self.match.race)

    def let_ai_finish(self) -> None:
        match = self.match
        match.send(match.people[0], commands.RunClock(wheels=2))
        for seat in match.people:
            match.send(seat, commands.StandIn())
        until_s = match.time_s + LONGEST_FIGHT_S
        while not self.decided and match.time_s < until_s:
            self.watch()
            for _ in range(JUDGED_EVERY_TICKS):
                match.step()

    def set_aside(self) -> None:
        self._count_events()
        duel.set_aside(self._chart, self.match.race)

    def end(self) -> list[Event]:
        """The chart takes the verdict and the damage."""
        self._count_events()
        return duel.end_fight(self._chart, self.match.race)

    def _count_events(self) -> None:
        fresh, self._counted = self.match.events[self._counted :], len(self.match.events)
        self._chart.count([event for event in fresh if isinstance(event, AnyRoll | Contact)])
