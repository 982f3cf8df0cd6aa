"""One piece of work: its changes, its draft, and the questions that saving must ask."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.screens.deathrace.builder import design_files
from game.screens.deathrace.builder.design_files import Build, Filed
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.text_entry import TextDialog
from game.screens.garage.design_files import LONGEST_NAME, DraftFile
from game.shell import Shell
from rules.deathrace.files import entry_text, write_entry
from rules.deathrace.legality import entry_problems

Then = Callable[[], object]


class Bench:
    """Every change goes to a draft at once, so that no way of leaving loses it."""

    def __init__(
        self, shell: Shell, build: Build, filed: Filed | None = None, draft: Path | None = None
    ) -> None:
        self.shell, self.build, self._filed = shell, build, filed
        self._clean = None if draft else build
        self._draft = DraftFile(design_files.drafts_folder(), draft)
        self.history: list[Build] = []

    @property
    def unsaved(self) -> bool:
        return self.build != self._clean

    def change(self, build: Build) -> None:
        if build != self.build:
            self.history.append(self.build)
            self._set(build)

    def undo(self) -> None:
        if self.history:
            self._set(self.history.pop())

    def discard(self) -> None:
        with showing_file_errors(self.shell):
            self._draft.remove()

    def ask_name(self, name: str, done: Callable[[str], object]) -> None:
        def fault(typed: str) -> str:
            taken = design_files.is_taken(typed, but=self._filed.path if self._filed else None)
            return "It needs a name." if not typed else "That name is taken." if taken else ""

        self.shell.open(
            TextDialog(self.shell, "Name", name, done, longest=LONGEST_NAME, fault=fault)
        )

    def save(self, then: Then = lambda: None) -> None:
        """`then` follows a save that went through, and nothing else."""
        filed, as_new = self._filed, partial(self._save_new, then)
        if filed is None or filed.path.suffix.lower() != ".toml":
            as_new()
            return
        over = partial(self._write, filed.path, then)
        if not filed.untouched:
            text = f"{filed.path.name} was edited outside the garage. Replacing it loses that."
            self._ask("The file has been edited", text, {"Keep both": as_new, "Replace it": over})
        elif filed.build.name != self.build.name:
            text = f"It was saved as “{filed.build.name}”."
            rename = partial(self._rename, filed, then)
            self._ask("It has a new name", text, {"Keep both": as_new, "Rename it": rename})
        else:
            over()

    def _ask(self, title: str, text: str, answers: dict[str, Then]) -> None:
        self.shell.open(QuestionDialog(self.shell, title, text, answers))

    def _set(self, build: Build) -> None:
        self.build = build
        with showing_file_errors(self.shell):
            if self.unsaved:
                self._draft.write(entry_text(build))
            else:
                self._draft.remove()

    def _save_new(self, then: Then) -> None:
        with showing_file_errors(self.shell):
            named = replace(self.build, name=design_files.free_name(self.build.name))
            self._saved(design_files.file_new(named), then)

    def _rename(self, filed: Filed, then: Then) -> None:
        """Another copy of the game may have saved it while the question was up."""
        if filed.untouched:
            self._write(filed.path, then)
        else:
            self.save(then)

    def _write(self, path: Path, then: Then) -> None:
        with showing_file_errors(self.shell):
            write_entry(path, self.build)
            self._saved(Filed(path, self.build), then)

    def _saved(self, filed: Filed, then: Then) -> None:
        self._filed, self._clean = filed, filed.build
        self._set(filed.build)
        illegal = entry_problems(self.build)
        ready = "cannot race until it is legal" if illegal else "is ready to race"
        self.shell.messages.add(f"Saved. “{self.build.name}” {ready}.")
        then()
