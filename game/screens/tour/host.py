"""An event's part in the race screen: its HUD, its ghost, and keeping its medal once won."""

from collections.abc import Callable
from functools import partial

from game.input.actions import Action
from game.profile.map_medals import TICKS_A_FRAME
from game.profile.settings import BrakingHelpSetting
from game.profile.tour import TourProgress
from game.screens.race.cockpit import STUNNED_S
from game.screens.race.host import FinishedRace, RaceHost
from game.screens.tour import wording
from game.screens.tour.live_panels import goal_panel, score_panel
from game.screens.tour.results import EventResults
from game.shell import Shell
from game.ui.medals import BANNER, BANNER_TOP, MedalBanner
from game.ui.page import WIDTH, Page
from game.ui.prompts import Prompt, draw_prompt_bar
from physics.controls import TICKS_PER_S
from race.match import commands
from race.match.formats import TourRace
from race.match.saves import UnderWay
from race.medals.ace_lap import AceLap
from race.medals.targets import Medal
from race.replay.ghosts import Ghost
from race.tour.attempt import Attempt
from race.tour.drifting import Drifting
from race.tour.event import TourEvent
from race.tour.judges import PitChallenge, Puzzle
from race.tour.kinds import EventKind
from sprites.camera import Lens
from sprites.hud.ghost_gap import medal_gap
from sprites.overlays.event_marks import draw_chain, draw_finish_line
from sprites.overlays.ghost import draw_ghost
from sprites.palette import AMBER

RETRY_WAITS_S = 1.2
"""The lights or the count before a retry take only this long."""
VERDICT_WITHIN_S = 120
"""After the player's flag, a rival or a penalty is waited for this long at most."""


