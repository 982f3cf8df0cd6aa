"""What every screen shares: the window, the sound, the player's files, the seats and the stack."""

import gc
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import pygame
from msgspec.structs import replace

from game.destinations import Navigation
from game.input.actions import Action, Press
from game.input.driving import DrivingInput
from game.input.names import PadNames, name_of
from game.input.pads import Pads
from game.input.party import Party, Source
from game.input.presses import Presses
from game.input.signals import Control
from game.profile.cups import cups_file
from game.profile.recordings import Recordings
from game.profile.records import records_file
from game.profile.saves import Saver
from game.profile.settings import Settings, merged, settings_file
from game.profile.tour import tour_file
from game.sound.pieces import TITLE, Music
from game.sound.player import Sound
from game.terminal import complain
from game.tracks.track_list import TrackList
from game.ui.messages import Messages
from game.ui.page import Page
from game.window import show_full_screen
from race.bots.roster import NO_BOTS, BotRoster
from race.setup import Setup, repainted
from rules.cars.spec import CarSpec, painted
from sprites.canvas import Canvas
from sprites.palette import NIGHT, Colour
from store.errors import FileError
from store.user_file import UserFile
from store.versioned import NewerFile


class Screen(ABC):
    """What the shell and the main loop ask of a screen."""

    has_world = False
    """It has a world of its own, which shows behind the menus that are opened over it."""
    background: Colour | None = NIGHT
    """It is None for a world that covers the whole window, which then needs no clearing."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    def handle(self, event: pygame.Event) -> None:
        """Every raw event, before the seats hear it."""
        return

    def capture(self, control: Control) -> bool:
        """True takes a pressed control as it is, so that it means nothing else."""
        return False

    def press(self, press: Press) -> None:
        if Action.BACK in press:
            self.back()

    def update(self, dt_s: float) -> None:
        return

    @abstractmethod
    def draw(self, page: Page) -> None: ...

    def draw_world(self) -> None:
        return

    def update_covered(self, dt_s: float) -> None:
        """Time passes in the world while a menu has the input."""
        return

    def music(self) -> Music | None:
        """What should play while it is up. None leaves that to the screen under it."""
        return TITLE if self.has_world else None

    def offer_map(self, name: str) -> None:
        """A map has been dropped on the window."""
        return

    def offer_design(self, name: str) -> None:
        """A Death Race vehicle or team has been dropped on the window, and imported."""
        return

    def offer_event(self, name: str) -> None:
        """An event has been dropped on the window, and is among the player's own."""
        return

    def uncovered(self) -> None:
        """A screen that lay over it has been closed."""
        return

    def leave(self) -> None:
        """The screen has been closed."""
        return

    def back(self) -> None:
        self.shell.sound.menu("back")
        self.shell.close(self)


class Unsaved(NamedTuple):
    what: str
    write: Callable[[], object]
    trouble: str


