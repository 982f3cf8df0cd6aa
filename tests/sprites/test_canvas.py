import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprites.cache import Cache
from sprites.canvas import Canvas, ui_scale
from tests.sprites.scenes import pixels_of
from tests.sprites.text_checks import assert_text_is_clear, logging_canvas

BLACK, RED = (0, 0, 0), (255, 0, 0)


def test_the_layout_scale_is_the_largest_that_fits():
    assert [ui_scale(size) for size in ((1280, 720), (1024, 640), (5120, 1440))] == [1, 0.8, 2]


def test_a_viewport_moves_and_clips_and_then_lets_go():
    canvas = Canvas.hidden((100, 100))
    canvas.clear(BLACK)
    with canvas.viewport((20, 30, 50, 50)), canvas.viewport((5, 5, 10, 20)):
        assert canvas.size == (10, 20)
        canvas.fill((0, 0, 500, 500), RED)
    red = pixels_of(canvas)[..., 0] > 0
    assert red[25:35, 35:55].all() and red.sum() == 200
    assert canvas.size == (100, 100)


@pytest.mark.parametrize("area", [(0, 0, 130, 100), (60, 70, 90, 90), (-5, -5, 200, 9)])
def test_the_renderer_is_never_given_a_viewport_that_leaves_the_window(area):
    canvas = Canvas.hidden((100, 100))
    window, given = canvas.rect, canvas._renderer.get_viewport
    with canvas.viewport(area):
        assert canvas.size == area[2:] and window.contains(shown := given())
        for inner in ((10, 0, 500, 500), (300, 300, 5, 5)):
            with canvas.viewport(inner):
                assert given().right <= shown.right and given().bottom <= shown.bottom
        assert given() == shown
    assert given() == window


def test_a_panel_is_translucent_with_round_corners():
    canvas = Canvas.hidden((60, 60))
    canvas.clear(RED)
    canvas.panel((0, 0, 60, 60), (0, 0, 0, 128), radius=12)
    reds = pixels_of(canvas)[..., 0]
    assert reds[0, 0] == reds[59, 59] == 255
    assert reds[30, 30] == pytest.approx(127, abs=2)


@pytest.fixture(scope="module")
def small():
    return Canvas.hidden((200, 60))


@given(text=st.text(st.characters(), max_size=40), width=st.integers(1, 200))
def test_any_text_fits_any_width(small, text, width):
    assert small.text(text, (0, 0), 20, width=width).width <= width


@pytest.mark.parametrize("text", ["a\0b", "\ud800", "two\nlines", "W" * 100_000])
def test_awkward_text_is_drawn_on_one_line(small, text):
    rect = small.text(text, (0, 0), 20, width=180)
    assert 5 < rect.width <= 180
    assert rect.height <= small.measure("A", 20)[1]


def test_wrapping_keeps_every_word_within_the_width(small):
    text = "the quick brown fox jumps over the lazy dog"
    lines = small.wrap(text, 16, 120)
    assert " ".join(lines) == text
    assert all(small.measure(line, 16)[0] <= 120 for line in lines)


@pytest.mark.parametrize(("at", "fault"), [((20, 12), "overlaps"), ((190, 40), "clipped")])
def test_the_text_check_finds_faults(at, fault):
    canvas = logging_canvas((200, 100))
    canvas.text("first", (10, 10), 20)
    assert_text_is_clear(canvas)
    canvas.text("second", at, 20)
    with pytest.raises(AssertionError, match=fault):
        assert_text_is_clear(canvas)


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = Cache(6, len)
    for key in ("aa", "bb", "cc", "aa", "dd"):
        cache.get(key, key.upper)
    assert [key in cache for key in ("aa", "bb", "cc", "dd")] == [True, False, True, True]
