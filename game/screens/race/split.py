"""A race in real time for the party, each in a view of their own."""

from collections.abc import Iterator, Sequence

import pygame

from game.input.actions import Action, Press
from game.input.party import PlayerInput, as_seated
from game.input.signals import Control
from game.screens.race.booth import Booth
from game.screens.race.cockpit import Cockpit
from game.screens.race.pause import PAD_BACK, PauseScreen
from game.screens.race.racing import STUNNED_S, Racing
from game.sound.race_sound import Ear
from game.ui.controls_card import draw_party_legend
from game.ui.page import Page
from game.ui.widgets import Button, Row
from race.setup import player_name
from rules.events import Event
from sprites.split_screen import Overview, draw_seams, tiles

RESUMED_S = 1.5
"""To get ready after a pause, which only one of them saw coming."""
SIDE_PAN = 0.5
"""How far each person's sound leans to their side of the window."""
SHARED = frozenset({Action.PAUSE, Action.SAVE})
"""All else that would stop or undo everybody's race is in the pause menu."""


class SplitRace(Racing):
    """The shell's party has a member for each of the set-up's players, in their order."""

    occasion = "Split screen"
    booths: Sequence[Booth] = ()
    """In the order of the views."""
    _party: Sequence[PlayerInput] = ()
    """In the order of the players."""
    _done_s = 0.0
    _paused = False

    @property
    def own_cars(self) -> list[int]:
        return self.setup.players

    @property
    def wheels(self) -> int:
        return len(self.booths)

    @property
    def offers_results(self) -> bool:
        """Not at once, or a last shot would skip them."""
        return self._done_s > STUNNED_S

    def offers(self) -> list[Row]:
        return [
            *super().offers(),
            Button("Why?", self.explain, "The log of every shot, spin and loss."),
        ]

    def get_ready(self, caption: str, seconds: float = RESUMED_S) -> None:
        super().get_ready(caption, seconds)
        for booth in self.booths:
            booth.hud.update(self.live.frame, [])

    def pause(self, reason: str = "") -> None:
        self._paused = True
        super().pause(reason)

    def draw_legend(self, page: Page) -> None:
        draw_party_legend(page, [booth.hands for booth in self.booths], self.idle_actions)

    def handle(self, event: pygame.Event) -> None:
        if event.type != pygame.CONTROLLERDEVICEREMOVED:
            super().handle(event)
        elif any(each.driving and each.hands.pad == event.instance_id for each in self.booths):
            self.pause()

    def capture(self, control: Control) -> bool:
        party = self.shell.party
        hands = party.member(party.source_of(control, self.shell.presses.pad))
        booth = next((booth for booth in self.booths if booth.hands is hands), None)
        if booth and not booth.press(press := booth.hands.meanings(control)):
            self.press(press)
        return booth is not None

    def press(self, press: Press) -> None:
        if Action.CONFIRM in press and self.offers_results:
            self.hurry()
        elif press & SHARED:
            super().press(press & SHARED)

    def update(self, dt_s: float) -> None:
        if self._paused and self.live.race.time_s > 0 and not self.can_hurry():
            self.get_ready("Get ready")
        if self._paused:
            self.shell.party.reunite(list(self._party))
        self._paused = False
        for booth in self.booths:
            booth.update(dt_s)
        super().update(dt_s)
        self._done_s = self._done_s + dt_s if self.can_hurry() else 0.0

    def update_covered(self, dt_s: float) -> None:
        super().update_covered(dt_s)
        lost = [player_name(at) for at, hands in enumerate(self._party, 1) if hands.unplugged]
        if isinstance(pause := self.shell.stack[-1], PauseScreen):
            waiting = f"Unplugged: {', '.join(lost)}. Plug in again, or the AI stands in."
            pause.reason = waiting if lost else pause.reason and PAD_BACK

    def take_in(self, events: Sequence[Event]) -> None:
        super().take_in(events)
        if self.by_orders:
            self.hud.update(self.live.frame, events)

    def draw_world(self) -> None:
        canvas = self.shell.canvas
        for booth in self._each_view():
            booth.draw_world()
        for spare in tiles(canvas.size, len(self.booths))[len(self.booths) :]:
            with canvas.viewport(spare):
                self._overview.draw_ground()
        draw_seams(canvas, len(self.booths))

    def draw(self, page: Page) -> None:
        canvas = page.canvas
        if self.live.recording:
            self.live.recording.photograph(canvas, self._car_px())
        for booth in self._each_view():
            own = Page(canvas, booth.hands.bindings, booth.hands.device, canvas.hud_scale)
            own.pad_names = self.shell.pads.names(booth.hands.pad)
            booth.draw(own)
        for spare in tiles(canvas.size, len(self.booths))[len(self.booths) :]:
            with canvas.viewport(spare):
                self._overview.draw(self.live.frame)

    def _each_view(self) -> Iterator[Booth]:
        canvas = self.shell.canvas
        for booth, tile in zip(self.booths, tiles(canvas.size, len(self.booths)), strict=False):
            with canvas.viewport(tile):
                yield booth

    def _seat_people(self) -> Sequence[Cockpit]:
        self._party = self._party or tuple(self.shell.party.members)
        keepers, views = dict(zip(self._party, self.keepers, strict=True)), as_seated(self._party)
        self.booths = [Booth(self, keepers[hands], hands, view) for view, hands in enumerate(views)]
        self._overview = Overview(self.shell.canvas, self.course, self.setup)
        return self.booths

    def _aim(self) -> None:
        super()._aim()
        for booth in self.booths:
            booth.aim()

    def _car_px(self) -> complex:
        lens = self.booths[0].camera.lens(tiles(self.shell.canvas.size, len(self.booths))[0].size)
        return lens.to_screen(complex(self.live.frame.position[self.booths[0].camera.car]))

    def _sound(self, events: Sequence[Event], dt_s: float) -> None:
        size, ears = self.shell.canvas.size, []
        for booth, tile in zip(self.booths, tiles(size, len(self.booths)), strict=False):
            right = booth.camera.lens(tile.size).right
            ears.append(Ear(booth.camera.car, right, SIDE_PAN * (4 * tile.centerx / size[0] - 2)))
        self.shell.sound.race_for(self.live.frame, events, self.setup, ears, dt_s)
