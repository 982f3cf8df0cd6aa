"""The workshop's tabs and rows for a car."""

import dataclasses
import webbrowser
from collections.abc import Hashable, Sequence
from functools import partial

from msgspec.structs import replace

from game.export.record_sheet import write_record_sheet
from game.profile.designs import free_paths
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog
from game.screens.dialogs.text_entry import TextDialog
from game.screens.garage import paint
from game.screens.garage.cars.fields import COLOUR_PATHS, PartField, sections
from game.screens.garage.cars.panels import AsRaced, draw_car
from game.screens.garage.cars.part_picker import PartPickerScreen
from game.screens.garage.cars.wording import HELP, key_of, side_effects
from game.screens.garage.editor import Editor, WorkshopTab
from game.screens.garage.panels import figure
from game.screens.garage.saving import ask_name
from game.screens.garage.workbench import Workbench
from game.screens.setup.rule_sets import RulesStepper, chosen_set
from game.shell import Shell
from game.ui.lists import HeadingRow, ListRow, Stepper, choice_row
from game.ui.page import Page
from game.ui.widgets import Row
from race.match.formats import TestDrive, garage_setup
from race.match.match import Match
from rules.cars.car import Car, build
from rules.cars.design import Design
from rules.cars.spec import colour_of
from rules.house import HouseRules
from sprites.palette import ACCENT
from sprites.wording import capitalised
from store.errors import FileError
from store.folders import user_folder


