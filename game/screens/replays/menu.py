"""The menu over a replay: its charts, its exports, and racing on its track."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import FRect

from game.export.folder import export_path
from game.export.picture import write_picture
from game.export.video import find_ffmpeg
from game.input.signals import Device
from game.screens.dialogs.question import QuestionDialog
from game.screens.replays.charts import ChartsScreen
from game.screens.replays.rematch import chase_ghost, race_track
from game.screens.replays.video_export import VideoExportScreen
from game.screens.screen import MenuScreen
from game.ui.menu import Menu
from game.ui.page import MARGIN, Page
from game.ui.prompts import draw_prompts
from game.ui.widgets import Button
from race.broadcast.highlights import Clip
from race.replay.export import write_telemetry
from sprites.palette import MUTED

if TYPE_CHECKING:
    from game.screens.replays.viewer import Viewer

FIRST_ROW = FRect(MARGIN, 150, 400, 42)
ROW_PITCH = 49j
CLIP_S = 15.0
CAMERA_HINTS = {
    Device.KEYBOARD: "Drag the picture to move the camera; the wheel zooms.",
    Device.PAD: "The left stick moves the camera; the right stick zooms.",
}


class ReplayMenu(MenuScreen):
    is_pause_menu = True

    def __init__(self, viewer: "Viewer") -> None:
        super().__init__(viewer.shell)
        self._viewer = viewer
        replay, car = viewer.replay, viewer.broadcast.subject.car
        driver = replay.setup.entrants[car].driver
        rows: list[tuple[str, Callable[[], object], str]] = [
            ("Watch", lambda: None, CAMERA_HINTS[self.shell.presses.device]),
            ("Highlights", viewer.toggle_highlights, "The start, the best of it, and the flag."),
            ("Charts", self._show_charts, "Positions, lap times and speed traces."),
            (
                "Race this track",
                partial(race_track, self.shell, replay),
                f"{replay.head.title}, as it was on the day.",
            ),
            (
                "Race this ghost",
                partial(chase_ghost, self.shell, replay, car),
                f"A time trial against the followed car's best lap ({driver}).",
            ),
            ("Save a picture", self._save_picture, "This moment, as large as the window."),
            ("Save a video", self._ask_video, "An MP4 file, through the present camera."),
            ("Save telemetry", self._save_telemetry, "A CSV file: ten rows a second for each car."),
            ("Leave replay", partial(self.shell.close, viewer), ""),
        ]
        self._car = car
        buttons = [Button(label, partial(self._choose, act), hint) for label, act, hint in rows]
        self.menu = Menu(buttons, self.shell.sound.menu)

    def draw(self, page: Page) -> None:
        page.shade(FIRST_ROW.right + 40, 560, 0.92)
        page.heading("Replay", self._viewer.replay.path.stem)
        self.menu.draw(page, FIRST_ROW, ROW_PITCH)
        below = FIRST_ROW.top + ROW_PITCH.imag * len(self.menu.rows) + 16
        page.text(self.menu.row.hint, (MARGIN + 12, below), 18, MUTED, width=640)
        draw_prompts(page, self.prompts())

    def _choose(self, act: Callable[[], object]) -> None:
        self.shell.close(self)
        with self._viewer.reading():
            act()

    def _show_charts(self) -> None:
        self.shell.open(ChartsScreen(self.shell, self._viewer.replay, self._car))

    def _save_picture(self) -> None:
        self._save(".png", partial(write_picture, self._viewer.broadcast))

    def _save_telemetry(self) -> None:
        self._save(".csv", partial(write_telemetry, self._viewer.replay))

    def _save(self, ending: str, write: Callable[[Path], None]) -> None:
        path = export_path(self._viewer.replay.path, ending)
        write(path)
        self.shell.messages.add(f"Saved as {path}")

    def _ask_video(self) -> None:
        viewer = self._viewer
        find_ffmpeg(export_path(viewer.replay.path, ".mp4"))
        start_s, end_s, now_s = viewer.head.start_s, viewer.head.end_s, viewer.head.time_s
        near = (max(now_s - CLIP_S / 2, start_s), min(now_s + CLIP_S / 2, end_s))
        answers = {
            f"{CLIP_S:.0f} seconds round this moment": partial(self._film, near, []),
            "The whole race": partial(self._film, (start_s, end_s), []),
        }
        if clips := viewer.digest.highlights():
            answers["The highlights"] = partial(self._film, (start_s, end_s), clips)
        text = "The video is 1280 by 720, with no sound. You can cancel it while it is made."
        self.shell.open(QuestionDialog(self.shell, "Save a video", text, answers))

    def _film(self, span: tuple[float, float], clips: list[Clip]) -> None:
        viewer = self._viewer
        with viewer.reading():
            self.shell.open(VideoExportScreen(self.shell, viewer.screening, span, clips))
