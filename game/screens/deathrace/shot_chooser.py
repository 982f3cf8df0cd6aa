"""A person's fire: a target for all the guns, or one for each."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ai.deathrace.player import MoveAdvice
from game.input.actions import Action, Press
from game.screens.deathrace import tips
from game.screens.deathrace.chooser import VehicleChooser
from game.screens.tabletop.notes_panel import PanelRow
from game.screens.tabletop.table import way_of
from game.screens.tips.box import Tip
from game.ui.page import Page
from game.ui.prompts import Prompt
from rules.deathrace import gunnery
from rules.deathrace.moves import Fire, IllegalMove, Shot
from rules.deathrace.state import AimedShot, Vehicle
from rules.deathrace.wording import roll_terms
from sprites.deathrace.pieces import call_sign
from sprites.palette import ACCENT, MUTED, NIGHT, RED, TEXT


class ShotChooser(VehicleChooser):
    def select(self, vehicle: Vehicle) -> None:
        super().select(vehicle)
        self.targets = self.game.targets(self.state, vehicle.index)
        self._weapon = 0
        rank = {t: (t == vehicle.meeting, _expected(aims)) for t, aims in self.targets.items()}
        self._aim_all(max(rank, key=rank.__getitem__))
        self._weapon = self.aims[0].shot.weapon

    def follow(self, advice: MoveAdvice) -> None:
        super().follow(advice)
        if isinstance(advice.move, Fire):
            self._order(advice.move.shots)

    def commands(self) -> Sequence[Prompt]:
        hold = partial(self.play, Fire(self.vehicle.index))
        if not self.aims:
            commands = [Prompt("Hold fire", (Action.CONFIRM,), hold, main=True)]
        else:
            fire = partial(self.play, Fire(self.vehicle.index, tuple(a.shot for a in self.aims)))
            commands = [
                Prompt("Fire", (Action.CONFIRM,), fire, main=True),
                Prompt("Hold fire", (Action.RESTART,), hold),
            ]
        if len(self.targets) > 1 or not self.aims:
            commands.append(Prompt("Next target", (Action.NEXT_TARGET,), self._next_target))
        return [*commands, *self.other_vehicle(Action.PUSH), self.hint_command()]

    def click(self, at: complex) -> None:
        piece = self.board.piece_at(at)
        if not self.picks_vehicle(at) and piece and piece.index in self.targets:
            self._aim_all(piece.index)

    def press(self, press: Press) -> None:
        way = way_of(press)
        if way.imag:
            self._weapon = (self._weapon + int(way.imag)) % len(self.vehicle.design.weapons)
        elif way.real:
            self._cycle(self._weapon, int(way.real))

    def due_tips(self) -> Sequence[Tip]:
        return tips.for_firing(self.vehicle, self.targets)

    def draw_under(self) -> None:
        self.draw_choosable()
        marks, poses = self.board.marks, self.board.pieces.poses
        aimed = {aim.shot.target for aim in self.aims}
        for target in self.targets:
            if target in aimed:
                marks.dashes(poses[self.vehicle.index].at, poses[target].at, RED)
            marks.reticle(poses[target].at, RED if target in aimed else TEXT)

    def draw(self, page: Page) -> None:
        marks, poses = self.board.marks, self.board.pieces.poses
        for target, offered in self.targets.items():
            aimed = [aim for aim in self.aims if aim.shot.target == target]
            at, chance = poses[target].at, max(aim.odds.chance for aim in aimed or offered)
            marks.tag(at - 0.72j * marks.hex_m, f"{chance:.0%}", RED if aimed else NIGHT, 15)
        title = f"At {self.state.vehicles[self.target].name}" if self.aims else "Holding fire"
        damage = f"{_expected(self.aims):.1f} damage"
        self.draw_panel(page, PanelRow(title, damage, ACCENT), self._notes())

    def _notes(self) -> list[PanelRow]:
        notes, aims = [], {aim.shot.weapon: aim for aim in self.aims}
        for weapon, mount in enumerate(self.vehicle.design.weapons):
            figure, colour = "held" if self._bears_on(weapon) else "no shot", MUTED
            if aim := aims.get(weapon):
                sign = call_sign(self.state, self.state.vehicles[aim.shot.target])
                figure, colour = f"{sign}   {aim.odds.needs}+  {aim.odds.chance:.0%}", ACCENT
            cycle = partial(self._cycle, weapon, 1)
            notes.append(PanelRow(mount.name, figure, colour, weapon == self._weapon, cycle))
        return [*notes, PanelRow(self._explained(aims.get(self._weapon)))]

    def _explained(self, aim: AimedShot | None) -> str:
        if aim:
            place = f"Range {aim.distance}, on its {aim.side}, {aim.expected_damage:.1f} expected"
            if aim.shot.target == self.vehicle.meeting:
                return f"It is charging you, and your shot lands first: {roll_terms(aim.odds)}."
            return f"{place}: {roll_terms(aim.odds)}."
        target = self.state.vehicles[self.target]
        others = len(self.aims) if self.state.rules.guns else None
        why = gunnery.aim(self.game.track, self.vehicle, self._weapon, target, others=others)
        return f"No shot: {why}." if isinstance(why, str) else "This weapon holds its fire."

    def _bears_on(self, weapon: int) -> list[int]:
        return [t for t, aims in self.targets.items() if any(a.shot.weapon == weapon for a in aims)]

    def _aim_all(self, target: int) -> None:
        self.target, self.reason = target, ""
        self._order([aim.shot for aim in self.targets[target]])
        ends = (self.board.pieces.poses[each].at for each in (self.vehicle.index, target))
        self.board.camera.frame(*ends)

    def _next_target(self) -> None:
        targets = list(self.targets)
        self._aim_all(targets[(targets.index(self.target) + bool(self.aims)) % len(targets)])

    def _cycle(self, weapon: int, step: int) -> None:
        """Step a weapon through each target that it can add to the order, and holding its fire."""
        self._weapon, self.reason = weapon, ""
        others = [aim.shot for aim in self.aims if aim.shot.weapon != weapon]
        now = [aim.shot for aim in self.aims if aim.shot.weapon == weapon]
        options = [[], *([Shot(weapon, target)] for target in self._bears_on(weapon))]
        start = options.index(now) if now in options else 0
        for tried in range(1, len(options) + 1):
            shots = [*others, *options[(start + step * tried) % len(options)]]
            with suppress(IllegalMove):
                self._order(sorted(shots, key=lambda shot: shot.target != self.target))
                return

    def _order(self, shots: Sequence[Shot]) -> None:
        fire = Fire(self.vehicle.index, tuple(shots))
        self.aims = gunnery.preview(self.game.track, self.state, fire)
        self.target = shots[0].target if shots else self.target
        self.board.focus = self.target
        self.board.shell.sound.menu("move")


def _expected(aims: Sequence[AimedShot]) -> float:
    return sum(aim.expected_damage for aim in aims)
