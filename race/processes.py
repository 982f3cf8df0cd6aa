"""Work done in a child process, which answers one request at a time and never outlives its parent.

Whatever the child prints, at any level, goes to standard error.
"""

import os
import signal
import struct
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

LEAVING_S = 5.0
"""An idle child has this long to close its files and exit."""
STOPPING_S = 0.5
"""One that is told to stop in mid-request has this long, and is then killed."""
_LENGTH = struct.Struct("<I")
_START = "import sys; sys.path[:] = sys.argv[2:]; from {} import main; main()"


class ChildEnded(Exception):
    """The process ended without answering. The message says how."""


class Child:
    """It runs a module's `main`, which calls `serve`. It ends with this object at the latest."""

    def __init__(self, module: str) -> None:
        keyboard = _spare_stdin()
        folders = (str(Path(folder).absolute()) for folder in sys.path)
        arguments = [",".join(map(str, keyboard)), *folders]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-c", _START.format(module), *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=keyboard,
                start_new_session=True,  # So that its own children can be stopped with it.
            )
        finally:
            for descriptor in keyboard:
                os.close(descriptor)
        self._busy = threading.Event()
        self.close = weakref.finalize(self, _end, self._process, self._busy)
        _children.add(self)

    def ask(self, request: bytes) -> bytes:
        process = self._process
        assert process.stdin and process.stdout
        self._busy.set()
        with suppress(OSError, EOFError):
            _send(process.stdin, request)
            answer = _receive(process.stdout)
            self._busy.clear()
            return answer
        _wait(process, STOPPING_S)
        self.close()
        code = process.wait()
        raise ChildEnded(f"exit code {code}" if code >= 0 else f"signal {-code}")

    def interrupt(self) -> None:
        """Ask it to stop, without waiting. Another thread may be in `ask`."""
        if self.close.alive:
            _signal(self._process, signal.SIGTERM)

    def kill(self) -> None:
        if self.close.alive:
            _kill(self._process)


_children: weakref.WeakSet[Child] = weakref.WeakSet()


def exit_with_children(number: int, _frame: object) -> None:
    """A signal handler for a child that has children of its own, and nothing to save."""
    for child in list(_children):
        child.kill()
    os._exit(128 + number)


def serve(answer: Callable[[bytes], bytes]) -> None:
    """In the child: answer requests until the parent closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Windows sends Ctrl+C to children too.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    keyboard = int(sys.argv[1]) if sys.argv[1] else os.open(os.devnull, os.O_RDONLY)
    os.dup2(keyboard, 0)
    os.dup2(2, 1)
    del sys.argv[1:]
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=lambda: _let_go(requests, answers))
        threading.Thread(target=_die_with, args=(os.getppid(),), daemon=True).start()
    with suppress(EOFError, BrokenPipeError), requests, answers:
        while True:
            _send(answers, answer(_receive(requests)))


def _let_go(requests: IO[bytes], answers: IO[bytes]) -> None:
    """A fork that kept the pipes could answer for the child, or hide that it has ended."""
    with Path(os.devnull).open("r+b") as nowhere, suppress(ValueError):
        for stream in (requests, answers):
            os.dup2(nowhere.fileno(), stream.fileno(), inheritable=False)


def _die_with(parent: int) -> None:
    """A parent that is killed outright cannot stop its children."""
    while os.getppid() == parent:
        time.sleep(STOPPING_S / 2)
    os.killpg(0, signal.SIGKILL)


def _spare_stdin() -> tuple[int, ...]:
    """A copy of stdin lets a debugger in the child read keys. Windows cannot hand it on."""
    with suppress(OSError):
        return () if sys.platform == "win32" else (os.dup(0),)
    return ()


def _send(stream: IO[bytes], message: bytes) -> None:
    stream.write(_LENGTH.pack(len(message)) + message)
    stream.flush()


def _receive(stream: IO[bytes]) -> bytes:
    def exactly(size: int) -> bytes:
        if len(data := stream.read(size)) < size:
            raise EOFError
        return data

    return exactly(*_LENGTH.unpack(exactly(_LENGTH.size)))


def _end(process: "subprocess.Popen[bytes]", busy: threading.Event) -> None:
    assert process.stdin and process.stdout
    try:
        if busy.is_set():
            _signal(process, signal.SIGTERM)
        with suppress(OSError):
            process.stdin.close()
        _wait(process, STOPPING_S if busy.is_set() else LEAVING_S)
    finally:
        _kill(process)
        process.wait()
        process.stdout.close()


def _wait(process: "subprocess.Popen[bytes]", seconds: float) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    _signal(process, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)


def _signal(process: "subprocess.Popen[bytes]", number: int) -> None:
    """Send a signal to the child and all that it has started."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.terminate()
        else:
            os.killpg(process.pid, number)
