"""One piece of work: its changes, its draft, and the questions that saving must ask."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.screens.deathrace.builder import shelf
from game.screens.deathrace.builder.shelf import Build, Filed
from game.screens.garage.shelf import LONGEST_NAME, DraftFile
from game.screens.kit.question import Question
from game.screens.kit.telling import telling
from game.screens.kit.text_entry import TextEntry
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
        self._draft = DraftFile(shelf.drafts_folder(), draft)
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
        with telling(self.shell):
            self._draft.remove()

    def ask_name(self, name: str, done: Callable[[str], object]) -> None:
        def fault(typed: str) -> str:
            taken = shelf.is_taken(typed, but=self._filed.path if self._filed else None)
            return "It needs a name." if not typed else "That name is taken." if taken else ""

        self.shell.open(
            TextEntry(self.shell, "Name", name, done, longest=LONGEST_NAME, fault=fault)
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
        self.shell.open(Question(self.shell, title, text, answers))

    def _set(self, build: Build) -> None:
        self.build = build
        with telling(self.shell):
            if self.unsaved:
                self._draft.write(entry_text(build))
            else:
                self._draft.remove()

    def _save_new(self, then: Then) -> None:
        with telling(self.shell):
            named = replace(self.build, name=shelf.free_name(self.build.name))
            self._saved(shelf.file_new(named), then)

    def _rename(self, filed: Filed, then: Then) -> None:
        """Another copy of the game may have saved it while the question was up."""
        if filed.untouched:
            self._write(filed.path, then)
        else:
            self.save(then)

    def _write(self, path: Path, then: Then) -> None:
        with telling(self.shell):
            write_entry(path, self.build)
            self._saved(Filed(path, self.build), then)

    def _saved(self, filed: Filed, then: Then) -> None:
        self._filed, self._clean = filed, filed.build
        self._set(filed.build)
        illegal = entry_problems(self.build)
        ready = "cannot race until it is legal" if illegal else "is ready to race"
        self.shell.messages.add(f"Saved. “{self.build.name}” {ready}.")
        then()
