"""A match as it runs in the window: what the race screen, its views and its host all share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from game.input.actions import Action
from game.input.party import PlayerInput
from game.live_race import LiveRace
from game.profile.lap_recorder import BestLapRecorder
from game.profile.recordings import OutputFiles, RaceRecording
from game.screens.race.banners import Countdown
from game.shell import Shell
from race.frames.frame import Frame
from race.match import commands
from race.match.match import Match
from rules.events import Event
from sprites.hud.display import Hud
from sprites.view import RaceView

GET_READY_S = 2.4


class ViewOptions(NamedTuple):
    """How a format wants a driver's view to differ from a quick race's."""

    banners: bool = True
    """The start, the flag and a wreck each have their card or prompts."""
    always_line: bool = False
    """The racing line shows, whatever the settings say."""
    controls_in_countdown: bool = False
    driver: PlayerInput | None = None
    """One of a party drives alone, with the controls that they joined with."""
    finish_label: str = "Results"
    top_margin: float = 0
    """The view leaves this much of the window to the host."""


class RunningMatch:
    world: RaceView
    hud: Hud
    """This HUD is for a view that has the whole window."""
    countdown: Countdown
    recording: RaceRecording | None
    hurrying: bool
    """The rest of the race is being run at once."""

    def __init__(
        self,
        shell: Shell,
        match: Match,
        outputs: OutputFiles,
        ask: Callable[..., None],
        pause: Callable[[str], None],
        take_in: Callable[[Sequence[Event], float], None],
    ) -> None:
        """The last three are the race screen's methods of those names."""
        self.shell, self.match, self.live, self.outputs = shell, match, LiveRace(match), outputs
        self.ask, self.pause, self._take_in = ask, pause, take_in
        self.followed = (match.people or [0])[0]
        self.party = shell.party.for_people(len(match.people))
        """In split screen, who holds each of the match's `people`'s controls."""
        self.options, self.braking_help = ViewOptions(), False
        self.time_to_beat_s: float | None = None
        """Where no lap sets a record, the HUD shows this in place of the personal best."""
        self.speed: float = 1
        """A spectator may run the race faster."""
        self.show_course()
        self.begin()

    @property
    def frame(self) -> Frame:
        return self.live.frame

    @property
    def wheels(self) -> int:
        """How many people can drive at once."""
        return len(self.party) or 1

    @property
    def replay_path(self) -> Path | None:
        return self.recording.path if self.recording else None

    @property
    def idle_actions(self) -> list[Action]:
        """No list of controls offers these."""
        match, setup = self.match, self.match.setup
        offered = {
            Action.RESTART: match.allows(commands.Restart),
            Action.PUSH: setup.rules.push,
            Action.FIRE: setup.weapons,
            Action.NEXT_TARGET: setup.weapons,
            Action.USE: any(map(setup.usables, setup.seats)),
            Action.ORDERS: match.policy.orders,
        }
        return [action for action, works in offered.items() if not works]

    def show_course(self) -> None:
        canvas, course, setup = self.shell.canvas, self.match.course, self.match.setup
        self.world, self.hud = RaceView(canvas, course, setup), Hud(canvas, course, setup)

    def begin(self) -> None:
        """Call it at each start of the match."""
        shell, match = self.shell, self.match
        for bot in match.absent_bots:
            shell.tell(f"The bot {bot} is not running: the game's AI has its car.")
        recorded = match.policy.recorded
        self.recording = RaceRecording(match, self.outputs, shell.recordings) if recorded else None
        self._best_laps: dict[int, BestLapRecorder] = {}
        self.jump()

    def jump(self) -> None:
        self.live.jump()
        self.countdown, self.hurrying = Countdown(), False
        self.followed = (self.match.people or [self.followed])[0]

    def stop(self, *, again: bool = False, by_chart: bool = False) -> None:
        """`RaceRecording.close` explains the two reasons."""
        self.shell.sound.hush()
        if self.recording:
            self.recording.close(again=again, by_chart=by_chart)

    def best_laps(self, seat: int) -> BestLapRecorder:
        if seat not in self._best_laps:
            shell = self.shell
            self._best_laps[seat] = BestLapRecorder(shell.records, self.match, seat, shell.tell)
        return self._best_laps[seat]

    def get_ready(self, caption: str, seconds: float = GET_READY_S) -> None:
        self.shell.sound.hush()
        self.world.update(self.frame, [])
        self.countdown = Countdown(caption, seconds)

    def pass_time(self, race_s: float, dt_s: float) -> list[Event]:
        """`dt_s` is what the player's own clock has moved on by."""
        events = self.live.advance(race_s)
        self.world.update(self.frame, events, busy=self.live.decided)
        self._take_in(events, dt_s)
        return events

    def hurry(self) -> None:
        self.hurrying = True

    def take_wheel(self, seat: int) -> None:
        match = self.match
        if match.send(seat, commands.TakeWheel()):
            self.followed = seat
            self.get_ready("Your car")
        elif self.frame.finished[seat]:
            self.shell.messages.add(f"{match.setup.entrants[seat].driver}'s race is over.")
        else:
            self.shell.messages.add("Only those who are entered may drive in this race.")
