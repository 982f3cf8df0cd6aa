"""The ways in which the game ends unasked: a signal, a crash, or a last save that fails."""

import _thread
import platform
import signal
import sys
import textwrap
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from importlib import metadata
from pathlib import Path
from typing import Any, Self

import pygame

from game.shell import Shell
from game.signals import ENDING
from game.terminal import complain, printable
from store.errors import FileError, Terminated
from store.files import write_bytes
from store.folders import user_folder
from store.growing import unused

STOPS = [signal.SIGINT, *ENDING]
FRAME_PATIENCE_S = 1.5
"""A frame that outlasts a signal by this much is stuck, perhaps in a bot, and is broken off."""
SAVING_PATIENCE_S = 10.0
BOX_COLUMNS = 90


class HeldSignals:
    """Holds Ctrl-C and its like until the block ends, so that no race is saved in mid-tick."""

    def __init__(self) -> None:
        self.caught: int | None = None
        self._patience_s, self._overdue = FRAME_PATIENCE_S, False
        self._timer: threading.Timer | None = None
        self._handlers: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for number in STOPS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                self._handlers[number] = signal.signal(number, self._catch)
        return self

    def __exit__(self, *failure: object) -> None:
        self._stop_waiting()
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        if self.caught and not any(failure):
            raise _exit_for(self.caught)

    def allow_for_saving(self) -> None:
        """From now on, one more signal breaks off only a save that is stuck."""
        self._patience_s = SAVING_PATIENCE_S
        self._stop_waiting()

    def _catch(self, number: int, _frame: object) -> None:
        self.caught = number
        if self._overdue:
            raise _exit_for(number)
        if self._timer is None:
            self._timer = threading.Timer(self._patience_s, self._insist, [number])
            self._timer.start()

    def _insist(self, number: signal.Signals) -> None:
        self._overdue = True
        if sys.platform == "win32":
            _thread.interrupt_main(number)
        else:
            signal.pthread_kill(threading.main_thread().ident or 0, number)

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._overdue = None, False


def report_crash(error: Exception, saved: Sequence[str]) -> None:
    """Write a log, and say where it is. `saved` names what was saved on the way out."""
    try:
        log = f"The details are in this file. Please send it with a report:\n{_write_log(error)}"
    except FileError as trouble:
        traceback.print_exception(error)
        log = f"No log could be written in {user_folder()} ({trouble.cause})."
    fault = textwrap.shorten(printable(f"{type(error).__name__}: {error}"), BOX_COLUMNS)
    kept = [f"{what} is saved. Choose Continue on the title screen." for what in saved[-1:]]
    parts = [f"Hairpin has met a fault and must close.\n{fault}", *kept, log]
    complain(" ".join(" ".join(parts).split("\n")))
    _ask("Hairpin has crashed", "\n\n".join(parts), ["Close"])


def offer_to_save_again(shell: Shell) -> None:
    """What could not be saved on the way out waits while the player makes room for it."""
    while failed := shell.unsaved:
        lines = [textwrap.fill(each.trouble, BOX_COLUMNS) for each in failed]
        text = "\n".join([*lines, "", "Put that right, then try again."])
        if _ask("Not saved", text, ["Try again", "Quit without saving"]) != 0:
            return
        shell.unsaved = []
        for each in failed:
            shell.save(each.what, each.write)


def _exit_for(number: int) -> BaseException:
    return KeyboardInterrupt() if number == signal.SIGINT else Terminated(128 + number)


def _write_log(error: Exception) -> Path:
    version = "of no known version"
    with suppress(metadata.PackageNotFoundError):
        version = metadata.version("hairpin")
    text = (
        f"Hairpin {version}, Python {platform.python_version()}, {platform.platform()}\n"
        f"pygame-ce {pygame.version.ver}, SDL {pygame.version.SDL}\n"
        f"Arguments: {sys.argv[1:]}\n\n{''.join(traceback.format_exception(error))}"
    )
    path = unused(user_folder() / "logs" / f"crash {time.strftime('%Y-%m-%d %H.%M.%S')}.txt")
    write_bytes(path, text.encode(errors="backslashreplace"))
    return path


def _ask(title: str, text: str, buttons: Sequence[str]) -> int | None:
    """The button pressed in the system's own message box, or None if it cannot show one."""
    with ExitStack() as restore, suppress(pygame.error):
        for number in STOPS:  # No handler of Python's can run while the box is up.
            restore.callback(signal.signal, number, signal.signal(number, signal.SIG_DFL))
        pygame.mouse.set_visible(True)
        shown = text.encode(errors="replace").decode()
        return pygame.display.message_box(title, shown, "error", buttons=buttons)
    return None
