"""A planned move, drawn on the table and spelt out in the panel."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from ai.deathrace.run_ups import chargers
from game.screens.deathrace.board import DeathRaceBoard
from game.screens.deathrace.planned_move import PlannedMove
from game.screens.tabletop.notes_panel import PanelRow
from rules.deathrace import rams
from rules.deathrace.driving import MovePlan
from rules.deathrace.game import DeathRace
from rules.deathrace.rams import Charge
from rules.deathrace.state import Pace, State, Vehicle
from rules.deathrace.wording import roll_terms
from sprites.deathrace.marks import risk_colour
from sprites.deathrace.pieces import Pose, call_sign
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, RED, TEXT, WHITE

ARROW_STRIDES = 0.78
EXPLAINED_ROLLS = 2
"""With more rolls than this, there is no room for their arithmetic."""
SHOTS_LISTED = 2
EXPOSED_DAMAGE = 5
"""A move is not called safe if it invites a charge that is expected to do this much."""


def facing_arrows(board: DeathRaceBoard, route: PlannedMove) -> dict[int, complex]:
    centre, strides = board.centre(route.cell), board.table.strides
    facings = route.facings if len(route.facings) > 1 else []
    return {facing: centre + complex(strides[facing]) * ARROW_STRIDES for facing in facings}


def draw_area(board: DeathRaceBoard, route: PlannedMove) -> None:
    for cell, chance in route.area.items():
        board.marks.shade(board.centre(cell), chance, 0.45 if route.pinned else 1)
    for cell in route.charges:
        board.marks.reticle(board.centre(cell), AMBER)


def draw_path(board: DeathRaceBoard, vehicle: Vehicle, route: PlannedMove) -> None:
    marks, plan, end = board.marks, route.plan, board.centre(route.cell)
    marks.outline(end, ACCENT if route.pinned else WHITE if plan else MUTED)
    if plan:
        cells = [vehicle.cell, *(leg.motion.cell for leg in plan.legs)]
        marks.trail([board.centre(cell) for cell in cells], ACCENT if route.pinned else WHITE)
        for cell in route.waypoints:
            marks.outline(board.centre(cell), ACCENT, 0.7)
        board.pieces.draw_one(vehicle, Pose(end, plan.end.facing), 0.9 if route.pinned else 0.7)


def draw_tags(board: DeathRaceBoard, route: PlannedMove) -> None:
    """Tag each roll where it is made, the move's cost, and the facings to choose from."""
    marks, plan, end = board.marks, route.plan, board.centre(route.cell)
    if not plan:
        return
    chances: dict[int, float] = {}
    cell = route.reach.mover.start.cell
    for leg in plan.legs:
        for roll in leg.rolls:
            where = leg.motion.cell if roll.rule == "mud" else cell
            chances[where] = chances.get(where, 1) * roll.chance
        cell = leg.motion.cell
    for where, chance in chances.items():
        marks.tag(board.centre(where), f"{chance:.0%}", risk_colour(chance))
    if not route.pinned:
        marks.tag(end - 0.62j * marks.hex_m, f"{plan.end.mp} MP", NIGHT)
        return
    for facing, at in facing_arrows(board, route).items():
        chosen = facing == plan.end.facing
        safe = route.reach.ways[route.cell, facing].chance >= plan.chance
        marks.arrow(
            at, at - end, ACCENT if chosen else WHITE if safe else AMBER, 2.0 if chosen else 1.4
        )


