"""Plays many races on all cores. The workers stop at once when the command does."""

import os
import pickle
import signal
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from game.commands.results import Summary
from race.processes import STOPPING_S, Child, ChildEnded, exit_with_children, serve
from store.errors import FileError

RaceRunner = Callable[[int], Summary]
"""A function that plays the race of a seed. It is sent to the workers, so it must pickle."""
RaceResult = tuple[int, Summary | str]
"""A seed, and its race's summary or else why there is none."""
POLL_S = 0.2
"""Windows delivers Ctrl+C only between waits."""


def play_all(play: RaceRunner, seeds: range) -> Generator[RaceResult, None, None]:
    """Yield the races in the order that they end. Close the generator to stop the workers."""
    pool = _WorkerPool(play, seeds)
    try:
        yield from pool.results(len(seeds))
    finally:
        pool.stop()


class _WorkerPool:
    """A thread for each worker hands it one seed after another."""

    def __init__(self, play: RaceRunner, seeds: range) -> None:
        self._play, self._seeds = play, iter(seeds)
        self._played: SimpleQueue[RaceResult] = SimpleQueue()
        self._threads: list[Thread] = []
        self._children: list[Child] = []
        self._lock = Lock()

    def results(self, races: int) -> Iterator[RaceResult]:
        for _ in range(min(os.cpu_count() or 1, races)):
            (thread := Thread(target=self._work, daemon=True)).start()
            self._threads.append(thread)
        while races:
            with suppress(Empty):
                yield self._played.get(timeout=POLL_S)
                races -= 1

    def stop(self) -> None:
        with self._lock:
            self._seeds = iter(())
            children = self._children.copy()
        for child in children:
            child.interrupt()
        for thread in self._threads:
            thread.join(2 * STOPPING_S / len(self._threads))
        for child in children:
            child.kill()

    def _work(self) -> None:
        """A worker that dies loses one race, and is replaced."""
        child: Child | None = None
        while True:
            try:
                with self._lock:
                    if (seed := next(self._seeds, None)) is None:
                        break
                    if child is None:
                        self._children.append(child := Child(__name__))
                result = pickle.loads(child.ask(pickle.dumps((self._play, seed))))
            except ChildEnded as ended:
                child, result = None, f"its process ended with {ended}"
            except OSError as error:
                result = f"its process could not start: {error.strerror}"
            self._played.put((seed or 0, result))
        if child:
            child.close()


def _answer(request: bytes) -> bytes:
    play, seed = pickle.loads(request)
    try:
        return pickle.dumps(play(seed))
    except FileError as error:
        return pickle.dumps(str(error))


def main() -> None:
    """Run as a worker process: play each race that is asked for."""
    signal.signal(signal.SIGTERM, exit_with_children)
    serve(_answer)
