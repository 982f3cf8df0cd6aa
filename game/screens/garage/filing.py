"""Saving, deleting and printing, with the questions that each must ask first."""

import webbrowser
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.export.record_sheet import write_record_sheet
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.text_entry import TextDialog
from game.screens.garage import design_files
from game.screens.garage.workbench import Workbench
from game.shell import Shell
from rules.cars.design import Design
from store.folders import user_folder

Then = Callable[[], object]


def name_fault(name: str) -> str:
    if not name:
        return "A car needs a name."
    return "A stock car has that name. Choose another." if design_files.is_stock_name(name) else ""


def ask_name(shell: Shell, title: str, name: str, done: Callable[[str], object]) -> None:
    shell.open(
        TextDialog(shell, title, name, done, longest=design_files.LONGEST_NAME, fault=name_fault)
    )


def ask_to_delete(shell: Shell, path: Path, name: str, then: Then) -> None:
    def delete() -> None:
        with showing_file_errors(shell):
            design_files.remove(path)
            then()

    text = f"“{name}” will be gone for good."
    shell.open(
        QuestionDialog(shell, "Delete this car?", text, {"Delete": delete}, "Keep it", focus=-1)
    )


class Filing:
    """`then` follows a save that went through, and nothing else."""

    def __init__(self, shell: Shell, bench: Workbench) -> None:
        self._shell, self._bench = shell, bench

    def save(self, then: Then) -> None:
        design, filed = self._bench.design, self._bench.filed
        if filed is None:
            self._save_new(design, then)
        elif filed.design.name == design.name:
            self._save_over(filed, design, then)
        elif (twin := design_files.own_car_called(design.name)) and twin.path != filed.path:
            self._save_new(design, then)
        elif twin:
            self._save_over(filed, design, then)
        else:
            answers = {
                "Keep both cars": partial(self._save_new, design, then),
                "Rename it": partial(self._save_over, filed, design, then),
            }
            self._ask("It has a new name", f"It was saved as “{filed.design.name}”.", answers)

    def save_as(self, then: Then) -> None:
        def save(name: str) -> None:
            self._save_new(replace(self._bench.design, name=name), then)

        ask_name(self._shell, "Save as", design_files.free_name(self._bench.design.name), save)

    def print_sheet(self) -> None:
        with showing_file_errors(self._shell):
            path = next(
                design_files.free_paths(user_folder() / "sheets", self._bench.design.name, ".html")
            )
            write_record_sheet(self._bench.car, path)
            show = partial(webbrowser.open, path.resolve().as_uri())
            text = f"Print it from a browser. It is {path.name} in {path.parent}"
            self._ask("Record sheet saved", text, {"Open it": show}, cancel="Close")

    def _save_new(self, design: Design, then: Then) -> None:
        if design_files.is_stock_name(design.name):
            self.save_as(then)
        elif twin := design_files.own_car_called(design.name):
            text = f"You have a car called “{twin.design.name}” already, in {twin.path.name}."
            self._ask_to_replace("That name is taken", text, twin.path, design, then)
        else:
            self._write(design_files.free_car_path(design.name), design, then)

    def _save_over(self, filed: design_files.Filed, design: Design, then: Then) -> None:
        if not filed.untouched:
            text = (
                f"{filed.path.name} has been edited outside the garage."
                " Replacing it loses those edits, and any comments."
            )
            self._ask_to_replace("The file has been edited", text, filed.path, design, then)
        elif design_files.same_name(filed.design.name, design.name):
            self._write(filed.path, design, then)
        else:
            self._write(
                design_files.free_car_path(design.name), design, then, instead_of=filed.path
            )

    def _ask_to_replace(
        self, title: str, text: str, path: Path, design: Design, then: Then
    ) -> None:
        answers = {
            "Save under another name": partial(self.save_as, then),
            "Replace it": partial(self._write, path, design, then),
        }
        self._ask(title, text, answers)

    def _ask(
        self, title: str, text: str, answers: Mapping[str, Then], cancel: str = "Cancel"
    ) -> None:
        self._shell.open(QuestionDialog(self._shell, title, text, answers, cancel))

    def _write(
        self, path: Path, design: Design, then: Then, instead_of: Path | None = None
    ) -> None:
        shell = self._shell
        with showing_file_errors(shell):
            self._bench.save(path, design)
            if instead_of:
                design_files.remove(instead_of)
            if self._bench.car.problems:
                shell.messages.add("Saved. It cannot race until it is legal.")
            else:
                chosen = {"hex_car" if design.kind == "offroad" else "car": design.name}
                shell.change(choices=replace(shell.settings.choices, **chosen))
                shell.messages.add("Saved. It is ready under Race.")
            then()