def notes(
    game: DeathRace, state: State, vehicle: Vehicle, route: PlannedMove
) -> tuple[PanelRow, list[PanelRow]]:
    """The panel's title, with its headline figure, and its rows."""
    track, plan, mover = game.track, route.plan, route.reach.mover
    ground = PanelRow(
        f"{track.surfaces[route.cell].label.capitalize()}, level {track.levels[route.cell]}",
        f"{mover.under(route.cell).cost} MP a hex",
    )
    if not plan:
        why = mover.blocked.get(route.cell, f"{vehicle.name} has {mover.most_mp} MP")
        return PanelRow("Out of reach"), [ground, PanelRow(f"{why[0].upper()}{why[1:]}.")]
    most = max(mover.most_mp + plan.end.paved, plan.end.mp)
    pace = "Standing still" if plan.pace is Pace.STILL else f"{plan.pace.name.capitalize()} speed"
    rows = [ground, PanelRow(pace, f"{plan.pace.value:+} to its shots"), *_rolls(plan)]
    if vehicle.completes_lap(plan.end, track.checkpoints):
        rows.append(PanelRow("Completes a lap", f"+{state.lap_worth} points", ACCENT))
    arrived = replace(vehicle, motion=plan.end, pace=plan.pace)
    verdict = "Safe" if plan.chance == 1 else f"{min(plan.chance, 0.99):.0%} safe"
    title = PanelRow(f"{plan.end.mp} of {most} MP", verdict, risk_colour(plan.chance))
    if route.charge:
        rows[2:2] = _charge(game, state, arrived, route.charge)
        return title, rows
    if danger := _worst_charge(game, state, arrived):
        name, charge = danger
        figure = f"{charge.odds.chance:.0%} for {charge.dealt}"
        rows.insert(2, PanelRow(f"{name} may charge", figure, RED))
        if plan.chance == 1 and charge.expected_damage >= EXPOSED_DAMAGE:
            title = PanelRow(title.text, "Exposed", RED)
    return title, rows + _shots(game, state, plan)


def _rolls(plan: MovePlan) -> Iterator[PanelRow]:
    rolls = [roll for leg in plan.legs for roll in leg.rolls]
    for roll in rolls:
        figure = f"{roll.needs}+  {roll.chance:.0%}"
        yield PanelRow(f"{roll.rule.capitalize()} roll", figure, risk_colour(roll.chance))
        if len(rolls) <= EXPLAINED_ROLLS:
            yield PanelRow(roll_terms(roll))
    if not rolls:
        yield PanelRow("Rolls on the way", "none", GREEN)


def _charge(game: DeathRace, state: State, charger: Vehicle, charge: Charge) -> Iterator[PanelRow]:
    target, odds, expected = state.vehicles[charge.target], charge.odds, charge.expected_damage
    yield PanelRow(f"Charge {target.name}", f"{odds.needs}+  {odds.chance:.0%}", AMBER)
    yield PanelRow(f"Deals {charge.dealt}, takes {charge.taken}", f"{expected:.1f} expected", AMBER)
    run = "Straight run-up" if state.rules.charges else "Run-up"
    yield PanelRow(run, f"{charge.run} hex{'es' * (charge.run != 1)}", TEXT)
    if fire := rams.answering_fire(game.track, state, charger, target):
        damage = math.fsum(aim.expected_damage for aim in fire)
        yield PanelRow("Its guns fire first", f"{damage:.1f} damage", RED)
    if not charge.jolts:
        yield PanelRow("Your blade", "no motive roll", GREEN)


def _worst_charge(game: DeathRace, state: State, vehicle: Vehicle) -> tuple[str, Charge] | None:
    """Of the rivals that have yet to move, the one that could charge the vehicle hardest."""
    charges = [
        (call_sign(state, enemy), charge)
        for enemy in state.enemies(vehicle.team)
        for charger in chargers(game.track, state, enemy, vehicle.cell)
        if (charge := rams.between(state, charger, vehicle)).expected_damage
    ]
    return max(charges, key=lambda pair: pair[1].expected_damage, default=None)


def _shots(game: DeathRace, state: State, plan: MovePlan) -> list[PanelRow]:
    targets = game.targets(state, plan.vehicle, plan)
    damage = {t: math.fsum(aim.expected_damage for aim in aims) for t, aims in targets.items()}
    best = sorted(damage, key=damage.__getitem__, reverse=True)[:SHOTS_LISTED]
    return [
        PanelRow(f"Shot at {state.vehicles[t].name}", f"{damage[t]:.1f} damage", TEXT) for t in best
    ]
