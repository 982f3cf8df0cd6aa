"""What the race screen asks of its views: a driver's, a spectator's, and that for orders."""

from abc import abstractmethod
from collections.abc import Sequence

from game.screens.race.cockpit import Cockpit
from game.screens.race.running_match import RunningMatch
from game.screens.screen import ScreenPart
from game.sound.race_sound import Ear
from game.ui import controls_card
from game.ui.page import Page
from rules.events import Event
from sprites.camera import Camera, Lens


class MatchView(ScreenPart):
    camera: Camera
    lingers = False
    """The results wait, though the race is over."""

    def __init__(self, race: RunningMatch) -> None:
        self.race, self.shell, self.match = race, race.shell, race.match
        self.cockpits: list[Cockpit] = []
        """Those who drive in real time, in the order of their parts of the window."""

    def take_in(self, events: Sequence[Event]) -> None:
        """Call it with each frame's events."""
        for cockpit in self.cockpits:
            cockpit.take_in(events)

    @abstractmethod
    def draw(self, page: Page) -> None: ...

    def drive(self) -> None:
        """Send the seats' controls for the next tick."""
        for cockpit in self.cockpits:
            cockpit.drive()

    def run_clock(self, dt_s: float) -> None:
        """Let as much of the race pass as this view wants."""
        self.race.pass_time(dt_s * self.shell.settings.game_speed, dt_s)

    def update(self, dt_s: float) -> None:
        """It is called on every frame, even while the clock is held."""
        return

    def draw_legend(self, page: Page) -> None:
        """A driver's controls are drawn beside the pause menu."""
        if self.match.people:
            area = controls_card.TALL.move_to(topright=controls_card.BESIDE_THE_MENU)
            controls_card.draw_legend(page, area, without=self.race.idle_actions)

    def lens(self) -> Lens:
        return self.camera.lens(self.shell.canvas.size)

    def car_px(self) -> complex:
        """Where the followed car is in the window."""
        return self.lens().to_screen(complex(self.race.frame.position[self.race.followed]))

    def ears(self) -> list[Ear]:
        return [Ear(self.race.followed, self.lens().right)]
