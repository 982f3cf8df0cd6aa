"""What each kind of design supplies to the garage's list and to its workshop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple

from game.destinations import Place
from game.profile.designs import D, DesignStore
from game.screens.garage.workbench import Workbench
from game.shell import Shell
from game.ui.page import Page
from game.ui.widgets import Row
from sprites.palette import Colour


class WorkshopTab(NamedTuple):
    title: str
    about: str
    rows: Callable[[], Sequence[Row]]


class Editor(ABC, Generic[D]):
    """It makes the workshop's rows and panels for the design on a workbench."""

    noun: str
    """It is what the player calls the design, such as "car"."""

    def __init__(self, shell: Shell, bench: Workbench[D]) -> None:
        self.shell, self.bench = shell, bench
        self.tab_index = 0

    @property
    @abstractmethod
    def selection(self) -> Hashable:
        """Whatever the rows show besides the design. They are made again when it changes."""

    @abstractmethod
    def problems(self) -> Sequence[str]:
        """The construction rules that the design breaks."""

    @abstractmethod
    def tabs(self, rules: WorkshopTab, save: WorkshopTab) -> list[list[WorkshopTab]]:
        """Every tab, in groups, with the workshop's own two among them."""

    @abstractmethod
    def draw(self, page: Page) -> None:
        """Draw the design's picture, figures and verdict."""

    @abstractmethod
    def offer_for_racing(self) -> str:
        """A legal design has just been saved. Gives the menu under which it can be raced."""

    def rules_rows(self) -> list[Row]:
        """Rows for the head of the Rules tab."""
        return []

    def export_rows(self) -> list[Row]:
        """More rows for the Save tab."""
        return []


@dataclass(frozen=True)
class DesignKind(Generic[D]):
    store: DesignStore[D]
    editor: Callable[[Shell, Workbench[D]], Editor[D]]
    subtitle: str
    stock: Callable[[], Mapping[str, Sequence[D]]]
    """It gives the stock designs under their headings."""
    stock_hint: str
    summary: Callable[[D], str | None]
    """It gives a design's note in the list, or None if the design is illegal."""
    draw: Callable[[Page, D, bool], None]
    """It draws a design beside the list. The flag is for metric units."""
    colours: Callable[[D], Sequence[Colour]] = lambda _: ()
    starters: Callable[[], Mapping[str, tuple[str, D]]] = dict
    """It gives, for some of the headings, a first row's label and the new design that it starts."""
    link: tuple[str, Place] | None = None
    """The label and the place of another kind's list, to which this one leads."""