class TourHost(RaceHost):
    attempt: Attempt

    def __init__(
        self, shell: Shell, event: TourEvent, key: str, move_on: Callable[[], object]
    ) -> None:
        """`key` is what its medal is filed under, and `move_on` leads to the next event."""
        super().__init__(shell, TourRace(event))
        self._event, self._key, self._move_on, self._tries = event, key, move_on, 0
        self._ace: AceLap | None = None
        self._ghosts: dict[Medal, Ghost] = {}

    def begin(self) -> None:
        race, match = self.race, self.race.match
        assert match.attempt
        self.attempt, self._before = match.attempt, self.shell.tour.value
        self._tries += 1
        self._banner: MedalBanner | None = None
        self._results: EventResults | None = None
        self._told, race.options = False, self.options
        if self._event.kind is EventKind.TIME_TRIAL:
            self._ace = self._ace or AceLap(match.course, match.setup)
        if self._tries > 1 and match.tick < 0:
            race.live.hurry(-match.tick - round(RETRY_WAITS_S * TICKS_PER_S))
            race.live.jump()
        elif self._tries > 1 and not match.turns:
            race.get_ready("Again", RETRY_WAITS_S)
        self._show()

    def wants_braking_help(self) -> bool:
        """The event says, so that everyone's medal means the same. A player may only refuse it."""
        refused = self.shell.settings.braking_help is BrakingHelpSetting.NEVER
        return self._event.braking_help and not refused

    def restart(self) -> bool:
        self._leave_attempt()
        return False

    def hold(self, under_way: UnderWay, *, unsaved: bool) -> None:
        self._leave_attempt()

    def holds_clock(self, dt_s: float) -> bool:
        """It never does."""
        attempt, race = self.attempt, self.race
        if self._ace:
            self._ace.drive(TICKS_A_FRAME)
        if self._banner:
            self._banner.age_s += dt_s
        if attempt.verdict and not self._told:
            self._tell()
        elif attempt.medal > self._held:
            self._announce(attempt.medal, self._score_in_words())
        if race.match.settled:
            race.options = self.options._replace(banners=False)
        self._show()
        return False

    def finish(self, race: FinishedRace) -> None:
        self._enter()
        self.shell.uncover(race.screen)
        self._results = EventResults(self.shell, race, self.attempt, self._key, self._before)
        self._results.open(self._move_on)

    def update_covered(self, dt_s: float) -> None:
        if self._results:
            self._results.age_s += dt_s

    def draw_world(self, lens: Lens) -> None:
        frame, chase, judge = self.race.frame, self.race.hud.chase, self.attempt.judge
        canvas = self.shell.canvas
        if chase and chase.ghost and frame.distance_m[0] > 0 and not frame.finished[0]:
            lap_s, own = float(frame.lap_time_s[0]), complex(frame.position[0])
            draw_ghost(canvas, lens, chase.ghost, lap_s, own, chase.medal)
        if isinstance(judge, Puzzle):
            draw_finish_line(canvas, lens, self.race.match.course.road, judge.line_m)
        elif isinstance(judge, Drifting) and judge.chain >= 1:
            at, velocity = complex(frame.position[0]), complex(frame.velocity[0])
            draw_chain(
                canvas, lens.to_screen(at), velocity * lens.gain, judge.chain, judge.multiple
            )

    def draw(self, page: Page) -> None:
        if self._banner:
            self._banner.draw(page)
        if self.race.match.settled and not self.race.match.turns:
            results = Prompt("Results", (Action.CONFIRM,), self.race.hurry)
            retry = Prompt("Retry", (Action.RESTART,), partial(self.race.ask, Action.RESTART))
            y = page.window.top + BANNER_TOP + BANNER.h + 44
            draw_prompt_bar(page, [retry] if self._stunned else [results, retry], WIDTH / 2, y)

    @property
    def _stunned(self) -> bool:
        """The driving view takes no Confirm so soon after the car is out."""
        return self.race.match.people_out and (not self._banner or self._banner.age_s < STUNNED_S)

    @property
    def _held(self) -> Medal:
        return self.shell.tour.value.medal(self._key)

    def _leave_attempt(self) -> None:
        """A flag that has been taken counts, even if the rival has yet to come home."""
        if self.race.match.settled and not self.shell.crashed:
            self.race.live.hurry(VERDICT_WITHIN_S * TICKS_PER_S)
        self._enter()

    def _enter(self) -> None:
        """Keep whatever the attempt has earned so far. A slowed score is nobody's best."""
        attempt, file = self.attempt, self.shell.tour
        result = self._key, attempt.medal, None if attempt.slowed else attempt.score

        def entered(progress: TourProgress) -> TourProgress:
            return progress.with_result(*result, self._event.targets)

        if attempt.score is not None and entered(file.value) != file.value:
            file.update(entered)

    def _tell(self) -> None:
        """The verdict is in. The AI drives on under it."""
        attempt, self._told = self.attempt, True
        assert attempt.verdict
        detail = ". ".join(filter(None, (self._score_in_words(), attempt.verdict.words)))
        self._announce(attempt.medal, detail)
        self.race.match.send(self._event.player, commands.StandIn())

    def _announce(self, medal: Medal, detail: str) -> None:
        if medal:
            self._banner = MedalBanner(medal, f"{medal.label} medal", detail)
            self.shell.sound.sting("medal")
        else:
            self._banner = MedalBanner(medal, "No medal", detail, AMBER)
            self.shell.sound.menu("back")
        self._enter()

    def _score_in_words(self) -> str:
        score = self.attempt.score
        return "" if score is None else wording.score_of(self._event.measure, score)

    def _show(self) -> None:
        attempt, hud, judge = self.attempt, self.race.hud, self.attempt.judge
        hud.score = score_panel(attempt, self.race.frame, self.race.match.setup.laps)
        hud.goal = goal = goal_panel(attempt, self._held, self.shell.tour.value.score(self._key))
        if (
            isinstance(judge, PitChallenge)
            and judge.stops_owed
            and not attempt.verdict
            and not self.race.frame.pit[judge.car]
        ):
            hud.goal = goal._replace(news=f"{goal.news} ({self.shell.control_name(Action.PIT)})")
        if self._ace and self._ace.done and (lap := self._ace.best):
            if goal.medal not in self._ghosts:
                self._ghosts[goal.medal] = lap.taking(self._event.targets[goal.medal])
            hud.chase = medal_gap(self._ghosts[goal.medal], goal.medal)
