"""The design being worked on: its changes, its file and its draft."""

from collections.abc import Hashable
from pathlib import Path
from typing import Generic

from game.profile.designs import D, DesignFile, DesignStore, DraftFile


class Workbench(Generic[D]):
    def __init__(
        self,
        store: DesignStore[D],
        design: D,
        file: DesignFile[D] | None = None,
        draft: Path | None = None,
    ) -> None:
        """`file` is where the design is saved, and `draft` is the draft that it came from."""
        self.store, self.file = store, file
        self.design = self.before = design
        """`before` is the design without the last change."""
        self._clean = None if draft else design
        self._draft = DraftFile(store.drafts_folder(), draft)
        self._history: list[D] = []
        self._undo_group: Hashable = None

    @property
    def unsaved(self) -> bool:
        return self.design != self._clean

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def change(self, design: D, undo_group: Hashable = None) -> None:
        """Changes in a row in one `undo_group`, such as each point of armour, count as one."""
        if design == self.design:
            return
        if undo_group is None or undo_group != self._undo_group:
            self._history.append(self.design)
            self.before = self.design
        self.design, self._undo_group = design, undo_group

    def undo(self) -> None:
        if self._history:
            self.before, self.design = self.design, self._history.pop()
            self._undo_group = None

    def save(self, path: Path, design: D) -> None:
        self.file = self.store.write(path, design)
        self.change(design)
        self.drop_draft()

    def drop_draft(self) -> None:
        """The work as it stands needs no keeping: it is saved, or given up."""
        self._clean = self.design
        self._draft.remove()

    def keep_draft(self) -> None:
        """Leave on disk whatever is unsaved, and no draft if nothing is."""
        if self.unsaved:
            self._draft.write(self.store.text_of(self.design))
        else:
            self._draft.remove()
