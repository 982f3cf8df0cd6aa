"""The view of two to four people at the wheel, each with a part of the window."""

from collections.abc import Iterator, Sequence
from functools import partial

import pygame

from game.input.actions import Action, Press
from game.input.party import PlayerInput, as_seated
from game.input.signals import Control
from game.screens.dialogs.pause import PAD_BACK, PauseMenu
from game.screens.race.banners import FLAG, draw_flag
from game.screens.race.cockpit import STUNNED_S, Cockpit
from game.screens.race.running_match import RunningMatch
from game.screens.race.view import MatchView
from game.sound.race_sound import Ear
from game.ui import controls_card
from game.ui.page import Page
from game.ui.prompts import Prompt, draw_prompt_bar
from game.ui.widgets import Button, Row
from race.match import commands
from race.setup import player_name
from sprites.camera import Lens
from sprites.hud.display import Hud
from sprites.overlays.labels import cars_on_screen
from sprites.split_screen import Overview, draw_players, draw_seams, tiles

RESUMED_S = 1.5
"""The players have this long to get ready after a pause, which only one of them saw coming."""
SIDE_PAN = 0.5
"""How far each person's sound leans to their side of the window."""
SHARED = frozenset({Action.PAUSE, Action.SAVE})
"""All else that would stop or undo everybody's race is in the pause menu."""
EDGE, UNDER_THE_BANNER, ABOVE_THE_WEAPONS = 16, 96, 120
FLAG_DROP = 80
"""The chequered flag is wide, so it hangs below the running order."""


