"""A weekend's time on the track: a run in practice or qualifying, the race, and its podium."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.input.actions import Action
from game.screens.formats.single import SingleRace
from game.screens.lapchart.pit_wall import PitWallScreen
from game.screens.race.host import FinishedRace
from game.screens.race.running_match import ViewOptions
from game.screens.race.screen import RaceScreen, open_race
from game.screens.results.race_results import grand_prix_report
from game.screens.results.screen import ResultsScreen
from game.screens.weekend.open_weekend import OpenWeekend
from game.ui.prompts import Prompt
from game.ui.widgets import Button, Row
from race.lapchart.chart import Chart
from race.match.match import Match
from race.match.saves import UnderWay
from race.timing.outcome import Outcome
from race.weekend.driving import come_in, format_of
from race.weekend.weekend import Stage
from rules.events import Event, Lap
from sprites.wording import lap_time, ordinal

END_HINT = "Your best lap so far stands."


class WeekendHost(SingleRace):
    """What it hosts is saved with its weekend, and can be gone back to if it is left."""

    keeps = True

    def __init__(self, open_weekend: OpenWeekend) -> None:
        super().__init__(open_weekend.shell, format_of(open_weekend.weekend))
        self.open_weekend = open_weekend

    def save(self, under_way: UnderWay, *, auto: bool = False) -> bool:
        return self.open_weekend.save(under_way)

    def checkpoint(self, under_way: UnderWay) -> None:
        self.open_weekend.keep(under_way)

    def hold(self, under_way: UnderWay, *, unsaved: bool) -> None:
        self.open_weekend.hold(under_way)

    def wants_braking_help(self) -> bool:
        """The rivals of the whole weekend count, even when they are not on the track."""
        return self.shell.settings.braking_help.applies(self.open_weekend.weekend.setup)

    def finish(self, race: FinishedRace) -> None:
        end_race(self.open_weekend, race.outcome, race.replay)


class RunHost(WeekendHost):
    """One person is alone on the track, with the quickest time on the sheet to beat."""

    def __init__(self, open_weekend: OpenWeekend, run: Match) -> None:
        super().__init__(open_weekend)
        setup = open_weekend.weekend.setup
        numbers = [setup.entrants[car].number for car in setup.players]
        turn = numbers.index(run.setup.entrants[0].number)
        party = self.shell.party.for_people(len(numbers))
        driver = party[turn] if party and not party[turn].unplugged else None
        self.options = ViewOptions(finish_label="Back to the paddock", driver=driver)

    def begin(self) -> None:
        self.race.time_to_beat_s = min(self._rivals_s(), default=None)

    def menu_rows(self) -> list[Row]:
        assert isinstance(self.screen, RaceScreen)
        return [Button("End the session", self.screen.finish, END_HINT).known_as("end")]

    def finish(self, race: FinishedRace) -> None:
        end_run(self.open_weekend, self.race.match)

    def take_in(self, events: Sequence[Event]) -> Sequence[Event]:
        for lap in (event for event in events if isinstance(event, Lap) and event.best):
            self.shell.messages.add(self._standing(lap.seconds))
        return events

    def _rivals_s(self) -> list[float]:
        weekend, own = self.open_weekend.weekend, self.race.match.setup.entrants[0].number
        times = zip(weekend.times, weekend.setup.entrants, strict=True)
        return [lap_s for lap_s, each in times if lap_s and each.number != own]

    def _standing(self, lap_s: float) -> str:
        practice, rivals = self.open_weekend.weekend.stage is Stage.PRACTICE, self._rivals_s()
        if not (quicker := [s for s in rivals if s <= lap_s]):
            return f"{lap_time(lap_s)} is {'the quickest so far' if practice else 'good for pole'}."
        place = ordinal(len(quicker) + 1)
        return f"{lap_time(lap_s)} is {place}, {lap_s - min(quicker):.3f} s off the quickest."


def go_out(open_weekend: OpenWeekend, under_way: UnderWay) -> None:
    """Open a run, or the race, from its start or from wherever it has got to."""
    shell = open_weekend.shell
    shell.uncover(open_weekend.paddock)
    shell.free_textures()
    if isinstance(under_way, Chart):
        shell.open(
            PitWallScreen(shell, under_way, WeekendHost(open_weekend), open_weekend.outputs.replay)
        )
    elif open_weekend.weekend.stage is Stage.RACE:
        open_race(under_way, WeekendHost(open_weekend), open_weekend.outputs)
    else:
        open_race(under_way, RunHost(open_weekend, under_way))


def end_run(open_weekend: OpenWeekend, run: Match) -> None:
    come_in(open_weekend.weekend, run)
    open_weekend.move_on()


def end_race(open_weekend: OpenWeekend, outcome: Outcome, replay: Path | None = None) -> None:
    open_weekend.weekend.finish(outcome)
    open_weekend.move_on()
    show_podium(open_weekend, outcome, replay)


def show_podium(open_weekend: OpenWeekend, outcome: Outcome, replay: Path | None = None) -> None:
    shell, weekend = open_weekend.shell, open_weekend.weekend
    report = grand_prix_report(weekend.title, open_weekend.course, weekend.grid, outcome.results)
    rows = [Button("Continue", open_weekend.go_home).known_as("continue")]
    if replay:
        rows.append(Button("Replay", partial(shell.go.replay, replay)).known_as("replay"))
    save = Prompt("", (Action.SAVE,), open_weekend.save)
    shell.open(ResultsScreen(shell, report, rows, open_weekend.go_home, [save]))
