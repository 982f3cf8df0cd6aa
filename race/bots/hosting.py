"""Each bot runs in a process of its own, so that nothing it does can harm the game."""

import itertools
import os
import weakref
from pathlib import Path
from types import MappingProxyType
from typing import Any

import msgspec
from msgspec import Struct

from ai.bot import Bot, Controls, View
from race.bots.loading import load_bot
from race.bots.roster import BotSource, LoadedBot
from race.processes import Child, ChildEnded, serve
from store.errors import FileError


class _Load(Struct, tag=True):
    path: bytes
    class_name: str


class _Drive(Struct, tag=True):
    seat: int
    """A seat that is new gets a new object of the class."""
    view: View
    vacated: list[int]


class _Fault(Struct):
    """A bot's `FileError`. Its text travels as bytes, since it may not be valid Unicode."""

    path: bytes
    cause: bytes
    place: str


class _Answer(Struct):
    controls: Controls | None = None
    fault: _Fault | None = None


def host_bot(source: BotSource) -> LoadedBot:
    """A file that does not load raises `FileError`."""
    host = _Host(source)
    return LoadedBot(source.path, lambda: _Seat(host), host.close)


class _Host:
    """The game's end of the pipe. All the cars of one bot share its process."""

    def __init__(self, source: BotSource) -> None:
        self.seats, self.vacated = itertools.count(), list[int]()
        self._source = source
        self._child: Child | None = None
        self._start()

    def drive(self, seat: int, view: View) -> Controls:
        """If one car has ended the process, the others go on in a new one."""
        vacated = [self.vacated.pop() for _ in range(len(self.vacated))]
        controls = self._ask(self._child or self._start(), _Drive(seat, view, vacated))
        assert controls
        return controls

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None

    def _start(self) -> Child:
        self._child = child = Child(__name__)
        try:
            self._ask(child, _Load(os.fsencode(self._source.path), self._source.class_name))
        except FileError:
            self.close()
            raise
        return child

    def _ask(self, child: Child, request: _Load | _Drive) -> Controls | None:
        try:
            data = child.ask(msgspec.msgpack.encode(request, enc_hook=_plain))
        except ChildEnded as ended:
            self._child = None
            raise FileError(self._source.path, f"its process ended with {ended}") from ended
        answer = msgspec.msgpack.decode(data, type=_Answer)
        if fault := answer.fault:
            raise FileError(os.fsdecode(fault.path), fault.cause.decode(), fault.place)
        return answer.controls


class _Seat:
    """Stands for one car's object in the bot's process."""

    def __init__(self, host: _Host) -> None:
        self._host, self._number = host, next(host.seats)
        weakref.finalize(self, host.vacated.append, self._number)

    def drive(self, view: View, /) -> Controls:
        return self._host.drive(self._number, view)


class _BotProcess:
    """The bot's end of the pipe."""

    def __init__(self) -> None:
        self._loaded: LoadedBot | None = None
        self._seated: dict[int, Bot] = {}
        self._requests = msgspec.msgpack.Decoder(_Load | _Drive)

    def answer(self, data: bytes) -> bytes:
        try:
            answer = _Answer(self._carry_out(self._requests.decode(data)))
        except FileError as error:
            cause = error.cause.encode(errors="replace")
            answer = _Answer(fault=_Fault(os.fsencode(error.path), cause, error.place))
        return msgspec.msgpack.encode(answer)

    def _carry_out(self, request: _Load | _Drive) -> Controls | None:
        if isinstance(request, _Load):
            self._loaded = load_bot(BotSource(Path(os.fsdecode(request.path)), request.class_name))
            return None
        assert self._loaded
        for seat in request.vacated:
            self._seated.pop(seat, None)
        if request.seat not in self._seated:
            self._seated[request.seat] = self._loaded.make()
        view = request.view
        car = view.car._replace(parts=MappingProxyType(view.car.parts))
        return self._seated[request.seat].drive(view._replace(car=car))


def _plain(value: Any) -> object:
    """Encodes a view's read-only mapping, and any of numpy's numbers."""
    return dict(value) if isinstance(value, MappingProxyType) else value.item()


def main() -> None:
    serve(_BotProcess().answer)
