"""Where everything in a derby stands on the screen. Animations move it, and the board draws it."""

from game.screens.derby.cards import racing_colours
from game.screens.derby.dice_tray import DiceTray
from game.screens.derby.draft import DraftTable
from game.screens.tabletop.camera import TableCamera
from game.shell import Shell
from race.derby.race import DerbyRace
from rules.derby.state import State
from sprites.animals.art import Animation
from sprites.derby.ground import YARD_PX
from sprites.derby.herd import Herd, Runner
from sprites.effects.tabletop import TabletopEffects


class DerbyScene:
    race: DerbyRace
    """The derby as far as it has been shown, which lags behind the one being played."""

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
        self.race, self.tray = self.race.standing_at(state), None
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

    def _acting(self) -> int:
        """An AI that only answers a rival does not take the limelight."""
        asked, now = self.race.question, self.state.now
        if asked is None:
            return self.state.standings()[0]
        return now.car if now and self.race.setup.seats[asked.car].level else asked.car