class SplitView(MatchView):
    def __init__(self, race: RunningMatch) -> None:
        super().__init__(race)
        canvas, course, setup = self.shell.canvas, self.match.course, self.match.setup
        seats = dict(zip(race.party, self.match.people, strict=True))
        self._cockpit_of: dict[PlayerInput, Cockpit] = {}
        for number, player in enumerate(as_seated(race.party)):
            hud = Hud(canvas, course, setup)
            hud.compact = True
            self._cockpit_of[player] = Cockpit(race, seats[player], player, hud, number)
        self.cockpits = list(self._cockpit_of.values())
        self.camera, race.followed = self.cockpits[0].camera, self.cockpits[0].seat
        self._overview, self._paused = Overview(canvas, course, setup), False

    @property
    def _offers_results(self) -> bool:
        """The results are not offered at once, or a last shot would skip to them."""
        return all(cockpit.done_s > STUNNED_S for cockpit in self.cockpits)

    def handle(self, event: pygame.Event) -> None:
        pads = [player.pad for player, cockpit in self._cockpit_of.items() if cockpit.driving]
        lost_pad = event.type == pygame.CONTROLLERDEVICEREMOVED and event.instance_id in pads
        if lost_pad or (event.type == pygame.WINDOWFOCUSLOST and not self.match.settled):
            self.race.pause("")

    def capture(self, control: Control) -> bool:
        party = self.shell.party
        player = party.member(party.source_of(control, self.shell.presses.pad))
        if player is None or player not in self._cockpit_of:
            return False
        cockpit, press = self._cockpit_of[player], player.meanings(control)
        if self._may_look_round(cockpit) and press & {Action.LEFT, Action.RIGHT}:
            cockpit.watch_next(-1 if Action.LEFT in press else 1)
        elif not cockpit.press(press):
            self.press(press)
        return True

    def press(self, press: Press) -> bool:
        if Action.CONFIRM in press and self._offers_results:
            self.race.hurry()
        else:
            self.race.ask(*press & SHARED)
        return True

    def run_clock(self, dt_s: float) -> None:
        if self._paused and self.match.time_s > 0 and not self.match.settled:
            self.race.get_ready("Get ready", RESUMED_S)
        else:
            super().run_clock(dt_s)

    def update(self, dt_s: float) -> None:
        """The AI drives for as long as a pad is unplugged."""
        if self._paused:
            self.shell.party.reunite(list(self.race.party))
        self._paused = False
        for player, cockpit in self._cockpit_of.items():
            cockpit.update(dt_s)
            if cockpit.driving == player.unplugged and not cockpit.done_s:
                swap = commands.StandIn() if player.unplugged else commands.TakeWheel()
                self.match.send(cockpit.seat, swap)

    def update_covered(self, dt_s: float) -> None:
        self._paused = True
        for cockpit in self.cockpits:
            cockpit.aim()
        lost = [player_name(at) for at, each in enumerate(self.race.party, 1) if each.unplugged]
        if isinstance(pause := self.shell.stack[-1], PauseMenu):
            waiting = f"Unplugged: {', '.join(lost)}. Plug in again, or the AI stands in."
            pause.reason = waiting if lost else pause.reason and PAD_BACK

    def menu_rows(self) -> list[Row]:
        why = partial(self.race.ask, Action.WHY)
        return [Button("Why?", why, "The log of every shot, spin and loss.").known_as("why")]

    def draw_legend(self, page: Page) -> None:
        controls_card.draw_party_legend(page, list(self._cockpit_of), self.race.idle_actions)

    def lens(self) -> Lens:
        return self.camera.lens(self._tiles()[0].size)

    def ears(self) -> list[Ear]:
        width, ears = self.shell.canvas.size[0], []
        for cockpit, tile in zip(self.cockpits, self._tiles(), strict=False):
            right = cockpit.camera.lens(tile.size).right
            ears.append(Ear(cockpit.watched, right, SIDE_PAN * (4 * tile.centerx / width - 2)))
        return ears

    def draw_world(self) -> None:
        canvas = self.shell.canvas
        for _, cockpit in self._each_view():
            cockpit.draw_world()
            draw_players(canvas, self.race.frame, cockpit.camera, self.match.people)
        for spare in self._tiles()[len(self.cockpits) :]:
            with canvas.viewport(spare):
                self._overview.draw_ground()
        draw_seams(canvas, len(self.cockpits))

    def draw(self, page: Page) -> None:
        canvas = page.canvas
        for player, cockpit in self._each_view():
            own = Page(canvas, player.bindings, player.device, canvas.hud_scale)
            own.pad_names = self.shell.pads.names(player.pad)
            cockpit.draw(own)
            self._draw_banner(own, player, cockpit)
        for spare in self._tiles()[len(self.cockpits) :]:
            with canvas.viewport(spare):
                self._overview.draw(self.race.frame)

    def _tiles(self) -> Sequence[pygame.Rect]:
        return tiles(self.shell.canvas.size, len(self.cockpits))

    def _each_view(self) -> Iterator[tuple[PlayerInput, Cockpit]]:
        for seated, tile in zip(self._cockpit_of.items(), self._tiles(), strict=False):
            with self.shell.canvas.viewport(tile):
                yield seated

    def _may_look_round(self, cockpit: Cockpit) -> bool:
        return cockpit.done_s > STUNNED_S and not self.match.settled

    def _draw_banner(self, page: Page, player: PlayerInput, cockpit: Cockpit) -> None:
        frame, window, seat = self.race.frame, page.window, cockpit.seat
        top = (window.centerx, window.top + UNDER_THE_BANNER)
        self.race.countdown.draw_at(page, top)
        if frame.time_s < 0:
            self._draw_controls(page, cockpit)
        elif frame.finished[seat] and not frame.out[seat] and cockpit.watched == seat:
            draw_flag(
                page, int(frame.place[seat]), FLAG.move_to(midtop=(top[0], top[1] + FLAG_DROP))
            )
        if self._offers_results:
            prompt = Prompt("Results", (Action.CONFIRM,))
        elif self._may_look_round(cockpit):
            prompt = Prompt("Watch the others", (Action.LEFT, Action.RIGHT))
        elif player.unplugged:
            prompt = Prompt("Plug the pad in to drive", ())
        else:
            return
        draw_prompt_bar(page, [prompt], window.centerx, window.bottom - ABOVE_THE_WEAPONS)

    def _draw_controls(self, page: Page, cockpit: Cockpit) -> None:
        """They go at the foot of the view or, if the grid runs under that, at one side."""
        without = [*self.race.idle_actions, Action.PAUSE]  # The pause key is nobody's own.
        brief = [controls_card.reminders_shape(page, without)] * 2
        wide, tall = brief if cockpit.knows_controls else controls_card.SEAT_CARDS
        room = page.window.inflate(-2 * EDGE, -2 * EDGE)
        places = [wide.move_to(midbottom=room.midbottom)]
        places += [tall.move_to(midleft=room.midleft), tall.move_to(midright=room.midright)]
        cars = cars_on_screen(self.race.frame, cockpit.camera.lens(page.canvas.size))
        area = next((each for each in places if not cars.under(page.pixels(each))), places[0])
        if cockpit.knows_controls:
            controls_card.draw_reminders(page, area, without)
        else:
            page.panel(area)
            columns = 1 + (area is places[0])
            controls_card.draw_seat_controls(page, area.inflate(-24, -12), columns, without)
