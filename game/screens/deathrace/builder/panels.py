"""The panels that show a vehicle or a team: its picture, its limits and its verdict."""

from pygame import FRect

from game.profile.death_race_designs import VehicleOrTeam
from game.screens.garage.panels import STAGE, Gauge, draw_bay, draw_gauges, draw_verdict, limited
from game.ui.cards import CARD
from game.ui.page import Page
from rules.deathrace import construction
from rules.deathrace.design import Design, Team, flank_mp
from rules.deathrace.legality import LIMITS, entry_problems
from sprites.deathrace.vehicles import TEAM_COLOURS, Figure, picture
from sprites.palette import MUTED, Colour


def draw_design(
    page: Page, design: VehicleOrTeam, before: VehicleOrTeam, member: int | None = None
) -> None:
    """With `member`, a team shows that one of its vehicles. Figures show changes from `before`."""
    vehicle = _vehicle_shown(design, member)
    if vehicle:
        _draw_vehicle(page, vehicle)
    elif isinstance(design, Team):
        draw_line_up(page, STAGE, design, TEAM_COLOURS[0])
    comparable = before if bool(_vehicle_shown(before, member)) == bool(vehicle) else design
    draw_gauges(page, _gauges(design, member), _gauges(comparable, member))
    draw_verdict(page, entry_problems(design), entry_problems(before))


def draw_line_up(page: Page, area: FRect, team: Team, colour: Colour) -> None:
    page.panel(area, CARD)
    shown = team.vehicles[: LIMITS.team_size]
    for index, design in enumerate(shown):
        width = (area.w - 6) / len(shown)
        bay = FRect(area.x + 6 + index * width, area.y + 6, width - 6, area.h - 58)
        draw_bay(page, bay)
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


def _draw_vehicle(page: Page, design: Design) -> None:
    page.panel(STAGE, CARD)
    bay = STAGE.inflate(-12, -12).move_to(width=250)
    draw_bay(page, bay)
    _draw_figure(page, bay, design, TEAM_COLOURS[0])
    weights = construction.weights(design)
    pitch = min(bay.h / len(weights), 22)
    for row, (part, tons) in enumerate(weights.items()):
        y, size = bay.y + (row + 0.5) * pitch, min(pitch * 0.72, 13)
        page.text(
            part.capitalize().replace("Xl-", "XL "), (bay.right + 12, y), size, MUTED, width=178
        )
        page.text(f"{tons:g} t", (STAGE.right - 12, y), size, anchor="midright", bold=True)
    speeds = f"Cruise {design.cruise_mp}, flank {flank_mp(design.cruise_mp)}"
    page.text(speeds, (bay.centerx, bay.bottom - 13), 14, anchor="center", bold=True)


def _vehicle_shown(design: VehicleOrTeam, member: int | None) -> Design | None:
    if isinstance(design, Design):
        return design
    return None if member is None or member >= len(design.vehicles) else design.vehicles[member]


def _gauges(design: VehicleOrTeam, member: int | None) -> list[Gauge]:
    gauges = []
    if vehicle := _vehicle_shown(design, member):
        armour = sum(vehicle.armour_points.values())
        gauges = [
            limited("Tons", sum(construction.weights(vehicle).values()), vehicle.tons),
            limited("Battle value", construction.battle_value(vehicle), LIMITS.vehicle_bv),
            limited("Slots", construction.slots_used(vehicle), construction.slots(vehicle)),
            limited("Armour", armour, construction.most_armour(vehicle)),
        ]
    if isinstance(design, Team):
        dearest = max(map(construction.battle_value, design.vehicles), default=0)
        gauges += [
            limited("Team's value", construction.team_value(design), LIMITS.team_bv),
            limited("Vehicles", len(design.vehicles), LIMITS.team_size),
            limited("Dearest vehicle", dearest, LIMITS.vehicle_bv),
        ]
    return gauges
