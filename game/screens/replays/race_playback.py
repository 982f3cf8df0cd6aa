"""A real-time replay as a broadcast, with its highlights, its charts and its exports."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.export.folder import export_path
from game.export.picture import write_picture
from game.export.video import find_ffmpeg
from game.input.signals import Pad
from game.screens.dialogs.question import QuestionDialog
from game.screens.replays.charts import ChartsScreen
from game.screens.replays.event_lanes import EventLanes
from game.screens.replays.playback import Playback
from game.screens.replays.rematch import chase_ghost, race_track
from game.screens.replays.video_export import VideoExportScreen
from game.screens.results.why_log import WhyScreen
from game.screens.spectating.controls import WHY, SpectatorControls
from game.shell import Shell
from game.sound.pieces import Music, race_music
from game.sound.race_sound import Ear
from game.ui.page import Page
from game.ui.prompts import Prompt, Shortcut
from game.ui.widgets import Button, Row
from race.broadcast.highlights import Clip, ReplayStory
from race.replay.export import write_telemetry
from race.replay.playback import Replay
from race.weather import sky_of
from sprites.broadcast.replay_view import ReplayView
from sprites.wording import lap_time

SKIP_S = 5.0
CLIP_S = 15.0
HEARD = (0.5, 2)
"""The slowest and fastest rates that have sound."""
WHY_REACH_S = 600.0
REVERSE = Shortcut(pygame.KSCAN_R, Pad.X)
HIGHLIGHTS = Shortcut(pygame.KSCAN_H, Pad.BACK)
HIGHLIGHTS_HINT = "The start, the best of it, and the flag."
CHARTS_HINT = "Positions, lap times and speed traces."
VIDEO_HINT = "An MP4 file, through the present camera."
TELEMETRY_HINT = "A CSV file: ten rows a second for each car."


class RacePlayback(Playback):
    replay: Replay
    controls: SpectatorControls
    lanes_height = 48

    def __init__(self, shell: Shell, replay: Replay) -> None:
        self.view, self.story = ReplayView(shell.canvas, replay), ReplayStory(replay)
        super().__init__(shell, replay, self.view.head)
        self.broadcast = self.view.broadcast
        self.controls = SpectatorControls(shell, self.broadcast, list)
        self._lanes = EventLanes(self.head, self.story, sky_of(replay.course, replay.setup))
        for car in replay.setup.seats[:1]:
            self.broadcast.follow(car)

    @property
    def car(self) -> int:
        return self.broadcast.subject.car

    @property
    def shows_controls(self) -> bool:
        return self.controls.active or not (self.head.playing or self.broadcast.bare)

    def update(self, dt_s: float) -> None:
        self.controls.update(dt_s)
        broadcast, events = self.broadcast, self.view.advance(dt_s)
        self.story.read_on()
        if HEARD[0] <= self.head.rate <= HEARD[1]:
            ear = Ear(self.car, broadcast.camera.lens(self.shell.canvas.size).right)
            stands = broadcast.view.painter.stands
            self.shell.sound.race(broadcast.frame, events, broadcast.setup, [ear], dt_s, stands)
        else:
            self.shell.sound.hush()

    def music(self) -> Music:
        music = race_music(self.replay.course, self.replay.setup, self.broadcast.frame)
        return music._replace(soft=not self.head.playing)

    def step(self, way: int) -> None:
        self.head.step(way)

    def skip(self, way: int) -> None:
        if self.view.clips:
            self.view.skip_clip(way)
        else:
            self.head.seek(self.head.time_s + way * SKIP_S * max(self.head.speed, 0.2))

    def clock(self) -> tuple[str, str]:
        return lap_time(self.head.time_s)[:-1], lap_time(self.head.end_s)[:-4]

    def laps(self) -> Mapping[int, float]:
        return self._lanes.laps

    def draw_world(self) -> None:
        self.broadcast.draw_world()

    def draw(self, page: Page, controls_height: float) -> None:
        self.broadcast.graphics.caption_raised = controls_height or 20
        self.controls.draw(page)

    def draw_lanes(self, page: Page, track: FRect) -> None:
        self._lanes.draw(page, track, self.car, self.view.clips)

    def prompts(self) -> list[Prompt]:
        return [
            Prompt("Reverse", (REVERSE,), self.head.reverse),
            *self.controls.camera_tools(),
            Prompt("Highlights", (HIGHLIGHTS,), self._toggle_highlights),
            Prompt("Why?", (WHY,), self._explain),
        ]

    def menu_rows(self) -> list[Row]:
        shell, replay, car = self.shell, self.replay, self.car
        driver = replay.setup.entrants[car].driver
        ghost = f"A time trial against the followed car's best lap ({driver})."
        track = f"{replay.head.title}, as it was on the day."
        picture = partial(self._save, ".png", partial(write_picture, self.broadcast))
        telemetry = partial(self._save, ".csv", partial(write_telemetry, replay))
        rows = {
            "highlights": Button("Highlights", self._toggle_highlights, HIGHLIGHTS_HINT),
            "charts": Button(
                "Charts", lambda: shell.open(ChartsScreen(shell, replay, car)), CHARTS_HINT
            ),
            "track": Button("Race this track", partial(race_track, shell, replay), track),
            "ghost": Button("Race this ghost", partial(chase_ghost, shell, replay, car), ghost),
            "picture": Button("Save a picture", picture, "This moment, as large as the window."),
            "video": Button("Save a video", self._ask_video, VIDEO_HINT),
            "telemetry": Button("Save telemetry", telemetry, TELEMETRY_HINT),
        }
        return [row.known_as(id) for id, row in rows.items()]

    def _explain(self) -> None:
        with self.reading():
            events = self.replay.events(self.head.time_s - WHY_REACH_S, self.head.time_s)
            self.shell.open(WhyScreen(self.shell, self.replay.setup, events, self.car))

    def _toggle_highlights(self) -> None:
        with self.reading():
            clips = [] if self.view.clips else self.story.highlights()
            if not clips and not self.view.clips:
                self.shell.messages.add("Nothing in this replay is worth a highlight.")
            self.view.play_clips(clips)

    def _save(self, ending: str, write: Callable[[Path], None]) -> None:
        path = export_path(self.replay.path, ending)
        write(path)
        self.shell.messages.add(f"Saved as {path}")

    def _ask_video(self) -> None:
        find_ffmpeg(export_path(self.replay.path, ".mp4"))
        start_s, end_s, now_s = self.head.start_s, self.head.end_s, self.head.time_s
        near = (max(now_s - CLIP_S / 2, start_s), min(now_s + CLIP_S / 2, end_s))
        answers = {
            f"{CLIP_S:.0f} seconds round this moment": partial(self._film, near, []),
            "The whole race": partial(self._film, (start_s, end_s), []),
        }
        if clips := self.story.highlights():
            answers["The highlights"] = partial(self._film, (start_s, end_s), clips)
        text = "The video is 1280 by 720, with no sound. You can cancel it while it is made."
        self.shell.open(QuestionDialog(self.shell, "Save a video", text, answers))

    def _film(self, span: tuple[float, float], clips: list[Clip]) -> None:
        with self.reading():
            self.shell.open(VideoExportScreen(self.shell, self.view, span, clips))
