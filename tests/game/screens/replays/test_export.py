import errno
import gc
import sys
from unittest.mock import Mock

import imageio_ffmpeg
import pygame
import pytest

from game.screens.replays.video_export import VideoExportScreen
from store.errors import FileError
from tests.game.commands.test_replay import hairpin


def test_a_picture_of_a_moment(filmed, tmp_path):
    assert hairpin("replay", filmed.path, "--shot", tmp_path / "a.png", "--at", 9).exit_code == 0
    picture = pygame.image.load(tmp_path / "a.png")
    assert picture.size == (1280, 720)
    red, green, blue, _ = pygame.transform.average_color(picture)
    assert green > max(red, blue) > 40


@pytest.mark.parametrize("moment", [-60, 1e6, "nan"])
def test_a_moment_outside_the_replay_is_refused(filmed, tmp_path, moment):
    ran = hairpin("replay", filmed.path, "--shot", tmp_path / "a.png", "--at", moment)
    assert (ran.exit_code, "runs from" in ran.stderr) == (2, True)
    assert not (tmp_path / "a.png").exists()


def test_nothing_is_written_over_the_replay(shelved):
    before = shelved.read_bytes()
    for option in ("--shot", "--video"):
        assert isinstance(hairpin("replay", shelved, option, shelved).exception, FileError)
    assert shelved.read_bytes() == before


def test_a_video_runs_in_real_time(filmed, tmp_path):
    out = tmp_path / "a: b.mp4" if sys.platform == "linux" else tmp_path / "a.mp4"
    assert hairpin("replay", filmed.path, "--video", out, "--at", filmed.end_s - 0.4).exit_code == 0
    frames, seconds = imageio_ffmpeg.count_frames_and_secs(out)
    assert frames in (12, 13)
    assert seconds == pytest.approx(0.4, abs=0.11)


def test_without_the_extra_the_message_names_it(filmed, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    ran = hairpin("replay", filmed.path, "--video", tmp_path / "a.mp4")
    assert "pip install imageio-ffmpeg" in str(ran.exception)


def test_an_encoder_that_fails_leaves_the_old_video(filmed, tmp_path, monkeypatch):
    monkeypatch.setattr("game.export.video.H264", "-c:v nothing -f mp4")
    (tmp_path / "a.mp4").write_text("old")
    ran = hairpin("replay", filmed.path, "--video", tmp_path / "a.mp4")
    assert "ffmpeg stopped" in str(ran.exception)
    assert [path.read_text() for path in tmp_path.iterdir() if path.is_file()] == ["old"]


def test_on_windows_too_a_dead_encoder_gives_its_own_reason(filmed, tmp_path, monkeypatch):
    def dead(command, stdin, stderr):
        stderr.write(b"No space left on device\n")
        refusal = OSError(errno.EINVAL, "Invalid argument")
        pipe = Mock(write=Mock(side_effect=refusal), close=Mock(side_effect=refusal))
        return Mock(stdin=pipe, wait=lambda: 1)

    monkeypatch.setattr("game.export.video.find_ffmpeg", lambda _: "ffmpeg")
    monkeypatch.setattr("game.export.video.subprocess", Mock(Popen=dead))
    ran = hairpin("replay", filmed.path, "--video", tmp_path / "a.mp4")
    assert ran.exception.cause == "cannot write: ffmpeg stopped. No space left on device"


def test_the_menu_saves_files_and_a_cancelled_video_leaves_none(viewing, home):
    for label in ("SAVE A PICTURE", "SAVE A PICTURE", "SAVE TELEMETRY", "SAVE A VIDEO"):
        viewing.keys("ESCAPE")
        viewing.click(label)
    viewing.click("THE WHOLE RACE")
    viewing.wait(0.1)
    assert isinstance(viewing.screen, VideoExportScreen)
    assert "Making the video" in viewing.read()
    viewing.keys("ESCAPE")
    saved = sorted(path.name for path in (home / "exports").iterdir())
    assert saved == ["Ring (2).png", "Ring.csv", "Ring.png"]


def test_what_a_video_leaves_behind_is_freed_without_harm_to_the_window(viewing):
    viewing.keys("ESCAPE")
    viewing.click("SAVE A VIDEO")
    viewing.click("THE WHOLE RACE")
    gc.disable()
    try:
        viewing.wait(0.2)
        viewing.keys("ESCAPE")
        later = [viewing.canvas.texture(pygame.Surface((4, 4))) for _ in range(2000)]
    finally:
        gc.enable()
    gc.collect()
    for texture in later:
        viewing.canvas.draw(texture, (0, 0, 4, 4))
    assert "Ring" in " ".join(viewing.read()).title()
