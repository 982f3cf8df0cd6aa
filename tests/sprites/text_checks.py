"""Proof that a screen's text is whole and apart, at any window size."""

from itertools import combinations

from sprites.canvas import Canvas

WINDOW_SIZES = [(1024, 640), (1280, 720), (1280, 1024), (1920, 1080), (3440, 1440), (3840, 2160)]


def logging_canvas(size):
    canvas = Canvas.hidden(size)
    canvas.text_log = []
    return canvas


def drawn_text(canvas):
    return [drawn.text for drawn in canvas.text_log]


def assert_text_is_clear(canvas):
    """Some text was drawn since the last `clear`, and none of it is clipped or overlaps."""
    assert canvas.text_log, "no text was drawn"
    for drawn in canvas.text_log:
        visible = drawn.viewport.clip(canvas.rect)
        assert visible.contains(drawn.rect), f"{drawn.text!r} is clipped at {canvas.size}"
    for one, other in combinations(canvas.text_log, 2):
        assert not one.rect.colliderect(other.rect), (
            f"{one.text!r} overlaps {other.text!r} at {canvas.size}"
        )
