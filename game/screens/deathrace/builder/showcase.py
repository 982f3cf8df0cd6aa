"""The panels that show a vehicle or a team: its picture, its limits and its verdict."""

from pygame import FRect

from game.screens.deathrace.builder.design_files import Build
from game.screens.garage.panels import BAY, STAGE, VERDICT, WARNING
from game.ui.cards import CARD
from game.ui.page import Page
from rules.deathrace import construction
from rules.deathrace.design import Design, Team, flank_mp
from rules.deathrace.legality import LIMITS, entry_problems
from sprites.deathrace.vehicles import TEAM_COLOURS, Figure, picture
from sprites.palette import ACCENT, GREEN, MUTED, NIGHT, RED, TEXT, Colour

PICTURE = STAGE.move_to(height=196)
GAUGES = FRect(STAGE.x, PICTURE.bottom + 6, STAGE.w, 132)
FAULTS = FRect(STAGE.x, GAUGES.bottom + 6, STAGE.w, VERDICT.bottom - GAUGES.bottom - 6)
FAULT_ROWS = 6


def draw_build(page: Page, build: Build, team: Team | None = None) -> None:
    """`team` is the one that a vehicle is in, if any."""
    if isinstance(build, Team):
        draw_line_up(page, PICTURE, build, TEAM_COLOURS[0])
        gauges = [
            ("Battle value", construction.team_value(build), LIMITS.team_bv),
            ("Vehicles", len(build.vehicles), LIMITS.team_size),
            (
                "Dearest vehicle",
                max(map(construction.battle_value, build.vehicles), default=0),
                LIMITS.vehicle_bv,
            ),
        ]
        _draw_gauges(page, list(gauges))
    else:
        _draw_vehicle(page, build, team)
    _draw_faults(page, entry_problems(team or build))


def draw_line_up(page: Page, area: FRect, team: Team, colour: Colour) -> None:
    page.panel(area, CARD)
    shown = team.vehicles[: LIMITS.team_size]
    for index, design in enumerate(shown):
        width = (area.w - 6) / len(shown)
        bay = FRect(area.x + 6 + index * width, area.y + 6, width - 6, area.h - 58)
        page.panel(bay, BAY, 6)
        _draw_figure(page, bay, design, colour)
        facts = (
            f"{design.tons} t, cruise {design.cruise_mp}, BV {construction.battle_value(design)}"
        )
        page.text(
            design.name, (bay.centerx, bay.bottom + 16), 16, anchor="center", bold=True, width=bay.w
        )
        page.text(facts, (bay.centerx, bay.bottom + 37), 13, MUTED, anchor="center", width=bay.w)


def _draw_figure(page: Page, area: FRect, design: Design, colour: Colour) -> None:
    figure = Figure(design, colour)
    page.picture(figure, lambda size: picture(figure, min(size[0] * 0.74, size[1] * 1.35)), area)


def _draw_vehicle(page: Page, design: Design, team: Team | None) -> None:
    page.panel(PICTURE, CARD)
    bay = PICTURE.inflate(-12, -12).move_to(width=250)
    page.panel(bay, BAY, 6)
    _draw_figure(page, bay, design, TEAM_COLOURS[0])
    weights = construction.weights(design)
    pitch = min(bay.h / len(weights), 22)
    for row, (part, tons) in enumerate(weights.items()):
        y, size = bay.y + (row + 0.5) * pitch, min(pitch * 0.72, 13)
        page.text(
            part.capitalize().replace("Xl-", "XL "), (bay.right + 12, y), size, MUTED, width=178
        )
        page.text(f"{tons:g} t", (PICTURE.right - 12, y), size, anchor="midright", bold=True)
    gauges: list[tuple[str, float, float]] = [
        ("Tons", sum(weights.values()), design.tons),
        ("Battle value", construction.battle_value(design), LIMITS.vehicle_bv),
        ("Slots", construction.slots_used(design), construction.slots(design)),
        ("Team's value", construction.team_value(team), LIMITS.team_bv)
        if team
        else ("Armour", sum(design.armour_points.values()), construction.most_armour(design)),
    ]
    _draw_gauges(page, gauges)
    speeds = f"Cruise {design.cruise_mp}, flank {flank_mp(design.cruise_mp)}"
    page.text(speeds, (bay.centerx, bay.bottom - 13), 14, anchor="center", bold=True)


def _draw_gauges(page: Page, gauges: list[tuple[str, float, float]]) -> None:
    page.panel(GAUGES, CARD)
    for row, (label, value, limit) in enumerate(gauges):
        y, over = GAUGES.y + 6 + (row + 0.5) * (GAUGES.h - 12) / len(gauges), value > limit
        bar = FRect(GAUGES.x + 146, y - 4, 210, 8)
        page.text(label, (GAUGES.x + 18, y), 16, MUTED)
        page.slab(bar, NIGHT)
        page.slab(bar.move_to(width=max(bar.w * min(value / limit, 1), 4)), RED if over else ACCENT)
        at, ink = (GAUGES.right - 18, y), WARNING if over else TEXT
        page.text(f"{value:g} of {limit:g}", at, 16, ink, anchor="midright", bold=True, width=110)


def _draw_faults(page: Page, found: list[str]) -> None:
    page.panel(FAULTS, CARD)
    left, room = FAULTS.x + 18, FAULTS.w - 36
    title = f"BROKEN LIMITS: {len(found)}" if found else "LEGAL: READY TO RACE"
    page.text(title, (left, FAULTS.y + 22), 16, WARNING if found else GREEN, bold=True)
    lines = [
        line for each in found for line in page.wrap(f"{each[0].upper()}{each[1:]}.", 14, room)
    ]
    lines = lines or ["It is within every limit of the race."]
    for row, line in enumerate(lines[:FAULT_ROWS]):
        page.text(line, (left, FAULTS.y + 47 + 19 * row), 14, width=room)
