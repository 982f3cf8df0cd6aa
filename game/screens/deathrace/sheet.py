"""A vehicle's record sheet, and the armour diagram that the table shows too."""

from functools import partial

from pygame import FRect

from game.input.actions import Action
from game.screens.tabletop.text_page import TextPageScreen
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.page import MARGIN, Page
from game.ui.prompts import Prompt, draw_prompts
from rules.deathrace.construction import battle_value
from rules.deathrace.gunnery import weapon_fault
from rules.deathrace.state import State, Vehicle
from rules.deathrace.tables import Weapon
from rules.deathrace.wording import troubles
from sprites.deathrace.marks import risk_colour
from sprites.deathrace.pieces import call_sign
from sprites.deathrace.vehicles import TEAM_COLOURS, Figure, picture
from sprites.palette import ACCENT, AMBER, MUTED, NIGHT, RED, SLATE, TEXT, mix

PLATES = {
    "front": ((0.0, 0.0, 1.0, 0.24), (0.16, 0.84, 1 + 1j, 1j)),
    "left": ((0.0, 0.27, 0.29, 0.46), (0, 1, 1 + 1j, 1j)),
    "turret": ((0.32, 0.33, 0.36, 0.34), (0.25, 0.75, 1 + 0.5j, 0.75 + 1j, 0.25 + 1j, 0.5j)),
    "right": ((0.71, 0.27, 0.29, 0.46), (0, 1, 1 + 1j, 1j)),
    "rear": ((0.0, 0.76, 1.0, 0.24), (0, 1, 0.92 + 1j, 0.08 + 1j)),
}
"""Each plate's place in the diagram, as shares, and its shape."""
PORTRAIT = FRect(MARGIN, 124, 330, 516)
ARMOUR = FRect(406, 124, 290, 516)
ARMS = FRect(708, 124, 508, 516)
GUN_COLUMNS = (("Weapon", 0), ("Mount", 160), ("Damage", 226), ("Range", 300), ("Shots", 390))


def draw_armour(page: Page, area: FRect, vehicle: Vehicle) -> None:
    """Draw the plates nose up. Where armour is gone, the structure left shows in brackets."""
    for location, full in vehicle.design.armour_points.items():
        ((x, y, w, h), shape), armour = PLATES[location], vehicle.armour[location]
        box = FRect(area.x + x * area.w, area.y + y * area.h, w * area.w, h * area.h)
        page.polygon(shape, box, mix(NIGHT, risk_colour(min(armour / max(full, 1) + 0.3, 1)), 0.5))
        shown = str(armour) if armour else f"({vehicle.structure[location]})"
        page.text(shown, box.center, min(area.h * 0.14, 26), anchor="center", bold=True)


def damage_text(weapon: Weapon) -> str:
    return f"{weapon.rack} x {weapon.damage}" if weapon.rack > 1 else str(weapon.damage)


class VehicleSheetScreen(TextPageScreen):
    def __init__(self, shell: Shell, state: State, index: int) -> None:
        super().__init__(shell)
        self._state, self._index = state, index

    def prompts(self) -> list[Prompt]:
        return [
            Prompt("Previous", (Action.LEFT,), partial(self._turn, -1)),
            Prompt("Next", (Action.RIGHT,), partial(self._turn, 1)),
            *super().prompts(),
        ]

    def draw(self, page: Page) -> None:
        state, vehicle = self._state, self._state.vehicles[self._index]
        page.canvas.fill(page.canvas.rect, (*NIGHT, 236))
        whose = f"{call_sign(state, vehicle)} {vehicle.name}, {state.teams[vehicle.team]}"
        page.heading("Record sheet", whose)
        for area in (PORTRAIT, ARMOUR, ARMS):
            page.panel(area, CARD)
        stage = PORTRAIT.inflate(-12, -12).move_to(height=230)
        page.panel(stage, mix(SLATE, MUTED, 0.3), 6)
        colour = TEAM_COLOURS[vehicle.team]
        figure = Figure(vehicle.design, colour, blade=vehicle.blade, wrecked=not vehicle.alive)
        page.picture(figure, lambda size: picture(figure, size[0] * 0.72), stage)
        _draw_facts(page, vehicle, stage.bottom)
        _draw_plates(page, vehicle)
        _draw_guns(page, vehicle)
        draw_prompts(page, self.prompts())

    def _turn(self, step: int) -> None:
        self._index = (self._index + step) % len(self._state.vehicles)
        self.shell.sound.menu("move")


