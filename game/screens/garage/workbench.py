"""The design being worked on: its changes, its file and its draft."""

from collections.abc import Hashable
from pathlib import Path

from game.screens.garage import design_files
from game.screens.garage.design_files import Filed
from rules.cars.car import build
from rules.cars.design import Design
from rules.cars.writing import design_text


class Workbench:
    def __init__(
        self, design: Design, filed: Filed | None = None, draft: Path | None = None
    ) -> None:
        """`filed` is the saved car that it is, and `draft` the draft that it came from."""
        self.car = self.before = build(design)
        """`before` is the car without the last change."""
        self.filed = filed
        self._settled = None if draft else design
        self._draft = design_files.DraftFile(design_files.drafts_folder(), draft)
        self._history: list[Design] = []
        self._changing: Hashable = None

    @property
    def design(self) -> Design:
        return self.car.design

    @property
    def unsaved(self) -> bool:
        return self.design != self._settled

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def change(self, design: Design, run: Hashable = None) -> None:
        """Changes in a row with the same `run`, such as each point of armour, count as one."""
        if design == self.design:
            return
        if run is None or run != self._changing:
            self._history.append(self.design)
            self.before = self.car
        self.car, self._changing = build(design), run

    def undo(self) -> None:
        if self._history:
            self.before, self.car = self.car, build(self._history.pop())
            self._changing = None

    def save(self, path: Path, design: Design) -> None:
        self.filed = design_files.write(path, design)
        self.change(design)
        self.settle()

    def settle(self) -> None:
        """The work as it stands needs no keeping: it is saved, or given up."""
        self._settled = self.design
        self._draft.remove()

    def keep_draft(self) -> None:
        """Leave on disk whatever is unsaved, and no draft if nothing is."""
        if self.unsaved:
            self._draft.write(design_text(self.design))
        else:
            self._draft.remove()
