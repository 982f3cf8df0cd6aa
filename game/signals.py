"""A signal to stop is raised as an exit, so that a race can write its files on the way out."""

import signal
import sys
from threading import Timer

from store.errors import Terminated

ENDING = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
"""The signals to stop that this system has. The last is Ctrl+Break on Windows."""
AGAIN_AFTER_S = 0.05


def exit_on_signals() -> None:
    """One that is being ignored, as under `nohup`, stays so."""
    for number in ENDING:
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _terminate)
    sys.unraisablehook = _raise_again


def _terminate(number: int, _frame: object) -> None:
    raise Terminated(128 + number)


def _raise_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops what is raised in a callback from C, or in a finaliser."""
    if not isinstance(lost.exc_value, KeyboardInterrupt | Terminated):
        sys.__unraisablehook__(lost)
        return
    number = signal.SIGTERM if isinstance(lost.exc_value, Terminated) else signal.SIGINT
    timer = Timer(AGAIN_AFTER_S, signal.raise_signal, [number])
    timer.daemon = True
    timer.start()
