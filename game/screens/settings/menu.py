"""The settings. Each takes effect, and is saved, as it is changed."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from pygame import FRect

from game.profile.settings import LARGEST_TEXT, SLOWEST, WIDEST_DEAD_ZONE, BrakingHelpSetting
from game.screens.screen import MenuScreen
from game.screens.settings.controls import ControlsScreen, OwnControls, SharedKeys
from game.screens.settings.wheel_setup import WheelSetupScreen
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button, Choice, Row, Slider
from sprites.camera import Distance
from sprites.palette import ACCENT, NIGHT

FIRST_ROW = FRect(MARGIN, 124, 700, 30)
ROW_PITCH = 33j
CARD = FRect(804, 124, WIDTH - MARGIN - 804, 200)
ON_OFF = {True: "On", False: "Off"}
TEXT_SIZES = {1.0: "Normal", (1 + LARGEST_TEXT) / 2: "Large", LARGEST_TEXT: "Largest"}

T = TypeVar("T")


class SettingsScreen(MenuScreen):
    def __init__(self, shell: Shell, heading: str = "Settings", rows: Sequence[Row] = ()) -> None:
        """With no `rows`, it is the main page."""
        super().__init__(shell)
        self._heading = heading
        self.menu = Menu(rows or _SettingRows(shell).main_page(), shell.sound.menu)

    def draw(self, page: Page) -> None:
        page.shade(CARD.left, 460, 0.9)
        page.heading(self._heading)
        self.menu.draw(page, FIRST_ROW, ROW_PITCH)
        page.panel(CARD, (*NIGHT, 236))
        inside = CARD.inflate(-56, -48)
        page.text(self.menu.row.label, (inside.x, inside.y + 14), 26, ACCENT, bold=True)
        page.paragraph(self.menu.row.hint, (inside.x, inside.y + 44, inside.w, inside.h - 34), 18)
        draw_prompts(page, self.prompts())


class _SettingRows:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def main_page(self) -> list[Row]:
        shell = self.shell
        pages = [
            Button(
                "Keys and buttons",
                lambda: shell.open(ControlsScreen(shell, OwnControls(shell))),
                "See what every key and pad button does, and change it.",
            ).known_as("controls"),
            Button(
                "Keys for two",
                lambda: shell.open(ControlsScreen(shell, SharedKeys(shell))),
                "Each person's keys, when two share the keyboard in split screen.",
            ).known_as("shared_keys"),
            Button(
                "Wheels and other pads",
                lambda: shell.open(WheelSetupScreen(shell)),
                "Set up a wheel, pedals, or a pad that the game does not know.",
            ).known_as("wheels"),
            Button(
                "Accessibility",
                lambda: shell.open(SettingsScreen(shell, "Accessibility", self._accessibility())),
                "Text size, automatic throttle, rumble, shake and flashing.",
            ).known_as("accessibility"),
        ]
        return [*pages, *self._driving(), *self._picture(), *self._volumes()]

    def _driving(self) -> list[Row]:
        return [
            self._slider(
                "dead_zone",
                "Pad dead zone",
                "How far a stick moves before the car answers. Raise it if the car pulls to one"
                " side when you let go.",
                (0, WIDEST_DEAD_ZONE),
            ),
            self._choice(
                "braking_help",
                "Braking help",
                "Brakes for you when a corner is coming too fast. You still steer.",
                {help_: help_.capitalize() for help_ in BrakingHelpSetting},
            ),
            self._choice(
                "racing_line",
                "Racing line",
                "Paints the quickest way round on the road: chevrons to go, bars to brake.",
                ON_OFF,
            ),
            self._choice(
                "corner_cue",
                "Corner cue",
                "Shows the next corner's shape, speed and distance just before you must brake.",
                ON_OFF,
            ),
            self._slider(
                "game_speed",
                "Game speed",
                "Slows the whole race, rivals and clock included. A slowed lap sets no personal"
                " best.",
                (SLOWEST, 1),
            ),
        ]

    def _picture(self) -> list[Row]:
        return [
            self._choice(
                "camera",
                "Camera",
                "Close shows the cars large and feels fastest. Far shows the most road ahead.",
                {distance: distance.capitalize() for distance in Distance},
            ),
            self._choice(
                "car_up",
                "Direction",
                "North up keeps the map still. Car up turns it, so that you always drive up the"
                " screen.",
                {False: "North up", True: "Car up"},
            ),
            self._choice(
                "metric", "Speed in", "The unit of every speed shown.", {False: "mph", True: "km/h"}
            ),
            self._choice(
                "full_screen", "Full screen", "F11 or Alt+Enter does the same at any time.", ON_OFF
            ),
        ]

    def _volumes(self) -> list[Row]:
        return [
            self._slider("master_volume", "Volume", "All of the game's sound."),
            self._slider("engine_volume", "Engines", "Your engine, and those around you."),
            self._slider("effects_volume", "Effects", "Tyres, guns, hits, start lights and menus."),
        ]

    def _accessibility(self) -> list[Row]:
        return [
            self._choice(
                "text_size",
                "Text size",
                "Enlarges the HUD and captions, and menu text wherever it has room.",
                TEXT_SIZES,
            ),
            self._choice(
                "auto_throttle",
                "Automatic throttle",
                "The car accelerates unless you brake. In split screen, each chooses on joining.",
                ON_OFF,
            ),
            self._choice(
                "rumble", "Pad rumble", "Feel hits, kerbs, rough ground and slides.", ON_OFF
            ),
            self._choice("shake", "Camera shake", "Hits and crashes jolt the picture.", ON_OFF),
            self._choice(
                "flashing",
                "Flashing",
                "Off holds lamps and warnings steady, and leaves out lightning and the glare of"
                " guns and blasts.",
                ON_OFF,
            ),
        ]

    def _choice(self, name: str, label: str, hint: str, options: Mapping[T, str]) -> Row:
        return Choice(
            label,
            lambda: list(options),
            lambda: getattr(self.shell.settings, name),
            lambda value: self.shell.change(**{name: value}),
            show=lambda value: options.get(value, "Custom"),
            hint=hint,
        ).known_as(name)

    def _slider(self, name: str, label: str, hint: str, span: tuple[float, float] = (0, 1)) -> Row:
        return Slider(
            label,
            span,
            lambda: getattr(self.shell.settings, name),
            lambda value: self.shell.change(**{name: value}),
            hint,
        ).known_as(name)
