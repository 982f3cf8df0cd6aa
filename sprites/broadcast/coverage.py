"""The whole broadcast of one race: director, cameras, graphics and instant replays."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

import numpy as np

from maps.course import Course
from race.broadcast.director import Director, Subject, next_in_order
from race.broadcast.highlights import Clip
from race.broadcast.instant_replay import InstantReplay
from race.frames.frame import Frame
from race.setup import Setup
from rules.events import Event
from sprites.broadcast.aerial import AerialView, is_aerial
from sprites.broadcast.cameras import BLURRED_FROM, Angle, SpectatorCamera
from sprites.broadcast.captions import draw_badge, draw_names
from sprites.broadcast.graphics import BroadcastGraphics
from sprites.canvas import Canvas
from sprites.effects.jolts import jumped
from sprites.view import RaceView

SLOW_MOTION = 0.4
SLOW_FROM_S, SLOW_UNTIL_S = -0.4, 1.2
"""Slow motion lasts so long round the moment of a crash that is shown again."""
RUN_UP_S = 2.0
NAMED_CARS = 6
LONGEST_WAIT_FRAMES = 60


class Broadcast:
    """Each frame: update the view, `take_in` and draw. While `replaying`, `replay_on` instead."""

    def __init__(
        self, canvas: Canvas, course: Course, setup: Setup, view: RaceView, frame: Frame
    ) -> None:
        self.canvas, self.course, self.setup, self.view = canvas, course, setup, view
        self.frame = frame
        self.camera = SpectatorCamera(course)
        self.graphics = BroadcastGraphics(canvas, course, setup, frame)
        self.bare = False
        """The race alone, with no graphics."""
        self.clip: Clip | None = None
        """A highlight or an instant replay, which the camera follows."""
        self.clip_label = ""
        self.replaying = False
        self.patient = False
        """If set, as in a window, the last shot runs on while the next one's track is painted."""
        self._on_air, self._waited = self.camera, 0
        self._drawn_s: float | None = None
        self._aerial = AerialView(canvas, view.painter, setup)
        self._director = Director(course.road.length_m * setup.laps)
        self._recent, self._latest = InstantReplay(), frame
        self._chosen = 0
        self.take_in(frame, [], 0)

    @property
    def subject(self) -> Subject:
        if self.camera.angle is not Angle.DIRECTOR:
            return Subject(self._chosen)
        return Subject(self.clip.car, self.clip.rival) if self.clip else self._director.subject

    def follow(self, car: int) -> None:
        """The whole track stays in view; any other camera goes to the car."""
        self.end_replay()
        self._chosen = car
        if self.camera.angle is not Angle.TRACK:
            self.camera.angle = Angle.CAR
        self.aim()

    def follow_next(self, step: int) -> None:
        self.follow(next_in_order(self.frame, self.subject.car, step))

    def take_in(self, frame: Frame, events: Sequence[Event], dt_s: float) -> None:
        """`dt_s` is on the viewer's clock."""
        if jumped(self._latest.time_s, frame.time_s):
            self._recent = InstantReplay()
            self._director.lose_track()
            self.end_replay()
        self._latest = frame
        self._recent.add(frame, events)
        self._director.watch(frame, events, dt_s)
        self._show(frame, events)
        crash = self._director.due_replay(frame)
        directed = self.camera.angle is Angle.DIRECTOR and self.camera.rate == 1
        if crash and directed and not self.clip:
            start_s = max(crash.event.time_s - RUN_UP_S, self._recent.start_s)
            self.clip, self.clip_label = replace(crash, start_s=start_s), "REPLAY"
            self.replaying = True
            self._show_again(start_s, [])

    def replay_on(self, dt_s: float) -> list[Event]:
        """Gives the events shown, for the sound."""
        now_s, clip = self.frame.time_s, self.clip
        if clip is None or now_s >= clip.end_s or self.camera.angle is not Angle.DIRECTOR:
            self.end_replay()
            return []
        slow = SLOW_FROM_S < now_s - clip.event.time_s < SLOW_UNTIL_S
        time_s = now_s + dt_s * (SLOW_MOTION if slow else 1)
        events = self._recent.events(now_s, time_s)
        self._show_again(time_s, events)
        return events

    def end_replay(self) -> None:
        if self.replaying:
            self.replaying, self.clip = False, None
            self._director.cut_afresh(self._latest)
            self.view.update(self._latest, [])
            self._show(self._latest, [])

    def aim(self) -> None:
        subject = self.subject
        self._chosen, self.camera.rival = subject.car, subject.rival
        self.camera.follow(self.frame, subject.car)

    def draw_world(self) -> None:
        self.aim()
        if self._cut_must_wait():
            self._waited += 1
            self._on_air.follow(self.frame, self._on_air.car)
        else:
            self._on_air, self._waited = copy(self.camera), 0
        self._drawn_s = self.frame.time_s
        lens = self._on_air.lens(self.canvas.size)
        if is_aerial(lens):
            self._aerial.draw(self.frame, lens, self.subject.car)
        else:
            self.view.draw(self.frame, self._on_air, marker=False)

    def draw_graphics(self) -> None:
        frame, clip, lens = self.frame, self.clip, self._on_air.lens(self.canvas.size)
        if self.bare:
            self.graphics.rows = {}
            return
        if not is_aerial(lens):
            draw_names(
                self.canvas, frame, self.setup, lens, self._named(), self.graphics.free_area()
            )
        self.graphics.draw(frame, self.subject, clip.event if clip else None)
        if clip:
            share = (frame.time_s - clip.start_s) / max(clip.end_s - clip.start_s, 1)
            draw_badge(self.canvas, self.clip_label, share)

    def _cut_must_wait(self) -> bool:
        """After a jump in time, there is no shot to stay on."""
        if not self.patient or self._drawn_s is None or self._waited >= LONGEST_WAIT_FRAMES:
            return False
        if jumped(self._drawn_s, self.frame.time_s) and abs(self.camera.rate) < BLURRED_FROM:
            return False
        lens = self.camera.lens(self.canvas.size)
        return not (self._aerial if is_aerial(lens) else self.view).prepare(lens)

    def _named(self) -> list[int]:
        """The followed car, and with the director its rival; otherwise the cars nearest to it."""
        frame, subject = self.frame, self.subject
        cars = [subject.car, *subject.cars - {subject.car}]
        if self.camera.angle is not Angle.DIRECTOR:
            apart = np.abs(frame.position - frame.position[subject.car])
            cars += [car for car in np.argsort(apart).tolist() if car != subject.car]
        return [car for car in cars if not frame.cleared[car]][:NAMED_CARS]

    def _show_again(self, time_s: float, events: Sequence[Event]) -> None:
        frame = self._recent.frame_at(time_s)
        self.view.update(frame, events)
        self._show(frame, events)

    def _show(self, frame: Frame, events: Sequence[Event]) -> None:
        self.frame = frame
        self.graphics.update(frame, events, self.subject)
        self.aim()
