"""The workshop's tabs for a Death Race vehicle, or for a team and each vehicle in it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from game.profile.death_race_designs import VehicleOrTeam, vehicles
from game.screens.deathrace.builder.panels import draw_design
from game.screens.deathrace.builder.rows import (
    Put,
    armour_rows,
    chassis_rows,
    crew_rows,
    skills_row,
    weapon_rows,
)
from game.screens.garage.editor import Editor, WorkshopTab
from game.screens.garage.saving import ask_name
from game.screens.garage.workbench import Workbench
from game.shell import Shell
from game.ui.lists import HeadingRow, ListRow, choice_row
from game.ui.page import Page
from game.ui.widgets import Row
from rules.deathrace.design import Design, Team
from rules.deathrace.legality import LIMITS, entry_problems

V = TypeVar("V", Design, Team)
VehicleRows = Callable[[Design, Put], list[Row]]


class DeathRaceEditor(Editor[VehicleOrTeam]):
    def __init__(self, shell: Shell, bench: Workbench[VehicleOrTeam]) -> None:
        super().__init__(shell, bench)
        self._is_team = isinstance(bench.design, Team)
        self.noun = "team" if self._is_team else "vehicle"
        self._on_offer, self._member = vehicles(), 0
        """`_member` is the index of the team's vehicle that the tabs of parts show."""
        self._vehicle_tabs = [
            WorkshopTab(title, about, partial(self._vehicle_rows, rows))
            for title, about, rows in (
                ("Vehicle", "Its name, its crew's skills and its stripe.", self._general_rows),
                ("Chassis", "Its weight, running gear, speed and engine.", chassis_rows),
                ("Armour", "The plating, and the points on each side.", armour_rows),
                ("Weapons", "Weapons, their mounts and their ammunition.", weapon_rows),
            )
        ]

    @property
    def selection(self) -> Hashable:
        return self._member

    def problems(self) -> Sequence[str]:
        return entry_problems(self.bench.design)

    def tabs(self, rules: WorkshopTab, save: WorkshopTab) -> list[list[WorkshopTab]]:
        team = WorkshopTab("Team", "The team's name, and the vehicles in it.", self._team_rows)
        return [*[[team]] * self._is_team, self._vehicle_tabs, [rules, save]]

    def draw(self, page: Page) -> None:
        on_a_member = 1 <= self.tab_index <= len(self._vehicle_tabs)
        member = self._member if on_a_member else None
        draw_design(page, self.bench.design, self.bench.before, member)

    def offer_for_racing(self) -> str:
        return "Death Race"

    @property
    def _team(self) -> Team:
        assert isinstance(self.bench.design, Team)
        return self.bench.design

    def _vehicle_rows(self, rows: VehicleRows) -> list[Row]:
        if isinstance(self.bench.design, Design):
            return rows(self.bench.design, self.bench.change)
        members = self._team.vehicles
        if not members:
            return [ListRow("The team has no vehicle.", None, "Add one on the Team page.")]
        self._member = index = min(self._member, len(members) - 1)
        which = choice_row(
            "Vehicle",
            range(len(members)),
            index,
            partial(setattr, self, "_member"),
            lambda at: f"{at + 1}: {members[at].name}",
            "Which of the team's vehicles to change. Only this team's copy changes.",
        )
        return [
            which.known_as("member"),
            *rows(members[index], partial(self._replace_member, index)),
        ]

    def _general_rows(self, design: Design, put: Put) -> list[Row]:
        return [self._name_row(design, put), *crew_rows(design, put)]

    def _team_rows(self) -> list[Row]:
        team = self._team
        rows: list[Row] = [self._name_row(team, self.bench.change)]
        for index, design in enumerate(team.vehicles):
            put, edit = partial(self._replace_member, index), partial(self._edit_member, index)
            hint = "Any of the stock vehicles, or of your own. The team keeps its own copy."
            rows += [
                HeadingRow(f"Vehicle {index + 1}"),
                choice_row("Design", self._on_offer, design, put, lambda each: each.name, hint),
                skills_row(design, put),
                ListRow("Change its parts", edit, "Only this team's copy changes.").known_as(
                    "edit"
                ),
                ListRow("Remove it", put, "Undo brings it back.").known_as("remove"),
            ]
        if len(team.vehicles) < LIMITS.team_size:
            add = partial(self._replace_member, len(team.vehicles), self._on_offer[0])
            hint = f"Up to {LIMITS.team_size}, worth {LIMITS.team_bv} together."
            rows += [HeadingRow("Reserves"), ListRow("Add a vehicle", add, hint)]
        return rows

    def _name_row(self, design: V, put: Callable[[V], object]) -> Row:
        def rename(name: str) -> None:
            put(replace(design, name=name))

        has_file = design is self.bench.design
        ask = partial(ask_name, self, "Name", design.name, rename, has_file=has_file)
        return ListRow("Name", ask, "What it is called at the table.", note=design.name)

    def _edit_member(self, index: int) -> None:
        self._member, self.tab_index = index, self.tab_index + 1

    def _replace_member(self, index: int, *designs: Design) -> None:
        team = self._team
        members = (*team.vehicles[:index], *designs, *team.vehicles[index + 1 :])
        self.bench.change(replace(team, vehicles=members))
