"""The derby as everyone sees it: the draft, then the track, the herd and the panels."""

from collections.abc import Sequence

from game.screens.derby import hud
from game.screens.derby.animation import DerbyAnimator
from game.screens.derby.cards import AnimalCardsScreen, racing_colours
from game.screens.derby.dice_tray import draw_tray
from game.screens.derby.scene import DerbyScene
from game.screens.tabletop.interfaces import EventAnimation
from game.screens.tabletop.log import TAIL_ROWS, LogLine
from game.screens.tabletop.table import DETAILS
from game.shell import Shell
from game.ui.page import Page
from game.ui.prompts import Prompt
from race.derby.race import DerbyRace
from rules.derby import events as ev
from rules.derby.wording import sentence
from rules.events import Event
from sprites.derby.bunting import draw_backcloth
from sprites.derby.ground import DerbyGround
from sprites.derby.herd import ANIMAL_YARDS, Runner
from sprites.hud.minimap import Minimap
from sprites.palette import WHITE, mix

THROUGH_BRIDGE = 0.35
"""How clearly an animal shows through a bridge."""
DRAFT_LOG_ROWS = 5
"""More would hide the ribbon of the first card."""


class DerbyBoard(DerbyScene):
    def __init__(self, shell: Shell, race: DerbyRace) -> None:
        super().__init__(shell, race)
        canvas, course, yard_m = shell.canvas, race.course, self.track.yard_m
        self._ground = DerbyGround(canvas, course, yard_m)
        self._minimap, self._animator = Minimap(course, dot_size=1.1), DerbyAnimator(self)

    @property
    def log_rows(self) -> int:
        return DRAFT_LOG_ROWS if self.drafting else TAIL_ROWS

    def point(self, at: complex) -> None:
        gaps = {car: abs(runner.at - at) for car, runner in self.runners.items()}
        near = [car for car, gap in gaps.items() if gap < ANIMAL_YARDS / 2 * self.track.yard_m]
        self.pointed = min(near, key=gaps.__getitem__, default=None)

    def animate(self, event: Event) -> EventAnimation:
        return self._animator.animate(event)

    def log_line(self, event: Event) -> LogLine | None:
        match event:
            case ev.Moved(how="run") | ev.TurnBegan(hindrance=None) | ev.WitsRoll(result="passed"):
                return None
            case ev.Picked() | ev.DraftRoll():
                names, when = [seat.driver for seat in self.race.setup.seats], "The draft"
            case _:
                names, when = self.race.names, f"Turn {event.time_s:.0f}"
        colour = racing_colours(self.race)[getattr(event, "car", self.focus)]
        return LogLine(sentence(event, names), colour, when)

    def commands(self) -> Sequence[Prompt]:
        return [] if self.drafting else [Prompt("Animals", (DETAILS,), self._open_cards)]

    def update(self, dt_s: float) -> None:
        self.effects.update(dt_s)
        for car, runner in self.runners.items():
            spot = self.state.racers[car].spot
            right = 1j * self.track.sample_at(spot.station_m).direction
            runner.inward = -right if spot.offset_m > 0 else right
            runner.seconds += dt_s
        self.herd.jostle(self._by_prominence(), dt_s)

    def draw_ground(self) -> None:
        if self.drafting:
            draw_backcloth(self.shell.canvas)
            return
        lens, seconds = self.camera.lens, self.effects.time_s
        self._ground.draw(lens)
        self._draw_level(beneath=True)
        self._ground.draw_bridges(lens)
        self.effects.draw(lens, "puff")
        colour = mix(self.runners[self.focus].colour, WHITE, 0.55)
        self.herd.draw_ring(lens, self.focus_point, colour, seconds)

    def draw_pieces(self) -> None:
        if self.drafting:
            return
        lens = self.camera.lens
        for runner in self._runners_on(beneath=True):
            self.herd.draw(lens, runner, THROUGH_BRIDGE)
        self._draw_level(beneath=False)
        self.effects.draw(lens, "star", "rock")

    def draw_hud(self, page: Page) -> None:
        if self.drafting:
            self.draft.draw(page, self.race)
            return
        self.effects.draw_words(self.camera.lens)
        hud.draw_order(page, self)
        hud.draw_banner(page, self)
        hud.draw_minimap(page, self._minimap, self)
        if self.tray:
            draw_tray(page, self.race, self.tray)

    def _draw_level(self, *, beneath: bool) -> None:
        """Draw the clouds and animals that are under a bridge, or else the rest."""
        lens = self.camera.lens
        for cloud in self.state.clouds:
            if self._ground.is_underpass(cloud.spot.point, cloud.spot.station_m) == beneath:
                self.herd.draw_cloud(lens, cloud, self.effects.time_s)
        for runner in self._runners_on(beneath=beneath):
            self.herd.draw(lens, runner)

    def _runners_on(self, *, beneath: bool) -> list[Runner]:
        runners, is_underpass = reversed(self._by_prominence()), self._ground.is_underpass
        return [each for each in runners if is_underpass(each.at, each.station_m) == beneath]

    def _by_prominence(self) -> list[Runner]:
        cars = sorted(self.runners, key=lambda car: (car != self.focus, self.runners[car].out))
        return [self.runners[car] for car in cars]

    def _open_cards(self) -> None:
        self.shell.open(AnimalCardsScreen(self.shell, self.race))
