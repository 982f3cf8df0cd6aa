"""The derby as everyone sees it: the draft, then the track, the herd and the panels."""

from collections.abc import Sequence

from game.screens.derby import hud
from game.screens.derby.animation import DerbyAnimator
from game.screens.derby.cards import AnimalCardsScreen
from game.screens.derby.dice_tray import DiceTray, draw_tray
from game.screens.derby.draft import DraftTable
from game.screens.derby.game import racing_colours, standing_at
from game.screens.tabletop.camera import TableCamera
from game.screens.tabletop.interfaces import EventAnimation
from game.screens.tabletop.log import LogLine
from game.screens.tabletop.table import DETAILS
from game.shell import Shell
from game.ui.page import Page
from game.ui.prompts import Prompt
from race.derby.race import DerbyRace
from rules.derby import events as ev
from rules.derby.state import State
from rules.derby.wording import sentence
from rules.events import Event
from sprites.animals.art import Animation
from sprites.derby.bunting import draw_backcloth
from sprites.derby.ground import YARD_PX, DerbyGround
from sprites.derby.herd import ANIMAL_YARDS, Herd, Runner
from sprites.effects.tabletop import TabletopEffects
from sprites.hud.minimap import Minimap
from sprites.palette import WHITE, mix

THROUGH_BRIDGE = 0.35
"""How clearly an animal shows through a bridge."""


class DerbyBoard:
    race: DerbyRace
    """As far as it has been shown, which lags behind the derby itself."""

    def __init__(self, shell: Shell, race: DerbyRace) -> None:
        self.shell, self.race, self.track = shell, race, race.game.track
        canvas, course, yard_m = shell.canvas, race.course, self.track.yard_m
        self.herd, self.effects = Herd(canvas, yard_m), TabletopEffects(canvas, yard_m)
        self.draft = DraftTable(race.setup)
        self.runners: dict[int, Runner] = {}
        self.tray: DiceTray | None = None
        self.focus = 0
        """The seat that is acting."""
        self.pointed: int | None = None
        self.show(race.state)
        self.camera = TableCamera(canvas, course.road.points, YARD_PX / yard_m, self.focus_point)
        self._ground = DerbyGround(canvas, course, yard_m)
        self._minimap, self._animator = Minimap(course, dot_size=1.1), DerbyAnimator(self)

    @property
    def state(self) -> State:
        return self.race.state

    @property
    def drafting(self) -> bool:
        return not self.state.turn or len(self.runners) < len(self.state.racers)

    @property
    def focus_point(self) -> complex:
        return self.place(self.focus)

    def place(self, car: int) -> complex:
        return self.runners[car].at if car in self.runners else self.state.racers[car].spot.point

    def show(self, state: State) -> None:
        self.race, self.tray = standing_at(self.race, state), None
        self.focus = self._acting()
        self.draft.settle()
        self.set_out()

    def set_out(self) -> None:
        """Put every animal where the state has it."""
        colours, seconds = racing_colours(self.race), self.effects.time_s
        self.runners = {
            car: Runner(
                self.race.play.animal(car).look,
                colours[car],
                racer.spot.point,
                racer.spot.station_m,
                racer.degrees,
                self.at_rest(car),
                seconds + 0.37 * car,
                out=racer.status == "destroyed",
                aside=self.runners[car].aside if car in self.runners else 0j,
            )
            for car, racer in enumerate(self.state.racers)
            if racer.animal is not None
        }

    def at_rest(self, car: int) -> Animation:
        down = self.state.stunned(car) or self.state.racers[car].status == "destroyed"
        return "stunned" if down else "idle"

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
        """The clouds and animals that are under a bridge, or the rest."""
        lens = self.camera.lens
        for cloud in self.state.clouds:
            if self._ground.is_underpass(cloud.spot.point, cloud.spot.station_m) == beneath:
                self.herd.draw_cloud(lens, cloud, self.effects.time_s)
        for runner in self._runners_on(beneath=beneath):
            self.herd.draw(lens, runner)

    def _runners_on(self, *, beneath: bool) -> list[Runner]:
        runners, is_underpass = reversed(self._by_prominence()), self._ground.is_underpass
        return [each for each in runners if is_underpass(each.at, each.station_m) == beneath]

    def _acting(self) -> int:
        """An AI that only answers a rival does not take the limelight."""
        asked, now = self.race.question, self.state.now
        if asked is None:
            return self.state.standings()[0]
        return now.car if now and self.race.setup.seats[asked.car].level else asked.car

    def _by_prominence(self) -> list[Runner]:
        cars = sorted(self.runners, key=lambda car: (car != self.focus, self.runners[car].out))
        return [self.runners[car] for car in cars]

    def _open_cards(self) -> None:
        self.shell.open(AnimalCardsScreen(self.shell, self.race))
