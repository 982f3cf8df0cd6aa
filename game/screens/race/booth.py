"""One player's part of a split screen."""

from typing import TYPE_CHECKING

from game.input.actions import Action, Press
from game.input.party import PlayerInput
from game.profile.lap_recorder import BestLapRecorder
from game.screens.race.cockpit import Cockpit
from game.screens.race.finish_banner import FLAG, draw_flag
from game.screens.race.racing import STUNNED_S
from game.ui.controls_card import SEAT_CARDS, draw_reminders, draw_seat_controls, reminders_shape
from game.ui.page import Page
from game.ui.prompts import Prompt, draw_prompt_bar
from race.broadcast.director import next_in_order
from sprites.camera import Camera
from sprites.hud.display import Hud
from sprites.overlays.labels import cars_on_screen
from sprites.split_screen import draw_players

if TYPE_CHECKING:
    from game.screens.race.split import SplitRace

EDGE = 16
UNDER_THE_BANNER = 96
ABOVE_THE_WEAPONS = 120


class Booth(Cockpit):
    def __init__(
        self, race: "SplitRace", keeper: BestLapRecorder, hands: PlayerInput, number: int
    ) -> None:
        hud = Hud(race.shell.canvas, race.course, race.setup)
        hud.compact = True
        super().__init__(race, keeper, hands, Camera(), hud, number)
        self.hands, self._race = hands, race
        self._watched, self._over_s, self._camera_steps = self.car, 0.0, 0
        self.aim()

    @property
    def holds_pad(self) -> bool:
        return self.hands.pad is not None

    @property
    def _may_look_round(self) -> bool:
        return self._over_s > STUNNED_S and not self._race.can_hurry()

    def update(self, dt_s: float) -> None:
        """The AI drives for as long as the pad is unplugged."""
        live = self._race.live
        if live.frame.finished[self.car]:
            self._over_s += dt_s
        else:
            (live.race.hand_to_ai if self.hands.unplugged else live.race.take_wheel)(self.car)

    def aim(self) -> None:
        settings = self.shell.settings
        self.camera.distance = settings.camera.further(self._camera_steps)
        self.camera.car_up = settings.car_up
        self.camera.follow(self._race.live.frame, self._watched)

    def next_camera(self) -> None:
        """For this view and this race alone."""
        self._camera_steps += 1

    def press(self, press: Press) -> bool:
        if not (self._may_look_round and press & {Action.LEFT, Action.RIGHT}):
            return super().press(press)
        step = -1 if Action.LEFT in press else 1
        self._watched = next_in_order(self._race.live.frame, self._watched, step)
        return True

    def draw_world(self) -> None:
        super().draw_world()
        canvas, race = self.shell.canvas, self._race
        draw_players(canvas, race.live.frame, self.camera, race.own_cars)

    def draw(self, page: Page) -> None:
        super().draw(page)
        frame, window = self._race.live.frame, page.window
        top = (window.centerx, window.top + UNDER_THE_BANNER)
        self._race.countdown.draw_at(page, top)
        if frame.time_s < 0:
            self._draw_controls(page)
        elif frame.finished[self.car] and not frame.out[self.car] and self._watched == self.car:
            draw_flag(page, int(frame.place[self.car]), FLAG.move_to(midtop=top))
        if prompts := self._prompts():
            draw_prompt_bar(page, prompts, window.centerx, window.bottom - ABOVE_THE_WEAPONS)

    def _prompts(self) -> list[Prompt]:
        if self._race.offers_results:
            return [Prompt("Results", (Action.CONFIRM,))]
        if self._may_look_round:
            return [Prompt("Watch the others", (Action.LEFT, Action.RIGHT))]
        return [Prompt("Plug the pad in to drive", ())] if self.hands.unplugged else []

    def _draw_controls(self, page: Page) -> None:
        """At the foot of the view or, if the grid runs under that, at one side."""
        without = [*self._race.idle_actions, Action.PAUSE]  # The pause key is nobody's own.
        wide, tall = [reminders_shape(page, without)] * 2 if self.knows_controls else SEAT_CARDS
        room = page.window.inflate(-2 * EDGE, -2 * EDGE)
        places = [wide.move_to(midbottom=room.midbottom)]
        places += [tall.move_to(midleft=room.midleft), tall.move_to(midright=room.midright)]
        cars = cars_on_screen(self._race.live.frame, self.camera.lens(page.canvas.size))
        area = next((each for each in places if not cars.under(page.pixels(each))), places[0])
        if self.knows_controls:
            draw_reminders(page, area, without)
        else:
            page.panel(area)
            draw_seat_controls(page, area.inflate(-24, -12), 1 + (area is places[0]), without)
