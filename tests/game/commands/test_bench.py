import json
import sys

from typer.testing import CliRunner

from game.commands.main import app
from sprites.view import RaceView


def test_the_report_has_every_figure_and_leaves_no_files(home, monkeypatch):
    def draw_once_racing(view, frame, *more, draw=RaceView.draw):
        """The frames before the lights are not timed."""
        if frame.time_s > -0.1:
            draw(view, frame, *more)

    monkeypatch.setattr(RaceView, "draw", draw_once_racing)
    monkeypatch.setattr("game.bench.timing.BASELINE_FRAMES", 10)
    result = CliRunner().invoke(app, ["bench", "--seconds", "2", "--json"])
    report = json.loads(result.stdout)
    frame = report["frame"]
    assert report["cars"] == 20
    assert 119 <= frame["count"] <= 122
    assert 0 < report["empty_frame"]["median_ms"] < frame["median_ms"] <= frame["p99_ms"]
    assert report["pile_up"]["frame"]["count"] == 120 and report["pile_up"]["shots"] > 0
    assert report["simulation_rate"] > 0 and report["start_s"] > 0
    assert (report["peak_memory_mb"] is None) == (sys.platform == "win32")
    assert not home.exists()
