"""Where each person presses a button, picks a car and sees their controls."""

from collections.abc import Callable, Sequence

from pygame import FRect

from game.input.actions import Action, Press
from game.input.party import PlayerInput, Source, as_seated
from game.input.shared_keyboard import KeyboardHalf
from game.input.signals import Control
from game.screens.race.join_cards import draw_empty_place, draw_place
from game.shell import Screen, Shell
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import Prompt, draw_prompts
from race.grid.names_and_liveries import liveries
from race.setup import MOST_PLAYERS
from rules.cars.spec import CarSpec
from sprites.palette import NIGHT

FEWEST_PLAYERS = 2
ALL_READY_S = 1.2
"""The race starts this long after the last person is ready, so that another may still join."""
GAP = 12
FIRST_PLACE = FRect(MARGIN, 116, (WIDTH - 2 * MARGIN + GAP) / MOST_PLAYERS - GAP, 536)


class JoinScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        cars: Sequence[CarSpec],
        start: Callable[[list[CarSpec]], object],
        *,
        entered: bool = False,
        room: int = MOST_PLAYERS,
        names: Sequence[str] = ("",) * MOST_PLAYERS,
    ) -> None:
        """`cars` are those on offer or, if `entered`, the one that each player must drive.

        `names` tell the players apart, where they have teams.
        """
        super().__init__(shell)
        self._cars, self._start, self._entered, self._names = cars, start, entered, names
        self._fewest = len(cars) if entered else FEWEST_PLAYERS
        self._most = len(cars) if entered else min(room, MOST_PLAYERS)
        self._party, self._ready = shell.party, set[PlayerInput]()
        self._ready_s = 0.0
        self._drop_unplugged()
        del self._party.members[self._most :]

    def capture(self, control: Control) -> bool:
        source = self._party.source_of(control, self.shell.presses.pad)
        if member := self._party.member(source):
            self._answer(member, member.meanings(control))
            return True
        if source is None or not self._joins(source, control):
            return False
        if len(self._party.members) < self._most:
            self.shell.seat(source)
            self.shell.sound.menu("confirm")
        return True

    def update(self, dt_s: float) -> None:
        self._drop_unplugged()
        self._ready_s = self._ready_s + dt_s if self._all_ready() else 0.0
        if self._ready_s > ALL_READY_S:
            cars = [self._car(member) for member in self._party.members]
            self.shell.close(self)
            self._start(cars)

    def draw(self, page: Page) -> None:
        page.canvas.fill(page.canvas.rect, (*NIGHT, 228))
        page.heading("Split screen", self._advice())
        members = as_seated(self._party.members)
        free = [self._party.join_key(half) for half in KeyboardHalf if not self._party.member(half)]
        cars = [self._car(member) for member in self._party.members]
        paint = liveries(cars, [True] * len(cars))
        for place in range(self._most):
            column = place + (MOST_PLAYERS - self._most) / 2
            area = FIRST_PLACE.move(column * (FIRST_PLACE.w + GAP), 0)
            if place >= len(members):
                keys = free if place == len(members) else None
                draw_empty_place(page, area, place, self._names[place], keys)
                continue
            member = members[place]
            number, ready = self._party.members.index(member), member in self._ready
            own = page.seen_by(member.bindings, member.device, self.shell.pads.names(member.pad))
            on_offer = () if self._entered else self._cars
            car = cars[number], paint[number]
            draw_place(own, area, number, member, *car, ready, on_offer, self._names[number])
        back = Prompt("Back", (Action.BACK,), self.back)
        draw_prompts(page, [back])

    def _joins(self, source: Source, control: Control) -> bool:
        if isinstance(source, KeyboardHalf):
            return control == self._party.join_key(source)
        return bool(self.shell.settings.bindings.meanings(control) & {Action.CONFIRM, Action.PAUSE})

    def _answer(self, member: PlayerInput, press: Press) -> None:
        sound, choosing = self.shell.sound, member not in self._ready
        if Action.BACK in press:
            sound.menu("back")
            self._ready.discard(member)
            if choosing:
                self._party.members.remove(member)
        elif choosing and press & {Action.CONFIRM, Action.PAUSE}:
            sound.menu("confirm")
            self._ready.add(member)
        elif choosing and press & {Action.UP, Action.DOWN}:
            sound.menu("move")
            member.auto_throttle = not member.auto_throttle
        elif choosing and press & {Action.LEFT, Action.RIGHT} and not self._entered:
            sound.menu("move")
            index = self._cars.index(self._car(member)) + (-1 if Action.LEFT in press else 1)
            member.car = self._cars[index % len(self._cars)].name

    def _car(self, member: PlayerInput) -> CarSpec:
        """Until they choose, each player has a different car."""
        usual = self._cars[self._party.members.index(member) % len(self._cars)]
        chosen = (car for car in self._cars if car.name == member.car)
        return usual if self._entered else next(chosen, usual)

    def _all_ready(self) -> bool:
        members = self._party.members
        return len(members) >= self._fewest and self._ready.issuperset(members)

    def _advice(self) -> str:
        if self._all_ready():
            return "Here we go"
        if len(self._party.members) >= self._fewest:
            return "It starts when everyone is ready"
        return f"This is for {self._most} players" if self._entered else "Two to four can join"

    def _drop_unplugged(self) -> None:
        self._party.members[:] = [member for member in self._party.members if not member.unplugged]
