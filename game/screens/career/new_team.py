"""The rows that choose a new team's class, name and colours."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from random import Random

from msgspec.structs import replace
from pygame import FRect

from game.screens.career import pictures
from game.screens.career.rows import Figure, FigureRow
from game.screens.dialogs.text_entry import TextDialog
from game.screens.garage import paint
from game.screens.setup.rule_sets import chosen_set
from game.seeds import fresh_seed
from game.shell import Shell
from game.ui.lists import choice_row
from game.ui.page import Page
from game.ui.widgets import Row
from rules.cars.design import Paint
from rules.cars.spec import colour_of
from rules.season.figures import LIMITS, MONEY, Wealth, dollars
from rules.season.moves import Founder
from rules.season.names import NAMES, name_fault, team_name, tidy
from rules.season.state import Team
from rules.season.suggestions import suggested_cars
from sprites.palette import ACCENT
from sprites.wording import sentence


class NewTeam:
    """A team that is yet to be founded, beside its `fellows` and any `teams` of a career."""

    def __init__(self, shell: Shell, fellows: list["NewTeam"], teams: Sequence[Team] = ()) -> None:
        self._shell, self._fellows, place = shell, fellows, len(teams) + len(fellows)
        self._founded = [team.name for team in teams if team.fate is None]
        self.wealth: Wealth = "average"
        self.livery = NAMES.liveries[place % len(NAMES.liveries)]
        self.name = ""
        self._invent()

    @property
    def founder(self) -> Founder:
        return Founder(self.wealth, self.name, livery=self.livery)

    def rows(self) -> list[Row]:
        put = partial(setattr, self, "wealth")
        hint = "What you have to spend. Poor is the hard way."
        wealth = choice_row("Class", list(MONEY.funding), self.wealth, put, _class_of, hint)
        name = FigureRow("Name", self._ask, "Type your own.", [Figure(self.name, 280, ACCENT)])
        return [
            wealth.known_as("wealth"),
            name.known_as("name"),
            FigureRow("Think of another name", self._invent),
            *livery_rows(self.livery, partial(setattr, self, "livery")),
        ]

    def draw(self, page: Page, area: FRect) -> None:
        bays = pictures.draw_title(page, area, self.name, dollars(MONEY.funding[self.wealth]))
        designs = suggested_cars(self.wealth, chosen_set(self._shell).rules)
        pictures.draw_fleet(page, bays, [(each.name, each) for each in designs], self.livery)

    def _others(self) -> list[str]:
        return [*self._founded, *(each.name for each in self._fellows if each is not self)]

    def _invent(self) -> None:
        self.name = team_name(Random(fresh_seed()), [*self._others(), self.name])

    def _fault(self, typed: str) -> str:
        name, taken = tidy(typed), [each.casefold() for each in self._others()]
        return sentence(
            name_fault(name) or "another team has that name" * (name.casefold() in taken)
        )

    def _ask(self) -> None:
        def done(typed: str) -> None:
            self.name = tidy(typed)

        shell, title, fault = self._shell, "The team's name", self._fault
        shell.open(TextDialog(shell, title, self.name, done, longest=LIMITS.name, fault=fault))


def livery_rows(livery: Paint, put: Callable[[Paint], object]) -> list[Row]:
    def row(part: str) -> Row:
        def repaint(code: str) -> None:
            put(replace(livery, **{part: code}))

        now, hint = getattr(livery, part), "Every car and helmet of the team wears it."
        label, codes = part.capitalize(), list(paint.COLOURS)
        return choice_row(label, codes, now, repaint, _nearest_name, hint, colour_of(now))

    return [row("body"), row("trim")]


def _nearest_name(code: str) -> str:
    """A team's first colours are not quite the garage's."""
    return paint.COLOURS[min(paint.COLOURS, key=lambda own: dist(colour_of(own), colour_of(code)))]


def _class_of(wealth: Wealth) -> str:
    return f"{wealth.capitalize()}: {dollars(MONEY.funding[wealth])}"
