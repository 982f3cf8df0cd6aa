import pytest
from pygame._sdl2.sdl2 import error as renderer_error

from game.window import NoDisplay, open_window


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((1366, 768), (1170, 658)),
        ((1280, 720), (1084, 610)),
        ((1280, 1024), (1264, 711)),
        ((1024, 600), (871, 500)),
        ((1440, 900), (1280, 720)),
        ((1920, 1080), (1280, 720)),
        ((3840, 2160), (2688, 1512)),
    ],
)
def test_the_window_opens_with_room_for_its_title_and_the_task_bar(monkeypatch, desktop, size):
    monkeypatch.setattr("pygame.display.get_desktop_sizes", lambda: [desktop])
    assert open_window().size == size


def test_a_renderer_that_cannot_be_made_is_no_display(monkeypatch):
    def refuse(*_, **__):
        raise renderer_error("Couldn't find matching render driver")

    monkeypatch.setattr("sprites.canvas.Renderer", refuse)
    with pytest.raises(NoDisplay, match="render driver"):
        open_window()
