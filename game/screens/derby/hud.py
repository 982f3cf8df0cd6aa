"""The panels round the track: the order, whose turn it is, and the lap."""

from functools import partial

import numpy as np
from pygame import FRect

from game.screens.derby.cards import draw_face
from game.screens.derby.scene import DerbyScene
from game.screens.tabletop.layout import above_commands, draw_card
from game.ui.page import WIDTH, Hotspot, Page
from rules.derby.state import State
from sprites.hud.minimap import Dot, Minimap
from sprites.hud.tower import Tower, TowerRow
from sprites.palette import ACCENT, AMBER, CYAN, MUTED, SLATE, TEXT, WHITE, ink_on

SIDE_WIDTH = 256
TOWER = Tower(SIDE_WIDTH, 33, 44, 2, 76, 130, name_size=15, gap_size=22, gap_width=32)
MINIMAP_HEIGHT = 140
BANNER = FRect(0, 0, 420, 40)
MOST_PIPS = 6


def lap_of(scene: DerbyScene, car: int) -> int:
    laps_run = int(scene.state.racers[car].spot.station_m // scene.track.lap_m)
    return min(max(laps_run + 1, 1), scene.race.setup.laps)


def trouble(state: State, car: int) -> str:
    racer = state.racers[car]
    troubles = {
        "Finished": racer.status == "finished",
        "Out": racer.status != "running",
        "Stunned": state.stunned(car),
        "Hurt": racer.damaged,
        "Gassed": racer.gassed,
        "Half speed": racer.halved_turns > 0,
        "Biting": racer.biting,
        "Off track": racer.spot.zone == "off",
        "In the pits": racer.spot.zone == "pit",
    }
    return next((word for word, applies in troubles.items() if applies), "")


def draw_points(page: Page, right: float, y: float, points: int, usual: int) -> None:
    if max(points, usual) > MOST_PIPS:
        page.text(f"{points} AP", (right, y), 12, CYAN, anchor="midright", bold=True)
        return
    for pip in range(max(points, usual)):
        page.panel((right - 8 - 10 * pip, y - 4, 8, 8), CYAN if pip < points else SLATE)


def draw_order(page: Page, scene: DerbyScene) -> None:
    state, order = scene.state, scene.state.standings()
    box = FRect(above_commands(page).topleft, (SIDE_WIDTH, 38 + TOWER.pitch * len(order)))
    draw_card(page, box)
    lap = f"LAP {lap_of(scene, order[0])} OF {scene.race.setup.laps}"
    page.text(lap, (box.x + 12, box.y + 18), 16, ACCENT, bold=True, width=120)
    page.text("SPEED", (box.right - 12, box.y + 19), 11, MUTED, anchor="midright", bold=True)
    TOWER.draw(page.pen(box), [_row(scene, place, car) for place, car in enumerate(order, 1)])
    for line, car in enumerate(order):
        row, racer = FRect(TOWER.area(line)).move(box.topleft), state.racers[car]
        page.spot(row, Hotspot(click=partial(scene.camera.look_at, scene.place(car))))
        opacity = 1 if racer.status in ("running", "finished") else 0.4
        draw_face(page, scene.race, car, FRect(row.x + 27, row.y + 1, 40, 40), opacity)
        usual = scene.race.play.animal(car).action_points
        draw_points(page, row.right - 42, row.y + 31, racer.points, usual)


def _row(scene: DerbyScene, place: int, car: int) -> TowerRow:
    race, note = scene.race, trouble(scene.state, car)
    return TowerRow(
        place,
        race.play.animal(car).name,
        str(scene.state.racers[car].speed),
        backing=(*scene.runners[car].colour, 90) if car in (scene.focus, scene.pointed) else None,
        ink=TEXT if race.setup.seats[car].level else ACCENT,
        note=note or race.played_by(car),
        note_ink=AMBER if note else MUTED,
    )


def draw_banner(page: Page, scene: DerbyScene) -> None:
    box, car = BANNER.move_to(midtop=(WIDTH / 2, above_commands(page).top)), scene.focus
    colour, race = scene.runners[car].colour, scene.race
    page.panel(box.inflate(4, 4), WHITE, 22)
    page.panel(box, colour, 20)
    ink, who = ink_on(colour), f"{race.played_by(car)}  ·  {race.play.animal(car).name}"
    draw_face(page, race, car, FRect(box.x - 8, box.y - 6, 52, 52))
    page.text(who, (box.x + 54, box.centery), 19, ink, bold=True, width=box.w - 160)
    turn = f"TURN {scene.state.turn}"
    page.text(turn, (box.right - 18, box.centery), 16, ink, anchor="midright", bold=True, width=80)


def draw_minimap(page: Page, minimap: Minimap, scene: DerbyScene) -> None:
    box = FRect(0, 0, SIDE_WIDTH, MINIMAP_HEIGHT).move_to(topright=above_commands(page).topright)
    draw_card(page, box)
    focus = scene.runners.get(scene.focus)
    runners = sorted(scene.runners.values(), key=lambda each: each is focus)
    dots = [Dot(SLATE if r.out else r.colour, WHITE if r is focus else None) for r in runners]
    minimap.draw(page.pen(box), np.array([runner.at for runner in runners]), dots)
