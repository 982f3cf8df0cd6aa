"""A replay being shown, in the window or for a picture or a video."""

from collections.abc import Sequence

from race.broadcast.director import SHORTEST_SHOT_S
from race.broadcast.highlights import Clip
from race.broadcast.playhead import Playhead
from race.replay.playback import Replay
from rules.events import Event
from sprites.broadcast.cameras import Angle
from sprites.broadcast.coverage import Broadcast
from sprites.canvas import Canvas
from sprites.effects.jolts import jumped
from sprites.view import RaceView

LEAD_IN_S, LEAD_IN_STEPS = 2.0, 20


class ReplayView:
    """Move the play head as you like: `advance` catches up, and may raise a `FileError`."""

    def __init__(self, canvas: Canvas, replay: Replay) -> None:
        self.replay = replay
        self.head = Playhead(replay.start_s, replay.end_s)
        self.clips: Sequence[Clip] = ()
        """The highlights, while they play."""
        course, setup = replay.course, replay.setup
        view = RaceView(canvas, course, setup)
        view.shakes = False
        self.broadcast = Broadcast(canvas, course, setup, view, replay.frame(replay.first))
        self._shown_s = replay.start_s

    def advance(self, dt_s: float) -> list[Event]:
        """Gives the events shown, for the sound."""
        head, broadcast = self.head, self.broadcast
        if head.time_s != self._shown_s or (head.playing and head.rate != 1):
            broadcast.end_replay()
        if broadcast.replaying:
            return broadcast.replay_on(dt_s * head.playing)
        head.advance(dt_s)
        self._keep_to_clips()
        broadcast.camera.rate = head.rate
        return self._show(head.time_s, dt_s)

    def arrive_at(self, time_s: float) -> None:
        """Jumps to a time, with the smoke and tyre marks that the moments before it left."""
        self.head.seek(time_s)
        self.broadcast.camera.rate = 0
        for step in range(LEAD_IN_STEPS, -1, -1):
            earlier_s = max(self.head.time_s - LEAD_IN_S * step / LEAD_IN_STEPS, self.head.start_s)
            self._show(earlier_s, SHORTEST_SHOT_S if step == LEAD_IN_STEPS else 0)

    def play_clips(self, clips: Sequence[Clip]) -> None:
        """With none, the replay goes on from where it is."""
        self.broadcast.end_replay()
        self.clips, self.broadcast.clip = clips, None
        if clips:
            self.head.speed, self.head.playing, self.head.backwards = 1, True, False
            self.broadcast.camera.angle = Angle.DIRECTOR
            self._cut_to(0)

    def skip_clip(self, step: int) -> None:
        if (clip := self.broadcast.clip) in self.clips:
            self._cut_to(max(self.clips.index(clip) + step, 0))

    def _keep_to_clips(self) -> None:
        if self.clips and (clip := self.broadcast.clip):
            if self.head.time_s < clip.start_s:
                self.play_clips(())
            elif self.head.time_s >= clip.end_s:
                self.skip_clip(1)

    def _cut_to(self, index: int) -> None:
        if index == len(self.clips):
            self.play_clips(())
            self.head.playing = False
            return
        self.broadcast.clip = clip = self.clips[index]
        self.broadcast.clip_label = f"HIGHLIGHT {index + 1}/{len(self.clips)}"
        self.head.seek(clip.start_s)

    def _show(self, time_s: float, dt_s: float) -> list[Event]:
        before_s, self._shown_s = self._shown_s, time_s
        if time_s == before_s:
            return []
        events = [] if jumped(before_s, time_s) else self.replay.events(before_s, time_s)
        frame = self.replay.frame_at(time_s)
        self.broadcast.view.update(frame, events)
        self.broadcast.take_in(frame, events, dt_s)
        return events
