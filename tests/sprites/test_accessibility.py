"""With shake and flashing off, and with eyes that cannot tell red from green."""

import numpy as np
import pytest

from ai.aid_cues import Guidance
from rules.events import Contact
from sprites.camera import Camera, Lens
from sprites.canvas import Canvas
from sprites.overlays.driving_aids import RacingLine
from sprites.view import RaceView
from tests.sprites.scenes import course_named, pixels_of, procession, setup_for

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
DICHROMATS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
"""In linear light, from Machado, Oliveira and Fernandes (2009)."""
TARMAC = (72, 75, 84)


def unrest(calm, events=(), **values):
    """How much the picture of one still car changes over a third of a second."""
    canvas, course, camera = Canvas.hidden((320, 200)), course_named(), Camera()
    canvas.shakes = canvas.flashes = not calm
    view, pictures = RaceView(canvas, course, setup_for(course, 1)), []
    for time_s in (10.0, 10.0, 10.03, 10.3):
        frame = procession(course, 1, 100, 0, time_s=time_s, **values)
        camera.follow(frame, 0)
        view.update(frame, events if len(pictures) == 1 else [])
        view.draw(frame, camera)
        pictures.append(pixels_of(canvas))
    return np.ptp(pictures, axis=0).sum()


@pytest.mark.parametrize(
    "cause",
    [{"ghost": True}, {"events": [Contact(10.0, 0, "front", 1300, 60, 9e3, 9e3)]}],
)
def test_a_calm_picture_holds_still(cause):
    assert unrest(True, **cause) == 0 < unrest(False, **cause)


@pytest.mark.parametrize("eyes", DICHROMATS)
@pytest.mark.parametrize("urgency", [0.0, 0.6, 1.5])
def test_every_mark_of_the_racing_line_stands_out_by_lightness(eyes, urgency):
    canvas = Canvas.hidden((320, 200))
    canvas.clear(TARMAC)
    line = Guidance(np.linspace(0, 100, 26) + 0j, np.full(26, urgency), None)
    RacingLine(canvas).draw(line, Lens(40 + 0j, 7, 0, canvas.size))
    light = (pixels_of(canvas) / 255) ** 2.2 @ np.array(DICHROMATS[eyes]).T @ LUMINANCE + 0.05
    assert light.max() / light[0, 0] > 3
