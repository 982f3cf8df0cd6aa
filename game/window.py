"""The game's window."""

import ctypes
import os

import pygame

from game.input.bindings import FULL_SCREEN_KEY
from game.ui.art import drawing
from sprites.canvas import DESIGN_SIZE, SDL_ERRORS, Canvas, ui_scale

TITLE = "Hairpin"
SMALLEST_SIZE = (800, 500)
ICON_SIZE = (128, 128)
DENSE_SCALE = 1.5
DESKTOP_SHARE = 0.7
"""The window opens at the design size, or at this share of the desktop beyond `DENSE_SCALE`."""
SURROUNDINGS = (16, 110)
"""The room kept for the frame, title bar and task bar. The window shrinks to leave it."""
UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
GL_RENDERER = 0x1F01
EMULATED_GPUS = (b"llvmpipe", b"softpipe")


class NoDisplay(Exception):
    """There is nowhere to show a window."""


def open_window() -> Canvas:
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Or an input method's candidates are hidden.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        pygame.display.init()
        asked = os.environ.get("SDL_VIDEODRIVER") or os.environ.get("SDL_VIDEO_DRIVER")
        if pygame.display.get_driver() in UNSEEN_DRIVERS and not asked:
            raise NoDisplay("no display was found")
        software = _gpu_is_emulated()
        if software:
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        window = pygame.Window(TITLE, _first_size(), resizable=True, allow_high_dpi=True)
        window.minimum_size = SMALLEST_SIZE
        window.set_icon(drawing("icon", ICON_SIZE))
        pygame.key.stop_text_input()
        return Canvas(window, vsync=True, software=software)
    except SDL_ERRORS as error:
        raise NoDisplay(f"no display could be opened ({error})") from error


def show_full_screen(window: pygame.Window, full: bool) -> None:
    if full:
        window.set_fullscreen(desktop=True)
    else:
        window.set_windowed()


def asks_full_screen(event: pygame.Event) -> bool:
    """F11, or Alt with Enter."""
    if event.type != pygame.KEYDOWN:
        return False
    with_alt = bool(getattr(event, "mod", 0) & pygame.KMOD_ALT)
    return event.scancode == FULL_SCREEN_KEY or (with_alt and event.scancode == pygame.KSCAN_RETURN)


def _gpu_is_emulated() -> bool:
    """With no GPU, X11 still offers OpenGL, at a quarter of the speed of SDL's own software."""
    if pygame.display.get_driver() != "x11":
        return False
    try:
        ask = ctypes.CDLL("libGL.so.1").glGetString
        probe = pygame.Window(hidden=True, opengl=True)
    except (OSError, pygame.error):
        return False
    ask.restype = ctypes.c_char_p
    gpu: bytes = ask(GL_RENDERER) or b""
    probe.destroy()
    return gpu.startswith(EMULATED_GPUS)


def _first_size() -> tuple[int, int]:
    desktop = pygame.display.get_desktop_sizes()[0]
    fits = ui_scale(desktop)
    room = ui_scale((desktop[0] - SURROUNDINGS[0], desktop[1] - SURROUNDINGS[1]))
    scale = fits * DESKTOP_SHARE if fits > DENSE_SCALE else min(room, 1.0)
    width, height = (round(side * scale) for side in DESIGN_SIZE)
    return max(width, SMALLEST_SIZE[0]), max(height, SMALLEST_SIZE[1])