class Shell:
    def __init__(
        self, canvas: Canvas, sound: Sound, navigator: Callable[["Shell"], Navigation]
    ) -> None:
        self.canvas, self.sound, self.go = canvas, sound, navigator(self)
        self.messages = Messages()
        self.pads = Pads(self.messages.add)
        self.presses = Presses()
        self._alone, self.party = DrivingInput(), Party()
        self.stack: list[Screen] = []
        """The last has the input. The game ends when there is none."""
        self.records = records_file(self.tell)
        self._settings = settings_file(self.tell)
        self.cups = cups_file(self.tell)
        self.tour = tour_file(self.tell)
        self.tracks = TrackList(lambda: self.settings.dropped_maps)
        self.saver, self.recordings = Saver(), Recordings(self.tell)
        self.roster = NO_BOTS
        self.quitting = self.crashed = False
        """Screens that are closed by the game's end save what they hold."""
        self.saved: list[str] = []
        self.unsaved: list[Unsaved] = []
        """What was and was not saved on the way out."""
        self._apply(Settings())

    @property
    def settings(self) -> Settings:
        return self._settings.value

    @property
    def seats(self) -> list[DrivingInput]:
        """The lone player's, then the party's.

        They hear every event on every screen, so each knows what is held when a race starts.
        """
        return [self._alone, *self.party.members]

    @property
    def pad_names(self) -> PadNames:
        """The names of the buttons on the pad last used."""
        return self.pads.names(self.presses.pad)

    def control_name(self, action: Action) -> str:
        """What the action's control is called, on the device last used."""
        return name_of(
            self.settings.bindings.controls(action, self.presses.device)[0], self.pad_names
        )

    def painted(self, car: CarSpec) -> CarSpec:
        """The car in the livery that the player wears, if they wear one."""
        return painted(car, self.tour.value.worn)

    def wearing(self, setup: Setup) -> Setup:
        """The same for the first player's car in a race that has been lined up."""
        worn = self.tour.value.worn
        return repainted(setup, {setup.players[0]: worn}) if worn and setup.seats else setup

    def seat(self, source: Source) -> None:
        """Add someone to the party."""
        model = self.pads.model(source) if isinstance(source, int) else ""
        self.party.join(source, model).auto_throttle = self.settings.auto_throttle

    def enter(self, roster: BotRoster) -> None:
        """The command line's bots, for the races that name them."""
        self.roster = roster._replace(tell=self.tell)

    def change(self, **values: object) -> None:
        """Change settings by name. They are saved and take effect at once."""
        before = self.settings
        after = replace(before, **values)
        self._settings.update(lambda latest: merged(before, after, latest))
        self._apply(before)

    def tell(self, trouble: str) -> None:
        if trouble not in self.messages.waiting:
            self.messages.add(trouble)
            with suppress(OSError):  # The terminal may have gone, or be on the disk that is full.
                complain(trouble)

    def save(self, what: str, write: Callable[[], object]) -> bool:
        """False if `write` raises `FileError`, which the player is told. `what` starts that."""
        try:
            write()
        except FileError as error:
            self.tell(trouble := f"{what} is not saved: {error.cause}.")
            if self.quitting and not isinstance(error, NewerFile):
                self.unsaved.append(Unsaved(what, write, trouble))
            return False
        self.saved += [what] * self.quitting
        return True

    def open(self, screen: Screen) -> None:
        self.stack.append(screen)
        self._forget_presses()

    def close(self, screen: Screen) -> None:
        """Close a screen and all that lie over it."""
        while screen in self.stack:
            self.stack.pop().leave()
        for under in self.stack[-1:]:
            under.uncovered()
        self._forget_presses()

    def uncover(self, screen: Screen) -> None:
        """Close all that lie over a screen."""
        while screen in self.stack[:-1]:
            self.close(self.stack[-1])

    def free_textures(self) -> None:
        """Call it before a race. The last one's are large, but too few to set the collector off."""
        gc.collect()

    def quit(self, *, crashed: bool = False) -> None:
        """Every screen is left, even if leaving another fails."""
        self.quitting = True
        if crashed:
            self.crashed = True
            self.saver.keep_autosaves()
        if not self.stack:
            return
        try:
            self.close(self.stack[0])
        except Exception:
            self.quit(crashed=True)
            raise
        finally:
            self._save_what_waits()

    def _save_what_waits(self) -> None:
        """Changes that the disk refused when they were made."""
        failed = {each.what for each in self.unsaved}
        files: dict[str, UserFile[Any]] = {
            "A personal best": self.records,
            "The cup": self.cups,
            "The Tour": self.tour,
        }
        for what, file in files.items():
            if not (file.saved or what in failed):
                self.save(what, file.save)
        with suppress(FileError):
            self._settings.save()

    def _forget_presses(self) -> None:
        """What was pressed for one screen means nothing to the next."""
        self.presses.stop_repeating()
        for seat in self.seats:
            seat.forget_presses()

    def _apply(self, before: Settings) -> None:
        settings = self.settings
        self.sound.set_volumes(
            settings.master_volume,
            settings.engine_volume,
            settings.effects_volume,
            settings.music_volume,
        )
        self.canvas.shakes, self.canvas.flashes = settings.shake, settings.flashing
        self.canvas.text_size = settings.text_size
        self._alone.bindings, self._alone.dead_zone = settings.bindings, settings.dead_zone
        self.pads.layouts = settings.layouts
        self.party.fit(settings.bindings, settings.halves, settings.dead_zone)
        if settings.auto_throttle != before.auto_throttle:
            for seat in self.seats:
                seat.auto_throttle = settings.auto_throttle
        if settings.full_screen != before.full_screen:
            show_full_screen(self.canvas.window, settings.full_screen)
