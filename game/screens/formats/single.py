"""A race that is part of nothing larger. Its results offer it again, or the next level."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ai.levels import Level
from game.input.actions import Action
from game.profile.level_offers import after_race
from game.screens.race.host import FinishedRace, RaceHost
from game.screens.race.screen import RaceScreen
from game.screens.results.race_results import race_report
from game.screens.results.screen import ResultsScreen
from game.ui.prompts import Prompt
from game.ui.widgets import Button, Row
from race.match import commands


class SingleRace(RaceHost):
    def finish(self, race: FinishedRace) -> None:
        results = self.show_results(race, "Race again", race.again)
        if not isinstance(race.screen, RaceScreen):
            results.menu.focus = len(results.menu.rows) - 1
        elif race.screen.match.official:
            self._offer_level(race.screen, race, results)

    def show_results(
        self, race: FinishedRace, label: str = "", again: Callable[[], object] | None = None
    ) -> ResultsScreen:
        """With no `again`, the result stands."""
        shell, close = self.shell, partial(self.shell.close, race.screen)
        shell.saver.drop_autosave(race.setup.seed)
        rows: list[Row] = [Button("Continue", close).known_as("continue")]
        if race.replay:
            rows.append(Button("Replay", partial(shell.go.replay, race.replay)).known_as("replay"))
        shortcuts = list(race.shortcuts)
        if again:
            rows = [Button(label, again).known_as("again"), *rows[::-1]]
            shortcuts.append(Prompt("", (Action.RESTART,), again))
        report = race_report(
            race.course, race.setup, race.outcome.results, race.people, race.remark
        )
        shell.open(results := ResultsScreen(shell, report, rows, close, shortcuts))
        return results

    def switch_to_chart(self) -> None:
        """The chart's replay has the whole result, so it is the one that `--record` asked for."""
        from game.screens.lapchart.pit_wall import PitWallScreen  # A race need not wait for it.

        shell, race = self.shell, self.race
        race.stop(by_chart=True)
        shell.close(self.screen)
        wall = PitWallScreen(shell, race.match.to_chart(), self, race.outputs.replay)
        wall.session.follow_on(race, f"Up to lap {wall.chart.state.lap + 1}")
        shell.open(wall)

    def _offer_level(self, screen: RaceScreen, race: FinishedRace, results: ResultsScreen) -> None:
        form, offer = after_race(self.shell.settings.form, race.setup, race.outcome.results)
        if form != self.shell.settings.form:
            self.shell.change(form=form)
        if offer:
            why = f"{abs(offer.run)} {'easy wins' if offer.run > 0 else 'hard races'} in a row"
            accept = partial(self._race_against, screen, offer.level)
            results.make_offer(
                why, Prompt(f"Try {offer.level.plural}", (Action.NEXT_TARGET,), accept)
            )

    def _race_against(self, screen: RaceScreen, level: Level) -> None:
        """The same race again, at a level that becomes the player's choice."""
        shell, was_helped = self.shell, self.wants_braking_help()
        shell.change(choices=replace(shell.settings.choices, level=level))
        screen.restart(commands.Restart(level))
        if was_helped and not self.wants_braking_help():
            shell.messages.add(f"No braking help against {level.plural}. Settings can keep it on.")
