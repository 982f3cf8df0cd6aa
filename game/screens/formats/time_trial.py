"""Alone on the track, lap after lap, against ghosts and for the map's medals."""

from collections.abc import Sequence

from game.profile.map_medals import MapMedals, medals_of
from game.profile.settings import GhostChoice
from game.screens.formats.single import SingleRace
from game.ui.medals import MedalBanner
from game.ui.page import Page
from maps.course import Course
from race.medals.targets import Medal, Targets
from race.replay.ghosts import Ghost
from rules.events import Event, Lap
from sprites.camera import Lens
from sprites.hud.ghost_gap import GhostGap, medal_gap
from sprites.hud.goal import Goal
from sprites.overlays.ghost import draw_ghost
from sprites.palette import AMBER, MUTED
from sprites.wording import lap_time

OWN_BEST = "Your best"


class TimeTrialHost(SingleRace):
    rival: Ghost | None = None
    """With none, the ghosts are those that the player chose, and change as they are beaten."""
    _first_course: Course | None = None

    def begin(self) -> None:
        """A rival's lap does not fit a map that has been edited since."""
        course, setup = self.race.match.course, self.race.match.setup
        self._first_course = self._first_course or course
        if course is not self._first_course:
            self.rival = None
        medals = medals_of(course)
        at_stake = medals.are_for(setup.entrants[0].car, setup.weather)
        self._medals: MapMedals | None = medals if at_stake else None
        self._banner: MedalBanner | None = None
        self._show_goals()

    def wants_braking_help(self) -> bool:
        """There are no rivals, so the level last chosen stands for them."""
        settings = self.shell.settings
        return settings.braking_help.against([settings.choices.level])

    def take_in(self, events: Sequence[Event]) -> Sequence[Event]:
        """A lap that wins a medal has that banner in place of the HUD's."""
        for lap in (event for event in events if isinstance(event, Lap)):
            if self.rival and (gain_s := self.rival.seconds - lap.seconds) > 0:
                beats = f"{lap_time(lap.seconds)} beats the ghost by {gain_s:.3f} s."
                self.shell.messages.add(beats)
            if self._award():
                events = [event for event in events if event is not lap]
        return events

    def holds_clock(self, dt_s: float) -> bool:
        """It never does, but the best lap may just have been beaten."""
        if self._medals:
            self._medals.work()
        if self._banner:
            self._banner.age_s += dt_s
        self._show_goals()
        return False

    def draw_world(self, lens: Lens) -> None:
        frame = self.race.frame
        for chased in reversed(self._chased) if frame.time_s > 0 else ():
            if chased.ghost:
                lap_s, own = float(frame.lap_time_s[0]), complex(frame.position[0])
                draw_ghost(self.shell.canvas, lens, chased.ghost, lap_s, own, chased.medal)

    def draw(self, page: Page) -> None:
        if self._banner:
            self._banner.draw(page)

    @property
    def _targets(self) -> Targets | None:
        return self._medals.targets if self._medals else None

    @property
    def _held(self) -> Medal:
        return self._medals.held(self.shell.records.value) if self._medals else Medal.NONE

    def _award(self) -> bool:
        """Call it before the lap that has just counted is entered as a record."""
        counted, targets = self.race.match.judges[0].counted, self._targets
        if not (counted and targets and (won := targets.earned(counted[-1].seconds)) > self._held):
            return False
        title = "You beat the ace" if won is Medal.ACE else f"{won.label} medal"
        self._banner = MedalBanner(won, title, f"Personal best: {lap_time(counted[-1].seconds)}")
        self.shell.sound.sting("medal")
        return True

    def _show_goals(self) -> None:
        """The HUD gives the gap to the first of the ghosts."""
        self._chased = self._ghosts()
        self.race.hud.chase, self.race.hud.goal = self._chased[0], self._goal()

    def _ghosts(self) -> list[GhostGap]:
        if self.rival:
            return [GhostGap(self.rival, self.rival.entrant.driver)]
        own, choice = GhostGap(self.race.best_laps(0).ghost, OWN_BEST), self._choice
        medal = choice.medal(self._targets.after(self._held)) if self._targets else None
        if not (self._medals and medal and (ghost := self._medals.ghost(medal))):
            return [own]
        return [medal_gap(ghost, medal), *[own] * (choice is GhostChoice.BOTH)]

    @property
    def _choice(self) -> GhostChoice:
        return self.shell.settings.choices.ghosts

    def _goal(self) -> Goal | None:
        if not (self._medals and (targets := self._targets)):
            return None
        best_s = self._medals.best_s(self.shell.records.value)
        if (medal := targets.after(self._held)) is None:
            return Goal(Medal.ACE, "You beat the ace", lap_time(best_s), won=True)
        goal = Goal(medal, f"{medal.label} needs", lap_time(targets[medal]))
        if self.shell.settings.game_speed < 1 or not self.race.match.official:
            return goal._replace(news="These laps do not count", news_colour=AMBER)
        to_find = f"{best_s - targets[medal]:.3f} s to find" if best_s else ""
        return goal._replace(news=to_find, news_colour=MUTED)
