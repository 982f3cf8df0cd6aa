"""Naming, saving and deleting a design, with the questions that each must ask first."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.profile.designs import LONGEST_NAME, DesignFile, same_name
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.text_entry import TextDialog
from game.screens.garage.editor import Editor
from store.files import delete_file

Callback = Callable[[], object]


def ask_name(
    editor: Editor[Any], title: str, name: str, done: Callable[[str], object], has_file: bool = True
) -> None:
    """A design with no file of its own, such as a vehicle in a team, may have a stock name."""

    def fault(typed: str) -> str:
        if not typed:
            return f"A {editor.noun} needs a name."
        taken = has_file and editor.bench.store.is_stock_name(typed)
        return f"A stock {editor.noun} has that name. Choose another." if taken else ""

    shell = editor.shell
    shell.open(TextDialog(shell, title, name, done, longest=LONGEST_NAME, fault=fault))


class DesignSaver:
    """It saves an editor's design. `then` follows a save that went through, and nothing else."""

    def __init__(self, editor: Editor[Any], then: Callback = lambda: None) -> None:
        self._editor, self._then = editor, then
        self._shell, self._bench, self._store = editor.shell, editor.bench, editor.bench.store

    def save(self) -> None:
        design, file = self._bench.design, self._bench.file
        renamed = file is not None and file.design.name != design.name
        twin = self._store.called(design.name) if renamed else None
        if file is None or not file.writable or (twin and twin.path != file.path):
            self._save_new(design)
        elif twin or not renamed:
            self._save_over(file, design)
        else:
            answers = {
                f"Keep both {self._editor.noun}s": partial(self._save_new, design),
                "Rename it": partial(self._save_over, file, design),
            }
            self._ask("It has a new name", f"It was saved as “{file.design.name}”.", answers)

    def save_as(self) -> None:
        def save(name: str) -> None:
            self._save_new(replace(self._bench.design, name=name))

        ask_name(self._editor, "Save as", self._store.free_name(self._bench.design.name), save)

    def _save_new(self, design: Any) -> None:
        twin = self._store.called(design.name)
        if self._store.is_stock_name(design.name) or (twin and not twin.writable):
            self.save_as()
        elif twin:
            text = f"You have a design called “{twin.design.name}” already, in {twin.path.name}."
            self._ask_to_replace("That name is taken", text, twin.path, design)
        else:
            self._write(self._store.free_path(design.name), design)

    def _save_over(self, file: DesignFile[Any], design: Any) -> None:
        if not self._store.is_untouched(file):
            text = (
                f"{file.path.name} has been edited outside the garage."
                " Replacing it loses those edits, and any comments."
            )
            self._ask_to_replace("The file has been edited", text, file.path, design)
        elif same_name(file.design.name, design.name):
            self._write(file.path, design)
        else:
            self._write(self._store.free_path(design.name), design, instead_of=file.path)

    def _ask_to_replace(self, title: str, text: str, path: Path, design: Any) -> None:
        overwrite = partial(self._write, path, design)
        self._ask(title, text, {"Save under another name": self.save_as, "Replace it": overwrite})

    def _ask(self, title: str, text: str, answers: Mapping[str, Callback]) -> None:
        self._shell.open(QuestionDialog(self._shell, title, text, answers))

    def _write(self, path: Path, design: Any, instead_of: Path | None = None) -> None:
        editor, messages = self._editor, self._shell.messages
        with showing_file_errors(self._shell):
            self._bench.save(path, design)
            if instead_of:
                delete_file(instead_of)
            if editor.problems():
                messages.add("Saved. It cannot race until it is legal.")
            else:
                messages.add(f"Saved. It is ready under {editor.offer_for_racing()}.")
            self._then()
