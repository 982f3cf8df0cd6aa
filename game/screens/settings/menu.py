"""The settings. Each takes effect, and is saved, as it is changed."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from game.profile.settings import LARGEST_TEXT, SLOWEST, WIDEST_DEAD_ZONE, BrakingHelpSetting
from game.screens.screen import MenuScreen
from game.screens.settings.controls import ControlsScreen, OwnControls, SharedKeys
from game.screens.settings.wheel_setup import WheelSetupScreen
from game.shell import Screen, Shell
from game.sound.pieces import music_folder
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice, Row, Slider
from sprites.camera import Distance
from sprites.palette import ACCENT, NIGHT, TEXT

FIRST_ROW = FRect(MARGIN, 124, 700, 28)
ROW_PITCH = 31j
CARD = FRect(804, 124, WIDTH - MARGIN - 804, 212)
FOLDER = FRect(CARD.x + 28, CARD.bottom - 74, CARD.w - 56, 68)
CONTROLS_HINT = "See what every key and pad button does, and change it."
SHARED_KEYS_HINT = "Each person's keys, when two share the keyboard in split screen."
WHEELS_HINT = "Set up a wheel, pedals, or a pad that the game does not know."
ACCESSIBILITY_HINT = "Text size, automatic throttle, rumble, shake and flashing."
ON_OFF = {True: "On", False: "Off"}
TEXT_SIZES = {1.0: "Normal", (1 + LARGEST_TEXT) / 2: "Large", LARGEST_TEXT: "Largest"}


class Setting(NamedTuple):
    label: str
    hint: str
    values: Mapping[Any, str] | tuple[float, float] = ON_OFF
    """The name of each choice, or the two ends of a slider."""


MAIN_PAGE = {
    "dead_zone": Setting(
        "Pad dead zone",
        "How far a stick moves before the car answers. Raise it if the car pulls to one side when"
        " you let go.",
        (0, WIDEST_DEAD_ZONE),
    ),
    "braking_help": Setting(
        "Braking help",
        "Brakes for you when a corner is coming too fast. You still steer.",
        {help_: help_.capitalize() for help_ in BrakingHelpSetting},
    ),
    "racing_line": Setting(
        "Racing line", "Paints the quickest way round on the road: chevrons to go, bars to brake."
    ),
    "corner_cue": Setting(
        "Corner cue",
        "Shows the next corner's shape, speed and distance just before you must brake.",
    ),
    "game_speed": Setting(
        "Game speed",
        "Slows the whole race, rivals and clock included. A slowed lap sets no personal best.",
        (SLOWEST, 1),
    ),
    "camera": Setting(
        "Camera",
        "Close shows the cars large and feels fastest. Far shows the most road ahead.",
        {distance: distance.capitalize() for distance in Distance},
    ),
    "car_up": Setting(
        "Direction",
        "North up keeps the map still. Car up turns it, so that you always drive up the screen.",
        {False: "North up", True: "Car up"},
    ),
    "metric": Setting("Speed in", "The unit of every speed shown.", {False: "mph", True: "km/h"}),
    "full_screen": Setting("Full screen", "F11 or Alt+Enter does the same at any time."),
    "master_volume": Setting("Volume", "All of the game's sound.", (0, 1)),
    "engine_volume": Setting("Engines", "Your engine, and those around you.", (0, 1)),
    "effects_volume": Setting("Effects", "Tyres, guns, hits, the crowd and menus.", (0, 1)),
    "music_volume": Setting(
        "Music", "To add your own, put Ogg, MP3, FLAC or WAV files in:", (0, 1)
    ),
}
"""Each key is a field of `Settings`, and the id of its row."""
ACCESSIBILITY = {
    "text_size": Setting(
        "Text size",
        "Enlarges the HUD and captions, and menu text wherever it has room.",
        TEXT_SIZES,
    ),
    "auto_throttle": Setting(
        "Automatic throttle",
        "The car accelerates unless you brake. In split screen, each chooses on joining.",
    ),
    "rumble": Setting("Pad rumble", "Feel hits, kerbs, rough ground and slides."),
    "shake": Setting("Camera shake", "Hits and crashes jolt the picture."),
    "flashing": Setting(
        "Flashing",
        "Off holds lamps and warnings steady, and leaves out lightning and the glare of guns and"
        " blasts.",
    ),
}


class SettingsScreen(MenuScreen):
    def __init__(
        self, shell: Shell, heading: str = "Settings", settings: Mapping[str, Setting] = MAIN_PAGE
    ) -> None:
        super().__init__(shell)
        self._heading = heading
        links = self._links() if settings is MAIN_PAGE else []
        rows = [self._row(name, setting).known_as(name) for name, setting in settings.items()]
        self.menu = Menu([*links, *rows], shell.sound.menu)

    def draw(self, page: Page) -> None:
        page.shade(CARD.left, 460, 0.9)
        page.heading(self._heading)
        self.menu.draw(page, FIRST_ROW, ROW_PITCH)
        page.panel(CARD, (*NIGHT, 236))
        inside = CARD.inflate(-56, -48)
        page.text(self.menu.row.label, (inside.x, inside.y + 14), 26, ACCENT, bold=True)
        page.paragraph(self.menu.row.hint, (inside.x, inside.y + 44, inside.w, inside.h - 34), 18)
        if self.menu.row.id == "music_volume":
            page.paragraph(str(music_folder()), FOLDER, 16, TEXT)
        draw_prompts(page, self.prompts())

    def _links(self) -> list[Row]:
        shell = self.shell

        def link(id: str, screen: Callable[[], Screen], label: str, hint: str) -> Row:
            return Button(label, lambda: shell.open(screen()), hint).known_as(id)

        own = partial(ControlsScreen, shell, OwnControls(shell))
        shared = partial(ControlsScreen, shell, SharedKeys(shell))
        wheels = partial(WheelSetupScreen, shell)
        access = partial(SettingsScreen, shell, "Accessibility", ACCESSIBILITY)
        return [
            link("controls", own, "Keys and buttons", CONTROLS_HINT),
            link("shared_keys", shared, "Keys for two", SHARED_KEYS_HINT),
            link("wheels", wheels, "Wheels and other pads", WHEELS_HINT),
            link("accessibility", access, "Accessibility", ACCESSIBILITY_HINT),
        ]

    def _row(self, name: str, setting: Setting) -> Row:
        label, hint, values = setting

        def get() -> Any:
            return getattr(self.shell.settings, name)

        def put(value: object) -> None:
            self.shell.change(**{name: value})

        if isinstance(values, tuple):
            return Slider(label, values, get, put, hint)
        return Choice(
            label, lambda: list(values), get, put, show=lambda v: values.get(v, "Custom"), hint=hint
        )