class CarEditor(Editor[Design]):
    noun = "car"

    def __init__(
        self,
        shell: Shell,
        bench: Workbench[Design],
        rules: HouseRules | None = None,
        as_raced: AsRaced | None = None,
    ) -> None:
        """With no `rules` of its own, such as a career's, it has the set that the player chose."""
        super().__init__(shell, bench)
        self._own_rules, self._as_raced = rules, as_raced
        self._tracks = shell.tracks
        self._tracks.refresh()
        self._taken_out: Design | None = None
        """The car as it was before its last change between gas and electric."""
        self._track = self._tracks.or_first(shell.settings.choices.map)

    @property
    def selection(self) -> Hashable:
        return self._track, self.rules

    @property
    def rules(self) -> HouseRules:
        return self._own_rules or chosen_set(self.shell).rules

    @property
    def car(self) -> Car:
        return build(self.bench.design, rules=self.rules)

    def problems(self) -> Sequence[str]:
        return self.car.problems

    def rules_rows(self) -> list[Row]:
        return [] if self._own_rules else [RulesStepper(self.shell, "cars")]

    def tabs(self, rules: WorkshopTab, save: WorkshopTab) -> list[list[WorkshopTab]]:
        parts = WorkshopTab("Parts list", "What each part weighs and costs.", self._parts_list)
        trial = "Try the car as it stands, alone on a track. No lap counts as a record."
        return [
            [WorkshopTab(s, HELP.pages[s], partial(self._section_rows, s)) for s in HELP.sections],
            [parts, rules],
            [WorkshopTab("Test drive", trial, self._test_drive_rows), save],
        ]

    def draw(self, page: Page) -> None:
        bench, metric = self.bench, self.shell.settings.metric
        draw_car(page, bench.design, metric, bench.before, self.rules, self._as_raced)

    def offer_for_racing(self) -> str:
        design = self.bench.design
        chosen = {"hex_car" if design.kind == "offroad" else "car": design.name}
        if design.kind == "duel":
            chosen["duel_car"] = design.name
        self.shell.change(choices=replace(self.shell.settings.choices, **chosen))
        return "Race"

    def export_rows(self) -> list[Row]:
        hint = "A page to print, with boxes for damage."
        return [ListRow("Record sheet", self._write_record_sheet, hint).known_as("record_sheet")]

    def _section_rows(self, section: str) -> list[Row]:
        return [
            HeadingRow(line)
            if isinstance(line, str)
            else self._row(line).known_as(key_of(line.path))
            for line in sections(self.bench.design)[section]
        ]

    def _row(self, line: PartField) -> Row:
        if line.path in COLOUR_PATHS:
            return self._colour_row(line)
        fit = partial(self._fit, line)
        match line.style:
            case "text":
                rename = partial(ask_name, self, line.label, line.value, fit)
                return ListRow(line.label, rename, line.help, note=line.value, note_colour=ACCENT)
            case "action":
                return ListRow(line.label, partial(fit, line.value), line.help)
            case "add":
                return ListRow(line.label, partial(self._pick, line), line.help, note="+")
            case "switch":
                hint, act = line.help, partial(fit, not line.value)
            case _:
                hint = f"{line.help} {HELP.part(line.path, line.value)}"
                act = partial(self._pick, line)
        off = line.value is False or line.value in (None, "none")
        step = partial(self._step, line)
        return Stepper(line.label, line.show(line.value), hint, step, act, off=off)

    def _colour_row(self, line: PartField) -> Row:
        def type_code() -> None:
            shell.close(shell.stack[-1])  # The list of colours.
            longest, fault = paint.CODE_LENGTH, paint.code_fault
            shell.open(TextDialog(shell, line.label, line.value, fit, longest=longest, fault=fault))

        def fit(code: str) -> None:
            self._fit(line, "#" + code.removeprefix("#"))

        shell, unnamed = self.shell, line.value not in paint.COLOURS
        codes = [line.value] * unnamed + list(paint.COLOURS)
        line = dataclasses.replace(line, values=codes, show=lambda c: paint.COLOURS.get(c, c))
        hint = "Enter any colour as a code, such as #ff8000."
        own = ListRow("A colour of your own", type_code, hint).known_as("own_colour")
        step, pick = partial(self._step, line), partial(self._pick, line, own)
        swatch = colour_of(line.value)
        return Stepper(line.label, line.show(line.value), line.help, step, pick, swatch)

    def _fit(self, field: PartField, value: object) -> None:
        self._change(field.fit(value))

    def _change(self, design: Design, undo_group: Hashable = None) -> None:
        """The player is told of what else it changes. An engine that was taken out is kept."""
        before, kept = self.bench.design, self._taken_out
        if design.electric != before.electric:
            self._taken_out = before
            if kept and kept.electric == design.electric:
                design = replace(design, engine=kept.engine, tank=kept.tank)
        if told := side_effects(before, design):
            self.shell.messages.waiting.clear()
            self.shell.messages.add(told)
        self.bench.change(design, undo_group)

    def _step(self, field: PartField, step: int) -> None:
        """A number stops at its ends; anything else goes round."""
        values = field.values
        index = values.index(field.value) + step if field.value in values else 0
        if field.style != "number" or 0 <= index < len(values):
            undo_group = None if field.style == "switch" else field.path
            self._change(field.fit(values[index % len(values)]), undo_group)

    def _pick(self, field: PartField, *more: ListRow) -> None:
        shell, design, fit = self.shell, self.bench.design, self._change
        shell.open(PartPickerScreen(shell, field, design, self.rules, fit, more, self._as_raced))

    def _parts_list(self) -> list[Row]:
        rows: list[Row] = []
        for line in self.car.sheet.lines:
            item, weight = capitalised(line.item), f"{figure(line.weight_lb)} lb"
            room = f"{line.spaces:.3g} space{'s' * (line.spaces != 1)}"
            hint = f"{item}: ${line.cost:,.0f}, {weight}, {room}."
            rows.append(ListRow(item, None, hint, note=f"{weight}  ·  ${line.cost:,.0f}"))
        return rows

    def _test_drive_rows(self) -> list[Row]:
        tracks, put = self._tracks, partial(setattr, self, "_track")
        hint = "Pause and leave the track to come back to your work."
        return [
            ListRow("Drive", self._start_test_drive, hint).known_as("drive"),
            choice_row("Track", tracks.names, self._track, put, tracks.title, "Where to try it."),
        ]

    def _start_test_drive(self) -> None:
        course = self._tracks.load(self._track)
        car = self._as_raced(self.bench.design) if self._as_raced else self.car
        if isinstance(course, FileError):
            self.shell.messages.add("This track cannot be raced. Choose another.")
        elif not car.performance.acceleration_mph:
            self.shell.messages.add("It will not move: the engine is too weak for the weight.")
        else:
            setup = garage_setup(course, car.spec, self.rules)
            self.shell.go.race(Match.start(course, setup, TestDrive()))

    def _write_record_sheet(self) -> None:
        with showing_file_errors(self.shell):
            path = next(free_paths(user_folder() / "sheets", self.bench.design.name, ".html"))
            write_record_sheet(self.car, path)
            text = f"Print it from a browser. It is {path.name} in {path.parent}"
            answers = {"Open it": partial(webbrowser.open, path.resolve().as_uri())}
            self.shell.open(
                QuestionDialog(self.shell, "Record sheet saved", text, answers, "Close")
            )
