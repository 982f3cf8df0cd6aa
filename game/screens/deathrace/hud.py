"""The panels round the table: the score, whose go it is, the lap and one vehicle."""

from functools import partial

import numpy as np
from pygame import FRect, Rect

from game.screens.deathrace.sheet import draw_armour
from game.screens.tabletop.camera import TableCamera
from game.screens.tabletop.layout import above_commands, draw_card
from game.ui.page import WIDTH, Hotspot, Page
from race.deathrace.setup import DeathRaceSetup
from rules.deathrace.state import State
from rules.deathrace.tables import PLAY
from rules.deathrace.wording import troubles
from sprites.deathrace.pieces import Pieces, call_sign
from sprites.deathrace.vehicles import TEAM_COLOURS
from sprites.hud.minimap import Dot, Minimap
from sprites.palette import ACCENT, AMBER, MUTED, NIGHT, SLATE, TEXT, WHITE, mix
from sprites.wording import ordinal

SIDE_WIDTH = 268
SCORE_PITCH = 42
MINIMAP_SIZE = (SIDE_WIDTH - 12, 124)
VEHICLE_HEIGHT = 142
BANNER = FRect(0, 0, 600, 38)


def draw_scores(page: Page, state: State) -> None:
    box = FRect(above_commands(page).topleft, (SIDE_WIDTH, 34 + SCORE_PITCH * len(state.teams)))
    draw_card(page, box)
    goal = f"FIRST TO {PLAY.winning_points}, {state.lap_worth} A LAP"
    page.text(goal, (box.x + 14, box.y + 17), 12, ACCENT if state.late else MUTED, bold=True)
    page.text("ORDER", (box.right - 62, box.y + 17), 11, MUTED, anchor="midright")
    for team, name in enumerate(state.teams):
        y, colour = box.y + 42 + team * SCORE_PITCH, TEAM_COLOURS[team]
        acting, out = state.queue[:1] == [team] and not state.ending, not state.members(team)
        page.panel((box.x + 12, y - 9, 20, 18), colour, 5)
        page.text(chr(ord("A") + team), (box.x + 22, y), 13, NIGHT, anchor="center", bold=True)
        ink = ACCENT if acting else MUTED if out else TEXT
        page.text(name, (box.x + 40, y), 15, ink, bold=True, width=128)
        place = ordinal(state.initiative.index(team) + 1) if team in state.initiative else "out"
        page.text(place, (box.right - 62, y), 13, ink if acting else MUTED, anchor="midright")
        page.text(
            str(state.points(team)), (box.right - 14, y + 6), 26, anchor="midright", bold=True
        )
        bar = FRect(box.x + 12, y + 14, SIDE_WIDTH - 74, 6)
        page.fill(bar, SLATE)
        if share := min(state.points(team) / PLAY.winning_points, 1):
            page.fill(bar.move_to(width=bar.w * share), colour)
        for points in range(PLAY.lap_points, PLAY.winning_points, PLAY.lap_points):
            page.fill((bar.x + bar.w * points / PLAY.winning_points - 1, bar.y, 2, bar.h), NIGHT)


def draw_banner(
    page: Page, state: State, setup: DeathRaceSetup, *, resolving: bool, replayed: bool
) -> None:
    box = BANNER.move_to(midtop=(WIDTH / 2, above_commands(page).top))
    draw_card(page, box)
    page.text(f"TURN {state.turn}", (box.x + 16, box.centery), 17, bold=True, width=76)
    for phase, x in (("move", 134), ("fire", 198)):
        lit = state.phase == phase and not state.ending
        page.slab((box.x + x - 33, box.y + 8, 66, 22), ACCENT if lit else SLATE)
        at = (box.x + x, box.centery)
        page.text(phase.upper(), at, 13, NIGHT if lit else MUTED, anchor="center", bold=True)
    who, colour = "The match is over" if state.ending else "Shots and charges land", TEXT
    if state.queue and not (state.ending or resolving):
        team, people = state.queue[0], sum(each.level is None for each in setup.entrants)
        level, colour = setup.entrants[team].level, mix(TEAM_COLOURS[team], WHITE, 0.35)
        person = "player" if replayed else "your go" if people == 1 else "take your go"
        who = f"{state.teams[team]}: {f'{level.label} AI' if level else person}"
    page.text(
        who, (box.right - 16, box.centery), 17, colour, anchor="midright", bold=True, width=340
    )


def draw_minimap(
    page: Page, minimap: Minimap, state: State, pieces: Pieces, camera: TableCamera
) -> None:
    box = FRect((0, 0), MINIMAP_SIZE).inflate(12, 12)
    box.topright = above_commands(page).topright
    draw_card(page, box)
    pen, lens, alive = page.pen(box), camera.lens, [v for v in state.vehicles if v.alive]
    points = np.array([pieces.poses[vehicle.index].at for vehicle in alive], complex)
    minimap.draw(pen, points, [Dot(TEAM_COLOURS[vehicle.team]) for vehicle in alive])
    (left, top), (right, bottom) = minimap.pixels(
        pen, lens.centre + lens.reach_m * np.array([-1, 1])
    )
    page.canvas.fill((left, top, right - left, bottom - top), (*WHITE, 26))
    for point, pixel in zip(points.tolist(), minimap.pixels(pen, points), strict=True):
        area = page.from_pixels(Rect(pixel, (0, 0))).inflate(18, 18)
        page.spot(area, Hotspot(click=partial(camera.look_at, point)))


def draw_vehicle(page: Page, state: State, index: int) -> None:
    vehicle, free = state.vehicles[index], above_commands(page)
    box = FRect(
        free.right - SIDE_WIDTH, free.top + MINIMAP_SIZE[1] + 20, SIDE_WIDTH, VEHICLE_HEIGHT
    )
    draw_card(page, box)
    left, colour = box.x + 14, TEAM_COLOURS[vehicle.team]
    page.panel((left - 2, box.y + 11, 28, 18), colour, 5)
    page.text(
        call_sign(state, vehicle), (left + 12, box.y + 20), 13, NIGHT, anchor="center", bold=True
    )
    page.text(vehicle.name, (left + 34, box.y + 20), 17, bold=True, width=118)
    facts = (
        f"{vehicle.design.tons} t {(*vehicle.design.mods, vehicle.design.motive)[0]}",
        f"Cruise {vehicle.cruise_mp * vehicle.mobile}, flank {vehicle.flank_mp * vehicle.mobile}",
        f"Driving {vehicle.driving_odds('driving', {}).needs}, gunnery {vehicle.design.gunnery}",
        f"Laps {vehicle.laps}, kills {vehicle.kills}",
    )
    for row, fact in enumerate(facts):
        page.text(fact, (left, box.y + 46 + 19 * row), 13, MUTED, width=142)
    worst, *more = troubles(vehicle) or ("",)
    trouble = worst.capitalize() + f" (+{len(more)})" * bool(more)
    page.text(trouble, (left, box.bottom - 17), 13, AMBER, width=SIDE_WIDTH - 28)
    draw_armour(page, FRect(box.right - 106, box.y + 12, 96, 100), vehicle)
