"""The rows on each of the workshop's pages."""

import dataclasses
from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from game.screens.dialogs.text_entry import TextDialog
from game.screens.garage import paint
from game.screens.garage.filing import Filing, ask_name, ask_to_delete
from game.screens.garage.fittings import Fitting, Line, sections
from game.screens.garage.panels import figure
from game.screens.garage.picker import Picker
from game.screens.garage.trial import Trial
from game.screens.garage.wording import HELP
from game.screens.garage.workbench import Workbench
from game.ui.lists import HeadingRow, ListRow, Stepper
from game.ui.widgets import Row
from rules.cars.spec import colour_of
from sprites.palette import ACCENT, GREEN, RED
from sprites.wording import capitalised
from store.errors import FileError

if TYPE_CHECKING:
    from game.screens.garage.workshop import WorkshopScreen


class Pages:
    def __init__(self, workshop: "WorkshopScreen", bench: Workbench, filing: Filing) -> None:
        self._workshop, self._shell = workshop, workshop.shell
        self._tracks, self._bench, self._filing = self._shell.tracks, bench, filing
        self._track = self._tracks.or_first(self._shell.settings.choices.map)
        self._own = {
            "Parts list": self._parts_list,
            "Rules": self._rules,
            "Test drive": self._test_drive,
            "Save": self._save,
        }
        self.titles = [*HELP.sections, *self._own]

    @property
    def state(self) -> Hashable:
        """All that the rows show. They are made again when it changes."""
        return self._bench.design, self._bench.filed, self._track

    def about(self, title: str) -> str:
        return HELP.pages[title]

    def rows(self, title: str) -> list[Row]:
        if title in self._own:
            return self._own[title]()
        return [self._row(line) for line in sections(self._bench.design)[title]]

    def _row(self, line: Line) -> Row:
        if isinstance(line, str):
            return HeadingRow(line)
        if line.place[0] == "livery":
            return self._colour_row(line)
        fit = partial(self._fit, line)
        match line.style:
            case "text":
                rename = partial(ask_name, self._shell, line.label, line.value, fit)
                return ListRow(line.label, rename, line.help, note=line.value, note_colour=ACCENT)
            case "action":
                return ListRow(line.label, partial(fit, line.value), line.help)
            case "add":
                return ListRow(line.label, partial(self._pick, line), line.help, note="+")
            case "switch":
                hint, act = line.help, partial(fit, not line.value)
            case _:
                hint = f"{line.help} {HELP.part(line.place, line.value)}"
                act = partial(self._pick, line)
        return Stepper(line.label, line.show(line.value), hint, partial(self._step, line), act)

    def _colour_row(self, line: Fitting) -> Row:
        def mix_own() -> None:
            shell.uncover(self._workshop)
            longest, fault = paint.CODE_LENGTH, paint.code_fault
            shell.open(TextDialog(shell, line.label, line.value, fit, longest=longest, fault=fault))

        def fit(code: str) -> None:
            self._fit(line, paint.tidy_code(code))

        shell, unnamed = self._shell, line.value not in paint.COLOURS
        codes = [line.value] * unnamed + list(paint.COLOURS)
        line = dataclasses.replace(line, values=codes, show=paint.colour_name)
        own = ListRow(
            "A colour of your own", mix_own, "Enter any colour as a code, such as #ff8000."
        )
        step, pick = partial(self._step, line), partial(self._pick, line, own)
        swatch = colour_of(line.value)
        return Stepper(line.label, line.show(line.value), line.help, step, pick, swatch)

    def _fit(self, fitting: Fitting, value: object) -> None:
        self._bench.change(fitting.fit(value))

    def _step(self, fitting: Fitting, step: int) -> None:
        """A number stops at its ends; anything else goes round."""
        values = fitting.values
        index = values.index(fitting.value) + step if fitting.value in values else 0
        if fitting.style != "number" or 0 <= index < len(values):
            run = None if fitting.style == "switch" else fitting.place
            self._bench.change(fitting.fit(values[index % len(values)]), run)

    def _pick(self, fitting: Fitting, *more: ListRow) -> None:
        self._shell.open(Picker(self._shell, fitting, self._bench.car, self._bench.change, more))

    def _parts_list(self) -> list[Row]:
        rows: list[Row] = []
        for line in self._bench.car.sheet.lines:
            item, weight = capitalised(line.item), f"{figure(line.weight_lb)} lb"
            room = f"{line.spaces:.3g} space{'s' * (line.spaces != 1)}"
            hint = f"{item}: ${line.cost:,.0f}, {weight}, {room}."
            rows.append(ListRow(item, None, hint, note=f"{weight}  ·  ${line.cost:,.0f}"))
        return rows

    def _rules(self) -> list[Row]:
        problems = [f"{capitalised(problem)}." for problem in self._bench.car.problems]
        rows: list[Row] = [ListRow(problem, None, problem, marks=[RED]) for problem in problems]
        return rows or [
            ListRow("No rule is broken.", None, "This car may be raced.", marks=[GREEN])
        ]

    def _test_drive(self) -> list[Row]:
        title, step = self._tracks.title(self._track), self._next_track
        return [
            ListRow("Drive", self._drive, "Pause and leave the track to come back to your work."),
            Stepper("Track", title, "Where to try the car.", step, partial(step, 1)),
        ]

    def _next_track(self, step: int) -> None:
        names = self._tracks.names
        self._track = names[(names.index(self._track) + step) % len(names)]

    def _drive(self) -> None:
        course, car = self._tracks.load(self._track), self._bench.car
        if isinstance(course, FileError):
            self._shell.messages.add("This track cannot be raced. Choose another.")
        elif not car.performance.acceleration_mph:
            self._shell.messages.add("It will not move: the engine is too weak for the weight.")
        else:
            self._shell.open(Trial(self._shell, course, car.spec))

    def _save(self) -> list[Row]:
        filing, filed, workshop = self._filing, self._bench.filed, self._workshop
        rows: list[Row] = [
            ListRow("Save", partial(filing.save, _stay), "An illegal car can be saved too."),
            ListRow("Save as", partial(filing.save_as, _stay), "Save a copy under another name."),
            ListRow("Record sheet", filing.print_sheet, "A page to print, with boxes for damage."),
        ]
        if filed:
            name, then = filed.design.name, workshop.give_up
            delete = partial(ask_to_delete, self._shell, filed.path, name, then)
            rows.append(ListRow("Delete", delete, "Remove the saved car. You will be asked first."))
        return [*rows, ListRow("Leave", workshop.ask_to_leave, "Back to the list of cars.")]


def _stay() -> None:
    """After a save, the workshop stays open."""