def _draw_facts(page: Page, vehicle: Vehicle, top: float) -> None:
    left, right = PORTRAIT.x + 20, PORTRAIT.right - 20
    design, mobile = vehicle.design, vehicle.mobile
    fittings = ["supercharger"] * design.supercharger + ["bulldozer blade"] * design.bulldozer
    chassis = ", ".join([f"{design.tons} t {design.motive}", *design.mods, *fittings])
    page.paragraph(chassis, (left, top + 10, right - left, 46), 16, TEXT)
    facts = {
        "Cruise / flank": f"{vehicle.cruise_mp * mobile} / {vehicle.flank_mp * mobile} MP",
        "Driving": f"{vehicle.driving_odds('driving', {}).needs}+",
        "Gunnery": f"{design.gunnery}+",
        "Battle value": battle_value(design),
        "Laps": vehicle.laps,
        "Kills": vehicle.kills,
        "Worth to an enemy": f"{vehicle.kill_points} points",
    }
    for row, (label, value) in enumerate(facts.items()):
        page.text(label, (left, top + 78 + 29 * row), 16, MUTED)
        page.text(str(value), (right, top + 78 + 29 * row), 16, anchor="midright", bold=True)


def _draw_plates(page: Page, vehicle: Vehicle) -> None:
    left = ARMOUR.x + 20
    page.text("ARMOUR", (left, ARMOUR.y + 26), 14, ACCENT, bold=True)
    draw_armour(page, FRect(ARMOUR.centerx - 100, ARMOUR.y + 54, 200, 240), vehicle)
    rows, whole = [("", "Armour", "Structure")], vehicle.design.structure_points
    rows += [
        (at.capitalize(), f"{vehicle.armour[at]} / {full}", f"{vehicle.structure[at]} / {whole}")
        for at, full in vehicle.design.armour_points.items()
    ]
    for row, (place, armour, structure) in enumerate(rows):
        y, ink = ARMOUR.y + 330 + 30 * row, TEXT if row else MUTED
        page.text(place, (left, y), 16, MUTED)
        page.text(armour, (left + 150, y), 15, ink, anchor="midright")
        page.text(structure, (left + 250, y), 15, ink, anchor="midright")


def _draw_guns(page: Page, vehicle: Vehicle) -> None:
    left = ARMS.x + 20
    for title, x in GUN_COLUMNS:
        page.text(title.upper(), (left + x, ARMS.y + 26), 13, ACCENT, bold=True)
    ends = [x for _, x in GUN_COLUMNS[1:]] + [ARMS.w - 26]
    for row, mount in enumerate(vehicle.design.weapons):
        fault, ranges = weapon_fault(vehicle, row), " / ".join(map(str, mount.weapon.ranges))
        shots = fault or str(vehicle.ammo.get(mount.name, "endless"))
        cells = mount.name, mount.mount, damage_text(mount.weapon), ranges, shots
        for cell, (_, x), end in zip(cells, GUN_COLUMNS, ends, strict=True):
            at = (left + x, ARMS.y + 56 + 26 * row)
            page.text(cell, at, 15, RED if fault else TEXT, width=end - x - 6)
    top = ARMS.y + 80 + 26 * len(vehicle.design.weapons)
    page.text("CONDITION", (left, top), 13, ACCENT, bold=True)
    damage = " ".join(f"{each.capitalize()}." for each in troubles(vehicle))
    area = (left, top + 16, ARMS.w - 40, ARMS.bottom - top - 26)
    page.paragraph(damage or "No lasting damage.", area, 16, AMBER if damage else MUTED)
