"""A cup between its races: the table beside the next track or, at the end, the podium."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from game.profile.cups import CupRun
from game.screens.dialogs.question import QuestionDialog
from game.screens.race.racing import Racing
from game.screens.race.split import SplitRace
from game.screens.results.old import (
    CAR_X,
    DRIVER_X,
    FIRST_BUTTON,
    PLACE_X,
    SUMMARY,
    TABLE,
    ResultsScreen,
    draw_driver,
    draw_party_summary,
    draw_summary,
)
from game.screens.results.podium import Podium
from game.screens.screen import MenuScreen
from game.screens.setup.join import JoinScreen
from game.shell import Shell
from game.ui import cards
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button
from maps.course import Course
from race.cup import CUPS, CupProgress, CupStanding
from race.race import Race
from race.setup import Setup
from race.timing.results import Result
from rules.cars.spec import CarSpec
from sprites.palette import GREEN, MUTED, NIGHT
from sprites.wording import ordinal

NEXT_CARD = FRect(MARGIN, TABLE.top - 24, 456, FIRST_BUTTON.bottom - TABLE.top + 24)
ROW_HEIGHT, ROW_GAP = 44, 5
ROWS_HEIGHT = 396
LAST_RACE_X, RACE_PITCH, POINTS_X = 560, 46, 644
TIE_BREAK = "Ties go to more wins, then more second places, and so on."


class CupRace(Racing):
    """It can be restarted until it is over, and then its result stands."""

    strict, follows_map = True, False
    _scored = False

    def __init__(
        self, standings: "CupScreen", course: Course, setup: Setup, start: Race | None = None
    ) -> None:
        super().__init__(standings.shell, course, setup, start=start)
        self._standings = standings

    def is_long(self) -> bool:
        return True

    def write_save(self, *, auto: bool = False) -> Path:
        """A save can lead back only to a cup that is in the book."""
        self._standings.run.save()
        return super().write_save(auto=auto)

    def ask_to_leave(self) -> None:
        """A flag that has been taken is not thrown away unasked."""
        if not self.can_hurry():
            super().ask_to_leave()
            return

        def count() -> None:
            self.shell.uncover(self)
            self.hurry()

        answers = {"Count the result": count, "Leave without it": lambda: self.shell.close(self)}
        text = "Your race is over. Unless it is counted, the cup waits for it to be run again."
        self.shell.open(QuestionDialog(self.shell, "Leave this race?", text, answers, "Stay"))

    def show_results(self) -> None:
        self._score()
        race, replay = self.live.race, self.live.replay_path
        self.shell.open(ResultsScreen(self, race, self.keepers, None, self.explain, replay))

    def leave(self) -> None:
        if self.shell.quitting and self.live.race.over and not self._scored:
            self._score()
        super().leave()

    def _score(self) -> None:
        self._scored = True
        self._standings.score(self.live.race.results())
        self.shell.saver.drop_autosave(self.setup.seed)


class SharedCupRace(CupRace, SplitRace):
    """The same in split screen."""


class CupScreen(MenuScreen):
    def __init__(self, shell: Shell, name: str, campaign: CupProgress, *cars: CarSpec) -> None:
        """`cars` are the players', in their order, if the campaign does not hold them."""
        super().__init__(shell)
        cars = campaign.specs or cars
        self._name, self._cup, self._cars = name, CUPS[name], cars
        self._entrants = campaign.entrants(shell.tracks.shipped(self._cup.maps[0]), *cars)
        own = next(number for number, each in self._entrants.items() if each.level is None)
        self._old_best = shell.cups.value.trophy(name, campaign.level)
        self._podium: Podium | None = None
        self.run = CupRun(shell.cups, name, campaign, cars, own)
        self._look_ahead()

    @property
    def campaign(self) -> CupProgress:
        return self.run.campaign

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        if self._podium:
            self._podium.update(dt_s)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 232))
        if self._podium:
            page.heading(self._cup.title, "Final standings")
            self._podium.draw(page, SUMMARY.centerx, SUMMARY.top - 12)
            self._draw_verdict(page)
        else:
            stage = f"Race {len(self.campaign.rounds) + 1} of {len(self._cup.maps)}"
            page.heading(self._cup.title, stage)
            cards.draw_track(page, NEXT_CARD, self._course, self.shell.settings.metric, best=False)
        self._draw_table(page)
        self.menu.draw(page, FIRST_BUTTON, TABLE.w - FIRST_BUTTON.w)
        draw_prompts(page, self.prompts())

    def resume(self, race: Race) -> None:
        """Go on with the cup's next race from a save."""
        self._open(race.course, race.setup, race)

    def score(self, results: Sequence[Result]) -> None:
        if self.run.score(results):
            self.shell.tell("Another copy of the game has played this cup too. Both runs are kept.")
        if not self.run.over:
            self._look_ahead()
            return
        best_first = [self._entrants[each.number] for each in self.campaign.standings()]
        self._podium = Podium.of_drivers(best_first, self.campaign.seed)
        self.menu = Menu.across([Button("Continue", self.back)], self.shell.sound.menu)

    def _look_ahead(self) -> None:
        self._course = self.shell.tracks.shipped(self._cup.maps[len(self.campaign.rounds)])
        rows = [Button("Start race", self._race), Button("Resume later", self.back)]
        self.menu = Menu.across(rows, self.shell.sound.menu)

    def _race(self) -> None:
        setup = self.campaign.next_race(self._course, *self._cars)
        self.shell.free_textures()
        self._open(self._course, setup)

    def _open(self, course: Course, setup: Setup, start: Race | None = None) -> None:
        if self.campaign.guests and len(self.shell.party.members) != len(self._cars):
            go_on = partial(self._open, course, setup, start)
            self.shell.open(JoinScreen(self.shell, self._cars, lambda _: go_on(), entered=True))
            return
        kind = SharedCupRace if self.campaign.guests else CupRace
        race = kind(self, course, setup, start)
        race.occasion = self._cup.title
        self.shell.open(race)

    def _draw_verdict(self, page: Page) -> None:
        won, level = self.run.trophy(), self.campaign.level
        best = self.shell.cups.value.trophy(self._name, level) or won
        headline = "You win the cup!" if won.place == 1 else f"You came {ordinal(won.place)}"
        detail, colour = f"Your best is {ordinal(best.place)}, with {best.points} points", MUTED
        if best != self._old_best:
            detail, colour = f"Your best yet against {level.plural}", GREEN
        if self.campaign.guests:
            table = [self._entrants[each.number] for each in self.campaign.standings()]
            people = [(e.driver, ordinal(at)) for at, e in enumerate(table, 1) if e.level is None]
            draw_party_summary(page, f"{table[0].driver} wins the cup", people)
        else:
            draw_summary(page, headline, detail, colour)

    def _draw_table(self, page: Page) -> None:
        y = TABLE.top - 14
        for title, x in (("DRIVER", DRIVER_X), ("CAR", CAR_X)):
            page.text(title, (TABLE.x + x, y), 13, MUTED, bold=True)
        races = [(f"R{race + 1}", self._race_x(race)) for race in range(len(self._cup.maps))]
        for title, x in (*races, ("POINTS", POINTS_X)):
            page.text(title, (TABLE.x + x, y), 13, MUTED, anchor="midright", bold=True)
        pitch = min(ROW_HEIGHT + ROW_GAP, ROWS_HEIGHT / self.campaign.cars)
        for row, standing in enumerate(self.campaign.standings()):
            area = FRect(TABLE.x, TABLE.y + row * pitch, TABLE.w, pitch - ROW_GAP)
            self._draw_row(page, area, row + 1, standing)
        grid = "" if self._podium or not self.campaign.rounds else " The leader starts last."
        page.text(TIE_BREAK + grid, (TABLE.x + 10, TABLE.y + ROWS_HEIGHT + 14), 15, MUTED)

    def _draw_row(self, page: Page, area: FRect, place: int, standing: CupStanding) -> None:
        ink, faint = draw_driver(page, area, self._entrants[standing.number])
        for x, figure in ((PLACE_X, place), (POINTS_X, standing.points)):
            at = (area.x + x, area.centery)
            page.text(str(figure), at, 20, ink, anchor="midright", bold=True)
        for race, came in enumerate(standing.places):
            at = (area.x + self._race_x(race), area.centery)
            page.text(ordinal(came) if came else "Out", at, 16, faint, anchor="midright")

    def _race_x(self, race: int) -> int:
        return LAST_RACE_X - RACE_PITCH * (len(self._cup.maps) - 1 - race)
